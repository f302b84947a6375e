//! Choosing the map for new matches: the built-in ones, then Surprise Me, then the player's own.

use super::wording;
use crate::menus::Menus;
use crate::names;
use crate::screen::{Next, Ui};
use crate::store::{ChosenMap, Draft, MapOrigin, Store};
use crate::words::maps as w;
use kit::{Context, Text, fill};
use towers::{Map, MapKind, MapPlan, Mode, Settings, Setup};
use towers_protocol::Terms;

/// Short enough to read out, and to type into `stb maps surprise`.
const SEEDS: u32 = 1_000_000;
/// What a menu's row has for its value, in pixels.
const VALUE_WIDTH: i32 = 64;

pub fn surprise(cx: &mut Context) -> Map {
    let seed = u32::from_le_bytes(cx.random()) % SEEDS;
    let map = Map::surprise(seed);
    let name = fill!(w::SURPRISE_NAME, seed).get(cx.language()).into();
    Map::try_from(MapPlan { name, ..map.plan().clone() }).unwrap_or(map)
}

/// Call it as New Game opens.
pub fn renew_surprise(ui: &mut Ui) {
    ui.store.load_chosen_map(ui.cx);
    if origin(ui.store) == Some(MapOrigin::Surprise) {
        choose_surprise(ui);
    }
}

fn choose_surprise(ui: &mut Ui) {
    let chosen = ChosenMap { origin: MapOrigin::Surprise, map: surprise(ui.cx) };
    ui.store.choose_map(Some(chosen), ui.cx);
}

fn origin(store: &Store) -> Option<MapOrigin> {
    store.chosen_map.as_ref().map(|chosen| chosen.origin)
}

/// Chooses the next map, or with −1 the one before.
pub fn step(by: i32, ui: &mut Ui) {
    const SURPRISE: usize = MapKind::COUNT;
    let valid =
        |draft: Draft| Some(ChosenMap { origin: MapOrigin::Draft(draft.id), map: draft.map()? });
    let mut own: Vec<_> = Draft::all(ui.cx).into_iter().filter_map(valid).collect();
    own.extend(ui.store.chosen_map.clone().filter(|it| it.origin == MapOrigin::Visitor));
    let here = match origin(ui.store) {
        None => ui.store.profile.settings.map.index(),
        Some(origin) => {
            SURPRISE + own.iter().position(|it| it.origin == origin).map_or(0, |index| index + 1)
        }
    };
    match (here as i32 + by).rem_euclid((SURPRISE + 1 + own.len()) as i32) as usize {
        index @ ..SURPRISE => {
            ui.store.profile.settings.map = MapKind::ALL[index];
            ui.store.save_profile(ui.cx);
            ui.store.choose_map(None, ui.cx);
        }
        SURPRISE => choose_surprise(ui),
        index => ui.store.choose_map(Some(own.swap_remove(index - SURPRISE - 1)), ui.cx),
    }
}

/// Chooses a map, and opens New Game.
pub(super) fn play(map: Map, origin: MapOrigin, ui: &mut Ui) -> Next {
    ui.store.choose_map(Some(ChosenMap { origin, map }), ui.cx);
    Next::open(Menus::new_game())
}

/// The value of the Map row.
pub fn value(store: &Store) -> Text {
    match &store.chosen_map {
        None => names::map(store.profile.settings.map),
        Some(ChosenMap { origin: MapOrigin::Surprise, .. }) => w::SURPRISE,
        Some(chosen) => wording::short_name(chosen.map.plan(), VALUE_WIDTH),
    }
}

/// A line about the chosen map. It may hold the player's own text.
pub fn note(store: &Store) -> Text {
    match &store.chosen_map {
        None => names::map_tactics(store.profile.settings.map),
        Some(ChosenMap { origin: MapOrigin::Surprise, map }) => {
            fill!(w::SURPRISE_NOTE, wording::name(map.plan()))
        }
        Some(chosen) => wording::name(chosen.map.plan()),
    }
}

pub fn plan(store: &Store) -> &MapPlan {
    let built_in = || Map::built_in(store.profile.settings.map);
    store.chosen_map.as_ref().map_or_else(built_in, |chosen| &chosen.map).plan()
}

/// What a new duel offers.
pub fn terms(ui: &mut Ui) -> Terms {
    ui.store.load_chosen_map(ui.cx);
    let map = ui.store.chosen_map.as_ref().map(|chosen| chosen.map.clone());
    Terms { settings: settings_for(map.as_ref(), ui.store), map, ..Settings::default().into() }
}

/// A new match on this phone, on the chosen map.
pub fn setup(mode: Mode, ui: &mut Ui) -> Setup {
    setup_on(terms(ui).map, mode, ui)
}

pub(super) fn setup_on(map: Option<Map>, mode: Mode, ui: &mut Ui) -> Setup {
    let settings = settings_for(map.as_ref(), ui.store);
    Setup { map, ..Setup::new(settings, mode, u64::from_le_bytes(ui.cx.random())) }
}

/// With a map of its own, a match's settings name only the theme.
fn settings_for(map: Option<&Map>, store: &Store) -> Settings {
    let settings = store.profile.settings;
    Settings { map: map.map_or(settings.map, Map::theme), ..settings }
}

//! Matches on a player's own map and on a surprise.

use super::*;
use crate::support::{Pair, SHORT};
use kit::Key;
use towers::Setup;
use towers::replay::Replay;
use towers_ui::TowerBattles;

/// Of the match that is stored under a key that starts like this.
fn setup_under(phone: &Phone, key: &str) -> Setup {
    let (_, text) = phone.storage().into_iter().find(|(other, _)| other.starts_with(key)).unwrap();
    Replay::read(&text).unwrap().record.setup
}

fn crossing() -> Option<Map> {
    Map::parse(CROSSING).ok()
}

fn to_main_menu(phone: &mut Phone) {
    while phone.screen() != "main" {
        phone.press(Key::RightSoft);
    }
}

#[test]
fn a_trial_leaves_the_saved_game_alone_and_leads_back_to_the_editor() {
    let mut phone = crate::support::local("Single Player", "Easy", &[]);
    phone.choose_all(&["Menu", "Exit", "Save for Later", "Extras", "Map Editor"]);
    let saved = setup_under(&phone, "towers.local");
    open_file(&mut phone, CROSSING);
    phone.choose_all(&["Keep and Edit", "Try", "Level: more"]);
    phone.screenshot("maps-try");
    phone.choose("Versus Computer");
    assert_eq!(setup_under(&phone, "towers.challenge.map").map, crossing());
    phone.reload(TowerBattles::new);
    phone.choose("Menu");
    phone.screenshot("maps-trial-menu");
    phone.choose_all(&["Exit", "Save for Later", "Try", "Continue", "Menu", "Exit", "Resign"]);
    phone.screenshot("maps-trial-result");
    phone.choose("Editor");
    assert_eq!((phone.screen(), setup_under(&phone, "towers.local")), ("map-editor", saved));
}

#[test]
fn the_map_row_has_the_built_in_maps_a_surprise_and_the_finished_drafts() {
    let mut phone = editing();
    phone.choose_all(&["Back", "New Map", "More"]);
    to_main_menu(&mut phone);
    phone.choose("New Game");
    for name in ["Crossing", "Surprise Me", "Ruins"] {
        phone.press(Key::Left);
        assert_eq!(phone.item("Map").value, name);
        phone.screenshot(&format!("maps-row-{name}"));
    }
    phone.press_all(&[Key::Right; 2]);
    phone.reload(TowerBattles::new);
    phone.choose("Settings");
    assert_eq!(phone.item("Map").value, "Crossing");

    phone.choose_all(&["Back", "Extras", "Map Editor", "Crossing"]);
    phone.tap(middle((9, 4)));
    to_main_menu(&mut phone);
    phone.choose("New Game");
    assert_eq!(phone.item("Map").value, "Ruins");
}

#[test]
fn surprise_me_plays_the_map_that_is_shown_and_has_another_next_time() {
    let mut phone = phone(1);
    phone.choose_all(&["New Game", "Map: less"]);
    let mut maps = Vec::new();
    for _ in 0..2 {
        let shown = phone.description().lines.clone();
        phone.choose_all(&["Single Player", "Easy"]);
        if phone.screen() == "unfinished" {
            phone.choose("Start a New One");
        }
        let map = setup_under(&phone, "towers.local").map.unwrap();
        assert!(shown.concat().contains(&map.plan().name), "{shown:?}");
        let seed = map.plan().name.strip_prefix("Surprise ").unwrap().parse().unwrap();
        assert_eq!(map, Map::surprise(seed));
        maps.push(map);
        phone.skip_tutorial();
        phone.choose_all(&["Menu", "Exit", "Save for Later", "New Game"]);
        phone.press(Key::Up);
    }
    assert_ne!(maps[0], maps[1]);
}

#[test]
fn a_result_on_an_own_map_is_no_best_of_its_theme_and_its_replay_bears_its_name() {
    let mut phone = phone(1);
    phone.set_rules(&[("Lives", 99)]);
    phone.send(link_to(&crossing().unwrap()));
    phone.choose_all(&["Play", "Single Player", "Easy"]);
    phone.skip_tutorial();
    phone.choose("Ready");
    phone.finish_battle();
    phone.choose_all(&["Menu", "Exit", "Resign", "Main Menu", "New Game", "Single Player"]);
    while phone.item("Map").value != "Snow" {
        phone.press(Key::Right);
    }
    assert_eq!(phone.item("Easy").value, "10 waves");
    to_main_menu(&mut phone);
    phone.choose_all(&["Extras", "Replays"]);
    assert!(phone.item("Single Player").value.contains("Crossing"));
    phone.screenshot("maps-replays");
}

#[test]
fn the_guest_sees_the_map_before_accepting_and_it_stays_for_the_replay_and_a_rematch() {
    let mut host = phone(1);
    host.set_rules(SHORT);
    host.send(link_to(&crossing().unwrap()));
    host.choose_all(&["Play", "Host Game"]);
    let mut pair = Pair::joined(host);
    pair.guest.assert_shows("Crossing");
    pair.guest.screenshot("maps-invite");
    pair.guest.choose("Accept");
    pair.until(|phone| phone.screen() == "defence");
    pair.both(Phone::skip_tutorial);
    pair.host.buy("Wolf", 1);
    pair.play_round();
    assert_eq!(setup_under(&pair.guest, "towers.replay.").map, crossing());
    assert!(!pair.guest.storage().iter().any(|(key, _)| key.contains("map")));

    pair.both(|phone| phone.choose("Rematch"));
    pair.until(|phone| phone.screen() == "defence");
    let (_, save) = pair.guest.storage().into_iter().find(|(it, _)| it.contains(".duel")).unwrap();
    assert_eq!(
        towers_protocol::Duel::restore(&save).unwrap().game().unwrap().setup().map,
        crossing()
    );
}

#[test]
fn a_stroke_can_still_be_undone_after_a_trial() {
    let mut phone = editing();
    let before = bends(&phone, "1-1").to_owned();
    phone.press_all(&[Key::Digit(5), Key::Left]);
    assert_ne!(bends(&phone, "1-1"), before);
    phone.choose_all(&["Try", "Single Player", "Menu", "Exit", "Resign", "Editor", "Undo"]);
    assert_eq!(bends(&phone, "1-1"), before);

    phone.press_all(&[Key::Digit(5), Key::Left]);
    phone.choose_all(&["Back", "New Map", "Undo"]);
    phone.assert_shows("There is nothing to undo.");
}

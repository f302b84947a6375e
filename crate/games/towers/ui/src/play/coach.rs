//! The tutorial: advice laid over a player's first two rounds, following from what they have done.

use super::session::MatchSession;
use super::{Play, PlayPhase, View, bars, cards, facts};
use crate::names;
use crate::screen::Ui;
use crate::store::Profile;
use crate::words::{planning, play as labels, tutorial as w};
use kit::palette::{CREAM, GOLD, INK, LIME};
use kit::widgets::{self, BODY};
use kit::{Frame, ItemId, Rect, Style, Text, fill};
use towers::{Cell, Command, Race, Route, Side, TowerKind};
use towers_art::{FIELD, cell_area};

pub const SKIP: ItemId = 0xEFFE;
/// A duel is coached until its player has planned this round.
pub const LAST_ROUND: u32 = 2;

/// A first defence that hits crowds, armour and flyers.
const OPENING: [TowerKind; 4] =
    [TowerKind::Cannon, TowerKind::Arrow, TowerKind::Tesla, TowerKind::Arrow];
const FIRST_ARMY: Race = Race::Goblin;

pub fn dismiss(ui: &mut Ui) {
    if !std::mem::replace(&mut ui.store.profile.coached, true) {
        ui.store.save_profile(ui.cx);
    }
}

/// A first solo game is coached too, but it has no offence, so it leaves the duel's lessons due.
pub fn is_due(profile: &Profile, session: &dyn MatchSession) -> bool {
    let last_round =
        if session.is_solo() { u32::from(profile.bests.is_empty()) } else { LAST_ROUND };
    !profile.coached && session.round() <= last_round && suits(session)
}

/// Its advice is for an ordinary start.
pub fn suits(session: &dyn MatchSession) -> bool {
    session.challenge().is_none() && session.game().setup().scenario.is_none()
}

struct Advice {
    text: Text,
    /// The label of the button to press.
    button: Text,
    spot: Option<Cell>,
}

/// The opening's next tower and its place, as long as a full army can still balance it.
fn next_tower(session: &dyn MatchSession) -> Option<(TowerKind, Cell)> {
    let (mut game, seat) = (session.game().clone(), session.seat());
    let towers = session.field().towers();
    OPENING.get(towers.len())?;
    // The player may have built others than those advised, or in another order.
    let is_lacking = |&(place, kind): &(usize, TowerKind)| {
        let advised = OPENING[..=place].iter().filter(|&&it| it == kind).count();
        towers.iter().filter(|tower| tower.kind == kind).count() < advised
    };
    let (_, kind) = OPENING.into_iter().enumerate().find(is_lacking)?;
    let cell = game.best_site(seat, kind)?;
    game.apply(seat, Command::Build { kind, cell }).ok()?;
    let count = game.max_amount(seat, FIRST_ARMY);
    // Refused if nothing more can be bought, which the balance then shows.
    let _ = game.apply(seat, Command::Buy { race: FIRST_ARMY, count, route: Route::ALL[0] });
    let is_short = matches!(game.player(seat).purse.shortfall(), Some((Side::Offence, _)));
    (!is_short).then_some((kind, cell))
}

/// The green square.
pub fn marked_cell(play: &Play, session: &dyn MatchSession) -> Option<Cell> {
    let is_first_defence = play.phase == PlayPhase::Planning
        && matches!(play.view, View::Defence)
        && session.round() == 1;
    Some(is_first_defence.then(|| next_tower(session))??.1)
}

fn advice(play: &Play, session: &dyn MatchSession, by_pointer: bool) -> Option<Advice> {
    let (game, seat) = (session.game(), session.seat());
    let (has_towers, has_army) =
        (!session.field().towers().is_empty(), session.me().army.size() > 0);
    let (text, button) = match (play.phase, &play.view) {
        _ if play.offer.is_some() || play.defence.is_engrossed() => return None,
        (PlayPhase::Planning, View::Army(_)) if session.check(Command::Ready).is_err() => {
            (w::BALANCE, planning::CORRECT)
        }
        (PlayPhase::Planning, View::Defence) if game.round() > 1 => {
            (w::SECOND_DEFENCE, Text::EMPTY)
        }
        (PlayPhase::Planning, View::Offence)
            if game.round() > 1 && play.offence.purchase().is_none() =>
        {
            (w::SECOND_OFFENCE, Text::EMPTY)
        }
        _ if game.round() > 1 => return None,
        (PlayPhase::Planning, View::Defence) => match next_tower(session) {
            Some((kind, cell)) => {
                let text = if by_pointer { w::DRAG_TOWER } else { w::CHOOSE_TOWER };
                let why = if has_towers { w::MORE_TOWERS } else { w::FIRST_TOWER };
                let text = fill!("{0} {1}", why, fill!(text, names::tower(kind)));
                return Some(Advice { text, button: names::tower(kind), spot: Some(cell) });
            }
            None if session.is_solo() => (w::THEN_READY, labels::READY),
            None => (w::THEN_OFFENCE, labels::OFFENCE),
        },
        (PlayPhase::Planning, View::Offence) => match play.offence.purchase() {
            _ if has_army && play.offence.purchase().is_some() => return None,
            Some(purchase) if purchase.is_at_most(session) => (w::PURCHASE, labels::PURCHASE),
            Some(_) => (if by_pointer { w::MAX } else { w::MAX_BY_KEY }, planning::MAX),
            None if !has_towers && next_tower(session).is_some() => {
                (w::TOWERS_FIRST, labels::DEFENCE)
            }
            None if has_army || game.max_amount(seat, FIRST_ARMY) == 0 => {
                (w::SEND, labels::SEND_ARMY)
            }
            None => (w::CHOOSE_RACE, names::race(FIRST_ARMY)),
        },
        (PlayPhase::Planning, View::Army(_)) => (w::CONFIRM, labels::SEND_ARMY),
        // Only at first, so that it does not hide the fight.
        (PlayPhase::Battle, _) if play.battle.is_choosing() || session.field().is_done() => {
            return None;
        }
        (PlayPhase::Battle, _) if session.field().tick() < 5 * towers::TICKS_PER_SECOND => {
            (w::BATTLE, Text::EMPTY)
        }
        _ => return None,
    };
    Some(Advice { text, button, spot: None })
}

/// The place on the field, as near the bar as may be, that hides least of what matters now.
fn clearest_place(
    frame: &Frame,
    play: &Play,
    session: &dyn MatchSession,
    spot: Option<Cell>,
    height: i32,
) -> Rect {
    let game = session.game();
    let towers = match play.view {
        View::Offence => game.known_towers(session.seat().other()),
        _ => session.field().towers(),
    };
    let mut wanted: Vec<_> = towers.iter().map(|tower| (cell_area(tower.cell), 8)).collect();
    wanted.extend(game.map().entries().map(|cell| (cell_area(cell), 8)));
    wanted.extend(frame.description.items.iter().map(|item| (item.area, 20)));
    wanted.extend(spot.map(|cell| (cell_area(cell).inset(-40, -40), 2)));
    if matches!(play.view, View::Defence) {
        wanted.push((cards::fortress_area(game.map()), 2));
        wanted.extend(play.defence.cursor_area().map(|area| (area, 4)));
    } else if !frame.env.source.points() {
        wanted.push((FIELD.row(FIELD.h - facts::STRIP_HEIGHT, facts::STRIP_HEIGHT), 1));
    }
    let hidden = |area: &Rect| {
        let overlaps = wanted.iter().map(|&(other, weight)| (area.intersection(other), weight));
        overlaps.map(|(both, weight)| both.w * both.h * weight).sum::<i32>()
    };
    let tops = (FIELD.y + 12..FIELD.bottom() - height - 1).rev();
    tops.map(|top| Rect::new(2, top, 236, height)).min_by_key(hidden).unwrap_or_default()
}

fn ring(frame: &mut Frame, area: Rect) {
    for (inset, color) in [(-1, INK), (0, LIME), (1, LIME), (2, INK)] {
        frame.outline(area.inset(inset, inset), color);
    }
}

pub fn draw(frame: &mut Frame, play: &Play, session: &dyn MatchSession) {
    let by_pointer = frame.env.source.points();
    let advice = advice(play, session, by_pointer);
    // The spot stays marked under a tower that is being dragged to it.
    if let Some(cell) = marked_cell(play, session) {
        let spot = cell_area(cell);
        let (top, arrow) = if cell.y == 0 { (spot.h + 2, "▲") } else { (-17, "▼") };
        ring(frame, spot.inset(-2, -2));
        frame.text(spot.row(top, 14), &Text::fixed(arrow), BODY.scaled(2).shadowed().centred());
        frame.describe(&fill!(w::SPOT, cell.x + 1, cell.y + 1));
    }
    let Some(Advice { text, button, spot }) = advice else { return };
    let label = button.get(frame.language());
    if let Some(item) = frame.description.items.iter().find(|item| item.label == label) {
        ring(frame, item.area);
    }
    let (words, skip) = (180, 44);
    let text_height = frame.paragraph_height(words, &text, BODY);
    let height = text_height.max(bars::BUTTON) + 8;
    let area = match play.view {
        View::Army(_) if play.phase == PlayPhase::Planning => {
            Rect::new(2, 164 - height, 236, height)
        }
        _ => clearest_place(frame, play, session, spot, height),
    };
    let inside = widgets::window(frame, area).inset(0, (height - text_height) / 2 - 5);
    frame.outline(area.inset(1, 1), GOLD);
    frame.paragraph(inside.column(0, words), &text, Style::new(CREAM));
    let key =
        Rect::new(area.right() - skip - 4, area.centre().y - bars::BUTTON / 2, skip, bars::BUTTON);
    let style = widgets::plate(frame, key, false);
    frame.paragraph(key.inset(2, 4), &w::SKIP, style.centred());
    frame.item(SKIP, key, &w::SKIP, &Text::EMPTY, false);
}

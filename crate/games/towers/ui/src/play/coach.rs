//! The tutorial: advice laid over a player's first round, following from what they have done.

use super::defence::Tool;
use super::session::MatchSession;
use super::{Play, PlayPhase, View};
use crate::screen::Ui;
use crate::words::tutorial as w;
use kit::palette::{CREAM, GOLD};
use kit::widgets::{self, BODY};
use kit::{Frame, ItemId, Rect, Style, Text};
use towers_art::FIELD;

pub const SKIP: ItemId = 0xEFFE;

pub fn dismiss(ui: &mut Ui) {
    if !std::mem::replace(&mut ui.store.profile.coached, true) {
        ui.store.save_profile(ui.cx);
    }
}

fn advice(play: &Play, session: &dyn MatchSession) -> Option<Text> {
    let (has_towers, has_army) =
        (!session.field().towers().is_empty(), session.me().army.size() > 0);
    Some(match (play.phase, &play.view) {
        (PlayPhase::Planning, View::Defence) => match play.defence.tool() {
            Some(Tool::Upgrade | Tool::Sell) => return None,
            None if !has_towers => w::CHOOSE_TOWER,
            Some(_) if !has_towers => w::PLACE_TOWER,
            _ if session.is_solo() => w::MORE_THEN_READY,
            _ if has_army => return None,
            _ => w::MORE_THEN_OFFENCE,
        },
        (PlayPhase::Planning, View::Offence) if play.offence.is_purchasing() => w::PURCHASE,
        (PlayPhase::Planning, View::Offence) if has_army => w::SEND,
        (PlayPhase::Planning, View::Offence) => w::CHOOSE_RACE,
        // Only at first, so that it does not hide the fight.
        (PlayPhase::Battle, _) if play.battle.is_choosing() => return None,
        (PlayPhase::Battle, _) if session.field().tick() < 5 * towers::TICKS_PER_SECOND => {
            w::BATTLE
        }
        (PlayPhase::Summary, _) => w::DONE,
        _ => return None,
    })
}

pub fn draw(frame: &mut Frame, play: &Play, session: &dyn MatchSession) {
    let Some(advice) = advice(play, session) else { return };
    let height = frame.paragraph_height(220, &advice, BODY) + 22;
    // It keeps to the half of the field where the cursor, the window or the attackers are not.
    let cursor_is_low = play.defence.cursor().is_some_and(|cell| cell.y >= towers::FIELD_CELLS / 2);
    let high = cursor_is_low || play.offence.is_purchasing() && matches!(play.view, View::Offence);
    let top = match high {
        true => FIELD.y + 2,
        // These speak of a whole field, so they hide neither its entries nor its fortress.
        false if advice == w::CHOOSE_TOWER || advice == w::CHOOSE_RACE => {
            FIELD.centre().y - height / 2
        }
        false => FIELD.bottom() - height - 3,
    };
    let area = Rect::new(4, top, 232, height);
    let inside = widgets::window(frame, area);
    frame.outline(area.inset(1, 1), GOLD);
    frame.paragraph(inside, &advice, Style::new(CREAM));
    widgets::button(
        frame,
        SKIP,
        Rect::new(area.right() - 83, area.bottom() - 18, 80, 15),
        &w::SKIP,
        false,
    );
}

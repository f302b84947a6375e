//! Waiting for the opponent: for their plan, or for them to come back.

use super::bars::{self, Slot, Slots};
use super::fields;
use super::session::{MatchSession, Opponent};
use super::{Intent, Request};
use crate::names;
use crate::words::{menus, play as w};
use kit::palette::{RED, ROSE};
use kit::widgets::{self, BODY, HEADING};
use kit::words::common;
use kit::{Context, Event, Frame, Key, Rect, Style, Text, WIDTH, fill, sound};
use towers_art::{FIELD, icons};
use towers_protocol::Claim;

pub const FIRST_SLOT: Slots = Slots(1);

fn intents(session: &dyn MatchSession) -> &'static [Intent] {
    let all = &[Intent::Menu, Intent::Emotes, Intent::Ask(Request::PlayMines)];
    &all[..if session.is_remote() { all.len() } else { 1 }]
}

pub fn handle(
    event: &Event,
    slots: &mut Slots,
    session: &dyn MatchSession,
    cx: &mut Context,
) -> Option<Intent> {
    let intents = intents(session);
    let intent = match event {
        Event::Key(Key::RightSoft) => Intent::Menu,
        Event::Key(Key::LeftSoft) if session.is_remote() => Intent::Emotes,
        _ => intents[slots.handle(event, intents.len(), cx)?],
    };
    cx.play(sound::CHOOSE);
    Some(intent)
}

pub fn draw(frame: &mut Frame, cursor: Slots, session: &dyn MatchSession) {
    let doing = match session.opponent() {
        Some(Opponent::Ready) => w::IS_READY,
        Some(Opponent::InBattle) => w::IS_IN_BATTLE,
        Some(Opponent::Away(_)) => w::IS_AWAY,
        _ => w::IS_PLANNING,
    };
    frame.announce(&doing);
    // An absence has a window of its own.
    if doing != w::IS_AWAY {
        let inside = widgets::window(frame, Rect::new(14, FIELD.centre().y - 20, 212, 40));
        frame.label(inside.row(0, 15), &doing, HEADING.centred());
        frame.label(inside.row(16, 11), &w::WAITING_HINT, BODY.centred());
    }
    let line = bars::BOTTOM.row(2, 12).inset(4, 0);
    frame.label(line, &w::WAITING, HEADING);
    frame.label(line, &fill!(w::ARMY_SIZE, session.me().army.size()), BODY.right());
    bars::status(frame, session, None);
    let count = intents(session).len();
    let width = WIDTH / count as i32;
    let slots = [
        Slot::icon(&icons::MENU, common::MENU, width),
        Slot::icon(&icons::EMOTES[0], w::EMOTE, width),
        Slot::icon(&icons::BLAST, menus::MINES, width),
    ];
    fields::draw_buttons(frame, &slots[..count], cursor.0.min(count - 1));
    frame.soft_keys(&if session.is_remote() { w::EMOTE } else { Text::EMPTY }, &common::MENU);
}

/// Says that the opponent is out of reach, without getting in the way of playing on.
pub fn draw_absence(frame: &mut Frame, session: &dyn MatchSession) {
    let Some(Opponent::Away(claim)) = session.opponent() else { return };
    let area = Rect::new(4, FIELD.y + 1, 232, 30);
    let inside = widgets::window(frame, area);
    frame.outline(area.inset(1, 1), RED);
    frame.label(inside.row(-1, 11), &w::IS_AWAY, Style::new(ROSE).bold().centred());
    let advice = match claim {
        Claim::In(0) => w::CLAIM_NOW,
        Claim::In(left) => fill!(w::CLAIM_IN, names::seconds(left.div_ceil(1000) as u32)),
        Claim::Offline => w::CLAIM_OFFLINE,
        Claim::WasAway => w::CLAIM_WAS_AWAY,
    };
    frame.label(inside.row(10, 11), &advice, BODY.centred());
}

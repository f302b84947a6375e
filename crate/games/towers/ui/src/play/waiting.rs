//! Waiting for the opponent: for their plan, for their battle to end, or for them to come back.

use super::bars::{self, Slot, Slots};
use super::battle;
use super::pace::Pace;
use super::session::{MatchSession, Opponent};
use super::{Intent, Request};
use crate::names;
use crate::words::{menus, play as w};
use kit::palette::{RED, ROSE};
use kit::widgets::{self, BODY, HEADING};
use kit::words::common;
use kit::{Context, Event, Frame, Key, Rect, Style, Text, WIDTH, fill, sound};
use towers::Phase;
use towers_art::{FIELD, icons};

pub const FIRST_SLOT: Slots = Slots(1);

#[derive(Clone, Copy)]
enum Button {
    Menu,
    Speed,
    Skip,
    Emote,
    Mines,
}

fn buttons(session: &dyn MatchSession) -> Vec<Button> {
    let mut buttons = vec![Button::Menu];
    if !is_before_battle(session) {
        buttons.extend([Button::Speed, Button::Skip]);
    }
    if session.is_remote() {
        buttons.extend([Button::Emote, Button::Mines]);
    }
    buttons
}

pub fn handle(
    event: &Event,
    slots: &mut Slots,
    pace: &mut Pace,
    session: &dyn MatchSession,
    cx: &mut Context,
) -> Option<Intent> {
    let buttons = buttons(session);
    let button = match event {
        Event::Key(Key::RightSoft) => Button::Menu,
        Event::Key(Key::LeftSoft) if session.is_remote() => Button::Emote,
        _ => buttons[slots.handle(event, buttons.len(), cx)?],
    };
    cx.play(sound::CHOOSE);
    match button {
        Button::Menu => return Some(Intent::Menu),
        Button::Emote => return Some(Intent::Emotes),
        Button::Mines => return Some(Intent::Ask(Request::PlayMines)),
        Button::Speed => pace.next_speed(),
        Button::Skip => pace.skipping ^= true,
    }
    None
}

pub fn draw(frame: &mut Frame, slots: Slots, pace: &Pace, session: &dyn MatchSession) {
    let doing = match session.opponent() {
        Some(Opponent::Ready) => w::IS_READY,
        Some(Opponent::InBattle) => w::IS_IN_BATTLE,
        Some(Opponent::Away { .. }) => w::IS_AWAY,
        _ => w::IS_PLANNING,
    };
    frame.announce(&doing);
    if is_before_battle(session) {
        // An absence has a window of its own.
        if doing != w::IS_AWAY {
            let inside = widgets::window(frame, Rect::new(14, FIELD.centre().y - 20, 212, 40));
            frame.label(inside.row(0, 15), &doing, HEADING.centred());
            frame.label(inside.row(16, 11), &w::WAITING_HINT, BODY.centred());
        }
        bars::headline(frame, &w::WAITING, &fill!(w::ARMY_SIZE, session.me().army.size()));
    } else {
        bars::banner(frame, &w::YOUR_ARMY);
        battle::draw_tally(frame, session.game().field(session.seat().other()));
        bars::hint(frame, &doing);
    }
    bars::status(frame, session, None);
    let buttons = buttons(session);
    let even = WIDTH / buttons.len() as i32;
    // Mine Clearer's long name takes room from the others where there is little.
    let (width, wide) = if even < 72 { (42, 72) } else { (even, even) };
    let slot = |button| match button {
        Button::Menu => Slot::icon(&icons::MENU, common::MENU, width),
        Button::Speed => battle::speed_slot(pace, width),
        Button::Skip => Slot::icon(&icons::SKIP, w::SKIP, width),
        Button::Emote => Slot::icon(&icons::EMOTES[0], w::EMOTE, width),
        Button::Mines => Slot::icon(&icons::BLAST, menus::MINES, wide),
    };
    slots.draw(frame, &buttons.into_iter().map(slot).collect::<Vec<_>>());
    frame.soft_keys(&if session.is_remote() { w::EMOTE } else { Text::EMPTY }, &common::MENU);
}

fn is_before_battle(session: &dyn MatchSession) -> bool {
    session.me().ready && session.game().phase() == Phase::Planning
}

/// Says that the opponent is out of reach, without getting in the way of playing on.
pub fn draw_absence(frame: &mut Frame, session: &dyn MatchSession) {
    let Some(Opponent::Away { claim_in }) = session.opponent() else { return };
    let area = Rect::new(4, FIELD.y + 1, 232, 30);
    let inside = widgets::window(frame, area);
    frame.outline(area.inset(1, 1), RED);
    frame.label(inside.row(-1, 11), &w::IS_AWAY, Style::new(ROSE).bold().centred());
    let advice =
        if claim_in == 0 { w::CLAIM_NOW } else { fill!(w::CLAIM_IN, names::seconds(claim_in)) };
    frame.label(inside.row(10, 11), &advice, BODY.centred());
}

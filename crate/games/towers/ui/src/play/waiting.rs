//! Waiting for the opponent: for their plan, for their battle to end, or for them to come back.

use super::bars::{self, Slot, Slots};
use super::battle;
use super::pace::Pace;
use super::table::{Opponent, Table};
use super::{Request, Wish};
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

fn buttons(table: &dyn Table) -> Vec<Button> {
    let mut buttons = vec![Button::Menu];
    if !is_before_battle(table) {
        buttons.extend([Button::Speed, Button::Skip]);
    }
    if table.is_remote() {
        buttons.extend([Button::Emote, Button::Mines]);
    }
    buttons
}

pub fn handle(
    event: &Event,
    slots: &mut Slots,
    pace: &mut Pace,
    table: &dyn Table,
    cx: &mut Context,
) -> Option<Wish> {
    let buttons = buttons(table);
    let button = match event {
        Event::Key(Key::RightSoft) => Button::Menu,
        Event::Key(Key::LeftSoft) if table.is_remote() => Button::Emote,
        _ => buttons[slots.handle(event, buttons.len(), cx)?],
    };
    cx.play(sound::CHOOSE);
    match button {
        Button::Menu => return Some(Wish::Menu),
        Button::Emote => return Some(Wish::Emotes),
        Button::Mines => return Some(Wish::Ask(Request::PlayMines)),
        Button::Speed => pace.next_speed(),
        Button::Skip => pace.skipping ^= true,
    }
    None
}

pub fn draw(frame: &mut Frame, slots: Slots, pace: &Pace, table: &dyn Table) {
    let doing = match table.opponent() {
        Some(Opponent::Ready) => w::IS_READY,
        Some(Opponent::InBattle) => w::IS_IN_BATTLE,
        Some(Opponent::Away { .. }) => w::IS_AWAY,
        _ => w::IS_PLANNING,
    };
    frame.announce(&doing);
    if is_before_battle(table) {
        // An absence has a window of its own.
        if doing != w::IS_AWAY {
            let inside = widgets::window(frame, Rect::new(14, FIELD.centre().y - 20, 212, 40));
            frame.label(inside.row(0, 15), &doing, HEADING.centred());
            frame.label(inside.row(16, 11), &w::WAITING_HINT, BODY.centred());
        }
        bars::headline(frame, &w::WAITING, &fill!(w::ARMY_SIZE, table.me().army.size()));
    } else {
        bars::banner(frame, &w::YOUR_ARMY);
        battle::draw_tally(frame, table.game().field(table.seat().other()));
        bars::hint(frame, &doing);
    }
    bars::status(frame, table, None);
    let buttons = buttons(table);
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
    frame.soft_keys(&if table.is_remote() { w::EMOTE } else { Text::EMPTY }, &common::MENU);
}

fn is_before_battle(table: &dyn Table) -> bool {
    table.me().ready && table.game().phase() == Phase::Planning
}

/// Says that the opponent is out of reach, without getting in the way of playing on.
pub fn draw_absence(frame: &mut Frame, table: &dyn Table) {
    let Some(Opponent::Away { claim_in }) = table.opponent() else { return };
    let area = Rect::new(4, FIELD.y + 1, 232, 30);
    let inside = widgets::window(frame, area);
    frame.outline(area.inset(1, 1), RED);
    frame.label(inside.row(-1, 11), &w::IS_AWAY, Style::new(ROSE).bold().centred());
    let advice =
        if claim_in == 0 { w::CLAIM_NOW } else { fill!(w::CLAIM_IN, names::seconds(claim_in)) };
    frame.label(inside.row(10, 11), &advice, BODY.centred());
}

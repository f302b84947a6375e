//! The wait for the other phone between two pages. OK does not cancel it, since a double tap would.

use kit::widgets::{self, BODY};
use kit::{Event, Frame, ItemId, Key, Rect, Text};
use towers::{Heading, Race};
use towers_art::ATTACKER_PX;

const CANCEL: ItemId = 0xE000;
const STEP_MILLIS: u64 = 160;
const BUTTON_HEIGHT: i32 = 24;

pub fn is_cancelled(event: &Event) -> bool {
    matches!(event, Event::Key(Key::RightSoft) | Event::Activate(CANCEL, _))
}

pub fn draw(frame: &mut Frame, name: &str, title: &Text, text: &Text, way_out: &Text) {
    towers_art::title(frame);
    let text_top = ATTACKER_PX + 6;
    let button_top = text_top + frame.paragraph_height(widgets::DIALOG_WIDTH, text, BODY) + 8;
    let inside = widgets::dialog(frame, name, title, button_top + BUTTON_HEIGHT);
    draw_parade(frame, inside);
    frame.paragraph(inside.row(text_top, button_top - text_top), text, BODY.centred());
    frame.announce(text);
    let button = inside.row(button_top, BUTTON_HEIGHT).inset(48, 0);
    widgets::button(frame, CANCEL, button, way_out, false);
    frame.soft_keys(&Text::EMPTY, way_out);
}

/// As many races as fit, marching on the spot along the top of `area`.
pub fn draw_parade(frame: &mut Frame, area: Rect) {
    let mut step = 0;
    if !frame.env.platform.reduced_motion {
        step = frame.now() / STEP_MILLIS;
        frame.wake_at((step + 1) * STEP_MILLIS);
    }
    let count = (area.w / ATTACKER_PX).min(Race::COUNT as i32);
    let left = area.centre().x - ATTACKER_PX * count / 2;
    for (place, race) in (0..count).zip(Race::ALL) {
        let x = left + place * ATTACKER_PX;
        towers_art::attacker(frame, race, 1, Heading::RIGHT, step as u32, x, area.y);
    }
}

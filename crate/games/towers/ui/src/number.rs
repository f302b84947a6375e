//! A number that is edited in place: OK opens it, digits or Up and Down change it, OK stores it.

use crate::screen::Ui;
use crate::words::refusals;
use kit::palette::{INK, WHITE};
use kit::widgets::plate;
use kit::words::common;
use kit::{Event, Frame, ItemId, Key, Keypad, Rect, Repeat, Style, Text, fill, sound};

#[derive(Clone, Copy, Debug)]
pub struct Editor {
    pub value: u32,
    min: u32,
    max: u32,
    /// The next digit replaces the value instead of extending it.
    fresh: bool,
}

pub enum Edited {
    Stored(u32),
    Cancelled,
}

impl Editor {
    pub fn new(value: u32, min: u32, max: u32) -> Self {
        Self { value, min, max, fresh: true }
    }

    /// The value one step away, going round from one end to the other.
    pub fn stepped(self, by: i32) -> u32 {
        let span = (self.max - self.min + 1) as i32;
        self.min
            + ((self.value.clamp(self.min, self.max) - self.min) as i32 + by).rem_euclid(span)
                as u32
    }

    /// Choosing any item stores the value, as OK does. `show` words a value for a refusal.
    pub fn handle(&mut self, event: &Event, show: fn(u32) -> Text, ui: &mut Ui) -> Option<Edited> {
        match *event {
            Event::Key(Key::Up | Key::Right) => (self.value, self.fresh) = (self.stepped(1), true),
            Event::Key(Key::Down | Key::Left) => {
                (self.value, self.fresh) = (self.stepped(-1), true)
            }
            Event::Key(Key::Digit(digit)) => {
                // A number that is too large stays so, for OK to refuse.
                if self.fresh || self.max < 10 {
                    self.value = digit.into();
                } else if self.value <= self.max {
                    self.value = self.value * 10 + u32::from(digit);
                }
                self.fresh = false;
            }
            Event::Key(Key::Erase) => self.value /= 10,
            Event::Key(Key::RightSoft) => return Some(Edited::Cancelled),
            Event::Key(Key::Ok | Key::LeftSoft) | Event::Activate(..) | Event::Tap(..) => {
                if (self.min..=self.max).contains(&self.value) {
                    ui.cx.play(sound::CHOOSE);
                    return Some(Edited::Stored(self.value));
                }
                self.fresh = true;
                ui.refuse(fill!(refusals::OUT_OF_RANGE, show(self.min), show(self.max)));
                return None;
            }
            _ => return None,
        }
        ui.cx.play(sound::MOVE);
        None
    }

    /// Brings up the number pad.
    pub fn claim_keys(frame: &mut Frame) {
        frame.description.keypad = Keypad::Digits;
        frame.soft_keys(&common::OK, &common::CANCEL);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Focus {
    Elsewhere,
    Selected,
    Editing,
}

impl Focus {
    pub fn of(selected: bool, editing: bool) -> Self {
        match (selected, editing) {
            (false, _) => Self::Elsewhere,
            (true, false) => Self::Selected,
            (true, true) => Self::Editing,
        }
    }
}

/// Added to a field's id for its two arrows.
const LESS: ItemId = 0x100;
const MORE: ItemId = 0x200;

/// Splits an id from [`draw`] into the field's own and the step that was asked for, if any.
pub fn split(id: ItemId) -> (ItemId, i32) {
    (id % LESS, i32::from(id >= MORE) - i32::from(id / LESS == 1))
}

/// A labelled value between two arrows.
pub fn draw(frame: &mut Frame, id: ItemId, area: Rect, label: &Text, value: &Text, focus: Focus) {
    let style = plate(frame, area, focus != Focus::Elsewhere);
    let width = frame.text_width(value, style.bold()).max(14) + 6;
    let (less, more) = (area.column(area.w - 36 - width, 18), area.column(area.w - 18, 18));
    let middle = area.column(area.w - 18 - width, width);
    frame.text(area.column(5, less.x - area.x), label, style);
    frame.text(less, &Text::fixed("◀"), style.centred());
    frame.text(more, &Text::fixed("▶"), style.centred());
    if focus == Focus::Editing {
        frame.fill(middle.inset(0, 3), INK);
    }
    frame.text(
        middle,
        value,
        if focus == Focus::Editing { Style::new(WHITE) } else { style }.bold().centred(),
    );
    frame.item(id, area, label, value, focus != Focus::Elsewhere);
    frame.item(id + LESS, less, &fill!(common::LESS, label), value, false).repeat =
        Repeat::WhileHeld;
    frame.item(id + MORE, more, &fill!(common::MORE, label), value, false).repeat =
        Repeat::WhileHeld;
}

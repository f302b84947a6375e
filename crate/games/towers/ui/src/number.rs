//! A number that is edited in place: OK opens it, digits or Up and Down change it, OK stores it.

use crate::play::bars::BUTTON;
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
    /// The value is in tenths of a second, and is typed in seconds.
    in_tenths: bool,
    next_digit: NextDigit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum NextDigit {
    Replaces,
    Extends,
    IsTenths,
}

pub enum Edited {
    Stored(u32),
    Cancelled,
}

impl Editor {
    pub fn new(value: u32, min: u32, max: u32) -> Self {
        Self { value, min, max, in_tenths: false, next_digit: NextDigit::Replaces }
    }

    pub fn of_tenths(value: u32, min: u32, max: u32) -> Self {
        Self { in_tenths: true, ..Self::new(value, min, max) }
    }

    /// The value one step away. It stops at the ends, unless there is only the other to go to.
    pub fn stepped(self, by: i32) -> u32 {
        if self.max == self.min + 1 {
            return if self.value == self.min { self.max } else { self.min };
        }
        self.value.saturating_add_signed(by).clamp(self.min, self.max)
    }

    fn unit(self) -> u32 {
        if self.in_tenths { 10 } else { 1 }
    }

    fn type_digit(&mut self, digit: u32) {
        self.value = match self.next_digit {
            NextDigit::IsTenths => self.value / 10 * 10 + digit,
            NextDigit::Extends if self.max >= 10 && self.value <= self.max => {
                self.value * 10 + digit * self.unit()
            }
            // A number that is too large stays so, for OK to refuse.
            NextDigit::Extends if self.max >= 10 => self.value,
            _ => digit * self.unit(),
        };
        // The number pad has no point, so tenths follow once no more whole seconds can.
        let is_whole =
            self.next_digit == NextDigit::IsTenths || self.value == 0 || self.value * 10 > self.max;
        self.next_digit =
            if self.in_tenths && is_whole { NextDigit::IsTenths } else { NextDigit::Extends };
    }

    /// Choosing any item stores the value, as OK does. `show` words a value for a refusal.
    pub fn handle(&mut self, event: &Event, show: fn(u32) -> Text, ui: &mut Ui) -> Option<Edited> {
        match *event {
            Event::Key(key @ (Key::Up | Key::Right | Key::Down | Key::Left)) => {
                self.value = self.stepped(if matches!(key, Key::Up | Key::Right) { 1 } else { -1 });
                self.next_digit = NextDigit::Replaces;
            }
            Event::Key(Key::Digit(digit)) => self.type_digit(digit.into()),
            Event::Key(Key::Letter('.')) if self.in_tenths => {
                if self.next_digit == NextDigit::Replaces {
                    self.value = 0;
                }
                self.next_digit = NextDigit::IsTenths;
            }
            Event::Key(Key::Erase) if self.in_tenths => {
                (self.value, self.next_digit) = (0, NextDigit::Replaces)
            }
            Event::Key(Key::Erase) => self.value /= 10,
            Event::Key(Key::RightSoft) => return Some(Edited::Cancelled),
            Event::Key(Key::Ok | Key::LeftSoft) | Event::Activate(..) | Event::Tap(..) => {
                if (self.min..=self.max).contains(&self.value) {
                    ui.cx.play(sound::CHOOSE);
                    return Some(Edited::Stored(self.value));
                }
                self.next_digit = NextDigit::Replaces;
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

/// A label over its value.
pub fn draw_field(
    frame: &mut Frame,
    id: ItemId,
    area: Rect,
    label: &Text,
    value: &Text,
    focus: Focus,
) {
    let mut style = plate(frame, area, focus != Focus::Elsewhere).centred();
    let line = |top| area.inset(1, 0).row(area.h / 2 + top, 11);
    frame.text(line(-11), label, style);
    if focus == Focus::Editing {
        frame.fill(line(0).inset(2, 0), INK);
        style = Style::new(WHITE).centred();
    }
    frame.text(line(0), value, style.bold());
    frame.item(id, area, label, value, focus != Focus::Elsewhere);
}

/// A field between two arrows, which repeat while held.
pub fn draw(frame: &mut Frame, id: ItemId, area: Rect, label: &Text, value: &Text, focus: Focus) {
    draw_field(frame, id, area.inset(BUTTON, 0), label, value, focus);
    for (step, left, arrow, name) in
        [(LESS, 0, "◀", common::LESS), (MORE, area.w - BUTTON, "▶", common::MORE)]
    {
        let key = area.column(left, BUTTON);
        let style = plate(frame, key, false);
        frame.text(key, &Text::fixed(arrow), style.centred());
        frame.item(id + step, key, &fill!(name, label), value, false).repeat = Repeat::WhileHeld;
    }
}

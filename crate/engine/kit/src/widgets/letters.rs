//! Short text entry: a field for the phone's own keyboard above a grid for the joystick.

use super::{BODY, button, window};
use crate::words::common;
use crate::{Context, Event, Frame, ItemId, Key, Rect, Repeat, Role, Text, fill, font, sound};

const COLUMNS: usize = 8;
const KEY_HEIGHT: i32 = 24;
const FIELD_HEIGHT: i32 = 30;
const FIELD: ItemId = 0xFC00;
const FIRST_KEY: ItemId = 0xFC01;
/// Room for a pasted link, which is much longer than anything typed.
const MAX_PASTED: usize = 400;

#[derive(Clone, Debug)]
pub struct Letters {
    pub text: String,
    /// The cursor is here, and not on some other part of the screen.
    pub focused: bool,
    alphabet: &'static str,
    max_chars: usize,
    /// Into the alphabet, then Erase, then Done.
    cursor: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entered {
    Done,
    Cancelled,
}

impl Letters {
    /// `max_chars` limits the grid and keys. The field takes any text, so check what you get.
    pub fn new(alphabet: &'static str, max_chars: usize, text: String) -> Self {
        Self { text, focused: true, alphabet, max_chars, cursor: 0 }
    }

    fn letters(&self) -> usize {
        self.alphabet.chars().count()
    }

    pub fn is_on_first_row(&self) -> bool {
        self.cursor < COLUMNS
    }

    pub fn height(&self) -> i32 {
        FIELD_HEIGHT + 6 + (self.letters().div_ceil(COLUMNS) as i32 + 1) * KEY_HEIGHT
    }

    pub fn handle(&mut self, event: &Event, cx: &mut Context) -> Option<Entered> {
        let (erase, done) = (self.letters(), self.letters() + 1);
        match *event {
            Event::Typed(ref text) => {
                self.text =
                    text.chars().filter(|letter| !letter.is_control()).take(MAX_PASTED).collect();
                self.cursor = done;
            }
            Event::Key(Key::LeftSoft) => return Some(Entered::Done),
            Event::Key(Key::RightSoft) => return Some(Entered::Cancelled),
            Event::Key(Key::Ok) => return self.press(self.cursor, cx),
            Event::Key(Key::Erase) => return self.press(erase, cx),
            Event::Key(Key::Digit(digit)) => self.type_in(char::from(b'0' + digit % 10)),
            Event::Key(Key::Letter(letter)) => self.type_in(letter.to_ascii_uppercase()),
            Event::Key(key) => {
                self.step(key.direction()?);
                cx.play(sound::MOVE);
            }
            Event::Activate(id @ FIRST_KEY.., _) => {
                self.cursor = usize::from(id - FIRST_KEY).min(done);
                return self.press(self.cursor, cx);
            }
            _ => {}
        }
        None
    }

    fn step(&mut self, (dx, dy): (i32, i32)) {
        let (erase, here) = (self.letters(), self.cursor);
        self.cursor = match dy {
            0 => (here as i32 + dx).rem_euclid(erase as i32 + 2) as usize,
            1 if here >= erase => 0,
            1 if here + COLUMNS < erase => here + COLUMNS,
            -1 if here >= erase => erase - 1,
            -1 if here >= COLUMNS => here - COLUMNS,
            _ => erase + usize::from(here % COLUMNS >= COLUMNS / 2),
        };
    }

    fn type_in(&mut self, letter: char) {
        self.push(letter);
        self.cursor = self.letters() + 1;
    }

    fn push(&mut self, letter: char) {
        if self.text.chars().count() < self.max_chars {
            self.text.push(letter);
        }
    }

    fn press(&mut self, key: usize, cx: &mut Context) -> Option<Entered> {
        cx.play(sound::CHOOSE);
        match self.alphabet.chars().nth(key) {
            Some(letter) => self.push(letter),
            None if key == self.letters() => drop(self.text.pop()),
            None => return Some(Entered::Done),
        }
        None
    }

    /// Under the keys that were drawn in `area`, warns of any character that the font lacks.
    pub fn warn_of_missing_glyphs(&self, frame: &mut Frame, area: Rect) {
        if !self.text.chars().all(font::has_glyph) {
            let inside = window(frame, area.row(self.height() + 4, 43));
            frame.paragraph(inside, &common::NO_GLYPH, BODY.centred());
            frame.announce(&common::NO_GLYPH);
        }
    }

    /// `label` names the field, and `done` the button and soft key that finish.
    pub fn draw(&self, frame: &mut Frame, area: Rect, label: &Text, done: &Text) {
        frame.soft_keys(done, &common::BACK);
        let (field, text) = (area.row(0, FIELD_HEIGHT), Text::from(self.text.as_str()));
        let inside = window(frame, field);
        let caret = if self.text.chars().count() < self.max_chars { "_" } else { "" };
        frame.text(inside, &fill!("{0}{1}", &text, caret), BODY.scaled(2).centred().foreign());
        frame.item(FIELD, field, label, &text, false).role =
            Role::Field { max_chars: MAX_PASTED as u16 };

        let width = area.w / COLUMNS as i32;
        let mut key = |index: usize, place: Rect, label: &Text| {
            button(
                frame,
                FIRST_KEY + index as ItemId,
                place.inset(1, 1),
                label,
                self.focused && index == self.cursor,
            );
            frame.repeats(match index.checked_sub(self.letters()) {
                None => Repeat::EveryPress,
                Some(0) => Repeat::WhileHeld,
                Some(_) => Repeat::Never,
            });
        };
        for (index, letter) in self.alphabet.chars().enumerate() {
            let row =
                area.row(FIELD_HEIGHT + 6 + (index / COLUMNS) as i32 * KEY_HEIGHT, KEY_HEIGHT);
            key(
                index,
                row.column((index % COLUMNS) as i32 * width, width),
                &String::from(letter).into(),
            );
        }
        let (last, half) =
            (area.row(self.height() - KEY_HEIGHT, KEY_HEIGHT), width * COLUMNS as i32 / 2);
        key(self.letters(), last.column(0, half), &common::ERASE);
        key(self.letters() + 1, last.column(half, half), done);
    }
}

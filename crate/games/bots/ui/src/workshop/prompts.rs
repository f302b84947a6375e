//! Small questions: a name, a number, whether to delete, and which of two texts to keep.

use kit::widgets::{self, BODY, Choice, Entered, Letters, Menu, PAGE, QUIET, Row};
use kit::words::common;
use kit::{Context, Event, Frame, Key, Keypad, Text, sound};

use super::meanings::Setting;
use super::typing::Typing;
use super::{Then, shelve};
use crate::words::workshop;
use crate::{Next, Screen, Shared, wording};

const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZÅÄÖ-0123456789";
const MAX_NAME_CHARS: usize = 40;

pub struct Rename(Letters);

impl Rename {
    pub fn new(name: &str) -> Self {
        Self(Letters::new(ALPHABET, MAX_NAME_CHARS, name.to_owned()))
    }
}

impl Screen<Shared> for Rename {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        let entered = self.0.handle(event, cx);
        self.0.text = kit::font::compose(&self.0.text);
        let Some(entered) = entered else { return Next::Stay };
        if entered == Entered::Done
            && let Err(problem) = shared.project.edit(false, cx, |draft| draft.rename(&self.0.text))
        {
            cx.refuse(wording::problem(&problem));
            return Next::Stay;
        }
        Next::BACK
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        widgets::page(frame, "bots-rename", &workshop::RENAME);
        let area = PAGE.row(8, self.0.height());
        self.0.draw(frame, area, &workshop::NAME, &common::DONE);
        self.0.warn_of_missing_glyphs(frame, area);
        widgets::back_button(frame);
    }
}

#[derive(Default)]
pub struct Delete(Menu);

impl Screen<Shared> for Delete {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        match self.0.handle(event, 2, cx) {
            Some(Choice::Row(1)) => {
                shared.project.delete(cx);
                Next::Close(2)
            }
            Some(Choice::Row(_) | Choice::Back) => Next::BACK,
            _ => Next::Stay,
        }
    }

    fn draw(&self, shared: &Shared, frame: &mut Frame) {
        let rows = [Row::new(workshop::KEEP), Row::new(workshop::DELETE)];
        let inside = widgets::dialog(frame, "bots-delete", &workshop::DELETE_ASK, 66);
        frame.label(inside.row(0, 12), &shared.project.name(), BODY.centred().foreign());
        self.0.draw(frame, inside.row(18, Menu::height(2)), &rows);
    }

    fn is_dialog(&self) -> bool {
        true
    }
}

/// The level was painted after the typing began, and both changed the same lines.
#[derive(Default)]
pub struct Conflict(Menu);

impl Screen<Shared> for Conflict {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        let Some(typed) = shared.project.typing().map(|typing| typing.text.clone()) else {
            return Next::BACK;
        };
        match self.0.handle(event, 3, cx) {
            Some(Choice::Row(0)) => {
                let place = shared.project.place();
                let next = shelve(&typed, Then::Look, shared, cx);
                // With no room for another level, the typing stays where it is.
                if !matches!(next, Next::Stay) {
                    Typing::store(None, place, cx);
                }
                next
            }
            Some(Choice::Row(1)) => {
                shared.project.set_typing(None, cx);
                shared.project.rewrite(&typed, cx);
                Next::BACK
            }
            Some(Choice::Row(_) | Choice::Back) => Next::BACK,
            _ => Next::Stay,
        }
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        let rows = [workshop::KEEP_BOTH, workshop::KEEP_TYPED, common::CANCEL].map(Row::new);
        let (title, note) = (&workshop::CONFLICT, &workshop::CONFLICT_NOTE);
        let list = widgets::dialog_with_note(frame, "bots-conflict", title, note, Menu::height(3));
        self.0.draw(frame, list, &rows);
    }

    fn is_dialog(&self) -> bool {
        true
    }
}

/// Types one value of a bot's command.
pub struct Number {
    pub bot: usize,
    pub setting: Setting,
    pub digits: String,
}

impl Screen<Shared> for Number {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        match *event {
            Event::Key(Key::Digit(digit)) if self.digits.len() < 3 => {
                self.digits += &digit.to_string();
                cx.play(sound::MOVE);
            }
            Event::Key(Key::RightSoft) if self.digits.is_empty() => return Next::BACK,
            Event::Key(Key::Erase | Key::RightSoft) => drop(self.digits.pop()),
            Event::Key(Key::Ok | Key::LeftSoft) if self.digits.is_empty() => return Next::BACK,
            Event::Key(Key::Ok | Key::LeftSoft) => {
                let value =
                    self.digits.parse().map_err(|_| bots::Problem::BadValue(self.digits.clone()));
                let write = |draft: &mut _| self.setting.write(draft, self.bot, value?);
                match shared.project.edit(false, cx, write) {
                    Ok(_) => return Next::BACK,
                    Err(problem) => cx.refuse(wording::problem(&problem)),
                }
            }
            _ => {}
        }
        Next::Stay
    }

    fn draw(&self, shared: &Shared, frame: &mut Frame) {
        let Some(level) = shared.project.level() else { return };
        let title = self.setting.label(level.bots[self.bot].kind);
        let inside = widgets::dialog(frame, "bots-number", &title, 44);
        let typed = Text::from(format!("{}_", self.digits));
        frame.label(inside.row(2, 22), &typed, BODY.bold().scaled(2).centred());
        frame.label(inside.row(30, 12), &workshop::TYPE_VALUE, QUIET.centred());
        let back = if self.digits.is_empty() { common::CANCEL } else { common::ERASE };
        frame.soft_keys(&common::OK, &back);
        frame.description.keypad = Keypad::Digits;
    }

    fn is_dialog(&self) -> bool {
        true
    }
}

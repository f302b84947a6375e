//! Typing a nickname.

use crate::screen::{Next, Shared};
use crate::words::rivals as w;
use kit::widgets::{self, Entered, Letters, PAGE, back_button};
use kit::words::common;
use kit::{Context, Event, Frame, Screen, Text, fill, font};
use towers::replay::{Nickname, NicknameError};
use towers_protocol::Persona;

const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZÅÄÖ-.★abcdefghijklmnopqrstuvwxyzåäö_'♥";

pub struct NicknameEntry(Letters);

impl NicknameEntry {
    pub fn new(old: &Nickname) -> Self {
        Self(Letters::new(ALPHABET, Nickname::MAX_CHARS, old.as_str().into()))
    }
}

/// A name is for others to read, so one that their screens could not draw is refused.
fn check(typed: &str) -> Result<Nickname, Text> {
    let with_our_signs = |letter| match letter {
        '❤' => '♥',
        '⭐' => '★',
        other => other,
    };
    let text = font::compose(&typed.chars().map(with_our_signs).collect::<String>());
    let nickname = Nickname::new(&text).map_err(|error| match error {
        NicknameError::Empty => w::NAME_EMPTY,
        NicknameError::TooLong => fill!(w::NAME_TOO_LONG, Nickname::MAX_CHARS),
        NicknameError::Unprintable => w::NAME_UNDRAWABLE,
    })?;
    if nickname.as_str().chars().all(font::has_glyph) {
        Ok(nickname)
    } else {
        Err(w::NAME_UNDRAWABLE)
    }
}

impl Screen<Shared> for NicknameEntry {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        match self.0.handle(event, cx).map(|entered| (entered, check(&self.0.text))) {
            None => Next::Stay,
            Some((Entered::Cancelled, _)) => Next::BACK,
            Some((Entered::Done, Ok(nickname))) => {
                let persona = Persona { nickname, ..shared.store.persona(cx) };
                shared.store.set_persona(persona, cx);
                Next::BACK
            }
            Some((Entered::Done, Err(why))) => {
                cx.refuse(why);
                Next::Stay
            }
        }
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        widgets::page(frame, "nickname", &w::NICKNAME);
        self.0.draw(frame, PAGE.row(8, PAGE.h - 8), &w::NICKNAME, &common::DONE);
        back_button(frame);
    }
}

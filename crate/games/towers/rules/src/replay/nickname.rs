//! A player's name, as a duel and its replay carry it.

use serde::{Deserialize, Serialize};
use thiserror::Error;

/// One short printable line, which is safe to put on a screen or a terminal as it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Nickname(String);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum NicknameError {
    #[error("the nickname is blank")]
    Empty,
    #[error("the nickname is too long")]
    TooLong,
    #[error("the nickname has a control character")]
    Unprintable,
}

impl Nickname {
    pub const MAX_CHARS: usize = 16;

    /// Drops the invisible characters that pasting brings along, and leaves one space between
    /// words.
    pub fn new(text: &str) -> Result<Self, NicknameError> {
        let (mut name, mut is_after_space) = (String::new(), false);
        for character in text.chars().filter(|&it| !is_invisible(it)) {
            if character.is_whitespace() {
                is_after_space = !name.is_empty();
                continue;
            }
            if character.is_control() {
                return Err(NicknameError::Unprintable);
            }
            if std::mem::take(&mut is_after_space) {
                name.push(' ');
            }
            name.push(character);
        }
        match name.chars().count() {
            0 => Err(NicknameError::Empty),
            1..=Self::MAX_CHARS => Ok(Self(name)),
            _ => Err(NicknameError::TooLong),
        }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Nickname {
    type Error = NicknameError;

    fn try_from(text: String) -> Result<Self, NicknameError> {
        Self::new(&text)
    }
}

/// Direction marks, joiners, variation selectors, tags and blank fillers.
fn is_invisible(character: char) -> bool {
    matches!(
        u32::from(character),
        0xad | 0x34f
            | 0x61c
            | 0x115f..=0x1160
            | 0x180e
            | 0x200b..=0x200f
            | 0x202a..=0x202e
            | 0x2060..=0x206f
            | 0x2800
            | 0x3164
            | 0xfe00..=0xfe0f
            | 0xfeff
            | 0xffa0
            | 0xe0000..=0xe0fff
    )
}

//! The short code that one player reads out and the other types.

use std::fmt::{self, Write};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const BITS_PER_CHARACTER: usize = 5;
const LINK_NAME: &str = "join";

/// Six characters, such as `7KQ2MX`. Parse one with [`str::parse`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "u32", into = "u32")]
pub struct RoomCode(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CodeError {
    /// The text has this many characters instead of [`RoomCode::LENGTH`].
    Length(usize),
    /// No code has this character.
    Character(char),
    /// It is a link whose end is missing.
    CutShort,
}

impl RoomCode {
    pub const LENGTH: usize = 6;
    /// Crockford's base 32, which leaves out the letters that pass for digits.
    pub const ALPHABET: &str = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

    /// The invite link to this room on the site at `base`.
    pub fn link(self, base: &str) -> String {
        format!("{base}#{LINK_NAME}={self}")
    }
}

impl From<u32> for RoomCode {
    /// Keeps as many of the low bits as a code holds.
    fn from(bits: u32) -> Self {
        Self(bits % (1 << (Self::LENGTH * BITS_PER_CHARACTER)))
    }
}

impl From<RoomCode> for u32 {
    fn from(code: RoomCode) -> Self {
        code.0
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..Self::LENGTH).rev().try_for_each(|place| {
            let digit =
                (self.0 >> (place * BITS_PER_CHARACTER)) as usize % RoomCode::ALPHABET.len();
            f.write_char(RoomCode::ALPHABET.as_bytes()[digit].into())
        })
    }
}

impl FromStr for RoomCode {
    type Err = CodeError;

    /// Reads a code as people type it, or from a pasted message with an invite link in it.
    fn from_str(text: &str) -> Result<Self, CodeError> {
        codec::url::read(text, LINK_NAME, read_linked).unwrap_or_else(|| read_typed(text))
    }
}

fn read_linked(value: &str) -> Result<RoomCode, CodeError> {
    let code = value.split([':', ',']).next().unwrap_or_default();
    if code.len() < RoomCode::LENGTH { Err(CodeError::CutShort) } else { read_typed(code) }
}

fn read_typed(text: &str) -> Result<RoomCode, CodeError> {
    let (mut bits, mut length) = (0u32, 0);
    for character in text.chars().filter(|&character| !is_filler(character)) {
        let digit = digit(character).ok_or(CodeError::Character(character))?;
        bits = bits << BITS_PER_CHARACTER | digit;
        length += 1;
    }
    if length == RoomCode::LENGTH { Ok(RoomCode(bits)) } else { Err(CodeError::Length(length)) }
}

/// Spacing, dashes, quotes, and the invisible marks that come along when text is copied.
fn is_filler(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '-' | '.' | '"' | '\'' | '\u{200b}'..='\u{201f}' | '\u{feff}')
}

fn digit(character: char) -> Option<u32> {
    let meant = match character.to_ascii_uppercase() {
        'O' => '0',
        'I' | 'L' => '1',
        'U' => 'V',
        other => other,
    };
    RoomCode::ALPHABET.find(meant).map(|digit| digit as u32)
}

//! The short codes that one player reads out and the other types.

use std::fmt::{self, Write};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const BITS_PER_CHARACTER: usize = 5;
const LINK_NAME: &str = "join";

/// Six characters, such as `7KQ2MX`. Parse one with [`str::parse`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "u32", into = "u32")]
pub struct RoomCode(u32);

/// Ten characters, which name a [mailbox](crate::mail). It lasts for days where a room lasts for
/// minutes, so it is a million times harder to guess. Parse one as a [`Code`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "u64", into = "u64")]
pub struct InviteCode(u64);

/// What a player typed or a link holds. The length tells which kind it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Code {
    Room(RoomCode),
    Invite(InviteCode),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CodeError {
    /// The text has this many characters, which is not the length of a code.
    Length(usize),
    /// No code has this character.
    Character(char),
    /// It is a link whose end is missing.
    CutShort,
    /// It has links to two rooms.
    Several,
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

impl InviteCode {
    pub const LENGTH: usize = 10;

    /// The link to this invitation on the site at `base`.
    pub fn link(self, base: &str) -> String {
        format!("{base}#{LINK_NAME}={self}")
    }
}

impl From<u64> for InviteCode {
    /// Keeps as many of the low bits as a code holds.
    fn from(bits: u64) -> Self {
        Self(bits % (1 << (Self::LENGTH * BITS_PER_CHARACTER)))
    }
}

impl From<InviteCode> for u64 {
    fn from(code: InviteCode) -> Self {
        code.0
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_digits(f, self.0.into(), Self::LENGTH)
    }
}

impl fmt::Display for InviteCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_digits(f, self.0, Self::LENGTH)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Room(code) => code.fmt(f),
            Self::Invite(code) => code.fmt(f),
        }
    }
}

fn write_digits(f: &mut fmt::Formatter<'_>, bits: u64, length: usize) -> fmt::Result {
    (0..length).rev().try_for_each(|place| {
        let digit = (bits >> (place * BITS_PER_CHARACTER)) as usize % RoomCode::ALPHABET.len();
        f.write_char(RoomCode::ALPHABET.as_bytes()[digit].into())
    })
}

impl FromStr for Code {
    type Err = CodeError;

    /// Reads a code as people type it, or from a pasted message with an invite link in it.
    fn from_str(text: &str) -> Result<Self, CodeError> {
        codec::url::read(text, LINK_NAME, read_linked, CodeError::Several)
            .unwrap_or_else(|| read_typed(text))
    }
}

impl FromStr for RoomCode {
    type Err = CodeError;

    fn from_str(text: &str) -> Result<Self, CodeError> {
        match text.parse()? {
            Code::Room(code) => Ok(code),
            Code::Invite(_) => Err(CodeError::Length(InviteCode::LENGTH)),
        }
    }
}

fn read_linked(value: &str) -> Result<Code, CodeError> {
    let code = value.split([':', ',']).next().unwrap_or_default();
    read_typed(code).map_err(|error| match error {
        CodeError::Length(..InviteCode::LENGTH) => CodeError::CutShort,
        _ if code.len() < RoomCode::LENGTH => CodeError::CutShort,
        error => error,
    })
}

fn read_typed(text: &str) -> Result<Code, CodeError> {
    let (mut bits, mut length) = (0u64, 0);
    for character in text.chars().filter(|&character| !is_filler(character)) {
        let digit = digit(character).ok_or(CodeError::Character(character))?;
        bits = bits << BITS_PER_CHARACTER | u64::from(digit);
        length += 1;
    }
    match length {
        RoomCode::LENGTH => Ok(Code::Room(RoomCode(bits as u32))),
        InviteCode::LENGTH => Ok(Code::Invite(InviteCode(bits))),
        _ => Err(CodeError::Length(length)),
    }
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

//! Saves and replays as text: `name=VERSION.CODE`, which fits a URL, a file and browser storage.
//!
//! The code is URL-safe base 64 of a length, the payload and a checksum. The length tells where it
//! ends, so line breaks within it and words around it do no harm.

use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::secret::{Purpose, derive, shorten};
use crate::wire::{decode, encode};

/// The longest text that is read, in bytes. A long match takes about ten thousand.
pub const MAX_TEXT: usize = 4 << 20;

const LENGTH: usize = 3;
const CHECKSUM: usize = 4;

/// Why a save or a replay cannot be opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadError {
    /// The text is something else.
    NotRecognised,
    /// The text is longer than [`MAX_TEXT`].
    TooLarge,
    /// The text holds more than one.
    Several,
    /// A later release made it.
    Newer,
    /// Its end is missing, as when an app shortens a link.
    CutShort,
    /// It has been changed.
    Damaged,
    /// Its commands break the rules, or do not lead to the state that it records.
    Inconsistent,
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotRecognised => "this is not a Tower Battles replay",
            Self::TooLarge => "it is larger than 4 MiB, which no replay is",
            Self::Several => "it holds more than one replay; keep one in each file",
            Self::Newer => "a later version of the game made it; update to open it",
            Self::CutShort => "its end is missing; copy the whole link or file",
            Self::Damaged => "it is damaged; copy the link or file again",
            Self::Inconsistent => "its moves break the rules or do not lead to its recorded state",
        })
    }
}

impl std::error::Error for ReadError {}

/// A kind of text. The marker is its name and an equals sign.
pub struct Format {
    pub marker: &'static str,
    pub version: u8,
}

impl Format {
    pub fn write(&self, value: &impl Serialize) -> String {
        self.wrap(&encode(value))
    }

    /// Finds the value in a text, or in just the part after the marker.
    pub fn read<T: DeserializeOwned>(&self, text: &str) -> Result<T, ReadError> {
        // The checksum has held, so what cannot be decoded names something new, such as a map.
        decode(&self.payload(text)?).ok_or(ReadError::Newer)
    }

    fn wrap(&self, payload: &[u8]) -> String {
        let length = (payload.len() as u32).to_le_bytes();
        let bytes = [&length[..LENGTH], payload, &checksum(payload)].concat();
        format!("{}{}.{}", self.marker, self.version, URL_SAFE_NO_PAD.encode(bytes))
    }

    fn payload(&self, text: &str) -> Result<Vec<u8>, ReadError> {
        if text.len() > MAX_TEXT {
            return Err(ReadError::TooLarge);
        }
        // Mail programs put `>` before the lines that they quote.
        let is_kept = |byte: &u8| byte.is_ascii_graphic() && *byte != b'>';
        let text: Vec<u8> = text.bytes().filter(is_kept).collect();
        let (version, code) = self.find(&text)?;
        if version != u32::from(self.version) {
            return Err(if version == 0 { ReadError::Damaged } else { ReadError::Newer });
        }
        let header = decode_start(code, LENGTH)?;
        let length = u32::from_le_bytes([header[0], header[1], header[2], 0]) as usize;
        let bytes = decode_start(code, LENGTH + length + CHECKSUM)?;
        let (payload, sum) = bytes[LENGTH..].split_at(length);
        if sum == checksum(payload) { Ok(payload.to_vec()) } else { Err(ReadError::Damaged) }
    }

    fn find<'a>(&self, text: &'a [u8]) -> Result<(u32, &'a [u8]), ReadError> {
        let marker = self.marker.as_bytes();
        let mut found = None;
        for (start, window) in text.windows(marker.len()).enumerate() {
            if window.eq_ignore_ascii_case(marker)
                && let Some(code) = split_version(&text[start + marker.len()..])
                && found.replace(code).is_some()
            {
                return Err(ReadError::Several);
            }
        }
        // Without a marker, only a text that is all code is taken for one.
        let is_code = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_".contains(byte);
        let bare = || split_version(text).filter(|(_, code)| code.iter().all(is_code));
        found.or_else(bare).ok_or(ReadError::NotRecognised)
    }
}

/// Splits `VERSION.CODE`.
fn split_version(text: &[u8]) -> Option<(u32, &[u8])> {
    let dot = text.iter().take(4).position(|&byte| byte == b'.').filter(|&dot| dot > 0)?;
    let version = text[..dot]
        .iter()
        .try_fold(0, |number, &digit| Some(number * 10 + char::from(digit).to_digit(10)?))?;
    Some((version, &text[dot + 1..]))
}

fn decode_start(code: &[u8], bytes: usize) -> Result<Vec<u8>, ReadError> {
    let start = code.get(..(bytes * 4).div_ceil(3)).ok_or(ReadError::CutShort)?;
    URL_SAFE_NO_PAD.decode(start).map_err(|_| ReadError::Damaged)
}

fn checksum(payload: &[u8]) -> [u8; CHECKSUM] {
    shorten(derive(&[], Purpose::Checksum, &[payload]))
}

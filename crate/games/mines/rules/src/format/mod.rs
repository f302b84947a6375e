//! Boards as text, as MBF and as the game IDs of Simon Tatham's Mines.

mod error;
mod mbf;
mod tatham;
mod text;

pub use error::{BadBoard, Cause, Place};
pub use mbf::write as to_mbf;
pub use tatham::{Masking, write as to_id};
pub use text::write as to_text;

use crate::Board;

/// The longest input that is read: several times the largest board in any of the formats.
pub const MAX_BYTES: usize = 1 << 20;

/// Reads a board in whichever of the formats it is written.
pub fn read(bytes: &[u8]) -> Result<Board, BadBoard> {
    if bytes.len() > MAX_BYTES {
        return Err(Cause::TooLong.at(Place::Byte(MAX_BYTES)));
    }
    // Text has no control bytes, and MBF's counts and coordinates are full of them.
    if bytes.iter().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()) {
        return mbf::read(bytes);
    }
    let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n");
    let lines: Vec<Line> = (text.trim_start_matches('\u{feff}').split(['\n', '\r']).zip(1..))
        .map(|(text, number)| Line { text: text.trim(), place: Place::Line(number) })
        .filter(|line| !line.text.is_empty())
        .collect();
    if let Some(start) = lines.iter().position(|line| tatham::is_id(line.text)) {
        tatham::read(&lines[start..])
    } else if let Some(bytes) = mbf::from_hex(&lines) {
        mbf::read(&bytes)
    } else {
        text::read(&lines)
    }
}

/// A line that is not blank, without the spaces around it.
struct Line<'a> {
    text: &'a str,
    place: Place,
}

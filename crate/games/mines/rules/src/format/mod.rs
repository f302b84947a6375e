//! Boards as text, as MBF and as the game IDs of Simon Tatham's Mines.

mod error;
mod mbf;
mod replay;
mod tatham;
mod text;

pub use error::{BadBoard, Cause, Place};
pub use mbf::write as to_mbf;
pub use tatham::{Masking, write as to_id};
pub use text::write as to_text;

use codec::File;

use crate::Board;

/// The longest input that is read: several times the largest board in any of the formats.
pub const MAX_BYTES: usize = 1 << 20;

/// Reads a file in whichever of the formats it is written.
pub fn read_file(file: &File) -> Result<Board, BadBoard> {
    if file.bytes.len() > MAX_BYTES {
        return Err(Cause::TooLong.at(Place::Byte(MAX_BYTES)));
    }
    // MBF comes first, since that of a board 255 wide can start like UTF-16.
    let not_mbf = match mbf::read(&file.bytes) {
        Ok(board) => return Ok(board),
        Err(fault) => fault,
    };
    match replay::recognise(file) {
        _ if file.is_text() => read(&file.text),
        Some(extension) => Err(Cause::Replay { extension }.at(Place::Whole)),
        None => Err(not_mbf),
    }
}

/// Reads rows of cells, MBF in hex, a game ID, a link, or a message with one of the last two in it.
pub fn read(text: &str) -> Result<Board, BadBoard> {
    if text.len() > MAX_BYTES {
        return Err(Cause::TooLong.at(Place::Byte(MAX_BYTES)));
    }
    let unix = text.replace("\r\n", "\n");
    let lines: Vec<Line> = (unix.trim_start_matches('\u{feff}').split(['\n', '\r']).zip(1..))
        .map(|(text, number)| Line { text: text.trim(), place: Place::Line(number) })
        .filter(|line| !line.text.is_empty())
        .collect();
    if let Some(linked) = codec::url::read(text, "mines", tatham::read_linked, Cause::SecondBoard) {
        // `mines=10` may also be the title of a board.
        linked.or_else(|cause| text::read(&lines).or(Err(cause.at(Place::Whole))))
    } else if let Some(start) = lines.iter().position(|line| tatham::has_id(line.text)) {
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

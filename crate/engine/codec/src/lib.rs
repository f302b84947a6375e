//! Everything that the games store or share is one line of text, `NAME=VERSION.CODE`, which fits a
//! URL, a file and browser storage alike. Start at [`Format`].
//!
//! ```
//! use codec::{Format, ReadError, decode, upgrade};
//!
//! // Version 1 held a byte. Version 2, which is written today, holds a larger number.
//! const SCORE_V1: Format<u8> = Format::new("score", &[decode]);
//! const SCORE: Format<u32> = Format::new("score", &[upgrade::<u8, _>, decode]);
//!
//! assert_eq!(SCORE.read(&SCORE_V1.write(&200)), Ok(200));
//! assert_eq!(SCORE_V1.read(&SCORE.write(&70_000)), Err(ReadError::Newer));
//!
//! let message = format!("Beat this (https://games.example/#{})!", SCORE.write(&70_000));
//! assert_eq!(SCORE.read(&message), Ok(70_000));
//! ```
//!
//! [`url`] finds the values of links that have no version, such as room codes. [`File`] turns bytes
//! into text, and [`letters`] tells words in it. `docs/formats.md` lists the formats and their layout.

#![deny(missing_docs)]

mod error;
mod file;
mod format;
mod frame;
pub mod letters;
mod search;
pub mod spelling;
pub mod url;

pub use error::ReadError;
pub use file::File;
pub use format::{Format, Reader, decode, encode, upgrade};

/// The longest text that is read, in bytes. A long match takes about ten thousand.
pub const MAX_TEXT: usize = 4 << 20;

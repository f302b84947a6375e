//! A level as it travels: a file, or a link `#bots=1.CODE`.
//!
//! The code is the level's text in zlib, in URL-safe base 64.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use codec::spelling::{Spelling, leading_base64};
use codec::{File, Format, ReadError, url};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use crate::{MAX_FILE_BYTES, Problem, parse};

/// Zlib has an end mark and a checksum of its own, so it needs no frame round it.
const ZLIB: Spelling = Spelling { prefix: "1.", unpack: inflate };
const FORMAT: Format<String> =
    Format::new("bots", &[|bytes| String::from_utf8(bytes.to_vec()).ok()]).with_v1(&ZLIB);

/// The part of the link after `#bots=`.
pub fn encode(level: &str) -> String {
    [ZLIB.prefix, &URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(level.as_bytes(), 9))].concat()
}

/// The level's text, from a link or from a message with one in it.
pub fn decode(text: &str) -> Result<String, ReadError> {
    FORMAT.read(text)
}

/// Why a file gives no level text at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    /// It is a picture, say, or in an encoding that it does not declare.
    #[error("this is not a level: it must be text, saved as UTF-8")]
    NotText,
    /// It is over [`MAX_FILE_BYTES`].
    #[error("{}", Problem::TooLarge)]
    TooLarge,
    /// It holds a link that does not open.
    #[error("the level's link: {0}")]
    Link(ReadError),
}

/// The level's text in a file: all of it, or what its link holds if it has a link and no map.
pub fn level_in(file: &File) -> Result<String, FileError> {
    if file.bytes.len() > MAX_FILE_BYTES {
        return Err(FileError::TooLarge);
    }
    if file.text.contains('\0') {
        return Err(FileError::NotText);
    }
    let has_map =
        parse::lines(&file.text).iter().any(|it| parse::code(it).eq_ignore_ascii_case("map"));
    if has_map || !url::mentions(&file.text, "bots") {
        return Ok(file.text.clone());
    }
    decode(&file.text).map_err(FileError::Link)
}

fn inflate(code: &[u8]) -> Result<Vec<u8>, ReadError> {
    let level = decompress_to_vec_zlib_with_limit(&leading_base64(code), MAX_FILE_BYTES);
    level.map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => ReadError::TooLarge,
        TINFLStatus::FailedCannotMakeProgress => ReadError::CutShort,
        _ => ReadError::Damaged,
    })
}

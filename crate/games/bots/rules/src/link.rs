//! A level as a link, `#bots=1.CODE`. The code is the level's text in zlib, in URL-safe base 64.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use codec::spelling::{Spelling, leading_base64};
use codec::{Format, ReadError};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use crate::MAX_FILE_BYTES;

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

fn inflate(code: &[u8]) -> Result<Vec<u8>, ReadError> {
    let level = decompress_to_vec_zlib_with_limit(&leading_base64(code), MAX_FILE_BYTES);
    level.map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => ReadError::TooLarge,
        TINFLStatus::FailedCannotMakeProgress => ReadError::CutShort,
        _ => ReadError::Damaged,
    })
}

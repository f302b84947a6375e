//! A level's text as the part of a link after `#bots=`: a version, a dot, then zlib in base64url.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use crate::MAX_FILE_BYTES;

const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("the link is damaged or cut short")]
    Damaged,
    #[error("the link was made by a newer version of the game")]
    Newer,
    #[error("the level in the link is larger than the limit of {} KiB", MAX_FILE_BYTES / 1024)]
    TooLarge,
}

pub fn encode(text: &str) -> String {
    format!("{VERSION}.{}", URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(text.as_bytes(), 9)))
}

pub fn decode(code: &str) -> Result<String, LinkError> {
    let (version, packed) = code.trim().split_once('.').ok_or(LinkError::Damaged)?;
    match version.parse::<u32>() {
        Ok(VERSION) => {}
        Ok(other) if other > VERSION => return Err(LinkError::Newer),
        _ => return Err(LinkError::Damaged),
    }
    // A link that ends a sentence often takes the punctuation with it.
    let packed = packed.trim_end_matches(['.', ',', '!', '?', ')']);
    let packed = URL_SAFE_NO_PAD.decode(packed).map_err(|_| LinkError::Damaged)?;
    match decompress_to_vec_zlib_with_limit(&packed, MAX_FILE_BYTES) {
        Ok(bytes) => String::from_utf8(bytes).map_err(|_| LinkError::Damaged),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(LinkError::TooLarge),
        Err(_) => Err(LinkError::Damaged),
    }
}

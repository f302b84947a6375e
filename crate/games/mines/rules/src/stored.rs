//! The text that games, scores and settings are kept as: a version, a colon, and the value's
//! postcard bytes in base 64. Postcard names no fields, so any change to a stored type needs a
//! new version, and a reader for the old one.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use serde::Serialize;
use serde::de::DeserializeOwned;

const VERSION: &str = "1:";

pub fn encode(value: &impl Serialize) -> String {
    let bytes = postcard::to_allocvec(value).expect("stored types are plain data");
    format!("{VERSION}{}", STANDARD_NO_PAD.encode(bytes))
}

/// Returns `None` for text that is damaged or from a later release.
pub fn decode<T: DeserializeOwned>(text: &str) -> Option<T> {
    let bytes = STANDARD_NO_PAD.decode(text.strip_prefix(VERSION)?).ok()?;
    let (value, rest) = postcard::take_from_bytes(&bytes).ok()?;
    rest.is_empty().then_some(value)
}

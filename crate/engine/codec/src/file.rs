//! A file that a player or a command line brought, and the one place where bytes become text.

use serde::{Deserialize, Serialize};

/// A file, with its text as the WHATWG Encoding Standard's "decode" gives it: UTF-8, or UTF-16
/// after a byte-order mark, with U+FFFD for whatever is neither.
///
/// In a browser `FileReader.readAsText` fills `text`. It follows the same standard as
/// [`File::new`], and spares the download a decoder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct File {
    /// As its owner named it. Never a path to open.
    pub name: String,
    /// For formats that are not text.
    pub bytes: Vec<u8>,
    /// Without a byte-order mark.
    pub text: String,
}

#[cfg(not(target_arch = "wasm32"))]
impl File {
    /// Decodes the bytes.
    pub fn new(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        let bytes = bytes.into();
        Self { name: name.into(), text: encoding_rs::UTF_8.decode(&bytes).0.into(), bytes }
    }
}

impl File {
    /// Whether it has no control characters other than white space.
    pub fn is_text(&self) -> bool {
        let is_binary = |byte: u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
        !self.text.bytes().any(is_binary)
    }
}

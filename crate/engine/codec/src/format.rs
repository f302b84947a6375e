//! A kind of text, with a reader for each of its versions.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::ReadError;
use crate::search::Search;
use crate::spelling::Spelling;

/// Turns one version's payload into today's value. Most are [`decode`] or [`upgrade`].
pub type Reader<T> = fn(&[u8]) -> Option<T>;

/// How a `T` is written as text, and how every version of that text is read.
///
/// The payload is [postcard](https://docs.rs/postcard), which stores fields and variants by
/// position. A variant may be added at the end of an enum. Any other change to `T` needs a new
/// version: keep the old shape as a type of its own, and add a reader.
pub struct Format<T: 'static> {
    name: &'static str,
    readers: &'static [Reader<T>],
    v1: Option<&'static Spelling>,
}

impl<T> Format<T> {
    /// The first reader is version 1's. The last one's version is the one that is written.
    ///
    /// No format's name may end in that of another, since a name is found anywhere in a text.
    pub const fn new(name: &'static str, readers: &'static [Reader<T>]) -> Self {
        Self { name, readers, v1: None }
    }

    /// For a format whose version 1 has a spelling of its own.
    pub const fn with_v1(self, spelling: &'static Spelling) -> Self {
        Self { v1: Some(spelling), ..self }
    }

    /// One line, to store as it is or to put after the `#` of the game's address.
    pub fn write(&self, value: &T) -> String
    where
        T: Serialize,
    {
        crate::frame::write(self.name, self.readers.len(), &encode(value))
    }

    /// Reads a line, a file, a link, or a message with a link in it.
    pub fn read(&self, text: &str) -> Result<T, ReadError> {
        let search = Search { name: self.name, latest: self.readers.len(), v1: self.v1 };
        let (version, payload) = search.run(text)?;
        // The checksum has held, so what cannot be decoded names something new, such as a map.
        self.readers[version - 1](&payload).ok_or(ReadError::Newer)
    }
}

/// A value as postcard bytes.
pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("plain data always serialises")
}

/// The [`Reader`] of a version that has today's shape. The value must fill the bytes exactly.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    match postcard::take_from_bytes(bytes) {
        Ok((value, [])) => Some(value),
        _ => None,
    }
}

/// The [`Reader`] of a version that had the shape `Old`.
pub fn upgrade<Old: DeserializeOwned + Into<T>, T>(bytes: &[u8]) -> Option<T> {
    decode::<Old>(bytes).map(Old::into)
}

//! How the messages of rooms, mail and spectators alike become bytes.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// One protocol's version and size limit, with its own refusal for each way of breaking them.
pub struct Wire<Refusal> {
    pub(crate) version: u8,
    pub(crate) other_version: Refusal,
    pub max_bytes: usize,
    pub too_large: Refusal,
    pub malformed: Refusal,
}

impl<Refusal: Copy> Wire<Refusal> {
    /// The version comes first, since another version's request may have another shape.
    pub(crate) fn encode_request(&self, request: &impl Serialize) -> Vec<u8> {
        codec::encode(&(self.version, request))
    }

    pub fn decode_request<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, Refusal> {
        match bytes.split_first() {
            Some((&version, request)) if version == self.version => self.decode(request),
            Some(_) => Err(self.other_version),
            None => Err(self.malformed),
        }
    }

    pub(crate) fn decode<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, Refusal> {
        if bytes.len() > self.max_bytes {
            return Err(self.too_large);
        }
        codec::decode(bytes).ok_or(self.malformed)
    }
}

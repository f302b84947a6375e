//! What one message on a transport holds. The order of variants and fields is the wire format.

pub use codec::{decode, encode};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use towers::Seat;

use crate::cipher::{Cipher, PublicKey};
use crate::desync::Snapshot;
use crate::secret::{Purpose, Secret};
use crate::{Failure, Fault};

/// Raised whenever anything in this module or in `message` changes.
const PROTOCOL: u16 = 2;
/// The most stream bytes in one packet.
pub const MAX_SEGMENT: usize = 200;
/// The longest message within the stream.
pub const MAX_MESSAGE: usize = 8 * 1024;
/// The longest message on a transport: a full segment, its header, a nonce and a tag.
pub const MAX_PACKET: usize = 256;

const MAGIC: &[u8; 3] = b"STB";
/// The first byte of a packet, whose nonce could otherwise look like a hello.
const PACKET_MARK: u8 = 0;

/// Two phones can play only if their versions are equal. The lesser must update.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version {
    pub protocol: u16,
    pub rules: u16,
}

pub const VERSION: Version = Version { protocol: PROTOCOL, rules: towers::RULES_VERSION };

/// Tells a guest whether the seat it was given is still its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lobby {
    pub id: [u8; 4],
    /// How many guests have been welcomed.
    pub guests: u32,
}

/// The handshake, which is not encrypted. A phone sends it while it is not in touch with a peer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hello {
    /// A guest asks for a seat.
    Knock(PublicKey),
    /// The host gives it, and both can now work out the match key.
    Welcome { guest: PublicKey, lobby: Lobby, host: PublicKey },
    /// A host whose invitation has not been accepted.
    Open(Lobby),
    /// A phone that has its opponent.
    Taken,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Packet {
    /// The sender wants an answer at once.
    pub asks: bool,
    pub serial: u32,
    /// The serial number of the last packet that the sender received.
    pub echo: u32,
    pub body: Body,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Body {
    Segment(Segment),
    /// The sender has stopped the match, having found this fault in the receiver.
    Abort(Fault),
    /// The sender has stopped the match on a desync, and this is how its copy stands.
    Desync(Snapshot),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Segment {
    /// How many bytes of the receiver's stream the sender has saved.
    pub ack: u64,
    /// How many bytes of the sender's own stream have been acked.
    pub base: u64,
    /// How far past `base` the data starts.
    pub skip: u16,
    pub data: Vec<u8>,
}

impl Hello {
    /// The first seven bytes keep their layout in every version, whatever follows them.
    pub fn encode(&self, version: Version) -> Vec<u8> {
        let (protocol, rules) = (version.protocol.to_be_bytes(), version.rules.to_be_bytes());
        [&MAGIC[..], &protocol, &rules, &encode(self)].concat()
    }

    /// Splits a hello of any version into that version and the rest.
    pub fn split(bytes: &[u8]) -> Option<(Version, &[u8])> {
        let (&[a, b, c, d], rest) = bytes.strip_prefix(MAGIC)?.split_first_chunk()?;
        let (protocol, rules) = (u16::from_be_bytes([a, b]), u16::from_be_bytes([c, d]));
        Some((Version { protocol, rules }, rest))
    }
}

pub fn encrypt(packet: &[u8], key: &Secret, sender: Seat) -> Vec<u8> {
    [&[PACKET_MARK][..], &Cipher::new(key, Purpose::Packet, sender).encrypt(packet)].concat()
}

/// `None` unless that sender made it with that key.
pub fn decrypt(bytes: &[u8], key: &Secret, sender: Seat) -> Option<Vec<u8>> {
    let encrypted = bytes.strip_prefix(&[PACKET_MARK]).filter(|_| bytes.len() <= MAX_PACKET)?;
    Cipher::new(key, Purpose::Packet, sender).decrypt(encrypted)
}

/// For what waits on the server, where a phone of another version may find it.
pub fn encode_versioned(value: &impl Serialize) -> Vec<u8> {
    [&PROTOCOL.to_be_bytes()[..], &encode(value)].concat()
}

pub fn decode_versioned<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Failure> {
    let garbled = Failure::Caught(Fault::Garbled);
    let (&version, rest) = bytes.split_first_chunk().ok_or(garbled)?;
    match u16::from_be_bytes(version) {
        PROTOCOL => decode(rest).ok_or(garbled),
        ..PROTOCOL => Err(Failure::UpdateOtherPhone),
        _ => Err(Failure::UpdateThisPhone),
    }
}

//! Keys, nonces, salts and commitments, all made with one keyed hash.

use hmac::{Hmac, Mac};
use sha2::Sha256;

pub type Secret = [u8; 32];
pub type Digest = [u8; 32];

/// Domain separation: a hash made for one purpose never passes for another.
#[derive(Clone, Copy)]
pub enum Purpose {
    Lobby = 0,
    MatchKey = 1,
    Rendezvous = 2,
    Packet = 3,
    Salt = 4,
    Commitment = 5,
    Seed = 6,
    Snapshot = 7,
    StorageId = 8,
    PrivateKey = 9,
    Nonce = 10,
    Encryption = 11,
    Letter = 12,
    Sealed = 13,
    MailToken = 14,
    Introduction = 15,
    FeedToken = 16,
}

/// HMAC-SHA-256 of the purpose's byte and the parts. Only the last part may vary in length.
pub fn derive(key: &[u8], purpose: Purpose, parts: &[&[u8]]) -> Digest {
    // A fuzzer cannot guess a hash, and would never get past the first one.
    if cfg!(fuzzing) {
        return Digest::default();
    }
    let mut mac = Hmac::<Sha256>::new_from_slice(key).expect("HMAC takes a key of any length");
    mac.update(&[purpose as u8]);
    parts.iter().for_each(|part| mac.update(part));
    mac.finalize().into_bytes().into()
}

/// Truncates a digest, where fewer bytes are enough.
pub fn shorten<const N: usize>(digest: Digest) -> [u8; N] {
    std::array::from_fn(|index| digest[index])
}

//! Key exchange with X25519, and authenticated encryption with ChaCha20-Poly1305.

use chacha20poly1305::aead::Aead;
use chacha20poly1305::{ChaCha20Poly1305, KeyInit};
use towers::Seat;
use x25519_dalek::{X25519_BASEPOINT_BYTES, x25519};

use crate::secret::{Purpose, Secret, derive, shorten};

pub type PublicKey = [u8; 32];

const NONCE_BYTES: usize = 12;

pub fn public_key(private: &Secret) -> PublicKey {
    x25519(*private, X25519_BASEPOINT_BYTES)
}

/// `None` for a public key of low order, which would give a secret that anyone knows.
pub fn shared_secret(private: &Secret, public: &PublicKey) -> Option<Secret> {
    Some(x25519(*private, *public)).filter(|secret| *secret != Secret::default())
}

/// The key of one sender for one purpose, so that nothing can be reflected or pass for something else.
pub struct Cipher(Secret);

impl Cipher {
    pub fn new(match_key: &Secret, purpose: Purpose, sender: Seat) -> Self {
        Self(derive(match_key, purpose, &[&[sender as u8]]))
    }

    /// The nonce, then the ciphertext with its tag.
    ///
    /// A counter would repeat after a reload or a restored backup. So the nonce is synthetic, as in
    /// SIV: a keyed hash of the plaintext, which repeats only when the plaintext does.
    pub fn encrypt(&self, plain: &[u8]) -> Vec<u8> {
        if cfg!(fuzzing) {
            return plain.to_vec();
        }
        let nonce: [u8; NONCE_BYTES] = shorten(derive(&self.0, Purpose::Nonce, &[plain]));
        let encrypted = self.aead().encrypt(&nonce.into(), plain);
        [&nonce[..], &encrypted.unwrap_or_default()].concat()
    }

    /// `None` unless the tag is right.
    pub fn decrypt(&self, bytes: &[u8]) -> Option<Vec<u8>> {
        if cfg!(fuzzing) {
            return Some(bytes.to_vec());
        }
        let (nonce, encrypted) = bytes.split_first_chunk::<NONCE_BYTES>()?;
        self.aead().decrypt(nonce.into(), encrypted).ok()
    }

    fn aead(&self) -> ChaCha20Poly1305 {
        ChaCha20Poly1305::new(&derive(&self.0, Purpose::Encryption, &[]).into())
    }
}

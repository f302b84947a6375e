//! Who a player is: a nickname and a crest, and a long-term key that the same phone brings to
//! every duel.

mod made_up;

use serde::{Deserialize, Serialize};
use towers::Seat;
use towers::replay::{Nickname, NicknameError};

use crate::cipher::{PublicKey, public_key, shared_secret};
use crate::secret::{Digest, Purpose, Secret, derive};
use crate::wire::encode;

/// How a player appears to others.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Persona {
    /// Anyone can take any.
    pub nickname: Nickname,
    /// The picture beside the name.
    pub crest: Crest,
}

/// Eight by eight pixels in one colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Crest {
    /// From the top, with the highest bit on the left.
    pub rows: [u8; 8],
    /// Any number. The screens wrap it to their palette.
    pub colour: u8,
}

/// The other player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rival {
    /// How they appear.
    pub persona: Persona,
    /// The long-term public key that their phone has proved, by which to keep a score. An
    /// invitation alone proves none.
    pub key: Option<[u8; 32]>,
}

/// A player's first message after the key exchange.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Introduction {
    persona: Persona,
    key: PublicKey,
    /// A MAC under the secret that `key` shares with the receiver's key for this duel. It covers
    /// the match key, so it cannot be passed on to anyone else.
    proof: Digest,
}

impl Persona {
    /// See [`Nickname::new`].
    pub fn new(nickname: &str, crest: Crest) -> Result<Self, NicknameError> {
        Ok(Self { nickname: Nickname::new(nickname)?, crest })
    }

    /// One printable line.
    pub fn nickname(&self) -> &str {
        self.nickname.as_str()
    }
}

impl Introduction {
    /// `receiver` is the other phone's public key for this duel.
    pub fn new(
        persona: &Persona,
        long_term: &Secret,
        receiver: &PublicKey,
        (match_key, sender): (&Secret, Seat),
    ) -> Option<Self> {
        let (key, secret) = (public_key(long_term), shared_secret(long_term, receiver)?);
        let mut introduction = Self { persona: persona.clone(), key, proof: Digest::default() };
        introduction.proof = introduction.mac(&secret, match_key, sender);
        Some(introduction)
    }

    /// `private` is this phone's key for this duel.
    pub fn verify(&self, private: &Secret, (match_key, sender): (&Secret, Seat)) -> Option<Rival> {
        let is_proven =
            self.proof == self.mac(&shared_secret(private, &self.key)?, match_key, sender);
        is_proven.then_some(Rival { persona: self.persona.clone(), key: Some(self.key) })
    }

    fn mac(&self, secret: &Secret, match_key: &Secret, sender: Seat) -> Digest {
        let parts: [&[u8]; 4] = [match_key, &[sender as u8], &self.key, &encode(&self.persona)];
        derive(secret, Purpose::Introduction, &parts)
    }
}

//! Commit and reveal: a player first sends a salted hash of a secret, and the secret only once the
//! other has committed too. Plans and the two halves of the seed are exchanged this way.

use towers::{Command, Seat};

use crate::secret::{Digest, Purpose, Secret, derive};
use crate::wire::encode;

/// Who this phone is in a duel.
#[derive(Clone, Copy)]
pub struct Identity {
    pub seat: Seat,
    /// Known to this phone alone.
    pub entropy: Secret,
    /// Known to both phones.
    pub key: Secret,
}

/// What a commitment is bound to, so that it cannot be replayed by the other seat or at another time.
#[derive(Clone, Copy)]
pub struct CommitContext {
    /// Counts the matches between the two, from 0.
    pub match_number: u32,
    /// 0 for the seed.
    pub round: u32,
    pub seat: Seat,
}

impl CommitContext {
    /// This phone's salt. Being derived, it is the same after a reload.
    pub fn salt(self, us: &Identity) -> Secret {
        derive(&us.entropy, Purpose::Salt, &[&self.bytes(us)])
    }

    pub fn commitment(self, us: &Identity, salt: &Secret, plan: &[Command]) -> Digest {
        derive(salt, Purpose::Commitment, &[&self.bytes(us), &encode(&plan)])
    }

    fn bytes(self, us: &Identity) -> Vec<u8> {
        let (number, round) = (self.match_number.to_le_bytes(), self.round.to_le_bytes());
        [&us.key[..], &number, &round, &[self.seat as u8]].concat()
    }
}

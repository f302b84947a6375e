//! What a duel remembers of its mailbox on the server. `duel::mail` puts these parts to use.

mod clock;
mod letters;
mod seals;

use serde::{Deserialize, Serialize};
use signal::InviteCode;
use signal::mail::{Stamp, TokenHash};

use crate::Pace;
use crate::cipher::PublicKey;
pub use clock::{MOVE_LIMIT, MoveClock};
pub use letters::{Arrival, Envelope, Letters};
pub use seals::{Seals, slot};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Mailbox {
    pub pace: Pace,
    /// Set if the duel began by mail.
    pub invitation: Option<Invitation>,
    /// The hash of our token has gone into the stream.
    pub is_shared: bool,
    /// The hash of the other seat's token.
    pub peer: Option<TokenHash>,
    /// As of the last answer.
    pub stamp: Stamp,
    pub letters: Letters,
    pub seals: Seals,
    pub clock: MoveClock,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Invitation {
    pub code: InviteCode,
    pub host: PublicKey,
    /// The host keeps it until there is a guest, in case the server loses it.
    pub offer: Vec<u8>,
    pub withdrawal: Withdrawal,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Withdrawal {
    NotAsked,
    Asked,
    /// A guest had accepted, so the host resigns once the match has begun.
    TooLate,
    Done,
}

impl Mailbox {
    pub fn exists(&self) -> bool {
        self.invitation.is_some() || (self.is_shared && self.peer.is_some())
    }

    pub fn withdrawal(&self) -> Withdrawal {
        self.invitation.as_ref().map_or(Withdrawal::NotAsked, |it| it.withdrawal)
    }

    pub fn set_withdrawal(&mut self, withdrawal: Withdrawal) {
        self.invitation.iter_mut().for_each(|it| it.withdrawal = withdrawal);
    }
}

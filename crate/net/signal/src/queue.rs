//! Quick Match: the server's queue of players who want any opponent.
//!
//! 1. The browser enters by [`Door::Queue`](crate::Door::Queue), and is told [`News::Waiting`].
//! 2. When another player waits too, each gets [`News::Offer`] and has [`CONFIRM_SECONDS`] to
//!    answer with [`ToServer::Confirm`](crate::ToServer::Confirm). To decline is to leave.
//! 3. If both confirm, each gets [`News::Paired`], and the socket closes. If not, whoever did not
//!    is refused, and the other is back at [`News::Waiting`].
//! 4. The two meet behind [`Door::Stranger`](crate::Door::Stranger).

use serde::{Deserialize, Serialize};

use crate::{Seat, Secret, hash};

/// How long a player has to confirm an offer.
pub const CONFIRM_SECONDS: u8 = 20;

/// Only players in the same pool are paired. The game makes it from its versions.
pub type Pool = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum News {
    /// How many in this pool have no offer, on all servers and this player included. Any earlier
    /// offer is off.
    Waiting(u32),
    /// `draw` is a random number that both players are given. It names the offer.
    Offer {
        draw: u64,
        seat: Seat,
    },
    Paired(Pass),
}

/// The way into a room for two strangers. A shared secret would let each take the other's seat, so
/// each has a key of its own, and the room is named by the hashes of both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pass {
    pub key: Secret,
    /// The hash of the other player's key, which is new for each search.
    pub peer: [u8; 32],
    pub seat: Seat,
}

/// What a stranger is told of the other's key: [`Pass::peer`].
pub fn hash_key(key: &Secret) -> [u8; 32] {
    hash(b"", key)
}

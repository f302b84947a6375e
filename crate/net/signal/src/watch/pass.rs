//! What proves a seat in a feed. The code, which is all that a spectator has, proves none.

use serde::{Deserialize, Serialize};

use crate::mail::{Key, TokenHash};
use crate::{Code, RoomCode, RoomId, Seat, Secret, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pass {
    /// A seat of the invitation's mailbox, which the server checks it against.
    Mail(Key),
    /// The lobby's secret, of which the code is a hash. A lobby ends as its match begins, so it is
    /// the host that vouches for the guest.
    RoomHost { secret: Secret, guest: Option<TokenHash> },
    /// The token that the host has vouched for.
    RoomGuest { code: RoomCode, token: Token },
}

/// A pass with its secret hashed, as a feed keeps it and servers pass it on.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Claim {
    pub seat: Seat,
    pub proof: TokenHash,
    /// The guest's proof, from a host that vouches for it.
    pub guest: Option<TokenHash>,
}

impl Pass {
    /// The code of the invitation or the room, which also names the feed.
    pub fn code(&self) -> Code {
        match self {
            Self::Mail(key) => Code::Invite(key.code()),
            Self::RoomHost { secret, .. } => Code::Room(RoomId::of_lobby(secret).code()),
            Self::RoomGuest { code, .. } => Code::Room(*code),
        }
    }

    pub fn claim(&self) -> Claim {
        let (seat, token, guest) = match *self {
            Self::Mail(Key::Host { token, .. }) => (Seat::Host, token, None),
            Self::Mail(Key::Guest { token, .. }) | Self::RoomGuest { token, .. } => {
                (Seat::Guest, token, None)
            }
            Self::RoomHost { secret, guest } => {
                (Seat::Host, RoomId::of_lobby(&secret).0.to_be_bytes(), guest)
            }
        };
        Claim { seat, proof: TokenHash::of(&token), guest }
    }
}

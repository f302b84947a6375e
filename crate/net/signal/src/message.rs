//! The messages of a room.

use serde::{Deserialize, Serialize};

use crate::queue::{News, Pass, Pool};
use crate::{MAX_MESSAGE, RoomCode, VERSION, Wire};

const WIRE: Wire<Refusal> = Wire {
    version: VERSION,
    other_version: Refusal::Version { server: VERSION },
    max_bytes: MAX_MESSAGE,
    too_large: Refusal::TooLarge,
    malformed: Refusal::Malformed,
};

/// Random bytes that name a room. Whoever knows them may sit in it.
pub type Secret = [u8; 32];

/// Random bytes with which a guest, or a phone at the hub, gets its seat back.
pub type Token = [u8; 16];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Seat {
    Host,
    Guest,
}

impl Seat {
    pub fn other(self) -> Self {
        match self {
            Self::Host => Self::Guest,
            Self::Guest => Self::Host,
        }
    }
}

/// The ways into a room. Entering again the same way replaces the older connection.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Door {
    /// Opens a lobby. Its code follows from the secret, so it is the same after any restart.
    Host { secret: Secret },
    /// Takes the second seat of a lobby.
    Join { code: RoomCode, token: Token },
    /// Meets the opponent of a running match, in either order. No code leads to this room.
    Meet { secret: Secret, seat: Seat },
    /// Waits in the [queue](crate::queue). `phone` keeps a player from meeting themselves, and goes
    /// to no other player.
    Queue { phone: Token, pool: Pool },
    /// Meets the opponent that the queue found, in either order.
    Stranger(Pass),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ToServer {
    /// The first message, and only the first.
    Enter {
        version: u8,
        door: Door,
    },
    Relay(Vec<u8>),
    /// Answered with [`FromServer::Pong`], since a page cannot see WebSocket pings.
    Ping,
    /// Gives the seat up for good. From the host of a lobby, it ends the invitation.
    Leave,
    /// From the host of a lobby: the match is on, so the guest's seat is never given to another.
    Lock,
    /// In the queue: yes to the offer with this draw.
    Confirm {
        draw: u64,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FromServer {
    /// The last message on this connection.
    Refused(Refusal),
    Relay(Vec<u8>),
    Pong,
    /// The peer said [`ToServer::Leave`].
    PeerLeft,
    /// The peer's connection ended, and it may be back.
    PeerAway,
    /// One of the two connections is new, so any negotiation starts afresh.
    PeerJoined,
    Seated(Welcome),
    Queue(News),
    /// To a stranger, in place of [`Self::Pong`]: this server has lost the others of its cluster,
    /// so the peer's silence may not be the peer's fault.
    Isolated,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Welcome {
    /// The lobby's code. There is none behind [`Door::Meet`].
    pub code: Option<RoomCode>,
    /// The site's address for other phones, ending in `/`, where the page's own would not do.
    pub invite_base: Option<String>,
    pub ice_servers: Vec<IceServer>,
}

/// Shaped like the browser's `RTCIceServer`. STUN servers have empty credentials.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct IceServer {
    pub urls: Vec<String>,
    pub username: String,
    pub credential: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Refusal {
    /// The server speaks another version. This variant's encoding never changes.
    Version { server: u8 },
    /// No lobby has this code. A guest who was seated should retry, which costs no more guesses:
    /// the server may have restarted or evicted the lobby, and the host may not be back yet.
    NoSuchRoom,
    /// The host ended the invitation or stayed away too long.
    Expired,
    /// Another guest has the seat.
    Full,
    /// Another lobby has the code that this secret gives. Host again with a new secret.
    CodeTaken,
    /// A newer connection took this seat. Do not reconnect unasked, or the two will take turns.
    Replaced,
    /// Too many wrong codes came from this address. Retrying costs nothing.
    TooManyGuesses,
    /// The server, or this address's share of it, is full. Retry; it is not known for how long.
    Busy,
    /// The connection sent faster than allowed, or read too slowly. Reconnect.
    TooFast,
    /// The message was over the size limit.
    TooLarge,
    /// The message could not be read, or came out of turn.
    Malformed,
    /// Whoever runs the server has switched this off.
    SwitchedOff,
    /// The queue's offer was not confirmed in time. Do not reconnect unasked.
    NotConfirmed,
}

impl ToServer {
    pub fn enter(door: Door) -> Self {
        Self::Enter { version: VERSION, door }
    }

    pub fn encode(&self) -> Vec<u8> {
        codec::encode(self)
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, Refusal> {
        match bytes {
            // Another version's `Enter` may have another shape, so look before parsing.
            [0, version, ..] if *version != VERSION => Err(WIRE.other_version),
            // A tag padded to two bytes would get an `Enter` past that check.
            [0x80..=0xff, ..] if bytes.len() <= MAX_MESSAGE => Err(Refusal::Malformed),
            _ => WIRE.decode(bytes),
        }
    }
}

impl FromServer {
    pub fn encode(&self) -> Vec<u8> {
        codec::encode(self)
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, Refusal> {
        WIRE.decode(bytes)
    }
}

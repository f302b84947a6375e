//! Spectating: the players publish a feed of their match, and anybody with its code may read it.
//!
//! Each [`Request`] is the body of one HTTP `POST` to [`PATH`], as with [mail](crate::mail).
//!
//! 1. Each player's phone sends [`Request::Publish`] with its own log of the match.
//! 2. The server compares the two logs entry by entry, without decoding any. The feed is what they
//!    have in common, so it holds nothing that either phone lacks.
//! 3. A spectator long-polls with [`Request::Watch`], and gets what has been added.
//!
//! Feeds live in memory. A [`Receipt`] says how much the server has, so the phones refill a lost one.
//! [`Feed`] is what the server does with a request, and [`MemoryServer`] runs that in tests.

mod feed;
mod log;
mod memory;
mod pass;

use serde::{Deserialize, Serialize};

use crate::{Code, Seat, Wire};
pub use feed::{Feed, View};
pub use log::{push_entry, split_entry};
pub use memory::MemoryServer;
pub use pass::{Claim, Pass};

/// The first byte of every request. Raised whenever a message changes its meaning or its encoding.
pub const VERSION: u8 = 1;
/// Where requests go, relative to the site.
pub const PATH: &str = "watch";

/// The longest log of one match.
pub const MAX_LOG_BYTES: usize = 256 * 1024;
/// The longest [`Account::card`].
pub const MAX_CARD_BYTES: usize = 256;
/// The longest encoded request or answer.
pub const MAX_MESSAGE: usize = MAX_LOG_BYTES + 1024;
/// The longest that a [`Request::Watch`] is held.
pub const WAIT_SECONDS: u64 = 20;

/// How requests and answers are encoded.
pub const WIRE: Wire<Refusal> = Wire {
    version: VERSION,
    other_version: Refusal::Version { server: VERSION },
    max_bytes: MAX_MESSAGE,
    too_large: Refusal::TooLarge,
    malformed: Refusal::Malformed,
};

/// Tells a match from the rematch that follows it.
pub type MatchId = u64;
/// Random bytes by which a spectator is counted once.
pub type SpectatorId = [u8; 8];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Request {
    /// Replaces one seat's account, making the feed if there is none. Answered with
    /// [`Reply::Receipt`].
    Publish { pass: Pass, account: Account },
    /// Answered at once with [`Reply::Header`]. It does not count as watching.
    Look { code: Code },
    /// Answered with [`Reply::Update`] as soon as the feed differs from `seen`, or after
    /// [`WAIT_SECONDS`].
    Watch { code: Code, spectator: SpectatorId, seen: Seen },
    /// The spectator has gone. Answered with [`Reply::Done`].
    Leave { code: Code, spectator: SpectatorId },
    /// Passes an invitation to the player in `seat`, once in a match. Answered with [`Reply::Done`].
    Challenge { code: Code, seat: Seat, invitation: Code },
}

/// All that one player has to say to spectators.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Account {
    /// Unless both seats allow spectators, the server keeps no log.
    pub allows: bool,
    /// None until the first match begins.
    pub game: Option<MatchId>,
    /// What this seat says on its own, such as its nickname. It needs no agreement.
    pub card: Vec<u8>,
    /// The player would hear a challenge. Taking this back declines one that was made.
    pub takes_challenge: bool,
    /// Where in the whole log `log` begins: at [`Receipt::agreed`] or before it.
    pub from: u32,
    /// Entries, as [`push_entry`] writes them.
    pub log: Vec<u8>,
}

/// How much of a feed a spectator has. The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seen {
    /// From the last [`Update`].
    pub stamp: Stamp,
    pub game: Option<MatchId>,
    /// In bytes of that match's log.
    pub length: u32,
}

/// A hash of a feed's header and length, and so the same on every server.
pub type Stamp = [u8; 8];

pub type Answer = Result<Reply, Refusal>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reply {
    Receipt(Receipt),
    Header(Header),
    Update(Update),
    Done,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Receipt {
    /// How many bytes of this match's log both seats have published.
    pub agreed: u32,
    /// None until the other seat has published.
    pub other_allows: Option<bool>,
    pub spectators: u32,
    /// The invitation of a spectator who challenges this seat.
    pub challenge: Option<Code>,
}

/// All of a feed but its log.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    pub state: FeedState,
    /// Either seat says that a match has begun.
    pub has_begun: bool,
    /// The match that the log is of.
    pub game: Option<MatchId>,
    /// The host's and the guest's, here and below. Empty unless both allow spectators.
    pub cards: [Vec<u8>; 2],
    pub takes_challenge: [bool; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum FeedState {
    /// A seat has not published yet.
    #[default]
    Incomplete,
    Open,
    /// The two logs go on differently from where the feed ends.
    Disputed,
    /// A player does not allow spectators.
    Closed,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Update {
    pub header: Header,
    pub stamp: Stamp,
    /// Where in the whole log `log` begins. It is short of [`Seen::length`] for another match, and
    /// while a lost feed is being refilled.
    pub from: u32,
    pub log: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Refusal {
    /// The server speaks another version. This variant's encoding never changes.
    Version { server: u8 },
    /// This server allows no spectators.
    SwitchedOff,
    /// No feed has this code, or the server has lost it and no player has been back.
    NoFeed,
    /// The pass proves no seat, or none yet.
    NotSeated,
    /// The player takes no challenge, or has had one.
    NoChallenge,
    /// Too many wrong codes came from this address. Retrying costs nothing.
    TooManyGuesses,
    /// This address has asked or published too much lately. Retry later.
    TooFast,
    /// The server, or this address's share of it, has all the spectators that it takes.
    Full,
    /// Another server did not answer. Retry.
    Unavailable,
    /// The request, or something in it, is over its limit.
    TooLarge,
    /// The request could not be read.
    Malformed,
}

impl Account {
    pub fn is_within_limits(&self) -> bool {
        self.card.len() <= MAX_CARD_BYTES
            && u64::from(self.from) + self.log.len() as u64 <= MAX_LOG_BYTES as u64
    }
}

impl Request {
    pub fn encode(&self) -> Vec<u8> {
        WIRE.encode_request(self)
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, Refusal> {
        WIRE.decode_request(bytes)
    }
}

pub fn encode_answer(answer: &Answer) -> Vec<u8> {
    codec::encode(answer)
}

/// None if the bytes are something else, such as a static host's error page.
pub fn decode_answer(bytes: &[u8]) -> Option<Answer> {
    WIRE.decode(bytes).ok()
}

//! Mail: what the server keeps for two players who are not there at the same time.
//!
//! Each [`Request`] is the body of one HTTP `POST` to [`PATH`], from any origin and with any content
//! type. The body of the response is an [`Answer`]. If there is none, or it cannot be decoded, no
//! server that knows of mail was reached. Every request is safe to repeat.
//!
//! A duel has one mailbox, and an invitation is a mailbox whose guest's seat is still free:
//!
//! 1. The host draws a [`Token`] and sends [`Request::Sync`] with an offer. [`Key::code`] is the
//!    invitation's code.
//! 2. Anybody with the code may [`Request::Look`]. The first to [`Request::Accept`] is the guest.
//! 3. From then on each sends [`Request::Sync`] when it has something new, and when
//!    [`Request::Watch`] names the mailbox.
//!
//! A [`Post`] holds everything that the other phone is not known to have, and the phones do the
//! numbering. So a server that has lost a mailbox, or gone back to a backup, needs no special
//! handling: `Watch` reports news, and the next `Sync` from each phone puts its half back.
//!
//! [`Mailbox`] is what the server does with a request, and [`MemoryServer`] runs that in tests.

mod key;
mod mailbox;
mod memory;

use serde::{Deserialize, Serialize};

use crate::{InviteCode, Token, Wire};
pub use key::{Key, TokenHash};
pub use mailbox::{Mailbox, Outcome};
pub use memory::MemoryServer;

/// The first byte of every request. Raised whenever a message changes its meaning or its encoding.
pub const VERSION: u8 = 1;
/// Where requests go, relative to the site.
pub const PATH: &str = "mail";

/// The longest offer.
pub const MAX_OFFER_BYTES: usize = 4 * 1024;
/// The longest letter or sealed item.
pub const MAX_ITEM_BYTES: usize = 16 * 1024;
/// How many letters and sealed items from one seat may wait to be read.
pub const MAX_WAITING_ITEMS: usize = 256;
/// How many bytes those may have in all.
pub const MAX_WAITING_BYTES: usize = 64 * 1024;
/// The longest address of a push subscription.
pub const MAX_PUSH_URL_BYTES: usize = 2 * 1024;
/// The longest encoded request or answer, which has room for all of the above.
pub const MAX_MESSAGE: usize = 80 * 1024;
/// How many mailboxes one [`Request::Watch`] may name.
pub const MAX_WATCHED: usize = 200;
/// The longest that a [`Request::Watch`] is held, which is less than proxies allow.
pub const MAX_WAIT_SECONDS: u8 = 25;

/// How long an invitation can be accepted.
pub const INVITATION_MILLIS: Time = 7 * 24 * 60 * 60 * 1000;

/// How requests and answers are encoded.
pub const WIRE: Wire<Refusal> = Wire {
    version: VERSION,
    other_version: Refusal::Version { server: VERSION },
    max_bytes: MAX_MESSAGE,
    too_large: Refusal::TooLarge,
    malformed: Refusal::Malformed,
};

/// Milliseconds since 1970 on the server's clock.
pub type Time = u64;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Request {
    /// Answered with [`Reply::About`], even by a server that keeps no mail.
    About,
    /// Reads an invitation and takes no seat. Answered with [`Reply::Invitation`].
    Look { code: InviteCode },
    /// Takes the guest's seat and leaves `post`, both or neither. Answered with [`Reply::Mail`],
    /// and so again for the same token.
    Accept { code: InviteCode, token: Token, post: Post },
    /// Leaves `post` and fetches what waits, making the mailbox if there is none. Answered with
    /// [`Reply::Mail`]. `offer` is for [`Request::Look`]: the host's first one stays, and it may be
    /// empty once there is a guest.
    Sync { key: Key, offer: Vec<u8>, post: Post },
    /// The host ends an invitation. Answered with [`Reply::Withdrawn`], or [`Refusal::Taken`].
    Withdraw { token: Token },
    /// Asks which of these mailboxes differ from their last [`Mail::stamp`], or are lost. Answered
    /// with [`Reply::News`] as soon as any does, or after `wait_seconds` with none.
    Watch { mailboxes: Vec<(InviteCode, Stamp)>, wait_seconds: u8 },
}

/// All that one phone has to say to a mailbox. The server skips what it already has.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Post {
    /// The number of the first of `letters`. Each seat numbers its own from 0.
    pub first: u32,
    /// Keep sending a letter until [`Progress::read`] of the other seat has passed it, or it is
    /// known to have arrived some other way.
    pub letters: Vec<Vec<u8>>,
    /// Keep sending each until [`Progress::opened`] of the other seat has passed its slot.
    pub sealed: Vec<Sealed>,
    /// This phone has saved the other's letters below this number, so they are discarded.
    pub read: u32,
    /// This phone has saved the other's sealed items below this slot, or no longer needs them.
    /// They are discarded, and its own in those slots are no longer held back.
    pub opened: u32,
    /// If anything here is new, it is now the other's move, so send them a push message. They get
    /// no second one until they have synced.
    pub wake: bool,
    /// This seat's `PushSubscription.endpoint`, or none for no push messages. They have no content.
    pub push_url: Option<String>,
}

/// An item that the other seat gets only once it has left its own in the same slot. The first one
/// left in a slot stays. Slots rise as a duel goes on, and no letter waits behind a sealed item.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sealed {
    pub slot: u32,
    pub body: Vec<u8>,
}

pub type Answer = Result<Reply, Refusal>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reply {
    About(About),
    /// The offer is empty once the invitation is withdrawn or expired.
    Invitation {
        state: Invitation,
        offer: Vec<u8>,
        now: Time,
    },
    Mail(Mail),
    Withdrawn,
    News {
        changed: Vec<InviteCode>,
        now: Time,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct About {
    /// If not, every other request is refused with [`Refusal::NoMail`].
    pub keeps_mail: bool,
    /// The `applicationServerKey` to subscribe with, if this server sends push messages.
    pub push_key: Option<Vec<u8>>,
    /// As [`Welcome::invite_base`](crate::Welcome::invite_base).
    pub invite_base: Option<String>,
    /// Whether there is a [queue](crate::queue).
    pub quick_match: bool,
    pub now: Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Invitation {
    Open { until: Time },
    Taken,
    Withdrawn,
    Expired,
}

/// A mailbox as one seat sees it. All that it shows is on disk.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mail {
    pub invitation: Invitation,
    /// None until there is a guest.
    pub peer: Option<TokenHash>,
    /// The other seat's letters from [`Post::read`] on. Numbers are missing only where it skipped.
    pub letters: Vec<Letter>,
    /// The other seat's released items from [`Post::opened`] on, by slot.
    pub sealed: Vec<Sealed>,
    pub mine: Progress,
    pub theirs: Progress,
    /// Why not all of the post was kept. Letters are kept in order, and sealed items after them.
    pub refused: Option<Refusal>,
    /// Whether this seat has a push subscription that the server can use.
    pub pushes: bool,
    /// When the mailbox was made. If this changes, the server had lost it, and with it the times
    /// and the order of arrival.
    pub created: Time,
    pub stamp: Stamp,
    pub now: Time,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Letter {
    pub number: u32,
    /// The order of arrival: the reader's own letters below this number came before this one, and
    /// the rest after it. So of two letters that crossed, both phones see the same one as first.
    pub after: u32,
    pub arrived: Time,
    pub body: Vec<u8>,
}

/// How far one seat has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// The number after its last letter.
    pub sent: u32,
    /// Its highest [`Post::read`].
    pub read: u32,
    /// Its highest [`Post::opened`].
    pub opened: u32,
    /// When it last left something new.
    pub wrote: Option<Time>,
}

/// A random number that a mailbox gets at each change. No mailbox has the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp(pub [u8; 8]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Refusal {
    /// The server speaks another version. This variant's encoding never changes.
    Version { server: u8 },
    /// This server has nowhere to keep mail. Live play works.
    NoMail,
    /// No invitation has this code, or the server has lost it and its host has not been back.
    NoSuchInvitation,
    /// Somebody else has the seat.
    Taken,
    /// The host ended the invitation.
    Withdrawn,
    /// Nobody accepted the invitation in time.
    Expired,
    /// Too many wrong codes came from this address. Retrying costs nothing.
    TooManyGuesses,
    /// This address has asked, written or invited too much lately. Retry later.
    TooFast,
    /// Too much waits for the other seat. There is room again once it has read.
    MailboxFull,
    /// The server's disk, or its allowance for mail, is full. Retry later.
    ServerFull,
    /// The storage did not answer, and the request may or may not have taken effect. Retry.
    Unavailable,
    /// The request, or something in it, is over its limit.
    TooLarge,
    /// The request could not be read.
    Malformed,
}

impl Request {
    /// The one mailbox that this is about, if it is about one.
    pub fn code(&self) -> Option<InviteCode> {
        match self {
            Self::Look { code } | Self::Accept { code, .. } => Some(*code),
            Self::Sync { key, .. } => Some(key.code()),
            Self::Withdraw { token } => Some(TokenHash::of(token).code()),
            Self::About | Self::Watch { .. } => None,
        }
    }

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

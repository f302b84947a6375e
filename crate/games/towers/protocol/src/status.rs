//! What a duel tells the screens.

use serde::{Deserialize, Serialize};
use towers::{Outcome, Settings};

use crate::Millis;

/// Something to do, in the order given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    /// Store this in place of the last save, before sending what follows.
    Save(String),
    /// One message for the link, of at most 256 bytes.
    Send(Vec<u8>),
    Notice(Notice),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// There is no other phone yet.
    Waiting,
    /// The host's guest is reading the invitation.
    Inviting,
    /// The guest may accept these settings or leave.
    Invited(Settings),
    /// The guest has accepted, and the phones are agreeing on a seed.
    Starting,
    Playing,
    /// Trust this outcome over the match's own: it allows for two resignations or two claims
    /// crossing on the way, which is a draw.
    Over(Outcome),
    Failed(Failure),
}

/// What the other player is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Opponent {
    #[default]
    Planning,
    Ready,
    InBattle,
    /// Their field is clear, and they wait for ours or watch it.
    BattleDone,
    InSummary,
    WantsRematch,
    /// They have gone for good.
    Left,
    /// Out of touch for this long. A change of link shows as a moment of it.
    Away(Millis),
}

/// Worth a line on the screen, and no reason to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notice {
    Emote(Emote),
    /// The guest said no. The host is waiting for another.
    Declined,
    /// The phone at the other end has a later version.
    UpdateThisPhone,
    /// The phone at the other end has an earlier version.
    UpdateOtherPhone,
    BothHosting,
    BothJoining,
    /// Someone else asked for the seat, and was turned away.
    Stranger,
    /// Bytes came that the opponent did not sign, and were ignored.
    Unreadable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Emote {
    Hello,
    WellPlayed,
    HaHa,
    OhNo,
    Grr,
    Hmm,
}

impl Emote {
    pub const ALL: [Self; 6] =
        [Self::Hello, Self::WellPlayed, Self::HaHa, Self::OhNo, Self::Grr, Self::Hmm];
}

/// Why a duel cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Failure {
    UpdateThisPhone,
    UpdateOtherPhone,
    /// The host is playing someone else.
    SeatTaken,
    /// The host withdrew the invitation.
    HostLeft,
    /// The match went on after this save was made, in another tab or while storage was full.
    /// Nothing more is saved or sent.
    StaleSave,
    /// The other phone did wrong. It forfeits the match, unless the fault is a different state.
    Caught(Fault),
    /// The other phone says that this one did.
    Accused(Fault),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fault {
    /// Signed bytes that mean nothing.
    Garbled,
    /// A message too long, or too many of them.
    Oversized,
    /// A message at the wrong moment, such as an old one sent again.
    OutOfTurn,
    /// A command or a setting that the rules refuse.
    Illegal,
    /// A plan or a seed other than the one committed to.
    BrokenCommitment,
    /// The two copies of the match have drifted apart, and nobody can tell whose is right.
    DifferentState,
    /// A win claimed for an absence that did not happen.
    FalseClaim,
}

//! What a duel tells the screens.

use serde::{Deserialize, Serialize};
use signal::InviteCode;
use signal::mail::Stamp;
use towers::{Outcome, Seat, Settings};

use crate::{Millis, Rival};

/// Something to do, in the order given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    /// Store this in place of the last save, before sending what follows.
    Save(String),
    /// One message for the transport, of at most 256 bytes.
    Send(Vec<u8>),
    /// Tell the player.
    Notice(Notice),
}

/// Where a duel stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DuelStage {
    /// There is no other phone yet.
    Waiting,
    /// The host's guest is reading the invitation.
    Inviting,
    /// The guest may accept these settings or leave.
    Invited(Settings),
    /// The guest has accepted, and the phones are agreeing on a seed.
    Starting,
    /// A match is on.
    Playing,
    /// A resignation or a claim that is still on its way can change the outcome.
    Over(Outcome),
    /// The duel cannot go on.
    Failed(Failure),
}

/// How long a player may be away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pace {
    /// For [`CLAIM_AFTER`](crate::CLAIM_AFTER).
    #[default]
    Live,
    /// Each move may take [`MOVE_LIMIT`](crate::MOVE_LIMIT).
    AnyTime,
}

/// Who has to do something for a duel to go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Turn {
    /// It has no guest yet.
    Unaccepted,
    /// This player has a plan to make, or a battle to play or to watch. So may the other.
    Yours,
    /// Only the other player can move.
    Theirs,
    /// The match has ended.
    Over {
        /// `None` is a draw.
        winner: Option<Seat>,
    },
    /// The duel cannot go on.
    Stopped,
    /// The match has ended, and this player has asked for another. Only a [`Summary`] says so.
    Rematch,
}

/// A duel in a list of games.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    /// As [`Duel::id`](crate::Duel::id).
    pub id: u64,
    /// This phone's.
    pub seat: Seat,
    /// How long a player may be away.
    pub pace: Pace,
    /// Whose move it is.
    pub turn: Turn,
    /// 0 before the first match.
    pub round: u32,
    /// As [`Duel::due`](crate::Duel::due). For a duel that was left, when to give it up.
    pub due: Option<u64>,
    /// The other player.
    pub rival: Option<Rival>,
    /// As [`Duel::mailbox`](crate::Duel::mailbox).
    pub mailbox: Option<(InviteCode, Stamp)>,
    /// The duel should be restored and synced, as it has something for the server.
    pub wants_sync: bool,
    /// As [`Duel::has_left`](crate::Duel::has_left).
    pub has_left: bool,
}

impl Summary {
    /// Whether [`Self::due`] has come.
    pub fn is_overdue(&self, date: u64) -> bool {
        self.due.is_some_and(|due| due <= date)
    }

    /// Whether the player has a move to make, a win to claim or an ending to see.
    pub fn awaits_player(&self, date: u64) -> bool {
        match self.turn {
            _ if self.has_left => false,
            Turn::Yours | Turn::Over { .. } => true,
            Turn::Theirs => self.is_overdue(date),
            Turn::Stopped => self.round > 0,
            Turn::Unaccepted | Turn::Rematch => false,
        }
    }
}

/// What the other player is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Opponent {
    /// Making a plan.
    #[default]
    Planning,
    /// They have committed to their plan.
    Ready,
    /// Defending their field.
    InBattle,
    /// Their field is clear, and they wait for ours or watch it.
    BattleDone,
    /// Reading the round's summary.
    InSummary,
    /// They have asked for another match.
    WantsRematch,
    /// They have gone for good.
    Left,
    /// Out of touch for this long. A change of transport shows as a moment of it.
    Away(Millis),
}

/// Whether the win can be claimed for the opponent's absence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// After this much more of it.
    In(Millis),
    /// Not while this phone is cut off from the server that the match was using. At the pace Any
    /// Time, not before the server has answered again.
    Offline,
    /// Not until the two have been in touch: this phone was away for long enough that the opponent
    /// may have claimed it already.
    WasAway,
}

/// What the page knows of this phone, and the transport's messages do not show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Circumstances {
    /// Milliseconds since 1970.
    pub date: u64,
    /// No server answers.
    pub lacks_server: bool,
    /// The match waits for this player, whose page is hidden.
    pub is_unattended: bool,
}

/// Worth a line on the screen, and no reason to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notice {
    /// The opponent sent this.
    Emote(Emote),
    /// The guest said no. The host is waiting for another.
    Declined,
    /// The phone at the other end has a later version.
    UpdateThisPhone,
    /// The phone at the other end has an earlier version.
    UpdateOtherPhone,
    /// The phone at the other end is a host too.
    BothHosting,
    /// The phone at the other end is a guest too.
    BothJoining,
    /// Someone else asked for the seat, and was turned away.
    Stranger,
    /// A packet could not be decrypted, and was ignored.
    Unreadable,
}

/// What the players can say to each other.
#[allow(missing_docs, reason = "each is named by its words")]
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
    /// In the order that the menu lists them.
    pub const ALL: [Self; 6] =
        [Self::Hello, Self::WellPlayed, Self::HaHa, Self::OhNo, Self::Grr, Self::Hmm];
}

/// Why a duel cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Failure {
    /// The other phone has a later version.
    UpdateThisPhone,
    /// The other phone has an earlier version.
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
    /// Nobody accepted the invitation in time.
    Expired,
}

impl Failure {
    pub(crate) fn is_desync(self) -> bool {
        matches!(self, Self::Caught(Fault::DifferentState) | Self::Accused(Fault::DifferentState))
    }
}

/// How a phone has broken the protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fault {
    /// Authentic bytes that cannot be decoded.
    Garbled,
    /// A message too long, or too many of them.
    Oversized,
    /// A message at the wrong moment, such as an old one sent again.
    OutOfTurn,
    /// A command or a setting that the rules refuse.
    Illegal,
    /// A plan or a seed other than the one committed to.
    BrokenCommitment,
    /// A desync: the two copies of the match differ, and nobody can tell whose is right.
    DifferentState,
    /// A win claimed for an absence that did not happen.
    FalseClaim,
}

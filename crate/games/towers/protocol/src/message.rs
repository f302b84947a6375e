//! What the players say to each other, once and in order. The order of variants is the format.

use serde::{Deserialize, Serialize};
use signal::mail::TokenHash;
use towers::{Command, Map, MapKind, RULES_VERSION, Seat, Settings, Stamped};

use crate::Emote;
use crate::rival::Introduction;
use crate::secret::{Digest, Secret};
use crate::sync::Position;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Message {
    /// The host's first message.
    Offer(Terms),
    /// "I will play", with a commitment to the sender's half of the seed.
    Join(Digest),
    /// Reveals that half, once both have joined.
    Seed(Secret),
    Move(Move),
    /// The sender has left the summary.
    Planning,
    Emote(Emote),
    /// Not sent any more, but a duel saved by the first release may hold one in its stream.
    StopV1(Stop),
    Leave,
    Stop(Stop, Position),
    /// After two stops have crossed: whose reached the server first, if the sender knows.
    Order(Option<Seat>),
    Introduce(Introduction),
    /// The sender's seat in a mailbox for a match that began live.
    Mailbox(TokenHash),
    /// A `Join` for a rematch, which begins once both have named the same map.
    Rematch {
        commitment: Digest,
        map: MapKind,
        /// The sender had seen the receiver's request, so the two have not crossed.
        is_reply: bool,
    },
    /// To a stranger: the sender would keep them as a rival.
    Befriend,
}

/// What holds for every match between the two, but for a built-in map, which a rematch can change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    /// The version of the rulebook.
    pub rules: u16,
    /// What the host has chosen.
    pub settings: Settings,
    /// A map to play on instead of the built-in one that the settings name.
    pub map: Option<Map>,
}

/// The latest rules, on a built-in map.
impl From<Settings> for Terms {
    fn from(settings: Settings) -> Self {
        Self { rules: RULES_VERSION, settings, map: None }
    }
}

/// The steps of a round, in their order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Move {
    /// A commitment to the sender's plan.
    Commit(Digest),
    Reveal {
        salt: Secret,
        plan: Vec<Command>,
    },
    /// A battle command.
    Act(Stamped),
    /// The sender's field has run this many ticks, and no command will come for an earlier one.
    Progress(u32),
    /// The sender's field was clear after this many ticks.
    Done(u32),
    /// The hash of the match once the round was settled.
    Check(u64),
}

/// The ways to end a match early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stop {
    Resign,
    Claim,
}

//! What one player tells spectators alone. It is never taken for a result.

use serde::{Deserialize, Serialize};
use signal::watch::MatchId;
use towers::{Conceder, Concession};

use crate::Persona;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Card {
    pub persona: Persona,
    /// With the match that it is about.
    pub report: Option<(MatchId, Report)>,
}

/// Why one phone's log goes no further, where the other phone may never say the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Report {
    /// The match ended early.
    Conceded(Conceder, Concession),
    /// The duel stopped on a fault or a desync.
    Stopped,
    /// The log is at its limit.
    TooLong,
}

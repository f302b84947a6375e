//! The states of a duel. `docs/protocol.md` draws the moves between them.

use serde::{Deserialize, Serialize};

use crate::Failure;
use crate::desync::Snapshot;
use crate::message::Terms;
use crate::secret::Digest;
use crate::sync::MatchSync;

/// `M` is the match: a [`MatchSync`] in memory, and its record in a save.
#[derive(Clone, Serialize, Deserialize)]
pub enum State<M = MatchSync> {
    /// A guest that has not had the host's offer.
    AwaitingOffer,
    /// The terms are known, and the first match has not begun.
    Offered { terms: Terms, agreement: Agreement },
    /// A match is being played, or is over and may be followed by another.
    InMatch { terms: Terms, current: M, rematch: Agreement },
    /// The duel cannot go on. After a desync, `theirs` is how the other phone has the match.
    Failed { failure: Failure, last: Option<M>, theirs: Option<Snapshot> },
}

/// Who has asked for the next match. To ask is to commit to a half of its seed.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Agreement {
    Neither,
    OnlyWe,
    /// With their commitment.
    OnlyThey(Digest),
    /// Our half is revealed, and the match begins when theirs is.
    Both(Digest),
}

impl Agreement {
    pub fn includes_us(self) -> bool {
        matches!(self, Self::OnlyWe | Self::Both(_))
    }
}

impl<M> State<M> {
    /// The match being played, or the last one.
    pub fn last_match(&self) -> Option<&M> {
        match self {
            Self::AwaitingOffer | Self::Offered { .. } => None,
            Self::InMatch { current, .. } => Some(current),
            Self::Failed { last, .. } => last.as_ref(),
        }
    }

    /// The terms of the next match and who has asked for it, if there can be one.
    pub fn next_match(&mut self) -> Option<(Terms, &mut Agreement)> {
        match self {
            Self::Offered { terms, agreement: next }
            | Self::InMatch { terms, rematch: next, .. } => Some((terms.clone(), next)),
            Self::AwaitingOffer | Self::Failed { .. } => None,
        }
    }

    /// Both players have said yes, so the duel is worth saving.
    pub fn is_accepted(&self) -> bool {
        matches!(self, Self::Offered { agreement: Agreement::Both(_), .. })
            || self.last_match().is_some()
    }

    /// The same state, with the match in another form. `new` must be there if the match is.
    pub fn with_match<N>(&self, new: Option<N>) -> State<N> {
        match (self, new) {
            (&Self::Failed { failure, theirs, .. }, last) => {
                State::Failed { failure, last, theirs }
            }
            (Self::InMatch { terms, rematch, .. }, Some(current)) => {
                State::InMatch { terms: terms.clone(), current, rematch: *rematch }
            }
            (Self::Offered { terms, agreement }, _) => {
                State::Offered { terms: terms.clone(), agreement: *agreement }
            }
            _ => State::AwaitingOffer,
        }
    }
}

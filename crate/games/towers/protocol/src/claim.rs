//! When a phone may claim the win for the other's absence.
//!
//! It must have waited, awake and online, for [`CLAIM_AFTER`] since the two were last in touch, and
//! have been absent itself for clearly less than that. Two phones that both meet this were waiting
//! at the same time, and would have found each other. So whoever comes back late cannot claim a
//! match that the other has claimed already.

use serde::{Deserialize, Serialize};

use crate::{Claim, Millis};

/// How long the opponent must be away before the win can be claimed.
pub const CLAIM_AFTER: Millis = 120_000;
/// Short of [`CLAIM_AFTER`] by the time that it takes to notice a lost network.
const LONGEST_OWN_ABSENCE: Millis = 90_000;
/// How often a wait is saved, so that a killed tab does not lose it.
const SAVE_INTERVAL: Millis = 10_000;

/// The absence of a phone that has not yet been in touch with the other.
pub const NEVER_MET: Millis = Millis::MAX;

/// Counts from the last sign of life.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ClaimClock {
    waited: Millis,
    absent: Millis,
    /// A server answered at the last sign of life. If none does now, this phone is the one cut off.
    had_server: bool,
    /// The last date that was given. In a save, it tells how long the page was closed.
    pub date: u64,
    #[serde(skip)]
    is_dated: bool,
    #[serde(skip)]
    lacks_server: bool,
}

impl ClaimClock {
    /// Returns the time since the save's date the first time, and 0 from then on.
    pub fn observe(&mut self, date: u64, lacks_server: bool) -> Millis {
        let is_first = !std::mem::replace(&mut self.is_dated, true);
        let closed = if is_first { date.abs_diff(self.date) } else { 0 };
        self.add_absence(closed);
        (self.date, self.lacks_server) = (date, lacks_server);
        closed
    }

    /// Adds time spent awake. `true` says that the clock should be saved.
    pub fn add_wait(&mut self, time: Millis) -> bool {
        let before = self.waited;
        match self.status() {
            Claim::In(left) => self.waited += time.min(left),
            Claim::Offline | Claim::WasAway => self.add_absence(time),
        }
        self.waited / SAVE_INTERVAL != before / SAVE_INTERVAL
    }

    /// A right to claim, once earned, is kept.
    pub fn add_absence(&mut self, time: Millis) {
        if self.waited < CLAIM_AFTER {
            self.absent = self.absent.saturating_add(time);
        }
    }

    /// Notes a sign of life. `true` says that the clock should be saved.
    pub fn restart(&mut self) -> bool {
        let is_news = self.waited >= SAVE_INTERVAL || self.had_server == self.lacks_server;
        (self.waited, self.absent, self.had_server) = (0, 0, !self.lacks_server);
        is_news
    }

    pub fn has_met(&self) -> bool {
        self.absent != NEVER_MET
    }

    pub fn status(&self) -> Claim {
        if self.had_server && self.lacks_server {
            Claim::Offline
        } else if self.absent >= LONGEST_OWN_ABSENCE {
            Claim::WasAway
        } else {
            Claim::In(CLAIM_AFTER.saturating_sub(self.waited))
        }
    }
}

//! The time limit for a move, on the server's clock.
//!
//! It runs from when the waiting player's last letter arrived, and starts again if the server has
//! lost the mailbox, since the other could not see that letter meanwhile.

use serde::{Deserialize, Serialize};
use signal::mail::{INVITATION_MILLIS, Invitation, Mail, Time};

use crate::Millis;

/// How long a move may take at the pace Any Time.
pub const MOVE_LIMIT: Millis = 3 * 24 * HOUR;
const HOUR: Millis = 60 * 60 * 1000;
/// The two phones' ideas of the round differ by less than this.
const ROUNDS_KEPT: usize = 3;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct MoveClock {
    /// When the opponent's time began to run, if it is their move.
    theirs_since: Time,
    /// When ours did, if it is ours.
    ours_since: Time,
    /// When an invitation that nobody has accepted ends.
    pub open_until: Option<Time>,
    /// The time of the last answer, on the server's clock and as this phone's date.
    answered: (Time, u64),
    /// By slot, a time at which we had not yet committed in it.
    uncommitted: Vec<(u32, Time)>,
}

impl MoveClock {
    /// `is_confirmation` says that the answer is the first to confirm a letter of ours.
    pub fn note(&mut self, mail: &Mail, is_confirmation: bool, date: u64) {
        let latest =
            |since: Time, wrote: Option<Time>| since.max(mail.created).max(wrote.unwrap_or(0));
        let wrote = if is_confirmation { Some(mail.now) } else { mail.mine.wrote };
        self.theirs_since = latest(self.theirs_since, wrote);
        self.ours_since = latest(self.ours_since, mail.theirs.wrote);
        self.answered = (mail.now, date);
        self.open_until = match mail.invitation {
            Invitation::Open { until } => Some(until),
            Invitation::Expired => Some(mail.created.saturating_add(INVITATION_MILLIS)),
            Invitation::Taken | Invitation::Withdrawn => None,
        };
    }

    pub fn their_deadline(&self) -> Time {
        self.theirs_since.saturating_add(MOVE_LIMIT)
    }

    pub fn our_deadline(&self) -> Time {
        self.ours_since.saturating_add(MOVE_LIMIT)
    }

    /// As of the last answer.
    pub fn are_they_late(&self) -> bool {
        self.answered.0 >= self.their_deadline()
    }

    /// A time of the server's as a date on this phone, whose clock may be wrong.
    pub fn to_date(&self, time: Time) -> u64 {
        time.saturating_add(self.answered.1).saturating_sub(self.answered.0)
    }

    /// The server's time, for a claim that comes live. It errs late by a day, since this phone's
    /// clock may have been set, and is `None` if that has plainly happened.
    pub fn latest_possible(&self, date: u64) -> Option<Time> {
        let passed = date.checked_sub(self.answered.1)?;
        Some(self.answered.0.saturating_add(passed).saturating_add(24 * HOUR))
    }

    pub fn note_uncommitted(&mut self, slot: u32, now: Time) {
        self.uncommitted.retain(|&(other, _)| other != slot);
        self.uncommitted.push((slot, now));
        self.uncommitted.drain(..self.uncommitted.len().saturating_sub(ROUNDS_KEPT));
    }

    /// Whether a claim has come too soon from a phone that had our commitment in `slot`.
    ///
    /// The times of letters would give a closer bound, but a lost mailbox forgets them, and an
    /// honest player must never be accused. The hour allows for the clocks of a cluster.
    pub fn is_premature(&self, slot: u32, arrived: Time) -> bool {
        let known = self.uncommitted.iter().rfind(|&&(other, _)| other <= slot);
        known.is_some_and(|&(_, time)| arrived < time.saturating_add(MOVE_LIMIT - HOUR))
    }
}

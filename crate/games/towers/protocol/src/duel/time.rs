//! What passing time does to a duel, with the phone awake, asleep or not looked at.

use super::Duel;
use crate::sync::MatchSync;
use crate::{Circumstances, Millis, Pace};

/// How long a hidden page may keep the match waiting before it falls silent, and so counts as away.
const UNATTENDED_TIMEOUT: Millis = 10_000;
/// A reveal that takes longer than this over a working transport is being withheld.
pub const REVEAL_TIMEOUT: Millis = 60_000;
/// How often a running battle is saved, and its progress sent.
const PROGRESS_INTERVAL: Millis = 500;
const EMOTE_INTERVAL: Millis = 3_000;
const STRANGERS_EMOTE_INTERVAL: Millis = 10_000;

/// In waking time.
#[derive(Clone, Default)]
pub struct Timers {
    /// Counts up while a reveal is owed.
    pub reveal_overdue: Millis,
    /// Counts up while the match waits for a player whose page is hidden.
    pub unattended: Option<Millis>,
    // These count down to when a thing may happen again.
    pub progress: Millis,
    pub our_emote: Millis,
    pub their_emote: Millis,
    pub warning: Millis,
    /// Counts down, in sleep too, while the server's last answer is recent.
    pub answer: Millis,
}

impl Duel {
    /// The phone may have slept for this long with its monotonic clock stopped. No timer moves,
    /// but the opponent may rightly have claimed the win meanwhile.
    pub fn slept(&mut self, time: Millis) {
        self.connection.liveness.add_silence(time);
        self.claim_clock.add_absence(time);
        self.run_clocks(0, time);
        self.timers.answer = self.timers.answer.saturating_sub(time);
    }

    /// Call it before each poll and each save.
    pub fn observe(&mut self, circumstances: Circumstances, now: Millis) {
        self.advance_clock(now);
        let closed = self.claim_clock.observe(circumstances.date, circumstances.lacks_server);
        self.observe_clocks(closed, !circumstances.lacks_server);
        let unattended = &mut self.timers.unattended;
        *unattended = circumstances.is_unattended.then_some(unattended.unwrap_or(0));
    }

    /// A hidden page may be closed without warning. So at the pace Any Time it leaves its move in
    /// the mailbox, even while the two are in touch.
    pub fn set_hidden(&mut self, is_hidden: bool) {
        self.is_hidden = is_hidden;
    }

    /// The date of the last [`Self::observe`], which may have been before a save.
    pub fn date(&self) -> u64 {
        self.claim_clock.date
    }

    pub(super) fn is_apart(&self) -> bool {
        !self.connection.liveness.is_present()
            || self.timers.reveal_overdue >= REVEAL_TIMEOUT
            || self.is_hidden && self.pace() == Pace::AnyTime
    }

    pub(super) fn emote_interval(&self) -> Millis {
        if self.is_with_stranger() { STRANGERS_EMOTE_INTERVAL } else { EMOTE_INTERVAL }
    }

    pub(super) fn is_silent(&self) -> bool {
        self.timers.unattended >= Some(UNATTENDED_TIMEOUT)
    }

    pub(super) fn advance_clock(&mut self, now: Millis) {
        let (passed, asleep) = self.connection.liveness.advance(now);
        self.claim_clock.add_absence(asleep);
        self.run_clocks(passed, asleep);
        if self.is_silent() {
            self.claim_clock.add_absence(passed);
        } else if self.playing().is_some() && self.pace() == Pace::Live {
            self.connection.is_unsaved |= self.claim_clock.add_wait(passed);
        }
        let Timers {
            reveal_overdue,
            unattended,
            progress,
            our_emote,
            their_emote,
            warning,
            answer,
        } = &mut self.timers;
        *answer = answer.saturating_sub(passed + asleep);
        *unattended = unattended.map(|time| time.saturating_add(passed + asleep));
        for timer in [progress, our_emote, their_emote, warning] {
            *timer = timer.saturating_sub(passed);
        }
        let is_owed = self.connection.liveness.is_present()
            && self.state.last_match().is_some_and(MatchSync::awaits_reveal);
        *reveal_overdue = if is_owed { *reveal_overdue + passed } else { 0 };
    }

    pub(super) fn note_progress(&mut self) {
        if !self.has_ticked || self.timers.progress > 0 {
            return;
        }
        self.has_ticked = false;
        self.timers.progress = PROGRESS_INTERVAL;
        self.connection.is_unsaved = true;
        // Reports would only pile up behind a slow or broken transport.
        if self.is_delivered() {
            let report = self.playing().and_then(MatchSync::report_progress);
            self.connection.send_all(report);
        }
    }
}

//! What the player can do in a duel.

use towers::{Command, Event, MapKind, Refusal};

use super::Duel;
use super::state::{Agreement, State};
use crate::mail::Withdrawal;
use crate::message::{Message, Stop};
use crate::{CLAIM_AFTER, Claim, DuelStage, Emote, Failure, Opponent, Pace};

impl Duel {
    /// The guest's yes to the invitation. Its no is [`Self::leave`].
    pub fn accept(&mut self) {
        if matches!(self.stage(), DuelStage::Invited(_)) && !self.has_left {
            self.join();
        }
    }

    /// Asks for another match on [`Self::rematch_map`]. It begins when both have asked.
    pub fn rematch(&mut self) {
        if let Some(map) = self.rematch_map() {
            self.rematch_on(map);
        }
    }

    /// The same on one of [`Self::rematch_maps`], which the opponent sees before agreeing.
    pub fn rematch_on(&mut self, map: MapKind) {
        if matches!(self.stage(), DuelStage::Over(_)) && !self.has_left {
            self.ask_for_rematch(map);
        }
    }

    /// The map that either player has asked for, or else the last match's.
    pub fn rematch_map(&self) -> Option<MapKind> {
        let State::InMatch { terms, .. } = &self.state else { return None };
        Some(terms.settings.map)
    }

    /// What a rematch can change to. A duel on a player's own map stays on it.
    pub fn rematch_maps(&self) -> &'static [MapKind] {
        let on_built_in = self.game().filter(|last| last.setup().map.is_none());
        on_built_in.map_or(&[], |last| last.rules().maps())
    }

    /// Whether the opponent, present or not, has asked for a rematch that waits for an answer.
    pub fn is_rematch_offered(&self) -> bool {
        matches!(self.state, State::InMatch { rematch: Agreement::OnlyThey(_), .. })
            && self.opponent != Opponent::Left
    }

    /// Whether this phone has asked for a rematch that has not begun.
    pub fn wants_rematch(&self) -> bool {
        matches!(self.state, State::InMatch { rematch, .. } if rematch.includes_us())
    }

    /// Gives a command for this phone's seat. `Ready` commits the plan.
    pub fn command(&mut self, command: Command) -> Result<(), Refusal> {
        let messages = self.playing().ok_or(Refusal::MatchOver)?.command(command)?;
        self.connection.is_unsaved = true;
        self.connection.send_all(messages);
        Ok(())
    }

    /// Runs this phone's field for one tick. `false` says that it had none to run.
    pub fn tick(&mut self, events: &mut Vec<Event>) -> bool {
        let Some(messages) = self.playing().and_then(|sync| sync.tick(events)) else {
            return false;
        };
        self.connection.send_all(messages);
        self.has_ticked = true;
        true
    }

    /// Runs the opponent's field for one tick. `false` says that they have played no further.
    ///
    /// The round is settled as soon as both fields have been run to their ends.
    pub fn tick_opponent(&mut self, events: &mut Vec<Event>) -> bool {
        let Some(sync) = self.playing() else { return false };
        let ran = sync.tick_opponent(events);
        match sync.catch_up() {
            Ok(messages) => self.connection.send_all(messages),
            Err(fault) => self.fail(Failure::Caught(fault)),
        }
        self.has_ticked |= ran;
        ran
    }

    /// How many times [`Self::tick_opponent`] could run now. It grows about twice a second.
    pub fn opponent_backlog(&self) -> u32 {
        self.state.last_match().map_or(0, |sync| sync.backlog())
    }

    /// From the settling of a round, the last one included, until [`Self::next_round`].
    pub fn in_summary(&self) -> bool {
        self.state.last_match().is_some_and(|sync| sync.exchange.in_summary)
    }

    /// Leaves the summary, and tells the opponent so.
    pub fn next_round(&mut self) {
        if let State::InMatch { current, .. } = &mut self.state {
            self.connection.send_all(current.leave_summary());
        }
    }

    /// `false` says that it is too soon after the last one, or that nobody would see it.
    pub fn emote(&mut self, emote: Emote) -> bool {
        let is_seen = matches!(self.state, State::InMatch { .. })
            && !matches!(self.opponent(), Opponent::Away(_) | Opponent::Left);
        let is_sent = is_seen && self.timers.our_emote == 0;
        if is_sent {
            self.timers.our_emote = self.emote_interval();
            self.connection.send(Message::Emote(emote));
        }
        is_sent
    }

    /// Gives up the match. A rematch can still follow.
    pub fn resign(&mut self) {
        self.stop(Stop::Resign);
    }

    /// When the win can be claimed, if the opponent stays away.
    pub fn claim_status(&self) -> Claim {
        if let Some(quick) = &self.quick {
            quick.clocks.claim_status(quick.has_server)
        } else if self.pace() == Pace::AnyTime {
            self.claim_status_by_mail()
        } else if self.connection.liveness.is_present() {
            Claim::In(CLAIM_AFTER.saturating_sub(self.timers.reveal_overdue))
        } else {
            self.claim_clock.status()
        }
    }

    /// Whether the opponent has been away for longer than the pace allows.
    pub fn can_claim(&self) -> bool {
        self.stage() == DuelStage::Playing && self.claim_status() == Claim::In(0)
    }

    /// Takes the win if [`Self::can_claim`]. An opponent who returns is told so.
    pub fn claim(&mut self) {
        if self.can_claim() {
            self.stop(Stop::Claim);
        }
    }

    /// Says goodbye: declines or withdraws an invitation, resigns a match, refuses a rematch.
    pub fn leave(&mut self) {
        if self.is_mailed() && self.stage() == DuelStage::Waiting {
            if self.mailbox.withdrawal() == Withdrawal::NotAsked {
                self.mailbox.set_withdrawal(Withdrawal::Asked);
                self.connection.is_unsaved = true;
            }
            return;
        }
        self.resign();
        if !std::mem::replace(&mut self.has_left, true) {
            self.connection.send(Message::Leave);
        }
    }

    fn stop(&mut self, stop: Stop) {
        if let Some(messages) = self.playing().map(|sync| sync.stop(stop)) {
            (self.is_stop_answered, self.mailbox.letters.stop) = (false, None);
            self.connection.send_all(messages);
        }
    }
}

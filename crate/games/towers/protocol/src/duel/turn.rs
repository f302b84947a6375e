//! Whose move it is, how long they have, and when the win can be claimed at the pace Any Time.

use signal::mail::Time;
use towers::Phase;

use super::Duel;
use super::state::State;
use crate::mail::{Arrival, MOVE_LIMIT, slot};
use crate::sync::Position;
use crate::{Claim, DuelStage, Millis, Opponent, Pace, Summary, Turn};

const DAY: Millis = 24 * 60 * 60 * 1000;
/// How long a result is kept for an opponent who can get it only while both games are open.
const RESULT_KEPT: Millis = 7 * DAY;
/// The same with a mailbox, which is less than a server keeps one by default.
const MAILED_RESULT_KEPT: Millis = 28 * DAY;

impl Duel {
    /// Who has to do something for the duel to go on.
    pub fn turn(&self) -> Turn {
        match (self.stage(), &self.state) {
            (DuelStage::Waiting | DuelStage::Inviting, _) => Turn::Unaccepted,
            (DuelStage::Invited(_), _) => Turn::Yours,
            (DuelStage::Playing, State::InMatch { current, .. })
                if current.our_task().is_some() =>
            {
                Turn::Yours
            }
            (DuelStage::Starting | DuelStage::Playing, _) => Turn::Theirs,
            (DuelStage::Over(outcome), _) => Turn::Over { winner: outcome.winner },
            (DuelStage::Failed(_), _) => Turn::Stopped,
        }
    }

    /// What a list of games shows. [`Summary::read`] gets it from a save.
    pub fn summary(&self) -> Summary {
        let awaits_rematch = self.wants_rematch() && self.opponent != Opponent::Left;
        let kept = if self.mailbox.exists() { MAILED_RESULT_KEPT } else { RESULT_KEPT };
        Summary {
            id: self.id(),
            seat: self.seat(),
            pace: self.pace(),
            turn: if awaits_rematch { Turn::Rematch } else { self.turn() },
            round: self.game().map_or(0, |game| game.round()),
            due: if self.has_left() { Some(self.date().saturating_add(kept)) } else { self.due() },
            rival: self.rival.clone(),
            mailbox: self.mailbox(),
            wants_sync: self.has_mail(true),
            has_left: self.has_left(),
        }
    }

    /// The date on this phone's clock at which the move is late or the invitation expires. No time
    /// runs while both players have a move to make.
    pub fn due(&self) -> Option<u64> {
        let clock = &self.mailbox.clock;
        let is_timed = self.pace() == Pace::AnyTime && self.stage() == DuelStage::Playing;
        let is_awaited = matches!(self.opponent, Opponent::Ready | Opponent::BattleDone);
        let time = match self.turn() {
            Turn::Unaccepted => clock.open_until?,
            Turn::Yours if is_timed && is_awaited => clock.our_deadline(),
            Turn::Theirs if is_timed && self.is_all_posted() => clock.their_deadline(),
            _ => return None,
        };
        Some(clock.to_date(time))
    }

    /// Only a recent answer from the server can show that the opponent is late.
    pub(super) fn claim_status_by_mail(&self) -> Claim {
        let Some(due) = self.due().filter(|_| self.turn() == Turn::Theirs && self.is_apart())
        else {
            return Claim::In(MOVE_LIMIT);
        };
        match due.saturating_sub(self.date()) {
            _ if self.timers.answer > 0 && self.mailbox.clock.are_they_late() => Claim::In(0),
            0 => Claim::Offline,
            left => Claim::In(left),
        }
    }

    pub(super) fn note_uncommitted(&mut self, now: Time) {
        if let State::InMatch { current, .. } = &self.state
            && current.game.phase() == Phase::Planning
            && !current.game.player(self.seat()).ready
        {
            let slot = slot(current.exchange.match_number, current.game.round());
            self.mailbox.clock.note_uncommitted(slot, now);
        }
    }

    /// Whether no honest opponent could have claimed the win from that position.
    pub(super) fn is_false_claim(&self, from: Position, arrival: Option<Arrival>) -> bool {
        if let Some(quick) = &self.quick {
            return !quick.clocks.may_have_lost();
        }
        let clock = &self.mailbox.clock;
        let number = self.state.last_match().map_or(0, |sync| sync.exchange.match_number);
        let committed = slot(number, from.rounds.saturating_add(from.battle.is_some().into()));
        let arrived = arrival.map(|it| it.time).or(clock.latest_possible(self.date()));
        let is_premature = arrived.is_some_and(|time| clock.is_premature(committed, time));
        !self.connection.liveness.was_missed() || (self.pace() == Pace::AnyTime && is_premature)
    }
}

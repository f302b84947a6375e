//! Ending a match early, by a [`Stop`] or a goodbye, so that both phones keep the same result.

use towers::{Conceder, Concession, Ending, Match, Outcome, Record, Seat};

use super::{Awaited, MatchSync, Position};
use crate::Fault;
use crate::message::{Message, Stop};

impl MatchSync {
    /// Whether the opponent's phone has shown, by a stop or its last check, that it is finished.
    pub fn is_over_for_them(&self) -> bool {
        let has_checked = self.game.outcome().is_some() && self.exchange.awaited == Awaited::Commit;
        self.has_stopped(self.them()) || (has_checked && !self.has_stopped(self.us.seat))
    }

    /// Resigns or claims where this phone has got to.
    pub fn stop(&mut self, stop: Stop) -> Vec<Message> {
        let (progress, here) = (self.report_progress(), self.position());
        self.end_at(here, self.us.seat, stop);
        progress.into_iter().chain([Message::Stop(stop, here)]).collect()
    }

    pub fn receive_stop(&mut self, stop: Stop, theirs: Position) -> Result<(), Fault> {
        let mut events = Vec::new();
        while self.tick_opponent(&mut events) {
            self.catch_up()?;
            events.clear();
        }
        let here = self.position();
        // Neither phone can be two rounds ahead of the other.
        if self.is_over_for_them() || here.rounds.abs_diff(theirs.rounds) > 1 {
            return Err(Fault::OutOfTurn);
        }
        self.end_at(here.common(theirs), self.them(), stop);
        Ok(())
    }

    pub fn receive_order(&mut self, first: Option<Seat>) -> Result<(), Fault> {
        if self.order.theirs.replace(first).is_some() {
            return Err(Fault::OutOfTurn);
        }
        self.conclude(self.position());
        Ok(())
    }

    pub fn position(&self) -> Position {
        Position::of(&self.game.record())
    }

    fn end_at(&mut self, position: Position, seat: Seat, stop: Stop) {
        let exchange = &mut self.exchange;
        exchange.stops[seat.index()] = Some(stop);
        (exchange.queue, exchange.in_summary, exchange.awaited) = Default::default();
        self.conclude(position);
    }

    fn conclude(&mut self, position: Position) {
        let mut record = Record { concession: self.concession(), ..self.game.record() };
        position.cut(&mut record);
        match (Match::replay(&record), record.concession) {
            (Ok(game), _) => self.game = game,
            // A position that the match never had changes nothing of the result.
            (Err(_), Some((who, how))) => self.game.concede(who, how),
            (Err(_), None) => {}
        }
    }

    pub fn note_they_left(&mut self) {
        self.exchange.they_left = true;
        self.resign_for_them_if_left();
    }

    /// Counts a goodbye as resigning, unless the moves that came before it may yet end the match.
    pub(super) fn resign_for_them_if_left(&mut self) {
        if self.exchange.they_left && self.outcome().is_none() && self.exchange.queue.is_empty() {
            self.end_at(self.position(), self.them(), Stop::Resign);
        }
    }

    /// The same on both phones once all is delivered, in whatever order each learnt of it.
    ///
    /// A stop outranks the battle's own result, since whoever stopped never saw that.
    pub fn outcome(&self) -> Option<Outcome> {
        let Some((who, how)) = self.concession() else { return self.game.outcome() };
        Some(Outcome { winner: who.winner(), ending: Ending::Conceded(how) })
    }

    fn concession(&self) -> Option<(Conceder, Concession)> {
        use {Conceder::*, Concession::*, Stop::*};
        let mut stops = self.exchange.stops;
        if let Some(first) = self.order.first() {
            stops[first.other().index()] = None;
        }
        Some(match stops {
            [None, None] => return None,
            [Some(Resign), Some(Resign)] => (Both, Resigned),
            [Some(Claim), Some(Claim)] => (Both, Forfeited),
            [Some(Resign), _] => (First, Resigned),
            [_, Some(Resign)] => (Second, Resigned),
            [Some(Claim), None] => (Second, Forfeited),
            [None, Some(Claim)] => (First, Forfeited),
        })
    }

    pub fn has_stopped(&self, seat: Seat) -> bool {
        self.exchange.stops[seat.index()].is_some()
    }
}

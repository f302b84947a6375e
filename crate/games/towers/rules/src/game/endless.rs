//! Playing on after the last wave of a solo game, which stays won whatever follows.

use super::{Ending, Match, Mode, Seat};

impl Match {
    /// Whether the game has gone on past its last wave.
    pub fn is_endless(&self) -> bool {
        self.usual_waves().is_some_and(|waves| self.round > waves)
    }

    /// The last wave has just been outlasted.
    pub fn can_go_on(&self) -> bool {
        let has_survived = self.outcome.is_some_and(|it| it.ending == Ending::Survived);
        has_survived && self.usual_waves() == Some(self.round)
    }

    /// Pays the last wave's income and begins the next wave, if [`Self::can_go_on`].
    ///
    /// A record needs no mark for this: it simply has more rounds.
    pub fn go_on(&mut self) {
        if !self.can_go_on() {
            return;
        }
        self.outcome = None;
        for seat in Seat::ALL {
            self.history[self.round as usize - 1][seat.index()].income = self.pay_income(seat);
        }
        self.begin_round();
    }

    /// `None` where the game cannot go on: in a duel, a scenario or the first rulebook.
    fn usual_waves(&self) -> Option<u32> {
        match (self.setup.mode, &self.setup.scenario) {
            (Mode::Solo(level), None) if self.setup.rules > 1 => {
                Some(self.rules.solo_rounds(level))
            }
            _ => None,
        }
    }
}

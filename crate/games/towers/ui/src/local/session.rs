//! The match itself, with the computer in the other seat if there is one.

use crate::challenge::Challenge;
use crate::play::session::{MatchSession, Opponent};
use crate::words::play as w;
use kit::Text;
use towers::replay::Against;
use towers::{Command, Computer, Match, Outcome, Phase, Refusal, Seat};

pub const PLAYER: Seat = Seat::First;
const COMPUTER: Seat = Seat::Second;
/// Simulated ticks that the computer may spend in one frame.
const THOUGHT_PER_FRAME: u32 = 1000;

pub struct LocalSession {
    pub game: Match,
    pub against: Against,
    pub challenge: Option<Box<dyn Challenge>>,
    computer: Option<Computer>,
    pub in_summary: bool,
    pub is_new_best: bool,
    /// A command has been given, or a round has ended, since the last save.
    pub is_unsaved: bool,
}

impl LocalSession {
    pub fn new(game: Match, against: Against, challenge: Option<Box<dyn Challenge>>) -> Self {
        let computer = match against {
            Against::Computer(strength) => Some(Computer::new(strength, game.setup().seed)),
            _ => None,
        };
        Self {
            game,
            against,
            challenge,
            computer,
            in_summary: false,
            is_new_best: false,
            is_unsaved: true,
        }
    }

    fn settle(&mut self) {
        if self.game.settle().is_some() {
            (self.in_summary, self.is_unsaved) = (true, true);
        }
    }

    pub fn is_thinking(&self) -> bool {
        let is_due = self.game.phase() == Phase::Planning && !self.game.player(COMPUTER).ready;
        is_due && !self.in_summary
    }

    pub fn think(&mut self) {
        let plan = self
            .computer
            .as_mut()
            .and_then(|mind| mind.think(&self.game, COMPUTER, THOUGHT_PER_FRAME));
        for command in plan.unwrap_or_default() {
            // Like a player's, a refused command changes nothing.
            self.is_unsaved |= self.game.apply(COMPUTER, command).is_ok();
        }
        self.settle();
    }
}

impl MatchSession for LocalSession {
    fn game(&self) -> &Match {
        &self.game
    }

    fn seat(&self) -> Seat {
        PLAYER
    }

    fn command(&mut self, command: Command) -> Result<(), Refusal> {
        self.game.apply(PLAYER, command)?;
        self.is_unsaved = true;
        self.settle();
        Ok(())
    }

    fn tick(&mut self, seat: Seat, events: &mut Vec<towers::Event>) -> bool {
        if !self.can_tick(seat) {
            return false;
        }
        let computer = self.computer.as_ref().filter(|_| seat == COMPUTER);
        if let Some(command) = computer.and_then(|computer| computer.react(&self.game, seat)) {
            self.is_unsaved |= self.game.apply(seat, command).is_ok();
        }
        self.game.tick(seat, events);
        self.settle();
        true
    }

    fn can_tick(&self, seat: Seat) -> bool {
        self.game.is_running(seat)
    }

    fn outcome(&self) -> Option<Outcome> {
        self.game.outcome()
    }

    fn in_summary(&self) -> bool {
        self.in_summary
    }

    fn next_round(&mut self) {
        (self.in_summary, self.is_unsaved) = (false, true);
    }

    fn against(&self) -> Against {
        self.against
    }

    fn opponent(&self) -> Option<Opponent> {
        self.computer.as_ref().map(|_| match self.game.player(COMPUTER).ready {
            _ if self.can_tick(COMPUTER) => Opponent::InBattle,
            true => Opponent::Ready,
            false => Opponent::Planning,
        })
    }

    fn challenge(&self) -> Option<&dyn Challenge> {
        self.challenge.as_deref()
    }

    fn way_out(&self) -> Text {
        self.challenge.as_ref().map_or(w::MAIN_MENU, |challenge| challenge.way_out())
    }

    fn remark(&self) -> Text {
        if self.is_new_best { w::NEW_BEST } else { Text::EMPTY }
    }
}

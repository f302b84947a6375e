//! The players of the arena.

use std::fmt;

use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64Mcg;
use towers::{Command, Computer, Difficulty, Habit, Match, Seat};

use super::plain::{self, Script};
use super::recipe::Recipe;

pub const EASY: Strategy = Strategy::Computer(Difficulty::Easy, Habit::Free);
pub const NORMAL: Strategy = Strategy::Computer(Difficulty::Normal, Habit::Free);
pub const HARD: Strategy = Strategy::Computer(Difficulty::Hard, Habit::Free);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strategy<'a> {
    Computer(Difficulty, Habit),
    /// Hard, but its cards are drawn by lot.
    Gambler,
    Plain(Script),
    Recipe(&'a Recipe),
}

impl fmt::Display for Strategy<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Computer(strength, Habit::Free) => write!(f, "{strength:?}"),
            Self::Computer(strength, Habit::OnlyTower(kind)) => {
                write!(f, "{strength:?}, only {kind:?}")
            }
            Self::Computer(strength, Habit::OnlyRace(race)) => {
                write!(f, "{strength:?}, only {race:?}")
            }
            Self::Computer(strength, Habit::NeverAttack) => write!(f, "{strength:?}, no attack"),
            Self::Gambler => write!(f, "Gambler"),
            Self::Plain(script) => write!(f, "{script:?}"),
            Self::Recipe(_) => write!(f, "Recipe"),
        }
    }
}

/// A strategy in a seat of one match.
pub struct Contestant<'a> {
    pub seat: Seat,
    strategy: Strategy<'a>,
    /// Plans for the computer's strategies, and acts in battle for all.
    computer: Computer,
    random: Pcg64Mcg,
}

impl<'a> Contestant<'a> {
    pub fn new(strategy: Strategy<'a>, seat: Seat, seed: u64) -> Self {
        let computer = match strategy {
            Strategy::Computer(strength, habit) => Computer::new(strength, seed).with_habit(habit),
            Strategy::Gambler => Computer::new(Difficulty::Hard, seed),
            // In battle Easy does nothing, and Normal only uses the earthquake.
            Strategy::Plain(_) => Computer::new(Difficulty::Easy, seed),
            Strategy::Recipe(_) => Computer::new(Difficulty::Normal, seed),
        };
        Self { seat, strategy, computer, random: Pcg64Mcg::seed_from_u64(seed) }
    }

    /// Makes the round's plan and gets ready.
    pub fn plan(&mut self, game: &mut Match) -> anyhow::Result<()> {
        let (seat, lot) = (self.seat, self.random.next_u32() as usize);
        if game.player(seat).ready {
            return Ok(());
        }
        match self.strategy {
            Strategy::Plain(script) => script.follow(game, seat),
            Strategy::Recipe(recipe) => recipe.follow(game, seat, lot),
            Strategy::Computer(..) | Strategy::Gambler => {
                if let Some(offer) = game.offer().filter(|_| self.strategy == Strategy::Gambler) {
                    game.apply(seat, Command::TakeCard { card: offer[lot % offer.len()] })?;
                }
                let plan = self.computer.think(game, seat, u32::MAX).unwrap_or_default();
                return Ok(plan.into_iter().try_for_each(|command| game.apply(seat, command))?);
            }
        }
        plain::get_ready(game, seat)
    }

    pub fn react(&self, game: &Match) -> Option<Command> {
        self.computer.react(game, self.seat)
    }
}

//! The computer opponent. It has the players' commands, money and knowledge, and nothing more.
//!
//! What it does follows from the match and its seed alone, so a saved match needs nothing from it.
//! Its commands are recorded like anyone's, so it may change freely between releases.

mod defence;
mod estimate;
mod offence;
mod planner;
mod reflexes;
mod roads;
mod search;
mod threat;

use crate::command::Command;
use crate::dice::{Dice, Purpose};
use crate::game::{Match, Phase, Seat};
use crate::kinds::{Difficulty, Race, TowerKind};
use defence::Taste;
use offence::Liking;
use planner::Planner;

/// A limit that the computer puts on itself, to measure whether one trick is enough to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    Free,
    OnlyTower(TowerKind),
    OnlyRace(Race),
    /// Buys no attackers, and meets the spend balance with race upgrades.
    NeverAttack,
}

impl Habit {
    fn builds(self, kind: TowerKind) -> bool {
        !matches!(self, Self::OnlyTower(only) if only != kind)
    }

    fn breeds(self, race: Race) -> bool {
        !matches!(self, Self::OnlyRace(only) if only != race)
    }
}

#[derive(Clone, Copy, Debug)]
struct Character {
    strength: Difficulty,
    habit: Habit,
    seed: u64,
}

/// The percentage by which a favourite may seem better than it is, or an unloved one worse.
const TOWER_BIAS: u32 = 22;
const RACE_BIAS: u32 = 15;

/// Favourites last the match, so that no two matches are alike.
impl Character {
    fn taste(self) -> Taste {
        let mut dice = Dice::new(self.seed, Purpose::ComputerTaste, 1);
        TowerKind::ALL.map(|it| dice.percent_within(TOWER_BIAS) * u32::from(self.habit.builds(it)))
    }

    fn liking(self) -> Liking {
        let mut dice = Dice::new(self.seed, Purpose::ComputerTaste, 0);
        Race::ALL.map(|it| dice.percent_within(RACE_BIAS) * u32::from(self.habit.breeds(it)))
    }
}

#[derive(Clone, Debug)]
pub struct Computer {
    character: Character,
    planner: Option<Box<Planner>>,
}

impl Computer {
    /// The most ticks that [`Difficulty::Hard`] simulates for one plan. The others simulate none.
    pub const SEARCH_TICKS: u32 = 14_000;

    pub fn new(strength: Difficulty, seed: u64) -> Self {
        Self { character: Character { strength, habit: Habit::Free, seed }, planner: None }
    }

    pub fn with_habit(mut self, habit: Habit) -> Self {
        self.character.habit = habit;
        self
    }

    /// Works on the seat's plan for about as long as `ticks` ticks of a small battle take.
    ///
    /// Once done, gives commands to apply in order, ending in `Ready`; they are the same however
    /// the work was sliced. Gives `None` until then, and whenever the seat has nothing to plan.
    pub fn think(&mut self, game: &Match, seat: Seat, ticks: u32) -> Option<Vec<Command>> {
        if game.phase() != Phase::Planning || game.player(seat).ready {
            return None;
        }
        let planner = self.planner.take().filter(|planner| planner.is_for(game, seat));
        let mut planner =
            planner.unwrap_or_else(|| Planner::new(self.character, game, seat).into());
        let plan = planner.work(ticks);
        self.planner = plan.is_none().then_some(planner);
        plan
    }

    /// What to command, if anything, before the next tick of the seat's field. Ask once a tick.
    pub fn react(&self, game: &Match, seat: Seat) -> Option<Command> {
        reflexes::react(self.character, game, seat)
    }
}

//! The computer opponent. It has the players' commands, money and knowledge, and nothing more.
//!
//! What it does follows from the match and its seed alone, so a saved match needs nothing from it.
//! Its commands are recorded like anyone's, so it may change freely between releases.
//!
//! Start at `planner.rs`. Towers are chosen by estimate (`column.rs`, `estimate.rs`, `defence.rs`),
//! and armies by trial in the simulation (`search.rs`). `reflexes.rs` acts in battle, where
//! purchases and aims (`aim.rs`) are tried in the simulation too.

mod aim;
mod cards;
mod column;
mod defence;
mod estimate;
mod offence;
mod opponent;
mod planner;
mod reflexes;
mod roads;
mod search;
mod style;
mod threat;
mod trial;

use crate::command::Command;
use crate::dice::{Dice, Purpose};
use crate::game::{Match, Phase, Seat};
use crate::kinds::{Difficulty, Race, TowerKind};
use defence::{NO_TASTE, Taste};
use offence::Liking;
use planner::Planner;

/// A limit that the computer puts on itself, to measure whether one trick is enough to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    Free,
    OnlyTower(TowerKind),
    /// From the round in which that race opens.
    OnlyRace(Race),
    /// Buys no attackers, and meets the spend balance with race upgrades.
    NeverAttack,
}

#[derive(Clone, Copy, Debug)]
struct Character {
    strength: Difficulty,
    habit: Habit,
    seed: u64,
}

/// The percentage by which a favourite may seem better than it is, or an unloved one worse.
const BIAS: u32 = 12;

/// Favourites last the match, so that no two matches are alike.
impl Character {
    fn taste(self, game: &Match, seat: Seat) -> Taste {
        let mut dice = Dice::new(self.seed, Purpose::ComputerTaste, 1);
        let mut taste = NO_TASTE.map(|_| dice.percent_within(BIAS) as f32 / 100.0);
        for kind in TowerKind::ALL {
            let is_shunned = matches!(self.habit, Habit::OnlyTower(only) if only != kind);
            if is_shunned || !game.may_build(seat, kind) {
                taste[kind.index()] = 0.0;
            }
        }
        taste
    }

    fn liking(self, game: &Match, seat: Seat) -> Liking {
        let mut dice = Dice::new(self.seed, Purpose::ComputerTaste, 0);
        let only = game.open_races(seat).find(|&race| self.habit == Habit::OnlyRace(race));
        Race::ALL.map(|race| match only {
            Some(only) if only != race => 0.0,
            _ => dice.percent_within(BIAS) as f32 / 100.0,
        })
    }
}

/// All the money that a seat has ever had.
fn wealth(game: &Match, seat: Seat) -> u32 {
    let purse = &game.player(seat).purse;
    purse.cash + purse.offence + purse.defence
}

#[derive(Clone, Debug)]
pub struct Computer {
    character: Character,
    planner: Option<Box<Planner>>,
}

impl Computer {
    /// The most work that [`Difficulty::Hard`] puts into one plan's trials, counted in ticks of a
    /// small battle. The others make no trials.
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

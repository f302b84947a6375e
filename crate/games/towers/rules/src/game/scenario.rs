//! A match that does not start from nothing: a mission, a puzzle or a fortress to break.

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::Mode;
use crate::army::{Army, MAX_ARMY, MAX_DELAY, MAX_INTERVAL, Row};
use crate::cards::Cards;
use crate::field::{Field, Tower};
use crate::geometry::Cell;
use crate::kinds::{Fork, LEVELS, Race, Targeting, TowerKind};
use crate::map::{Map, Route};
use crate::player::Player;
use crate::rulebook::Rulebook;
use crate::settings::Setting;

/// The most rounds that a goal can have, and the most that can be skipped.
pub const MAX_ROUNDS: u32 = Setting::RoundLimit.range().max;
pub const MAX_WAVE_ROWS: usize = 50;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scenario {
    pub goal: Goal,
    /// By [`Seat::index`](super::Seat::index).
    pub starts: [Start; 2],
    /// The first waves of a solo game. When they run out, those of its difficulty follow.
    pub waves: Vec<Vec<Row>>,
    /// Unlocks, army room, hardening and gold are as if this many rounds had been played.
    pub skipped_rounds: u32,
    pub offers_cards: bool,
}

/// What the first seat must do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    /// Win as in any match of its mode.
    Win,
    /// Outlast this many waves. It needs [`Mode::Solo`].
    Hold { rounds: u32 },
    /// Take the second seat's lives in this many rounds. That seat does nothing, and there is no
    /// spend balance. It needs [`Mode::Duel`].
    Break { rounds: u32 },
}

/// What one seat begins with, and what it may buy.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Start {
    /// `None` leaves it to the settings.
    pub money: Option<u32>,
    pub lives: Option<u32>,
    /// They are gifts: they count on neither side of the spend balance, and sell for nothing.
    pub towers: Vec<Placed>,
    /// Races above level 1.
    pub race_levels: Vec<(Race, u8)>,
    /// Held from the start. What a card pays once, when it is taken, is not paid.
    pub cards: Cards,
    pub allowed_towers: Vec<TowerKind>,
    /// These alone, all from round 1. `None` opens the races as the rulebook does.
    pub allowed_races: Option<Vec<Race>>,
}

/// A tower that stands when the match begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placed {
    pub kind: TowerKind,
    pub cell: Cell,
    pub level: u8,
    /// At the top level, and only there.
    pub fork: Option<Fork>,
    pub targeting: Targeting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum ScenarioFault {
    #[error("waves and holding out need a solo game, and breaking a defence needs a duel")]
    WrongMode,
    #[error("a scenario has 1 to {MAX_ROUNDS} rounds and waves, and skips at most as many")]
    BadRounds,
    #[error("a seat starts with 1 to {} lives and at most ${}", Setting::Lives.range().max, Setting::Money.range().max)]
    BadStart,
    #[error("the tower at {0} is not on a free cell of open ground")]
    BadCell(Cell),
    #[error("the tower at {0} needs a level from 1 to {LEVELS}, and at the top one of its forks")]
    BadTower(Cell),
    #[error("a tower, race, level or card that a seat starts with is not in the rules")]
    NotInRules,
    #[error("wave {0} needs 1 to {MAX_WAVE_ROWS} sound rows, and at most {MAX_ARMY} attackers")]
    BadWave(u32),
}

impl Scenario {
    /// An ordinary start, with this goal.
    pub fn new(goal: Goal) -> Self {
        let starts = Default::default();
        Self { goal, starts, waves: Vec::new(), skipped_rounds: 0, offers_cards: true }
    }

    pub(super) fn wave(&self, round: u32) -> Option<Army> {
        self.waves.get(round as usize - 1).map(|rows| Army { rows: rows.clone() })
    }

    pub(super) fn validate(
        &self,
        rules: &Rulebook,
        map: &Map,
        mode: Mode,
    ) -> Result<(), ScenarioFault> {
        let is_solo = mode != Mode::Duel;
        let (fits_mode, rounds) = match self.goal {
            Goal::Win => (true, 1),
            Goal::Hold { rounds } => (is_solo, rounds),
            Goal::Break { rounds } => (!is_solo, rounds),
        };
        ensure(fits_mode && (is_solo || self.waves.is_empty()), ScenarioFault::WrongMode)?;
        let most = rounds.max(self.skipped_rounds).max(self.waves.len() as u32);
        ensure(rounds > 0 && most <= MAX_ROUNDS, ScenarioFault::BadRounds)?;
        for (number, wave) in (1..).zip(&self.waves) {
            let is_sound = (1..=MAX_WAVE_ROWS).contains(&wave.len())
                && wave.iter().all(|row| is_sound_row(row, rules))
                && wave.iter().map(|row| row.count).sum::<u32>() <= MAX_ARMY;
            ensure(is_sound, ScenarioFault::BadWave(number))?;
        }
        self.starts.iter().try_for_each(|start| start.validate(rules, map))
    }
}

impl Default for Start {
    fn default() -> Self {
        Self {
            money: None,
            lives: None,
            towers: Vec::new(),
            race_levels: Vec::new(),
            cards: Cards::NONE,
            allowed_towers: TowerKind::ALL.into(),
            allowed_races: None,
        }
    }
}

impl Start {
    pub(super) fn equip(&self, player: &mut Player, field: &mut Field) {
        player.purse.cash = self.money.unwrap_or(player.purse.cash);
        player.lives = self.lives.unwrap_or(player.lives);
        player.cards = self.cards;
        for &(race, level) in &self.race_levels {
            player.race_levels[race.index()] = level;
        }
        for &Placed { kind, cell, level, fork, targeting } in &self.towers {
            field.build(kind, cell, 0);
            if let Some(tower) = field.tower_mut(cell) {
                (tower.level, tower.fork, tower.targeting) = (level, fork, targeting);
            }
        }
        field.set_cards(self.cards);
    }

    pub(super) fn validate(&self, rules: &Rulebook, map: &Map) -> Result<(), ScenarioFault> {
        let is_in_range = self.money.is_none_or(|money| money <= Setting::Money.range().max)
            && self.lives.is_none_or(|lives| (1..=Setting::Lives.range().max).contains(&lives));
        ensure(is_in_range, ScenarioFault::BadStart)?;
        for (index, &Placed { kind, cell, level, fork, .. }) in self.towers.iter().enumerate() {
            let is_free = self.towers[..index].iter().all(|other| other.cell != cell);
            ensure(map.is_buildable(cell) && is_free, ScenarioFault::BadCell(cell))?;
            let is_sound = match fork {
                Some(fork) => rules.has_forks() && level == LEVELS && fork.kind() == kind,
                None => (1..=LEVELS - u8::from(rules.has_forks())).contains(&level),
            };
            ensure(is_sound, ScenarioFault::BadTower(cell))?;
        }
        let deck = rules.deck().fold(Cards::NONE, Cards::with);
        let is_known = self.cards.0 & !deck.0 == 0
            && self.towers.iter().all(|tower| rules.towers().contains(&tower.kind))
            && self.race_levels.iter().all(|&(race, level)| is_on_roster(race, level, rules))
            && self.allowed_races.iter().flatten().all(|&race| is_on_roster(race, 1, rules));
        ensure(is_known, ScenarioFault::NotInRules)
    }
}

impl From<&Tower> for Placed {
    fn from(tower: &Tower) -> Self {
        let &Tower { kind, cell, level, fork, targeting, .. } = tower;
        Self { kind, cell, level, fork, targeting }
    }
}

fn ensure(condition: bool, otherwise: ScenarioFault) -> Result<(), ScenarioFault> {
    if condition { Ok(()) } else { Err(otherwise) }
}

fn is_on_roster(race: Race, level: u8, rules: &Rulebook) -> bool {
    rules.races().contains(&race) && (1..=LEVELS).contains(&level)
}

pub(super) fn is_sound_row(row: &Row, rules: &Rulebook) -> bool {
    is_on_roster(row.race, row.level, rules)
        && Route::ALL.contains(&row.route)
        && (1..=MAX_ARMY).contains(&row.count)
        && row.delay <= MAX_DELAY
        && (1..=MAX_INTERVAL).contains(&row.interval)
}

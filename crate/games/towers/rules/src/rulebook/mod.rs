//! The numbers that balance a match.
//!
//! A match names its rulebook by version and reads them through it. A released number is never
//! edited: retuning adds the next version, so old saves and replays come out as they did.

mod stats;
mod tables;
mod v1;
mod v2;

pub use stats::{Blow, Power, RaceStats, TowerStats, damage};
use tables::{BossTable, CardTable, GoldTable, Hardening, Openings, Relief, RoomTable, WaveTable};
pub use tables::{Shockwave, TraitTable};

use crate::army::{MAX_ARMY, Row};
use crate::cards::{Card, Cards};
use crate::kinds::{Difficulty, Fork, LEVELS, Layer, MapKind, Race, Reach, TowerKind};

/// By version, from 1.
const RULEBOOKS: &[&Rulebook] = &[&v1::RULEBOOK, &v2::RULEBOOK];

/// The version of the rulebook that new matches use.
pub const RULES_VERSION: u16 = RULEBOOKS.len() as u16;

#[derive(Debug)]
pub struct Rulebook {
    pub version: u16,
    /// A rulebook has the first so many of [`TowerKind::ALL`], and likewise of the forks, the races
    /// and the maps. So a new one adds no row to a released rulebook.
    towers: &'static [[TowerStats; LEVELS as usize]],
    /// By [`Fork::index`], or empty. They take the place of the towers' top level.
    forks: &'static [TowerStats],
    races: &'static [[RaceStats; LEVELS as usize]],
    maps: usize,
    pub(crate) opens: Openings,
    room: RoomTable,
    hardening: Hardening,
    relief: Relief,
    pub shockwave: Shockwave,
    pub traits: TraitTable,
    pub(crate) cards: CardTable,
    /// How many ticks a slowing hit lasts.
    pub slow_ticks: u32,
    /// How many pixels ahead of the leading walker a crack opens.
    pub(crate) crack_lead: u32,
    pub(crate) gold: GoldTable,
    pub(crate) waves: [WaveTable; Difficulty::COUNT],
    /// The races of each solo wave, repeated when the list runs out.
    pub(crate) wave_races: &'static [&'static [Race]],
    /// For each race, the percentage of its health that counts against a wave's budget.
    pub(crate) wave_weights: &'static [u32],
    pub(crate) bosses: BossTable,
}

// A build fails here if a kind has no numbers.
const _: () = {
    let latest = RULEBOOKS[RULEBOOKS.len() - 1];
    assert!(latest.towers.len() == TowerKind::COUNT, "each tower needs its levels");
    assert!(latest.forks.len() == 2 * TowerKind::COUNT, "each tower needs two forks");
    assert!(latest.races.len() == Race::COUNT, "each race needs its levels");
    assert!(latest.opens.races.len() == Race::COUNT, "each race needs its first round");
    assert!(latest.wave_weights.len() == Race::COUNT, "each race needs a weight in waves");
};

impl Rulebook {
    pub fn latest() -> &'static Self {
        RULEBOOKS[usize::from(RULES_VERSION) - 1]
    }

    /// `None` for a version from a later release.
    pub fn version(version: u16) -> Option<&'static Self> {
        RULEBOOKS.get(usize::from(version).checked_sub(1)?).copied()
    }

    pub fn towers(&self) -> &'static [TowerKind] {
        &TowerKind::ALL[..self.towers.len()]
    }

    pub fn races(&self) -> &'static [Race] {
        &Race::ALL[..self.races.len()]
    }

    pub fn maps(&self) -> &'static [MapKind] {
        &MapKind::ALL[..self.maps]
    }

    pub fn deck(&self) -> impl Iterator<Item = Card> + use<> {
        self.cards.deck.iter().map(|&(card, _)| card)
    }

    /// Levels outside 1 to [`LEVELS`] read as the nearest one. With forks, the top is the first.
    /// A tower that this rulebook lacks cannot be built, and reads as in the latest.
    pub fn tower(&self, kind: TowerKind, level: u8) -> &TowerStats {
        let latest = || &Self::latest().towers[kind.index()];
        &self.towers.get(kind.index()).unwrap_or_else(latest)[level_index(level)]
    }

    /// `None` if this rulebook lacks it.
    pub fn fork(&self, fork: Fork) -> Option<&TowerStats> {
        self.forks.get(fork.index())
    }

    pub fn has_forks(&self) -> bool {
        !self.forks.is_empty()
    }

    /// The race as it is in round 1, without cards: see [`Self::recruit`].
    ///
    /// Levels outside 1 to [`LEVELS`] read as the nearest one. A race that is not on the roster
    /// cannot be bought, and reads as in the latest rulebook.
    pub fn race(&self, race: Race, level: u8) -> &RaceStats {
        let latest = || &Self::latest().races[race.index()];
        &self.races.get(race.index()).unwrap_or_else(latest)[level_index(level)]
    }

    /// The race as it marches in a round, for a player with these cards.
    pub fn recruit(&self, race: Race, level: u8, round: u32, cards: Cards) -> RaceStats {
        let mut stats = *self.race(race, level);
        stats.health = stats.health * self.health_percent(round) / 100;
        if race == Race::Goblin && cards.has(Card::Gliders) {
            stats.layer = Layer::Air;
        }
        stats
    }

    /// Like [`Self::recruit`], for a row that may be of bosses.
    pub fn recruit_row(&self, row: &Row, round: u32, cards: Cards) -> RaceStats {
        let mut stats = self.recruit(row.race, row.level, round, cards);
        if row.boss {
            stats.health *= self.bosses.health_times;
            stats.bounty *= self.bosses.health_times;
            stats.speed = stats.speed * self.bosses.speed_percent / 100;
        }
        stats
    }

    /// Attackers' health in a round, as a percentage of that in round 1.
    pub fn health_percent(&self, round: u32) -> u32 {
        let past = round.saturating_sub(1);
        100 + self.hardening.per_round * past + self.hardening.squared_tenths * past * past / 10
    }

    /// What a life that is lost in a round pays at its end, to the player who is behind.
    pub fn relief(&self, round: u32) -> u32 {
        self.relief.first + self.relief.per_round * round.saturating_sub(1)
    }

    /// The places in an army in a round of a match that began with `money`.
    pub fn army_limit(&self, round: u32, money: u32, cards: Cards) -> u32 {
        let table = &self.room;
        let usual = (table.first + table.per_round * round.saturating_sub(1)).min(table.most);
        let bought = money.saturating_sub(table.usual_money) / table.money_per_place;
        (usual + bought + self.card_if_held(cards, Card::Horde)[0]).min(MAX_ARMY)
    }

    /// The first round in which a race can be bought at a level.
    pub fn race_opens(&self, race: Race, level: u8) -> u32 {
        let first = self.opens.races.get(race.index()).copied().unwrap_or(1);
        first.max(self.opens.race_levels[level_index(level)])
    }

    /// The first round in which a tower can reach a level.
    pub fn tower_level_opens(&self, level: u8) -> u32 {
        self.opens.tower_levels[level_index(level)]
    }

    /// The numbers that the card's line speaks of.
    pub fn card(&self, card: Card) -> [u32; 2] {
        self.cards.deck.iter().find(|entry| entry.0 == card).map_or([0; 2], |entry| entry.1)
    }

    /// The card's numbers if it is among `cards`, and zeros if not.
    pub(crate) fn card_if_held(&self, cards: Cards, card: Card) -> [u32; 2] {
        if cards.has(card) { self.card(card) } else { [0; 2] }
    }

    /// How many waves a solo player must survive.
    pub fn solo_rounds(&self, difficulty: Difficulty) -> u32 {
        self.waves[difficulty.index()].rounds
    }
}

fn level_index(level: u8) -> usize {
    usize::from(level.clamp(1, LEVELS) - 1)
}

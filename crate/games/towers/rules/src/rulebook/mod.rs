//! The numbers that balance a match.
//!
//! A match names its rulebook by version and reads them through it. A released number is never
//! edited: retuning adds the next version, so old saves and replays come out as they did.

mod maps;
mod v1;

use crate::TICKS_PER_SECOND;
use crate::kinds::{Difficulty, LEVELS, Layer, MapKind, Race, Reach, TowerKind};
use crate::map::Map;

static RULEBOOKS: [&Rulebook; 1] = [&v1::RULEBOOK];

/// The version of the rulebook that new matches use.
pub const RULES_VERSION: u16 = 1;

/// A tower at one level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TowerStats {
    /// What building (level 1) or upgrading to this level costs.
    pub price: u32,
    pub damage: u32,
    /// Pixels from the tower's centre.
    pub range: u32,
    /// Ticks from one shot to the next.
    pub reload: u32,
    /// The blast's radius in pixels, or 0.
    pub blast: u32,
    /// The percentage of speed that a hit takes away, or 0.
    pub slow: u32,
    pub reach: Reach,
    /// Pixels that a shot flies in a tick.
    pub shot_speed: u32,
}

impl TowerStats {
    pub const fn shots_per_minute(&self) -> u32 {
        60 * TICKS_PER_SECOND / self.reload
    }
}

/// A race at one level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RaceStats {
    /// What upgrading the race to this level costs.
    pub upgrade_price: u32,
    /// What one attacker costs.
    pub price: u32,
    pub health: u32,
    /// Pixels a second.
    pub speed: u32,
    /// What killing one pays.
    pub bounty: u32,
    pub layer: Layer,
}

/// After `n` rounds a pile is worth `(base + per_round * n + n * n) * (head_start + depth) / divisor`.
///
/// Towers pile up while armies do not, so attack keeps pace only if income grows ever faster.
#[derive(Debug)]
pub(crate) struct GoldTable {
    pub piles: u32,
    pub base: u32,
    pub per_round: u32,
    pub head_start: u32,
    pub divisor: u32,
}

/// Solo waves share out a budget of health that grows from round to round.
#[derive(Debug)]
pub(crate) struct WaveTable {
    pub rounds: u32,
    pub first_health: u32,
    pub added_health: u32,
    pub growth_percent: u32,
    pub rounds_per_level: u32,
    /// Tenths of a second in which a row tries to appear.
    pub row_time: u32,
}

#[derive(Debug)]
pub struct Rulebook {
    towers: [[TowerStats; LEVELS as usize]; TowerKind::COUNT],
    races: [[RaceStats; LEVELS as usize]; Race::COUNT],
    maps: [&'static Map; MapKind::COUNT],
    /// How many ticks a slowing hit lasts.
    pub(crate) slow_ticks: u32,
    /// How many pixels ahead of the leading walker a crack opens.
    pub(crate) crack_lead: u32,
    pub(crate) gold: GoldTable,
    pub(crate) waves: [WaveTable; Difficulty::COUNT],
    /// The races of each solo wave, repeated when the list runs out.
    pub(crate) wave_races: &'static [&'static [Race]],
}

impl Rulebook {
    pub fn latest() -> &'static Self {
        RULEBOOKS[usize::from(RULES_VERSION) - 1]
    }

    /// `None` for a version from a later release.
    pub fn version(version: u16) -> Option<&'static Self> {
        RULEBOOKS.get(usize::from(version).checked_sub(1)?).copied()
    }

    /// Levels outside 1 to [`LEVELS`] read as the nearest one.
    pub fn tower(&self, kind: TowerKind, level: u8) -> &TowerStats {
        &self.towers[kind.index()][level_index(level)]
    }

    /// Levels outside 1 to [`LEVELS`] read as the nearest one.
    pub fn race(&self, race: Race, level: u8) -> &RaceStats {
        &self.races[race.index()][level_index(level)]
    }

    pub fn map(&self, kind: MapKind) -> &'static Map {
        self.maps[kind.index()]
    }

    /// How many waves a solo player must survive.
    pub fn solo_rounds(&self, difficulty: Difficulty) -> u32 {
        self.waves[difficulty.index()].rounds
    }
}

fn level_index(level: u8) -> usize {
    usize::from(level.clamp(1, LEVELS) - 1)
}

//! The shapes of a rulebook's smaller tables.

use crate::cards::Card;
use crate::kinds::{LEVELS, Race};

/// The first round in which each thing can be bought.
#[derive(Debug)]
pub(crate) struct Openings {
    pub races: &'static [u32],
    pub race_levels: [u32; LEVELS as usize],
    pub tower_levels: [u32; LEVELS as usize],
}

/// An army has `first` places in round 1 and `per_round` more in each later one, up to `most`.
#[derive(Debug)]
pub(crate) struct RoomTable {
    pub first: u32,
    pub per_round: u32,
    pub most: u32,
    /// A match that starts with more money than this has a place more for each `money_per_place`.
    pub usual_money: u32,
    pub money_per_place: u32,
}

/// After `n` rounds attackers have `per_round * n + squared_tenths * n * n / 10` % more health.
#[derive(Debug)]
pub(crate) struct Hardening {
    pub per_round: u32,
    pub squared_tenths: u32,
}

/// A life lost by the player who is behind pays `first` in round 1, and `per_round` more in each later one.
#[derive(Debug)]
pub(crate) struct Relief {
    pub first: u32,
    pub per_round: u32,
}

/// When an attacker gets in, those within `radius` of that gate lose `percent` of their full health.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shockwave {
    pub radius: u32,
    pub percent: u32,
}

/// What the races' traits have in common at every level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TraitTable {
    pub heal_radius: u32,
    /// A small slime's health and speed, as percentages of its parent's.
    pub small_health: u32,
    pub small_speed: u32,
    pub jam_radius: u32,
    /// Ticks before a sapper can jam again.
    pub jam_reload: u32,
}

impl TraitTable {
    pub(super) const NONE: Self =
        Self { heal_radius: 0, small_health: 0, small_speed: 0, jam_radius: 0, jam_reload: 0 };
}

#[derive(Debug)]
pub(crate) struct CardTable {
    /// Three cards are offered in this round and `every` so many rounds after, while they last.
    pub first_round: u32,
    pub every: u32,
    /// Each with the numbers that its line in [`Card`] speaks of.
    pub deck: &'static [(Card, [u32; 2])],
}

/// After `n` rounds a pile is worth
/// `(base + per_round * n + squared_percent * n * n / 100) * (head_start + depth) / divisor`.
#[derive(Debug)]
pub(crate) struct GoldTable {
    pub piles: u32,
    pub base: u32,
    pub per_round: u32,
    pub squared_percent: u32,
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
pub(crate) struct BossTable {
    /// Bosses lead every so many waves, or none if this is 0.
    pub every: u32,
    /// In the order in which they come.
    pub races: &'static [Race],
    /// The share of the wave's health that goes to bosses. There is at least one.
    pub share_percent: u32,
    /// It multiplies the bounty too.
    pub health_times: u32,
    pub speed_percent: u32,
}

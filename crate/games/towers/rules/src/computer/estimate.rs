//! Rules of thumb for how much damage towers do to a group of attackers.

use super::roads::Cover;
use crate::TICKS_PER_SECOND;
use crate::field::Tower;
use crate::geometry::CELL_PX;
use crate::map::Route;
use crate::rulebook::{Blow, RaceStats, TowerStats, damage};

/// Slowing this many cells of a route counts as slowing all of the fight on it.
const CELLS_OF_A_FIGHT: u32 = 16;
/// The percentage of a blast's width that finds anyone: its target is mostly the first in line.
const BLAST_USE: u32 = 42;
/// The percentage of the time won by slowing in which other towers have a target.
const SLOW_USE: u32 = 85;
/// The percentage of a column's length that is still alive to file past a tower.
const FILING_USE: u32 = 60;

/// Tenths of a second between attackers who swamp single shots, and between those who dodge blasts.
pub(super) const PACKED: u8 = 1;
pub(super) const SPREAD: u8 = 4;

/// Like attackers in a line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Column {
    pub stats: RaceStats,
    pub route: Route,
    pub count: u32,
    /// Tenths of a second between them.
    pub interval: u32,
}

/// The damage that a column is expected to take on its way.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Toll {
    pub damage: u32,
    /// Cells that are slowed already, where another slow adds little.
    slowed_cells: u32,
}

/// What one more tower would add to a toll.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gain {
    pub per_cell: u32,
    /// For the shot that it has ready, and for firing as long as the column takes to file past.
    pub if_in_reach: u32,
}

impl Gain {
    pub fn over(self, cells: u8) -> u32 {
        if cells == 0 { 0 } else { self.per_cell * u32::from(cells) + self.if_in_reach }
    }
}

impl Column {
    pub fn health(&self) -> u32 {
        self.count * self.stats.health
    }

    pub fn gain(&self, tower: &TowerStats, toll: Toll) -> Gain {
        if !tower.reach.covers(self.stats.layer) {
            return Gain::default();
        }
        let health = self.stats.health;
        let damage = damage(tower, &self.stats, Blow::DIRECT);
        let without_overkill = health / health.div_ceil(damage);
        let spacing_tenths = self.stats.speed * self.interval;
        let caught_tenths =
            (5 + tower.blast * BLAST_USE / spacing_tenths).clamp(10, 6 + 4 * self.count);
        let per_shot = (without_overkill + damage * (caught_tenths - 10) / 10)
            .min(health * caught_tenths * 3 / 20);
        let per_second = per_shot * TICKS_PER_SECOND / tower.reload;

        let extra_time = toll.damage * tower.slow / (100 - tower.slow) / CELLS_OF_A_FIGHT;
        let novelty = CELLS_OF_A_FIGHT.saturating_sub(toll.slowed_cells);
        Gain {
            per_cell: per_second * CELL_PX as u32 / self.stats.speed
                + extra_time * novelty / CELLS_OF_A_FIGHT * SLOW_USE / 100,
            if_in_reach: per_shot + per_second * self.count * self.interval / 10 * FILING_USE / 100,
        }
    }

    /// `covers` has an entry for each of `towers`.
    pub fn toll(&self, towers: &[Tower], covers: &[Cover]) -> Toll {
        let mut toll = Toll::default();
        // A slow is worth a share of the others' damage, so theirs is added up first.
        for slowing in [false, true] {
            for (tower, cover) in towers.iter().zip(covers) {
                let cells = cover[self.route.index()];
                if cells > 0 && (tower.stats.slow > 0) == slowing {
                    toll.damage += self.gain(&tower.stats, toll).over(cells);
                    toll.slowed_cells += if slowing { cells.into() } else { 0 };
                }
            }
        }
        toll
    }
}

//! Rules of thumb for how much damage towers do to a group of attackers.

use crate::TICKS_PER_SECOND;
use crate::field::Tower;
use crate::geometry::{CELL_PX, Cell};
use crate::map::{Map, RoadSet, Route};
use crate::rulebook::{RaceStats, TowerStats};

/// Slowing this many cells of a route counts as slowing all of the fight on it.
const CELLS_OF_A_FIGHT: u32 = 16;

/// Like attackers in a line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Column {
    pub stats: &'static RaceStats,
    pub route: Route,
    pub count: u32,
    /// Tenths of a second between them.
    pub interval: u32,
}

/// For each route, how many of its cells a tower reaches.
pub(super) type Cover = [u8; 4];

/// The cells of each route that matter.
#[derive(Clone, Copy, Debug)]
pub(super) struct Roads {
    pub map: &'static Map,
    pub of_route: [RoadSet; 4],
}

impl Roads {
    pub fn whole(map: &'static Map) -> Self {
        Self { map, of_route: Route::ALL.map(|route| map.roads_ahead(route, 0)) }
    }

    pub fn cover(&self, cell: Cell, range: u32) -> Cover {
        // Without the margin, this gives the cells whose middle is in range.
        let reached = self.map.roads_near(cell.centre(), range - CELL_PX as u32 / 2);
        self.of_route.map(|roads| (roads & reached).count_ones() as u8)
    }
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
    /// For firing as long as the column takes to file past.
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
        let without_overkill = health / health.div_ceil(tower.damage);
        let spacing_tenths = self.stats.speed * self.interval;
        let caught_tenths =
            (tower.blast * 90 / spacing_tenths).clamp(10, 5 + 5 * self.count.max(1));
        let per_shot = (without_overkill + tower.damage * (caught_tenths - 10) / 10)
            .min(health * caught_tenths * 3 / 20);
        let per_second = per_shot * TICKS_PER_SECOND / tower.reload;

        let extra_time = toll.damage * tower.slow / (100 - tower.slow) / CELLS_OF_A_FIGHT;
        let novelty = CELLS_OF_A_FIGHT.saturating_sub(toll.slowed_cells).max(2);
        Gain {
            per_cell: per_second * CELL_PX as u32 / self.stats.speed
                + extra_time * novelty / CELLS_OF_A_FIGHT / 2,
            if_in_reach: per_second * self.count * self.interval / 10 * 3 / 4,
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
                    toll.damage += self.gain(tower.stats, toll).over(cells);
                    toll.slowed_cells += if slowing { cells.into() } else { 0 };
                }
            }
        }
        toll
    }
}

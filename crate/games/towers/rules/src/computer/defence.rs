//! Choosing the tower or upgrade that does most against a threat for its price.

use super::estimate::{Column, Gain, Toll};
use super::roads::Cover;
use super::threat::Threat;
use crate::command::Command;
use crate::field::Tower;
use crate::geometry::Cell;
use crate::kinds::{LEVELS, TowerKind};
use crate::rulebook::{Rulebook, TowerStats};

/// For each kind of tower, the percentage of its true worth that the buyer sees in it.
pub(super) type Taste = [u32; TowerKind::COUNT];

/// Whoever has built a kind of tower is likely to build it again.
pub(super) fn shown_taste(towers: &[Tower]) -> Taste {
    let mut taste = [100; TowerKind::COUNT];
    let total: u32 = towers.iter().map(|tower| tower.spent).sum();
    towers.iter().for_each(|tower| taste[tower.kind.index()] += 100 * tower.spent / total.max(1));
    taste
}

#[derive(Clone, Debug)]
pub(super) struct Architect {
    rules: &'static Rulebook,
    threat: Threat,
    /// Each cell worth a thought, with what a new tower of each kind would reach from it.
    sites: Vec<(Cell, [Cover; TowerKind::COUNT])>,
}

/// How much damage to a column would be worth, and what it is expected to take already.
struct Need {
    urgency: u64,
    toll: Toll,
}

/// The worth of a tower on each route, per cell in reach and for reaching it at all.
type Worth = [(u64, u64); 4];

impl Architect {
    pub fn new(
        rules: &'static Rulebook,
        threat: Threat,
        mut consider: impl FnMut() -> bool,
    ) -> Self {
        let roads = &threat.roads;
        let site =
            |cell| (cell, TowerKind::ALL.map(|kind| roads.cover(cell, rules.tower(kind, 1).range)));
        let cells = Cell::all().filter(|&cell| roads.map.is_buildable(cell) && consider());
        Self { rules, sites: cells.map(site).collect(), threat }
    }

    /// The best purchase for at most `budget`, with its price.
    pub fn advise(&self, towers: &[Tower], budget: u32, taste: &Taste) -> Option<(Command, u32)> {
        let roads = &self.threat.roads;
        let covers: Vec<Cover> =
            towers.iter().map(|it| roads.cover(it.cell, it.stats.range)).collect();
        let needs = self.needs(towers, &covers);
        let (mut best, mut best_merit) = (None, 0);
        let mut offer =
            |command, kind: TowerKind, price: u32, value: u64, free: &dyn Fn() -> bool| {
                let merit = value / u64::from(price) * u64::from(taste[kind.index()]);
                if merit > best_merit && free() {
                    (best, best_merit) = (Some((command, price)), merit);
                }
            };

        for kind in TowerKind::ALL {
            let stats = self.rules.tower(kind, 1);
            if stats.price <= budget && taste[kind.index()] > 0 {
                let worth = self.worth(stats, &needs);
                for &(cell, covers) in &self.sites {
                    let free = || towers.iter().all(|tower| tower.cell != cell);
                    let value = value(&worth, covers[kind.index()]);
                    offer(Command::Build { kind, cell }, kind, stats.price, value, &free);
                }
            }
        }
        for (tower, &cover) in towers.iter().zip(&covers) {
            let fork = tower.kind.forks()[tower.cell.index() % 2];
            let (upgrade, next) = match self.rules.fork(fork).filter(|_| tower.level == LEVELS - 1)
            {
                Some(next) => (Command::Specialise { cell: tower.cell, fork }, next),
                None => (
                    Command::Upgrade { cell: tower.cell },
                    self.rules.tower(tower.kind, tower.level + 1),
                ),
            };
            let is_open = self.rules.tower_level_opens(tower.level + 1) <= self.threat.round;
            if tower.level < LEVELS && is_open && next.price <= budget {
                let now = value(&self.worth(&tower.stats, &needs), cover);
                let then = value(&self.worth(next, &needs), roads.cover(tower.cell, next.range));
                offer(upgrade, tower.kind, next.price, then.saturating_sub(now), &|| true);
            }
        }
        best
    }

    /// The less of its health a column would lose, the more each point of damage to it is worth.
    fn needs(&self, towers: &[Tower], covers: &[Cover]) -> Vec<Need> {
        let need = |(column, weight): &(Column, u32)| {
            let toll = column.toll(towers, covers);
            let resistance = u64::from(toll.damage + column.health() / 2 + 1);
            let danger = u64::from(column.health()) * 1024 / resistance;
            Need { urgency: u64::from(*weight) * danger * danger * 1024 / resistance + 1, toll }
        };
        self.threat.columns.iter().map(need).collect()
    }

    fn worth(&self, tower: &TowerStats, needs: &[Need]) -> Worth {
        let mut worth = Worth::default();
        for ((column, _), need) in self.threat.columns.iter().zip(needs) {
            let Gain { per_cell, if_in_reach } = column.gain(tower, need.toll);
            let route = &mut worth[column.route.index()];
            route.0 += need.urgency * u64::from(per_cell);
            route.1 += need.urgency * u64::from(if_in_reach);
        }
        worth
    }
}

fn value(worth: &Worth, cover: Cover) -> u64 {
    let reached = worth.iter().zip(cover).filter(|(_, cells)| *cells > 0);
    reached.map(|((per_cell, if_in_reach), cells)| per_cell * u64::from(cells) + if_in_reach).sum()
}

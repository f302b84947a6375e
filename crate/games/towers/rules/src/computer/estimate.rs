//! How much damage a whole defence does to each of some columns, on each lane.

use super::column::{Column, Gain};
use super::roads::{LANES, PerLane, Roads, members};
use crate::geometry::Cell;
use crate::kinds::Layer;
use crate::map::{MAX_ROADS, RoadSet};
use crate::rulebook::{Power, Rulebook, TowerStats};

/// What a slow gains, against the time that it adds in its cells, by how it is dealt. A blast also
/// bunches a column up for other blasts.
const BLAST_SLOW: f32 = 1.25;
const AURA_SLOW: f32 = 1.05;
const SINGLE_SLOW: f32 = 0.5;
/// The part of the flyers that a net brings down.
const NET_USE: f32 = 0.7;
/// A hit's effect lasts for about this many pixels beyond the tower's range.
const LINGER: u32 = 10;

/// A tower, standing or only thought of, as an estimate sees it.
#[derive(Clone, Debug)]
pub(super) struct Post {
    stats: TowerStats,
    cover: RoadSet,
    /// Where its slow or net holds, if it has one.
    hold: RoadSet,
    /// One for each column.
    gains: Vec<Gain>,
}

#[derive(Clone, Debug)]
pub(super) struct Estimator {
    pub rules: &'static Rulebook,
    pub roads: Roads,
    pub columns: Vec<Column>,
}

#[derive(Clone, Debug)]
pub(super) struct Estimate {
    /// For each column, the damage that it takes.
    pub tolls: Vec<PerLane>,
    /// For each road cell, the share that slows add to all damage there, and the share of flyers
    /// that are on the ground there.
    effects: [(f32, f32); MAX_ROADS],
}

impl Post {
    /// It changes what other towers do.
    pub fn is_support(&self) -> bool {
        self.hold != 0
    }
}

impl Estimator {
    pub fn post(&self, cell: Cell, stats: TowerStats) -> Post {
        let holds = stats.slow > 0 || matches!(stats.power, Power::Net { .. });
        let [cover, hold] =
            self.roads.covers(cell, [stats.range, if holds { stats.range + LINGER } else { 0 }]);
        Post {
            stats,
            cover,
            hold,
            gains: self.columns.iter().map(|column| column.gain(&stats)).collect(),
        }
    }

    pub fn estimate(&self, posts: &[&Post]) -> Estimate {
        let mut effects = [(0.0_f32, 0.0_f32); MAX_ROADS];
        for &Post { stats, hold, .. } in posts {
            let caught = match stats.power {
                Power::Aura => AURA_SLOW,
                _ if stats.blast > 0 => BLAST_SLOW,
                _ => SINGLE_SLOW,
            };
            let (brittle, net) = match stats.power {
                Power::Shatter { percent } => (percent, 0.0),
                Power::Net { .. } => (0, NET_USE),
                _ => (0, 0.0),
            };
            let boost = ((100 + brittle) as f32 / (100 - stats.slow) as f32 - 1.0) * caught;
            for road in members(*hold) {
                effects[road] = (effects[road].0.max(boost), effects[road].1.max(net));
            }
        }
        let mut estimate = Estimate { tolls: vec![[0.0; LANES]; self.columns.len()], effects };
        posts.iter().for_each(|post| self.add(&mut estimate, post, 1.0));
        estimate
    }

    /// Adds a post's own damage `times` over: -1 takes it away.
    pub fn add(&self, estimate: &mut Estimate, post: &Post, times: f32) {
        // The cells that it reaches of each lane: as they are, with slows, and where flyers are netted.
        let [mut plain, mut slowed, mut netted] = [[0.0; LANES]; 3];
        for road in members(post.cover) {
            let ((boost, net), passes) = (estimate.effects[road], self.roads.passes[road]);
            for lane in 0..LANES {
                plain[lane] += passes[lane];
                slowed[lane] += passes[lane] * (1.0 + boost);
                netted[lane] += passes[lane] * net;
            }
        }
        let reached = plain.map(|cells| cells.min(1.0));
        let columns = self.columns.iter().zip(&post.gains);
        for (toll, (column, gain)) in estimate.tolls.iter_mut().zip(columns) {
            let is_flyer = column.stats.layer == Layer::Air;
            let (cells, once) = match post.stats.reach.covers(column.stats.layer) {
                true if column.stats.nimble => (&plain, gain.if_in_reach),
                true => (&slowed, gain.if_in_reach),
                false if is_flyer => (&netted, 0.0),
                false => continue,
            };
            for lane in 0..LANES {
                toll[lane] += times * (gain.per_cell * cells[lane] + once * reached[lane]);
            }
        }
    }

    /// For a column, a figure that grows steeply with the lives that it is likely to take.
    ///
    /// It stays above 0 against a column that would be wiped out, and keeps rising against one that
    /// would all get in, so that more damage is always worth something.
    pub fn danger(&self, column: &Column, toll: &PerLane) -> PerLane {
        let (health, lives) = (column.health(self.rules), column.lives());
        toll.map(|toll| {
            let ratio = health / (toll + health / 2.0);
            lives * ratio * ratio * ratio
        })
    }
}

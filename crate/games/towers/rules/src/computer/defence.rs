//! Choosing the tower or upgrade that does most against a threat for its price.

use super::estimate::{Estimate, Post};
use super::roads::{AHEAD, LANES, PerLane, members};
use super::threat::Threat;
use crate::cards::Card;
use crate::command::Command;
use crate::field::{Field, Tower};
use crate::geometry::Cell;
use crate::kinds::{Fork, LEVELS, TowerKind};
use crate::map::RoadSet;
use crate::rulebook::TowerStats;

/// How many cells are weighed in full for each kind of new tower.
const SHORTLIST: usize = 2;
/// A cell is no site unless this many pixels reach the road from it.
const NEAR_THE_ROAD: u32 = 35;

/// For each kind of tower and then each fork, the part of its true worth that the buyer sees in it.
pub(super) type Taste = [f32; TowerKind::COUNT + Fork::COUNT];
pub(super) const NO_TASTE: Taste = [1.0; TowerKind::COUNT + Fork::COUNT];

#[derive(Clone, Copy, Debug)]
pub(super) struct Advice {
    pub command: Command,
    pub price: u32,
    /// The danger that it takes away, for each coin.
    pub merit: f32,
}

impl Advice {
    /// Makes the purchase on a field that is only imagined.
    pub fn carry_out(self, field: &mut Field) {
        match self.command {
            Command::Build { kind, cell } => field.build(kind, cell, self.price),
            Command::Upgrade { cell } => field.upgrade(cell, None, self.price),
            Command::Specialise { cell, fork } => field.upgrade(cell, Some(fork), self.price),
            _ => {}
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Architect {
    threat: Threat,
    /// How much the army that is known to be coming counts, against all that may come later.
    urgency: f32,
    /// The highest level that a tower can reach in this round.
    top_level: u8,
    /// Each cell worth a thought, with what a new tower of each kind would reach from it.
    sites: Vec<(Cell, [RoadSet; TowerKind::COUNT])>,
}

/// A defence as it stands, for weighing changes against.
struct Survey<'a> {
    threat: &'a Threat,
    posts: Vec<Post>,
    estimate: Estimate,
    /// The danger on each lane, and what a unit of it counts for.
    danger: PerLane,
    scale: PerLane,
}

impl Architect {
    pub fn new(threat: Threat, urgency: f32, round: u32, mut notice: impl FnMut() -> bool) -> Self {
        let (rules, roads) = (threat.estimator.rules, &threat.estimator.roads);
        let ranges = TowerKind::ALL.map(|kind| rules.tower(kind, 1).range.min(threat.sight));
        let mut sites = Vec::new();
        for cell in Cell::all().filter(|&cell| roads.map.is_buildable(cell) && notice()) {
            if roads.covers(cell, [NEAR_THE_ROAD]) != [0] {
                sites.push((cell, roads.covers(cell, ranges)));
            }
        }
        let top_level =
            (1..=LEVELS).filter(|&it| rules.tower_level_opens(it) <= round).count() as u8;
        Self { threat, urgency, top_level, sites }
    }

    /// The best purchase for at most `budget`.
    pub fn advise(&self, field: &Field, budget: u32, taste: &Taste) -> Option<Advice> {
        let [best] = self.best_purchases(field, budget, taste);
        best
    }

    /// The best few purchases for at most `budget` each, the best first.
    pub fn best_purchases<const N: usize>(
        &self,
        field: &Field,
        budget: u32,
        taste: &Taste,
    ) -> [Option<Advice>; N] {
        let (survey, rules) = (self.survey(field), self.threat.estimator.rules);
        let mut best = [None::<Advice>; N];
        let mut weigh = |command, replaced, cell, stats: TowerStats, liking: f32| {
            if stats.price <= budget {
                let saved = survey.saving(replaced, Some(&survey.post(cell, stats)));
                let merit = saved * liking / stats.price as f32;
                if let Some(place) =
                    best.iter().position(|it| merit > it.map_or(0.0, |it| it.merit))
                {
                    best[place..].rotate_right(1);
                    best[place] = Some(Advice { command, price: stats.price, merit });
                }
            }
        };

        let pressure = survey.pressure();
        for &kind in rules.towers() {
            if rules.tower(kind, 1).price <= budget && taste[kind.index()] > 0.0 {
                for cell in self.shortlist(field, kind, &pressure) {
                    let stats = field.tower_stats(kind, 1, None, Some(cell));
                    weigh(Command::Build { kind, cell }, None, cell, stats, taste[kind.index()]);
                }
            }
        }
        for (index, &Tower { kind, cell, level, .. }) in field.towers().iter().enumerate() {
            let raised = |fork| field.tower_stats(kind, level + 1, fork, Some(cell));
            let (index, liking) = (Some(index), taste[kind.index()]);
            if level >= self.top_level {
                continue;
            } else if level + 1 < LEVELS || !rules.has_forks() {
                weigh(Command::Upgrade { cell }, index, cell, raised(None), liking);
                continue;
            }
            for fork in kind.forks() {
                let liking = liking * taste[TowerKind::COUNT + fork.index()];
                weigh(Command::Specialise { cell, fork }, index, cell, raised(Some(fork)), liking);
            }
        }
        best
    }

    /// The tower that does least for the money that selling it would return.
    pub fn least_useful(&self, field: &Field, refund: impl Fn(&Tower) -> u32) -> Option<Advice> {
        let survey = self.survey(field);
        let sale = |(index, tower): (usize, &Tower)| {
            let (command, price) = (Command::Sell { cell: tower.cell }, refund(tower));
            let merit = -survey.saving(Some(index), None) / price as f32;
            (price > 0).then_some(Advice { command, price, merit })
        };
        let sales = field.towers().iter().enumerate().filter_map(sale);
        sales.min_by(|a, b| a.merit.total_cmp(&b.merit))
    }

    fn survey(&self, field: &Field) -> Survey<'_> {
        let (threat, none) = (&self.threat, [0.0; LANES]);
        let estimate = threat.estimator.estimate(&[]);
        let mut survey = Survey { threat, posts: Vec::new(), estimate, danger: none, scale: none };
        survey.posts = field.towers().iter().map(|it| survey.post(it.cell, it.stats)).collect();
        survey.estimate = threat.estimator.estimate(&survey.posts.iter().collect::<Vec<_>>());
        survey.danger = survey.danger_of(&survey.estimate);
        let halves = survey.danger.chunks(AHEAD).zip(survey.scale.chunks_mut(AHEAD));
        for ((danger, scale), weight) in halves.zip([1.0, self.urgency]) {
            scale.fill(weight / (danger.iter().sum::<f32>() + 1e-9));
        }
        survey
    }

    /// The free cells from which a new tower would cover the most dangerous road.
    fn shortlist(
        &self,
        field: &Field,
        kind: TowerKind,
        pressure: &[f32],
    ) -> impl Iterator<Item = Cell> {
        let plain = self.threat.estimator.rules.tower(kind, 1);
        // Only cards about neighbours make one cell's tower better than another's, and not by half.
        let has_any = [Card::Outposts, Card::Battery].iter().any(|&it| field.cards().has(it));
        let most_boost = if has_any { 1.5 } else { 1.0 };
        let mut best = [(0.0, Cell::default()); SHORTLIST];
        for &(cell, covers) in &self.sites {
            let worth: f32 = members(covers[kind.index()]).map(|road| pressure[road]).sum();
            if worth * most_boost > best[SHORTLIST - 1].0 && field.tower_at(cell).is_none() {
                let stats = field.tower_stats(kind, 1, None, Some(cell));
                let boost =
                    (stats.range * plain.reload) as f32 / (plain.range * stats.reload) as f32;
                let mut entry = (worth * boost, cell);
                for place in &mut best {
                    if entry.0 > place.0 {
                        std::mem::swap(place, &mut entry);
                    }
                }
            }
        }
        best.into_iter().filter(|it| it.0 > 0.0).map(|it| it.1)
    }
}

impl Survey<'_> {
    fn post(&self, cell: Cell, stats: TowerStats) -> Post {
        let range = stats.range.min(self.threat.sight);
        self.threat.estimator.post(cell, TowerStats { range, ..stats })
    }

    /// The danger that goes if the tower at an index, if any, gives way to a new one, if any.
    fn saving(&self, replaced: Option<usize>, new: Option<&Post>) -> f32 {
        let (estimator, old) = (&self.threat.estimator, replaced.map(|index| &self.posts[index]));
        let estimate = if old.into_iter().chain(new).any(Post::is_support) {
            let others = self.posts.iter().enumerate().filter(|it| Some(it.0) != replaced);
            estimator.estimate(&others.map(|it| it.1).chain(new).collect::<Vec<_>>())
        } else {
            let mut estimate = self.estimate.clone();
            for (post, times) in [(old, -1.0), (new, 1.0)] {
                post.inspect(|post| estimator.add(&mut estimate, post, times));
            }
            estimate
        };
        let danger = self.danger_of(&estimate);
        (0..LANES).map(|lane| (self.danger[lane] - danger[lane]) * self.scale[lane]).sum()
    }

    fn danger_of(&self, estimate: &Estimate) -> PerLane {
        let (Threat { estimator, weights, .. }, mut sum) = (self.threat, [0.0; LANES]);
        for ((column, toll), weights) in estimator.columns.iter().zip(&estimate.tolls).zip(weights)
        {
            let danger = estimator.danger(column, toll);
            (0..LANES).for_each(|lane| sum[lane] += weights[lane] * danger[lane]);
        }
        sum
    }

    /// For each road cell, the danger that passes over it.
    fn pressure(&self) -> Vec<f32> {
        let over = |passes: &PerLane| {
            (0..LANES).map(|lane| passes[lane] * self.danger[lane] * self.scale[lane]).sum()
        };
        self.threat.estimator.roads.passes.iter().map(over).collect()
    }
}

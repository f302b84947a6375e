//! Towers, how they choose a target, and their shots.

use super::attacker::Attacker;
use super::crowd::Crowd;
use crate::geometry::{Cell, Heading, Point};
use crate::kinds::{Targeting, TowerKind};
use crate::map::{Map, RoadSet};
use crate::rulebook::{Rulebook, TowerStats};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tower {
    pub kind: TowerKind,
    pub cell: Cell,
    pub level: u8,
    pub targeting: Targeting,
    /// Its price and that of its upgrades.
    pub spent: u32,
    /// Health taken from attackers since it was built.
    pub damage_dealt: u32,
    /// Health taken in the battle now running or, while planning, in the last one.
    pub round_damage: u32,
    pub stats: &'static TowerStats,
    /// Ticks until it can fire.
    pub(crate) cooldown: u32,
    roads_in_range: RoadSet,
    target: Option<u16>,
    aim: Point,
}

impl Tower {
    pub(crate) fn new(rules: &'static Rulebook, map: &Map, kind: TowerKind, cell: Cell) -> Self {
        let stats = rules.tower(kind, 1);
        Self {
            kind,
            cell,
            level: 1,
            targeting: Targeting::First,
            spent: stats.price,
            damage_dealt: 0,
            round_damage: 0,
            stats,
            cooldown: 0,
            roads_in_range: map.roads_near(cell.centre(), stats.range),
            target: None,
            aim: cell.centre(),
        }
    }

    /// Where the barrel points: at its target, or where it last saw one.
    pub fn heading(&self) -> Heading {
        Heading::between(self.cell.centre(), self.aim)
    }

    /// Ticks since the latest shot, while it is still reloading. It suits drawing recoil.
    pub fn ticks_since_shot(&self) -> Option<u32> {
        (self.cooldown > 0).then(|| self.stats.reload.saturating_sub(self.cooldown))
    }

    pub(crate) fn upgrade(&mut self, rules: &'static Rulebook, map: &Map) {
        self.level += 1;
        self.stats = rules.tower(self.kind, self.level);
        self.spent += self.stats.price;
        self.roads_in_range = map.roads_near(self.cell.centre(), self.stats.range);
    }

    pub(super) fn stand_down(&mut self) {
        (self.cooldown, self.target) = (0, None);
    }

    /// Reloads and aims for a tick, and gives the id of the attacker that it fires at.
    pub(super) fn operate(&mut self, army: &[Attacker], crowd: &Crowd) -> Option<u16> {
        self.cooldown = self.cooldown.saturating_sub(1);
        if self.cooldown == 0 {
            self.target = self.choose_target(army, crowd);
        }
        let target = &army[usize::from(self.target?)];
        if !target.gone {
            self.aim = target.at;
        }
        if self.cooldown > 0 {
            return None;
        }
        self.cooldown = self.stats.reload;
        self.target
    }

    fn choose_target(&self, army: &[Attacker], crowd: &Crowd) -> Option<u16> {
        let centre = self.cell.centre();
        let mut best: Option<(u32, u16)> = None;
        crowd.visit(self.stats.reach, self.roads_in_range, |id| {
            let attacker = &army[usize::from(id)];
            // Shots at one who is as good as dead would be wasted.
            let doomed = attacker.incoming >= attacker.health;
            if doomed || !attacker.at.is_within(self.stats.range, centre) {
                return;
            }
            let rank = match self.targeting {
                Targeting::First => attacker.way_left,
                Targeting::Last => u32::MAX - attacker.way_left,
                Targeting::Strongest => u32::MAX - attacker.health,
                Targeting::Nearest => attacker.at.distance_squared(centre),
            };
            if best.is_none_or(|best| (rank, id) < best) {
                best = Some((rank, id));
            }
        });
        best.map(|(_, id)| id)
    }
}

/// A shot follows its target and cannot miss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shot {
    pub kind: TowerKind,
    pub level: u8,
    pub from: Point,
    /// Where its target is, or was last.
    pub to: Point,
    /// Ticks flown, out of `flight`.
    pub age: u32,
    pub flight: u32,
    pub(super) tower: usize,
    pub(super) target: u16,
}

impl Shot {
    pub(super) fn new(index: usize, tower: &Tower, target: &Attacker) -> Self {
        let from = tower.cell.centre();
        Self {
            kind: tower.kind,
            level: tower.level,
            from,
            to: target.at,
            age: 0,
            flight: from
                .distance_squared(target.at)
                .isqrt()
                .div_ceil(tower.stats.shot_speed)
                .max(1),
            tower: index,
            target: target.id,
        }
    }

    pub fn at(&self) -> Point {
        let along = |from: i32, to: i32| from + (to - from) * self.age as i32 / self.flight as i32;
        Point { x: along(self.from.x, self.to.x), y: along(self.from.y, self.to.y) }
    }

    pub fn heading(&self) -> Heading {
        Heading::between(self.from, self.to)
    }
}

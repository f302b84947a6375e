//! Towers, and how they choose a target.

use super::attacker::Attacker;
use super::crowd::Crowd;
use crate::geometry::{Cell, Heading, Point};
use crate::kinds::{Fork, Targeting, TowerKind};
use crate::map::{Map, RoadSet};
use crate::rulebook::{Power, TowerStats};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tower {
    pub kind: TowerKind,
    pub cell: Cell,
    pub level: u8,
    /// At the top level, in a rulebook with forks.
    pub fork: Option<Fork>,
    pub targeting: Targeting,
    /// What was paid for it and its upgrades. A scenario's towers begin at 0.
    pub spent: u32,
    /// Health taken from attackers since it was built.
    pub damage_dealt: u32,
    /// Health taken in the battle now running or, while planning, in the last one.
    pub round_damage: u32,
    /// With what its owner's cards add.
    pub stats: TowerStats,
    /// Ticks for which a sapper has put it out of action.
    pub jammed: u32,
    /// Its shots in a row at one target, not counting the latest.
    pub streak: u32,
    /// Ticks until it can fire.
    pub(crate) cooldown: u32,
    roads_in_range: RoadSet,
    target: Option<u16>,
    aim: Point,
}

impl Tower {
    pub(super) fn new(map: &Map, kind: TowerKind, cell: Cell, stats: TowerStats) -> Self {
        Self {
            kind,
            cell,
            level: 1,
            fork: None,
            targeting: Targeting::First,
            spent: 0,
            damage_dealt: 0,
            round_damage: 0,
            stats,
            jammed: 0,
            streak: 0,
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

    pub(super) fn set_stats(&mut self, stats: TowerStats, map: &Map) {
        if stats.range != self.stats.range {
            self.roads_in_range = map.roads_near(self.cell.centre(), stats.range);
        }
        self.stats = stats;
    }

    pub(super) fn stand_down(&mut self) {
        (self.cooldown, self.target, self.jammed, self.streak) = (0, None, 0, 0);
    }

    /// Reloads and aims for `step` ticks, and gives the id of the attacker that it fires at.
    pub(super) fn operate(
        &mut self,
        army: &[Attacker],
        crowd: &Crowd,
        sight: u32,
        step: u32,
    ) -> Option<u16> {
        // In a long step it could have fired this much earlier, so its next shot comes sooner.
        let late = if self.cooldown == 0 { step / 2 } else { step.saturating_sub(self.cooldown) };
        self.cooldown = self.cooldown.saturating_sub(step);
        if self.jammed > 0 {
            (self.jammed, self.target, self.streak) = (self.jammed.saturating_sub(step), None, 0);
            return None;
        }
        if self.cooldown == 0 {
            // Most towers are idle most of the time, so that case is kept cheap.
            let is_idle = !crowd.has_targets(self.stats.reach, self.roads_in_range);
            let target = if is_idle { None } else { self.choose_target(army, crowd, sight, &[]) };
            self.streak =
                if target.is_some() && target == self.target { self.streak + 1 } else { 0 };
            self.target = target;
        }
        let target = &army[usize::from(self.target?)];
        if !target.gone {
            self.aim = target.at;
        }
        if self.cooldown > 0 {
            return None;
        }
        self.cooldown = self.stats.reload.saturating_sub(late);
        self.target
    }

    /// The best attacker within both its range and `sight`, leaving out those `taken`.
    pub(super) fn choose_target(
        &self,
        army: &[Attacker],
        crowd: &Crowd,
        sight: u32,
        taken: &[u16],
    ) -> Option<u16> {
        let (centre, range) = (self.cell.centre(), self.stats.range.min(sight));
        let mut best: Option<(bool, u32, u16)> = None;
        crowd.visit(self.stats.reach, self.roads_in_range, |id| {
            let attacker = &army[usize::from(id)];
            // Shots at one who is as good as dead would be wasted.
            let doomed = attacker.incoming >= attacker.health;
            if doomed || !attacker.at.is_within(range, centre) || taken.contains(&id) {
                return;
            }
            let is_preferred = match self.stats.power {
                Power::Hunt { .. } => attacker.stats.is_support(),
                Power::Ramp { .. } => self.target == Some(id),
                _ => false,
            };
            let rank = match self.targeting {
                Targeting::First => attacker.way_left,
                Targeting::Last => u32::MAX - attacker.way_left,
                Targeting::Strongest => u32::MAX - attacker.health,
                Targeting::Nearest => attacker.at.distance_squared(centre),
            };
            if best.is_none_or(|best| (!is_preferred, rank, id) < best) {
                best = Some((!is_preferred, rank, id));
            }
        });
        best.map(|(.., id)| id)
    }
}

//! Shots: how towers fire them, how they fly, and what they do when they land.

use super::{Attacker, Event, Field, Tower};
use crate::geometry::{Heading, Point};
use crate::kinds::{Fork, Layer, TowerKind};
use crate::rulebook::{Blow, Power, RaceStats, TowerStats, damage};

/// A shot follows its target and cannot miss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shot {
    pub kind: TowerKind,
    pub level: u8,
    pub fork: Option<Fork>,
    pub from: Point,
    /// Where its target is, or was last.
    pub to: Point,
    /// Ticks flown, out of `flight`.
    pub age: u32,
    pub flight: u32,
    /// The tower's, when it fired.
    stats: TowerStats,
    streak: u32,
    /// Its part of the target's incoming damage.
    promised: u32,
    tower: usize,
    target: u16,
}

impl Shot {
    fn new(index: usize, tower: &Tower, target: &Attacker) -> Self {
        let from = tower.cell.centre();
        let distance = from.distance_squared(target.at).isqrt();
        let blow = Blow { streak: tower.streak, ..Blow::DIRECT };
        Self {
            kind: tower.kind,
            level: tower.level,
            fork: tower.fork,
            from,
            to: target.at,
            age: 0,
            flight: distance.div_ceil(tower.stats.shot_speed).max(1),
            stats: tower.stats,
            streak: tower.streak,
            promised: if target.shield { 0 } else { damage(&tower.stats, &target.stats, blow) },
            tower: index,
            target: target.id,
        }
    }

    pub fn heading(&self) -> Heading {
        Heading::between(self.from, self.to)
    }
}

impl Field {
    pub(super) fn fire(&mut self, step: u32, events: &mut Vec<Event>) {
        let sight = self.tactics.sight;
        for index in 0..self.towers.len() {
            let Some(first) = self.towers[index].operate(&self.army, &self.crowd, sight, step)
            else {
                continue;
            };
            let tower = &self.towers[index];
            events.push(Event::Shot { kind: tower.kind, from: tower.cell });
            match tower.stats.power {
                Power::Aura => {
                    let shot = Shot::new(index, tower, &self.army[usize::from(first)]);
                    self.hit_all_in_range(&shot, events);
                }
                Power::Volley { targets } => {
                    let mut chosen = vec![first];
                    for _ in 1..targets {
                        chosen.extend(tower.choose_target(&self.army, &self.crowd, sight, &chosen));
                    }
                    chosen.into_iter().for_each(|id| self.launch(index, id));
                }
                _ => self.launch(index, first),
            }
        }
    }

    fn launch(&mut self, tower: usize, target: u16) {
        let target = &mut self.army[usize::from(target)];
        let shot = Shot::new(tower, &self.towers[tower], target);
        target.incoming += shot.promised;
        self.shots.push(shot);
    }

    pub(super) fn fly_shots(&mut self, step: u32, events: &mut Vec<Event>) {
        let mut shots = std::mem::take(&mut self.shots);
        shots.retain_mut(|shot| {
            shot.age += step;
            shot.to = self.army[usize::from(shot.target)].at;
            let landed = shot.age >= shot.flight;
            if landed {
                self.land(shot, events);
            }
            !landed
        });
        self.shots = shots;
    }

    fn land(&mut self, shot: &Shot, events: &mut Vec<Event>) {
        self.army[usize::from(shot.target)].incoming -= shot.promised;
        self.hit(shot.target, shot, Blow { streak: shot.streak, ..Blow::DIRECT }, events);
        if let Power::Chain { jumps, radius, .. } = shot.stats.power {
            self.chain(shot, jumps, radius, events);
        }
        let TowerStats { blast, reach, .. } = shot.stats;
        if blast == 0 {
            return;
        }
        events.push(Event::Blast { kind: shot.kind, at: shot.to, radius: blast });
        for index in 0..self.present.len() {
            let other = &self.army[usize::from(self.present[index])];
            let squared = other.at.distance_squared(shot.to);
            if squared < blast * blast && other.id != shot.target && reach.meets(other.exposure()) {
                // Even one on the very same pixel takes less than the target.
                let distance = squared.isqrt().max(1);
                self.hit(other.id, shot, Blow { distance, ..Blow::DIRECT }, events);
            }
        }
    }

    fn hit_all_in_range(&mut self, shot: &Shot, events: &mut Vec<Event>) {
        let TowerStats { range, reach, .. } = shot.stats;
        events.push(Event::Blast { kind: shot.kind, at: shot.from, radius: range });
        for index in 0..self.present.len() {
            let attacker = &self.army[usize::from(self.present[index])];
            if attacker.at.is_within(range, shot.from) && reach.meets(attacker.exposure()) {
                self.hit(attacker.id, shot, Blow::DIRECT, events);
            }
        }
    }

    fn chain(&mut self, shot: &Shot, most_jumps: u32, radius: u32, events: &mut Vec<Event>) {
        let (mut struck, mut from) = (vec![shot.target], shot.to);
        for jumps in 1..=most_jumps {
            let open = self.attackers().filter(|it| {
                let is_new = !it.gone && !struck.contains(&it.id);
                is_new && shot.stats.reach.meets(it.exposure()) && it.at.is_within(radius, from)
            });
            let Some(next) = open.min_by_key(|it| it.at.distance_squared(from)) else { return };
            let (id, to) = (next.id, next.at);
            events.push(Event::Arc { from, to });
            self.hit(id, shot, Blow { jumps, ..Blow::DIRECT }, events);
            struck.push(id);
            from = to;
        }
    }

    fn hit(&mut self, id: u16, shot: &Shot, blow: Blow, events: &mut Vec<Event>) {
        let attacker = &mut self.army[usize::from(id)];
        let (stats, at) = (&shot.stats, attacker.at);
        if attacker.gone {
            return;
        }
        if std::mem::take(&mut attacker.shield) {
            events.push(Event::Blocked { at });
            return;
        }
        let blow = Blow { brittle: attacker.brittle.strength(), ..blow };
        let amount = damage(stats, &attacker.stats, blow);
        let unarmoured = || damage(stats, &RaceStats { armour: 0, ..attacker.stats }, blow);
        if attacker.stats.armour > 0 && amount > 0 && amount * 4 <= unarmoured() * 3 {
            events.push(Event::Blocked { at });
        }
        afflict(attacker, shot, self.rules.slow_ticks, events);
        let amount = amount.min(attacker.health);
        if amount > 0 {
            events.push(Event::Hit { kind: shot.kind, attacker: id, at, damage: amount });
            self.wound(id, amount, Some(shot.tower), events);
        }
    }

    /// Takes health, to the credit of the tower with this index. A kill by no tower pays nothing.
    pub(super) fn wound(
        &mut self,
        id: u16,
        amount: u32,
        by: Option<usize>,
        events: &mut Vec<Event>,
    ) {
        let attacker = &mut self.army[usize::from(id)];
        if attacker.gone {
            return;
        }
        let amount = amount.min(attacker.health);
        attacker.health -= amount;
        attacker.last_hit = Some(self.tick);
        if let Some(tower) = by.map(|index| &mut self.towers[index]) {
            tower.damage_dealt += amount;
            tower.round_damage += amount;
        }
        if attacker.health == 0 {
            let bounty = by.map_or(0, |_| attacker.stats.bounty);
            attacker.gone = true;
            self.tally.kills += 1;
            self.tally.bounty += bounty;
            self.rows[attacker.row].killed += 1;
            self.killed.push(id);
            events.push(Event::Killed { race: attacker.race, at: attacker.at, bounty });
        }
    }
}

/// What a hit does apart from its damage.
fn afflict(attacker: &mut Attacker, shot: &Shot, slow_ticks: u32, events: &mut Vec<Event>) {
    let (at, slow) = (attacker.at, shot.stats.slow);
    if slow > 0 && attacker.stats.nimble {
        events.push(Event::Shrugged { at });
    } else if slow > 0 {
        attacker.slow.apply(slow, slow_ticks);
    }
    match shot.stats.power {
        Power::Shatter { percent } if !attacker.stats.nimble => {
            attacker.brittle.apply(percent, slow_ticks);
        }
        Power::Burn { damage, ticks } => {
            attacker.burn.apply(damage, ticks);
            attacker.burnt_by = shot.tower;
        }
        Power::Net { ticks } if attacker.layer == Layer::Air => {
            attacker.net.apply(1, ticks);
            events.push(Event::Netted { at });
        }
        _ => {}
    }
}

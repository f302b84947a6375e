//! One tick of a battle: attackers appear and walk, shots land, towers fire.

use super::tower::Shot;
use super::{Event, Field};
use crate::kinds::Layer;

/// A walker this many pixels from a crack falls in. It is more than half the longest stride.
const CRACK_RADIUS: u32 = 2;

impl Field {
    pub(crate) fn advance(&mut self, events: &mut Vec<Event>) {
        if self.is_done() {
            return;
        }
        let new_cracks = self.cracks.iter().filter(|crack| crack.opened == self.tick);
        events.extend(new_cracks.map(|crack| Event::Quake { at: crack.at }));
        if let Some(next) = self.army.get(self.appeared).filter(|next| next.due <= self.tick) {
            self.present.push(next.id);
            self.appeared += 1;
        }
        self.tick += 1;

        self.crowd.clear();
        for index in 0..self.present.len() {
            self.walk(self.present[index], events);
        }
        self.fly_shots(events);
        self.present.retain(|&id| !self.army[usize::from(id)].gone);
        self.fire(events);
        if self.is_done() {
            self.shots.clear();
        }
    }

    fn walk(&mut self, id: u16, events: &mut Vec<Event>) {
        let attacker = &mut self.army[usize::from(id)];
        let place = attacker.walk();
        let (race, at) = (attacker.race, attacker.at);

        if place.past_centre && self.gold_roads >> place.road & 1 == 1 {
            self.gold_roads &= !(1 << place.road);
            self.gold.retain(|pile| {
                let taken = self.map.road_number(pile.cell) == place.road;
                if taken {
                    self.tally.gold += pile.value;
                    events.push(Event::GoldTaken { cell: pile.cell, value: pile.value });
                }
                !taken
            });
        }

        let crack = self.cracks.iter_mut().find(|crack| {
            attacker.layer == Layer::Ground
                && crack.room > 0
                && at.is_within(CRACK_RADIUS, crack.at)
        });
        if let Some(crack) = crack {
            crack.room -= 1;
            attacker.gone = true;
            self.tally.falls += 1;
            events.push(Event::Fell { race, at: crack.at });
        } else if attacker.way_left == 0 {
            attacker.gone = true;
            self.tally.leaks += 1;
            events.push(Event::Leaked { race, at });
        } else {
            self.crowd.insert(id, attacker.layer, place.road);
        }
    }

    fn fly_shots(&mut self, events: &mut Vec<Event>) {
        let mut shots = std::mem::take(&mut self.shots);
        shots.retain_mut(|shot| {
            shot.age += 1;
            shot.to = self.army[usize::from(shot.target)].at;
            let landed = shot.age == shot.flight;
            if landed {
                self.land(shot, events);
            }
            !landed
        });
        self.shots = shots;
    }

    fn land(&mut self, shot: &Shot, events: &mut Vec<Event>) {
        let stats = self.rules.tower(shot.kind, shot.level);
        self.army[usize::from(shot.target)].incoming -= stats.damage;
        self.hurt(shot.target, stats.damage, shot, events);
        if stats.blast == 0 {
            return;
        }
        events.push(Event::Blast { kind: shot.kind, at: shot.to, radius: stats.blast });
        for index in 0..self.present.len() {
            let other = &self.army[usize::from(self.present[index])];
            let squared = other.at.distance_squared(shot.to);
            let inside = squared < stats.blast * stats.blast;
            if inside && other.id != shot.target && stats.reach.covers(other.layer) {
                // Even one on the very same pixel takes less than the target.
                let distance = squared.isqrt().max(1);
                let damage = stats.damage * (stats.blast - distance) / stats.blast;
                self.hurt(other.id, damage, shot, events);
            }
        }
    }

    fn hurt(&mut self, id: u16, damage: u32, shot: &Shot, events: &mut Vec<Event>) {
        let attacker = &mut self.army[usize::from(id)];
        if attacker.gone {
            return;
        }
        let slow = self.rules.tower(shot.kind, shot.level).slow;
        if slow > 0 {
            attacker.slow_down(slow, self.rules.slow_ticks);
        }
        let damage = damage.min(attacker.health);
        if damage == 0 {
            return;
        }
        attacker.health -= damage;
        attacker.last_hit = Some(self.tick);
        let tower = &mut self.towers[shot.tower];
        tower.damage_dealt += damage;
        tower.round_damage += damage;
        events.push(Event::Hit { kind: shot.kind, attacker: id, at: attacker.at, damage });
        if attacker.health == 0 {
            attacker.gone = true;
            self.tally.kills += 1;
            self.tally.bounty += attacker.bounty;
            let (race, at, bounty) = (attacker.race, attacker.at, attacker.bounty);
            events.push(Event::Killed { race, at, bounty });
        }
    }

    fn fire(&mut self, events: &mut Vec<Event>) {
        for (index, tower) in self.towers.iter_mut().enumerate() {
            if let Some(id) = tower.operate(&self.army, &self.crowd) {
                let target = &mut self.army[usize::from(id)];
                target.incoming += tower.stats.damage;
                self.shots.push(Shot::new(index, tower, target));
                events.push(Event::Shot { kind: tower.kind, from: tower.cell });
            }
        }
    }
}

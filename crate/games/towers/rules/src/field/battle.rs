//! One tick of a battle: attackers appear, walk and use their traits, shots land, towers fire.

use super::{Event, Field};
use crate::TICKS_PER_SECOND;
use crate::geometry::CELL_PX;
use crate::kinds::Layer;

/// A walker this many pixels from a crack falls in. It is more than half the longest stride.
const CRACK_RADIUS: u32 = 2;

impl Field {
    /// Runs `step` ticks as one. A match steps by 1. The computer's trials take longer steps, which
    /// are faster and less exact.
    pub(crate) fn advance(&mut self, step: u32, events: &mut Vec<Event>) {
        if self.is_done() {
            return;
        }
        let new_cracks = self.cracks.iter().filter(|crack| crack.opened == self.tick);
        events.extend(new_cracks.map(|crack| Event::Quake { at: crack.at }));
        self.tick += step;
        while self.appeared < self.sent && self.army[self.appeared].due < self.tick {
            self.admit_next(events);
        }

        self.crowd.clear();
        for index in 0..self.present.len() {
            self.walk(self.present[index], step, events);
        }
        while let Some(gate) = self.breaches.pop() {
            self.send_shockwave(gate, events);
        }
        if self.tick % TICKS_PER_SECOND < step {
            self.burn_and_heal(events);
        }
        self.fly_shots(step, events);
        self.clear_away(events);
        self.fire(step, events);
        if !self.killed.is_empty() {
            self.clear_away(events);
        }
        if self.is_done() {
            self.shots.clear();
        }
    }

    /// One who comes up from a tunnel brings the gold that it has passed under.
    fn admit_next(&mut self, events: &mut Vec<Event>) {
        let (next, map) = (&self.army[self.appeared], self.map.clone());
        let passed = next.travelled() / CELL_PX as u32;
        for cell in map.path(next.route).cells().take(passed as usize) {
            self.take_gold(map.road_number(cell), events);
        }
        self.present.push(self.appeared as u16);
        self.appeared += 1;
    }

    fn walk(&mut self, id: u16, step: u32, events: &mut Vec<Event>) {
        let attacker = &mut self.army[usize::from(id)];
        let [moat_cells, moat_slow] = self.moat;
        let wades = attacker.pixels_left() <= moat_cells * CELL_PX as u32
            && attacker.layer == Layer::Ground
            && !attacker.stats.nimble;
        let (path, ticks) = (self.map.path(attacker.route), step.min(self.tick - attacker.due));
        let place = attacker.walk(path, if wades { moat_slow } else { 0 }, ticks);
        let (race, at) = (attacker.race, attacker.at);

        if place.past_centre || step > 1 {
            self.take_gold(place.road, events);
        }

        let attacker = &mut self.army[usize::from(id)];
        let crack = self.cracks.iter_mut().find(|crack| {
            attacker.layer == Layer::Ground
                && crack.room > 0
                && at.is_within(CRACK_RADIUS * step, crack.at)
        });
        if let Some(crack) = crack {
            crack.room -= 1;
            attacker.gone = true;
            self.tally.falls += 1;
            self.rows[attacker.row].fell += 1;
            events.push(Event::Fell { race, at: crack.at });
        } else if attacker.way_left == 0 {
            attacker.gone = true;
            self.tally.leaks += 1;
            self.rows[attacker.row].leaked += 1;
            self.breaches.push(at);
            events.push(Event::Leaked { race, at });
        } else {
            self.crowd.insert(id, attacker.exposure(), place.road);
            if attacker.stats.jam > 0 && attacker.next_jam <= self.tick {
                self.jam(id, events);
            }
        }
    }

    fn take_gold(&mut self, road: u8, events: &mut Vec<Event>) {
        if self.gold_roads >> road & 1 == 0 {
            return;
        }
        self.gold_roads &= !(1 << road);
        self.gold.retain(|pile| {
            let taken = self.map.road_number(pile.cell) == road;
            if taken {
                self.tally.gold += pile.value;
                events.push(Event::GoldTaken { cell: pile.cell, value: pile.value });
            }
            !taken
        });
    }

    /// Lets the newly killed leave what they leave, and takes all who are gone off the field.
    fn clear_away(&mut self, events: &mut Vec<Event>) {
        while let Some(id) = self.killed.pop() {
            self.after_death(id, events);
        }
        self.present.retain(|&id| !self.army[usize::from(id)].gone);
    }
}

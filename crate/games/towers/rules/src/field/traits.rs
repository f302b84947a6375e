//! What happens in a battle apart from walking and shooting: healing, burning, splitting, jamming
//! and the fortress's shockwave.

use super::{Event, Field};
use crate::TICKS_PER_SECOND;
use crate::geometry::Point;
use crate::rulebook::Shockwave;

/// Pixels between the small slimes of one parent.
const LITTER_SPACING: u32 = 7;

impl Field {
    /// Runs once a second. Healing does not stack: the strongest healer near an attacker counts.
    pub(super) fn burn_and_heal(&mut self, events: &mut Vec<Event>) {
        let healers = self.attackers().filter(|it| it.stats.heal > 0 && !it.gone);
        let healers: Vec<(Point, u32)> = healers.map(|it| (it.at, it.stats.heal)).collect();
        let radius = self.rules.traits.heal_radius;
        for index in 0..self.present.len() {
            let id = self.present[index];
            let attacker = &mut self.army[usize::from(id)];
            let at = attacker.at;
            if attacker.is_burning() {
                let (damage, tower) = (attacker.burn.strength(), attacker.burnt_by);
                self.wound(id, damage, Some(tower), events);
                continue;
            }
            // Healers that healed each other would need no army around them.
            let near = healers.iter().filter(|it| it.0.is_within(radius, at));
            let best = near.max_by_key(|it| it.1).filter(|_| attacker.stats.heal == 0);
            if let Some(&(from, _)) = best.filter(|it| attacker.heal(it.1)) {
                events.push(Event::Healed { from, at });
            }
            let is_left_alone =
                attacker.last_hit.is_some_and(|hit| self.tick - hit >= TICKS_PER_SECOND);
            if is_left_alone && attacker.heal(self.tactics.regrowth) {
                events.push(Event::Healed { from: at, at });
            }
        }
    }

    /// What an attacker's death does for its army.
    pub(super) fn after_death(&mut self, id: u16, events: &mut Vec<Event>) {
        let (dead, table) = (self.army[usize::from(id)].clone(), &self.rules.traits);
        if self.tactics.martyrs > 0 {
            for &other in &self.present {
                let other = &mut self.army[usize::from(other)];
                if other.at.is_within(table.heal_radius, dead.at)
                    && other.heal(self.tactics.martyrs)
                {
                    events.push(Event::Healed { from: dead.at, at: other.at });
                }
            }
        }
        if dead.stats.splits > 0 {
            for nth in 0..dead.stats.splits {
                let (id, path) = (self.army.len() as u16, self.map.path(dead.route));
                self.army.push(dead.offspring(id, nth * LITTER_SPACING, table, path));
                self.present.push(id);
            }
            self.crowd.make_room(self.army.len());
            events.push(Event::Split { at: dead.at });
        }
    }

    /// A sapper goes for the highest working tower within its reach, and of those the dearest.
    pub(super) fn jam(&mut self, id: u16, events: &mut Vec<Event>) {
        let (sapper, table) = (&mut self.army[usize::from(id)], &self.rules.traits);
        let near = self.towers.iter_mut().filter(|tower| {
            tower.jammed == 0 && tower.cell.centre().is_within(table.jam_radius, sapper.at)
        });
        if let Some(tower) = near.max_by_key(|tower| (tower.level, tower.stats.price)) {
            tower.jammed = sapper.stats.jam;
            sapper.next_jam = self.tick + table.jam_reload;
            events.push(Event::Jammed { from: sapper.at, tower: tower.cell });
        }
    }

    /// Each leak weakens those behind, so that a defence gives way by degrees and not all at once.
    pub(super) fn send_shockwave(&mut self, gate: Point, events: &mut Vec<Event>) {
        let Shockwave { radius, percent } = self.rules.shockwave;
        if percent == 0 {
            return;
        }
        events.push(Event::Shockwave { at: gate, radius });
        for index in 0..self.present.len() {
            let attacker = &self.army[usize::from(self.present[index])];
            if attacker.at.is_within(radius, gate) {
                let damage = (attacker.max_health * percent).div_ceil(100);
                self.wound(attacker.id, damage, None, events);
            }
        }
    }
}

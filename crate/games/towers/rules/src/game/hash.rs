//! A checksum of the state, by which two copies of a match notice that they have drifted apart.

use super::{Goal, Match, Mode, Scenario, Seat};
use crate::army::{Army, Row};
use crate::field::Field;
use crate::map::Map;
use crate::player::Player;
use crate::settings::Settings;

/// FNV-1a over numbers in a stated order. `std::hash` varies with the platform and the compiler.
struct Checksum(u64);

impl Checksum {
    fn add(&mut self, numbers: &[u32]) {
        for byte in numbers.iter().flat_map(|number| number.to_le_bytes()) {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }

    /// Written out, because stored replays hold this sum: a new setting must not join the list.
    fn add_settings(&mut self, it: &Settings) {
        self.add(&[it.lives, it.money, it.spend_balance, it.refund, it.round_limit]);
        self.add(&[it.round_income, it.army_time_limit, it.default_interval, it.quake_capacity]);
        self.add(&[it.quake_uses, it.map as u32, it.planning_timer, it.pause_timer]);
    }

    fn add_army(&mut self, army: &Army) {
        self.add(&[army.rows.len() as u32]);
        army.rows.iter().for_each(|row| self.add_row(row));
    }

    fn add_row(&mut self, row: &Row) {
        self.add(&[row.race as u32, row.level.into(), row.route.index() as u32]);
        self.add(&[row.count, row.delay.into(), row.interval.into()]);
        if row.boss {
            self.add(&[1]);
        }
    }

    fn add_player(&mut self, player: &Player) {
        self.add(&[player.purse.cash, player.purse.offence, player.purse.defence]);
        self.add(&[player.lives, player.leaks, player.quakes_left, player.ready.into()]);
        // Level 1 adds nothing, so a race from a later rulebook leaves old checksums alone.
        for (race, &level) in (0..).zip(&player.race_levels).filter(|(_, level)| **level > 1) {
            self.add(&[race, level.into()]);
        }
        self.add_army(&player.army);
        self.add_army(&player.last_army);
    }

    fn add_field(&mut self, field: &Field) {
        let tally = field.tally();
        self.add(&[field.tick(), tally.kills, tally.leaks, tally.falls, tally.bounty, tally.gold]);
        self.add(&[field.towers.len() as u32, field.attackers_left(), field.shots().len() as u32]);
        for tower in field.towers() {
            self.add(&[tower.kind as u32, tower.cell.index() as u32, tower.level.into()]);
            self.add(&[tower.targeting as u32, tower.damage_dealt, tower.cooldown]);
        }
        for attacker in field.attackers() {
            self.add(&[attacker.id.into(), attacker.health, attacker.way_left]);
        }
        for pile in field.gold() {
            self.add(&[pile.cell.index() as u32, pile.value]);
        }
        for crack in field.cracks() {
            self.add(&[crack.at.x as u32, crack.at.y as u32, crack.room]);
        }
    }

    /// The state that the first rulebook does not have.
    fn add_later_state(&mut self, player: &Player, field: &Field) {
        self.add(&[player.cards.0, player.income]);
        for tower in field.towers() {
            self.add(&[tower.fork.map_or(0, |fork| 1 + fork as u32), tower.spent, tower.jammed]);
        }
    }

    fn add_map(&mut self, map: &Map) {
        for waypoints in &map.plan().routes {
            waypoints.iter().for_each(|cell| self.add(&[cell.index() as u32]));
        }
    }

    /// What a seat starts with shows in its state, so only the rest is added.
    fn add_scenario(&mut self, scenario: &Scenario) {
        self.add(&match scenario.goal {
            Goal::Win => [0, 0],
            Goal::Hold { rounds } => [1, rounds],
            Goal::Break { rounds } => [2, rounds],
        });
        self.add(&[scenario.skipped_rounds, scenario.offers_cards.into()]);
        for start in &scenario.starts {
            let towers = start.allowed_towers.iter().fold(0, |set, &it| set | 1 << it as u32);
            let races =
                start.allowed_races.iter().flatten().fold(0, |set, &it| set | 1 << it as u32);
            self.add(&[towers, races, start.allowed_races.is_some().into()]);
        }
        for wave in &scenario.waves {
            self.add(&[wave.len() as u32]);
            wave.iter().for_each(|row| self.add_row(row));
        }
    }
}

impl Match {
    /// Covers the setup, both players with their plans, both fields and the winner.
    pub fn hash(&self) -> u64 {
        let mut sum = Checksum(0xcbf2_9ce4_8422_2325);
        let setup = &self.setup;
        let mode = match setup.mode {
            Mode::Duel => 0,
            Mode::Solo(difficulty) => 1 + difficulty as u32,
        };
        let outcome = self.outcome.map_or(0, |it| it.winner.map_or(1, |seat| 2 + seat as u32));
        sum.add(&[setup.rules.into(), mode, setup.seed as u32, (setup.seed >> 32) as u32]);
        sum.add_settings(&setup.settings);
        sum.add(&[self.round, outcome]);
        for seat in Seat::ALL {
            sum.add_player(self.player(seat));
            sum.add_field(self.field(seat));
            if setup.rules > 1 {
                sum.add_later_state(self.player(seat), self.field(seat));
            }
        }
        setup.map.iter().for_each(|map| sum.add_map(map));
        setup.scenario.iter().for_each(|scenario| sum.add_scenario(scenario));
        sum.0
    }
}

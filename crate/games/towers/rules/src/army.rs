//! An army: who attacks, by which route, in what order and when.

use serde::{Deserialize, Serialize};

use crate::TICKS_PER_SECOND;
use crate::kinds::Race;
use crate::map::Route;
use crate::settings::Settings;

pub const MAX_PURCHASE: u8 = 50;
pub const MAX_ARMY: u32 = 500;
/// The longest wait before a row, in tenths of a second.
pub const MAX_DELAY: u16 = 600;
/// The longest gap within a row, in tenths of a second. The shortest is 1.
pub const MAX_INTERVAL: u8 = 50;

const TICKS_PER_TENTH: u32 = TICKS_PER_SECOND / 10;

/// Like attackers, who appear one after another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    pub race: Race,
    pub level: u8,
    pub route: Route,
    pub count: u32,
    /// Extra tenths of a second before the row's first attacker.
    pub delay: u16,
    /// Tenths of a second between each attacker and the one before it.
    pub interval: u8,
    /// Crowned giants of their race. Only waves have them.
    pub boss: bool,
}

impl Row {
    /// With no delay, and the shortest interval.
    pub const fn new(race: Race, level: u8, route: Route, count: u32) -> Self {
        Self { race, level, route, count, delay: 0, interval: 1, boss: false }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Army {
    pub(crate) rows: Vec<Row>,
}

impl Army {
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The number of attackers.
    pub fn size(&self) -> u32 {
        self.rows.iter().map(|row| row.count).sum()
    }

    /// For each attacker in order, its row's index and the tick on which it appears.
    pub fn schedule(&self, settings: &Settings) -> Vec<(usize, u32)> {
        let limit = settings.army_time_limit * 10;
        let mut schedule = Vec::with_capacity(self.size() as usize);
        let mut previous: Option<u32> = None;
        for (index, row) in self.rows.iter().enumerate() {
            for nth in 0..row.count {
                let delay = if nth == 0 { u32::from(row.delay) } else { 0 };
                let after = |gap: u32| previous.map_or(0, |time| time + gap);
                let wished = after(row.interval.into()) + delay;
                let time = if wished <= limit {
                    wished
                } else {
                    after(settings.default_interval).max(limit)
                };
                schedule.push((index, time * TICKS_PER_TENTH));
                previous = Some(time);
            }
        }
        schedule
    }

    /// Attackers like those of an existing row join it and take its timing.
    pub(crate) fn add(&mut self, new: Row) {
        let likeness = |row: &Row| (row.race, row.level, row.route, row.boss);
        match self.rows.iter_mut().find(|row| likeness(row) == likeness(&new)) {
            Some(row) => row.count += new.count,
            None => self.rows.push(new),
        }
    }

    pub(crate) fn remove_one(&mut self, row: usize) {
        self.rows[row].count -= 1;
        if self.rows[row].count == 0 {
            self.rows.remove(row);
        }
    }
}

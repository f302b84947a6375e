//! One attacker on its way to the fortress.

use crate::TICKS_PER_SECOND;
use crate::army::Row;
use crate::geometry::{Heading, Point};
use crate::kinds::{Layer, Race};
use crate::map::{Map, Path, Place, Route};
use crate::rulebook::Rulebook;

/// Ways are counted in parts of a pixel, so small that a tick's stride is always whole.
const PARTS_PER_PX: u32 = TICKS_PER_SECOND * 100;

#[derive(Clone, Debug)]
pub struct Attacker {
    /// Its place in the order of appearance.
    pub id: u16,
    pub race: Race,
    pub level: u8,
    pub layer: Layer,
    pub route: Route,
    pub health: u32,
    pub max_health: u32,
    /// Its centre.
    pub at: Point,
    /// The field's tick after the latest hit on it.
    pub last_hit: Option<u32>,
    pub(crate) path: &'static Path,
    pub(crate) way_left: u32,
    pub(super) due: u32,
    pub(super) bounty: u32,
    /// Killed, fallen or through the gate.
    pub(super) gone: bool,
    /// Damage in the shots now flying at it.
    pub(super) incoming: u32,
    speed: u32,
    slow: u32,
    slow_ticks: u32,
}

impl Attacker {
    pub(super) fn new(id: u16, row: &Row, due: u32, rules: &Rulebook, map: &'static Map) -> Self {
        let stats = rules.race(row.race, row.level);
        let path = map.path(row.route);
        Self {
            id,
            race: row.race,
            level: row.level,
            layer: stats.layer,
            route: row.route,
            health: stats.health,
            max_health: stats.health,
            at: path.point_at(0),
            last_hit: None,
            path,
            way_left: path.length() * PARTS_PER_PX,
            due,
            bounty: stats.bounty,
            gone: false,
            incoming: 0,
            speed: stats.speed,
            slow: 0,
            slow_ticks: 0,
        }
    }

    /// Pixels from the entry. It suits picking the frame of a walk.
    pub fn travelled(&self) -> u32 {
        self.path.length() - self.pixels_left()
    }

    /// Pixels to the gate.
    pub fn pixels_left(&self) -> u32 {
        self.way_left.div_ceil(PARTS_PER_PX)
    }

    pub fn heading(&self) -> Heading {
        self.path.heading_at(self.travelled())
    }

    pub fn is_slowed(&self) -> bool {
        self.slow_ticks > 0
    }

    pub(super) fn walk(&mut self) -> Place {
        let pace = if self.is_slowed() { 100 - self.slow } else { 100 };
        self.slow_ticks = self.slow_ticks.saturating_sub(1);
        self.way_left = self.way_left.saturating_sub(self.speed * pace);
        let place = self.path.place_at(self.travelled());
        self.at = place.at;
        place
    }

    /// Slows do not stack: the strongest holds, and only one as strong renews it.
    pub(super) fn slow_down(&mut self, percent: u32, ticks: u32) {
        if !self.is_slowed() || percent >= self.slow {
            (self.slow, self.slow_ticks) = (percent, ticks);
        }
    }
}

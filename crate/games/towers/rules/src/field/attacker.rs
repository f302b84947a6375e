//! One attacker on its way to the fortress.

use crate::TICKS_PER_SECOND;
use crate::army::Row;
use crate::geometry::{Heading, Point};
use crate::kinds::{Layer, Race, Reach};
use crate::map::{Path, Place, Route};
use crate::rulebook::{RaceStats, TraitTable};

/// Ways are counted in parts of a pixel, so small that a tick's stride is always whole.
const PARTS_PER_PX: u32 = TICKS_PER_SECOND * 100;

/// A passing effect on an attacker.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Effect {
    strength: u32,
    ticks: u32,
}

impl Effect {
    /// 0 once it has worn off.
    pub fn strength(self) -> u32 {
        if self.ticks > 0 { self.strength } else { 0 }
    }

    /// Effects do not stack: the strongest holds, and only one as strong renews it.
    pub fn apply(&mut self, strength: u32, ticks: u32) {
        if strength >= self.strength() {
            *self = Self { strength, ticks };
        }
    }
}

#[derive(Clone, Debug)]
pub struct Attacker {
    /// Its place in the order of appearance. Small slimes come after the whole army.
    pub id: u16,
    pub race: Race,
    pub level: u8,
    /// Where it is now: a netted flyer is on the ground.
    pub layer: Layer,
    pub route: Route,
    pub health: u32,
    pub max_health: u32,
    /// Its centre.
    pub at: Point,
    /// The field's tick after the latest hit on it.
    pub last_hit: Option<u32>,
    /// What is left of a slime.
    pub small: bool,
    /// A boss or a champion.
    pub crowned: bool,
    pub stats: RaceStats,
    pub(crate) way_left: u32,
    /// Its route's length in pixels.
    pub(crate) length: u32,
    /// The index of its row in the army.
    pub(crate) row: usize,
    pub(crate) due: u32,
    /// Killed, fallen or through the gate.
    pub(super) gone: bool,
    /// Damage in the shots now flying at it.
    pub(super) incoming: u32,
    pub(super) shield: bool,
    /// The percentage of speed that it gains under half health.
    pub(super) frenzy: u32,
    pub(super) slow: Effect,
    pub(super) brittle: Effect,
    pub(super) net: Effect,
    pub(super) burn: Effect,
    /// The index of the tower that set it burning.
    pub(super) burnt_by: usize,
    /// The tick from which a sapper can jam again.
    pub(super) next_jam: u32,
    heading: Heading,
}

impl Attacker {
    pub(super) fn new(id: u16, row: &Row, stats: RaceStats, path: &Path) -> Self {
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
            small: false,
            crowned: row.boss,
            stats,
            way_left: path.length() * PARTS_PER_PX,
            length: path.length(),
            row: 0,
            due: 0,
            gone: false,
            incoming: 0,
            shield: false,
            frenzy: 0,
            slow: Effect::default(),
            brittle: Effect::default(),
            net: Effect::default(),
            burn: Effect::default(),
            burnt_by: 0,
            next_jam: 0,
            heading: path.heading_at(0),
        }
    }

    /// A small one, `behind` pixels back from where this one died. It pays no bounty.
    pub(super) fn offspring(&self, id: u16, behind: u32, table: &TraitTable, path: &Path) -> Self {
        let stats = RaceStats {
            health: (self.max_health * table.small_health / 100).max(1),
            speed: self.stats.speed * table.small_speed / 100,
            bounty: 0,
            splits: 0,
            ..self.stats
        };
        let mut small = Self::new(id, &Row::new(self.race, self.level, self.route, 1), stats, path);
        (small.small, small.row, small.frenzy) = (true, self.row, self.frenzy);
        small.skip(self.travelled().saturating_sub(behind), path);
        small
    }

    /// Pixels from the entry. It suits picking the frame of a walk.
    pub fn travelled(&self) -> u32 {
        self.length - self.pixels_left()
    }

    /// Pixels to the gate.
    pub fn pixels_left(&self) -> u32 {
        self.way_left.div_ceil(PARTS_PER_PX)
    }

    pub fn heading(&self) -> Heading {
        self.heading
    }

    pub fn is_slowed(&self) -> bool {
        self.slow.strength() > 0
    }

    pub fn is_brittle(&self) -> bool {
        self.brittle.strength() > 0
    }

    pub fn is_burning(&self) -> bool {
        self.burn.strength() > 0
    }

    pub fn is_netted(&self) -> bool {
        self.net.strength() > 0
    }

    pub fn has_shield(&self) -> bool {
        self.shield
    }

    pub fn is_frenzied(&self) -> bool {
        self.frenzy > 0 && self.health * 2 < self.max_health
    }

    /// Where towers can shoot it. A netted flyer is open to all of them.
    pub(super) fn exposure(&self) -> Reach {
        match (self.layer, self.stats.layer) {
            (Layer::Air, _) => Reach::Air,
            (Layer::Ground, Layer::Ground) => Reach::Ground,
            (Layer::Ground, Layer::Air) => Reach::Both,
        }
    }

    pub(super) fn skip(&mut self, pixels: u32, path: &Path) {
        self.advance(pixels * PARTS_PER_PX, path);
    }

    /// Moves on for some ticks, and lets its effects wear off.
    pub(super) fn walk(&mut self, path: &Path, wading: u32, ticks: u32) -> Place {
        let mut pace = 100 - self.slow.strength().max(wading);
        if self.is_frenzied() {
            pace += pace * self.frenzy / 100;
        }
        for effect in [&mut self.slow, &mut self.brittle, &mut self.net, &mut self.burn] {
            effect.ticks = effect.ticks.saturating_sub(ticks);
        }
        self.layer = if self.is_netted() { Layer::Ground } else { self.stats.layer };
        self.advance(self.stats.speed * pace * ticks, path)
    }

    /// Says whether it gained any health. The burning do not.
    pub(super) fn heal(&mut self, percent: u32) -> bool {
        let before = self.health;
        if !self.gone && !self.is_burning() {
            self.health = (before + self.max_health * percent / 100).min(self.max_health);
        }
        self.health > before
    }

    fn advance(&mut self, parts: u32, path: &Path) -> Place {
        self.way_left = self.way_left.saturating_sub(parts);
        let place = path.place_at(self.travelled());
        (self.at, self.heading) = (place.at, place.heading);
        place
    }
}

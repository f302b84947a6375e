//! The brief pictures that events leave on the field.

use crate::attackers::{ATTACKER_PX, pose};
use crate::icons;
use crate::layout::{FIELD, cell_area, on_screen};
use crate::marks::centred;
use crate::noise::{hash, towards};
use crate::shots::{STORM, between, lightning, net};
use kit::palette::*;
use kit::{Canvas, Color, Point, Rect, Sprite, sprite};
use towers::{Event, Heading, Race, TowerKind};

/// An effect's age runs from 0 up to this.
const END: i32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Spark,
    Blast(TowerKind, i32),
    Death(Race, u32),
    Fall(Race),
    Theft(u32),
    Breach,
    Quake,
    /// Armour or a shield has stopped a blow.
    Glance,
    /// A Wolf has shaken off the frost.
    Shrug,
    /// With where the healer stands.
    Heal(Point),
    Split,
    /// With where the Sapper stands.
    Sabotage(Point),
    /// With where the lightning jumps from.
    Arc(Point),
    Snare,
    Shockwave(i32),
}

impl Kind {
    /// It is frequent, and the first to be left out of a busy field.
    pub fn is_minor(self) -> bool {
        matches!(self, Self::Spark | Self::Blast(..) | Self::Glance | Self::Shrug | Self::Heal(_))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Effect {
    pub kind: Kind,
    pub at: Point,
    born: u64,
}

impl Effect {
    pub fn of(event: &Event, now: u64) -> Option<Self> {
        let (kind, at) = match *event {
            Event::Hit {
                kind: TowerKind::Arrow | TowerKind::Sniper | TowerKind::Tesla,
                at,
                ..
            } => (Kind::Spark, at),
            Event::Shot { .. } | Event::Hit { .. } => return None,
            Event::Blast { kind, at, radius } => (Kind::Blast(kind, radius as i32), at),
            Event::Killed { race, at, bounty } => (Kind::Death(race, bounty), at),
            Event::Fell { race, at } => (Kind::Fall(race), at),
            Event::GoldTaken { cell, value } => (Kind::Theft(value), cell.centre()),
            Event::Leaked { at, .. } => (Kind::Breach, at),
            Event::Quake { at } => (Kind::Quake, at),
            Event::Blocked { at } => (Kind::Glance, at),
            Event::Shrugged { at } => (Kind::Shrug, at),
            Event::Healed { from, at } => (Kind::Heal(on_screen(from)), at),
            Event::Split { at } => (Kind::Split, at),
            Event::Jammed { from, tower } => (Kind::Sabotage(on_screen(from)), tower.centre()),
            Event::Arc { from, to } => (Kind::Arc(on_screen(from)), to),
            Event::Netted { at } => (Kind::Snare, at),
            Event::Shockwave { at, radius } => (Kind::Shockwave(radius as i32), at),
        };
        Some(Self { kind, at: on_screen(at), born: now })
    }

    /// `None` once it is over.
    pub fn age(&self, now: u64) -> Option<i32> {
        let millis = match self.kind {
            Kind::Spark | Kind::Arc(_) => 130,
            Kind::Blast(..) | Kind::Glance | Kind::Shrug | Kind::Snare => 340,
            Kind::Fall(_) | Kind::Split | Kind::Shockwave(_) => 400,
            Kind::Quake | Kind::Breach | Kind::Heal(_) | Kind::Sabotage(_) => 700,
            Kind::Death(..) | Kind::Theft(_) => 850,
        };
        let age = now.saturating_sub(self.born).saturating_mul(END as u64) / millis;
        (age < END as u64).then_some(age as i32)
    }

    pub fn paint(&self, canvas: &mut Canvas, age: i32) {
        let at = self.at;
        match self.kind {
            Kind::Spark => scatter(canvas, at, 4, 2 + age / 12, 1, CREAM),
            Kind::Blast(TowerKind::Frost, radius) => {
                let reach = radius * (age + END) / (2 * END);
                if age < END / 2 {
                    canvas.circle(at.x, at.y, reach, SKY);
                    canvas.circle(at.x, at.y, reach - 1, WHITE);
                }
                scatter(canvas, at, 8, reach, 2, ICE);
            }
            Kind::Blast(kind, radius) => {
                if age < END / 3 {
                    canvas.circle(at.x, at.y, radius * (2 * END + 3 * age) / (3 * END), CREAM);
                }
                let size = if kind == TowerKind::Flak { radius / 3 } else { radius / 2 };
                cloud(canvas, at, size, age, &FIRE);
            }
            Kind::Death(race, _) if age < END / 2 => {
                cloud(canvas, at, 6, 2 * age, &SMOKE);
                let fallen = Point::new(at.x, at.y + age * (age - 24) / 32);
                scatter(canvas, fallen, 5, 4 + age / 3, 2, REMAINS[race.index()]);
            }
            Kind::Death(..) => {}
            Kind::Fall(race) => {
                canvas.clip(FIELD.intersection(Rect::new(0, 0, FIELD.w, at.y + 3)));
                let sunk = age * age / 190 - 13;
                canvas.sprite(
                    &pose(race, 1, Heading::DOWN, age as u32 / 6),
                    at.x - ATTACKER_PX / 2,
                    at.y + sunk,
                );
                canvas.clip(FIELD);
            }
            Kind::Theft(_) if age < END / 2 => scatter(canvas, at, 6, 3 + age / 3, 2, GOLD),
            Kind::Theft(_) => {}
            Kind::Breach => {
                cloud(canvas, at, 9, age, &FIRE);
                centred(canvas, &BROKEN_HEART, Point::new(at.x, at.y - 8 - age / 4));
            }
            Kind::Glance => {
                centred(canvas, &BUCKLER, Point::new(at.x, at.y - 4));
                let bounced = towards(13 + at.x % 2 * 6, 7 + age / 5);
                let (x, y) = (at.x + bounced.x, at.y - 4 + bounced.y);
                canvas.line(x, y, x + bounced.x / 3, y + bounced.y / 3, CREAM);
            }
            Kind::Shrug => scatter(canvas, at, 6, 6 + age / 6, 2, ICE),
            Kind::Heal(from) => {
                if age < END / 3 {
                    canvas.circle(from.x, from.y, 8 + age / 2, LIME);
                    canvas.line(from.x, from.y - 6, at.x, at.y - 4, LIME);
                }
                centred(canvas, &icons::HEAL, Point::new(at.x + 6, at.y - 2 - age / 6));
            }
            Kind::Split => {
                cloud(canvas, at, 7, age, &OOZE);
                scatter(canvas, at, 8, 6 + age / 5, 3, MINT);
            }
            Kind::Sabotage(from) if age < END / 4 => {
                let thrown = between(from, at, age, END / 4);
                let height = age * (END / 4 - age) / 6;
                centred(canvas, &icons::BOMB, Point::new(thrown.x, thrown.y - height));
            }
            Kind::Sabotage(_) => cloud(canvas, at, 9, (age - END / 4) * 4 / 3, &FIRE),
            Kind::Arc(from) => lightning(canvas, from, at, age / 16, STORM),
            Kind::Snare => net(canvas, at, 12 - age / 16 * 2),
            Kind::Shockwave(radius) => {
                let reach = radius * (age + 8) / (END + 8);
                for (behind, color) in (0..).zip([WHITE, CREAM, GOLD, ORANGE]) {
                    canvas.circle(at.x, at.y, reach - behind, color);
                }
            }
            Kind::Quake => {
                cloud(canvas, at, 13, age, &DUST);
                scatter(
                    canvas,
                    Point::new(at.x, at.y + age * (age - 56) / 64),
                    8,
                    6 + age / 3,
                    3,
                    BARK,
                );
            }
        }
    }

    /// Sums of money, which go over all the smoke.
    pub fn paint_label(&self, canvas: &mut Canvas, age: i32) {
        let at = Point::new(
            self.at.x,
            (self.at.y - 8 - age / 5).max(cell_area(Default::default()).y + 1),
        );
        match self.kind {
            Kind::Death(_, bounty @ 1..) => number(canvas, at, PLUS, bounty, CREAM),
            Kind::Theft(value) => number(canvas, at, COIN, value, ROSE),
            _ => {}
        }
    }
}

/// From hot to cold; each puff takes three neighbours.
type Ramp = [Color; 7];
const FIRE: Ramp = [WHITE, CREAM, GOLD, ORANGE, RUST, STONE, ASH];
const SMOKE: Ramp = [WHITE, WHITE, SNOW, MIST, MIST, STEEL, SLATE];
const DUST: Ramp = [SAND, SAND, DUNE, TAN, CLAY, CLAY, BARK];
const OOZE: Ramp = [WHITE, ICE, MINT, MINT, TEAL, TEAL, PINE];
const REMAINS: [Color; Race::COUNT] = [LEAF, STEEL, MOSS, PEBBLE, VIOLET, RED, WHITE, MINT, GOLD];

/// A ring of shaded puffs that spread, cool and shrink.
fn cloud(canvas: &mut Canvas, at: Point, size: i32, age: i32, ramp: &Ramp) {
    let radius = size * (END + 8 - age) / 110;
    for layer in 0..3 {
        let color = ramp[(age * 5 / END + 2 - layer) as usize];
        for puff in 0..5 {
            let out = towards(puff * 16 / 5 + at.x + at.y, size * (age + 24) / 80);
            let radius = radius + puff % 2 - layer * (1 + radius / 4);
            canvas.disc(at.x + out.x - layer / 2, at.y + out.y - age / 16 - layer, radius, color);
        }
    }
}

fn scatter(canvas: &mut Canvas, at: Point, count: i32, reach: i32, size: i32, color: Color) {
    for piece in 0..count {
        let out = towards(piece * 16 / count + 2, reach - hash(piece, at.x) % 3);
        let piece = Rect::new(at.x + out.x, at.y + out.y, size, size);
        canvas.fill(piece.moved(0, 1), color.shaded());
        canvas.fill(piece, color);
    }
}

/// Glyphs of 3×5 pixels, an octal digit for each row.
const DIGITS: [u16; 10] =
    [0o75557, 0o26227, 0o71747, 0o71317, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717];
const PLUS: u16 = 0o02720;
const COIN: u16 = 0o36736;

fn number(canvas: &mut Canvas, at: Point, sign: u16, value: u32, color: Color) {
    let digits = value.max(1).ilog10() as i32 + 1;
    let left = (at.x - 2 * digits - 1).clamp(1, FIELD.w - 4 * digits - 4);
    let mut rest = value;
    for place in (0..=digits).rev() {
        let glyph = if place == 0 { sign } else { DIGITS[rest as usize % 10] };
        rest /= 10;
        for (grow, color) in [(-1, INK), (0, color)] {
            for bit in (0..15).filter(|bit| glyph >> bit & 1 == 1) {
                let dot = Rect::new(left + 4 * place + 2 - bit % 3, at.y + 4 - bit / 3, 1, 1);
                canvas.fill(dot.inset(grow, grow), color);
            }
        }
    }
}

const BROKEN_HEART: Sprite = sprite!(outlined "
    .hR...RR.
    hwRR.RRRr
    hRR..RRRr
    .RRR..Rr.
    ..R..Rr..
    ...R.r...
");

const BUCKLER: Sprite = sprite!(outlined "
    wwwIm
    wIImS
    wIImS
    .ImS.
    ..S..
");

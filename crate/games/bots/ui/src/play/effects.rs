//! Sparks, blasts and dust: what the world's events leave behind for a moment.

use bots::{Ammo, BLOCK, Event, Outcome, World};
use kit::palette::*;
use kit::{Canvas, Color, Point, Rect};

use crate::art::{self, View};

const MAX_BURSTS: usize = 96;
const FLASH_TICKS: u32 = 3;
/// Directions for flying bits, in sixteenths of a pixel a tick, uneven so that they look wild.
const SPRAY: [(i32, i32); 12] = [
    (22, -20),
    (-18, -26),
    (8, -38),
    (-28, -8),
    (30, -4),
    (-7, -30),
    (15, -31),
    (-24, -19),
    (12, -12),
    (-11, -42),
    (34, -16),
    (-33, -27),
];

#[derive(Clone, Copy)]
enum Shape {
    Muzzle,
    Sparks,
    Dust,
    Ring,
    Blast,
}

impl Shape {
    fn ticks(self) -> i32 {
        match self {
            Self::Muzzle => 3,
            Self::Sparks => 9,
            Self::Dust | Self::Ring => 12,
            Self::Blast => 34,
        }
    }
}

struct Burst {
    shape: Shape,
    at: Point,
    color: Color,
    age: i32,
}

#[derive(Default)]
pub struct Effects {
    bursts: Vec<Burst>,
    /// Bots that were just hit, each with the tick at which its flash ends.
    flashes: Vec<(usize, u32)>,
    shake: i32,
}

impl Effects {
    /// Call once a tick.
    pub fn absorb(&mut self, events: &[Event], world: &World) {
        self.bursts.iter_mut().for_each(|burst| burst.age += 1);
        self.bursts.retain(|burst| burst.age < burst.shape.ticks());
        self.flashes.retain(|&(_, until)| world.ticks() < until);
        self.shake = (self.shake - 1).max(0);
        events.iter().for_each(|&event| self.start(event, world));
    }

    fn start(&mut self, event: Event, world: &World) {
        let middle = |x, y| Point::new(x + BLOCK / 2, y + BLOCK / 2);
        let of_bot = |index: usize| middle(world.bots()[index].x, world.bots()[index].y());
        let player = world.player();
        let hero = middle(player.x, player.y);
        let (shape, at, color) = match event {
            Event::Jumped | Event::Landed => (Shape::Dust, Point::new(hero.x, hero.y + 7), MIST),
            Event::PlayerFired(ammo) => {
                let y = hero.y + if player.ducking { 4 } else { 1 };
                let muzzle = Point::new(hero.x + 10 * player.facing.sign(), y);
                (Shape::Muzzle, muzzle, art::ammo_color(ammo))
            }
            Event::BotFired(index, ammo) => {
                let bot = &world.bots()[index];
                let x = of_bot(index).x + 10 * bot.facing.sign();
                (Shape::Muzzle, Point::new(x, bot.y() + ammo.height()), art::ammo_color(ammo))
            }
            Event::BulletEnded { x, y, ammo: Ammo::LowMissile | Ammo::HighMissile } => {
                (Shape::Ring, Point::new(x, y), ORANGE)
            }
            Event::BulletEnded { x, y, ammo } => {
                (Shape::Sparks, Point::new(x, y), art::ammo_color(ammo))
            }
            Event::Sprung(cell) | Event::Collected(_, cell) => {
                (Shape::Ring, middle(cell.column * BLOCK, cell.row * BLOCK), LIME)
            }
            Event::BotFrozen(index) => (Shape::Ring, of_bot(index), ICE),
            Event::BotDestroyed(index) => (Shape::Blast, of_bot(index), STEEL),
            Event::PlayerHurt => (Shape::Sparks, hero, RED),
            Event::Ended(Outcome::Lost) => (Shape::Blast, hero, ORANGE),
            Event::Ended(Outcome::Won) => (Shape::Ring, hero, WHITE),
            Event::BotHurt(index) => {
                return self.flashes.push((index, world.ticks() + FLASH_TICKS));
            }
            Event::BotAlerted(_) | Event::ExitOpened => return,
        };
        if matches!(shape, Shape::Blast) || event == Event::PlayerHurt {
            self.shake = 8;
        }
        if self.bursts.len() < MAX_BURSTS {
            self.bursts.push(Burst { shape, at, color, age: 0 });
        }
    }

    pub fn is_flashing(&self, bot: usize) -> bool {
        self.flashes.iter().any(|&(other, _)| other == bot)
    }

    pub fn shake(&self) -> Point {
        let strength = (self.shake + 3) / 4;
        let (x, y) = [(1, 0), (0, 1), (-1, 0), (0, -1)][self.shake as usize % 4];
        Point::new(x * strength, y * strength)
    }

    pub fn draw(&self, canvas: &mut Canvas, view: View) {
        for &Burst { shape, at, color, age } in &self.bursts {
            let Point { x, y } = view.place(at.x, at.y);
            let faded = if 3 * age > 2 * shape.ticks() { color.shaded() } else { color };
            match shape {
                Shape::Muzzle => {
                    canvas.disc(x, y, 3 - age, color);
                    canvas.disc(x, y, 2 - age, WHITE);
                }
                Shape::Sparks => bits(canvas, Point::new(x, y), 5, 1, age, faded),
                Shape::Dust => {
                    for side in [-1, 1] {
                        canvas.disc(x + side * (4 + age / 2), y - age / 5, 1 - age / 7, faded);
                    }
                }
                Shape::Ring => {
                    canvas.circle(x, y, 3 + age, faded);
                    canvas.disc(x, y, 5 - age, WHITE);
                }
                Shape::Blast => blast(canvas, Point::new(x, y), age, faded),
            }
        }
    }
}

fn bits(canvas: &mut Canvas, from: Point, count: usize, size: i32, age: i32, color: Color) {
    for (index, (x, y)) in SPRAY.into_iter().take(count).enumerate() {
        let (x, y) = (from.x + x * age / 16, from.y + (y * age + 3 * age * age / 2) / 16);
        canvas.fill(Rect::new(x, y, size, size), if index % 3 == 0 { CREAM } else { color });
    }
}

/// Puffs of fire that swell, cool to smoke and rise, with scrap flying out of them.
fn blast(canvas: &mut Canvas, at: Point, age: i32, scrap: Color) {
    for (delay, x, y) in [(6, 1, -7), (4, -6, -2), (2, 6, 1), (0, 0, 0)] {
        let age = age - delay;
        if (0..24).contains(&age) {
            let color = [WHITE, CREAM, GOLD, ORANGE, RED, BLOOD, STONE, ASH][age as usize / 3];
            let (radius, y) = ((4 + 2 * age).min((26 - age) / 3), at.y + y - age / 4);
            canvas.disc(at.x + x, y, radius, color.shaded());
            canvas.disc(at.x + x - 1, y - 1, radius - 2, color);
        }
    }
    if age < 7 {
        canvas.circle(at.x, at.y, 6 + 3 * age, CREAM);
    }
    bits(canvas, at, SPRAY.len(), 2, age, scrap);
}

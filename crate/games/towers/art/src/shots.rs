//! Shots in flight.

use crate::layout::on_screen;
use crate::marks::centred;
use crate::noise::{hash, towards};
use crate::turrets::PIVOT_HEIGHT;
use kit::palette::*;
use kit::{Canvas, Color, Point, Sprite, sprite};
use towers::{Shot, TowerKind};

const BARREL_PX: i32 = 7;

pub fn paint(canvas: &mut Canvas, shot: &Shot) {
    let heading = i32::from(shot.heading().0);
    let (barrel, from, to) =
        (towards(heading, BARREL_PX), on_screen(shot.from), on_screen(shot.to));
    let muzzle = Point::new(from.x + barrel.x, from.y + barrel.y - PIVOT_HEIGHT);
    let (age, flight) = (shot.age as i32, shot.flight as i32);
    let at = between(muzzle, to, age, flight);
    let mut trail = |length: i32, drop: i32, color: Color| {
        let back = towards(heading, -length);
        canvas.line(at.x, at.y + drop, at.x + back.x, at.y + back.y + drop, color);
    };
    match shot.kind {
        TowerKind::Arrow => {
            trail(6, 1, INK);
            trail(6, 0, RED);
            trail(4, 0, WHITE);
        }
        TowerKind::Cannon => {
            let height = 4 * age * (flight - age) / flight;
            centred(canvas, &sprite!("---"), at);
            centred(canvas, &BALL, Point::new(at.x, at.y - height));
        }
        TowerKind::Flak => {
            trail(9, 0, MIST);
            trail(6, 0, ORANGE);
            trail(3, 0, CREAM);
            centred(canvas, &ROCKET, at);
        }
        TowerKind::Frost => {
            trail(6, 0, ICE);
            centred(canvas, &FLAKE, at);
        }
        TowerKind::Sniper => {
            let tip = between(muzzle, to, age + 1, flight);
            let tail = between(muzzle, to, (age - 1).max(0), flight);
            canvas.line(tail.x, tail.y + 1, tip.x, tip.y + 1, TEAL);
            canvas.line(tail.x, tail.y, tip.x, tip.y, WHITE);
        }
        TowerKind::Tesla => lightning(canvas, muzzle, to, age),
    }
    if age == 0 && matches!(shot.kind, TowerKind::Cannon | TowerKind::Flak | TowerKind::Sniper) {
        centred(canvas, &FLASH, muzzle);
    }
}

fn between(from: Point, to: Point, part: i32, whole: i32) -> Point {
    Point::new(from.x + (to.x - from.x) * part / whole, from.y + (to.y - from.y) * part / whole)
}

fn lightning(canvas: &mut Canvas, from: Point, to: Point, flicker: i32) {
    const KINKS: i32 = 4;
    for (offset, color) in [(1, VIOLET), (-1, LILAC), (0, WHITE)] {
        let mut last = from;
        for kink in 1..=KINKS {
            let (at, jolt) = (between(from, to, kink, KINKS), hash(to.x + kink, to.y + flicker));
            let next = Point::new(at.x + jolt % 7 - 3, at.y + jolt / 8 % 7 - 3);
            canvas.line(last.x + offset, last.y + offset, next.x + offset, next.y + offset, color);
            last = next;
        }
    }
}

const BALL: Sprite = sprite!(outlined "
    mSs
    SsN
    sNN
");

const ROCKET: Sprite = sprite!(outlined "
    wR
    Rr
");

const FLAKE: Sprite = sprite!(
    "
    ..e..
    .eie.
    eiwie
    .eie.
    ..e..
"
);

const FLASH: Sprite = sprite!(
    "
    ...O...
    .O.y.O.
    ..YwY..
    OywwwyO
    ..YwY..
    .O.y.O.
    ...O...
"
);

//! Short animations. Each is painted from how far it has come, in percent.

use kit::palette::*;
use kit::{Frame, Point, Rect, SCREEN};

use super::noise;

/// A quarter of a circle of radius 100, in four steps.
const QUARTER: [(i32, i32); 4] = [(100, 0), (92, 38), (71, 71), (38, 92)];

/// The point `distance` from `middle` in one of 16 directions.
fn radial(middle: Point, direction: i32, distance: i32) -> Point {
    let (mut x, mut y) = QUARTER[direction as usize % 4];
    for _ in 0..direction / 4 % 4 {
        (x, y) = (-y, x);
    }
    Point::new(middle.x + x * distance / 100, middle.y + y * distance / 100)
}

/// Fast at first, then slow.
fn eased(percent: i32) -> i32 {
    100 - (100 - percent).pow(2) / 100
}

/// The last of the water drains from a cell.
pub fn splash(frame: &mut Frame, cell: Rect, percent: i32) {
    let (Point { x, y }, radius) = (cell.centre(), cell.w * (100 - percent) / 210);
    frame.disc(x, y, radius, WHITE);
    frame.disc(x, y, radius - 2, if percent < 50 { SKY } else { ICE });
}

pub fn ping(frame: &mut Frame, Point { x, y }: Point, percent: i32) {
    let radius = 10 + eased(percent) * 26 / 100;
    frame.circle(x, y, radius, WHITE);
    if percent < 60 {
        frame.circle(x, y, radius - 1, ICE);
    }
}

pub fn blast(frame: &mut Frame, middle: Point, percent: i32) {
    let (grown, left) = (eased(percent), 100 - percent);
    frame.circle(middle.x, middle.y, grown, WHITE);
    frame.circle(middle.x, middle.y, grown * 9 / 10, ICE);
    let colors = match percent {
        ..15 => [CREAM, WHITE, WHITE],
        15..50 => [RED, ORANGE, CREAM],
        _ => [ASH, STONE, PEBBLE],
    };
    for (layer, color) in (0..).zip(colors) {
        for puff in 0..8 {
            let at = radial(middle, puff * 2 + 1, grown * (14 + noise(puff, 0) % 20) / 100);
            let radius = (left + 10) * (13 + noise(puff, 1) % 7 - layer * 4) / 100;
            frame.disc(at.x - layer, at.y - layer - percent / 8, radius, color);
        }
    }
    for shard in 0..16 {
        let at = radial(middle, shard, grown * (50 + noise(shard, 2) % 50) / 100);
        let color = if shard % 2 == 0 { INK } else { GOLD };
        frame.fill(Rect::new(at.x, at.y + percent * percent / 300, 3, 2), color);
    }
    let force = (60 - percent).max(0) / 12;
    let jolt = |axis| noise(percent / 4, axis) % (2 * force + 1) - force;
    frame.description.shake = Point::new(jolt(0), jolt(1));
}

pub fn fireworks(frame: &mut Frame, percent: i32) {
    let rockets =
        [(60, 110, GOLD), (180, 90, RED), (120, 170, MINT), (50, 220, LILAC), (190, 205, GOLD)];
    // Night falls once the last cells have opened.
    for dusk in [18, 21, 24, 27] {
        if percent > dusk {
            frame.shade(SCREEN);
        }
    }
    for (index, (x, y, color)) in (0..).zip(rockets) {
        let age = (percent - 24 - index * 9) * 5 / 2;
        if !(0..100).contains(&age) {
            continue;
        }
        let middle = Point::new(x, y + age * age / 700);
        let (head, tail) = (eased(age), eased((age - 25).max(0)).max(age * age / 100));
        for spark in 0..32 {
            let (reach, color) = if spark < 16 { (52, color) } else { (28, CREAM) };
            let [from, to] = [tail, head].map(|part| radial(middle, spark, part * reach / 100));
            frame.line(from.x, from.y, to.x, to.y, color);
            frame.line(from.x, from.y + 1, to.x, to.y + 1, color);
            frame.fill(Rect::new(to.x, to.y, 2, 2), if age < 70 { WHITE } else { color });
        }
    }
}

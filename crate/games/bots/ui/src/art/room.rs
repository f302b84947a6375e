//! A level's blocks and their fittings.

use bots::{Map, Scenery, Tile, Weapon};
use kit::palette::*;
use kit::{Canvas, Color, Point, Rect};

use super::thing_sprites::{ERASER, GIRDER, PADLOCK, REPAIR, SPIKES, SPRING};
use super::{Theme, View, backdrop, beat, figures};

pub fn paint(canvas: &mut Canvas, view: View, map: &Map, theme: &Theme, open: bool, clock: u32) {
    backdrop::paint(canvas, view, map, theme, clock);
    for cell in view.cells().filter(|&cell| map.is_wall(cell)) {
        let joins = |x, y| map.is_wall(cell.offset(x, y));
        wall(canvas, view.block(cell), theme, theme.lot(cell), &joins);
    }
    // Fittings may reach past their block, so they come after every block.
    for cell in view.cells() {
        match map.tile(cell) {
            Tile::Wall | Tile::Air | Tile::Start => {}
            Tile::Exit => exit(canvas, view.block(cell), open, clock),
            tile => fitting(canvas, view.block(cell), tile, clock),
        }
    }
}

/// `joins` says whether the block that many columns and rows away is wall too.
fn wall(canvas: &mut Canvas, at: Rect, theme: &Theme, lot: u32, joins: &dyn Fn(i32, i32) -> bool) {
    let [light, face, dark] = theme.wall;
    if (-1..=1).all(|x| (-1..=1).all(|y| joins(x, y))) {
        canvas.fill(at, INK);
        canvas.rounded(Rect { w: 15, h: 15, ..at }, NIGHT);
        if lot.is_multiple_of(3) {
            canvas.outline(Rect::new(at.x + 4, at.y + 4, 7, 7), INK);
        }
        return;
    }
    // Walls are darker than floors, which draws the eye to where one can stand.
    let is_floor = !joins(0, -1);
    let (face, dark) = if is_floor { (face, dark) } else { (dark, dark.shaded()) };
    canvas.fill(at, dark);
    canvas.fill(Rect { w: 15, h: 15, ..at }, face);
    match lot % 6 {
        0 => (0..3).for_each(|slot| canvas.fill(at.row(6 + 2 * slot, 1).inset(4, 0), dark)),
        1 => canvas.outline(Rect::new(at.x + 4, at.y + 6, 7, 5), dark),
        _ => {
            for (x, y) in [(2, 6), (12, 6), (2, 12), (12, 12)] {
                canvas.dot(at.x + x, at.y + y, dark);
            }
        }
    }
    for (side, edge, inner) in [(-1, 0, 1), (1, 15, 14)] {
        if !joins(side, 0) {
            canvas.fill(at.column(edge, 1), INK);
            canvas.fill(at.column(inner, 1), theme.wall[if side < 0 { 1 } else { 2 }]);
        }
    }
    if !joins(0, 1) {
        canvas.fill(at.row(13, 2), dark);
        canvas.fill(at.row(15, 1), INK);
    }
    if is_floor {
        floor_trim(canvas, at, theme.scenery, lot, dark);
        canvas.fill(at.row(0, 1), light);
    }
}

fn floor_trim(canvas: &mut Canvas, at: Rect, scenery: Scenery, lot: u32, dark: Color) {
    canvas.fill(at.row(3, 1), dark);
    match scenery {
        Scenery::Hall => canvas.fill(at.row(1, 2), MIST),
        Scenery::Foundry => {
            canvas.fill(at.row(1, 3), ASH);
            for (stripe, row) in (0..6).map(|index| (index / 3, index % 3)) {
                canvas.fill(at.row(1 + row, 1).column(8 * stripe + 3 - row, 4), TAN);
            }
        }
        Scenery::ColdStore => {
            for drift in 0..4 {
                let depth = 2 + (lot >> (2 * drift)) as i32 % 3;
                canvas.fill(at.column(4 * drift, 4).row(1, depth + 1), dark);
                canvas.fill(at.column(4 * drift, 4).row(1, depth), WHITE);
            }
        }
        Scenery::Core => {
            canvas.fill(at.row(1, 2), PEBBLE);
            canvas.fill(at.row(4, 1).inset(2, 0), RED);
        }
    }
}

fn exit(canvas: &mut Canvas, at: Rect, open: bool, clock: u32) {
    let (frame, door) = (Rect::new(at.x, at.y - 3, 16, 19), Rect::new(at.x + 3, at.y + 1, 10, 15));
    canvas.rounded(frame, INK);
    canvas.fill(Rect { h: 18, ..frame.inset(1, 1) }, MIST);
    canvas.fill(door.inset(-1, 0), INK);
    canvas.fill(Rect::new(at.x + 4, at.y - 2, 8, 2), if open { LIME } else { RED });
    if open {
        for row in 0..door.h {
            let wave = beat(clock + 2 * row as u32, 5, 4);
            canvas.fill(door.row(row, 1), [MINT, LIME, WHITE, LIME][wave]);
        }
        let tip = Point::new(at.x + 8, at.y - 7 - beat(clock, 12, 2) as i32);
        (0..4)
            .for_each(|up| canvas.fill(Rect::new(tip.x - 1 - up, tip.y - up, 2 + 2 * up, 1), LIME));
    } else {
        canvas.fill(door, SLATE);
        (1..5).for_each(|slat| canvas.fill(door.row(3 * slat - 1, 1), NAVY));
        canvas.sprite(&PADLOCK, at.x + 3, at.y + 3);
    }
}

/// Any tile by itself, as the editor's tools show it too.
pub fn fitting(canvas: &mut Canvas, at: Rect, tile: Tile, clock: u32) {
    let bob = [0, 1, 2, 1][beat(clock, 10, 4)];
    let mut prize = |weapon, shift| {
        canvas.disc(at.x + 8, at.y + 8 - bob, 8, INK);
        canvas.disc(at.x + 8, at.y + 8 - bob, 7, MIST);
        canvas.circle(at.x + 8, at.y + 8 - bob, 7, [GOLD, CREAM][beat(clock, 10, 2)]);
        figures::weapon(canvas, Point::new(at.x + shift, at.y + 6 - bob), weapon);
    };
    match tile {
        Tile::PowerGun => prize(Weapon::PowerGun, -1),
        Tile::RocketLauncher => prize(Weapon::RocketLauncher, 1),
        Tile::Wall => wall(canvas, at, &Theme::new(Scenery::Hall), 2, &|_, _| false),
        Tile::Air => canvas.sprite(&ERASER, at.x + 1, at.y + 2),
        Tile::Girder => canvas.sprite(&GIRDER, at.x, at.y),
        Tile::Spikes => canvas.sprite(&SPIKES, at.x, at.y + 8),
        Tile::Spring => {
            let spring = &SPRING[usize::from(beat(clock, 5, 14) == 13)];
            canvas.sprite(spring, at.x, at.bottom() - spring.height());
        }
        Tile::Start => figures::standing_player(canvas, Point::new(at.x, at.y)),
        Tile::Exit => exit(canvas, at, false, clock),
        Tile::Repair => canvas.sprite(&REPAIR, at.x + 2, at.y + 6 - bob),
    }
}

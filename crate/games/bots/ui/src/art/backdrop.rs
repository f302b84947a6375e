//! The back wall and its lamps. Kept dim, so that nothing on it passes for a platform or a bullet.

use bots::{BLOCK, Cell, Map, Scenery, Tile};
use kit::palette::*;
use kit::{Canvas, Color, Rect};

use super::{Theme, View, beat, showpieces};

/// Lamps and showpieces take turns, each this many columns from the next of its kind.
const BAY: i32 = 4;
/// How many blocks down a lamp shines.
const LAMP_REACH: i32 = 3;

pub fn paint(canvas: &mut Canvas, view: View, map: &Map, theme: &Theme, clock: u32) {
    let open = || view.cells().filter(|&cell| !map.is_wall(cell));
    for cell in open() {
        panel(canvas, view.block(cell), cell, theme, clock);
    }
    // What hangs from a block just out of view can reach into it.
    let wider = View { area: view.area.inset(-BLOCK, -LAMP_REACH * BLOCK), ..view };
    for cell in wider.cells().filter(|&cell| !map.is_wall(cell)) {
        let at = view.block(cell);
        match cell.column % BAY {
            1 if theme.lot(cell) % 7 < 5 && has_room_for_showpiece(map, cell) => {
                let area = Rect::new(at.x + BLOCK / 2, at.y + 3, 2 * BLOCK, 2 * BLOCK - 4);
                showpieces::paint(canvas, area, theme.scenery, theme.lot(cell), clock);
            }
            0 if cell.column > 0 && map.is_wall(cell.offset(0, -1)) => {
                let reach = (0..LAMP_REACH).take_while(|&rows| !map.is_wall(cell.offset(0, rows)));
                lamp(canvas, Rect { h: reach.count() as i32 * BLOCK, ..at }, theme.lit);
            }
            _ => {}
        }
    }
    for cell in open() {
        let at = view.block(cell);
        if map.is_wall(cell.offset(-1, 0)) {
            canvas.shade(at.column(0, 3));
        }
        if map.is_wall(cell.offset(0, -1)) {
            canvas.shade(at.row(0, 3));
            if theme.scenery == Scenery::ColdStore {
                icicles(canvas, at, theme.lot(cell));
            }
        }
    }
}

/// It takes two rows, and leaves the row where the fighting is done bare beneath it.
fn has_room_for_showpiece(map: &Map, cell: Cell) -> bool {
    let is_clear = |rows| (0..3).all(|x| !map.tile(cell.offset(x, rows)).is_floor());
    let headroom = (0..BLOCK).take_while(|&rows| is_clear(rows)).count();
    let is_bare = |rows| map.tile(cell.offset(1, rows)) == Tile::Air;
    headroom % 4 == 3 && (0..3).all(is_bare)
}

fn panel(canvas: &mut Canvas, at: Rect, cell: Cell, theme: &Theme, clock: u32) {
    let (lot, seam) = (theme.lot(cell), theme.back.shaded());
    canvas.fill(at, theme.back);
    if theme.scenery == Scenery::Foundry {
        for course in 0..2 {
            let bricks = at.row(8 * course, 8);
            canvas.fill(bricks.row(7, 1), NIGHT);
            canvas.fill(bricks.column(7 + 8 * course, 1), NIGHT);
        }
        if lot % 5 == 0 {
            canvas.fill(Rect::new(at.x, at.y + 8, 15, 7), ASH);
        }
        return;
    }
    if cell.row % 2 == 1 {
        canvas.fill(at.row(15, 1), seam);
    }
    if (cell.column + cell.row / 2) % 2 == 0 {
        canvas.fill(at.column(15, 1), seam);
        canvas.dot(at.x + 12, at.y + 3 + 9 * (cell.row % 2), seam);
    }
    match lot % 31 {
        0 | 1 => (0..3).for_each(|slot| canvas.fill(at.row(4 + 3 * slot, 1).inset(3, 0), seam)),
        2 => {
            let centre = at.centre();
            let (x, y) = [(4, 0), (4, 2), (2, 4)][beat(clock, 5, 3)];
            canvas.disc(centre.x, centre.y, 5, seam);
            canvas.line(centre.x - x, centre.y - y, centre.x + x, centre.y + y, theme.back);
            canvas.line(centre.x + y, centre.y - x, centre.x - y, centre.y + x, theme.back);
        }
        _ => {}
    }
}

/// A cone of dots that thin out on the way down `shaft`.
fn lamp(canvas: &mut Canvas, shaft: Rect, light: Color) {
    let middle = shaft.centre().x;
    for down in 5..shaft.h {
        let half = 3 + down / 3;
        let (step, shift) = match down {
            ..22 => (2, down % 2),
            _ if down % 2 == 1 => continue,
            22..34 => (2, 0),
            _ => (4, down % 4),
        };
        for x in (-half..half).filter(|x| (x + shift) % step == 0) {
            canvas.dot(middle + x, shaft.y + down, light);
        }
    }
    canvas.fill(Rect::new(middle - 2, shaft.y, 4, 2), INK);
    canvas.fill(Rect::new(middle - 5, shaft.y + 2, 10, 2), INK);
    canvas.fill(Rect::new(middle - 4, shaft.y + 4, 8, 1), CREAM);
    canvas.fill(Rect::new(middle - 2, shaft.y + 5, 4, 1), SAND);
}

fn icicles(canvas: &mut Canvas, at: Rect, lot: u32) {
    for (x, length) in [(1, lot % 5), (6, lot / 5 % 7), (11, lot / 35 % 4)] {
        canvas.fill(Rect::new(at.x + x, at.y, 2, length as i32 / 2 + 1), SKY);
        canvas.fill(Rect::new(at.x + x, at.y, 1, length as i32 + 1), ICE);
    }
}

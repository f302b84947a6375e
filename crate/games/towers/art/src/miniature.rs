//! A live field at four pixels a cell. It is plain fills, with no sprite and no cache.

use kit::palette::*;
use kit::{Canvas, Color, Rect};
use towers::{CELL_PX, Cell, FIELD_CELLS, Field, Layer, Map, Tower, TowerKind};

const SCALE: i32 = 4;
pub const MINIATURE_PX: i32 = FIELD_CELLS as i32 * SCALE;

/// The main colour of each kind's weapon.
const TOWERS: [Color; TowerKind::COUNT] = [RED, STEEL, ORANGE, SKY, TEAL, VIOLET];

/// The roads and the towers. The fortress is red if it is the enemy's.
pub fn defence_plan(
    canvas: &mut Canvas,
    map: &Map,
    towers: &[Tower],
    is_enemys: bool,
    x: i32,
    y: i32,
) {
    let area = Rect::new(x, y, MINIATURE_PX, MINIATURE_PX);
    let square = |cell: Cell| {
        Rect::new(x + SCALE * i32::from(cell.x), y + SCALE * i32::from(cell.y), SCALE, SCALE)
    };
    canvas.fill(area, INK);
    for cell in Cell::all() {
        if map.is_fortress(cell) {
            canvas.fill(square(cell), if is_enemys { BLOOD } else { SEA });
        } else if map.is_road(cell) {
            canvas.fill(square(cell), SLATE);
        }
    }
    for tower in towers {
        let color = match tower.ticks_since_shot() {
            _ if tower.jammed > 0 => ASH,
            Some(..2) => MIST,
            _ => TOWERS[tower.kind.index()],
        };
        canvas.fill(Rect { w: 3, h: 3, ..square(tower.cell) }, color);
    }
}

/// A [`defence_plan`] with the attackers on it, which are the brightest things in it.
pub fn miniature(canvas: &mut Canvas, field: &Field, is_enemys: bool, x: i32, y: i32) {
    let area = Rect::new(x, y, MINIATURE_PX, MINIATURE_PX);
    defence_plan(canvas, field.map(), field.towers(), is_enemys, x, y);
    for attacker in field.attackers() {
        let shrunk = |pixels: i32| pixels * SCALE / CELL_PX;
        let spot = Rect::new(x + shrunk(attacker.at.x), y + shrunk(attacker.at.y), 2, 2);
        let (spot, color) = match attacker.layer {
            _ if attacker.crowned => (spot.moved(-1, -1).inset(-1, -1), GOLD),
            Layer::Air => (spot.inset(-1, 0).moved(0, -1).row(0, 1), CREAM),
            Layer::Ground => (spot, WHITE),
        };
        canvas.fill(spot.intersection(area), color);
    }
}

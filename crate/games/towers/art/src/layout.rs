//! Where the field and its cells lie on the screen.

use kit::{Point, Rect};
use towers::{CELL_PX, Cell, FIELD_PX};

/// The cells, and a spare column of pixels on each side of them.
pub const FIELD: Rect = Rect::new(0, 23, FIELD_PX + 2, FIELD_PX);
pub(crate) const CELLS: Rect = FIELD.inset(1, 0);

pub const fn cell_area(cell: Cell) -> Rect {
    Rect::new(
        CELLS.x + cell.x as i32 * CELL_PX,
        CELLS.y + cell.y as i32 * CELL_PX,
        CELL_PX,
        CELL_PX,
    )
}

/// The spare columns belong to the cells beside them.
pub fn cell_at(at: Point) -> Option<Cell> {
    let index = |offset: i32| (offset.clamp(0, FIELD_PX - 1) / CELL_PX) as u8;
    FIELD.contains(at).then(|| Cell::new(index(at.x - CELLS.x), index(at.y - CELLS.y)))
}

pub(crate) const fn on_screen(at: towers::Point) -> Point {
    Point::new(CELLS.x + at.x, CELLS.y + at.y)
}

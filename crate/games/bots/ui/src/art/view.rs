//! Where a map lies on the screen.

use bots::{BLOCK, Cell, Map};
use kit::{Point, Rect};

/// The part of a map that an area of the screen shows.
#[derive(Clone, Copy)]
pub struct View {
    pub area: Rect,
    /// Where the map's top left corner is on the screen.
    pub(super) origin: Point,
}

impl View {
    /// Centres a map that fits. A larger one is scrolled to keep `focus` near the middle.
    pub fn new(area: Rect, map: &Map, focus: Point) -> View {
        let scroll = |room: i32, blocks: i32, focus: i32| match room - blocks * BLOCK {
            spare @ 0.. => spare / 2,
            spare => ((room - BLOCK) / 2 - focus).clamp(spare, 0),
        };
        let x = area.x + scroll(area.w, map.width(), focus.x);
        let y = area.y + scroll(area.h, map.height(), focus.y);
        View { area, origin: Point::new(x, y) }
    }

    pub fn around(area: Rect, map: &Map, cell: Cell) -> View {
        View::new(area, map, Point::new(cell.column * BLOCK, cell.row * BLOCK))
    }

    /// The focus that would show the map this much further right and down.
    pub fn focus_after(self, by: Point) -> Point {
        let Rect { x, y, w, h } = self.area;
        let middle = Point::new(x + (w - BLOCK) / 2, y + (h - BLOCK) / 2);
        Point::new(middle.x - self.origin.x + by.x, middle.y - self.origin.y + by.y)
    }

    pub fn place(self, x: i32, y: i32) -> Point {
        Point::new(self.origin.x + x, self.origin.y + y)
    }

    pub fn block(self, cell: Cell) -> Rect {
        let at = self.place(cell.column * BLOCK, cell.row * BLOCK);
        Rect::new(at.x, at.y, BLOCK, BLOCK)
    }

    pub fn cell_at(self, at: Point) -> Cell {
        Cell::containing(at.x - self.origin.x, at.y - self.origin.y)
    }

    pub(super) fn cells(self) -> impl Iterator<Item = Cell> {
        let first = self.cell_at(Point::new(self.area.x, self.area.y));
        let last = self.cell_at(Point::new(self.area.right() - 1, self.area.bottom() - 1));
        let row = move |row| (first.column..=last.column).map(move |column| Cell::new(column, row));
        (first.row..=last.row).flat_map(row)
    }
}

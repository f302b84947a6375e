//! The whole board at once, at whatever size there is room for.

use kit::palette::{GOLD, INK};
use kit::{Frame, Point, Rect};
use mines::{Cell, Size};

use super::view::{FIELD, LARGEST, View};
use crate::art::{Face, Tile};

pub struct Chart {
    size: Size,
    pub area: Rect,
}

impl Chart {
    pub fn new(size: Size, room: Rect) -> Self {
        const PIXEL: i32 = 256;
        let (columns, rows) = (i32::from(size.width), i32::from(size.height));
        let fitting = (room.w * PIXEL / columns).min(room.h * PIXEL / rows).min(LARGEST * PIXEL);
        // Cells are whole pixels, unless they have to share them.
        let pitch = if fitting < PIXEL { fitting } else { fitting / PIXEL * PIXEL };
        let (w, h) = ((columns * pitch / PIXEL).max(1), (rows * pitch / PIXEL).max(1));
        Self { size, area: Rect::new(room.x + (room.w - w) / 2, room.y + (room.h - h) / 2, w, h) }
    }

    /// The nearest cell to a point.
    pub fn cell_at(&self, at: Point) -> Cell {
        let along = |offset: i32, length: i32, cells: u8| {
            ((2 * offset.clamp(0, length - 1) + 1) * i32::from(cells) / (2 * length)) as u8
        };
        Cell::new(
            along(at.x - self.area.x, self.area.w, self.size.width),
            along(at.y - self.area.y, self.area.h, self.size.height),
        )
    }

    pub fn draw(&self, frame: &mut Frame, face: &dyn Fn(Cell) -> Face) {
        let pitch = (self.area.w / i32::from(self.size.width)).max(1);
        for y in (self.area.y..self.area.bottom()).step_by(pitch as usize) {
            for x in (self.area.x..self.area.right()).step_by(pitch as usize) {
                let face = face(self.cell_at(Point::new(x, y)));
                Tile::new(Rect::new(x, y, pitch, pitch), face).draw(frame);
            }
        }
    }

    /// Frames the part that a view shows, unless that is all of it.
    pub fn draw_window(&self, frame: &mut Frame, view: View) {
        let (board, area) = (view.board(), self.area);
        let seen = board.intersection(FIELD);
        if seen == board {
            return;
        }
        let across = |x: i32| area.x + (x - board.x) * area.w / board.w;
        let down = |y: i32| area.y + (y - board.y) * area.h / board.h;
        let (x, y) = (across(seen.x), down(seen.y));
        let window = Rect::new(x, y, across(seen.right()) - x, down(seen.bottom()) - y);
        frame.outline(window.inset(-1, -1), INK);
        frame.outline(window, GOLD);
    }
}

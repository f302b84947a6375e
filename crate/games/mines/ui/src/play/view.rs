//! Which part of the board is on the screen, and how large.

use kit::{Point, Rect};
use mines::{Cell, Size};

/// The part of the screen between the two panels.
pub const FIELD: Rect = Rect::new(0, 36, 240, 240);
/// What shows beyond the board's edge, so that the edge can be told from more sea.
const MARGIN: i32 = 8;
/// The side of a cell, in pixels. Unless the player asks for small ones, a finger can hit it.
const SMALL: i32 = 14;
const FINGER: i32 = 24;
pub const LARGEST: i32 = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct View {
    size: Size,
    pub pitch: i32,
    /// Where the board's top left corner is on the screen.
    pub origin: Point,
}

impl View {
    pub fn new(size: Size, small_cells: bool, middle: Cell) -> Self {
        let fitting = (FIELD.w - 2 * MARGIN) / i32::from(size.width.max(size.height));
        let pitch = fitting.clamp(if small_cells { SMALL } else { FINGER }, LARGEST);
        let mut view = Self { size, pitch, origin: Point::default() };
        view.centre_on(middle);
        view
    }

    pub fn board(self) -> Rect {
        let (columns, rows) = (i32::from(self.size.width), i32::from(self.size.height));
        Rect::new(self.origin.x, self.origin.y, columns * self.pitch, rows * self.pitch)
    }

    pub fn place(self, cell: Cell) -> Rect {
        Rect::new(self.origin.x, self.origin.y, self.pitch, self.pitch)
            .moved(i32::from(cell.x) * self.pitch, i32::from(cell.y) * self.pitch)
    }

    pub fn cell_at(self, at: Point) -> Option<Cell> {
        self.board().intersection(FIELD).contains(at).then(|| self.nearest(at))
    }

    pub fn nearest(self, at: Point) -> Cell {
        let along =
            |offset: i32, cells: u8| (offset / self.pitch).clamp(0, i32::from(cells) - 1) as u8;
        Cell::new(
            along(at.x - self.origin.x, self.size.width),
            along(at.y - self.origin.y, self.size.height),
        )
    }

    /// The cells of which any part shows, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let first = self.nearest(Point::new(FIELD.x, FIELD.y));
        let last = self.nearest(Point::new(FIELD.right() - 1, FIELD.bottom() - 1));
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Cell::new(x, y)))
    }

    pub fn shows_whole(self, cell: Cell) -> bool {
        self.place(cell).intersection(FIELD) == self.place(cell)
    }

    /// Moves the board, as far as its edges allow. A side that fits stays in the middle.
    pub fn pan(&mut self, dx: i32, dy: i32) {
        let keep = |offset: i32, room: i32, length: i32| match room - length {
            spare @ 0.. => spare / 2,
            lack => offset.clamp(lack - MARGIN, MARGIN),
        };
        let board = self.board().moved(dx, dy);
        self.origin.x = FIELD.x + keep(board.x - FIELD.x, FIELD.w, board.w);
        self.origin.y = FIELD.y + keep(board.y - FIELD.y, FIELD.h, board.h);
    }

    pub fn centre_on(&mut self, cell: Cell) {
        let (from, to) = (self.place(cell).centre(), FIELD.centre());
        self.pan(to.x - from.x, to.y - from.y);
    }

    /// Pans just enough to show a cell and the two rings of cells that can tell about it.
    pub fn follow(&mut self, cell: Cell) {
        let wanted = self.place(cell).inset(-2 * self.pitch, -2 * self.pitch);
        self.pan(
            (FIELD.x - wanted.x).max(0) + (FIELD.right() - wanted.right()).min(0),
            (FIELD.y - wanted.y).max(0) + (FIELD.bottom() - wanted.bottom()).min(0),
        );
    }
}

//! Where the mines lie.

use crate::{Cell, Grid, Size};

/// A layout of mines with at least one safe cell, and perhaps a safe cell to start from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    mines: Grid<bool>,
    first: Option<Cell>,
}

impl Board {
    /// Returns `None` if no cell is safe, or if `first` is not one of the safe cells.
    pub fn new(mines: Grid<bool>, first: Option<Cell>) -> Option<Self> {
        let playable = match first {
            Some(cell) => mines.size().contains(cell) && !mines[cell],
            None => mines.count(false) > 0,
        };
        playable.then_some(Self { mines, first })
    }

    pub fn size(&self) -> Size {
        self.mines.size()
    }

    pub fn mines(&self) -> &Grid<bool> {
        &self.mines
    }

    pub fn mine_count(&self) -> usize {
        self.mines.count(true)
    }

    pub fn first(&self) -> Option<Cell> {
        self.first
    }

    pub fn is_mine(&self, cell: Cell) -> bool {
        self.mines[cell]
    }

    /// How many of the cell's neighbours are mines.
    pub fn number(&self, cell: Cell) -> u8 {
        self.mines.count_around(cell, true)
    }

    /// Whether the cell is safe and has no mine beside it.
    pub fn is_blank(&self, cell: Cell) -> bool {
        !self.is_mine(cell) && self.number(cell) == 0
    }

    /// The 3BV: the fewest clicks that open every safe cell without chords.
    pub fn bbbv(&self) -> usize {
        let mut open = Grid::filled(self.size(), false);
        // Blanks go first, because they open the numbers around them for nothing.
        let blanks = self.size().cells().filter(|&cell| self.is_blank(cell));
        let safe = self.size().cells().filter(|&cell| !self.is_mine(cell));
        let mut clicks = 0;
        for cell in blanks.chain(safe) {
            clicks += usize::from(!open[cell]);
            self.flood(cell, |reached| !std::mem::replace(&mut open[reached], true));
        }
        clicks
    }

    /// Flood fill from `start`, which spreads from every blank that `open` accepts.
    pub(crate) fn flood(&self, start: Cell, mut open: impl FnMut(Cell) -> bool) {
        let mut waiting = vec![start];
        while let Some(cell) = waiting.pop() {
            if open(cell) && self.is_blank(cell) {
                waiting.extend(self.size().neighbours(cell));
            }
        }
    }
}

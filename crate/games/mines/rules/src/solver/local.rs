//! Deductions from one number, from two that overlap, and from the count of mines.
//!
//! The solver holds the true layout, but decides *which* cells are certain only from what a
//! player sees. The layout then says what each of them is.

use crate::{Cell, Grid, Size};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Known {
    Nothing,
    Mine,
    /// Proved safe, but its number is not seen.
    Safe,
    Open,
}

/// What a cell's number says once the known neighbours are taken away.
#[derive(Clone, Copy, PartialEq)]
struct Clue {
    /// The unknown neighbours, as bits of an 8×8 window whose top left is the cell's top left
    /// neighbour. Two clues are compared by shifting one window over the other.
    unknown: u64,
    mines: u8,
}

fn window_bit(centre: Cell, near: Cell) -> u64 {
    1 << ((near.y + 1 - centre.y) * 8 + (near.x + 1 - centre.x))
}

pub struct Solver {
    mines: Grid<bool>,
    known: Grid<Known>,
    clues: Grid<Clue>,
    /// What a cell becomes when it is proved safe.
    proved_safe: Known,
    unknown_cells: usize,
    unknown_mines: usize,
    /// Open cells whose clue has changed since it was last read alone, and beside others.
    unread: Vec<Cell>,
    uncompared: Vec<Cell>,
}

impl Solver {
    /// A solver that plays: it opens `first`, and every cell that it proves safe.
    pub fn opening(mines: Grid<bool>, first: Cell) -> Self {
        let mut solver = Self::new(mines);
        solver.settle(first);
        solver
    }

    /// A solver for hints: it sees the `open` cells and opens no more.
    pub fn watching(mines: Grid<bool>, open: impl Iterator<Item = Cell>) -> Self {
        let mut solver = Self::new(mines);
        open.for_each(|cell| solver.settle(cell));
        solver.proved_safe = Known::Safe;
        solver
    }

    fn new(mines: Grid<bool>) -> Self {
        let size = mines.size();
        let mut clues = Grid::filled(size, Clue { unknown: 0, mines: 0 });
        for cell in size.cells() {
            for near in size.neighbours(cell) {
                clues[cell].unknown |= window_bit(cell, near);
                clues[cell].mines += u8::from(mines[near]);
            }
        }
        Self {
            known: Grid::filled(size, Known::Nothing),
            clues,
            proved_safe: Known::Open,
            unknown_cells: size.area(),
            unknown_mines: mines.count(true),
            unread: Vec::new(),
            uncompared: Vec::new(),
            mines,
        }
    }

    pub fn size(&self) -> Size {
        self.mines.size()
    }

    pub fn mines(&self) -> &Grid<bool> {
        &self.mines
    }

    pub fn known(&self, cell: Cell) -> Known {
        self.known[cell]
    }

    pub fn unknown_mines(&self) -> usize {
        self.unknown_mines
    }

    pub fn is_done(&self) -> bool {
        self.unknown_cells == 0
    }

    /// The open cells that still have unknown neighbours.
    pub fn frontier(&self) -> impl Iterator<Item = Cell> {
        self.size().cells().filter(|&cell| self.is_frontier(cell))
    }

    pub fn is_frontier(&self, cell: Cell) -> bool {
        self.known[cell] == Known::Open && self.clues[cell].unknown != 0
    }

    pub fn unknown_around(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.size().neighbours(cell).filter(|&near| self.known[near] == Known::Nothing)
    }

    /// How many of the cell's unknown neighbours are mines.
    pub fn mines_around(&self, cell: Cell) -> u8 {
        self.clues[cell].mines
    }

    /// Takes a cell as proved.
    pub fn settle(&mut self, cell: Cell) {
        if self.known[cell] != Known::Nothing {
            return;
        }
        let mine = self.mines[cell];
        self.known[cell] = if mine { Known::Mine } else { self.proved_safe };
        self.unknown_cells -= 1;
        self.unknown_mines -= usize::from(mine);
        self.note_change(cell);
        for near in self.size().neighbours(cell) {
            self.clues[near].unknown &= !window_bit(near, cell);
            self.clues[near].mines -= u8::from(mine);
            self.note_change(near);
        }
    }

    /// Adds or removes the mine of an unknown cell. What is known stays true, but it may no longer
    /// be provable from the first cell.
    pub fn flip(&mut self, cell: Cell) {
        self.mines[cell] = !self.mines[cell];
        let change: i8 = if self.mines[cell] { 1 } else { -1 };
        self.unknown_mines = self.unknown_mines.wrapping_add_signed(change.into());
        for near in self.size().neighbours(cell) {
            self.clues[near].mines = self.clues[near].mines.wrapping_add_signed(change);
            self.note_change(near);
        }
    }

    /// Settles cells until nothing more follows, trying the cheaper rules first.
    pub fn deduce(&mut self) {
        loop {
            if let Some(cell) = self.unread.pop() {
                self.read(cell);
            } else if let Some(cell) = self.uncompared.pop() {
                self.compare(cell);
            } else {
                break;
            }
        }
        if self.unknown_mines == 0 || self.unknown_mines == self.unknown_cells {
            self.size().cells().for_each(|cell| self.settle(cell));
        }
    }

    fn note_change(&mut self, cell: Cell) {
        if self.is_frontier(cell) {
            self.unread.push(cell);
        }
    }

    /// A number with no mines left, or no room to spare, decides all its neighbours.
    fn read(&mut self, cell: Cell) {
        let Clue { unknown, mines } = self.clues[cell];
        if mines == 0 || u32::from(mines) == unknown.count_ones() {
            self.settle_window(cell, 1, unknown);
        } else {
            self.uncompared.push(cell);
        }
    }

    /// If one number exceeds another by as many cells as it alone touches, those cells are mines,
    /// and the cells that only the other touches are safe.
    fn compare(&mut self, cell: Cell) {
        if !self.is_frontier(cell) {
            return;
        }
        let shifted = |clue: Clue, dx: i8, dy: i8| clue.unknown << ((dy + 2) * 8 + dx + 2);
        for (dx, dy) in (-2..=2).flat_map(|dy| (-2..=2).map(move |dx| (dx, dy))) {
            let Some(other) = self.size().step(cell, dx, dy).filter(|&at| self.is_frontier(at))
            else {
                continue;
            };
            let (ours, theirs) = (self.clues[cell], self.clues[other]);
            let (our_cells, their_cells) = (shifted(ours, 0, 0), shifted(theirs, dx, dy));
            let excess = i64::from(ours.mines) - i64::from(theirs.mines);
            if excess == (our_cells & !their_cells).count_ones().into()
                || -excess == (their_cells & !our_cells).count_ones().into()
            {
                self.settle_window(cell, 3, our_cells ^ their_cells);
            }
        }
    }

    /// Settles the cells of a window that starts `margin` cells above and left of `centre`.
    fn settle_window(&mut self, centre: Cell, margin: i8, mut window: u64) {
        while window != 0 {
            let bit = window.trailing_zeros() as i8;
            window &= window - 1;
            if let Some(cell) = self.size().step(centre, bit % 8 - margin, bit / 8 - margin) {
                self.settle(cell);
            }
        }
    }
}

//! What a player can work out without guessing.
//!
//! [`Solver`] reasons as people do, from one number or two that overlap, and is fast enough to
//! sit inside the generator. [`exact`] finds everything else that follows from the numbers and
//! the count of mines.

mod counts;
mod exact;
mod local;

pub(crate) use local::{Known, Solver};

use crate::{Board, Cell, Grid};

/// Caps on the exact search, in its units of work. Minesweeper is NP-hard, so some cap is needed.
const VERDICT_EFFORT: usize = 40_000_000;
const HINT_EFFORT: usize = 400_000;

/// Whether the board can be cleared from `first` by deduction alone. `None` means that it was too
/// tangled to tell within the limit of work.
pub fn no_guess(board: &Board, first: Cell) -> Option<bool> {
    if board.is_mine(first) {
        return Some(false);
    }
    let mut solver = Solver::opening(board.mines().clone(), first);
    let mut effort = VERDICT_EFFORT;
    loop {
        solver.deduce();
        if solver.is_done() {
            return Some(true);
        }
        let certain = exact::certain_cells(&solver, &mut effort)?;
        if certain.is_empty() {
            return Some(false);
        }
        certain.into_iter().for_each(|cell| solver.settle(cell));
    }
}

/// How hard it is to see that a covered cell is safe.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Difficulty {
    Plain,
    Deep,
    Guess,
}

/// Rates every cell, for a player who sees the numbers of the cells that are `open`.
pub(crate) fn difficulties(board: &Board, open: impl Iterator<Item = Cell>) -> Grid<Difficulty> {
    let mut solver = Solver::watching(board.mines().clone(), open);
    solver.deduce();
    let mut rated = Grid::filled(board.size(), Difficulty::Guess);
    for cell in board.size().cells().filter(|&cell| solver.known(cell) == Known::Safe) {
        rated[cell] = Difficulty::Plain;
    }
    let mut effort = HINT_EFFORT;
    for cell in exact::certain_cells(&solver, &mut effort).unwrap_or_default() {
        rated[cell] = Difficulty::Deep;
    }
    rated
}

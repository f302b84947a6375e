//! Generates boards.
//!
//! Few random boards of any size can be cleared without a guess, so instead of drawing again the
//! generator repairs: it plays the board, and wherever it is stuck it moves a few mines so that
//! one number decides its neighbours. A repair can spoil an earlier deduction, so a board is
//! accepted only after a whole pass that needed none.

use crate::random::Random;
use crate::solver::{Known, Solver};
use crate::{Board, Cell, Grid, Size};

/// The work that one board may take, in cells visited. Each pass or repair visits them all.
const EFFORT: usize = 5_000_000;
/// A layout that is still not settled after this many passes is drawn afresh.
const PASSES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    #[error("{mines} mines leave no safe cell among {cells}")]
    TooManyMines { mines: usize, cells: usize },
    #[error("no board without guesses was found at this density; ask for fewer mines")]
    TooDense,
}

/// A seeded source of boards of one size.
pub struct Generator {
    size: Size,
    mines: usize,
    random: Random,
}

impl Generator {
    pub fn new(size: Size, mines: usize, seed: u64) -> Result<Self, GenerateError> {
        if mines >= size.area() {
            return Err(GenerateError::TooManyMines { mines, cells: size.area() });
        }
        Ok(Self { size, mines, random: Random::new(seed) })
    }

    /// A board that needs no guess, from a first cell of the generator's choosing.
    pub fn next_board(&mut self) -> Result<Board, GenerateError> {
        let x = self.random.below(self.size.width.into()) as u8;
        let y = self.random.below(self.size.height.into()) as u8;
        self.no_guess(Cell::new(x, y), &[])
    }

    /// A purely random board, in which only `first` and the `spared` cells are sure to be safe.
    pub(crate) fn classic(&mut self, first: Cell, spared: &[Cell]) -> Board {
        let usable = self.usable([first].iter().chain(spared).copied());
        finish(self.scatter(&usable), first)
    }

    /// A board that can be cleared from `first`, with no mine on the `spared` cells.
    pub(crate) fn no_guess(
        &mut self,
        first: Cell,
        spared: &[Cell],
    ) -> Result<Board, GenerateError> {
        let spared = [first].into_iter().chain(spared.iter().copied());
        let usable = self.usable(spared.chain(self.size.neighbours(first)));
        // A huge board needs more repairs than that even at an easy density.
        let mut steps = (EFFORT / self.size.area()).max(self.size.area() / 32);
        loop {
            let mut mines = self.scatter(&usable);
            for _ in 0..PASSES {
                let mut solver = Solver::opening(mines, first);
                let mut repaired = false;
                mines = loop {
                    steps = steps.checked_sub(1).ok_or(GenerateError::TooDense)?;
                    solver.deduce();
                    if solver.is_done() && !repaired {
                        return Ok(finish(solver.mines().clone(), first));
                    } else if solver.is_done() {
                        break solver.mines().clone();
                    }
                    repaired = true;
                    if let Some(reshuffled) = self.repair(&mut solver, &usable) {
                        break reshuffled;
                    }
                };
            }
        }
    }

    /// Where mines may lie. The `spared` cells are left out, in order, while there is room.
    fn usable(&self, spared: impl Iterator<Item = Cell>) -> Grid<bool> {
        let mut usable = Grid::filled(self.size, true);
        let mut room = self.size.area() - self.mines;
        for cell in spared {
            if room > 0 && std::mem::replace(&mut usable[cell], false) {
                room -= 1;
            }
        }
        usable
    }

    fn scatter(&mut self, usable: &Grid<bool>) -> Grid<bool> {
        let mut free: Vec<Cell> = self.size.cells().filter(|&cell| usable[cell]).collect();
        let mut mines = Grid::filled(self.size, false);
        for cell in (0..self.mines).filter_map(|_| self.random.take(&mut free)) {
            mines[cell] = true;
        }
        mines
    }

    /// Gets a stuck solver going again. It trades mines with unknown cells where it can, which
    /// lets the pass go on. Otherwise it disturbs what is known, and returns the layout to start
    /// a new pass from.
    fn repair(&mut self, solver: &mut Solver, usable: &Grid<bool>) -> Option<Grid<bool>> {
        let (patch, from_mine) = self.choose_patch(solver);
        let mines = solver.mines();
        let mut moving = patch.clone();
        moving.retain(|&cell| mines[cell] == from_mine && usable[cell]);
        let (mut unknown, mut known): (Vec<Cell>, Vec<Cell>) = (self.size.cells())
            .filter(|&cell| mines[cell] != from_mine && usable[cell] && !patch.contains(&cell))
            .partition(|&cell| solver.known(cell) == Known::Nothing);

        let undecided = moving.iter().all(|&cell| solver.known(cell) == Known::Nothing);
        if undecided && (1..=unknown.len()).contains(&moving.len()) {
            for cell in moving {
                solver.flip(cell);
                solver.flip(self.random.take(&mut unknown)?);
            }
            return None;
        }
        let mut mines = mines.clone();
        known.append(&mut unknown);
        for cell in moving {
            if let Some(partner) = self.random.take(&mut known) {
                (mines[cell], mines[partner]) = (mines[partner], mines[cell]);
            }
        }
        Some(mines)
    }

    /// Picks cells to make all alike, and whether that is by taking their mines away.
    fn choose_patch(&mut self, solver: &Solver) -> (Vec<Cell>, bool) {
        let Some(number) = self.random.take(&mut solver.frontier().collect()) else {
            // Mines have walled in what is open, so breach the wall.
            let borders_unknown = |cell| solver.unknown_around(cell).next().is_some();
            let wall = (self.size.cells())
                .filter(|&cell| solver.known(cell) == Known::Mine && borders_unknown(cell));
            return (self.random.take(&mut wall.collect()).into_iter().collect(), true);
        };
        let patch: Vec<Cell> = solver.unknown_around(number).collect();
        // The fewer moves are the likelier, which keeps mines from being swept into one corner.
        let empty = self.random.below(patch.len()) >= solver.mines_around(number).into();
        (patch, empty)
    }
}

fn finish(mines: Grid<bool>, first: Cell) -> Board {
    Board::new(mines, Some(first)).expect("the first cell is spared before any other")
}

//! Help: a cross on a safe cell, for a price in time (rules 7 and 8).

use super::{Cover, Game};
use crate::Cell;
use crate::solver::difficulties;

pub const HELPS: usize = 7;
pub const HELP_SECONDS: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HelpRefusal {
    GameOver,
    SwitchedOff,
    NoneLeft,
    /// Every safe cell is open or has a cross.
    NothingToShow,
}

impl Game {
    pub fn help_on(&self) -> bool {
        self.help_on
    }

    pub fn switch_help(&mut self, on: bool) {
        self.help_on = on;
    }

    pub fn helps_left(&self) -> usize {
        HELPS - self.crosses.len()
    }

    pub fn has_cross(&self, cell: Cell) -> bool {
        self.crosses.contains(&cell) && self.covers[cell] != Cover::Open
    }

    /// Puts a cross on a safe covered cell, and takes away a flag that was wrongly on it. Of cells
    /// that are equally good, it takes the nearest to where the player is `looking`.
    pub fn help(&mut self, looking: Cell) -> Result<Cell, HelpRefusal> {
        if self.is_over() {
            return Err(HelpRefusal::GameOver);
        } else if !self.help_on {
            return Err(HelpRefusal::SwitchedOff);
        } else if self.helps_left() == 0 {
            return Err(HelpRefusal::NoneLeft);
        }
        let cell = self.best_cross(looking).ok_or(HelpRefusal::NothingToShow)?;
        self.crosses.push(cell);
        self.covers[cell] = Cover::Covered;
        if self.board.is_none() {
            self.lay_around(cell);
        }
        self.judge();
        Ok(cell)
    }

    fn best_cross(&self, looking: Cell) -> Option<Cell> {
        let cells = || self.size().cells();
        let Some(board) = &self.board else {
            return cells().min_by_key(|cell| cell.distance(looking));
        };
        let difficulty = difficulties(board, cells().filter(|&at| self.covers[at] == Cover::Open));
        cells()
            .filter(|&at| !board.is_mine(at) && self.covers[at] != Cover::Open)
            .filter(|at| !self.crosses.contains(at))
            .min_by_key(|&at| {
                let is_first = board.first() == Some(at);
                (!board.is_blank(at), !is_first, difficulty[at], at.distance(looking))
            })
    }
}

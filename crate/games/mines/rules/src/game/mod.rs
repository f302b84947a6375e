//! One game: opening, flagging, chording and the clock.

mod help;
mod save;

use serde::{Deserialize, Serialize};

use help::HELP_SECONDS;
pub use help::{HELPS, HelpRefusal};

use crate::{Board, Cell, Generator, Grid, Mode, Rank, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cover {
    Covered,
    Flagged,
    Open,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    /// No cell is open yet, and the clock has not started.
    Ready,
    Running,
    Won,
    Lost,
}

/// Where a game's board comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    NoGuess(Mode),
    Classic(Mode),
    /// A board without guesses was asked for, but the mines were too dense to find one.
    TooDense(Mode),
    /// From a link, a file or an earlier game, or shared before the end.
    Given,
}

/// What a move did, for animation and sound.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Nothing,
    Opened(Vec<Cell>),
    Flagged,
    Unflagged,
    /// The first cell chosen on a given board was a mine, and was flagged instead.
    Spared,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    origin: Origin,
    seed: u64,
    mine_count: usize,
    /// Laid when it is first needed, around the first cell or the first cross.
    board: Option<Board>,
    covers: Grid<Cover>,
    /// The cells that Help has shown to be safe: one for each help used.
    crosses: Vec<Cell>,
    help_on: bool,
    status: Status,
    played_ms: u32,
}

impl Game {
    pub fn new(mode: Mode, no_guess: bool, help_on: bool, seed: u64) -> Self {
        let origin = if no_guess { Origin::NoGuess(mode) } else { Origin::Classic(mode) };
        Self { seed, ..Self::covered(origin, mode.size(), mode.mines()) }.begin(help_on)
    }

    /// A game on exactly this board. It does not count for a top ten.
    pub fn on_board(board: Board, help_on: bool) -> Self {
        let game = Self::covered(Origin::Given, board.size(), board.mine_count());
        Self { board: Some(board), ..game }.begin(help_on)
    }

    fn covered(origin: Origin, size: Size, mine_count: usize) -> Self {
        Self {
            origin,
            seed: 0,
            mine_count,
            board: None,
            covers: Grid::filled(size, Cover::Covered),
            crosses: Vec::new(),
            help_on: false,
            status: Status::Ready,
            played_ms: 0,
        }
    }

    fn begin(mut self, help_on: bool) -> Self {
        self.help_on = help_on;
        // With help off this is refused, and the game starts without a cross (rule 7).
        let _ = self.help(self.size().centre());
        self
    }

    pub fn size(&self) -> Size {
        self.covers.size()
    }

    pub fn origin(&self) -> Origin {
        self.origin
    }

    pub fn status(&self) -> Status {
        self.status
    }

    pub fn is_over(&self) -> bool {
        matches!(self.status, Status::Won | Status::Lost)
    }

    pub fn board(&self) -> Option<&Board> {
        self.board.as_ref()
    }

    pub fn cover(&self, cell: Cell) -> Cover {
        self.covers[cell]
    }

    /// `None` on a given board.
    pub fn mode(&self) -> Option<Mode> {
        match self.origin {
            Origin::NoGuess(mode) | Origin::Classic(mode) | Origin::TooDense(mode) => Some(mode),
            Origin::Given => None,
        }
    }

    /// The player can now look the mines up, so a win that is still to come does not count.
    pub fn give_away(&mut self) {
        if self.board.is_some() && !self.is_over() {
            self.origin = Origin::Given;
        }
    }

    /// The top ten that a win would count for.
    pub fn rank(&self) -> Option<Rank> {
        match self.mode()? {
            Mode::Fixed(rank) => Some(rank),
            Mode::Custom(_) => None,
        }
    }

    pub fn flags(&self) -> usize {
        self.covers.count(Cover::Flagged)
    }

    /// The mines less the flags, which is negative when there are too many flags.
    pub fn mines_left(&self) -> i32 {
        self.mine_count as i32 - self.flags() as i32
    }

    /// The time played, and that added by helps.
    pub fn milliseconds(&self) -> u32 {
        self.played_ms.saturating_add(self.crosses.len() as u32 * HELP_SECONDS * 1000)
    }

    pub fn seconds(&self) -> u32 {
        self.milliseconds() / 1000
    }

    pub fn pass_time(&mut self, milliseconds: u32) {
        if self.status == Status::Running {
            self.played_ms = self.played_ms.saturating_add(milliseconds);
        }
    }

    /// Opens a covered cell (rules 3 and 13).
    pub fn open(&mut self, cell: Cell) -> Outcome {
        if !self.can_play(cell, Cover::Covered) {
            return Outcome::Nothing;
        }
        if self.status == Status::Ready {
            if self.board.as_ref().is_none_or(|board| board.is_mine(cell)) {
                if self.origin == Origin::Given {
                    // Moving the mine would make it another board.
                    self.toggle_flag(cell);
                    return Outcome::Spared;
                }
                self.lay_around(cell);
            }
            self.status = Status::Running;
        }
        self.uncover(&[cell])
    }

    /// Sets or removes a flag (rule 5).
    pub fn toggle_flag(&mut self, cell: Cell) -> Outcome {
        let (cover, outcome) = if self.can_play(cell, Cover::Covered) {
            (Cover::Flagged, Outcome::Flagged)
        } else if self.can_play(cell, Cover::Flagged) {
            (Cover::Covered, Outcome::Unflagged)
        } else {
            return Outcome::Nothing;
        };
        self.covers[cell] = cover;
        self.judge();
        outcome
    }

    /// Opens the unflagged neighbours of a number that has as many flags beside it (rule 6).
    pub fn chord(&mut self, cell: Cell) -> Outcome {
        let satisfied =
            |board: &Board| board.number(cell) == self.covers.count_around(cell, Cover::Flagged);
        if self.can_play(cell, Cover::Open) && self.board.as_ref().is_some_and(satisfied) {
            self.uncover(&self.pressed_by(cell))
        } else {
            Outcome::Nothing
        }
    }

    /// The cells that go down while `cell` is pressed: itself, or a number's covered neighbours
    /// (rule 4).
    pub fn pressed_by(&self, cell: Cell) -> Vec<Cell> {
        let covered = |&cell: &Cell| self.can_play(cell, Cover::Covered);
        if self.can_play(cell, Cover::Open) {
            self.size().neighbours(cell).filter(covered).collect()
        } else {
            [cell].into_iter().filter(covered).collect()
        }
    }

    /// Whether a lost game shows this cell's flag as wrong.
    pub fn is_wrong_flag(&self, cell: Cell) -> bool {
        self.status == Status::Lost
            && self.covers[cell] == Cover::Flagged
            && self.board.as_ref().is_some_and(|board| !board.is_mine(cell))
    }

    fn can_play(&self, cell: Cell, cover: Cover) -> bool {
        !self.is_over() && self.size().contains(cell) && self.covers[cell] == cover
    }

    /// Lays the board so that `cell` is safe. If Help has laid one already, it is laid again
    /// around the same first cell, and what the crosses promised is kept.
    fn lay_around(&mut self, cell: Cell) {
        let size = self.size();
        let first = self.crosses.first().copied().unwrap_or(cell);
        let mut spared = [&[cell], &self.crosses[..]].concat();
        for &cross in &self.crosses {
            if self.board.as_ref().is_none_or(|board| board.is_blank(cross)) {
                spared.extend(size.neighbours(cross));
            }
        }
        let mut generator = Generator::new(size, self.mine_count, self.seed)
            .expect("every mode and every save that opens leaves a safe cell");
        if let Origin::NoGuess(mode) = self.origin {
            match generator.no_guess(first, &spared) {
                Ok(board) => return self.board = Some(board),
                Err(_) => self.origin = Origin::TooDense(mode),
            }
        }
        self.board = Some(generator.classic(first, &spared));
    }

    fn uncover(&mut self, cells: &[Cell]) -> Outcome {
        let Some(board) = &self.board else { return Outcome::Nothing };
        let mut opened = Vec::new();
        for &start in cells {
            board.flood(start, |cell| {
                let covered = self.covers[cell] == Cover::Covered;
                if covered {
                    self.covers[cell] = Cover::Open;
                    opened.push(cell);
                }
                covered
            });
        }
        self.judge();
        if opened.is_empty() { Outcome::Nothing } else { Outcome::Opened(opened) }
    }

    /// Ends the game if a mine is open, or if it is won in either way (rule 2).
    fn judge(&mut self) {
        let Some(board) = &self.board else { return };
        let cells = || board.mines().values().iter().zip(self.covers.values());
        if cells().any(|(&mine, &cover)| mine && cover == Cover::Open) {
            self.status = Status::Lost;
        } else if cells().all(|(&mine, &cover)| mine == (cover == Cover::Flagged))
            || cells().all(|(&mine, &cover)| mine || cover == Cover::Open)
        {
            self.status = Status::Won;
        }
    }
}

//! Mine Clearer without a screen: its rules, a solver, a generator of boards that never need a
//! guess, and the formats that boards travel in. The rule numbers are those of
//! `docs/mine-clearer.md`.

mod board;
pub mod format;
mod game;
mod generate;
mod grid;
mod mode;
mod random;
mod scores;
mod solver;

pub use board::Board;
pub use game::{Cover, Game, HELPS, HelpRefusal, Origin, Outcome, Status};
pub use generate::{GenerateError, Generator};
pub use grid::{Cell, Grid, Size};
pub use mode::{Custom, Mode, Rank};
pub use scores::{Entry, NAME_LENGTH, Scores};
pub use solver::no_guess;

//! Mine Clearer without a screen: its rules, a solver, a generator of boards that never need a
//! guess, and the formats that boards travel in.
//!
//! Start at [`Game`], which plays a [`Board`]. A board comes from the [`Generator`] or from
//! [`format::read`]. The rule numbers in comments are those of `docs/mine-clearer.md`.
//!
//! ```
//! let board = mines::format::read("00*\n000\n000")?;
//! let mut game = mines::Game::on_board(board, false);
//! game.open(mines::Cell::new(0, 2));
//! assert_eq!(game.status(), mines::Status::Won);
//! # Ok::<(), mines::format::BadBoard>(())
//! ```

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

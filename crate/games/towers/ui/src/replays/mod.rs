//! Replays: the list of recent matches, and watching one.

mod actions;
pub mod controls;
pub mod menu;
pub mod playback;
mod shelf;
mod unfinished;
mod viewer;

pub use actions::{share, try_again};
pub use shelf::{Shelf, age, verdict};
pub use viewer::Viewer;

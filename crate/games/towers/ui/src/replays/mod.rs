//! Replays: the list of recent matches, and watching one.

mod actions;
mod menu;
mod playback;
mod shelf;
mod unfinished;
mod viewer;

pub use actions::{share, try_again};
pub use shelf::Shelf;
pub use viewer::Viewer;

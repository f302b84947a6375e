//! Replays: the list of recent matches, and watching one.

mod menu;
mod playback;
mod shelf;
mod viewer;

pub use shelf::Shelf;
pub use viewer::Viewer;

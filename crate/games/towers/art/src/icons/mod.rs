//! Small pictures for bars, windows and results. All are made for a dark background.

mod actions;
mod emotes;
mod results;
mod stats;
mod traits;

pub use actions::*;
pub use emotes::EMOTES;
pub use results::*;
pub use stats::*;
pub use traits::*;

//! The Map Editor, and playing on maps that are not built in.
//!
//! Start at `shelf.rs`, which lists the player's maps. One of them opens in `editor/`, and
//! `page.rs` has all else that can be done with it. A link, a file or a surprise opens in
//! `preview.rs`, and is not kept unless the player asks. `choice.rs` is the Map row of the menus.

pub mod choice;
mod editor;
pub mod guide;
mod page;
mod preview;
mod prompts;
mod shelf;
pub mod trial;
mod wording;

pub use editor::UndoHistory;
pub use preview::Preview;
pub use shelf::Shelf;
pub use wording::{custom_name, short_name};

use kit::palette::{INK, SLATE};
use kit::{Frame, Rect};
use towers::MapPlan;

/// A map's picture in a frame.
pub fn draw_picture(frame: &mut Frame, area: Rect, plan: &MapPlan) {
    frame.rounded(area.inset(-3, -3), INK);
    frame.rounded(area.inset(-2, -2), SLATE);
    towers_art::preview_plan(frame, plan, area);
}

//! What the player sees of storage: the warning while saving fails, backups, and making room.

mod room;
mod saved_data;

pub use saved_data::SavedData;

use crate::words::saving as w;
use kit::palette::{INK, RED, WHITE};
use kit::{Environment, Frame, Rect, StorageProblem, Style, Text};

/// Why nothing is being saved, if so.
pub fn problem(env: &Environment) -> Option<Text> {
    env.storage_problem.map(|problem| match problem {
        StorageProblem::Full => w::FULL,
        StorageProblem::Denied => w::DENIED,
    })
}

/// A tag over every screen of every game, for as long as saving fails. Taps pass through it.
pub fn draw_warning(frame: &mut Frame) {
    if frame.env.storage_problem.is_some() {
        let style = Style::new(WHITE).bold().centred();
        let width = frame.text_width(&w::NOT_SAVING, style) + 10;
        let area = Rect::new(0, 22, width, 13);
        frame.rounded(area, INK);
        frame.rounded(area.inset(1, 1), RED);
        frame.label(area, &w::NOT_SAVING, style);
    }
}

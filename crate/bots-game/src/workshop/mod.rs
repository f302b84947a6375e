//! The player's own levels: the shelf they are kept on, and the screens that change them.

mod editor;
mod inspector;
mod meanings;
mod page;
mod plans;
mod project;
mod prompts;
mod shelf;
mod tools;

pub use project::Project;
pub use shelf::Shelf;

use kit::Context;

use crate::play::{Play, Source};
use crate::{Desk, Screen, wording};

/// Keeps the level from a link, and returns the screens that play it, or that show its mistake.
pub fn follow_link(code: &str, desk: &mut Desk, cx: &mut Context) -> Option<Vec<Box<dyn Screen>>> {
    let kept = bots::link::decode(code).map_err(wording::link_error);
    match kept.and_then(|text| Project::import(&text, cx)) {
        Ok(project) => desk.project = project,
        Err(why) => {
            desk.toast.refuse(why, cx);
            return None;
        }
    }
    let mut screens: Vec<Box<dyn Screen>> =
        vec![Box::new(Shelf::new(cx)), Box::new(page::Page::new(&desk.project, cx))];
    if let Some(level) = desk.project.level() {
        screens.push(Box::new(Play::new(level.clone(), Source::Own(desk.project.place()), cx)));
    }
    Some(screens)
}

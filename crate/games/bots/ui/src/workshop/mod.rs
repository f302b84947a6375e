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

use kit::{Context, Text};

use crate::play::{Play, Source};
use crate::{Desk, Screen, Step, wording};
use editor::Editor;
use page::Page;

/// What opens over a new level's page, unless the level has a mistake to show.
#[derive(Clone, Copy)]
pub enum Then {
    Look,
    Play,
    Edit,
}

pub fn follow_link(code: &str, desk: &mut Desk, cx: &mut Context) -> Step {
    match bots::link::decode(code) {
        Ok(text) => shelve(&text, Then::Play, desk, cx),
        Err(error) => refuse(wording::link_error(error), desk, cx),
    }
}

/// Puts a text on the shelf, and opens it there.
pub fn shelve(text: &str, then: Then, desk: &mut Desk, cx: &mut Context) -> Step {
    desk.project = match Project::import(text, cx) {
        Ok(project) => project,
        Err(why) => return refuse(why, desk, cx),
    };
    let project = &desk.project;
    let mut screens: Vec<Box<dyn Screen>> =
        vec![Box::new(Shelf::new(cx)), Box::new(Page::new(project, cx))];
    match (then, project.level()) {
        (Then::Look, _) | (_, None) => {}
        (Then::Edit, _) => screens.push(Box::new(Editor::new(project))),
        (Then::Play, Some(level)) => {
            screens.push(Box::new(Play::new(level.clone(), Source::Own(project.place()), cx)));
        }
    }
    Step::Jump(screens)
}

fn refuse(why: Text, desk: &mut Desk, cx: &mut Context) -> Step {
    desk.toast.refuse(why, cx);
    Step::Stay
}

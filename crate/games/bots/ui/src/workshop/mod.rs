//! The player's own levels: the shelf they are kept on, and the screens that change them.

mod editor;
mod inspector;
mod meanings;
mod page;
mod plans;
mod preview;
mod project;
mod prompts;
pub mod restore;
mod shelf;
mod tools;
mod typing;

pub use preview::reopen;
pub use project::Project;
pub use shelf::Shelf;

use kit::{Context, Text};

use crate::play::{Play, Source};
use crate::{Next, Screen, Shared, wording};
use editor::Editor;
use page::Page;
use preview::preview;

/// What opens over a new level's page, unless the level has a mistake to show.
#[derive(Clone, Copy)]
pub enum Then {
    Look,
    Play,
    Edit,
}

pub fn follow_link(code: &str, shared: &mut Shared, cx: &mut Context) -> Next {
    match bots::link::decode(code) {
        Ok(text) => preview(&text, Then::Play, shared, cx),
        Err(error) => refuse(wording::link_error(error), cx),
    }
}

/// Puts a text on the shelf, and opens it there.
pub fn shelve(text: &str, then: Then, shared: &mut Shared, cx: &mut Context) -> Next {
    shared.project = match Project::import(text, cx) {
        Ok(project) => project,
        Err(why) => return refuse(why, cx),
    };
    open(then, &shared.project, cx)
}

fn open(then: Then, project: &Project, cx: &Context) -> Next {
    let mut screens: Vec<Box<dyn Screen<Shared>>> =
        vec![Box::new(Shelf::new(cx)), Box::new(Page::new(project, cx))];
    match (then, project.level()) {
        (Then::Look, _) | (_, None) => {}
        (Then::Edit, _) => screens.push(Box::new(Editor::new(project))),
        (Then::Play, Some(level)) => {
            screens.push(Box::new(Play::new(level.clone(), Source::Own(project.place()), cx)));
        }
    }
    Next::Jump(screens)
}

fn refuse(why: Text, cx: &mut Context) -> Next {
    cx.refuse(why);
    Next::Stay
}

//! A level from a link or a file. It can be played, and joins My Levels only if the player asks.

use kit::widgets::{self, Choice, Menu, PAGE, Row};
use kit::{Context, Event, Frame};

use super::page::draw_summary;
use super::{Project, Shelf, Then, open, project, shelve};
use crate::play::{Play, Source};
use crate::records::Record;
use crate::words::{menus, workshop};
use crate::{Next, Screen, Shared};

/// Holds the level until the player leaves it, so that a reload or a duel's turn cannot lose it.
const KEY: &str = "bots.preview";

pub struct Preview {
    menu: Menu,
    /// It has no place on the shelf, and is never edited.
    project: Project,
}

/// Shows a text that came from outside, on its own page if My Levels already has the very same.
pub fn preview(text: &str, then: Then, shared: &mut Shared, cx: &mut Context) -> Next {
    if let Some(place) = project::place_of(text, cx) {
        shared.project = Project::open(place, cx);
        return open(then, &shared.project, cx);
    }
    cx.store(KEY, text.into());
    shared.preview_best = None;
    let project = Project::new(0, text);
    let play = project.level().filter(|_| matches!(then, Then::Play));
    let play = play.map(|level| Play::new(level.clone(), Source::Preview(None), cx));
    let mut screens: Vec<Box<dyn Screen<Shared>>> =
        vec![Box::new(Shelf::new(cx)), Box::new(Preview { menu: Menu::default(), project })];
    screens.extend(play.map(|play| Box::new(play) as _));
    Next::Jump(screens)
}

/// Goes back to the level that was being looked at when the game last closed.
pub fn reopen(shared: &mut Shared, cx: &mut Context) -> Next {
    let Some(text) = cx.stored(KEY).map(String::from) else { return Next::Stay };
    cx.forget(KEY);
    preview(&text, Then::Look, shared, cx)
}

impl Preview {
    fn rows(&self) -> Vec<Row> {
        let play = self.project.level().map(|_| menus::PLAY);
        play.into_iter().chain([workshop::ADD]).map(Row::new).collect()
    }

    fn add(&self, shared: &mut Shared, cx: &mut Context) -> Next {
        let next = shelve(self.project.text(), Then::Look, shared, cx);
        if !matches!(next, Next::Stay) {
            cx.forget(KEY);
            if let Some(ticks) = shared.preview_best {
                Record::Own(shared.project.place()).submit(ticks, cx);
            }
        }
        next
    }
}

impl Screen<Shared> for Preview {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        match (self.menu.handle(event, self.rows().len(), cx), self.project.level()) {
            (Some(Choice::Row(0)), Some(level)) => {
                Next::open(Play::new(level.clone(), Source::Preview(shared.preview_best), cx))
            }
            (Some(Choice::Row(_)), _) => self.add(shared, cx),
            (Some(Choice::Back), _) => {
                cx.forget(KEY);
                Next::BACK
            }
            _ => Next::Stay,
        }
    }

    fn draw(&self, shared: &Shared, frame: &mut Frame) {
        match self.project.level() {
            Some(_) => widgets::page(frame, "bots-preview", &workshop::PREVIEW),
            None => widgets::page(frame, "bots-mistake", &workshop::MISTAKE),
        }
        let summary = widgets::window(frame, PAGE.row(-1, 90));
        draw_summary(&self.project, shared.preview_best, frame, summary);
        self.menu.draw(frame, PAGE.row(93, Menu::height(2)), &self.rows());
        frame.paragraph(
            PAGE.row(152, 44).inset(12, 0),
            &workshop::PREVIEW_NOTE,
            widgets::QUIET.centred(),
        );
        widgets::back_button(frame);
    }
}

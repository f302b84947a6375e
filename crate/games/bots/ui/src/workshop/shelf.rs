//! The list of the player's levels.

use bots::MAX_FILE_BYTES;
use codec::letters::lowercase;
use kit::widgets::{self, Choice, Menu, PAGE, QUIET, Row};
use kit::{Context, Effect, Event, FileProblem, Frame, fill};

use super::page::Page;
use super::project::{self, Project};
use super::{Then, preview, shelve};
use crate::records::{self, Record};
use crate::words::{menus, workshop};
use crate::{Next, Screen, Shared, wording};

const EMPTY_ROOM: &str = include_str!("empty_room.txt");
/// New Level and Open File come before the levels.
const COMMANDS: usize = 2;

pub struct Shelf {
    menu: Menu,
    levels: Vec<(u16, Row)>,
}

impl Shelf {
    pub fn new(cx: &Context) -> Self {
        let entry = |(place, text)| {
            let project = Project::new(place, text);
            let value = match (project.level(), Record::Own(place).best(cx)) {
                (None, _) => workshop::HAS_MISTAKE,
                (_, Some(best)) => records::time(best),
                (Some(level), None) => fill!(workshop::BOT_COUNT, level.bots.len()),
            };
            (place, Row { foreign: true, ..Row::with_value(project.name(), value) })
        };
        let mut levels: Vec<_> = project::stored(cx).map(entry).collect();
        levels.sort_by_cached_key(|(_, row)| lowercase(row.label.get(cx.language())));
        Self { menu: Menu::default(), levels }
    }

    fn new_text(&self, cx: &Context) -> String {
        let name = |number: usize| fill!(workshop::NEW_NAME, number).get(cx.language()).to_owned();
        let taken = |name: &str| self.levels.iter().any(|(_, row)| row.label == name.into());
        let name = (1..).map(name).find(|name| !taken(name)).unwrap_or_default();
        format!("Name {name}\n{EMPTY_ROOM}")
    }
}

impl Screen<Shared> for Shelf {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        match event {
            Event::Shown => *self = Self { menu: self.menu, ..Self::new(cx) },
            Event::FileOpened(Ok(file)) => match bots::link::level_in(file) {
                Ok(text) if text.trim().is_empty() => cx.refuse(workshop::EMPTY_FILE),
                Ok(text) => return preview(&text, Then::Look, shared, cx),
                Err(error) => cx.refuse(wording::file_error(error)),
            },
            Event::FileOpened(Err(FileProblem::TooLarge)) => {
                cx.tell(wording::problem(&bots::Problem::TooLarge));
            }
            _ => {}
        }
        match self.menu.handle(event, COMMANDS + self.levels.len(), cx) {
            Some(Choice::Row(0)) => return shelve(&self.new_text(cx), Then::Edit, shared, cx),
            Some(Choice::Row(1)) => {
                cx.request(Effect::OpenFile { max_bytes: MAX_FILE_BYTES as u32 });
            }
            Some(Choice::Row(row)) => {
                shared.project = Project::open(self.levels[row - COMMANDS].0, cx);
                return Next::open(Page::new(&shared.project, cx));
            }
            Some(Choice::Back) => return Next::BACK,
            _ => {}
        }
        Next::Stay
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        widgets::page(frame, "bots-shelf", &menus::MY_LEVELS);
        let mut rows = vec![Row::new(workshop::NEW_LEVEL), Row::new(workshop::OPEN_FILE)];
        rows.extend(self.levels.iter().map(|(_, row)| row.clone()));
        self.menu.draw(frame, PAGE, &rows);
        if self.levels.is_empty() {
            frame.paragraph(
                PAGE.row(110, 66).inset(16, 0),
                &workshop::SHELF_EMPTY,
                QUIET.centred(),
            );
        }
        widgets::back_button(frame);
    }
}

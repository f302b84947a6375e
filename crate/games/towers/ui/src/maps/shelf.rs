//! The Map Editor's first screen: the ways to begin a map, and the player's own.

use super::editor::Editor;
use super::{Preview, wording};
use crate::screen::{Next, Shared};
use crate::store::{Draft, MAX_DRAFTS};
use crate::words::{maps as w, replays};
use kit::widgets::{self, Choice, Menu, PAGE, QUIET, Row, back_button};
use kit::{Context, Effect, Event, Frame, Screen, Text, fill};
use towers::{MAX_MAP_BYTES, MapPlan};

/// These rows come before the maps.
const COMMANDS: [Text; 4] = [w::NEW_MAP, w::SURPRISE_ME, replays::OPEN_FILE, replays::PASTE_LINK];

#[derive(Default)]
pub struct Shelf {
    menu: Menu,
    drafts: Vec<Draft>,
    any_unreadable: bool,
}

/// Refuses, and says why, if the player has all the maps that they may.
pub(super) fn has_room(cx: &mut Context) -> bool {
    let has_room = Draft::all(cx).len() < MAX_DRAFTS;
    if !has_room {
        cx.refuse(fill!(w::SHELF_FULL, MAX_DRAFTS));
    }
    has_room
}

impl Shelf {
    fn new_map(&self, cx: &Context) -> Next {
        let name = |number: usize| fill!(w::NEW_NAME, number).get(cx.language()).to_owned();
        let is_free = |name: &String| self.drafts.iter().all(|draft| draft.plan.name != *name);
        let name = (1..).map(name).find(is_free).unwrap_or_default();
        Next::open(Editor::new(Draft::new(MapPlan { name, ..MapPlan::default() }, cx)))
    }

    fn choose(&self, row: usize, cx: &mut Context) -> Next {
        match row {
            0 if has_room(cx) => return self.new_map(cx),
            0 => {}
            1 => return Next::open(Preview::surprise(cx)),
            2 => cx.request(Effect::OpenFile { max_bytes: MAX_MAP_BYTES as u32 }),
            3 => {
                let [title, note] =
                    [replays::PASTE_LINK, w::PASTE_HINT].map(|it| it.get(cx.language()).into());
                cx.request(Effect::EditText { title, note, text: String::new(), line: 1 });
            }
            _ => return Next::open(Editor::new(self.drafts[row - COMMANDS.len()].clone())),
        }
        Next::Stay
    }
}

impl Screen<Shared> for Shelf {
    fn handle(&mut self, event: &Event, _: &mut Shared, cx: &mut Context) -> Next {
        match event {
            Event::Shown => {
                (self.drafts, self.any_unreadable) = (Draft::all(cx), Draft::any_unreadable(cx));
            }
            Event::FileOpened(Ok(file)) => return Preview::read(&file.text, cx),
            Event::Edited { text, accepted: true } => return Preview::read(text, cx),
            _ => {}
        }
        match self.menu.handle(event, COMMANDS.len() + self.drafts.len(), cx) {
            Some(Choice::Row(row)) => self.choose(row, cx),
            Some(Choice::Back) => Next::BACK,
            _ => Next::Stay,
        }
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        widgets::page(frame, "maps", &w::MAP_EDITOR);
        let row = |draft: &Draft| {
            let is_ready = draft.typing.is_none() && draft.map().is_some();
            let state = if is_ready { w::READY } else { w::UNFINISHED };
            Row { foreign: true, ..Row::with_value(wording::name(&draft.plan), state) }
        };
        let rows: Vec<_> =
            COMMANDS.into_iter().map(Row::new).chain(self.drafts.iter().map(row)).collect();
        self.menu.draw(frame, PAGE.row(0, 264), &rows);
        let note = match self.drafts.len() {
            _ if self.any_unreadable => w::UNREADABLE,
            0 => w::SHELF_EMPTY,
            count => fill!(w::COUNT, count, MAX_DRAFTS),
        };
        frame.paragraph(PAGE.row(266, 22), &note, QUIET.shadowed().centred());
        back_button(frame);
    }
}

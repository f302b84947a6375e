//! An unfinished solo or computer match among the replays: it can be watched or played on.

use super::Viewer;
use crate::local::Local;
use crate::screen::{Next, Shared};
use crate::store::SavedMatch;
use crate::words::{menus, play};
use kit::widgets::{self, Choice, Menu, Row};
use kit::words::common;
use kit::{Context, Event, Frame, Screen, Text};

const ROWS: [Text; 3] = [play::WATCH_REPLAY, menus::CONTINUE_MATCH, common::BACK];

pub struct Unfinished {
    pub saved: SavedMatch,
    pub menu: Menu,
}

impl Screen<Shared> for Unfinished {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        let ui = &mut shared.ui(cx);
        match self.menu.handle(event, ROWS.len(), ui.cx) {
            Some(Choice::Row(1)) if ui.store.unshelve(self.saved.id, ui.cx) => Local::resume(ui),
            // The viewer says what is wrong with a match that cannot be played on.
            Some(Choice::Row(0 | 1)) => match Viewer::saved(&self.saved, ui) {
                Next::Open(viewer) => Next::Replace(1, viewer),
                next => next,
            },
            Some(Choice::Row(_) | Choice::Back) => Next::BACK,
            _ => Next::Stay,
        }
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        let height = Menu::height(ROWS.len());
        let list = widgets::dialog(frame, "replay-unfinished", &menus::UNFINISHED, height);
        self.menu.draw(frame, list, &ROWS.map(Row::new));
    }

    fn is_dialog(&self) -> bool {
        true
    }
}

//! Makes room by deleting replays that are not pinned.

use crate::screen::{Next, Shared, Ui};
use crate::words::saving as w;
use kit::widgets::{self, Choice, Menu, Row};
use kit::words::common;
use kit::{Context, Event, Frame, Screen, Text, fill};

pub struct MakeRoom {
    menu: Menu,
    unpinned: usize,
    kilobytes: usize,
}

impl MakeRoom {
    pub fn new(ui: &Ui) -> Self {
        let mut replays = ui.store.replays(ui.cx);
        replays.retain(|saved| !saved.is_pinned);
        let bytes: usize = replays.iter().map(|saved| saved.replay.len()).sum();
        Self { menu: Menu::default(), unpinned: replays.len(), kilobytes: bytes.div_ceil(1000) }
    }

    /// Each with how many replays it leaves. The harmless one is first.
    fn entries(&self) -> Vec<(Text, usize)> {
        let mut entries = vec![(common::BACK, self.unpinned)];
        if self.unpinned > 1 {
            entries.push((w::DELETE_HALF, self.unpinned / 2));
        }
        if self.unpinned > 0 {
            entries.push((w::DELETE_ALL, 0));
        }
        entries
    }
}

impl Screen<Shared> for MakeRoom {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        let entries = self.entries();
        match self.menu.handle(event, entries.len(), cx) {
            Some(Choice::Row(0) | Choice::Back) => {}
            Some(Choice::Row(row)) => {
                let kept = entries[row].1;
                shared.store.make_room(kept, cx);
                cx.tell(fill!(w::DELETED, self.unpinned - kept));
            }
            _ => return Next::Stay,
        }
        Next::BACK
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        let note = match self.unpinned {
            0 => w::NOTHING_TO_DELETE,
            count => fill!(w::UNPINNED, count, self.kilobytes),
        };
        let rows: Vec<_> = self.entries().into_iter().map(|(label, _)| Row::new(label)).collect();
        let height = Menu::height(rows.len());
        let list = widgets::dialog_with_note(frame, "make-room", &w::MAKE_ROOM, &note, height);
        self.menu.draw(frame, list, &rows);
    }

    fn is_dialog(&self) -> bool {
        true
    }
}

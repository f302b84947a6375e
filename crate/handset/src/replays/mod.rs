//! Replays: the list of recent matches, and watching one.

mod viewer;

pub use viewer::Viewer;

use crate::names;
use crate::screen::{Next, Screen, Ui, back_button};
use crate::store::{Kept, Store, Verdict};
use crate::words::{menus, replays as w};
use duel::replay::Against;
use kit::widgets::{self, Choice, Menu, PAGE, QUIET, Row};
use kit::{Effect, Event, Frame, Text, fill};

#[derive(Default)]
pub struct Shelf {
    menu: Menu,
    replays: Vec<Kept>,
}

impl Screen for Shelf {
    fn handle(&mut self, event: &Event, ui: &mut Ui) -> Next {
        ui.toast.report(event, ui.cx);
        match event {
            Event::Shown => self.replays = ui.store.replays(ui.cx),
            Event::FileOpened(Ok(bytes)) => {
                return Viewer::read(&String::from_utf8_lossy(bytes), ui);
            }
            _ => {}
        }
        match self.menu.handle(event, self.replays.len() + 1, ui.cx) {
            Some(Choice::Row(row)) => match self.replays.get(row) {
                Some(kept) => return Viewer::read(&kept.replay, ui),
                None => ui.cx.request(Effect::OpenFile { max_bytes: duel::MAX_TEXT as u32 }),
            },
            Some(Choice::Back) => return Next::Back,
            _ => {}
        }
        Next::Stay
    }

    fn draw(&self, frame: &mut Frame, _: &Store) {
        widgets::page(frame, "replays", &menus::REPLAYS);
        let row = |kept: &Kept| {
            let label = match kept.against {
                Against::Person => menus::DUEL,
                Against::Computer(strength) => fill!(w::COMPUTER, names::difficulty(strength)),
                Against::Waves => menus::SINGLE_PLAYER,
            };
            Row::with_value(
                label,
                fill!(
                    "{0} · {1}",
                    verdict(kept.verdict),
                    age(frame.now().saturating_sub(kept.time))
                ),
            )
        };
        let rows: Vec<_> = self.replays.iter().map(row).chain([Row::new(w::OPEN_FILE)]).collect();
        self.menu.draw(frame, PAGE, &rows);
        if self.replays.is_empty() {
            frame.label(PAGE.row(100, 11), &w::NONE, QUIET.centred());
        }
        back_button(frame);
    }
}

fn verdict(verdict: Verdict) -> Text {
    match verdict {
        Verdict::Unfinished => w::UNFINISHED,
        Verdict::Won => w::WON,
        Verdict::Lost => w::LOST,
        Verdict::Drawn => w::DRAWN,
    }
}

fn age(millis: u64) -> Text {
    match millis / 60_000 {
        minutes @ ..60 => fill!(w::MINUTES_AGO, minutes),
        minutes @ ..1440 => fill!(w::HOURS_AGO, minutes / 60),
        minutes => fill!(w::DAYS_AGO, minutes / 1440),
    }
}

//! A winner's name for the top ten (rule 10).

use kit::widgets::{self, Entered, Letters, PAGE};
use kit::words::common;
use kit::{Context, Event, Frame, fill};
use mines::NAME_LENGTH;

use crate::shared::Shared;
use crate::top_ten::TopTen;
use crate::words::scores as w;
use crate::{Next, Screen, art, menus};

const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZÅÄÖ-._0123456789!?&+★♥";

pub struct NameEntry(Letters);

impl NameEntry {
    pub fn new(shared: &Shared) -> Self {
        Self(Letters::new(ALPHABET, NAME_LENGTH, shared.settings.name.clone()))
    }
}

impl Screen<Shared> for NameEntry {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        let entered = self.0.handle(event, cx);
        self.0.text =
            kit::font::compose(self.0.text.trim_start()).chars().take(NAME_LENGTH).collect();
        match entered {
            Some(Entered::Done) => {
                shared.name_winner(&self.0.text, cx);
                shared.bookmark.owes_name = false;
                shared.save_game(cx);
                Next::Replace(1, Box::new(TopTen::new(shared)))
            }
            Some(Entered::Cancelled) => Next::BACK,
            None => {
                if matches!(event, Event::Hidden) {
                    shared.name_winner(&self.0.text, cx);
                }
                Next::Stay
            }
        }
    }

    fn draw(&self, shared: &Shared, frame: &mut Frame) {
        art::page(frame, "mines-name", &w::ENTER_NAME);
        let top =
            menus::draw_note(frame, &fill!(w::PLACED, shared.bookmark.place.unwrap_or(0) + 1));
        let area = PAGE.row(top, self.0.height());
        art::backing(frame, area.inset(0, -1).moved(0, 1));
        self.0.draw(frame, area, &w::NAME, &common::DONE);
        self.0.warn_of_missing_glyphs(frame, area);
        widgets::back_button(frame);
    }
}

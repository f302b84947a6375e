//! A winner's name for the top ten (rule 10).

use kit::widgets::{Entered, Letters, PAGE};
use kit::words::common;
use kit::{Context, Event, Frame, fill};
use mines::NAME_LENGTH;

use crate::desk::Desk;
use crate::top_ten::TopTen;
use crate::words::scores as w;
use crate::{Screen, Step, art, menus};

const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZÅÄÖ-._0123456789!?&+★♥";

pub struct NameEntry(Letters);

impl NameEntry {
    pub fn new(desk: &Desk) -> Self {
        Self(Letters::new(ALPHABET, NAME_LENGTH, desk.settings.name.clone()))
    }
}

impl Screen for NameEntry {
    fn handle(&mut self, event: &Event, desk: &mut Desk, cx: &mut Context) -> Step {
        let entered = self.0.handle(event, cx);
        self.0.text = self.0.text.trim_start().chars().take(NAME_LENGTH).collect();
        match entered {
            Some(Entered::Done) => {
                desk.name_winner(&self.0.text, cx);
                desk.bookmark.owes_name = false;
                desk.save_game(cx);
                Step::Swap(Box::new(TopTen::new(desk)))
            }
            Some(Entered::Cancelled) => Step::Back,
            None => {
                if *event == Event::Hidden {
                    desk.name_winner(&self.0.text, cx);
                }
                Step::Stay
            }
        }
    }

    fn draw(&self, desk: &Desk, frame: &mut Frame) {
        art::page(frame, "mines-name", &w::ENTER_NAME);
        let top = menus::draw_note(frame, &fill!(w::PLACED, desk.bookmark.place.unwrap_or(0) + 1));
        let area = PAGE.row(top, self.0.height());
        art::backing(frame, area.inset(0, -1).moved(0, 1));
        self.0.draw(frame, area, &w::NAME, &common::DONE);
        art::back_button(frame);
    }
}

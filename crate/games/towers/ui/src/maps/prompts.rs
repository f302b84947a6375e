//! Small questions about a map: its name, and whether to delete it.

use super::wording;
use crate::screen::{Next, Shared};
use crate::store::Draft;
use crate::words::maps as w;
use kit::widgets::{self, BODY, Choice, Entered, Letters, Menu, PAGE, Row, back_button};
use kit::words::common;
use kit::{Context, Event, Frame, Screen, font};
use towers::{MAX_MAP_NAME, MapFault, MapPlan};

const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZÅÄÖ-0123456789";

pub struct Rename {
    letters: Letters,
    draft: Draft,
}

impl Rename {
    pub fn new(draft: Draft) -> Self {
        Self { letters: Letters::new(ALPHABET, MAX_MAP_NAME, draft.plan.name.clone()), draft }
    }
}

impl Screen<Shared> for Rename {
    fn handle(&mut self, event: &Event, _: &mut Shared, cx: &mut Context) -> Next {
        let entered = self.letters.handle(event, cx);
        self.letters.text = font::compose(&self.letters.text);
        let name = self.letters.text.trim();
        match entered {
            None => return Next::Stay,
            Some(Entered::Done) if !MapPlan::is_fit_name(name) => {
                cx.refuse(wording::fault(MapFault::BadName));
                return Next::Stay;
            }
            Some(Entered::Done) => {
                self.draft.plan.name = name.into();
                self.draft.save(cx);
            }
            Some(Entered::Cancelled) => {}
        }
        Next::BACK
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        widgets::page(frame, "map-name", &w::RENAME);
        let area = PAGE.row(8, self.letters.height());
        self.letters.draw(frame, area, &w::NAME, &common::DONE);
        self.letters.warn_of_missing_glyphs(frame, area);
        back_button(frame);
    }
}

pub struct Delete {
    menu: Menu,
    draft: Draft,
}

impl Delete {
    pub fn new(draft: Draft) -> Self {
        Self { menu: Menu::default(), draft }
    }
}

impl Screen<Shared> for Delete {
    fn handle(&mut self, event: &Event, _: &mut Shared, cx: &mut Context) -> Next {
        match self.menu.handle(event, 2, cx) {
            Some(Choice::Row(1)) => {
                Draft::delete(self.draft.id, cx);
                // This question, the map's page and its editor.
                Next::Close(3)
            }
            Some(Choice::Row(_) | Choice::Back) => Next::BACK,
            _ => Next::Stay,
        }
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        let inside = widgets::dialog(frame, "map-delete", &w::DELETE_ASK, 18 + Menu::height(2));
        frame.label(inside.row(0, 12), &wording::name(&self.draft.plan), BODY.centred().foreign());
        let rows = [Row::new(w::KEEP), Row::new(w::DELETE)];
        self.menu.draw(frame, inside.row(18, Menu::height(2)), &rows);
    }

    fn is_dialog(&self) -> bool {
        true
    }
}

//! The page of Help about drawing a map. The editor opens it too.

use crate::menus::help::draw_notes;
use crate::screen::{Next, Shared};
use crate::words::maps as w;
use kit::widgets::{self, BACK, PAGE};
use kit::words::common;
use kit::{Context, Event, Frame, Key, Screen, fill};
use towers::{MAX_ROUTE_CELLS, MIN_ROUTE_CELLS};
use towers_art::icons;

pub fn draw(frame: &mut Frame) {
    let notes = [
        (&icons::SEND, fill!(w::GUIDE_ROUTES, MIN_ROUTE_CELLS, MAX_ROUTE_CELLS)),
        (&icons::BUILD, w::GUIDE_TOUCH),
        (&icons::MENU, w::GUIDE_KEYS),
        (&icons::SHARE, w::GUIDE_PLAY),
    ];
    draw_notes(frame, &w::MAP_EDITOR, &notes);
}

pub(super) struct Guide;

impl Screen<Shared> for Guide {
    fn handle(&mut self, event: &Event, _: &mut Shared, _: &mut Context) -> Next {
        match event {
            Event::Key(Key::Ok | Key::LeftSoft | Key::RightSoft) => Next::BACK,
            _ => Next::Stay,
        }
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        draw(frame);
        widgets::button(frame, BACK, PAGE.row(259, 31), &common::BACK, true);
        frame.soft_keys(&common::OK, &common::BACK);
    }
}

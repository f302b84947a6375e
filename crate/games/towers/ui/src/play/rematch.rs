//! The map of a duel's rematch: a small picture on the result, and a window for proposing another.

use super::Request;
use super::session::Series;
use crate::names;
use crate::words::{play, rivals as w};
use kit::palette::INK;
use kit::widgets::{self, Choice, Menu, Row};
use kit::words::common;
use kit::{Context, Event, Frame, ItemId, Rect, Text};
use towers::MapKind;

const PREVIEW_PX: i32 = 112;

pub struct MapChoice {
    map: MapKind,
    menu: Menu,
}

pub enum Chosen {
    Undecided,
    Closed,
    Ask(Request),
}

impl MapChoice {
    pub fn new(map: MapKind) -> Self {
        Self { map, menu: Menu::default() }
    }

    pub fn handle(&mut self, event: &Event, series: &Series, cx: &mut Context) -> Chosen {
        let by = match self.menu.handle(event, 3, cx) {
            Some(Choice::Adjust(_, by)) => by,
            Some(Choice::Row(0)) => 1,
            Some(Choice::Row(1)) => return Chosen::Ask(Request::RematchOn(self.map)),
            Some(Choice::Row(_) | Choice::Back) => return Chosen::Closed,
            None => return Chosen::Undecided,
        };
        // A rulebook's maps are the first of them all.
        let next = (self.map.index() as i32 + by).rem_euclid(series.maps.len() as i32);
        self.map = series.maps[next as usize];
        Chosen::Undecided
    }

    pub fn draw(&self, frame: &mut Frame) {
        let height = PREVIEW_PX + 10 + Menu::height(3);
        let inside = widgets::dialog(frame, "rematch-map", &w::NEXT_MAP, height);
        let picture = inside.row(2, PREVIEW_PX).inset((inside.w - PREVIEW_PX) / 2, 0);
        frame.rounded(picture.inset(-2, -2), INK);
        towers_art::preview(frame, self.map, picture);
        let map = Row::adjustable(w::MAP, names::map(self.map));
        let rows = [map, Row::new(play::REMATCH), Row::new(common::BACK)];
        frame.announce(&Text::EMPTY);
        self.menu.draw(frame, inside.row(PREVIEW_PX + 10, Menu::height(3)), &rows);
    }
}

pub fn draw_button(frame: &mut Frame, id: ItemId, area: Rect, map: MapKind, selected: bool) {
    let style = widgets::plate(frame, area, selected);
    towers_art::preview(frame, map, Rect::new(area.centre().x - 14, area.y + 2, 28, 28));
    frame.text(area.row(area.h - 11, 9), &w::MAP, style.centred());
    frame.item(id, area, &w::NEXT_MAP, &names::map(map), selected);
}

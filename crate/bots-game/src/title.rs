//! The first screen: the bots on parade, and the menu.

use bots::{Facing, Kind, Level, World};
use kit::palette::{BLOOD, GOLD, INK, WHITE};
use kit::widgets::{Choice, Menu, Row};
use kit::words::common;
use kit::{Context, Effect, Event, Frame, Point, Rect, SCREEN, Style};

use crate::art::{self, Pose, Theme, View};
use crate::guide::Guide;
use crate::levels::Levels;
use crate::words::menus;
use crate::workshop::Shelf;
use crate::{Desk, Screen, Step};

const STAGE: &str = include_str!("title_stage.txt");

pub struct Title {
    menu: Menu,
    stage: Option<World>,
}

impl Default for Title {
    fn default() -> Self {
        Self { menu: Menu::default(), stage: STAGE.parse::<Level>().ok().as_ref().map(World::new) }
    }
}

impl Screen for Title {
    fn handle(&mut self, event: &Event, _: &mut Desk, cx: &mut Context) -> Step {
        match self.menu.handle(event, 5, cx) {
            Some(Choice::Row(0)) => Step::open(Levels::new(cx)),
            Some(Choice::Row(1)) => Step::open(Shelf::new(cx)),
            Some(Choice::Row(2)) => Step::open(Guide::default()),
            Some(Choice::Row(3) | Choice::Adjust(3, _)) => {
                cx.request(Effect::ToggleSound);
                Step::Stay
            }
            Some(Choice::Row(_) | Choice::Back) => Step::BACK,
            _ => Step::Stay,
        }
    }

    fn draw(&self, _: &Desk, frame: &mut Frame) {
        frame.screen("bots", &menus::TITLE);
        let clock = art::idle_clock(frame);
        if let Some(stage) = &self.stage {
            let view = View::new(SCREEN, stage.map(), Point::default());
            art::still_life(frame, view, stage, &Theme::HALL, clock);
            parade(frame, view, clock);
        }
        logo(frame);
        let rows = [
            Row::new(menus::PLAY),
            Row::new(menus::MY_LEVELS),
            Row::new(menus::GUIDE),
            Row::switch(common::SOUND, frame.env.preferences.sound),
            Row::new(menus::LEAVE),
        ];
        self.menu.draw(frame, Rect::new(40, 188, 160, Menu::height(rows.len())), &rows);
    }
}

fn parade(frame: &mut Frame, view: View, clock: u32) {
    let places = [(5, 10), (7, 10), (9, 10), (11, 10), (8, 7), (12, 7)];
    for (kind, (column, row)) in Kind::ALL.into_iter().zip(places) {
        let at = view.block(bots::Cell::new(column, row));
        let pose = Pose { facing: Facing::Left, ..Pose::portrait(kind) };
        art::bot(frame, Point::new(at.x, at.y), pose, clock);
    }
}

fn logo(frame: &mut Frame) {
    let area = Rect::new(0, 38, SCREEN.w, 28);
    let style = |color| Style::new(color).bold().centred().scaled(3);
    for (x, y) in [(-2, -2), (2, -2), (-2, 5), (2, 5), (-2, 2), (2, 2)] {
        frame.text(area.moved(x, y), &menus::LOGO, style(INK));
    }
    frame.text(area.moved(0, 3), &menus::LOGO, style(BLOOD));
    frame.text(area, &menus::LOGO, style(GOLD));
    frame.clip(area.row(0, 12));
    frame.text(area, &menus::LOGO, style(WHITE));
    frame.clip(SCREEN);
}

//! The first screen: the bots on parade, and the menu.

use bots::{Facing, Kind, Level, Scenery, World};
use kit::palette::{CREAM, GOLD, INK, NIGHT, RUST, SLATE, STEEL};
use kit::widgets::{Choice, Menu, Row};
use kit::words::common;
use kit::{Context, Effect, Event, Frame, Point, Rect, SCREEN, Style};

use crate::art::{self, Pose, Theme, View};
use crate::guide::Guide;
use crate::levels::Levels;
use crate::words::menus;
use crate::workshop::Shelf;
use crate::{Next, Screen, Shared};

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

impl Screen<Shared> for Title {
    fn handle(&mut self, event: &Event, _: &mut Shared, cx: &mut Context) -> Next {
        match self.menu.handle(event, 5, cx) {
            Some(Choice::Row(0)) => Next::open(Levels::new(cx)),
            Some(Choice::Row(1)) => Next::open(Shelf::new(cx)),
            Some(Choice::Row(2)) => Next::open(Guide::default()),
            Some(Choice::Row(3) | Choice::Adjust(3, _)) => {
                cx.request(Effect::ToggleSound);
                Next::Stay
            }
            Some(Choice::Row(_) | Choice::Back) => Next::BACK,
            _ => Next::Stay,
        }
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        frame.screen("bots", &menus::TITLE);
        let clock = art::idle_clock(frame);
        if let Some(stage) = &self.stage {
            let view = View::new(SCREEN, stage.map(), Point::default());
            art::still_life(frame, view, stage, &Theme::new(Scenery::Hall), clock);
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
        self.menu.draw(frame, Rect::new(40, 196, 160, Menu::height(rows.len())), &rows);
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
    let area = Rect::new(0, 36, SCREEN.w, 28);
    let style = |color| Style::new(color).bold().centred().scaled(3);
    sign(frame, area.inset(14, -8));
    frame.text(area.moved(0, 2), &menus::LOGO, style(RUST));
    frame.text(area, &menus::LOGO, style(GOLD));
    frame.clip(area.row(0, 12));
    frame.text(area, &menus::LOGO, style(CREAM));
    frame.clip(SCREEN);
}

/// A board edged with warning stripes, hung from the ceiling.
fn sign(frame: &mut Frame, area: Rect) {
    for x in [area.x + 20, area.right() - 23] {
        frame.fill(Rect::new(x, 16, 3, area.y - 16), INK);
        for y in (16..area.y).step_by(3) {
            frame.fill(Rect::new(x + 1, y, 1, 2), STEEL);
        }
    }
    frame.shade(area.moved(2, 3));
    frame.rounded(area, INK);
    frame.fill(area.inset(1, 1), SLATE);
    frame.fill(area.inset(2, 2), NIGHT);
    frame.clip(area.inset(2, 2));
    for row in [2, 3, 4, area.h - 5, area.h - 4, area.h - 3] {
        for x in (0..area.w).step_by(10) {
            frame.fill(area.row(row, 1).column(x - row % 10 + 4, 5), GOLD);
        }
    }
    frame.clip(SCREEN);
}

//! The campaign's map, on which a mission is chosen.

use super::briefing::Briefing;
use super::{ENTRIES, Stage, is_open, star_count, unfinished};
use crate::challenge;
use crate::screen::{Next, Shared, Ui};
use crate::store::Progress;
use crate::words::{campaign as w, challenges};
use kit::palette::{BLOOD, CREAM, GOLD, INK, NAVY, SEA, SLATE, STEEL, WHITE};
use kit::widgets::{self, BODY, HEADING, QUIET};
use kit::words::common;
use kit::{
    Canvas, Context, Event, Frame, HEIGHT, ItemId, Key, Point, Rect, Screen, Style, Text, fill,
    sound,
};
use std::cell::OnceCell;
use towers::{Goal, MAX_STARS, Match};
use towers_art::{ISLAND, PORTRAIT_PX, STAR_PX, icons};

const PANEL: Rect = Rect::new(0, ISLAND.bottom(), ISLAND.w, HEIGHT - ISLAND.bottom());
/// The side of the square in which a tap means a mission.
const TARGET: i32 = 34;

pub struct Island {
    stages: Vec<Stage>,
    progress: Progress,
    unfinished: Option<usize>,
    cursor: usize,
}

fn place(stage: &Stage) -> Point {
    Point::new(stage.mission.place.0.into(), stage.mission.place.1.into())
}

impl Island {
    /// With no `cursor`, it is on the mission to play next.
    pub fn new(cursor: Option<usize>, ui: &Ui) -> Self {
        let (progress, unfinished) = (ui.store.progress(ui.cx), unfinished(ui));
        let first_below = |stars| ENTRIES.iter().position(|it| progress.stars(it.name) < stars);
        let cursor = cursor.or(unfinished).or(first_below(1)).or(first_below(MAX_STARS));
        let stages = (0..).map_while(Stage::at).collect();
        Self { stages, progress, unfinished, cursor: cursor.unwrap_or(0) }
    }

    /// The nearest mission in a direction, where straying from it counts double.
    fn towards(&self, (dx, dy): (i32, i32)) -> Option<usize> {
        let from = place(&self.stages[self.cursor]);
        let ahead = self.stages.iter().filter_map(|stage| {
            let (x, y) = (place(stage).x - from.x, place(stage).y - from.y);
            let (along, across) = (x * dx + y * dy, (x * dy + y * dx).abs());
            (2 * along > across).then_some((along + 2 * across, stage.index))
        });
        ahead.min().map(|(_, index)| index)
    }

    fn status(&self, index: usize) -> Text {
        match self.progress.stars(ENTRIES[index].name) {
            _ if !is_open(index, &self.progress) => w::LOCKED,
            stars if self.unfinished == Some(index) => fill!(w::UNFINISHED, stars),
            stars => fill!(w::STARS_OF, stars),
        }
    }

    fn draw_stage(&self, frame: &mut Frame, stage: &Stage) {
        let (Point { x, y }, index) = (place(stage), stage.index);
        let (is_open, selected) = (is_open(index, &self.progress), index == self.cursor);
        let (stars, square) = (self.progress.stars(stage.entry().name), Rect::new(x, y, 0, 0));
        let rim = match is_open {
            _ if selected => GOLD,
            true if stars == 0 => WHITE,
            true => STEEL,
            false => SLATE,
        };
        let grown = i32::from(selected);
        if stage.mission.opponent.is_some() {
            let face = square.inset(-PORTRAIT_PX / 2, -PORTRAIT_PX / 2).moved(0, -2);
            frame.rounded(face.inset(-2 - grown, -2 - grown), INK);
            frame.fill(face.inset(-1 - grown, -1 - grown), rim);
            towers_art::portrait(frame, &stage.mission.portrait, face.x, face.y, 1);
            if !is_open {
                frame.shade(face);
            }
        } else {
            let (color, icon) = match stage.mission.setup.goal() {
                _ if !is_open => (NAVY, &icons::LOCK),
                Some(Goal::Break { .. }) => (BLOOD, &icons::SWORD),
                _ => (SEA, &icons::SHIELD),
            };
            let radius = if is_open { 9 } else { 7 };
            for (more, color) in [(2 + grown, INK), (1 + grown, rim), (0, color)] {
                frame.disc(x, y, radius + more, color);
            }
            frame.sprite_centred(icon, Rect::new(x - 8, y - 8, 17, 17));
        }
        if is_open {
            draw_stars(frame, stars, x, y + 9, 1);
        }
        let area = square.inset(-TARGET / 2, -TARGET / 2);
        frame.item(index as ItemId, area, &stage.numbered(), &self.status(index), selected);
    }
}

/// Three in a row, with their middle at `x`.
pub fn draw_stars(frame: &mut Frame, earned: u8, x: i32, top: i32, scale: i32) {
    let step = if scale == 1 { STAR_PX - 1 } else { STAR_PX * scale + 2 };
    for star in 0..MAX_STARS {
        let left = x + (i32::from(star) - 1) * step - STAR_PX * scale / 2;
        towers_art::star(frame, star < earned, left, top, scale);
    }
}

impl Screen<Shared> for Island {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        let ui = &mut shared.ui(cx);
        match *event {
            Event::Key(Key::RightSoft) => {
                ui.cx.play(sound::BACK);
                return Next::BACK;
            }
            Event::Key(Key::Ok | Key::LeftSoft) => {}
            Event::Tap(at, _) if PANEL.contains(at) => {}
            Event::Activate(id, _) if usize::from(id) < self.stages.len() => {
                self.cursor = id.into()
            }
            Event::Key(key) => {
                if let Some(next) = key.direction().and_then(|way| self.towards(way)) {
                    self.cursor = next;
                    ui.cx.play(sound::MOVE);
                }
                return Next::Stay;
            }
            _ => return Next::Stay,
        }
        if !is_open(self.cursor, &self.progress) {
            ui.refuse(w::WIN_EARLIER);
            return Next::Stay;
        }
        ui.cx.play(sound::CHOOSE);
        Briefing::new(self.stages[self.cursor].clone(), ui).map_or(Next::Stay, Next::open)
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        thread_local!(static PICTURE: OnceCell<Canvas> = const { OnceCell::new() });
        let paint = || {
            let mut canvas = Canvas::default();
            towers_art::island(&mut canvas, &self.stages.iter().map(place).collect::<Vec<_>>());
            canvas
        };
        widgets::page(frame, "campaign", &challenges::CAMPAIGN);
        PICTURE.with(|picture| frame.copy(picture.get_or_init(paint), ISLAND));
        let count = star_count(&self.progress);
        frame.text(Rect::new(170, 0, 66, 22), &fill!("★ {0}", &count), Style::new(CREAM).right());
        frame.describe(&fill!("{0}: {1}", w::STARS, count));
        self.stages.iter().for_each(|stage| self.draw_stage(frame, stage));

        let stage = &self.stages[self.cursor];
        let Point { x, y } = place(stage);
        let arrow =
            Rect::new(x - 10, y - if stage.mission.opponent.is_some() { 30 } else { 25 }, 20, 14);
        for (dx, dy, color) in [(-1, 0, INK), (1, 0, INK), (0, -1, INK), (0, 1, INK), (0, 0, GOLD)]
        {
            frame.text(
                arrow.moved(dx, dy),
                &Text::fixed("▼"),
                Style::new(color).scaled(2).centred(),
            );
        }
        widgets::bar(frame, PANEL);
        let words = PANEL.inset(7, 0);
        frame.text(words.row(5, 12), &stage.numbered(), HEADING);
        if let Ok(game) = Match::new(stage.mission.setup.clone()) {
            frame.text(words.row(18, 11), &challenge::goal(&game), BODY);
        }
        frame.text(words.row(30, 11), &self.status(self.cursor), QUIET);
        if is_open(self.cursor, &self.progress) {
            frame.text(words.row(30, 11), &Text::fixed("▶"), HEADING.right());
        }
        frame.soft_keys(&common::SELECT, &common::BACK);
        widgets::back_button(frame);
    }
}

//! The twelve levels as a grid of miniatures, each with its best time.

use bots::{CAMPAIGN, Level};
use kit::palette::{INK, LIME, STEEL};
use kit::widgets::{self, HEADING};
use kit::words::common;
use kit::{Context, Event, Frame, ItemId, Key, Rect, Style, Text, fill, sound};

use crate::art;
use crate::play::{Play, Source};
use crate::records::{self, Record};
use crate::words::menus;
use crate::{Next, Screen, Shared, wording};

const COLUMNS: i32 = 4;

pub struct Levels {
    levels: Vec<Level>,
    bests: Vec<Option<u32>>,
    cursor: usize,
}

impl Levels {
    pub fn new(cx: &Context) -> Self {
        let levels = CAMPAIGN.iter().filter_map(|text| text.parse().ok()).collect();
        let mut screen = Self { levels, bests: Vec::new(), cursor: 0 };
        screen.refresh(cx);
        screen
    }

    /// After a win, the cursor moves on to the first level not yet won.
    fn refresh(&mut self, cx: &Context) {
        let bests: Vec<_> = (0..self.levels.len()).map(|n| Record::Campaign(n).best(cx)).collect();
        if bests != self.bests {
            self.cursor = bests.iter().position(Option::is_none).unwrap_or(self.cursor);
        }
        self.bests = bests;
    }

    fn start(&mut self, index: usize, cx: &mut Context) -> Next {
        let Some(level) = self.levels.get(index) else { return Next::Stay };
        self.cursor = index;
        cx.play(sound::CHOOSE);
        Next::open(Play::new(level.clone(), Source::Campaign(index), cx))
    }

    fn draw_card(&self, frame: &mut Frame, index: usize) {
        let (column, row) = (index as i32 % COLUMNS, index as i32 / COLUMNS);
        let card = Rect::new(6 + 58 * column, 30 + 82 * row, 55, 79);
        let selected = index == self.cursor;
        let style = widgets::plate(frame, card, selected);
        let picture = Rect::new(card.x + 5, card.y + 14, 45, 51);
        frame.fill(picture.inset(-1, -1), INK);
        art::thumbnail(frame, picture, &self.levels[index]);
        let top = card.row(2, 11).inset(5, 0);
        frame.text(top, &(index + 1).into(), style.bold());
        let time = self.bests[index].map_or(Text::EMPTY, records::time);
        if time.is_empty() {
            frame.text(card.row(66, 11), &"–".into(), Style::new(STEEL).centred());
        } else {
            frame.text(top, &"✓".into(), Style::new(if selected { INK } else { LIME }).right());
            frame.text(card.row(66, 11).inset(2, 0), &time, style.centred().foreign());
        }
        frame.item(index as ItemId, card, &wording::level_title(index), &time, selected);
    }
}

impl Screen<Shared> for Levels {
    fn handle(&mut self, event: &Event, _: &mut Shared, cx: &mut Context) -> Next {
        match *event {
            Event::Shown => self.refresh(cx),
            Event::Activate(id, _) => return self.start(id.into(), cx),
            Event::Key(Key::Ok | Key::LeftSoft) => return self.start(self.cursor, cx),
            Event::Key(Key::RightSoft) => {
                cx.play(sound::BACK);
                return Next::BACK;
            }
            Event::Key(key) => {
                if let Some((x, y)) = key.direction() {
                    let moved = self.cursor as i32 + x + y * COLUMNS;
                    self.cursor = moved.rem_euclid(self.levels.len() as i32) as usize;
                    cx.play(sound::MOVE);
                }
            }
            _ => {}
        }
        Next::Stay
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        widgets::page(frame, "bots-levels", &menus::LEVELS);
        frame.soft_keys(&menus::PLAY, &common::BACK);
        (0..self.levels.len()).for_each(|index| self.draw_card(frame, index));
        let inside = widgets::window(frame, Rect::new(6, 278, 229, 37));
        frame.text(inside.row(1, 12), &wording::level_title(self.cursor), HEADING.centred());
        let progress =
            fill!(menus::PROGRESS, self.bests.iter().flatten().count(), self.bests.len());
        frame.label(inside.row(14, 12), &progress, widgets::QUIET.centred());
        widgets::back_button(frame);
    }
}

//! Pages to read: how to play, and About (rule 11).

use kit::palette::{BLOOD, DUNE, UMBER};
use kit::widgets::{self, PAGE};
use kit::words::common;
use kit::{Context, Event, Frame, ItemId, Key, Rect, Style, Text, fill, sound};

use crate::art::{self, Face, Mood, Tile};
use crate::shared::Shared;
use crate::words::{guide as w, menus};
use crate::{Next, Screen};

const TITLES: [Text; 3] = [w::RULES, w::POINTING, w::KEYS];
const PREVIOUS: ItemId = 0;
const NEXT: ItemId = 1;
const WRITING: Style = Style::new(UMBER);

#[derive(Default)]
pub struct Guide {
    page: usize,
}

impl Screen<Shared> for Guide {
    fn handle(&mut self, event: &Event, _: &mut Shared, cx: &mut Context) -> Next {
        self.page += match *event {
            Event::Activate(NEXT, _) | Event::Key(Key::Right | Key::Ok | Key::LeftSoft) => 1,
            Event::Activate(PREVIOUS, _) | Event::Key(Key::Left) => TITLES.len() - 1,
            Event::Scroll { first, .. } if usize::from(first) != self.page => {
                TITLES.len() + usize::from(first) - self.page
            }
            _ => return leave_on(event, cx),
        };
        self.page %= TITLES.len();
        cx.play(sound::MOVE);
        Next::Stay
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        art::page(frame, "mines-guide", &TITLES[self.page]);
        frame.soft_keys(&common::NEXT, &common::BACK);
        let sheet = art::parchment(frame, PAGE.row(2, 256));
        match self.page {
            0 => draw_rules(frame, sheet),
            1 => draw_table(frame, sheet, &w::POINTING_TABLE),
            _ => draw_table(frame, sheet, &w::KEYS_TABLE),
        }
        frame.description.scroller = Some(kit::Scroller::pages(sheet, self.page, TITLES.len()));
        let strip = PAGE.row(262, 22);
        widgets::button(frame, PREVIOUS, strip.column(0, 84), &common::PREVIOUS, false);
        frame.repeats(kit::Repeat::EveryPress);
        widgets::button(frame, NEXT, strip.column(140, 84), &common::NEXT, true);
        frame.repeats(kit::Repeat::EveryPress);
        let count = fill!("{0}/{1}", self.page + 1, TITLES.len());
        frame.label(strip, &count, widgets::BODY.shadowed().centred());
        widgets::back_button(frame);
    }
}

fn draw_rules(frame: &mut Frame, sheet: Rect) {
    let rules = [
        (Face::Sea, w::SEA),
        (Face::Open(2), w::NUMBER),
        (Face::Flag, w::FLAG),
        (Face::Mine, w::MINE),
        (Face::Open(1), w::CHORD),
        (Face::Cross, w::CROSS),
    ];
    for (index, (face, rule)) in (0..).zip(rules) {
        let row = sheet.row(index * 40, 40);
        let area = Rect::new(row.x + 2, row.y + 7, 26, 26);
        Tile::new(area, face).draw(frame);
        frame.outline(area.inset(-1, -1), UMBER);
        let words = row.column(36, row.w - 36);
        let height = frame.paragraph_height(words.w, &rule, WRITING);
        frame.paragraph(words.inset(0, ((row.h - height) / 2).max(0)), &rule, WRITING);
    }
}

/// Each line of `table` is a control, a colon and what it does.
fn draw_table(frame: &mut Frame, sheet: Rect, table: &Text) {
    for (index, line) in (0..).zip(table.get(frame.language()).lines()) {
        let Some((control, meaning)) = line.split_once(": ") else { continue };
        let row = sheet.row(index * 20, 20).inset(2, 0);
        let (control, style) = (Text::from(control), Style::new(BLOOD));
        let taken = frame.text_width(&control, style) + 4;
        frame.text(row, &control, style);
        frame.text(row.column(taken, row.w - taken), &meaning.into(), WRITING.right());
        frame.fill(row.row(row.h - 1, 1), DUNE);
        frame.describe(&line.into());
    }
}

pub struct About;

impl Screen<Shared> for About {
    fn handle(&mut self, event: &Event, _: &mut Shared, cx: &mut Context) -> Next {
        leave_on(event, cx)
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        art::page(frame, "mines-about", &menus::ABOUT);
        frame.soft_keys(&Text::EMPTY, &common::BACK);
        let sheet = art::parchment(frame, PAGE.row(2, 222));
        art::porthole(frame, sheet.row(4, 34).centre(), Mood::Proud);
        frame.label(sheet.row(44, 16), &menus::TITLE, Style::new(BLOOD).bold().scaled(2).centred());
        frame.paragraph(sheet.row(70, 136).inset(2, 0), &w::ABOUT, WRITING.centred());
        widgets::back_button(frame);
    }
}

fn leave_on(event: &Event, cx: &mut Context) -> Next {
    if !matches!(event, Event::Key(Key::RightSoft | Key::Ok)) {
        return Next::Stay;
    }
    cx.play(sound::BACK);
    Next::BACK
}

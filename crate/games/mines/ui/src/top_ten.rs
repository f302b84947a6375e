//! The best times of each fixed mode (rule 10).

use kit::palette::{BARK, BLOOD, CLAY, DUNE, GOLD, INK, ORANGE, RUST, SNOW, STEEL, TAN, UMBER};
use kit::widgets::{self, PAGE};
use kit::words::common;
use kit::{Context, Event, Frame, ItemId, Key, Rect, Style, fill, sound};
use mines::{Entry, Mode, Rank};

use crate::shared::Shared;
use crate::words::{menus, scores as w};
use crate::{Next, Screen, art, wording};

const TABS: usize = Rank::ALL.len();

pub struct TopTen {
    tab: usize,
}

impl TopTen {
    pub fn new(shared: &Shared) -> Self {
        Self { tab: shared.game.rank().map_or(0, |rank| rank as usize) }
    }
}

impl Screen<Shared> for TopTen {
    fn handle(&mut self, event: &Event, _: &mut Shared, cx: &mut Context) -> Next {
        self.tab = match *event {
            Event::Key(Key::RightSoft | Key::Ok) => {
                cx.play(sound::BACK);
                return Next::BACK;
            }
            Event::Key(Key::Left) => (self.tab + TABS - 1) % TABS,
            Event::Key(Key::Right | Key::LeftSoft) => (self.tab + 1) % TABS,
            Event::Key(Key::Digit(digit @ 1..=3)) => usize::from(digit) - 1,
            Event::Activate(id, _) if usize::from(id) < TABS => id.into(),
            _ => return Next::Stay,
        };
        cx.play(sound::MOVE);
        Next::Stay
    }

    fn draw(&self, shared: &Shared, frame: &mut Frame) {
        art::page(frame, "mines-top-ten", &menus::TOP_TEN);
        frame.soft_keys(&common::NEXT, &common::BACK);
        for (tab, rank) in Rank::ALL.into_iter().enumerate() {
            let area =
                [(0, 62), (64, 90), (156, 68)].map(|(x, w)| PAGE.row(2, 22).column(x, w))[tab];
            let name = wording::mode(Some(Mode::Fixed(rank)));
            widgets::button(frame, tab as ItemId, area, &name, tab == self.tab);
        }
        let rank = Rank::ALL[self.tab];
        let sheet = art::parchment(frame, PAGE.row(28, 256));
        let entries = shared.scores.top_ten(rank);
        if entries.is_empty() {
            art::lone_mine(frame, sheet.row(60, 40));
            frame.paragraph(sheet.row(112, 44).inset(36, 0), &w::EMPTY, Style::new(BARK).centred());
        }
        for (place, entry) in entries.iter().enumerate().take(10) {
            let is_latest =
                shared.game.rank() == Some(rank) && shared.bookmark.place == Some(place);
            draw_entry(frame, sheet.row(place as i32 * 24, 24), place, entry, is_latest);
        }
        widgets::back_button(frame);
    }
}

fn draw_entry(frame: &mut Frame, row: Rect, place: usize, entry: &Entry, is_latest: bool) {
    frame.fill(row.row(row.h - 1, 1), DUNE);
    let badge = row.column(1, 20);
    let medals = [(GOLD, ORANGE), (SNOW, STEEL), (TAN, RUST)];
    if let Some(&(face, rim)) = medals.get(place) {
        frame.disc(badge.centre().x - 1, badge.centre().y - 1, 8, rim);
        frame.disc(badge.centre().x - 1, badge.centre().y - 1, 6, face);
    }
    let ink = if place < medals.len() { INK } else { CLAY };
    frame.text(badge, &(place + 1).into(), Style::new(ink).bold().centred());

    let name =
        if entry.name.is_empty() { w::NAMELESS } else { kit::font::compose(&entry.name).into() };
    let time = fill!(w::SECONDS, entry.seconds);
    let style = Style::new(if is_latest { BLOOD } else { UMBER }).bold();
    frame.text(row.column(28, 116), &name, style.foreign());
    frame.text(row.inset(4, 0), &time, style.right());
    frame.describe(&fill!(w::ENTRY, place + 1, name, time));
}

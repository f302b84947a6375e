//! The Record page: wins by opponent and map, and the other things to be proud of.

use crate::names;
use crate::screen::{Next, Shared, Ui};
use crate::store::{Beaten, Win};
use crate::words::{campaign, challenges as w, menus};
use kit::palette::{GOLD, NAVY, STEEL};
use kit::widgets::{self, BODY, PAGE, QUIET};
use kit::words::common;
use kit::{Context, Event, Frame, Key, Rect, Screen, Style, Text, fill, sound};
use towers::{Difficulty, MapKind};

const LINE: i32 = 13;
const CELL: i32 = 23;
/// Where the table's numbers begin.
const NAMES: i32 = PAGE.w - 7 * CELL;

pub struct RecordPage {
    totals: Vec<(Text, Text)>,
    wins: Vec<Win>,
}

/// The lines above the table.
fn totals(ui: &Ui) -> Vec<(Text, Text)> {
    let progress = ui.store.progress(ui.cx);
    let stars = crate::campaign::star_count(&progress);
    let mut lines = vec![(w::WINS, progress.wins.len().into()), (campaign::STARS, stars)];
    lines.extend(crate::daily::totals(ui));
    for level in Difficulty::ALL {
        let bests = MapKind::ALL.into_iter().filter_map(|map| ui.store.best(map, level));
        let best = bests.filter(|best| best.endless_waves() > 0).max_by_key(|best| best.waves);
        let value = best.map_or(Text::fixed("–"), |best| {
            names::and(fill!(menus::WAVES, best.waves), names::map(best.settings.map))
        });
        lines.push((fill!("{0} ({1})", w::ENDLESS, names::difficulty(level)), value));
    }
    lines
}

fn columns() -> impl Iterator<Item = Beaten> {
    let [computers, waves] = [Beaten::Computer, Beaten::Waves].map(|of| Difficulty::ALL.map(of));
    [Beaten::Person].into_iter().chain(computers).chain(waves)
}

fn name(beaten: Beaten) -> Text {
    match beaten {
        Beaten::Person => w::PEOPLE,
        Beaten::Computer(level) => fill!("{0} ({1})", w::COMPUTER, names::difficulty(level)),
        Beaten::Waves(level) => fill!("{0} ({1})", w::WAVES, names::difficulty(level)),
    }
}

impl RecordPage {
    pub fn open(ui: &mut Ui) -> Next {
        ui.store.count_wins_in_replays(ui.cx);
        Next::open(Self { totals: totals(ui), wins: ui.store.progress(ui.cx).wins })
    }

    fn draw_row(&self, frame: &mut Frame, area: Rect, title: Text, has: &dyn Fn(&Win) -> bool) {
        frame.text(area.column(2, NAMES - 2), &title, BODY);
        let mut spoken = Text::EMPTY;
        for (column, beaten) in (0..).zip(columns()) {
            let cell = area.column(NAMES + column * CELL, CELL);
            match self.wins.iter().filter(|win| win.beaten == beaten && has(win)).count() {
                0 => frame.text(cell, &Text::fixed("·"), Style::new(STEEL).centred()),
                count => {
                    frame.text(cell, &count.min(9999).into(), Style::new(GOLD).centred());
                    spoken = names::and(spoken, fill!("{0} {1}", name(beaten), count));
                }
            }
        }
        if !spoken.is_empty() {
            frame.describe(&fill!("{0}: {1}", title, spoken));
        }
    }

    fn draw_table(&self, frame: &mut Frame, area: Rect) {
        let line = |number: i32| area.row(number * LINE, LINE);
        frame.text(line(0).column(2, NAMES - 12), &w::WINS, widgets::HEADING);
        frame.text(line(0).column(NAMES - 10, CELL + 14), &w::PEOPLE, BODY.centred());
        for (first, title) in [(1, w::COMPUTER), (4, w::WAVES)] {
            let group = |number| line(number).column(NAMES + first * CELL, 3 * CELL);
            frame.text(group(0), &title, BODY.centred());
            for (column, level) in (0..).zip([w::EASY, w::NORMAL, w::HARD]) {
                frame.text(group(1).column(column * CELL, CELL), &level, QUIET.centred());
            }
        }
        let maps = MapKind::ALL.into_iter().map(Some).chain([None]);
        for (number, map) in (2..).zip(maps) {
            if number % 2 == 0 {
                frame.fill(line(number), NAVY);
            }
            let title = map.map_or(w::OWN_MAPS, names::map);
            self.draw_row(frame, line(number), title, &|win| win.map == map);
        }
        let last = line(3 + MapKind::COUNT as i32);
        frame.fill(last.row(0, 1), STEEL);
        self.draw_row(frame, last.moved(0, 1), w::ALL_MAPS, &|_| true);
    }
}

impl Screen<Shared> for RecordPage {
    fn handle(&mut self, event: &Event, _: &mut Shared, cx: &mut Context) -> Next {
        if !matches!(event, Event::Key(Key::RightSoft | Key::Ok)) {
            return Next::Stay;
        }
        cx.play(sound::BACK);
        Next::BACK
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        widgets::page(frame, "record", &w::RECORD);
        let top = self.totals.len() as i32 * LINE + 10;
        let inside = widgets::window(frame, Rect::new(2, 26, 236, top));
        for (number, (label, value)) in (0..).zip(&self.totals) {
            let line = inside.row(number * LINE, LINE);
            frame.text(line, label, BODY);
            frame.text(line, value, Style::new(GOLD).right());
            frame.describe(&fill!("{0}: {1}", label, value));
        }
        let height = (4 + MapKind::COUNT as i32) * LINE + 11;
        let inside = widgets::window(frame, Rect::new(2, 29 + top, 236, height));
        self.draw_table(frame, inside);
        frame.soft_keys(&Text::EMPTY, &common::BACK);
        widgets::back_button(frame);
    }
}

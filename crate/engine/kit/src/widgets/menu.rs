//! A column of rows that scrolls with its cursor, a swipe or the wheel. Keys and taps both end in a [`Choice`].

use super::plate;
use crate::palette::{GOLD, INK, SLATE, STEEL};
use crate::words::common;
use crate::{Context, Event, Frame, ItemId, Key, Rect, Repeat, Scroller, Style, Text, fill, sound};

const ROW_HEIGHT: i32 = 24;
const SCROLL_HEIGHT: i32 = 14;
const ARROW_WIDTH: i32 = 20;
const VALUE_WIDTH: i32 = 52;

// A row's own id is its index.
const LESS: ItemId = 0xF000;
const MORE: ItemId = 0xF400;
const SCROLL_TO: ItemId = 0xF800;
const END: ItemId = 0xFC00;

type DrawRow<'a> = dyn FnMut(&mut Frame, usize, Option<Rect>, bool) + 'a;

#[derive(Clone, Debug, Default)]
pub struct Row {
    pub label: Text,
    pub value: Text,
    /// Left and right change the value.
    pub adjustable: bool,
    /// The label or the value is a user's own text.
    pub foreign: bool,
}

impl Row {
    pub fn new(label: Text) -> Self {
        Self { label, ..Self::default() }
    }

    pub fn with_value(label: Text, value: Text) -> Self {
        Self { label, value, ..Self::default() }
    }

    pub fn switch(label: Text, on: bool) -> Self {
        Self::with_value(label, if on { common::ON } else { common::OFF })
    }

    pub fn adjustable(label: Text, value: Text) -> Self {
        Self { label, value, adjustable: true, foreign: false }
    }

    /// For a menu that is not one column. `place` is `None` for a row that is out of sight.
    pub fn draw(&self, frame: &mut Frame, id: ItemId, place: Option<Rect>, selected: bool) {
        draw_row(frame, id, place, self, selected);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Row(usize),
    /// A row and −1 or 1.
    Adjust(usize, i32),
    Back,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Menu {
    pub cursor: usize,
    /// The row that a swipe left at the top. The cursor turns whole pages from there.
    anchor: usize,
}

impl Menu {
    pub const fn at(cursor: usize) -> Self {
        Self { cursor, anchor: 0 }
    }

    pub const fn height(rows: usize) -> i32 {
        rows as i32 * ROW_HEIGHT
    }

    pub fn handle(&mut self, event: &Event, rows: usize, cx: &mut Context) -> Option<Choice> {
        if matches!(event, Event::Key(Key::RightSoft)) {
            cx.play(sound::BACK);
            return Some(Choice::Back);
        }
        let here = self.cursor.min(rows.checked_sub(1)?);
        let at = |id: ItemId, base: ItemId| usize::from(id - base);
        let (row, choice) = match *event {
            Event::Key(Key::Up) => ((here + rows - 1) % rows, None),
            Event::Key(Key::Down) => ((here + 1) % rows, None),
            Event::Key(Key::Left) => return Some(Choice::Adjust(here, -1)),
            Event::Key(Key::Right) => return Some(Choice::Adjust(here, 1)),
            Event::Key(Key::Ok | Key::LeftSoft) => (here, Some(Choice::Row(here))),
            Event::Activate(id @ ..LESS, _) => (at(id, 0), Some(Choice::Row(at(id, 0)))),
            Event::Activate(id @ LESS..MORE, _) => {
                (at(id, LESS), Some(Choice::Adjust(at(id, LESS), -1)))
            }
            Event::Activate(id @ MORE..SCROLL_TO, _) => {
                (at(id, MORE), Some(Choice::Adjust(at(id, MORE), 1)))
            }
            Event::Activate(id @ SCROLL_TO..END, _) => {
                self.anchor = at(id, SCROLL_TO);
                (self.anchor, None)
            }
            Event::Scroll { first, visible } => {
                // The cursor comes along, so that OK never chooses a row that is out of sight.
                self.anchor = first.into();
                self.cursor = here.max(self.anchor).min(self.anchor + usize::from(visible) - 1);
                return None;
            }
            _ => return None,
        };
        if row >= rows {
            return None;
        }
        self.cursor = row;
        cx.play(if matches!(choice, Some(Choice::Row(_))) { sound::CHOOSE } else { sound::MOVE });
        choice
    }

    /// Paints the rows from the top of `area`, a page at a time if they do not all fit, and
    /// labels the soft keys Select and Back.
    pub fn draw(&self, frame: &mut Frame, area: Rect, rows: &[Row]) {
        let draw = &mut |frame: &mut Frame, index: usize, place, selected| {
            draw_row(frame, index as ItemId, place, &rows[index], selected)
        };
        self.draw_with(frame, area, rows.len(), ROW_HEIGHT, draw);
    }

    /// Like [`draw`](Self::draw), for rows that are `pitch` apart and look as the caller likes.
    /// `draw_row` declares each as an item whose id is its index. It is given that index, the
    /// row's place if it is in sight, and whether the cursor is on it.
    pub fn draw_with(
        &self,
        frame: &mut Frame,
        area: Rect,
        rows: usize,
        pitch: i32,
        draw_row: &mut DrawRow,
    ) {
        frame.soft_keys(&common::SELECT, &common::BACK);
        let cursor = self.cursor.min(rows.saturating_sub(1));
        let paged = rows as i32 * pitch > area.h;
        let room = if paged { area.h - SCROLL_HEIGHT - 4 } else { area.h };
        let per_page = (room / pitch).max(1) as usize;
        let first = cursor.saturating_sub((cursor + per_page - self.anchor % per_page) % per_page);
        for index in 0..rows {
            let place = (first..first + per_page)
                .contains(&index)
                .then(|| area.row((index - first) as i32 * pitch, pitch - 2));
            draw_row(frame, index, place, index == cursor);
        }
        if paged {
            let strip = area.row(per_page as i32 * pitch, SCROLL_HEIGHT + 4);
            draw_pager(frame, strip, first, per_page, rows);
            frame.description.scroller = Some(Scroller {
                area,
                pitch,
                first: first as u16,
                visible: per_page as u16,
                rows: rows as u16,
            });
        }
    }
}

fn draw_row(frame: &mut Frame, id: ItemId, place: Option<Rect>, row: &Row, selected: bool) {
    let area = place.unwrap_or_default();
    frame.item(id, area, &row.label, &row.value, selected);
    let stepper =
        area.column(area.w - VALUE_WIDTH - 2 * ARROW_WIDTH, VALUE_WIDTH + 2 * ARROW_WIDTH);
    let (less, more) =
        (stepper.column(0, ARROW_WIDTH), stepper.column(stepper.w - ARROW_WIDTH, ARROW_WIDTH));
    if row.adjustable {
        frame.item(LESS + id, less, &fill!(common::LESS, &row.label), &row.value, false);
        frame.repeats(Repeat::WhileHeld);
        frame.item(MORE + id, more, &fill!(common::MORE, &row.label), &row.value, false);
        frame.repeats(Repeat::WhileHeld);
    }
    if place.is_none() {
        return;
    }
    let style = Style { foreign: row.foreign, ..plate(frame, area, selected) };
    let accent = Style { foreign: row.foreign, ..Style::new(if selected { INK } else { GOLD }) };
    let inside = area.inset(8, 0);
    if row.adjustable {
        let arrow = Style::new(if selected { INK } else { STEEL }).centred();
        let name = inside.column(0, stepper.x - inside.x + 4);
        if frame.text_width(&row.label, style) > name.w {
            frame.paragraph(name.moved(0, 1), &row.label, style);
        } else {
            frame.text(name, &row.label, style);
        }
        frame.text(less, &Text::fixed("◀"), arrow);
        frame.text(stepper.inset(ARROW_WIDTH - 6, 0), &row.value, accent.centred());
        frame.text(more, &Text::fixed("▶"), arrow);
    } else if row.value.is_empty() {
        frame.text(inside, &row.label, style.bold().centred());
    } else {
        let taken = frame.text_width(&row.value, accent) + 4;
        frame.text(inside.column(0, inside.w - taken), &row.label, style);
        frame.text(inside, &row.value, accent.right());
    }
}

fn draw_pager(frame: &mut Frame, strip: Rect, first: usize, per_page: usize, rows: usize) {
    let (page, pages) = (first.div_ceil(per_page), rows.div_ceil(per_page));
    let earlier = if first == 0 { (pages - 1) * per_page } else { first.saturating_sub(per_page) };
    let later = if first + per_page < rows { first + per_page } else { 0 };
    let third = strip.w / 3;
    for (left, to, arrow, label) in
        [(0, earlier, "▲", common::EARLIER_ROWS), (strip.w - third, later, "▼", common::LATER_ROWS)]
    {
        let area = strip.column(left, third);
        let style = plate(frame, area, false);
        frame.text(area, &Text::fixed(arrow), style.centred());
        frame.item(SCROLL_TO + to as ItemId, area, &label, &Text::EMPTY, false);
        frame.repeats(Repeat::EveryPress);
    }
    let centre = strip.centre();
    for dot in 0..pages.min(9) as i32 {
        let x = centre.x - pages.min(9) as i32 * 4 + dot * 8 + 2;
        frame.rounded(
            Rect::new(x, centre.y - 2, 4, 4),
            if dot == page as i32 { GOLD } else { SLATE },
        );
    }
}

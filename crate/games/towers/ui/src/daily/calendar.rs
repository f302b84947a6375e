//! A month of Dailies, marked with how each went.

use super::tries::TryLog;
use super::{ChallengePage, date_name, today};
use crate::screen::{Next, Shared, Ui};
use crate::words::daily as w;
use kit::palette::{GOLD, ORANGE, SLATE};
use kit::widgets::{self, QUIET};
use kit::words::common;
use kit::{
    Context, Event, Frame, ItemId, Key, Rect, Repeat, Screen, Sprite, Style, Text, fill, sound,
};
use towers::challenge::{Date, Subject};
use towers_art::icons;

const CELL: i32 = 33;
const GRID: Rect = Rect::new(5, 68, 7 * CELL, 6 * CELL);
// A day's id is its number in the month.
const EARLIER: ItemId = 40;
const LATER: ItemId = 41;

pub struct Calendar {
    log: TryLog,
    cursor: Date,
}

impl Calendar {
    pub fn new(cursor: Date, ui: &Ui) -> Self {
        Self { log: TryLog::load(ui.cx), cursor }
    }

    /// Today, or a later day that a link or another clock has brought.
    fn last_day(&self, today: Date) -> Date {
        let days = self.log.0.iter().filter_map(|tries| match tries.subject {
            Subject::Daily(day) => Some(day),
            Subject::Fortress(_) => None,
        });
        days.fold(today, Date::max)
    }

    fn is_open(&self, day: Date, today: Date) -> bool {
        day <= today || self.log.find(&Subject::Daily(day)).is_some()
    }

    /// The marks of a day, and the same in words.
    fn marks(&self, day: Date) -> (Vec<&'static Sprite>, Text) {
        let Some(tries) = self.log.find(&Subject::Daily(day)).filter(|tries| tries.count > 0)
        else {
            return (Vec::new(), Text::EMPTY);
        };
        let (mut marks, mut text) = match tries.is_won() {
            true if tries.won_on_time => (vec![&icons::FLAME], w::WON_ON_TIME),
            true => (vec![&icons::SHIELD], w::WON_LATER),
            false => (vec![&icons::BLACK_HEART], w::TRIED),
        };
        if tries.made_par {
            marks.push(&icons::CROWN);
            text = crate::names::and(text, w::MADE_PAR);
        }
        (marks, text)
    }

    fn draw_day(&self, frame: &mut Frame, day: Date, area: Rect, today: Date) {
        let (number, selected) = (day.parts().2, day == self.cursor);
        if !self.is_open(day, today) {
            frame.text(area.row(3, 10), &number.into(), Style::new(SLATE).centred());
            if selected {
                frame.outline(area, GOLD);
            }
            return;
        }
        let style = widgets::plate(frame, area, selected).centred();
        frame.text(area.row(3, 10), &number.into(), Style { bold: day == today, ..style });
        let (marks, mut value) = self.marks(day);
        let left = (area.w - 14 * marks.len() as i32) / 2;
        for (index, mark) in (0..).zip(marks) {
            frame.sprite_centred(mark, area.row(15, 14).column(left + 14 * index, 14));
        }
        if day == today {
            frame.outline(area, ORANGE);
            value = crate::names::and(w::TODAY, value);
        }
        frame.item(number as ItemId, area, &date_name(day), &value, selected);
    }
}

impl Screen<Shared> for Calendar {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        let (today, (first, length)) = (today(&cx.env), self.cursor.month());
        let (day, is_chosen) = match *event {
            Event::Key(Key::RightSoft) => {
                cx.play(sound::BACK);
                return Next::BACK;
            }
            Event::Key(Key::Ok | Key::LeftSoft) => (Some(self.cursor), true),
            Event::Key(key) => {
                (key.direction().and_then(|(x, y)| self.cursor.plus(x + 7 * y)), false)
            }
            Event::Activate(EARLIER, _) => (first.plus(-1), false),
            Event::Activate(LATER, _) => (first.plus(length as i32), false),
            Event::Activate(number, _) => (first.plus(i32::from(number) - 1), true),
            _ => (None, false),
        };
        let Some(day) = day else { return Next::Stay };
        self.cursor = day.min(self.last_day(today));
        if !is_chosen {
            cx.play(sound::MOVE);
        } else if self.is_open(day, today) {
            cx.play(sound::CHOOSE);
            let page = ChallengePage::new(Subject::Daily(day), None, &mut shared.ui(cx));
            return Next::Replace(2, Box::new(page));
        } else {
            cx.refuse(w::NOT_YET);
        }
        Next::Stay
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        widgets::page(frame, "calendar", &w::CALENDAR);
        let (today, (first, length)) = (today(&frame.env), self.cursor.month());
        let ((year, month, _), bar) = (first.parts(), Rect::new(GRID.x, 25, GRID.w - 1, 30));
        frame.label(
            bar,
            &fill!(w::MONTH, super::month_name(month), year),
            widgets::HEADING.centred(),
        );
        let later = first.plus(length as i32).filter(|&day| day <= self.last_day(today));
        for (id, left, sign, label, target) in [
            (EARLIER, 0, "◀", w::EARLIER_MONTH, first.plus(-1)),
            (LATER, bar.w - 44, "▶", w::LATER_MONTH, later),
        ] {
            if target.is_some() {
                let area = bar.column(left, 44);
                let style = widgets::plate(frame, area, false);
                frame.text(area, &Text::fixed(sign), style.centred());
                frame.item(id, area, &label, &Text::EMPTY, false).repeat = Repeat::EveryPress;
            }
        }
        let weekdays = w::WEEKDAYS;
        for (index, name) in (0..).zip(weekdays.get(frame.language()).split(' ')) {
            frame.text(
                GRID.row(-11, 10).column(index * CELL, CELL - 1),
                &name.into(),
                QUIET.centred(),
            );
        }
        for (place, day) in
            (first.weekday() as i32..).zip((0..length as i32).filter_map(|n| first.plus(n)))
        {
            let area = GRID.row(place / 7 * CELL, CELL - 1).column(place % 7 * CELL, CELL - 1);
            self.draw_day(frame, day, area, today);
        }
        let key = [
            (&icons::FLAME, w::WON_ON_TIME),
            (&icons::SHIELD, w::WON_LATER),
            (&icons::CROWN, w::MADE_PAR),
            (&icons::BLACK_HEART, w::TRIED),
        ];
        for (index, (mark, text)) in (0..).zip(key) {
            let area = Rect::new(8 + index % 2 * 116, GRID.bottom() + 2 + index / 2 * 15, 114, 14);
            frame.sprite_centred(mark, area.column(0, 14));
            frame.text(area.column(17, 97), &text, QUIET);
        }
        let streaks = fill!(w::STREAKS, self.log.streak(today), self.log.longest_streak());
        frame.label(Rect::new(0, 303, 240, 12), &streaks, Style::new(ORANGE).bold().centred());
        frame.soft_keys(&common::SELECT, &common::BACK);
        widgets::back_button(frame);
    }
}

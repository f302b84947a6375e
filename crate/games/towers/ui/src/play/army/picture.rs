//! How the Send Army list looks.

use super::{ArmyList, Control, FIRST_ROW, VISIBLE, controls};
use crate::names;
use crate::number::{self, Editor, Focus};
use crate::play::bars::{self, BUTTON, LOWER, Slot, UPPER};
use crate::play::cards;
use crate::play::session::MatchSession;
use crate::words::names::LEVEL;
use crate::words::{planning, play as w};
use kit::palette::{GOLD, LIME, NAVY, NIGHT, ROSE, SKY, SLATE};
use kit::widgets::{BODY, QUIET};
use kit::words::common;
use kit::{Frame, ItemId, Rect, Scroller, Style, Text, fill};
use towers::{Command, Heading, Row, TICKS_PER_SECOND};

const ROW_HEIGHT: i32 = 32;
const LIST: Rect = Rect::new(0, 36, 236, VISIBLE as i32 * ROW_HEIGHT);
const TIMING: Rect = Rect::new(0, LIST.bottom() + 1, 240, BUTTON);
const ORDER: Rect = TIMING.moved(0, BUTTON);
const OUTLOOK: Rect = Rect::new(4, ORDER.bottom() + 1, 232, 33);

impl ArmyList {
    pub fn draw(&self, frame: &mut Frame, session: &dyn MatchSession) {
        frame.fill(towers_art::FIELD.row(0, 297), NIGHT);
        frame.soft_keys(&w::SEND_ARMY, &common::CANCEL);
        bars::status(frame, session, None);
        let (army, header) = (&session.me().army, LIST.row(-12, 12));
        frame.label(
            header.column(4, 120),
            &fill!(w::ARMY_SIZE, army.size()),
            Style::new(GOLD).bold(),
        );
        for (left, name) in [(128, w::WAIT), (164, w::GAP), (200, w::PATH)] {
            frame.text(header.column(left, 36), &name, QUIET.centred());
        }
        if army.rows().is_empty() {
            frame.paragraph(LIST.inset(40, 30), &w::EMPTY_ARMY, QUIET.centred());
        }
        for (index, row) in army.rows().iter().enumerate() {
            self.draw_row(frame, session, index, row);
        }
        let (first, visible, rows) = (self.first as u16, VISIBLE as u16, army.rows().len() as u16);
        bars::scrollbar(frame, Scroller { area: LIST, pitch: ROW_HEIGHT, first, visible, rows });
        for control in controls(session) {
            self.draw_control(frame, session, control);
        }
        if self.editor.is_some() {
            Editor::claim_keys(frame);
        }
        draw_outlook(frame, session);
    }

    fn draw_row(&self, frame: &mut Frame, session: &dyn MatchSession, index: usize, row: &Row) {
        let place = index.checked_sub(self.first).filter(|&place| place < VISIBLE);
        let area = place.map(|place| LIST.row(place as i32 * ROW_HEIGHT, ROW_HEIGHT));
        let name = fill!("{0} × {1}", row.count, names::race(row.race));
        let [wait, gap] = [row.delay.into(), row.interval.into()].map(names::tenths_of_second);
        let detail = fill!(w::ARMY_ROW, names::route(row.route), &wait, &gap);
        frame.item(FIRST_ROW + index as ItemId, area.unwrap_or_default(), &name, &detail, false);
        let Some(area) = area else { return };
        frame.rounded(area.row(0, ROW_HEIGHT - 1), if index == self.row { SLATE } else { NAVY });
        if index == self.row {
            frame.outline(area, GOLD);
            frame.announce(&names::and(name.clone(), detail));
        }
        towers_art::attacker(frame, row.race, row.level, Heading::DOWN, 0, area.x + 3, area.y + 5);
        frame.text(area.row(4, 11).column(28, 104), &name, BODY.bold());
        let (entry, destination) = (row.route.entry + 1, row.route.destination + 1);
        let route = fill!("{0} · {1}→{2}", fill!(LEVEL, row.level), entry, destination);
        frame.text(area.row(16, 11).column(28, 100), &route, BODY);
        frame.text(area.column(128, 36), &wait, BODY.centred());
        frame.text(area.column(164, 36), &gap, BODY.centred());
        towers_art::route_plan(frame, session.game().map(), row.route, area.x + 204, area.y + 2);
    }

    fn draw_control(&self, frame: &mut Frame, session: &dyn MatchSession, control: Control) {
        let (id, selected, row) =
            (control as ItemId, control == self.control, self.selected(session));
        let mut time = |area: Rect, label: Text, stored: Option<u32>| {
            let value = self.editor.filter(|_| selected).map(|editor| editor.value).or(stored);
            let value = value.map_or(Text::fixed("–"), names::tenths_of_second);
            number::draw(
                frame,
                id,
                area,
                &label,
                &value,
                Focus::of(selected, self.editor.is_some()),
            );
        };
        let plain = |label: Text| Slot::words(label, Text::EMPTY, 0);
        let of_row = |label: Text| Slot { dim: row.is_none(), ..plain(label).stepping() };
        let card_width = if cards::on_offer(session).is_some() { 80 } else { 0 };
        let (slot, area) = match control {
            Control::Wait => {
                return time(TIMING.column(0, 120), w::WAIT, row.map(|row| row.delay.into()));
            }
            Control::Gap => {
                return time(TIMING.column(120, 120), w::GAP, row.map(|row| row.interval.into()));
            }
            Control::Earlier => (of_row(w::EARLIER), ORDER.column(0, 80)),
            Control::Later => (of_row(w::LATER), ORDER.column(80, 80)),
            Control::Remove => (of_row(w::REMOVE), ORDER.column(160, 80)),
            Control::Card => (plain(planning::TAKE_A_CARD), UPPER.column(0, card_width)),
            Control::Cancel => (plain(common::CANCEL), LOWER.column(0, 80)),
            Control::Send => (plain(w::SEND_ARMY), LOWER.column(80, 160)),
            Control::Correct => {
                let correction = session.game().correction(session.seat());
                let what =
                    correction.map_or(Text::EMPTY, |correction| names::correction(&correction));
                (
                    Slot::words(planning::CORRECT, what, 0),
                    UPPER.column(card_width, UPPER.w - card_width),
                )
            }
        };
        slot.draw(frame, id, area, selected);
        if matches!(control, Control::Card | Control::Correct) && !selected {
            frame.outline(area.inset(1, 1), GOLD);
        }
    }
}

/// How long the army takes to appear, and either what it leaves and earns or why it cannot go.
fn draw_outlook(frame: &mut Frame, session: &dyn MatchSession) {
    let (me, settings) = (session.me(), session.game().settings());
    if let Some(&(_, tick)) = me.army.schedule(settings).last() {
        let last = names::tenths_of_second(tick * 10 / TICKS_PER_SECOND);
        let limit = names::seconds(settings.army_time_limit);
        frame.label(OUTLOOK.row(0, 11), &fill!(w::ARMY_TIME, last, limit), QUIET);
    }
    if let Err(refusal) = session.check(Command::Ready) {
        frame.paragraph(OUTLOOK.row(12, 22), &names::refusal(refusal), Style::new(ROSE));
        return;
    }
    let budget = fill!(w::BATTLE_BUDGET, names::money(me.purse.battle_allowance()));
    if !session.is_siege() {
        frame.label(OUTLOOK.row(11, 11), &budget, Style::new(SKY));
    } else if session.round() == session.game().last_round() {
        return;
    }
    if let income @ 1.. = session.game().army_income(session.seat()) {
        frame.label(
            OUTLOOK.row(22, 11),
            &fill!(planning::ARMY_INCOME, names::money(income)),
            Style::new(LIME),
        );
    }
}

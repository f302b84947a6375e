//! The Send Army list: the army's order and timing, and the one place to declare ready.
//!
//! Up and Down choose a row; Left and Right choose what OK does to it.

use super::Intent;
use super::session::MatchSession;
use crate::names;
use crate::number::{self, Edited, Editor, Focus};
use crate::screen::Ui;
use crate::words::{play as w, refusals};
use kit::palette::{GOLD, NAVY, NIGHT, ROSE, SKY, SLATE};
use kit::widgets::{self, BODY, QUIET};
use kit::words::common;
use kit::{Event, Frame, ItemId, Key, Rect, Style, Text, fill, sound};
use towers::{Command, Heading, MAX_DELAY, MAX_INTERVAL, Row, TICKS_PER_SECOND};

const VISIBLE: usize = 5;
const ROW_HEIGHT: i32 = 32;
const LIST: Rect = Rect::new(2, 38, 236, VISIBLE as i32 * ROW_HEIGHT);
const FIRST_ROW: ItemId = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Control {
    Wait,
    Gap,
    Earlier,
    Later,
    Previous,
    Next,
    Cancel,
    Remove,
    Send,
}

/// Each with its place. A control's id is its index.
const CONTROLS: [(Control, Rect); 9] = [
    (Control::Wait, Rect::new(2, 201, 117, 22)),
    (Control::Gap, Rect::new(121, 201, 117, 22)),
    (Control::Earlier, Rect::new(2, 225, 78, 22)),
    (Control::Later, Rect::new(82, 225, 78, 22)),
    (Control::Previous, Rect::new(162, 225, 37, 22)),
    (Control::Next, Rect::new(201, 225, 37, 22)),
    // Cancel lies under the offence view's Send Army, so that a double tap there does no harm.
    (Control::Cancel, Rect::new(2, 292, 88, 28)),
    (Control::Remove, Rect::new(92, 292, 60, 28)),
    (Control::Send, Rect::new(154, 292, 84, 28)),
];

pub struct ArmyList {
    row: usize,
    control: Control,
    editor: Option<Editor>,
}

impl Default for ArmyList {
    fn default() -> Self {
        Self { row: 0, control: Control::Send, editor: None }
    }
}

impl ArmyList {
    pub fn handle(
        &mut self,
        event: &Event,
        session: &mut dyn MatchSession,
        ui: &mut Ui,
    ) -> Option<Intent> {
        if let Some(editor) = &mut self.editor {
            if let Edited::Stored(value) = editor.handle(event, names::tenths_of_second, ui)? {
                self.set_time(value, session, ui);
            }
            self.editor = None;
            return None;
        }
        match *event {
            Event::Key(Key::Up) => return self.press(Control::Previous, session, ui),
            Event::Key(Key::Down) => return self.press(Control::Next, session, ui),
            Event::Key(Key::LeftSoft) => return self.press(Control::Send, session, ui),
            Event::Key(Key::RightSoft) => return self.press(Control::Cancel, session, ui),
            Event::Key(Key::Ok) => return self.press(self.control, session, ui),
            Event::Key(key) => loop {
                let index =
                    (self.control as i32 + key.direction()?.0).rem_euclid(CONTROLS.len() as i32);
                self.control = CONTROLS[index as usize].0;
                // Those two are for fingers; the joystick has Up and Down.
                if !matches!(self.control, Control::Previous | Control::Next) {
                    break;
                }
            },
            Event::Activate(id, _) => match number::split(id) {
                (id @ FIRST_ROW.., _) => self.row = usize::from(id - FIRST_ROW),
                (id, step) => {
                    self.control = CONTROLS.get(usize::from(id))?.0;
                    match self.timing(session) {
                        Some(editor) if step != 0 => {
                            self.set_time(editor.stepped(step), session, ui)
                        }
                        _ => return self.press(self.control, session, ui),
                    }
                }
            },
            _ => return None,
        }
        ui.cx.play(sound::MOVE);
        None
    }

    fn selected(&self, session: &dyn MatchSession) -> Option<Row> {
        session.me().army.rows().get(self.row).copied()
    }

    fn timing(&self, session: &dyn MatchSession) -> Option<Editor> {
        let row = self.selected(session)?;
        Some(match self.control {
            Control::Wait => Editor::new(row.delay.into(), 0, MAX_DELAY.into()),
            _ => Editor::new(row.interval.into(), 1, MAX_INTERVAL.into()),
        })
    }

    fn set_time(&self, value: u32, session: &mut dyn MatchSession, ui: &mut Ui) {
        let Some(Row { delay, interval, .. }) = self.selected(session) else { return };
        let (delay, interval) = if self.control == Control::Wait {
            (value as u16, interval)
        } else {
            (delay, value as u8)
        };
        session.order(Command::TimeRow { row: self.row as u8, delay, interval }, ui);
    }

    fn press(
        &mut self,
        control: Control,
        session: &mut dyn MatchSession,
        ui: &mut Ui,
    ) -> Option<Intent> {
        let (row, count) = (self.row as u8, session.me().army.rows().len());
        match control {
            Control::Cancel => return Some(Intent::Offence),
            Control::Send => drop(session.order(Command::Ready, ui)),
            _ if count == 0 => ui.refuse(refusals::NO_SUCH_ROW),
            Control::Wait | Control::Gap => self.editor = self.timing(session),
            Control::Remove => {
                session.order(Command::Remove { row }, ui);
                self.row = self.row.min(session.me().army.rows().len().saturating_sub(1));
            }
            _ => {
                let back = matches!(control, Control::Earlier | Control::Previous);
                let to = (self.row + if back { count - 1 } else { 1 }) % count;
                if matches!(control, Control::Previous | Control::Next) {
                    ui.cx.play(sound::MOVE);
                } else if !session.order(Command::MoveRow { row, to: to as u8 }, ui) {
                    return None;
                }
                self.row = to;
            }
        }
        None
    }

    pub fn draw(&self, frame: &mut Frame, session: &dyn MatchSession) {
        frame.fill(towers_art::FIELD.row(0, 297), NIGHT);
        frame.soft_keys(&w::SEND_ARMY, &common::CANCEL);
        let (army, header) = (&session.me().army, LIST.row(-13, 12));
        let pages = army.rows().len().div_ceil(VISIBLE);
        let page =
            if pages > 1 { fill!("  {0}/{1}", self.row / VISIBLE + 1, pages) } else { Text::EMPTY };
        let title = fill!("{0}{1}", fill!(w::ARMY_SIZE, army.size()), page);
        frame.label(header.column(4, 120), &title, Style::new(GOLD).bold());
        for (left, name) in [(128, w::WAIT), (164, w::GAP), (200, w::PATH)] {
            frame.text(header.column(left, 36), &name, QUIET.centred());
        }
        if army.rows().is_empty() {
            frame.paragraph(LIST.inset(40, 60), &w::EMPTY_ARMY, QUIET.centred());
        }
        for (index, row) in army.rows().iter().enumerate() {
            self.draw_row(frame, session, index, row);
        }
        self.draw_controls(frame, session);
        draw_outlook(frame, session);
    }

    fn draw_row(&self, frame: &mut Frame, session: &dyn MatchSession, index: usize, row: &Row) {
        let shown = index / VISIBLE == self.row / VISIBLE;
        let area = LIST.row((index % VISIBLE) as i32 * ROW_HEIGHT, ROW_HEIGHT);
        let name = fill!("{0} × {1}", row.count, names::race(row.race));
        let [wait, gap] = [row.delay.into(), row.interval.into()].map(names::tenths_of_second);
        let detail = fill!(w::ARMY_ROW, names::route(row.route), &wait, &gap);
        frame.item(
            FIRST_ROW + index as ItemId,
            if shown { area } else { Rect::default() },
            &name,
            &detail,
            false,
        );
        if !shown {
            return;
        }
        frame.rounded(area.row(0, ROW_HEIGHT - 1), if index == self.row { SLATE } else { NAVY });
        if index == self.row {
            frame.outline(area, GOLD);
            frame.announce(&names::and(name.clone(), detail));
        }
        towers_art::attacker(frame, row.race, row.level, Heading::DOWN, 0, area.x + 3, area.y + 5);
        frame.text(area.row(4, 11).column(28, 104), &name, BODY.bold());
        let route = fill!(
            "{0} · {1}→{2}",
            fill!(crate::words::names::LEVEL, row.level),
            row.route.entry + 1,
            row.route.destination + 1
        );
        frame.text(area.row(16, 11).column(28, 100), &route, BODY);
        frame.text(area.column(128, 36), &wait, BODY.centred());
        frame.text(area.column(164, 36), &gap, BODY.centred());
        towers_art::route_plan(frame, session.game().map(), row.route, area.x + 204, area.y + 2);
    }

    fn draw_controls(&self, frame: &mut Frame, session: &dyn MatchSession) {
        let row = self.selected(session);
        for (id, (control, area)) in (0..).zip(CONTROLS) {
            let selected = control == self.control;
            let time = |frame: &mut Frame, label: Text, stored: Option<u32>| {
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
            let arrow = |frame: &mut Frame, face: &'static str, label: Text| {
                let style = widgets::plate(frame, area, selected);
                frame.text(area, &Text::fixed(face), style.centred());
                frame.item(id, area, &label, &Text::EMPTY, selected);
            };
            match control {
                Control::Wait => time(frame, w::WAIT, row.map(|row| row.delay.into())),
                Control::Gap => time(frame, w::GAP, row.map(|row| row.interval.into())),
                Control::Previous => arrow(frame, "▲", common::EARLIER_ROWS),
                Control::Next => arrow(frame, "▼", common::LATER_ROWS),
                Control::Earlier => widgets::button(frame, id, area, &w::EARLIER, selected),
                Control::Later => widgets::button(frame, id, area, &w::LATER, selected),
                Control::Cancel => widgets::button(frame, id, area, &common::CANCEL, selected),
                Control::Remove => widgets::button(frame, id, area, &w::REMOVE, selected),
                Control::Send => widgets::button(frame, id, area, &w::SEND_ARMY, selected),
            }
        }
        if self.editor.is_some() {
            Editor::claim_keys(frame);
        }
    }
}

/// How long the army takes to appear, and either what is left for the battle or why it cannot go.
fn draw_outlook(frame: &mut Frame, session: &dyn MatchSession) {
    let (me, settings, area) =
        (session.me(), session.game().settings(), Rect::new(6, 252, 228, 38));
    if let Some(&(_, tick)) = me.army.schedule(settings).last() {
        let last = names::tenths_of_second(tick * 10 / TICKS_PER_SECOND);
        frame.label(
            area.row(0, 11),
            &fill!(w::ARMY_TIME, last, names::seconds(settings.army_time_limit)),
            QUIET,
        );
    }
    let (text, color) = match session.check(Command::Ready) {
        Ok(()) => (fill!(w::BATTLE_BUDGET, names::money(me.purse.battle_allowance())), SKY),
        Err(refusal) => (names::refusal(refusal), ROSE),
    };
    frame.paragraph(area.row(13, 22), &text, Style::new(color));
}

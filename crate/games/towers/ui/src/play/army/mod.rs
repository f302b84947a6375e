//! The Send Army list: the army's order and timing, and the one place to declare ready.
//!
//! Up and Down choose a row; Left and Right choose what OK does to it.

mod picture;

use super::Intent;
use super::cards;
use super::session::MatchSession;
use crate::names;
use crate::number::{self, Edited, Editor};
use crate::screen::Ui;
use crate::words::{planning, refusals};
use kit::{Event, ItemId, Key, fill, sound};
use towers::{Command, MAX_DELAY, MAX_INTERVAL, Row};
use towers_art::sounds;

const VISIBLE: usize = 4;
const FIRST_ROW: ItemId = 20;

/// A control's id is its number here.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Control {
    Wait,
    Gap,
    Earlier,
    Later,
    Remove,
    Card,
    Cancel,
    Correct,
    Send,
}

fn controls(session: &dyn MatchSession) -> Vec<Control> {
    use Control::*;
    let mut controls = vec![Wait, Gap, Earlier, Later, Remove];
    controls.extend(cards::on_offer(session).map(|_| Card));
    controls.push(Cancel);
    controls.extend(session.me().purse.shortfall().map(|_| Correct));
    controls.push(Send);
    controls
}

pub struct ArmyList {
    row: usize,
    /// The row at the top of the list.
    first: usize,
    control: Control,
    editor: Option<Editor>,
}

impl Default for ArmyList {
    fn default() -> Self {
        Self { row: 0, first: 0, control: Control::Send, editor: None }
    }
}

impl ArmyList {
    pub fn handle(
        &mut self,
        event: &Event,
        session: &mut dyn MatchSession,
        ui: &mut Ui,
    ) -> Option<Intent> {
        let intent = self.take_input(event, session, ui);
        self.follow(session);
        intent
    }

    /// Keeps the cursor on a row and a control that exist, and the row in view.
    pub fn follow(&mut self, session: &dyn MatchSession) {
        let count = session.me().army.rows().len();
        self.row = self.row.min(count.saturating_sub(1));
        let first = self.first.min(self.row).max((self.row + 1).saturating_sub(VISIBLE));
        self.first = first.min(count.saturating_sub(VISIBLE));
        if !controls(session).contains(&self.control) {
            self.control = Control::Send;
        }
    }

    fn take_input(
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
            if !matches!(*event, Event::Activate(id, _) if id != self.control as ItemId) {
                return None;
            }
        }
        let (controls, count) = (controls(session), session.me().army.rows().len().max(1));
        match *event {
            Event::Key(Key::Up) => self.row = (self.row + count - 1) % count,
            Event::Key(Key::Down) => self.row = (self.row + 1) % count,
            Event::Key(Key::LeftSoft) => return self.press(Control::Send, session, ui),
            Event::Key(Key::RightSoft) => return self.press(Control::Cancel, session, ui),
            Event::Key(Key::Ok) => return self.press(self.control, session, ui),
            Event::Key(key) => {
                let here = controls.iter().position(|&control| control == self.control)? as i32;
                let next = (here + key.direction()?.0).rem_euclid(controls.len() as i32);
                self.control = controls[next as usize];
            }
            Event::Scroll { first, .. } => {
                self.first = first.into();
                self.row = self.row.clamp(self.first, self.first + VISIBLE - 1);
                return None;
            }
            Event::Activate(id, _) => match number::split(id) {
                (id @ FIRST_ROW.., _) => self.row = usize::from(id - FIRST_ROW),
                (id, step) => {
                    self.control = controls.into_iter().find(|&control| control as ItemId == id)?;
                    match self.timing(session) {
                        Some(editor) if step != 0 => {
                            self.set_time(editor.stepped(step), session, ui)
                        }
                        _ => return self.press(self.control, session, ui),
                    }
                    return None;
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
            Control::Wait => Editor::of_tenths(row.delay.into(), 0, MAX_DELAY.into()),
            _ => Editor::of_tenths(row.interval.into(), 1, MAX_INTERVAL.into()),
        })
    }

    fn set_time(&self, value: u32, session: &mut dyn MatchSession, ui: &mut Ui) {
        let Some(old) = self.selected(session) else { return };
        let (delay, interval) = match self.control {
            Control::Wait => (value as u16, old.interval),
            _ => (old.delay, value as u8),
        };
        if (delay, interval) == (old.delay, old.interval) {
            return;
        }
        // A held arrow makes one step of the plan, so that one Undo takes it back.
        let row = self.row as u8;
        let last = session.game().plan(session.seat()).last();
        if matches!(last, Some(&Command::TimeRow { row: timed, .. }) if timed == row) {
            let _ = session.command(Command::Undo);
        }
        session.order(Command::TimeRow { row, delay, interval }, ui);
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
            Control::Card => return Some(Intent::Cards),
            Control::Correct => correct(session, ui),
            Control::Send => {
                if !session.order(Command::Ready, ui) {
                    self.control = Control::Correct;
                }
            }
            _ if count == 0 => ui.refuse(refusals::NO_SUCH_ROW),
            Control::Wait | Control::Gap => self.editor = self.timing(session),
            Control::Remove => drop(session.order(Command::Remove { row }, ui)),
            Control::Earlier | Control::Later => {
                let to =
                    (self.row + if control == Control::Earlier { count - 1 } else { 1 }) % count;
                if session.order(Command::MoveRow { row, to: to as u8 }, ui) {
                    self.row = to;
                }
            }
        }
        None
    }
}

/// Makes the smallest change after which the spend balance lets the plan be sent.
fn correct(session: &mut dyn MatchSession, ui: &mut Ui) {
    let Some(correction) = session.game().correction(session.seat()) else { return };
    let what = names::correction(&correction);
    match correction.steps.into_iter().try_for_each(|step| session.command(step)) {
        Ok(()) => {
            ui.cx.play(sounds::BUY);
            ui.tell(fill!(planning::CORRECTED, what));
        }
        Err(refusal) => ui.refuse(names::refusal(refusal)),
    }
}

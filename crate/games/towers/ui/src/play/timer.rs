//! The optional limit on planning time.

use super::session::MatchSession;
use crate::names;
use crate::screen::Ui;
use crate::words::play as w;
use kit::palette::{INK, ROSE, WHITE};
use kit::{Frame, Rect, Style, WIDTH};
use towers::Command;

/// Added from the second round on, for reading the summary.
const SUMMARY_SECONDS: u32 = 10;

#[derive(Default)]
pub struct PlanningTimer {
    round: u32,
    deadline: u64,
}

fn is_running(session: &dyn MatchSession) -> bool {
    session.game().settings().planning_timer > 0
        && !session.me().ready
        && session.outcome().is_none()
}

impl PlanningTimer {
    /// When time is up, sends as much of the plan as the spend balance allows.
    pub fn enforce(&mut self, session: &mut dyn MatchSession, ui: &mut Ui) {
        if !is_running(session) {
            return;
        }
        if self.round != session.game().round() {
            let grace = if session.in_summary() { SUMMARY_SECONDS } else { 0 };
            self.round = session.game().round();
            self.deadline =
                ui.cx.now() + u64::from(session.game().settings().planning_timer + grace) * 1000;
        } else if ui.cx.now() >= self.deadline {
            session.next_round();
            while session.command(Command::Ready).is_err() && session.command(Command::Undo).is_ok()
            {
            }
            ui.tell(w::TIME_UP);
        }
    }

    pub fn postpone(&mut self, millis: u64) {
        self.deadline += millis;
    }

    fn seconds_left(&self, frame: &Frame) -> u64 {
        self.deadline.saturating_sub(frame.now()).div_ceil(1000)
    }

    pub fn remind(&self, frame: &mut Frame, session: &dyn MatchSession) {
        if is_running(session) {
            frame.wake_at(self.deadline - self.seconds_left(frame).saturating_sub(1) * 1000);
        }
    }

    pub fn draw(&self, frame: &mut Frame, session: &dyn MatchSession) {
        if is_running(session) {
            let (left, area) = (self.seconds_left(frame) as u32, Rect::new(WIDTH - 36, 22, 36, 13));
            frame.rounded(area, INK);
            frame.label(
                area,
                &names::seconds(left),
                Style::new(if left <= 10 { ROSE } else { WHITE }).bold().centred(),
            );
        }
    }
}

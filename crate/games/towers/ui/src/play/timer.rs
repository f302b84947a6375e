//! The optional limits on planning and on pausing a battle. Both outlive a reload.

use super::cards;
use super::session::MatchSession;
use crate::names;
use crate::screen::Ui;
use crate::store::Timers;
use crate::words::{play, timer as w};
use kit::palette::{INK, ROSE, WHITE};
use kit::{Frame, Rect, Style, Text, WIDTH, fill};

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
    /// Starts the timer for a new round, and sends the plan when time is up.
    pub fn enforce(&mut self, session: &mut dyn MatchSession, ui: &mut Ui) {
        if !is_running(session) {
            return;
        }
        let (game, now) = (session.game(), ui.cx.now());
        let (seed, round) = (game.setup().seed, game.round());
        if let Some(stranger) = session.stranger() {
            return self.follow_clock(now + stranger.time_left, session, ui);
        }
        if self.round != round {
            let grace = if session.in_summary() { SUMMARY_SECONDS } else { 0 };
            let saved = ui.store.timers(seed, round, ui.cx).map(|it| it.planning_seconds_left);
            let seconds = saved.unwrap_or(game.settings().planning_timer + grace);
            (self.round, self.deadline) = (round, now + u64::from(seconds) * 1000);
        } else if now >= self.deadline {
            return close_plan(session, ui);
        }
        let planning_seconds_left = self.seconds_left(now) as u32;
        ui.store.save_timers(
            seed,
            Timers { round, planning_seconds_left, paused_seconds: 0 },
            ui.cx,
        );
    }

    /// Against a stranger the protocol has the clock, and it runs while the page is closed.
    fn follow_clock(&mut self, deadline: u64, session: &mut dyn MatchSession, ui: &mut Ui) {
        let round = session.game().round();
        // A reading can be up to a heartbeat old, which only ever makes it too late.
        if std::mem::replace(&mut self.round, round) != round || deadline < self.deadline {
            self.deadline = deadline;
        }
        if ui.cx.now() >= self.deadline && session.sends_late_plan() {
            close_plan(session, ui);
        }
    }

    pub fn postpone(&mut self, millis: u64) {
        self.deadline += millis;
    }

    fn seconds_left(&self, now: u64) -> u64 {
        self.deadline.saturating_sub(now).div_ceil(1000)
    }

    pub fn remind(&self, frame: &mut Frame, session: &dyn MatchSession) {
        if is_running(session) && (frame.now() < self.deadline || session.stranger().is_none()) {
            frame.wake_at(self.deadline - self.seconds_left(frame.now()).saturating_sub(1) * 1000);
        }
    }

    pub fn draw(&self, frame: &mut Frame, session: &dyn MatchSession) {
        self.draw_at(frame, session, Rect::new(WIDTH - 36, 22, 36, 13));
    }

    /// For the summary, whose figures fill the field.
    pub fn draw_in_bar(&self, frame: &mut Frame, session: &dyn MatchSession) {
        self.draw_at(frame, session, Rect::new(WIDTH - 36, 10, 36, 11));
    }

    fn draw_at(&self, frame: &mut Frame, session: &dyn MatchSession, area: Rect) {
        if is_running(session) {
            let left = self.seconds_left(frame.now()) as u32;
            frame.rounded(area, INK);
            frame.label(
                area,
                &names::seconds(left),
                Style::new(if left <= 10 { ROSE } else { WHITE }).bold().centred(),
            );
        }
    }
}

/// Sends as much of the plan as the spend balance allows, and says what that changed or
/// passed over.
fn close_plan(session: &mut dyn MatchSession, ui: &mut Ui) {
    session.next_round();
    let before = Plan::of(session);
    let (mut after, mut passes_card) = (before, false);
    for step in session.game().time_up_steps(session.seat()) {
        // The last step sends the army, which may start the battle or even end it.
        (after, passes_card) = (Plan::of(session), cards::on_offer(session).is_some());
        if session.command(step).is_err() {
            return;
        }
    }
    let news = if after == before { play::TIME_UP } else { after.changes_from(before) };
    ui.tell(if passes_card { fill!("{0}\n{1}", news, w::CARD_PASSED) } else { news });
}

#[derive(Clone, Copy, PartialEq)]
struct Plan {
    attackers: u32,
    towers: u32,
    offence: u32,
    defence: u32,
}

impl Plan {
    fn of(session: &dyn MatchSession) -> Self {
        let me = session.me();
        let (attackers, towers) = (me.army.size(), session.field().towers().len() as u32);
        Self { attackers, towers, offence: me.purse.offence, defence: me.purse.defence }
    }

    fn changes_from(self, old: Self) -> Text {
        let mut text = w::CHANGED;
        let mut add = |line: Text| text = fill!("{0}\n{1}", &text, line);
        for (old, new, added, removed) in [
            (old.attackers, self.attackers, w::ATTACKERS_ADDED, w::ATTACKERS_REMOVED),
            (old.towers, self.towers, w::TOWERS_ADDED, w::TOWERS_REMOVED),
        ] {
            if old != new {
                add(fill!(if new > old { added } else { removed }, old.abs_diff(new)));
            }
        }
        for (old, new, spending) in [
            (old.offence, self.offence, w::OFFENCE_SPENDING),
            (old.defence, self.defence, w::DEFENCE_SPENDING),
        ] {
            if old != new {
                add(fill!(spending, old, new));
            }
        }
        text
    }
}

/// How many milliseconds this battle had been paused for before the page was reloaded.
pub fn saved_pause(session: &dyn MatchSession, ui: &Ui) -> u32 {
    let game = session.game();
    let saved = ui.store.timers(game.setup().seed, game.round(), ui.cx);
    saved.map_or(0, |timers| timers.paused_seconds.saturating_mul(1000))
}

pub fn save_pause(millis: u32, session: &dyn MatchSession, ui: &mut Ui) {
    let game = session.game();
    if game.settings().pause_timer > 0 && game.is_running(session.seat()) {
        let timers =
            Timers { round: game.round(), planning_seconds_left: 0, paused_seconds: millis / 1000 };
        ui.store.save_timers(game.setup().seed, timers, ui.cx);
    }
}

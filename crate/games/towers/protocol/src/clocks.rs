//! The clocks of a match between strangers, where each phone times both players.
//!
//! A round is four [`Task`]s, each with an allowance of time. A phone finishes its own player's task
//! when the allowance is used up, and claims the win once the other is [`OVERTIME`] past theirs.
//!
//! Nobody can prove when a message was sent, so both clocks err on one side. The opponent's runs
//! only while this phone is awake and has the server. Our own always runs, and beside it we keep a
//! `margin`: how much time the opponent's phone gives us at the very least. A claim is believed only
//! once that margin is overdrawn by half of the overtime.

use serde::{Deserialize, Serialize};
use towers::TICKS_PER_SECOND;

use crate::{Claim, Millis};

/// For a round's plan.
pub const PLANNING_SECONDS: u32 = 90;
/// For pausing one battle, and for any other task that needs no thought.
pub const PAUSE_SECONDS: u32 = 30;
/// How far past an allowance a player loses.
pub const OVERTIME: Millis = 30_000;
/// Added to planning from the second round on.
const SUMMARY_SECONDS: u32 = 10;
/// The rest of the overtime covers a lost connection that a phone has not noticed yet.
const BELIEVED_LATENESS: i64 = OVERTIME as i64 / 2;
/// Between saves, since time that a killed tab did not save counts as time away.
const SAVE_INTERVAL: Millis = 5_000;

/// What the match is waiting for a player to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Task {
    /// Read the last summary, and commit to a plan.
    Plan {
        round: u32,
    },
    Reveal,
    /// Play their own field. Each tick played earns its own length, so only pauses use up time.
    Battle {
        ticks: u32,
    },
    /// Run the other field to its end, and settle the round.
    Settle,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Clock {
    pub task: Option<Task>,
    spent: Millis,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Clocks {
    pub ours: Clock,
    pub theirs: Clock,
    margin: i64,
    /// Time without the server since the two had last heard all that the other had said.
    gap: Millis,
    #[serde(skip)]
    since_save: Millis,
}

impl Task {
    fn allowance(self) -> Millis {
        let (seconds, ticks) = match self {
            Self::Plan { round: ..=1 } => (PLANNING_SECONDS, 0),
            Self::Plan { .. } => (PLANNING_SECONDS + SUMMARY_SECONDS, 0),
            Self::Battle { ticks } => (PAUSE_SECONDS, ticks),
            Self::Reveal | Self::Settle => (PAUSE_SECONDS, 0),
        };
        Millis::from(seconds) * 1000 + Millis::from(ticks) * 1000 / Millis::from(TICKS_PER_SECOND)
    }
}

impl Clock {
    /// Negative in overtime. A player with no task may be given the shortest at any moment.
    pub fn left(self) -> i64 {
        let allowance = self.task.unwrap_or(Task::Reveal).allowance();
        allowance as i64 - self.spent.min(u32::MAX.into()) as i64
    }

    /// Starts again from `head_start` if the task is a new one.
    fn set(&mut self, task: Option<Task>, head_start: Millis) {
        let is_same =
            matches!((self.task, task), (Some(Task::Battle { .. }), Some(Task::Battle { .. })));
        if !is_same && self.task != task {
            self.spent = if task.is_some() { head_start } else { 0 };
        }
        self.task = task;
    }

    fn run(&mut self, time: Millis) {
        if self.task.is_some() {
            self.spent = self.spent.saturating_add(time);
        }
    }
}

impl Clocks {
    pub fn set_tasks(&mut self, ours: Option<Task>, theirs: Option<Task>) {
        // The message that gave us a task may have waited for us all through the gap, while their
        // phone was timing us. Later rounds' planning begins with a message of our own.
        let head_start = if matches!(ours, Some(Task::Plan { round: 2.. })) { 0 } else { self.gap };
        self.ours.set(ours, head_start);
        self.theirs.set(theirs, 0);
    }

    /// Adds time spent awake and with the server. `true` says that the clocks should be saved.
    pub fn run(&mut self, time: Millis) -> bool {
        self.ours.run(time);
        self.theirs.run(time);
        self.margin = self.margin.min(self.ours.left());
        self.since_save += time;
        let is_due = self.since_save >= SAVE_INTERVAL;
        self.since_save %= SAVE_INTERVAL;
        is_due && (self.ours.task.is_some() || self.theirs.task.is_some())
    }

    /// Adds time in which nothing that this phone did could reach the other.
    pub fn run_away(&mut self, time: Millis) {
        self.ours.run(time);
        self.gap = self.gap.saturating_add(time);
        self.margin = self.margin.saturating_sub_unsigned(time).min(self.ours.left());
    }

    /// The other phone has all that we have said, and has claimed nothing.
    pub fn note_caught_up(&mut self) {
        (self.margin, self.gap) = (self.ours.left(), 0);
    }

    /// The match has ended while this phone had the server. No absence from now on makes a claim
    /// true, or a loser could wait for the winner to close the game.
    pub fn retire(&mut self) {
        if !self.may_have_lost() {
            self.margin = i64::MAX;
        }
    }

    pub fn is_retired(&self) -> bool {
        self.margin == i64::MAX
    }

    /// Whether an honest opponent could have won on time.
    pub fn may_have_lost(&self) -> bool {
        self.margin <= -BELIEVED_LATENESS
    }

    pub fn claim_status(&self, has_server: bool) -> Claim {
        if !has_server {
            Claim::Offline
        } else if self.may_have_lost() {
            Claim::WasAway
        } else {
            Claim::In(OVERTIME.saturating_add_signed(self.theirs.left()))
        }
    }
}

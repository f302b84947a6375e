//! The work before a challenge can be shown: making it, and checking a friend's score.

use std::task::Poll;

use towers::challenge::{Attempt, Daily, Job, Subject};
use towers::{Match, Setup};

/// A few milliseconds, and under fifty on a slow phone.
pub const WORK_PER_FRAME: u32 = 70_000;

#[derive(Clone)]
pub struct Prepared {
    /// The challenge before any move.
    pub start: Match,
    /// A Daily's par.
    pub solution: Option<Match>,
}

impl Prepared {
    fn new(setup: &Setup, solution: Option<&Match>) -> Option<Self> {
        Some(Self { start: Match::new(setup.clone()).ok()?, solution: solution.cloned() })
    }
}

pub enum Preparation {
    Making(Job<Daily>),
    Checking(Box<Prepared>, Job<Result<Match, codec::ReadError>>),
    /// `None` if it cannot be played, or the claim is false.
    Done(Option<Box<Prepared>>),
}

impl Preparation {
    pub fn new(subject: &Subject, claim: Option<&Attempt>) -> Self {
        match subject {
            Subject::Daily(date) => Self::Making(Daily::make(*date)),
            Subject::Fortress(fortress) => {
                Self::check(Prepared::new(&fortress.setup(), None), claim)
            }
        }
    }

    /// Does one frame's work.
    pub fn advance(&mut self, claim: Option<&Attempt>) -> Poll<Option<Prepared>> {
        if let Self::Making(job) = self
            && let Some(daily) = job.run(WORK_PER_FRAME)
        {
            *self = Self::check(Prepared::new(daily.setup(), Some(&daily.solution)), claim);
        } else if let Self::Checking(prepared, job) = self
            && let Some(checked) = job.run(WORK_PER_FRAME)
        {
            *self = Self::Done(checked.ok().map(|_| prepared.clone()));
        }
        match self {
            Self::Done(prepared) => Poll::Ready(prepared.take().map(|it| *it)),
            _ => Poll::Pending,
        }
    }

    fn check(prepared: Option<Prepared>, claim: Option<&Attempt>) -> Self {
        match (prepared.map(Box::new), claim) {
            (Some(prepared), Some(claim)) => {
                let job = claim.check(prepared.start.setup());
                Self::Checking(prepared, job)
            }
            (prepared, _) => Self::Done(prepared),
        }
    }
}

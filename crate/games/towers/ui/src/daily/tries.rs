//! The player's tries at each Daily and fortress, and the streak that follows from them.
//!
//! The streak is never stored, only which days were won on time. So setting the clock, or merging
//! two phones, cannot take a day away.

use crate::store::Store;
use codec::{Format, decode};
use kit::Context;
use serde::{Deserialize, Serialize};
use towers::challenge::{Attempt, Date, Score, Subject};

const FORMAT: Format<Vec<Tries>> = Format::new("tries", &[decode]);

/// All that is kept of one challenge.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tries {
    pub subject: Subject,
    /// A fortress from the player's own match.
    pub is_own: bool,
    /// A try counts from when it begins.
    pub count: u32,
    /// The date and time at which the first one began.
    pub began: u64,
    /// `None` until it has ended. One that is given up is a loss.
    pub first: Option<Score>,
    pub best: Option<Attempt>,
    pub made_par: bool,
    /// It counts for the streak.
    pub won_on_time: bool,
    /// From the latest link, once it has been checked.
    pub friend: Option<Attempt>,
}

impl Tries {
    pub fn new(subject: Subject) -> Self {
        Self {
            subject,
            is_own: false,
            count: 0,
            began: 0,
            first: None,
            best: None,
            made_par: false,
            won_on_time: false,
            friend: None,
        }
    }

    /// What this phone's links carry: the last digits of the first try's time.
    pub fn sender(&self) -> u16 {
        self.began as u16
    }

    pub fn is_won(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.score.won)
    }

    /// Of two equal scores, the one from the earlier try is kept.
    pub fn offer(&mut self, attempt: Attempt) {
        let rank = |it: &Attempt| (it.score, u32::MAX - it.number);
        if self.best.as_ref().is_none_or(|best| rank(&attempt) > rank(best)) {
            self.best = Some(attempt);
        }
    }

    fn merge(&mut self, mut other: Self) {
        if other.count > 0 && (self.count == 0 || other.began < self.began) {
            std::mem::swap(self, &mut other);
            std::mem::swap(&mut self.friend, &mut other.friend);
        }
        if other.began == self.began {
            self.first = self.first.or(other.first);
        } else if other.count > 0 {
            // It was played on two phones, and only the earlier had the first try.
            other.count = other.count.max(2);
            other.best.iter_mut().for_each(|best| best.number = best.number.max(2));
        }
        self.count = self.count.max(other.count);
        self.is_own |= other.is_own;
        self.made_par |= other.made_par;
        self.won_on_time |= other.won_on_time;
        self.friend = self.friend.take().or(other.friend);
        other.best.into_iter().for_each(|best| self.offer(best));
    }
}

/// Every challenge that has been tried or received, oldest first. It is read when a screen needs it.
#[derive(Default)]
pub struct TryLog(pub Vec<Tries>);

impl TryLog {
    pub const KEY: &str = "towers.tries";

    pub fn load(cx: &Context) -> Self {
        Self(read(cx, &mut Vec::new()).0.unwrap_or_default())
    }

    pub fn find(&self, subject: &Subject) -> Option<&Tries> {
        self.0.iter().find(|tries| tries.subject == *subject)
    }

    /// Changes one challenge's entry, and saves the log.
    pub fn update(subject: &Subject, cx: &mut Context, change: &mut dyn FnMut(&mut Tries)) {
        let mut log = Self::load(cx);
        change(log.entry(subject));
        log.save(cx);
    }

    /// Days in a row that were won on time. Today need not be among them yet.
    pub fn streak(&self, today: Date) -> u32 {
        let days = self.days_on_time();
        let is_won = |day: &Date| days.binary_search(day).is_ok();
        let Some(last) = [Some(today), today.plus(-1)].into_iter().flatten().find(is_won) else {
            return 0;
        };
        let run = |step| (1..).map_while(|n| last.plus(n * step).filter(is_won)).count() as u32;
        run(-1) + 1 + run(1)
    }

    pub fn longest_streak(&self) -> u32 {
        let days = self.days_on_time();
        let runs = days.chunk_by(|one, next| one.plus(1) == Some(*next));
        runs.map(|run| run.len() as u32).max().unwrap_or(0)
    }

    pub fn dailies_won(&self) -> u32 {
        let is_daily = |tries: &&Tries| matches!(tries.subject, Subject::Daily(_));
        self.0.iter().filter(is_daily).filter(|tries| tries.is_won()).count() as u32
    }

    pub fn merge(text: &str, cx: &mut Context) -> Option<()> {
        let mut log = Self::load(cx);
        for theirs in FORMAT.read(text).ok()? {
            log.entry(&theirs.subject).merge(theirs);
        }
        log.save(cx);
        Some(())
    }

    /// In order.
    fn days_on_time(&self) -> Vec<Date> {
        let mut days = Vec::new();
        for tries in self.0.iter().filter(|tries| tries.won_on_time) {
            if let Subject::Daily(day) = tries.subject {
                days.insert(days.partition_point(|&other| other < day), day);
            }
        }
        days
    }

    fn entry(&mut self, subject: &Subject) -> &mut Tries {
        let index =
            self.0.iter().position(|tries| tries.subject == *subject).unwrap_or_else(|| {
                self.0.push(Tries::new(subject.clone()));
                self.0.len() - 1
            });
        &mut self.0[index]
    }

    fn save(&self, cx: &mut Context) {
        cx.store(&read(cx, &mut Vec::new()).1, FORMAT.write(&self.0));
    }

    /// Whether the log is damaged or from a later release, and the player has yet to hear of it.
    pub fn is_newly_unreadable(store: &mut Store, cx: &mut Context) -> bool {
        let mut keys = Vec::new();
        read(cx, &mut keys);
        let Some(key) = keys.pop().filter(|key| !store.profile.unreadable.contains(key)) else {
            return false;
        };
        store.profile.unreadable.push(key);
        store.save_profile(cx);
        true
    }
}

fn read(cx: &Context, unreadable: &mut Vec<String>) -> (Option<Vec<Tries>>, String) {
    cx.read_series(TryLog::KEY, |text| FORMAT.read(text).ok(), unreadable)
}

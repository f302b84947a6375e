//! Challenges that are made and proved by search: the Daily, and a fortress to break.
//!
//! Both are a [`Setup`](crate::Setup) with a scenario. An [`Attempt`] is a player's moves in one,
//! and a [`Link`] carries it to another phone, which replays it to check the [`Score`].
//! Start reading at `daily/mod.rs`, then `solver/mod.rs`.
//!
//! A date's challenge and par must never change. So this module uses integers only, names its
//! rulebook and settings outright, shares no code with the computer opponent, and is pinned by a
//! digest in the tests. A better search must be new code, for dates that are still to come.

mod attempt;
mod daily;
mod date;
mod fortress;
mod job;
mod link;
mod solver;

pub use attempt::{Attempt, LIFE_POINTS, Score};
pub use daily::{Daily, Theme};
pub use date::{Date, DateError};
pub use fortress::Fortress;
pub use job::Job;
pub use link::{Link, MAX_LINK_BYTES, Subject};
pub use solver::solve;

use crate::{MapKind, Settings};

const RULES: u16 = 2;

/// Written out, since a later release may change the defaults.
const SETTINGS: Settings = Settings {
    lives: 5,
    money: 600,
    spend_balance: 100,
    refund: 75,
    round_limit: 30,
    round_income: 0,
    army_time_limit: 20,
    default_interval: 6,
    quake_capacity: 3,
    quake_uses: 0,
    map: MapKind::Meadow,
    planning_timer: 0,
    pause_timer: 0,
};

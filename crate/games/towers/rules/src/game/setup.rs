//! What is fixed before a match begins.

use serde::{Deserialize, Serialize};
use thiserror::Error;

use crate::kinds::{Difficulty, listed};
use crate::rulebook::RULES_VERSION;
use crate::settings::{Setting, Settings};

listed! {
    /// The host and the solo player sit first.
    Seat { First, Second }
}

impl Seat {
    pub const fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    /// Two players, of whom either may be the computer.
    Duel,
    /// The second seat is always ready, with the next wave as its army.
    Solo(Difficulty),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// The version of the [`Rulebook`](crate::Rulebook).
    pub rules: u16,
    pub settings: Settings,
    pub mode: Mode,
    pub seed: u64,
}

impl Setup {
    /// A match under the latest rules.
    pub const fn new(settings: Settings, mode: Mode, seed: u64) -> Self {
        Self { rules: RULES_VERSION, settings, mode, seed }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum SetupError {
    #[error("this release does not have version {0} of the rules")]
    UnknownRules(u16),
    #[error("setting number {} is not from {} to {}", .0.index() + 1, .0.range().min, .0.range().max)]
    OutOfRange(Setting),
}

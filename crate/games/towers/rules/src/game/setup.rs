//! What is fixed before a match begins.

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::scenario::{Goal, Scenario, ScenarioFault};
use crate::kinds::{Difficulty, listed};
use crate::map::Map;
use crate::rulebook::{RULES_VERSION, Rulebook};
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

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// The version of the [`Rulebook`].
    pub rules: u16,
    pub settings: Settings,
    pub mode: Mode,
    pub seed: u64,
    /// A map to play on instead of the built-in one that the settings name.
    pub map: Option<Map>,
    pub scenario: Option<Scenario>,
}

impl Setup {
    /// A match under the latest rules.
    pub const fn new(settings: Settings, mode: Mode, seed: u64) -> Self {
        Self { rules: RULES_VERSION, settings, mode, seed, map: None, scenario: None }
    }

    /// The map that the match is played on.
    pub fn map(&self) -> &Map {
        self.map.as_ref().unwrap_or_else(|| Map::built_in(self.settings.map))
    }

    pub fn goal(&self) -> Option<Goal> {
        self.scenario.as_ref().map(|scenario| scenario.goal)
    }

    /// Whether someone plans for the second seat. If not, there is no spend balance.
    pub fn has_opponent(&self) -> bool {
        self.mode == Mode::Duel && !matches!(self.goal(), Some(Goal::Break { .. }))
    }

    /// Gives the rulebook if a match can begin from this.
    pub fn validate(&self) -> Result<&'static Rulebook, SetupError> {
        let rules = Rulebook::version(self.rules).ok_or(SetupError::UnknownRules(self.rules))?;
        self.settings.validate().map_err(SetupError::OutOfRange)?;
        let is_own = self.map.is_some() || self.scenario.is_some();
        if !rules.maps().contains(&self.settings.map) || (is_own && self.rules == 1) {
            return Err(SetupError::NotInRules(self.rules));
        }
        if let Some(scenario) = &self.scenario {
            scenario.validate(rules, self.map(), self.mode)?;
        }
        Ok(rules)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum SetupError {
    #[error("this release does not have version {0} of the rules")]
    UnknownRules(u16),
    #[error("setting number {} is not from {} to {}", .0.index() + 1, .0.range().min, .0.range().max)]
    OutOfRange(Setting),
    #[error("version {0} of the rules does not have that map or scenario")]
    NotInRules(u16),
    #[error(transparent)]
    Scenario(#[from] ScenarioFault),
}

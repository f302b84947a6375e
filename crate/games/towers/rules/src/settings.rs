//! What the host chooses for a match.

use serde::{Deserialize, Serialize};

use crate::kinds::{MapKind, listed};

listed! {
    /// Names one field of [`Settings`], so that a screen can loop over them.
    Setting {
        Lives,
        Money,
        SpendBalance,
        Refund,
        RoundLimit,
        RoundIncome,
        ArmyTimeLimit,
        DefaultInterval,
        QuakeCapacity,
        QuakeUses,
        /// Its value is a [`MapKind::index`].
        Map,
        PlanningTimer,
        PauseTimer,
    }
}

/// Any value from `min` to `max` is valid; `step` is what one key press should add.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub min: u32,
    pub max: u32,
    pub step: u32,
    pub default: u32,
}

impl Setting {
    /// Saved matches are checked against these, so a range may widen but never narrow.
    pub const fn range(self) -> Range {
        let (min, max, step, default) = match self {
            Self::Lives => (1, 99, 1, 20),
            Self::Money => (100, 50_000, 100, 600),
            Self::SpendBalance => (55, 100, 5, 70),
            Self::Refund => (0, 100, 5, 75),
            Self::RoundLimit => (1, 99, 1, 30),
            Self::RoundIncome => (0, 1000, 10, 200),
            Self::ArmyTimeLimit => (5, 60, 5, 20),
            Self::DefaultInterval => (1, 20, 1, 6),
            Self::QuakeCapacity => (1, 50, 1, 5),
            Self::QuakeUses => (0, 9, 1, 2),
            Self::Map => (0, MapKind::COUNT as u32 - 1, 1, 0),
            Self::PlanningTimer => (0, 600, 30, 0),
            Self::PauseTimer => (0, 120, 10, 0),
        };
        Range { min, max, step, default }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub lives: u32,
    pub money: u32,
    /// The largest percentage of all spending that may be on one side.
    pub spend_balance: u32,
    /// The percentage of a tower's cost that selling it returns.
    pub refund: u32,
    pub round_limit: u32,
    pub round_income: u32,
    /// Seconds for which an army's own timing holds.
    pub army_time_limit: u32,
    /// Tenths of a second between attackers.
    pub default_interval: u32,
    /// How many attackers fill a crack.
    pub quake_capacity: u32,
    pub quake_uses: u32,
    pub map: MapKind,
    /// Seconds to plan a round, or 0 for no limit. The rules have no clock: the screens keep it.
    pub planning_timer: u32,
    /// Seconds that a defender may pause a battle, or 0 for no limit. The screens keep it too.
    pub pause_timer: u32,
}

impl Default for Settings {
    fn default() -> Self {
        let default = |setting: Setting| setting.range().default;
        Self {
            lives: default(Setting::Lives),
            money: default(Setting::Money),
            spend_balance: default(Setting::SpendBalance),
            refund: default(Setting::Refund),
            round_limit: default(Setting::RoundLimit),
            round_income: default(Setting::RoundIncome),
            army_time_limit: default(Setting::ArmyTimeLimit),
            default_interval: default(Setting::DefaultInterval),
            quake_capacity: default(Setting::QuakeCapacity),
            quake_uses: default(Setting::QuakeUses),
            map: MapKind::ALL[default(Setting::Map) as usize],
            planning_timer: default(Setting::PlanningTimer),
            pause_timer: default(Setting::PauseTimer),
        }
    }
}

impl Settings {
    pub fn get(&self, setting: Setting) -> u32 {
        let mut copy = *self;
        copy.number(setting).map_or(self.map.index() as u32, |number| *number)
    }

    /// Stores the value in the setting's range that is nearest to `value`.
    pub fn set(&mut self, setting: Setting, value: u32) {
        let Range { min, max, .. } = setting.range();
        let value = value.clamp(min, max);
        match self.number(setting) {
            Some(number) => *number = value,
            None => self.map = MapKind::ALL[value as usize],
        }
    }

    /// Names the first setting that is out of its range.
    pub fn validate(&self) -> Result<(), Setting> {
        let out_of_range = |setting: &Setting| {
            let Range { min, max, .. } = setting.range();
            !(min..=max).contains(&self.get(*setting))
        };
        Setting::ALL.into_iter().find(out_of_range).map_or(Ok(()), Err)
    }

    fn number(&mut self, setting: Setting) -> Option<&mut u32> {
        Some(match setting {
            Setting::Lives => &mut self.lives,
            Setting::Money => &mut self.money,
            Setting::SpendBalance => &mut self.spend_balance,
            Setting::Refund => &mut self.refund,
            Setting::RoundLimit => &mut self.round_limit,
            Setting::RoundIncome => &mut self.round_income,
            Setting::ArmyTimeLimit => &mut self.army_time_limit,
            Setting::DefaultInterval => &mut self.default_interval,
            Setting::QuakeCapacity => &mut self.quake_capacity,
            Setting::QuakeUses => &mut self.quake_uses,
            Setting::Map => return None,
            Setting::PlanningTimer => &mut self.planning_timer,
            Setting::PauseTimer => &mut self.pause_timer,
        })
    }
}

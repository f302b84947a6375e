//! The shapes that version 1 of the stored formats has. They are only read, and never change.
//!
//! Commands and rounds have only gained variants at the end, so today's types read them.

use serde::Deserialize;

use crate::{Concession, MapKind, Mode, RoundRecord, Seat, Settings};

/// What Default Rules meant when version 1 was written.
pub const DEFAULT_SETTINGS: Settings = Settings {
    lives: 20,
    money: 600,
    spend_balance: 70,
    refund: 75,
    round_limit: 30,
    round_income: 200,
    army_time_limit: 20,
    default_interval: 6,
    quake_capacity: 5,
    quake_uses: 2,
    map: MapKind::Meadow,
    planning_timer: 0,
    pause_timer: 0,
};

/// The settings of a stored profile. A player who had changed no rule gets today's defaults, and
/// keeps the map and the timers, which do not bear on the balance.
pub fn carry_over(old: Settings) -> Settings {
    let Settings { map, planning_timer, pause_timer, .. } = old;
    let with_choices = |rules| Settings { map, planning_timer, pause_timer, ..rules };
    if old == with_choices(DEFAULT_SETTINGS) { with_choices(Settings::default()) } else { old }
}

#[derive(Deserialize)]
struct Setup {
    rules: u16,
    settings: Settings,
    mode: Mode,
    seed: u64,
}

#[derive(Deserialize)]
pub struct Record {
    setup: Setup,
    rounds: Vec<RoundRecord>,
    concession: Option<(Seat, Concession)>,
}

impl From<Record> for crate::Record {
    fn from(old: Record) -> Self {
        let Setup { rules, settings, mode, seed } = old.setup;
        let setup = crate::Setup { rules, ..crate::Setup::new(settings, mode, seed) };
        let concession = old.concession.map(|(seat, how)| (seat.into(), how));
        Self { setup, rounds: old.rounds, concession }
    }
}

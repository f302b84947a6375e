//! The rules of Tower Battles, free of I/O and exact to the bit on every platform.
//!
//! A [`Match`] is its [`Setup`] and a list of [`Command`]s. Each command is checked, which may
//! give a [`Refusal`], and then applied. In a battle each [`Field`] runs tick by tick on its own
//! and yields [`Event`]s. A [`Record`] holds the commands, and replaying it restores the match.

mod army;
mod command;
mod computer;
mod dice;
mod field;
mod game;
mod geometry;
mod kinds;
mod map;
mod player;
mod purse;
pub mod replay;
mod rulebook;
mod settings;
mod waves;

pub use army::{Army, MAX_ARMY, MAX_DELAY, MAX_INTERVAL, MAX_PURCHASE, Row};
pub use command::{Command, MAX_BATTLE_COMMANDS, MAX_PLAN_COMMANDS, Refusal};
pub use computer::{Computer, Habit};
pub use field::{Attacker, Crack, Event, Field, GoldPile, Shot, Tally, Tower};
pub use game::{
    Concession, Ending, Match, Mode, Outcome, Phase, Record, ReplayError, Report, RoundRecord,
    Seat, Setup, SetupError, Stamped, Turn,
};
pub use geometry::{CELL_PX, Cell, FIELD_CELLS, FIELD_PX, Heading, Point};
pub use kinds::{Difficulty, LEVELS, Layer, MapKind, Race, Reach, Targeting, TowerKind};
pub use map::{Map, Path, Route};
pub use player::Player;
pub use purse::{Purse, Side};
pub use rulebook::{RULES_VERSION, RaceStats, Rulebook, TowerStats};
pub use settings::{Range, Setting, Settings};

/// Battle ticks in a second at normal speed.
pub const TICKS_PER_SECOND: u32 = 30;

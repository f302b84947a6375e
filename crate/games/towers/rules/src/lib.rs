//! The rules of Tower Battles, free of I/O and exact to the bit on every platform.
//!
//! A [`Match`] is its [`Setup`] and a list of [`Command`]s. Each command is checked, which may
//! give a [`Refusal`], and then applied. In a battle each [`Field`] runs tick by tick on its own
//! and yields [`Event`]s. A [`Record`] holds the commands, and replaying it restores the match.
//!
//! Start reading at `game/mod.rs`, then `game/commands.rs` for planning and `field/battle.rs` for a
//! tick. Every number is in a [`Rulebook`], and `docs/rules.md` says the same in words.
//!
//! | Modules | Hold |
//! |---|---|
//! | `game`, `command`, `player`, `purse`, `army` | A match, what a player can do in it and what they have |
//! | `field` | A battle |
//! | `rulebook`, `kinds`, `cards`, `waves`, `settings` | What there is, and its numbers |
//! | `map`, `geometry` | Maps: their files, their checks and random ones |
//! | [`replay`], [`v1`] | A match as text, and the first release's shape of it |
//! | `computer` | The computer opponent, which has only a player's commands |
//! | `mission`, [`challenge`] | Matches with a goal: read from a file, or made by search |
//!
//! ```
//! use towers::{Command, Difficulty, Match, Mode, Seat, Settings, Setup, TowerKind};
//!
//! let setup = Setup::new(Settings::default(), Mode::Solo(Difficulty::Easy), 7);
//! let (mut game, me, kind) = (Match::new(setup)?, Seat::First, TowerKind::Arrow);
//! let cell = game.best_site(me, kind).ok_or("the field is full")?;
//! game.apply(me, Command::Build { kind, cell })?;
//! game.apply(me, Command::Ready)?;
//! while game.settle().is_none() {
//!     game.tick(me, &mut Vec::new());
//! }
//! assert_eq!(game.round(), 2);
//! assert_eq!(Match::replay(&game.record())?.hash(), game.hash());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod army;
mod cards;
pub mod challenge;
mod command;
mod computer;
mod dice;
mod field;
mod game;
mod geometry;
mod kinds;
mod map;
mod mission;
mod player;
mod purse;
pub mod replay;
mod rulebook;
mod settings;
pub mod v1;
mod waves;

pub use army::{Army, MAX_ARMY, MAX_DELAY, MAX_INTERVAL, MAX_PURCHASE, Row};
pub use cards::{Card, Cards};
pub use command::{Command, MAX_BATTLE_COMMANDS, MAX_PLAN_COMMANDS, Refusal};
pub use computer::{Computer, Habit};
pub use field::{Attacker, Crack, Event, Field, GoldPile, RowReport, Shot, Tally, Tower};
pub use game::{
    Conceder, Concession, Correction, Ending, Goal, Income, MAX_ROUNDS, MAX_WAVE_ROWS, Match, Mode,
    Outcome, Phase, Placed, Record, Remedy, ReplayError, Report, RoundRecord, Scenario,
    ScenarioFault, Seat, Setup, SetupError, Stamped, Start, Turn,
};
pub use geometry::{CELL_PX, Cell, FIELD_CELLS, FIELD_PX, Heading, Point};
pub use kinds::{Difficulty, Fork, LEVELS, Layer, MapKind, Race, Reach, Targeting, TowerKind};
pub use map::{
    MAX_MAP_BYTES, MAX_MAP_NAME, MAX_ROADS, MAX_ROUTE_CELLS, MIN_ROUTE_CELLS, Map, MapError,
    MapFault, MapPlan, Path, Route, RouteFault,
};
pub use mission::{Feat, MAX_MISSION_BYTES, MAX_STARS, Mission, MissionError, MissionFault};
pub use player::Player;
pub use purse::{Purse, Side};
pub use rulebook::{
    Blow, Power, RULES_VERSION, RaceStats, Rulebook, Shockwave, TowerStats, TraitTable, damage,
};
pub use settings::{Range, Setting, Settings};

/// Battle ticks in a second at normal speed.
pub const TICKS_PER_SECOND: u32 = 30;

//! Bot Killer without a screen: the level language, the rules and the twelve levels.
//!
//! Start at [`World::step`]. Text is parsed into a [`Level`], a level starts a [`World`], and each
//! [`Input`] moves the world on by one tick. It uses only integers, so it is deterministic.
//!
//! ```
//! use bots::{Input, Level, World};
//!
//! let level: Level = "Map\n#P.......X#\nEnd\nBot 4,3,0\nBotSpeed 2".parse()?;
//! let mut world = World::new(&level);
//! world.step(Input::default());
//! assert_eq!(world.bots()[0].x, 3 * bots::BLOCK + 2);
//! # Ok::<(), bots::LevelError>(())
//! ```

mod ammo;
mod campaign;
mod draft;
mod error;
mod input;
mod level;
pub mod link;
mod map;
mod parse;
mod world;

pub use ammo::{Ammo, Weapon};
pub use campaign::CAMPAIGN;
pub use draft::Draft;
pub use error::{LevelError, Problem};
pub use input::{Input, Recording, RecordingError};
pub use level::{Command, Kind, Level, Placement, Scenery};
pub use map::{Cell, Map, Tile};
pub use world::{
    Bot, Bullet, Event, FREEZE_TICKS, Facing, Outcome, PLAYER_ARMOUR, Player, WARNING_TICKS, World,
};

pub const TICKS_PER_SECOND: u32 = 50;
/// Lengths are sixteenths of a block, the unit of `BotSpeed`.
pub const BLOCK: i32 = 16;

/// The longest level file, in bytes.
pub const MAX_FILE_BYTES: usize = 256 * 1024;
pub const MAX_BOTS: usize = 256;
/// Columns and rows are values, and values end at 255.
pub const MAX_MAP_SIDE: usize = 256;

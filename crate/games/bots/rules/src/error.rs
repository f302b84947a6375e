//! Why a level file is refused. The causes are typed, so that a screen can translate them.

use crate::{MAX_BOTS, MAX_FILE_BYTES, MAX_MAP_SIDE};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct LevelError {
    /// Counted from 1. Something that is missing altogether is blamed on line 1.
    pub line: usize,
    pub problem: Problem,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error("the file is larger than the limit of {} KiB", MAX_FILE_BYTES / 1024)]
    TooLarge,
    #[error("the level is in version {0} of the language, and this game reads only version 1")]
    UnknownVersion(u8),
    #[error("the Name has letters that could not be read; save the file as UTF-8")]
    UnreadableName,
    #[error("unknown command {found:?}; did you mean {likely}?")]
    Misspelt { found: String, likely: &'static str },
    #[error("unknown command {0:?}; a title needs Name before it, and a comment needs ;")]
    UnknownCommand(String),
    #[error("wrong number of values; write it as: {usage}")]
    ValueCount { usage: &'static str },
    #[error("{0:?} is not a whole number from 0 to 255")]
    BadValue(String),
    #[error("there is no bot type {0}; the types are 0 to 5")]
    UnknownBot(u8),
    #[error("there is no bullet type {0}; the types are 3 to 7")]
    UnknownBullet(u8),
    #[error("there is no scenery {0}; the sceneries are 0 to 3")]
    UnknownScenery(u8),
    #[error("{0} describes a bot, so it must come after a Bot line")]
    NoBotYet(&'static str),
    #[error("BotArmour must be at least 1")]
    NoArmour,
    #[error("BotPath {0},{1} is backwards; the smaller column comes first")]
    BackwardsPath(u8, u8),
    #[error("the bot stands in column {0}, which is outside its BotPath")]
    OffPath(i32),
    #[error("the bot is outside the map, which has {width} columns and {height} rows from 0")]
    OffMap { width: i32, height: i32 },
    #[error("the bot is inside a wall")]
    InWall,
    #[error("more bots than the limit of {MAX_BOTS}")]
    TooManyBots,
    #[error("the level has no Map")]
    NoMap,
    #[error("a level has only one Map")]
    SecondMap,
    #[error("the Map is not closed by an End")]
    NoEnd,
    #[error("a map row or End, but no Map is open")]
    OutsideMap,
    #[error("the map is larger than the limit of {MAX_MAP_SIDE} blocks a side")]
    MapTooLarge,
    #[error("unknown tile {0:?}; the tiles are # . = ^ S P X G R H")]
    UnknownTile(char),
    #[error("this row has {found} blocks, but the first has {expected}")]
    RaggedRow { found: usize, expected: usize },
    #[error("the map has no start for the player (P)")]
    NoStart,
    #[error("the map has a second start for the player (P)")]
    SecondStart,
    #[error("the map has no exit (X)")]
    NoExit,
}

impl Problem {
    pub(crate) fn at(self, line: usize) -> LevelError {
        LevelError { line, problem: self }
    }
}

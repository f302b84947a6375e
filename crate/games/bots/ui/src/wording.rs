//! The words for things that the rules know only by type.

use bots::link::FileError;
use bots::{Ammo, Kind, Level, LevelError, MAX_BOTS, MAX_FILE_BYTES, MAX_MAP_SIDE, Problem, Tile};
use codec::ReadError;
use kit::{Text, fill};

use crate::words::{levels, names, problems};

pub fn level_title(index: usize) -> Text {
    use levels::*;
    let names = [
        NAME_1, NAME_2, NAME_3, NAME_4, NAME_5, NAME_6, NAME_7, NAME_8, NAME_9, NAME_10, NAME_11,
        NAME_12,
    ];
    fill!("{0}. {1}", index + 1, &names[index])
}

pub fn level_hint(index: usize) -> Text {
    use levels::*;
    let hints = [
        HINT_1, HINT_2, HINT_3, HINT_4, HINT_5, HINT_6, HINT_7, HINT_8, HINT_9, HINT_10, HINT_11,
        HINT_12,
    ];
    hints[index].clone()
}

/// The name of a player's own level, cut to a length that any screen can handle.
pub fn own_name(level: &Level) -> Text {
    let name: String = level.name.chars().filter(|c| !c.is_control()).take(60).collect();
    if name.is_empty() { names::UNNAMED } else { kit::font::compose(&name).into() }
}

pub fn bot_name(kind: Kind) -> Text {
    match kind {
        Kind::Cleaner => names::CLEANER,
        Kind::Chaser => names::CHASER,
        Kind::RedWalker => names::RED_WALKER,
        Kind::BlueWalker => names::BLUE_WALKER,
        Kind::Blocker => names::BLOCKER,
        Kind::Gun => names::GUN,
    }
}

pub fn ammo_name(ammo: Ammo) -> Text {
    match ammo {
        Ammo::Standard => names::STANDARD,
        Ammo::LowMissile => names::LOW_MISSILE,
        Ammo::FreezeRay => names::FREEZE_RAY,
        Ammo::HighMissile => names::HIGH_MISSILE,
        Ammo::DoublePower => names::DOUBLE_POWER,
    }
}

pub fn tile_name(tile: Tile) -> Text {
    match tile {
        Tile::Wall => names::WALL,
        Tile::Air => names::AIR,
        Tile::Girder => names::GIRDER,
        Tile::Spikes => names::SPIKES,
        Tile::Spring => names::SPRING,
        Tile::Start => names::START,
        Tile::Exit => names::EXIT,
        Tile::PowerGun => names::POWER_GUN,
        Tile::RocketLauncher => names::ROCKET_LAUNCHER,
        Tile::Repair => names::REPAIR,
    }
}

pub fn level_error(error: &LevelError) -> Text {
    fill!(problems::AT_LINE, error.line, problem(&error.problem))
}

pub fn problem(problem: &Problem) -> Text {
    use problems::*;
    match *problem {
        Problem::TooLarge => fill!(TOO_LARGE, MAX_FILE_BYTES / 1024),
        Problem::UnknownVersion(version) => fill!(UNKNOWN_VERSION, version),
        Problem::UnreadableName => UNREADABLE_NAME,
        Problem::Misspelt { ref found, likely } => fill!(MISSPELT, found.as_str(), likely),
        Problem::UnknownCommand(ref found) => fill!(UNKNOWN_COMMAND, found.as_str()),
        Problem::ValueCount { usage } => fill!(VALUE_COUNT, usage),
        Problem::BadValue(ref found) => fill!(BAD_VALUE, found.as_str()),
        Problem::UnknownBot(number) => fill!(UNKNOWN_BOT, number),
        Problem::UnknownBullet(number) => fill!(UNKNOWN_BULLET, number),
        Problem::UnknownScenery(number) => fill!(UNKNOWN_SCENERY, number),
        Problem::NoBotYet(command) => fill!(NO_BOT_YET, command),
        Problem::NoArmour => NO_ARMOUR,
        Problem::BackwardsPath(first, last) => fill!(BACKWARDS_PATH, first, last),
        Problem::OffPath(column) => fill!(OFF_PATH, column),
        Problem::OffMap { width, height } => fill!(OFF_MAP, width, height),
        Problem::InWall => IN_WALL,
        Problem::TooManyBots => fill!(TOO_MANY_BOTS, MAX_BOTS),
        Problem::NoMap => NO_MAP,
        Problem::SecondMap => SECOND_MAP,
        Problem::NoEnd => NO_END,
        Problem::OutsideMap => OUTSIDE_MAP,
        Problem::MapTooLarge => fill!(MAP_TOO_LARGE, MAX_MAP_SIDE),
        Problem::UnknownTile(symbol) => fill!(UNKNOWN_TILE, String::from(symbol)),
        Problem::RaggedRow { found, expected } => fill!(RAGGED_ROW, found, expected),
        Problem::NoStart => NO_START,
        Problem::SecondStart => SECOND_START,
        Problem::NoExit => NO_EXIT,
    }
}

pub fn file_error(error: FileError) -> Text {
    match error {
        FileError::NotText => problems::NOT_TEXT,
        FileError::TooLarge => problem(&Problem::TooLarge),
        FileError::Link(error) => link_error(error),
    }
}

pub fn link_error(error: ReadError) -> Text {
    match error {
        ReadError::CutShort => problems::LINK_CUT,
        ReadError::Several => problems::LINK_SEVERAL,
        ReadError::Newer => problems::LINK_NEWER,
        ReadError::TooLarge => problem(&Problem::TooLarge),
        _ => problems::LINK_DAMAGED,
    }
}

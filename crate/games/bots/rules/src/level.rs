//! A level as its file describes it: a map, and bots with their commands.

use crate::{Ammo, Cell, Map};

/// A checked level. Parse one from text with [`str::parse`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Level {
    /// Empty if the file gives none.
    pub name: String,
    pub scenery: Scenery,
    pub map: Map,
    pub start: Cell,
    pub bots: Vec<Placement>,
}

/// How a level looks, by the numbers that `Scenery` takes. It has no effect on the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scenery {
    #[default]
    Hall = 0,
    Foundry = 1,
    ColdStore = 2,
    Core = 3,
}

impl Scenery {
    pub const ALL: [Scenery; 4] = [Self::Hall, Self::Foundry, Self::ColdStore, Self::Core];
}

/// The six bots, by the numbers that `Bot` gives them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Cleaner = 0,
    Chaser = 1,
    RedWalker = 2,
    BlueWalker = 3,
    Blocker = 4,
    Gun = 5,
}

impl Kind {
    pub const ALL: [Kind; 6] =
        [Self::Cleaner, Self::Chaser, Self::RedWalker, Self::BlueWalker, Self::Blocker, Self::Gun];

    /// Whether `command` changes anything for this bot. The others are accepted and ignored.
    pub fn obeys(self, command: Command) -> bool {
        match command {
            Command::Clever => matches!(self, Self::Cleaner | Self::Chaser | Self::Gun),
            Command::Fire => matches!(self, Self::RedWalker | Self::BlueWalker | Self::Gun),
            Command::Speed | Command::Armour | Command::Path => true,
        }
    }
}

/// The five commands that describe a bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Clever,
    Speed,
    Armour,
    Path,
    Fire,
}

impl Command {
    pub const ALL: [Command; 5] = [Self::Clever, Self::Speed, Self::Armour, Self::Path, Self::Fire];

    pub fn name(self) -> &'static str {
        match self {
            Self::Clever => "BotClever",
            Self::Speed => "BotSpeed",
            Self::Armour => "BotArmour",
            Self::Path => "BotPath",
            Self::Fire => "BotFire",
        }
    }
}

/// One `Bot` line and the commands after it, with defaults for those left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub kind: Kind,
    pub cell: Cell,
    pub clever: u8,
    pub speed: u8,
    pub armour: u8,
    /// The first and last column; for a gun, its bullet type and their reach in blocks.
    pub path: [u8; 2],
    pub fire: u8,
}

impl Placement {
    /// Saved levels rely on these defaults: changing one needs a new `Version`.
    pub(crate) fn new(kind: Kind, cell: Cell) -> Placement {
        let (clever, speed, armour, fire) = match kind {
            Kind::Cleaner => (16, 1, 1, 0),
            Kind::Chaser => (10, 2, 2, 0),
            Kind::RedWalker => (0, 1, 3, 75),
            Kind::BlueWalker => (0, 2, 5, 45),
            Kind::Blocker => (0, 1, 8, 0),
            Kind::Gun => (10, 3, 4, 60),
        };
        let path = if kind == Kind::Gun { [Ammo::Standard as u8, 8] } else { [0, u8::MAX] };
        Placement { kind, cell, clever, speed, armour, path, fire }
    }

    /// Without a `BotPath`, a bot keeps to the floor it stands on, or flies from wall to wall.
    pub(crate) fn fit_path_to(&mut self, map: &Map) {
        let stands = map.tile(self.cell.offset(0, 1)).is_floor();
        let (first, last) = match self.kind {
            Kind::Gun => return,
            Kind::Blocker => map.between_walls(self.cell),
            _ if stands => map.along_floor(self.cell),
            _ => map.between_walls(self.cell),
        };
        self.path = [first as u8, last as u8];
    }

    /// The values of `command`: two for `BotPath`, otherwise one.
    pub fn values(&self, command: Command) -> &[u8] {
        std::slice::from_ref(match command {
            Command::Clever => &self.clever,
            Command::Speed => &self.speed,
            Command::Armour => &self.armour,
            Command::Fire => &self.fire,
            Command::Path => return &self.path,
        })
    }

    /// The first and last column that the bot can really reach, given the walls.
    pub fn beat(&self, map: &Map) -> (i32, i32) {
        if self.kind == Kind::Gun {
            return (self.cell.column, self.cell.column);
        }
        let (first, last) = map.between_walls(self.cell);
        (first.max(self.path[0].into()), last.min(self.path[1].into()))
    }

    /// How near the player must be, in sixteenths, to wake a chaser or a gun.
    pub fn sight(&self) -> i32 {
        i32::from(self.clever) * crate::BLOCK / 2
    }

    /// What the bot fires, if it is one that does.
    pub fn ammo(&self) -> Option<Ammo> {
        match self.kind {
            Kind::Gun => Ammo::from_number(self.path[0]),
            Kind::RedWalker | Kind::BlueWalker => Some(Ammo::Standard),
            Kind::Cleaner | Kind::Chaser | Kind::Blocker => None,
        }
    }
}

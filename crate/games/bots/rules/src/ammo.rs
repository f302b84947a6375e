//! What is fired, by the bots and by the player.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ammo {
    Standard = 3,
    LowMissile = 4,
    FreezeRay = 5,
    HighMissile = 6,
    DoublePower = 7,
}

impl Ammo {
    pub const ALL: [Ammo; 5] =
        [Self::Standard, Self::LowMissile, Self::FreezeRay, Self::HighMissile, Self::DoublePower];

    /// The bullet type that a gun's `BotPath` calls `number`.
    pub fn from_number(number: u8) -> Option<Ammo> {
        Self::ALL.into_iter().find(|&ammo| ammo as u8 == number)
    }

    pub fn hits(self) -> u8 {
        match self {
            Self::FreezeRay => 0,
            Self::Standard => 1,
            Self::DoublePower => 2,
            Self::LowMissile | Self::HighMissile => 3,
        }
    }

    /// How far below a bot's top its shot flies. The player ducks high shots and jumps low ones.
    pub fn height(self) -> i32 {
        match self {
            Self::Standard | Self::FreezeRay | Self::HighMissile => 5,
            Self::LowMissile | Self::DoublePower => 11,
        }
    }
}

/// The player's guns, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weapon {
    Blaster,
    PowerGun,
    RocketLauncher,
}

impl Weapon {
    pub fn ammo(self) -> Ammo {
        match self {
            Self::Blaster => Ammo::Standard,
            Self::PowerGun => Ammo::DoublePower,
            Self::RocketLauncher => Ammo::HighMissile,
        }
    }

    pub(crate) fn reload_ticks(self) -> u8 {
        match self {
            Self::Blaster | Self::PowerGun => 15,
            Self::RocketLauncher => 18,
        }
    }
}

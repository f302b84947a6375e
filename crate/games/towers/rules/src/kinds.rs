//! The closed sets of things in the game. Saves store a variant by its position, so new ones go last.

use serde::{Deserialize, Serialize};

/// Towers and races have levels 1 to `LEVELS`.
pub const LEVELS: u8 = 4;

/// Declares an enum that tables can be indexed by and screens can loop over.
macro_rules! listed {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        pub enum $name { $($(#[$variant_doc])* $variant),+ }

        impl $name {
            pub const COUNT: usize = [$(Self::$variant),+].len();
            pub const ALL: [Self; Self::COUNT] = [$(Self::$variant),+];
            /// As the code spells them, for files. Screens have words of their own.
            pub const NAMES: [&'static str; Self::COUNT] = [$(stringify!($variant)),+];

            /// The position in [`Self::ALL`].
            pub const fn index(self) -> usize {
                self as usize
            }
        }
    };
}
pub(crate) use listed;

listed! {
    TowerKind {
        /// Cheap and quick; shoots ground and air.
        Arrow,
        /// Blasts crowds on the ground.
        Cannon,
        /// Blasts flyers.
        Flak,
        /// Slows whatever it hits.
        Frost,
        /// Rare, heavy shots from far away.
        Sniper,
        /// Heavy damage to one walker at arm's length.
        Tesla,
    }
}

listed! {
    /// What a tower becomes at its top level. Each [`TowerKind`] has two, in this order.
    Fork {
        Volley, Ballista, Mortar, Firepot, Barrage, Net,
        Blizzard, Shatter, Hunter, Slayer, Storm, Beam,
    }
}

impl TowerKind {
    pub const fn forks(self) -> [Fork; 2] {
        [Fork::ALL[2 * self.index()], Fork::ALL[2 * self.index() + 1]]
    }
}

impl Fork {
    pub const fn kind(self) -> TowerKind {
        TowerKind::ALL[self.index() / 2]
    }
}

listed! {
    Race {
        /// Cheap and weak, and brings the most income.
        Goblin,
        /// Fast, and cannot be slowed.
        Wolf,
        /// Its armour blunts light hits.
        Orc,
        /// Slow and very tough.
        Golem,
        /// A fast, frail flyer.
        Bat,
        /// A tough flyer.
        Dragon,
        /// Heals those near it.
        Shaman,
        /// Splits into small slimes when it dies.
        Slime,
        /// Puts towers out of action for a while.
        Sapper,
    }
}

listed! {
    /// A built-in map, and the theme in which it or any other map is drawn.
    MapKind { Meadow, Desert, Snow, Volcano, Swamp, Forest, Coast, Ruins }
}

listed! {
    /// How hard the solo waves are, or how well the computer plays.
    Difficulty { Easy, Normal, Hard }
}

listed! {
    /// Which attacker in range a tower shoots. Ties go to the one that appeared first.
    Targeting {
        /// The least way left.
        First,
        /// The most way left.
        Last,
        /// The most health left.
        Strongest,
        Nearest,
    }
}

listed! {
    /// Where a race travels.
    Layer { Ground, Air }
}

/// What a tower can shoot at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reach {
    Ground,
    Air,
    Both,
}

impl Reach {
    pub const fn covers(self, layer: Layer) -> bool {
        !matches!((self, layer), (Self::Ground, Layer::Air) | (Self::Air, Layer::Ground))
    }

    /// Whether the two have a layer in common.
    pub const fn meets(self, other: Self) -> bool {
        !matches!((self, other), (Self::Ground, Self::Air) | (Self::Air, Self::Ground))
    }
}

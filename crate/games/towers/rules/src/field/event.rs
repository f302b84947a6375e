//! What happens in a battle, as the screens hear of it.

use crate::geometry::{Cell, Point};
use crate::kinds::{Race, TowerKind};

/// What a tick gives to animation and sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Shot {
        kind: TowerKind,
        from: Cell,
    },
    /// A shot or its blast hurt the attacker with this [`Attacker::id`].
    Hit {
        kind: TowerKind,
        attacker: u16,
        at: Point,
        damage: u32,
    },
    Blast {
        kind: TowerKind,
        at: Point,
        radius: u32,
    },
    Killed {
        race: Race,
        at: Point,
        bounty: u32,
    },
    Leaked {
        race: Race,
        at: Point,
    },
    GoldTaken {
        cell: Cell,
        value: u32,
    },
    /// Comes on the first tick after the command.
    Quake {
        at: Point,
    },
    Fell {
        race: Race,
        at: Point,
    },
    /// A shield took a hit, or armour a quarter or more of one.
    Blocked {
        at: Point,
    },
    /// A nimble attacker ignored a slow.
    Shrugged {
        at: Point,
    },
    /// `from` is `at` if the attacker healed by itself.
    Healed {
        from: Point,
        at: Point,
    },
    Split {
        at: Point,
    },
    Jammed {
        from: Point,
        tower: Cell,
    },
    /// A chain jumped to another attacker.
    Arc {
        from: Point,
        to: Point,
    },
    Netted {
        at: Point,
    },
    /// The fortress answered a leak at this gate.
    Shockwave {
        at: Point,
        radius: u32,
    },
}

//! The colours of each part of the factory.

use bots::{Cell, Level, Scenery};
use kit::Color;
use kit::palette::*;

#[derive(Clone, Copy)]
pub struct Theme {
    pub scenery: Scenery,
    /// The back wall, and the same in lamplight.
    pub back: Color,
    pub lit: Color,
    /// A wall's lit edge, its face and its shadow.
    pub wall: [Color; 3],
    /// Comes from the level's name, so that each has its own decor, which holds still in the editor.
    seed: i32,
}

impl Theme {
    pub fn new(scenery: Scenery) -> Theme {
        let (back, lit, wall) = match scenery {
            Scenery::Hall => (NAVY, SLATE, [SNOW, STEEL, SLATE]),
            Scenery::Foundry => (UMBER, BARK, [BONE, PEBBLE, STONE]),
            Scenery::ColdStore => (DEEP, SEA, [WHITE, MIST, STEEL]),
            Scenery::Core => (WINE, BLOOD, [BONE, STONE, ASH]),
        };
        Theme { scenery, back, lit, wall, seed: 0 }
    }

    pub fn of(level: &Level) -> Theme {
        let seed = level.name.bytes().take(60).map(i32::from).sum();
        Theme { seed, ..Theme::new(level.scenery) }
    }

    /// A number that looks random but is always the same for a block.
    pub fn lot(&self, cell: Cell) -> u32 {
        let mixed = (cell.column * 73 + cell.row * 151 + self.seed + 11) as u32;
        mixed.wrapping_mul(mixed).wrapping_mul(2_654_435_761) >> 20
    }
}

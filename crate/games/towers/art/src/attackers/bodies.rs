//! Which parts each race is made of, and how it stands.

use super::flyers::{BAT, DRAGON};
use super::specialists::{SAPPER, SHAMAN, SLIME, SMALL_SLIME};
use super::walkers::{GOBLIN, GOLEM, ORC, WOLF};
use crate::figure::Part;
use towers::Race;

pub struct Body {
    pub parts: &'static [Part],
    /// Where the crest that shows the level is pinned.
    pub crest: [i8; 3],
    pub foreshortening: i32,
    /// The radius of the shadow on the ground.
    pub shadow: i32,
}

/// The index of what a Slime splits into. The races come before it, in their order.
pub const SMALL: usize = Race::COUNT;

pub static BODIES: [Body; SMALL + 1] = [
    Body { parts: GOBLIN, crest: [0, 0, 12], foreshortening: 2, shadow: 5 },
    Body { parts: WOLF, crest: [0, 3, 11], foreshortening: 2, shadow: 7 },
    Body { parts: ORC, crest: [0, 1, 15], foreshortening: 1, shadow: 6 },
    Body { parts: GOLEM, crest: [0, 2, 15], foreshortening: 1, shadow: 8 },
    Body { parts: BAT, crest: [0, 1, 13], foreshortening: 2, shadow: 4 },
    Body { parts: DRAGON, crest: [0, 4, 13], foreshortening: 1, shadow: 6 },
    Body { parts: SHAMAN, crest: [0, 0, 15], foreshortening: 1, shadow: 5 },
    Body { parts: SLIME, crest: [0, 0, 11], foreshortening: 1, shadow: 8 },
    Body { parts: SAPPER, crest: [0, 3, 13], foreshortening: 2, shadow: 6 },
    Body { parts: SMALL_SLIME, crest: [0, 0, 6], foreshortening: 1, shadow: 5 },
];

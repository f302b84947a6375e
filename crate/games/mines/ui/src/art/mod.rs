//! Everything that is painted and heard. Covered cells are open sea; swept ones become a chart.

mod bridge;
mod bursts;
pub mod icons;
mod pieces;
mod seascape;
pub mod sounds;
mod tile;

pub use bridge::{Mood, backing, deck, gauge, lifebuoy, lone_mine, neatline, parchment, porthole};
pub use bursts::{blast, fireworks, ping, splash};
pub use seascape::{page, title};
pub use tile::{Face, SIDES, Tile, cursor};

use kit::Frame;

/// Counts periods for idle animation, and asks to be repainted at the next. It stands still for
/// a player who prefers that.
pub fn beat(frame: &mut Frame, millis: u64) -> i32 {
    if frame.env.platform.reduced_motion {
        return 0;
    }
    let count = frame.now() / millis;
    frame.wake_at((count + 1) * millis);
    (count % (1 << 20)) as i32
}

/// A number from 0 to 65,535 that looks random, and is always the same for one place.
pub fn noise(x: i32, y: i32) -> i32 {
    let mixed = (x as u32).wrapping_mul(0x9E37_79B1) ^ (y as u32 + 1).wrapping_mul(0x85EB_CA77);
    ((mixed ^ (mixed >> 15)).wrapping_mul(0x2C1B_3C6D) >> 16) as i32
}

/// Swings between 0 and `reach`, a step for each of `time`.
fn sway(time: i32, reach: i32) -> i32 {
    (time.rem_euclid(2 * reach) - reach).abs()
}

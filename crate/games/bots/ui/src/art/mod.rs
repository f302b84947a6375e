//! Everything that is painted in a level. One sixteenth of a block is one pixel.

mod backdrop;
mod bot_sprites;
mod figures;
mod player_sprites;
mod room;
mod showpieces;
pub mod sounds;
mod theme;
mod thing_sprites;
mod thumbnail;
mod view;

pub use figures::{Pose, ammo_color, bot, bullet, demonstrator, player, weapon};
pub use room::fitting;
pub use theme::Theme;
pub use thing_sprites::{BOT_HEAD, HEART};
pub use thumbnail::thumbnail;
pub use view::View;

use bots::{TICKS_PER_SECOND, World};
use kit::Frame;

pub const TICK_MILLIS: u64 = 1000 / TICKS_PER_SECOND as u64;

/// Time in ticks for idle animation, on a screen that is not otherwise moving.
/// It asks for a few repaints a second, unless the player prefers stillness.
pub fn idle_clock(frame: &mut Frame) -> u32 {
    const STEP: u64 = 5 * TICK_MILLIS;
    if frame.env.platform.reduced_motion {
        return 0;
    }
    let time = frame.now() / STEP * STEP;
    frame.wake_at(time + STEP);
    (time / TICK_MILLIS % (1 << 24)) as u32
}

/// Which of `poses` is due, when each lasts `ticks`.
fn beat(clock: u32, ticks: u32, poses: u32) -> usize {
    (clock / ticks % poses) as usize
}

/// Paints a level as it stands before play.
pub fn still_life(frame: &mut Frame, view: View, world: &World, theme: &Theme, clock: u32) {
    room(frame, view, world, theme, clock);
    for each in world.bots() {
        bot(frame, view.place(each.x, each.y()), Pose::of(each, world.map()), clock);
    }
    player(frame, view.place(world.player().x, world.player().y), world.player(), clock, None);
}

pub fn room(frame: &mut Frame, view: View, world: &World, theme: &Theme, clock: u32) {
    room::paint(frame, view, world.map(), theme, world.exit_is_open(), clock);
}

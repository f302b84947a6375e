//! Turns passing time into battle ticks, at the speed the player has chosen.

use super::bars::Slot;
use crate::words::battle;
use kit::{Frame, Text, fill};
use towers::TICKS_PER_SECOND;

/// A longer gap between frames is a stall, and the battle must not leap over it.
const LONGEST_FRAME: u64 = 250;

#[derive(Clone, Copy, Debug)]
pub struct Pace {
    speed: u32,
    pub skipping: bool,
    last_frame: u64,
    /// Thousandths of a tick.
    carried: u32,
}

impl Default for Pace {
    fn default() -> Self {
        Self { speed: 1, skipping: false, last_frame: 0, carried: 0 }
    }
}

impl Pace {
    /// 1×, 2×, 4× and round again. It also ends a skip.
    pub fn next_speed(&mut self) {
        self.speed = if self.speed == 4 { 1 } else { self.speed * 2 };
        self.skipping = false;
    }

    /// The Speed button.
    pub fn slot(&self, width: i32) -> Slot {
        let value = if self.skipping { Text::fixed("▶▶") } else { fill!("{0}×", self.speed) };
        Slot::words(battle::SPEED, value, width).stepping()
    }

    /// The milliseconds since the last call. Time that is not turned into ticks is a pause.
    pub fn lap(&mut self, now: u64) -> u32 {
        now.saturating_sub(std::mem::replace(&mut self.last_frame, now)).min(LONGEST_FRAME) as u32
    }

    /// Asks for a frame when the next tick is due.
    pub fn animate(&self, frame: &mut Frame) {
        frame.animate();
        if !self.skipping {
            let rate = self.speed * TICKS_PER_SECOND;
            let wait = (1000 - self.carried).div_ceil(rate);
            frame.description.tick_millis = 1000 / rate;
            frame.description.still_until = self.last_frame + u64::from(wait);
        }
    }

    /// A skip runs about as many ticks as fit into a frame with this many attackers on the move.
    pub fn ticks(&mut self, millis: u32, attackers: usize) -> u32 {
        if self.skipping {
            return 8000 / (40 + attackers as u32);
        }
        self.carried += millis * self.speed * TICKS_PER_SECOND;
        let ticks = self.carried / 1000;
        self.carried %= 1000;
        ticks
    }
}

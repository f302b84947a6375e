//! Seeded chance that falls the same way on every platform.

use rand_core::RngCore;
use rand_pcg::Pcg32;

/// Each use draws from a stream of its own, so that one never shifts another.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Gold,
    WaveRoutes,
    ComputerTaste,
    ComputerPlan,
    Cards,
    // Numbered apart, so that no new use can shift the Daily's streams.
    Daily = 100,
    Solver,
    Maps,
}

#[derive(Clone, Debug)]
pub(crate) struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64, purpose: Purpose, round: u32) -> Self {
        let stream = (purpose as u64) << 32 | u64::from(round);
        // Streams that start from one state begin alike, so the state differs too.
        Self(Pcg32::new(seed ^ stream.wrapping_mul(0x9e37_79b9_7f4a_7c15), stream))
    }

    /// A number from 0 to `bound - 1`.
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    /// 100, give or take `spread`.
    pub fn percent_within(&mut self, spread: u32) -> u32 {
        100 - spread + self.below(2 * spread + 1)
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as u32) as usize]
    }
}

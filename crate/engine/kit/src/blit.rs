//! Lays a sprite over the canvas. It is the busiest loop of a battle.

use crate::{Color, Dye, Sprite, WIDTH};

const WORD: usize = size_of::<u64>();
/// The lowest bit of each pixel in a word.
const LOW_BITS: u64 = u64::MAX / 0xFF;

/// A rectangle of a sprite, and its place on the canvas. Both slices start at its top left pixel.
pub struct Blit<'a> {
    pub from: &'a [u8],
    /// How far apart the sprite's rows are.
    pub stride: usize,
    pub to: &'a mut [u8],
    pub width: usize,
    pub height: usize,
}

impl Blit<'_> {
    pub fn dyed(self, dye: &Dye) {
        for row in 0..self.height {
            let from = &self.from[row * self.stride..][..self.width];
            for (&index, pixel) in from.iter().zip(&mut self.to[row * WIDTH as usize..]) {
                lay_one(index, pixel, dye);
            }
        }
    }

    /// Works down strips of eight pixels, a word at a time.
    #[inline(always)]
    pub fn plain(self, has_shadow: bool) {
        let mut left = 0;
        while left < self.width {
            let width = WORD.min(self.width - left);
            let past_edge = u64::MAX.unbounded_shl(8 * width as u32);
            let (mut from, mut to) = (left, left);
            for _ in 0..self.height {
                let word = word_at(self.from, from);
                match (word, self.to.get_mut(to..to + WORD).and_then(<[u8]>::first_chunk_mut)) {
                    (Some(word), Some(pixels)) => {
                        lay(word | past_edge, pixels, has_shadow);
                    }
                    _ => lay_short(&self.from[from..][..width], &mut self.to[to..], has_shadow),
                }
                (from, to) = (from + self.stride, to + WIDTH as usize);
            }
            left += WORD;
        }
    }
}

/// Eight pixels, or all that are left. `None` for a sprite of fewer.
#[inline(always)]
fn word_at(pixels: &[u8], at: usize) -> Option<u64> {
    let start = at.min(pixels.len().checked_sub(WORD)?);
    Some(u64::from_le_bytes(*pixels[start..].first_chunk()?) >> (8 * (at - start)))
}

/// For a tiny sprite, and where the canvas ends within a word.
#[inline(never)]
fn lay_short(from: &[u8], to: &mut [u8], has_shadow: bool) {
    for (&index, pixel) in from.iter().zip(to) {
        if has_shadow || index != Sprite::SHADOW {
            lay_one(index, pixel, &Dye::NONE);
        }
    }
}

#[inline(always)]
fn lay_one(index: u8, pixel: &mut u8, dye: &Dye) {
    match index {
        Sprite::CLEAR => {}
        Sprite::SHADOW => *pixel = Color(*pixel).shaded().0,
        _ => *pixel = dye.of(Color(index)).0,
    }
}

/// Only clear pixels and shadows have their top bit set, and only shadows lack the lowest too.
#[inline(always)]
fn lay(word: u64, pixels: &mut [u8; WORD], has_shadow: bool) {
    let see_through = word >> 7 & LOW_BITS;
    let kept = see_through * 0xFF;
    *pixels = (u64::from_le_bytes(*pixels) & kept | word & !kept).to_le_bytes();
    let mut shadows = see_through & !word;
    while has_shadow && shadows != 0 {
        let pixel = &mut pixels[shadows.trailing_zeros() as usize / 8];
        *pixel = Color(*pixel).shaded().0;
        shadows &= shadows - 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::palette::LETTERS;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    fn color() -> impl Strategy<Value = u8> {
        0..LETTERS.len() as u8
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn eight_at_a_time_paints_as_one_at_a_time_does(
            from in prop::collection::vec(
                prop_oneof![color(), Just(Sprite::CLEAR), Just(Sprite::SHADOW)],
                3 * 20,
            ),
            canvas in prop::collection::vec(color(), 2 * WIDTH as usize + 20),
            width in 1..=20usize,
            height in 1..=3usize,
            has_shadow: bool,
        ) {
            let (mut fast, mut slow) = (canvas.clone(), canvas);
            Blit { from: &from, stride: 20, to: &mut fast, width, height }.plain(has_shadow);
            let kept = |index| if has_shadow || index != Sprite::SHADOW { index } else { Sprite::CLEAR };
            let from = Vec::from_iter(from.into_iter().map(kept));
            Blit { from: &from, stride: 20, to: &mut slow, width, height }.dyed(&Dye::NONE);
            prop_assert_eq!(fast, slow);
        }
    }
}

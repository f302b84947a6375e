//! Lays a row of a sprite over a row of the canvas. It is the busiest loop of a battle.

use crate::{Color, Dye, Sprite};

const WORD: usize = size_of::<u64>();
/// The lowest bit of each pixel in a word.
const LOW_BITS: u64 = u64::MAX / 0xFF;

pub fn dyed(from: &[u8], to: &mut [u8], dye: &Dye) {
    for (&index, pixel) in from.iter().zip(to) {
        match index {
            Sprite::CLEAR => {}
            Sprite::SHADOW => *pixel = Color(*pixel).shaded().0,
            _ => *pixel = dye.of(Color(index)).0,
        }
    }
}

/// Works on eight pixels at a time.
#[inline(always)]
pub fn plain(from: &[u8], to: &mut [u8]) {
    let Some(last) = from.last_chunk::<WORD>() else {
        return dyed(from, to, &Dye::NONE);
    };
    let (words, rest) = from.as_chunks::<WORD>();
    for (word, pixels) in words.iter().zip(to.as_chunks_mut().0) {
        lay(u64::from_le_bytes(*word), pixels);
    }
    if let (1.., Some(pixels)) = (rest.len(), to.last_chunk_mut()) {
        // The last word overlaps the one before it, and no shadow may be cast twice.
        let done = u64::MAX >> (8 * rest.len());
        lay(u64::from_le_bytes(*last) | done, pixels);
    }
}

/// Only clear pixels and shadows have their top bit set, and only shadows lack the lowest too.
#[inline(always)]
fn lay(word: u64, pixels: &mut [u8; WORD]) {
    let see_through = word >> 7 & LOW_BITS;
    let kept = see_through * 0xFF;
    *pixels = (u64::from_le_bytes(*pixels) & kept | word & !kept).to_le_bytes();
    let mut shadows = see_through & !word;
    while shadows != 0 {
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
            pixels in prop::collection::vec(
                (prop_oneof![color(), Just(Sprite::CLEAR), Just(Sprite::SHADOW)], color()),
                0..40,
            ),
        ) {
            let (from, mut fast): (Vec<u8>, Vec<u8>) = pixels.into_iter().unzip();
            let mut slow = fast.clone();
            plain(&from, &mut fast);
            dyed(&from, &mut slow, &Dye::NONE);
            prop_assert_eq!(fast, slow);
        }
    }
}

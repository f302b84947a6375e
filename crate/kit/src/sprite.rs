//! Pictures written as text and turned into pixels at compile time.

use crate::palette::{Color, LETTERS};

const CLEAR: u8 = u8::MAX;

#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    width: u8,
    pixels: &'static [u8],
}

/// A [`Sprite`] from rows of [palette](crate::palette) letters, with `.` for a clear pixel.
///
/// ```
/// const HEART: kit::Sprite = kit::sprite!("
///     R.R
///     RRR
///     .R.
/// ");
/// assert_eq!(HEART.pixel(1, 2), Some(kit::palette::RED));
/// ```
#[macro_export]
macro_rules! sprite {
    ($rows:expr) => {{
        const SIZE: (usize, usize) = $crate::Sprite::measure($rows);
        const PIXELS: [u8; SIZE.0 * SIZE.1] = $crate::Sprite::decode($rows);
        $crate::Sprite::new(SIZE.0 as u8, &PIXELS)
    }};
}

impl Sprite {
    #[doc(hidden)]
    pub const fn new(width: u8, pixels: &'static [u8]) -> Self {
        Self { width, pixels }
    }

    pub const fn width(&self) -> i32 {
        self.width as i32
    }

    pub const fn height(&self) -> i32 {
        self.pixels.len() as i32 / self.width()
    }

    /// `None` where the sprite is clear, and outside it.
    #[inline(always)]
    pub fn pixel(&self, x: i32, y: i32) -> Option<Color> {
        if x < 0 || x >= self.width() {
            return None;
        }
        match self.pixels.get((y * self.width() + x) as usize) {
            None | Some(&CLEAR) => None,
            Some(&index) => Some(Color(index)),
        }
    }

    #[doc(hidden)]
    pub const fn measure(rows: &str) -> (usize, usize) {
        let rows = rows.as_bytes();
        let (mut width, mut height, mut run, mut at) = (0, 0, 0, 0);
        while at <= rows.len() {
            if at < rows.len() && !rows[at].is_ascii_whitespace() {
                run += 1;
            } else if run > 0 {
                assert!(width == 0 || run == width, "a sprite's rows differ in length");
                (width, height, run) = (run, height + 1, 0);
            }
            at += 1;
        }
        assert!(width > 0 && width < 256, "a sprite is 1 to 255 pixels wide");
        (width, height)
    }

    #[doc(hidden)]
    pub const fn decode<const N: usize>(rows: &str) -> [u8; N] {
        let rows = rows.as_bytes();
        let (mut pixels, mut filled, mut at) = ([CLEAR; N], 0, 0);
        while at < rows.len() {
            if !rows[at].is_ascii_whitespace() {
                pixels[filled] = index_of(rows[at]);
                filled += 1;
            }
            at += 1;
        }
        pixels
    }
}

const fn index_of(letter: u8) -> u8 {
    let mut index = 0;
    while index < LETTERS.len() {
        if LETTERS[index] == letter {
            return index as u8;
        }
        index += 1;
    }
    assert!(letter == b'.', "a sprite uses a letter that is not in the palette");
    CLEAR
}

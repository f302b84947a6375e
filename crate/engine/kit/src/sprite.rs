//! Pictures written as text and turned into pixels at compile time.

use crate::Rect;
use crate::palette::{Color, INK, LETTERS, RGB};

#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    width: u8,
    /// The first column and row with anything to paint, and those after the last.
    bounds: [u8; 4],
    pub(crate) pixels: &'static [u8],
}

/// A [`Sprite`] from rows of [palette](crate::palette) letters, with `.` or `|` for a clear pixel
/// and `-` for a shadow. `sprite!(outlined "…")` adds a line of ink on every side.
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
    (outlined $rows:expr) => {{
        const PLAIN: $crate::Sprite = $crate::sprite!($rows);
        const PIXELS: [u8; ((PLAIN.width() + 2) * (PLAIN.height() + 2)) as usize] = PLAIN.outline();
        const { $crate::Sprite::new(PLAIN.width() as u8 + 2, &PIXELS) }
    }};
    ($rows:expr) => {{
        const SIZE: (usize, usize) = $crate::Sprite::measure($rows);
        const PIXELS: [u8; SIZE.0 * SIZE.1] = $crate::Sprite::decode($rows);
        const { $crate::Sprite::new(SIZE.0 as u8, &PIXELS) }
    }};
}

impl Sprite {
    /// A pixel that leaves the canvas as it is.
    pub const CLEAR: u8 = u8::MAX;
    /// A pixel that darkens the canvas by one step.
    pub const SHADOW: u8 = u8::MAX - 1;

    /// From palette indices, row by row.
    pub const fn new(width: u8, pixels: &'static [u8]) -> Self {
        let (mut bounds, mut at) = ([u8::MAX, u8::MAX, 0, 0], 0);
        while at < pixels.len() {
            if pixels[at] != Self::CLEAR {
                let (x, y) = ((at % width as usize) as u8, (at / width as usize) as u8);
                let [left, top, right, _] = bounds;
                let left = if x < left { x } else { left };
                let top = if y < top { y } else { top };
                bounds = [left, top, if x < right { right } else { x + 1 }, y + 1];
            }
            at += 1;
        }
        Self { width, bounds, pixels }
    }

    /// The part that is not clear.
    pub(crate) fn bounds(&self) -> Rect {
        let [left, top, right, bottom] = self.bounds;
        let (w, h) = (right.saturating_sub(left), bottom.saturating_sub(top));
        Rect::new(left.into(), top.into(), w.into(), h.into())
    }

    pub const fn width(&self) -> i32 {
        self.width as i32
    }

    pub const fn height(&self) -> i32 {
        self.pixels.len() as i32 / self.width()
    }

    /// `None` where the sprite is clear or a shadow, and outside it.
    #[inline(always)]
    pub const fn pixel(&self, x: i32, y: i32) -> Option<Color> {
        match self.index_at(x, y) {
            Self::CLEAR | Self::SHADOW => None,
            index => Some(Color(index)),
        }
    }

    #[inline(always)]
    pub(crate) const fn index_at(&self, x: i32, y: i32) -> u8 {
        let at = (y * self.width() + x) as usize;
        let inside = x >= 0 && x < self.width() && at < self.pixels.len();
        if inside { self.pixels[at] } else { Self::CLEAR }
    }

    #[doc(hidden)]
    pub const fn outline<const N: usize>(&self) -> [u8; N] {
        let (mut pixels, mut at) = ([Self::CLEAR; N], 0);
        while at < N {
            let (x, y) = (at as i32 % (self.width() + 2) - 1, at as i32 / (self.width() + 2) - 1);
            let touches = self.pixel(x - 1, y).is_some()
                || self.pixel(x + 1, y).is_some()
                || self.pixel(x, y - 1).is_some()
                || self.pixel(x, y + 1).is_some();
            let is_edge = touches && self.pixel(x, y).is_none();
            pixels[at] = if is_edge { INK.0 } else { self.index_at(x, y) };
            at += 1;
        }
        pixels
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
        assert!(width > 0 && width < 256 && height < 256, "a sprite has 1 to 255 pixels a side");
        (width, height)
    }

    #[doc(hidden)]
    pub const fn decode<const N: usize>(rows: &str) -> [u8; N] {
        let rows = rows.as_bytes();
        let (mut pixels, mut filled, mut at) = ([Self::CLEAR; N], 0, 0);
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
    match letter {
        b'.' | b'|' => Sprite::CLEAR,
        b'-' => Sprite::SHADOW,
        _ => panic!("a sprite uses a letter that is not in the palette"),
    }
}

/// A swap of colours, so that one drawing serves several sides or states.
#[derive(Clone, Copy, Debug)]
pub struct Dye(pub(crate) [u8; LETTERS.len()]);

impl Dye {
    pub const NONE: Self = Self::new("");

    /// From pairs of palette letters: `"Re rd"` turns red into sea and blood into deep.
    pub const fn new(pairs: &str) -> Self {
        let pairs = pairs.as_bytes();
        let (mut colors, mut at) = ([0; LETTERS.len()], 0);
        while at < colors.len() {
            colors[at] = at as u8;
            at += 1;
        }
        at = 0;
        while at < pairs.len() {
            colors[index_of(pairs[at]) as usize] = index_of(pairs[at + 1]);
            at += 3;
        }
        Self(colors)
    }

    /// Replaces every colour by its brightness: `ramp` has palette letters from dark to light.
    pub const fn by_brightness(ramp: &str) -> Self {
        let (mut colors, mut at) = ([0; LETTERS.len()], 0);
        while at < colors.len() {
            let [_, red, green, blue] = RGB[at].to_be_bytes();
            let brightness = (3 * red as usize + 6 * green as usize + blue as usize) / 10;
            colors[at] = index_of(ramp.as_bytes()[brightness * ramp.len() / 256]);
            at += 1;
        }
        Self(colors)
    }

    /// A copy of a sprite in these colours. Its pixels are never freed, so make it once.
    pub fn leak_copy(&self, sprite: &Sprite) -> Sprite {
        let pixels = sprite.pixels.iter().map(|&index| self.of(Color(index)).0);
        Sprite { pixels: Vec::from_iter(pixels).leak(), ..*sprite }
    }

    pub fn of(&self, color: Color) -> Color {
        self.0.get(usize::from(color.0)).map_or(color, |&index| Color(index))
    }
}

//! The screen's pixels, one palette index each, and the ways to paint them.

use crate::blit::Blit;
use crate::{Color, Dye, HEIGHT, Rect, SCREEN, Sprite, WIDTH};

/// In wasm, filling a row is a call to the browser, which costs more than this many single pixels.
const NARROW: i32 = 4;

#[derive(Clone, PartialEq, Eq)]
pub struct Canvas {
    pub(crate) pixels: Vec<u8>,
    clip: Rect,
}

/// Variations on a sprite, so that one drawing serves several poses.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub flip_x: bool,
    pub flip_y: bool,
    /// Swaps rows and columns; with the flips this gives every quarter turn.
    pub transpose: bool,
    /// Paints the silhouette in one colour.
    pub tint: Option<Color>,
    pub scale: i32,
}

impl Look {
    pub const PLAIN: Self =
        Self { flip_x: false, flip_y: false, transpose: false, tint: None, scale: 1 };

    pub const fn tinted(color: Color) -> Self {
        Self { tint: Some(color), ..Self::PLAIN }
    }

    pub const fn scaled(scale: i32) -> Self {
        Self { scale, ..Self::PLAIN }
    }
}

impl Default for Canvas {
    fn default() -> Self {
        Self { pixels: vec![0; (WIDTH * HEIGHT) as usize], clip: SCREEN }
    }
}

impl Canvas {
    /// Palette indices, row by row.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// Confines painting to `area`; [`SCREEN`] lifts the limit.
    pub fn clip(&mut self, area: Rect) {
        self.clip = area.intersection(SCREEN);
    }

    #[inline(always)]
    fn at(&mut self, x: i32, y: i32) -> Option<&mut u8> {
        let clip = self.clip;
        let inside = x >= clip.x && x < clip.x + clip.w && y >= clip.y && y < clip.y + clip.h;
        if inside { self.pixels.get_mut((y * WIDTH + x) as usize) } else { None }
    }

    #[inline(always)]
    pub fn dot(&mut self, x: i32, y: i32, color: Color) {
        if let Some(pixel) = self.at(x, y) {
            *pixel = color.0;
        }
    }

    fn rows(&mut self, area: Rect, mut paint: impl FnMut(&mut [u8], usize)) {
        let area = area.intersection(self.clip);
        if area.w == 0 {
            return;
        }
        for y in area.y..area.bottom() {
            let start = (y * WIDTH + area.x) as usize;
            paint(&mut self.pixels[start..start + area.w as usize], start);
        }
    }

    pub fn fill(&mut self, area: Rect, color: Color) {
        if area.w > NARROW {
            return self.rows(area, |row, _| row.fill(color.0));
        }
        let area = area.intersection(self.clip);
        for x in area.x..area.right() {
            (area.y..area.bottom()).for_each(|y| self.pixels[(y * WIDTH + x) as usize] = color.0);
        }
    }

    /// Darkens what is already there by one step.
    pub fn shade(&mut self, area: Rect) {
        self.rows(area, |row, _| row.iter_mut().for_each(|p| *p = Color(*p).shaded().0));
    }

    /// Copies an area of a canvas painted earlier, such as terrain.
    pub fn copy(&mut self, source: &Canvas, area: Rect) {
        self.rows(area, |row, start| row.copy_from_slice(&source.pixels[start..start + row.len()]));
    }

    /// A one-pixel border just inside `area`.
    pub fn outline(&mut self, area: Rect, color: Color) {
        self.fill(area.row(0, 1), color);
        self.fill(area.row(area.h - 1, 1), color);
        self.fill(area.column(0, 1), color);
        self.fill(area.column(area.w - 1, 1), color);
    }

    /// Like [`fill`](Self::fill), without the four corner pixels.
    pub fn rounded(&mut self, area: Rect, color: Color) {
        self.fill(area.inset(1, 0), color);
        self.fill(area.inset(0, 1), color);
    }

    pub fn line(&mut self, x0: i32, y0: i32, x1: i32, y1: i32, color: Color) {
        let steps = (x1 - x0).abs().max((y1 - y0).abs()).max(1);
        let along = |from: i32, to: i32, step: i32| {
            from + (2 * (to - from) * step + steps).div_euclid(2 * steps)
        };
        for step in 0..=steps {
            self.dot(along(x0, x1, step), along(y0, y1, step), color);
        }
    }

    pub fn disc(&mut self, x: i32, y: i32, radius: i32, color: Color) {
        for dy in -radius..=radius {
            let half = half_chord(radius, dy);
            self.fill(Rect::new(x - half, y + dy, 2 * half + 1, 1), color);
        }
    }

    pub fn circle(&mut self, x: i32, y: i32, radius: i32, color: Color) {
        for a in -radius..=radius {
            let b = half_chord(radius, a);
            if a.abs() <= b {
                for (dx, dy) in [(a, b), (a, -b), (b, a), (-b, a)] {
                    self.dot(x + dx, y + dy, color);
                }
            }
        }
    }

    /// Paints a sprite with its top left corner at `x`, `y`.
    pub fn sprite(&mut self, sprite: &Sprite, x: i32, y: i32) {
        if let Some(blit) = self.blit(sprite, x, y) {
            blit.plain(true);
        }
    }

    /// Faster than [`sprite`](Self::sprite).
    pub fn sprite_without_shadow(&mut self, sprite: &Sprite, x: i32, y: i32) {
        if let Some(blit) = self.blit(sprite, x, y) {
            blit.plain(false);
        }
    }

    /// Slower than [`sprite`](Self::sprite).
    pub fn sprite_dyed(&mut self, sprite: &Sprite, x: i32, y: i32, dye: &Dye) {
        if let Some(blit) = self.blit(sprite, x, y) {
            blit.dyed(dye);
        }
    }

    /// `None` if nothing of the sprite would show.
    #[inline(always)]
    fn blit(&mut self, sprite: &Sprite, x: i32, y: i32) -> Option<Blit<'_>> {
        let area = sprite.bounds().moved(x, y).intersection(self.clip);
        if area.w == 0 || area.h == 0 {
            return None;
        }
        Some(Blit {
            from: &sprite.pixels[((area.y - y) * sprite.width() + area.x - x) as usize..],
            stride: sprite.width() as usize,
            to: &mut self.pixels[(area.y * WIDTH + area.x) as usize..],
            width: area.w as usize,
            height: area.h as usize,
        })
    }

    /// Slower than [`sprite`](Self::sprite), and leaves out shadows.
    pub fn sprite_as(&mut self, sprite: &Sprite, x: i32, y: i32, look: Look) {
        // How many pixels there are along each axis, and how far apart they are in the sprite.
        let (columns, rows) = ((sprite.width(), 1), (sprite.height(), sprite.width()));
        let ((w, right), (h, down)) =
            if look.transpose { (rows, columns) } else { (columns, rows) };
        let axis = |length: i32, step: i32, flip: bool| {
            if flip { ((length - 1) * step, -step) } else { (0, step) }
        };
        let ((left, right), (top, down)) =
            (axis(w, right, look.flip_x), axis(h, down, look.flip_y));
        let color_at = |place: i32| {
            let own = sprite.pixels[place as usize];
            (own < Sprite::SHADOW).then_some(look.tint.unwrap_or(Color(own)))
        };
        if look.scale != 1 {
            let n = look.scale;
            for (row, column) in (0..w * h).map(|at| (at / w, at % w)) {
                if let Some(color) = color_at(left + column * right + top + row * down) {
                    self.fill(Rect::new(x + column * n, y + row * n, n, n), color);
                }
            }
            return;
        }
        let area = Rect::new(x, y, w, h).intersection(self.clip);
        let mut row_start = left + (area.x - x) * right + top + (area.y - y) * down;
        self.rows(area, |pixels, _| {
            let mut place = row_start;
            for pixel in pixels {
                if let Some(color) = color_at(place) {
                    *pixel = color.0;
                }
                place += right;
            }
            row_start += down;
        });
    }

    pub fn sprite_centred(&mut self, sprite: &Sprite, area: Rect) {
        self.sprite(
            sprite,
            area.x + (area.w - sprite.width()) / 2,
            area.y + (area.h - sprite.height()) / 2,
        );
    }
}

/// Adding the radius rounds outwards, which avoids a lone pixel at each pole.
fn half_chord(radius: i32, offset: i32) -> i32 {
    (radius * radius + radius - offset * offset).max(0).isqrt()
}

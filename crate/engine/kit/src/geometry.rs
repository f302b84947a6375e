//! Points and rectangles, in canvas pixels from the top left.

use serde::Serialize;

pub const WIDTH: i32 = 240;
pub const HEIGHT: i32 = 320;
pub const SCREEN: Rect = Rect::new(0, 0, WIDTH, HEIGHT);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    /// Whether a finger that went from one to the other was tapping, and not dragging.
    pub fn is_near(self, other: Self) -> bool {
        self.distance(other) <= 8
    }

    /// The larger of the distances across and down.
    pub fn distance(self, other: Self) -> i32 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub w: i32,
    pub h: i32,
}

impl Rect {
    pub const fn new(x: i32, y: i32, w: i32, h: i32) -> Self {
        Self { x, y, w, h }
    }

    /// The first column past the rectangle.
    pub const fn right(self) -> i32 {
        self.x + self.w
    }

    /// The first row past the rectangle.
    pub const fn bottom(self) -> i32 {
        self.y + self.h
    }

    pub const fn centre(self) -> Point {
        Point::new(self.x + self.w / 2, self.y + self.h / 2)
    }

    pub const fn contains(self, at: Point) -> bool {
        at.x >= self.x && at.x < self.right() && at.y >= self.y && at.y < self.bottom()
    }

    /// Smaller by a margin on each side; a negative margin grows it.
    pub const fn inset(self, x: i32, y: i32) -> Self {
        Self::new(self.x + x, self.y + y, self.w - 2 * x, self.h - 2 * y)
    }

    pub const fn moved(self, x: i32, y: i32) -> Self {
        Self::new(self.x + x, self.y + y, self.w, self.h)
    }

    /// A strip of the same width, `top` pixels down.
    pub const fn row(self, top: i32, height: i32) -> Self {
        Self::new(self.x, self.y + top, self.w, height)
    }

    /// A strip of the same height, `left` pixels in.
    pub const fn column(self, left: i32, width: i32) -> Self {
        Self::new(self.x + left, self.y, width, self.h)
    }

    pub fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        Self::new(x, y, (right - x).max(0), (bottom - y).max(0))
    }
}

//! Cells, pixels and directions on the field. The origin is the top left corner.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Cells along each side of the field.
pub const FIELD_CELLS: u8 = 14;
pub const CELL_PX: i32 = 17;
pub const FIELD_PX: i32 = FIELD_CELLS as i32 * CELL_PX;

pub(crate) const CELL_COUNT: usize = FIELD_CELLS as usize * FIELD_CELLS as usize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cell {
    pub x: u8,
    pub y: u8,
}

impl Cell {
    pub const fn new(x: u8, y: u8) -> Self {
        Self { x, y }
    }

    /// Every cell of the field, row by row.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..CELL_COUNT as u8).map(|index| Self::new(index % FIELD_CELLS, index / FIELD_CELLS))
    }

    pub const fn is_on_field(self) -> bool {
        self.x < FIELD_CELLS && self.y < FIELD_CELLS
    }

    pub const fn centre(self) -> Point {
        Point { x: self.x as i32 * CELL_PX + CELL_PX / 2, y: self.y as i32 * CELL_PX + CELL_PX / 2 }
    }

    /// Whether the two touch, by a side or a corner.
    pub const fn is_beside(self, other: Self) -> bool {
        let (dx, dy) = (self.x.abs_diff(other.x), self.y.abs_diff(other.y));
        dx <= 1 && dy <= 1 && dx + dy > 0
    }

    pub(crate) const fn index(self) -> usize {
        self.y as usize * FIELD_CELLS as usize + self.x as usize
    }
}

/// As a map file has it.
impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{},{}", self.x, self.y)
    }
}

/// A pixel of the field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const fn distance_squared(self, other: Self) -> u32 {
        let (dx, dy) = (self.x - other.x, self.y - other.y);
        (dx * dx + dy * dy) as u32
    }

    pub const fn is_within(self, radius: u32, of: Self) -> bool {
        self.distance_squared(of) <= radius * radius
    }
}

/// One of 16 directions, clockwise on the screen: 0 is up, 4 right, 8 down and 12 left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Heading(pub u8);

impl Heading {
    pub const UP: Self = Self(0);
    pub const RIGHT: Self = Self(4);
    pub const DOWN: Self = Self(8);

    /// The direction closest to the line between two points.
    pub fn between(from: Point, to: Point) -> Self {
        // 256 times the tangents of the angles halfway between the directions of a quadrant.
        const BORDERS: [i32; 4] = [51, 171, 383, 1287];
        let (right, up) = (to.x - from.x, from.y - to.y);
        let from_vertical =
            BORDERS.iter().filter(|&&border| right.abs() * 256 > up.abs() * border).count() as u8;
        Self(match (right >= 0, up >= 0) {
            (true, true) => from_vertical,
            (true, false) => 8 - from_vertical,
            (false, false) => 8 + from_vertical,
            (false, true) => (16 - from_vertical) % 16,
        })
    }
}

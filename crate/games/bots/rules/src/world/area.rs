//! Axis-aligned bounding boxes, for collisions.

use crate::Cell;

/// In sixteenths of a block. `right` and `bottom` are just outside it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    pub fn block(left: i32, top: i32) -> Area {
        Area { left, top, right: left + crate::BLOCK, bottom: top + crate::BLOCK }
    }

    /// Narrower on both sides and lower at the top, with its feet where they were.
    pub fn trimmed(self, sides: i32, top: i32) -> Area {
        Area { left: self.left + sides, right: self.right - sides, top: self.top + top, ..self }
    }

    pub fn moved(self, x: i32, y: i32) -> Area {
        let Area { left, top, right, bottom } = self;
        Area { left: left + x, top: top + y, right: right + x, bottom: bottom + y }
    }

    pub fn overlaps(self, other: Area) -> bool {
        self.left < other.right && other.left < self.right && self.is_level_with(other)
    }

    pub fn is_level_with(self, other: Area) -> bool {
        self.top < other.bottom && other.top < self.bottom
    }

    pub fn contains(self, x: i32, y: i32) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    /// Every block that it touches.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let first = Cell::containing(self.left, self.top);
        let last = Cell::containing(self.right - 1, self.bottom - 1);
        let row = move |row| (first.column..=last.column).map(move |column| Cell::new(column, row));
        (first.row..=last.row).flat_map(row)
    }
}

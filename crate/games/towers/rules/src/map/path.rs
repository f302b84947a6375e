//! A route, and the way that it takes across the field.

use serde::{Deserialize, Serialize};

use crate::geometry::{CELL_PX, Cell, Heading, Point};

/// An entry and a destination, each 0 or 1. Players see them as 1 and 2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Route {
    pub entry: u8,
    pub destination: u8,
}

impl Route {
    pub const ALL: [Self; 4] = [Self::new(0, 0), Self::new(0, 1), Self::new(1, 0), Self::new(1, 1)];

    pub const fn new(entry: u8, destination: u8) -> Self {
        Self { entry, destination }
    }

    /// The position in [`Self::ALL`].
    pub const fn index(self) -> usize {
        self.entry as usize * 2 + self.destination as usize
    }
}

/// One cell of a path, with the directions in which it is entered and left.
#[derive(Clone, Copy, Debug)]
struct Step {
    cell: Cell,
    road: u8,
    inward: Heading,
    outward: Heading,
}

/// Where a walker is on its path.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub at: Point,
    pub heading: Heading,
    pub road: u8,
    pub past_centre: bool,
}

/// The way that a route takes, from the field's edge to the middle of a gate.
#[derive(Debug)]
pub struct Path {
    steps: Vec<Step>,
}

impl Path {
    /// `cells` are two or more neighbours in a line, and `road_number` numbers them.
    pub(super) fn new(cells: &[Cell], mut road_number: impl FnMut(Cell) -> u8) -> Self {
        let mut inward = towards(cells[0], cells[1]);
        let step = |(index, &cell): (usize, &Cell)| {
            let outward = cells.get(index + 1).map_or(inward, |&next| towards(cell, next));
            let inward = std::mem::replace(&mut inward, outward);
            Step { cell, road: road_number(cell), inward, outward }
        };
        Self { steps: cells.iter().enumerate().map(step).collect() }
    }

    /// Every cell from the entry to the gate.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + '_ {
        self.steps.iter().map(|step| step.cell)
    }

    /// The length in pixels.
    pub fn length(&self) -> u32 {
        (self.steps.len() as u32 - 1) * CELL_PX as u32 + CELL_PX as u32 / 2
    }

    /// The point `travelled` pixels along the path.
    pub fn point_at(&self, travelled: u32) -> Point {
        self.place_at(travelled).at
    }

    /// Which way a walker faces. It turns through the whole cell of a bend.
    pub fn heading_at(&self, travelled: u32) -> Heading {
        self.place_at(travelled).heading
    }

    pub(crate) fn place_at(&self, travelled: u32) -> Place {
        let (step, within) = self.step_at(travelled);
        let offset = within - CELL_PX / 2;
        let (dx, dy) = unit(if offset < 0 { step.inward } else { step.outward });
        let centre = step.cell.centre();
        let at = Point { x: centre.x + dx * offset, y: centre.y + dy * offset };
        let turned = (within * 5 / CELL_PX) as u8;
        let heading = Heading(match (step.outward.0 + 16 - step.inward.0) % 16 {
            0 => step.inward.0,
            4 => (step.inward.0 + turned) % 16,
            _ => (step.inward.0 + 16 - turned) % 16,
        });
        Place { at, heading, road: step.road, past_centre: offset >= 0 }
    }

    fn step_at(&self, travelled: u32) -> (&Step, i32) {
        let travelled = travelled.min(self.length());
        (&self.steps[(travelled / CELL_PX as u32) as usize], (travelled % CELL_PX as u32) as i32)
    }
}

fn towards(from: Cell, to: Cell) -> Heading {
    Heading::between(from.centre(), to.centre())
}

const fn unit(straight: Heading) -> (i32, i32) {
    [(0, -1), (1, 0), (0, 1), (-1, 0)][straight.0 as usize / 4 % 4]
}

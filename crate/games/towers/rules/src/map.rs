//! Maps: a fortress and four routes to it, unrolled cell by cell at compile time.

use serde::{Deserialize, Serialize};

use crate::geometry::{CELL_COUNT, CELL_PX, Cell, FIELD_CELLS, Heading, Point};

const MAX_STEPS: usize = 48;
/// Road cells are numbered, so that a set of them fits one integer.
pub(crate) const MAX_ROADS: usize = RoadSet::BITS as usize;
pub(crate) type RoadSet = u128;
const NO_ROAD: u8 = u8::MAX;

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
    pub road: u8,
    pub past_centre: bool,
}

/// The way that a route takes, from the field's edge to the middle of a gate.
#[derive(Debug)]
pub struct Path {
    steps: [Step; MAX_STEPS],
    len: usize,
}

impl Path {
    const fn new(waypoints: &'static [Cell]) -> Self {
        let mut cell = waypoints[0];
        let mut inward = towards(cell, waypoints[1]);
        let mut steps = [Step { cell, road: NO_ROAD, inward, outward: inward }; MAX_STEPS];
        let (mut len, mut next) = (0, 1);
        while next < waypoints.len() {
            let outward = towards(cell, waypoints[next]);
            steps[len] = Step { cell, road: NO_ROAD, inward, outward };
            len += 1;
            let (dx, dy) = unit(outward);
            cell = Cell::new((cell.x as i32 + dx) as u8, (cell.y as i32 + dy) as u8);
            inward = outward;
            if cell.index() == waypoints[next].index() {
                next += 1;
            }
        }
        steps[len] = Step { cell, road: NO_ROAD, inward, outward: inward };
        Self { steps, len: len + 1 }
    }

    /// Every cell from the entry to the gate.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + '_ {
        self.steps[..self.len].iter().map(|step| step.cell)
    }

    /// The length in pixels.
    pub const fn length(&self) -> u32 {
        (self.len as u32 - 1) * CELL_PX as u32 + CELL_PX as u32 / 2
    }

    /// The point `travelled` pixels along the path.
    pub fn point_at(&self, travelled: u32) -> Point {
        self.place_at(travelled).at
    }

    /// Which way a walker faces. It turns through the whole cell of a bend.
    pub fn heading_at(&self, travelled: u32) -> Heading {
        let (step, within) = self.step_at(travelled);
        let turned = (within * 5 / CELL_PX) as u8;
        Heading(match (step.outward.0 + 16 - step.inward.0) % 16 {
            0 => step.inward.0,
            4 => (step.inward.0 + turned) % 16,
            _ => (step.inward.0 + 16 - turned) % 16,
        })
    }

    pub(crate) fn place_at(&self, travelled: u32) -> Place {
        let (step, within) = self.step_at(travelled);
        let offset = within - CELL_PX / 2;
        let (dx, dy) = unit(if offset < 0 { step.inward } else { step.outward });
        let centre = step.cell.centre();
        let at = Point { x: centre.x + dx * offset, y: centre.y + dy * offset };
        Place { at, road: step.road, past_centre: offset >= 0 }
    }

    fn step_at(&self, travelled: u32) -> (&Step, i32) {
        let travelled = travelled.min(self.length());
        (&self.steps[(travelled / CELL_PX as u32) as usize], (travelled % CELL_PX as u32) as i32)
    }
}

const fn towards(from: Cell, to: Cell) -> Heading {
    assert!((from.x == to.x) != (from.y == to.y), "roads follow the grid");
    if to.y < from.y {
        Heading::UP
    } else if to.x > from.x {
        Heading::RIGHT
    } else if to.y > from.y {
        Heading::DOWN
    } else {
        Heading::LEFT
    }
}

const fn unit(straight: Heading) -> (i32, i32) {
    [(0, -1), (1, 0), (0, 1), (-1, 0)][straight.0 as usize / 4 % 4]
}

#[derive(Debug)]
pub struct Map {
    fortress: Cell,
    paths: [Path; 4],
    road_of_cell: [u8; CELL_COUNT],
    roads: [Cell; MAX_ROADS],
    road_count: usize,
}

impl Map {
    /// The fortress's size in cells. Its gates are its two top corners, entered from above.
    pub const FORTRESS_WIDTH: u8 = 4;
    pub const FORTRESS_HEIGHT: u8 = 2;

    /// `routes` are the waypoints of each of [`Route::ALL`].
    pub(crate) const fn new(fortress: Cell, routes: [&'static [Cell]; 4]) -> Self {
        let [a, b, c, d] = routes;
        let mut paths = [Path::new(a), Path::new(b), Path::new(c), Path::new(d)];
        let mut road_of_cell = [NO_ROAD; CELL_COUNT];
        let mut roads = [Cell::new(0, 0); MAX_ROADS];
        let (mut road_count, mut route) = (0, 0);
        while route < paths.len() {
            let mut index = 0;
            while index < paths[route].len {
                let step = &mut paths[route].steps[index];
                assert!(step.cell.x < FIELD_CELLS, "roads stay on the field");
                if road_of_cell[step.cell.index()] == NO_ROAD {
                    road_of_cell[step.cell.index()] = road_count as u8;
                    roads[road_count] = step.cell;
                    road_count += 1;
                }
                step.road = road_of_cell[step.cell.index()];
                index += 1;
            }
            route += 1;
        }
        Self { fortress, paths, road_of_cell, roads, road_count }
    }

    pub const fn path(&self, route: Route) -> &Path {
        &self.paths[route.index() % 4]
    }

    /// The fortress's top left cell.
    pub const fn fortress(&self) -> Cell {
        self.fortress
    }

    /// The edge cells where attackers appear.
    pub const fn entries(&self) -> [Cell; 2] {
        [self.paths[0].steps[0].cell, self.paths[2].steps[0].cell]
    }

    /// The fortress cells where the routes end.
    pub const fn gates(&self) -> [Cell; 2] {
        [self.fortress, Cell::new(self.fortress.x + Self::FORTRESS_WIDTH - 1, self.fortress.y)]
    }

    /// Gates count as both road and fortress.
    pub const fn is_road(&self, cell: Cell) -> bool {
        cell.is_on_field() && self.road_of_cell[cell.index()] != NO_ROAD
    }

    pub const fn is_fortress(&self, cell: Cell) -> bool {
        cell.x.wrapping_sub(self.fortress.x) < Self::FORTRESS_WIDTH
            && cell.y.wrapping_sub(self.fortress.y) < Self::FORTRESS_HEIGHT
    }

    pub const fn is_buildable(&self, cell: Cell) -> bool {
        cell.is_on_field() && !self.is_road(cell) && !self.is_fortress(cell)
    }

    pub(crate) const fn road_number(&self, road: Cell) -> u8 {
        self.road_of_cell[road.index()]
    }

    /// The road cells in which a walker may be within `radius` of `centre`.
    pub(crate) fn roads_near(&self, centre: Point, radius: u32) -> RoadSet {
        let reach = radius + CELL_PX as u32 / 2;
        let near = |road: &Cell| RoadSet::from(road.centre().is_within(reach, centre));
        self.roads[..self.road_count].iter().rev().fold(0, |set, road| set << 1 | near(road))
    }

    /// How many cells a road cell lies from an entry, by the route that reaches it soonest.
    pub(crate) fn depth(&self, road: Cell) -> u32 {
        let depths =
            self.paths.iter().filter_map(|path| path.cells().position(|cell| cell == road));
        depths.min().unwrap_or(0) as u32
    }
}

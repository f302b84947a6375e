//! A map as it is drawn, and what can be wrong with it.

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::{Map, RoadSet, Route};
use crate::geometry::{Cell, FIELD_CELLS};
use crate::kinds::MapKind;

/// In characters.
pub const MAX_MAP_NAME: usize = 24;
/// A route's length, with its entry and its gate.
pub const MIN_ROUTE_CELLS: usize = 12;
pub const MAX_ROUTE_CELLS: usize = 80;
/// The cells that the four routes may cover together.
pub const MAX_ROADS: usize = RoadSet::BITS as usize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MapPlan {
    /// May be empty.
    pub name: String,
    pub theme: MapKind,
    /// The fortress's top left cell.
    pub fortress: Cell,
    /// For each of [`Route::ALL`]: the entry, every bend and the gate.
    pub routes: [Vec<Cell>; 4],
}

/// The messages are for logs and the command line; screens have words of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum MapFault {
    #[error("a map file is at most {} bytes", super::MAX_MAP_BYTES)]
    TooLarge,
    #[error("a map file is text, saved as UTF-8")]
    NotText,
    #[error("a line starts with name:, theme:, fortress: or one of route 1-1: to route 2-2:")]
    UnknownLine,
    #[error("line {first} has given this already")]
    Repeated { first: u32 },
    #[error("the themes are meadow, desert, snow, volcano, swamp, forest, coast and ruins")]
    UnknownTheme,
    #[error("a cell is a column and a row from 0 to 13, such as 5,12")]
    BadCell,
    #[error("the fortress needs a line with one cell, such as fortress: 5,12")]
    NoFortress,
    #[error("a name is at most {MAX_MAP_NAME} visible characters, without # or outer spaces")]
    BadName,
    #[error("the fortress is 4 by 2 cells, and must fit on the field below the top row")]
    FortressOffField,
    #[error("the routes cover more than {MAX_ROADS} cells")]
    TooMuchRoad,
    #[error("route {}-{} {}", .0.entry + 1, .0.destination + 1, .1)]
    Route(Route, RouteFault),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum RouteFault {
    #[error("is missing")]
    Missing,
    #[error("leaves the field at {0}")]
    OffField(Cell),
    #[error("does not follow a row or a column from {0} to {1}")]
    NotStraight(Cell, Cell),
    #[error("turns back on itself at {0}")]
    TurnsBack(Cell),
    #[error("must start on the field's edge and lead away from it")]
    BadEntry,
    #[error("must start at {0}, like the other route from its entry")]
    OtherEntry(Cell),
    #[error("must not start where the routes of entry 1 do")]
    SharedEntry,
    #[error("must end at its gate, {0}, coming from above")]
    BadGate(Cell),
    #[error("runs through the fortress at {0}")]
    ThroughFortress(Cell),
    #[error("is shorter than {MIN_ROUTE_CELLS} cells")]
    TooShort,
    #[error("is longer than {MAX_ROUTE_CELLS} cells")]
    TooLong,
}

/// An empty meadow, with the fortress at the foot of it.
impl Default for MapPlan {
    fn default() -> Self {
        let (name, routes) = Default::default();
        Self { name, theme: MapKind::Meadow, fortress: Cell::new(5, 12), routes }
    }
}

impl MapPlan {
    /// The fortress cells where the routes end.
    pub fn gates(&self) -> [Cell; 2] {
        let Cell { x, y } = self.fortress;
        [self.fortress, Cell::new(x.saturating_add(Map::FORTRESS_WIDTH - 1), y)]
    }

    pub fn is_fortress(&self, cell: Cell) -> bool {
        cell.x.wrapping_sub(self.fortress.x) < Map::FORTRESS_WIDTH
            && cell.y.wrapping_sub(self.fortress.y) < Map::FORTRESS_HEIGHT
    }

    /// The fortress's top left cell when it stands as near to `corner` as it may. Roads need a row
    /// above it.
    pub fn fit_fortress(corner: Cell) -> Cell {
        Cell::new(
            corner.x.min(FIELD_CELLS - Map::FORTRESS_WIDTH),
            corner.y.clamp(1, FIELD_CELLS - Map::FORTRESS_HEIGHT),
        )
    }

    pub fn is_fit_name(name: &str) -> bool {
        let is_unfit =
            |it: char| matches!(it, '#' | '\u{fffd}') || it.is_control() || is_invisible(it);
        name.chars().count() <= MAX_MAP_NAME && !name.contains(is_unfit) && name.trim() == name
    }

    /// Every cell of a route, up to the first waypoint that cannot be reached.
    pub fn trace(&self, route: Route) -> Vec<Cell> {
        let mut cells = Vec::new();
        _ = walk(&self.routes[route.index()], &mut cells);
        cells
    }

    /// Makes a route of cells that each lie beside the one before.
    pub fn set_route(&mut self, route: Route, cells: &[Cell]) {
        let is_waypoint = |index: usize| match (index.checked_sub(1), cells.get(index + 1)) {
            (Some(before), Some(after)) => cells[before].x != after.x && cells[before].y != after.y,
            _ => true,
        };
        let waypoints = (0..cells.len()).filter(|&index| is_waypoint(index));
        self.routes[route.index()] = waypoints.map(|index| cells[index]).collect();
    }

    /// Every cell of a route, if nothing is wrong with it.
    pub fn check_route(&self, route: Route) -> Result<Vec<Cell>, RouteFault> {
        let mut cells = Vec::new();
        walk(&self.routes[route.index()], &mut cells)?;
        self.check_ends(route, &cells).map(|()| cells)
    }

    /// Every cell of each route, if the plan is sound.
    pub(super) fn unroll(&self) -> Result<[Vec<Cell>; 4], MapFault> {
        if !Self::is_fit_name(&self.name) {
            return Err(MapFault::BadName);
        }
        if Self::fit_fortress(self.fortress) != self.fortress {
            return Err(MapFault::FortressOffField);
        }
        let mut all: [Vec<Cell>; 4] = Default::default();
        for route in Route::ALL {
            all[route.index()] =
                self.check_route(route).map_err(|it| MapFault::Route(route, it))?;
        }
        Ok(all)
    }

    fn check_ends(&self, route: Route, cells: &[Cell]) -> Result<(), RouteFault> {
        let &[entry, second, .., before_gate, last] = cells else {
            return Err(RouteFault::TooShort);
        };
        let sibling = *self.routes[Route::new(route.entry, 0).index()].first().unwrap_or(&entry);
        let gate = self.gates()[usize::from(route.destination)];
        let trespass = cells[..cells.len() - 1].iter().find(|&&cell| self.is_fortress(cell));
        if !Self::leads_in(entry, second) {
            Err(RouteFault::BadEntry)
        } else if entry != sibling {
            Err(RouteFault::OtherEntry(sibling))
        } else if route.entry == 1 && Some(&entry) == self.routes[0].first() {
            Err(RouteFault::SharedEntry)
        } else if last != gate || before_gate.y + 1 != gate.y {
            Err(RouteFault::BadGate(gate))
        } else if let Some(&cell) = trespass {
            Err(RouteFault::ThroughFortress(cell))
        } else if cells.len() < MIN_ROUTE_CELLS {
            Err(RouteFault::TooShort)
        } else {
            Ok(())
        }
    }

    /// Whether a route whose first two cells are these comes straight in from the edge.
    pub fn leads_in(entry: Cell, second: Cell) -> bool {
        let behind = |at: u8, next: u8| at.wrapping_mul(2).wrapping_sub(next);
        !Cell::new(behind(entry.x, second.x), behind(entry.y, second.y)).is_on_field()
    }
}

/// Marks of no width, and those that reorder or break the text around them.
pub(super) fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// Lists the cells from each waypoint to the next, as far as it can.
fn walk(waypoints: &[Cell], cells: &mut Vec<Cell>) -> Result<(), RouteFault> {
    for &to in waypoints {
        if !to.is_on_field() {
            return Err(RouteFault::OffField(to));
        }
        let Some(mut at) = cells.last().copied() else {
            cells.push(to);
            continue;
        };
        if (at.x == to.x) == (at.y == to.y) {
            return Err(RouteFault::NotStraight(at, to));
        }
        while at != to {
            let next = at.step_towards(to);
            if cells.ends_with(&[next, at]) {
                return Err(RouteFault::TurnsBack(at));
            } else if cells.len() == MAX_ROUTE_CELLS {
                return Err(RouteFault::TooLong);
            }
            cells.push(next);
            at = next;
        }
    }
    if cells.is_empty() { Err(RouteFault::Missing) } else { Ok(()) }
}

impl Cell {
    /// The next cell on the way to `goal`, along the row first and then along the column.
    pub fn step_towards(self, goal: Self) -> Self {
        let nearer = |from: u8, to: u8| from + u8::from(from < to) - u8::from(from > to);
        if self.x == goal.x {
            Self::new(self.x, nearer(self.y, goal.y))
        } else {
            Self::new(nearer(self.x, goal.x), self.y)
        }
    }

    /// How many such steps lie between the two.
    pub fn steps_to(self, goal: Self) -> u32 {
        u32::from(self.x.abs_diff(goal.x)) + u32::from(self.y.abs_diff(goal.y))
    }
}

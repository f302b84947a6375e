//! Maps: a fortress and four routes to it.
//!
//! A [`MapPlan`] is what a map file or an editor holds, and may be wrong. A [`Map`] is a plan that
//! has been checked and unrolled cell by cell. `docs/maps.md` has the file format and its limits.

mod link;
mod path;
mod plan;
mod surprise;
mod text;

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

pub(crate) use path::Place;
pub use path::{Path, Route};
pub use plan::{MAX_MAP_NAME, MAX_ROADS, MAX_ROUTE_CELLS, MIN_ROUTE_CELLS};
pub use plan::{MapFault, MapPlan, RouteFault};
pub(crate) use text::lines;
pub use text::{MAX_MAP_BYTES, MapError};

use crate::geometry::{CELL_COUNT, CELL_PX, Cell, Point};
use crate::kinds::MapKind;

/// Road cells are numbered, so that a set of them fits one integer.
pub(crate) type RoadSet = u128;
const NO_ROAD: u8 = u8::MAX;

/// Stored matches name these by [`MapKind`] alone, so a released one is never edited.
const BUILT_IN: [&str; MapKind::COUNT] = [
    include_str!("../../maps/meadow.txt"),
    include_str!("../../maps/desert.txt"),
    include_str!("../../maps/snow.txt"),
    include_str!("../../maps/volcano.txt"),
    include_str!("../../maps/swamp.txt"),
    include_str!("../../maps/forest.txt"),
    include_str!("../../maps/coast.txt"),
    include_str!("../../maps/ruins.txt"),
];

/// Clones share their data. It is stored as its plan, and checked again when read.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "MapPlan", into = "MapPlan")]
pub struct Map(Arc<Layout>);

#[derive(Debug)]
struct Layout {
    plan: MapPlan,
    paths: [Path; 4],
    road_of_cell: [u8; CELL_COUNT],
    roads: Vec<Cell>,
}

impl TryFrom<MapPlan> for Map {
    type Error = MapFault;

    fn try_from(plan: MapPlan) -> Result<Self, MapFault> {
        let (mut road_of_cell, mut roads) = ([NO_ROAD; CELL_COUNT], Vec::new());
        let mut road_number = |cell: Cell| {
            if road_of_cell[cell.index()] == NO_ROAD {
                road_of_cell[cell.index()] = roads.len() as u8;
                roads.push(cell);
            }
            road_of_cell[cell.index()]
        };
        let paths = plan.unroll()?.map(|cells| Path::new(&cells, &mut road_number));
        if roads.len() > MAX_ROADS {
            return Err(MapFault::TooMuchRoad);
        }
        Ok(Self(Arc::new(Layout { plan, paths, road_of_cell, roads })))
    }
}

impl From<Map> for MapPlan {
    fn from(map: Map) -> Self {
        map.plan().clone()
    }
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.plan() == other.plan()
    }
}

impl Eq for Map {}

impl Map {
    /// The fortress's size in cells. Its gates are its two top corners, entered from above.
    pub const FORTRESS_WIDTH: u8 = 4;
    pub const FORTRESS_HEIGHT: u8 = 2;

    pub fn built_in(kind: MapKind) -> &'static Self {
        static MAPS: [OnceLock<Map>; MapKind::COUNT] = [const { OnceLock::new() }; MapKind::COUNT];
        MAPS[kind.index()].get_or_init(|| match Self::parse(BUILT_IN[kind.index()]) {
            Ok(map) => map,
            Err(_) => unreachable!("the tests read every built-in map"),
        })
    }

    pub fn plan(&self) -> &MapPlan {
        &self.0.plan
    }

    pub fn theme(&self) -> MapKind {
        self.plan().theme
    }

    pub fn path(&self, route: Route) -> &Path {
        &self.0.paths[route.index() % 4]
    }

    /// The fortress's top left cell.
    pub fn fortress(&self) -> Cell {
        self.plan().fortress
    }

    /// The edge cells where attackers appear.
    pub fn entries(&self) -> [Cell; 2] {
        [0, 2].map(|route| self.plan().routes[route][0])
    }

    /// Gates count as both road and fortress.
    pub fn is_road(&self, cell: Cell) -> bool {
        cell.is_on_field() && self.road_number(cell) != NO_ROAD
    }

    pub fn is_fortress(&self, cell: Cell) -> bool {
        self.plan().is_fortress(cell)
    }

    pub fn is_buildable(&self, cell: Cell) -> bool {
        cell.is_on_field() && !self.is_road(cell) && !self.is_fortress(cell)
    }

    pub(crate) fn road_number(&self, road: Cell) -> u8 {
        self.0.road_of_cell[road.index()]
    }

    /// The road cells in which a walker may be within `radius` of `centre`.
    pub(crate) fn roads_near(&self, centre: Point, radius: u32) -> RoadSet {
        let reach = radius + CELL_PX as u32 / 2;
        let near = |road: &Cell| RoadSet::from(road.centre().is_within(reach, centre));
        self.0.roads.iter().rev().fold(0, |set, road| set << 1 | near(road))
    }

    /// How many cells a road cell lies from an entry, by the route that reaches it soonest.
    pub(crate) fn depth(&self, road: Cell) -> u32 {
        let paths = self.0.paths.iter();
        paths.filter_map(|path| path.cells().position(|cell| cell == road)).min().unwrap_or(0)
            as u32
    }
}

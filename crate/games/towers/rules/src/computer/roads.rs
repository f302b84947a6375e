//! The stretches of road that an estimate tells apart.

use crate::geometry::{CELL_PX, Cell, FIELD_CELLS};
use crate::map::{MAX_ROADS, Map, RoadSet, Route};

/// A lane is a route, whole or from some point on. The four whole routes come first.
pub(super) const LANES: usize = 2 * Route::ALL.len();
/// The lane of what is left of a route is this much after the route's own.
pub(super) const AHEAD: usize = Route::ALL.len();

pub(super) type PerLane = [f32; LANES];

#[derive(Clone, Debug)]
pub(super) struct Roads {
    pub map: Map,
    /// For each road cell, how many times each lane passes over it.
    pub passes: Vec<PerLane>,
}

impl Roads {
    /// `travelled` says, in pixels, where what is left of each route begins.
    pub fn new(map: &Map, travelled: [u32; AHEAD]) -> Self {
        let mut passes = vec![[0.0; LANES]; MAX_ROADS];
        for route in Route::ALL {
            for (step, cell) in (0..).zip(map.path(route).cells()) {
                let lanes = &mut passes[usize::from(map.road_number(cell))];
                lanes[route.index()] += 1.0;
                if step * CELL_PX as u32 >= travelled[route.index()] {
                    lanes[AHEAD + route.index()] += 1.0;
                }
            }
        }
        Self { map: map.clone(), passes }
    }

    /// For each of some ranges, the road cells whose middle is within it.
    pub fn covers<const N: usize>(&self, from: Cell, ranges: [u32; N]) -> [RoadSet; N] {
        let (mut covers, longest) = ([0; N], ranges.into_iter().max().unwrap_or(0));
        let near = |at: u8| {
            let cells = (longest / CELL_PX as u32) as u8;
            at.saturating_sub(cells)..FIELD_CELLS.min(at + cells + 1)
        };
        for y in near(from.y) {
            for cell in near(from.x).map(|x| Cell::new(x, y)).filter(|&it| self.map.is_road(it)) {
                let (road, squared) = (
                    1 << self.map.road_number(cell),
                    cell.centre().distance_squared(from.centre()),
                );
                for (cover, range) in covers.iter_mut().zip(ranges) {
                    *cover |= if squared <= range * range { road } else { 0 };
                }
            }
        }
        covers
    }
}

/// The numbers of the road cells in a set.
pub(super) fn members(mut set: RoadSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let road = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        road
    })
}

//! How much of each route a tower would reach.

use crate::geometry::{CELL_COUNT, CELL_PX, Cell, FIELD_CELLS};
use crate::map::{Map, Route};

/// What a cell in the first half of a route counts for, as a percentage, when guarding gold.
const EARLY_WORTH: u32 = 175;

/// For each route, how many of its cells a tower reaches.
pub(super) type Cover = [u8; 4];

#[derive(Clone, Debug)]
pub(super) struct Roads {
    pub map: Map,
    /// For each cell and route, the percentage that it counts for. Running sums along each row
    /// of the field, so that a stretch of a row takes one subtraction.
    sums: Vec<[u16; 4]>,
}

impl Roads {
    pub fn whole(map: &Map) -> Self {
        Self::weighted(map, |_, _| 100)
    }

    /// Early cells count extra, because an early kill saves the gold behind it.
    pub fn guarding_gold(map: &Map) -> Self {
        let is_early = |route, at| at < map.path(route).length() / 2;
        Self::weighted(map, |route, at| if is_early(route, at) { EARLY_WORTH } else { 100 })
    }

    /// What is left of each route after so many pixels.
    pub fn ahead(map: &Map, travelled: [u32; 4]) -> Self {
        Self::weighted(map, |route, at| if at >= travelled[route.index()] { 100 } else { 0 })
    }

    fn weighted(map: &Map, percent: impl Fn(Route, u32) -> u32) -> Self {
        let mut sums = vec![[0; 4]; CELL_COUNT + 1];
        for route in Route::ALL {
            for (step, cell) in (0..).zip(map.path(route).cells()) {
                sums[cell.index() + 1][route.index()] +=
                    percent(route, step * CELL_PX as u32) as u16;
            }
            for index in 0..CELL_COUNT {
                sums[index + 1][route.index()] += sums[index][route.index()];
            }
        }
        Self { map: map.clone(), sums }
    }

    /// Counts the cells whose middle is in range.
    pub fn cover(&self, from: Cell, range: u32) -> Cover {
        let reach_squared = range * range / (CELL_PX * CELL_PX) as u32;
        let mut percent = [0; 4];
        for y in 0..FIELD_CELLS {
            let Some(rest) = reach_squared.checked_sub(u32::from(y.abs_diff(from.y)).pow(2)) else {
                continue;
            };
            let sideways = rest.isqrt() as u8;
            let first = Cell::new(from.x.saturating_sub(sideways), y).index();
            let last = Cell::new((from.x + sideways).min(FIELD_CELLS - 1), y).index();
            for (route, percent) in percent.iter_mut().enumerate() {
                *percent += self.sums[last + 1][route] - self.sums[first][route];
            }
        }
        percent.map(|percent| (percent / 100) as u8)
    }
}

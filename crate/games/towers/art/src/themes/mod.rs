//! The colours and ornaments of each map.

mod barren;
mod green;

use barren::{COAST, DESERT, SNOWFIELD, VOLCANO};
use green::{MEADOW, RUINS, SWAMP, WOODS};
use kit::{Color, Sprite};
use towers::MapKind;

pub struct Theme {
    pub ground: Color,
    /// Higher ground, the line along its upper edge, and two colours for its lower edge.
    pub patch: [Color; 4],
    /// The width and height of a typical patch.
    pub patch_size: [i32; 2],
    /// The ground's last pixel beside the road.
    pub verge: Color,
    /// The road's surface, its lighter and its darker spots, and the bank's shadow on it.
    pub road: [Color; 4],
    /// The width and height of a paving stone; a road without them is dirt.
    pub paving: Option<[i32; 2]>,
    /// Small and without outlines, so that none seems to be in a tower's way. The first of them
    /// is the most common.
    pub ornaments: &'static [Sprite],
}

pub fn theme(map: MapKind) -> &'static Theme {
    match map {
        MapKind::Meadow => &MEADOW,
        MapKind::Desert => &DESERT,
        MapKind::Snow => &SNOWFIELD,
        MapKind::Volcano => &VOLCANO,
        MapKind::Swamp => &SWAMP,
        MapKind::Forest => &WOODS,
        MapKind::Coast => &COAST,
        MapKind::Ruins => &RUINS,
    }
}

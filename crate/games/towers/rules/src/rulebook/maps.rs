//! The maps. Each lists the waypoints of its routes: 1 to 1, 1 to 2, 2 to 1 and 2 to 2.

use crate::geometry::Cell;
use crate::map::Map;

macro_rules! map {
    (fortress $fortress:tt; $($($waypoint:tt)-+),+ $(,)?) => {
        Map::new(map!(@cell $fortress), [$(&[$(map!(@cell $waypoint)),+]),+])
    };
    (@cell ($x:literal, $y:literal)) => {
        Cell { x: $x, y: $y }
    };
}

/// All four routes pass the middle, so one strong centre can hold them.
pub(super) static MEADOW: Map = map! {
    fortress (5, 12);
    (2,0)-(2,2)-(5,2)-(5,4)-(1,4)-(1,7)-(5,7)-(5,9)-(2,9)-(2,11)-(5,11)-(5,12),
    (2,0)-(2,2)-(5,2)-(5,4)-(1,4)-(1,7)-(8,7)-(8,9)-(11,9)-(11,11)-(8,11)-(8,12),
    (11,0)-(11,2)-(8,2)-(8,4)-(12,4)-(12,7)-(5,7)-(5,9)-(2,9)-(2,11)-(5,11)-(5,12),
    (11,0)-(11,2)-(8,2)-(8,4)-(12,4)-(12,7)-(8,7)-(8,9)-(11,9)-(11,11)-(8,11)-(8,12),
};

/// Two short lanes far apart split the defence; the long crossings collect more gold.
pub(super) static DESERT: Map = map! {
    fortress (5, 12);
    (0,1)-(4,1)-(4,4)-(1,4)-(1,10)-(5,10)-(5,12),
    (0,1)-(4,1)-(4,4)-(1,4)-(1,7)-(12,7)-(12,10)-(8,10)-(8,12),
    (13,1)-(9,1)-(9,4)-(12,4)-(12,7)-(1,7)-(1,10)-(5,10)-(5,12),
    (13,1)-(9,1)-(9,4)-(12,4)-(12,10)-(8,10)-(8,12),
};

/// Switchbacks pass each tower twice, but the second entry skips the first of them.
pub(super) static SNOW: Map = map! {
    fortress (9, 12);
    (4,0)-(4,1)-(11,1)-(11,4)-(2,4)-(2,10)-(9,10)-(9,12),
    (4,0)-(4,1)-(11,1)-(11,4)-(2,4)-(2,7)-(12,7)-(12,12),
    (13,4)-(2,4)-(2,10)-(9,10)-(9,12),
    (13,4)-(2,4)-(2,7)-(12,7)-(12,12),
};

/// A ring, walked both ways round, with the best ground for long ranges inside it.
pub(super) static VOLCANO: Map = map! {
    fortress (5, 12);
    (3,0)-(3,2)-(10,2)-(10,8)-(1,8)-(1,10)-(5,10)-(5,12),
    (3,0)-(3,8)-(12,8)-(12,10)-(8,10)-(8,12),
    (13,2)-(10,2)-(10,8)-(1,8)-(1,10)-(5,10)-(5,12),
    (13,2)-(3,2)-(3,8)-(12,8)-(12,10)-(8,10)-(8,12),
};

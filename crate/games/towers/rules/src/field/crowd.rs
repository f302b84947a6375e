//! Who is in which road cell, so that a tower looks only at the attackers near it.

use crate::kinds::Reach;
use crate::map::{MAX_ROADS, RoadSet};

const NOBODY: u16 = u16::MAX;
/// Attackers are listed by which towers can shoot them.
const EXPOSURES: [Reach; 3] = [Reach::Ground, Reach::Air, Reach::Both];

/// A linked list of attackers for each exposure and road cell, refilled every tick.
#[derive(Clone, Debug)]
pub(super) struct Crowd {
    occupied: [RoadSet; EXPOSURES.len()],
    /// By a tower's reach, the cells in which it could find a target.
    with_targets: [RoadSet; EXPOSURES.len()],
    /// Holds only for the occupied cells.
    first: [[u16; MAX_ROADS]; EXPOSURES.len()],
    next: Vec<u16>,
}

impl Crowd {
    pub fn new() -> Self {
        let (empty, first) = ([0; EXPOSURES.len()], [[NOBODY; MAX_ROADS]; EXPOSURES.len()]);
        Self { occupied: empty, with_targets: empty, first, next: Vec::new() }
    }

    pub fn make_room(&mut self, attackers: usize) {
        self.next.resize(attackers, NOBODY);
    }

    pub fn clear(&mut self) {
        (self.occupied, self.with_targets) = Default::default();
    }

    pub fn insert(&mut self, id: u16, exposure: Reach, road: u8) {
        let (list, cell) = (exposure as usize, 1 << road);
        let first = &mut self.first[list][usize::from(road)];
        if self.occupied[list] & cell == 0 {
            *first = NOBODY;
            self.occupied[list] |= cell;
            for reach in EXPOSURES.into_iter().filter(|reach| reach.meets(exposure)) {
                self.with_targets[reach as usize] |= cell;
            }
        }
        self.next[usize::from(id)] = std::mem::replace(first, id);
    }

    pub fn has_targets(&self, reach: Reach, roads: RoadSet) -> bool {
        self.with_targets[reach as usize] & roads != 0
    }

    pub fn visit(&self, reach: Reach, roads: RoadSet, mut visitor: impl FnMut(u16)) {
        for exposure in EXPOSURES.into_iter().filter(|&exposure| reach.meets(exposure)) {
            let mut cells = roads & self.occupied[exposure as usize];
            while cells != 0 {
                let mut id = self.first[exposure as usize][cells.trailing_zeros() as usize];
                while id != NOBODY {
                    visitor(id);
                    id = self.next[usize::from(id)];
                }
                cells &= cells - 1;
            }
        }
    }
}

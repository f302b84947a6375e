//! Who is in which road cell, so that a tower looks only at the attackers near it.

use crate::kinds::{Layer, Reach};
use crate::map::{MAX_ROADS, RoadSet};

const NOBODY: u16 = u16::MAX;

/// A linked list of attackers for each layer and road cell, refilled every tick.
#[derive(Clone, Debug)]
pub(super) struct Crowd {
    occupied: [RoadSet; Layer::COUNT],
    first: [[u16; MAX_ROADS]; Layer::COUNT],
    next: Vec<u16>,
}

impl Crowd {
    pub fn new() -> Self {
        Self {
            occupied: [0; Layer::COUNT],
            first: [[NOBODY; MAX_ROADS]; Layer::COUNT],
            next: Vec::new(),
        }
    }

    pub fn make_room(&mut self, attackers: usize) {
        self.next.resize(attackers, NOBODY);
    }

    pub fn clear(&mut self) {
        self.occupied = [0; Layer::COUNT];
        self.first = [[NOBODY; MAX_ROADS]; Layer::COUNT];
    }

    pub fn insert(&mut self, id: u16, layer: Layer, road: u8) {
        self.occupied[layer.index()] |= 1 << road;
        let first = &mut self.first[layer.index()][usize::from(road)];
        self.next[usize::from(id)] = std::mem::replace(first, id);
    }

    pub fn visit(&self, reach: Reach, roads: RoadSet, mut visitor: impl FnMut(u16)) {
        for layer in Layer::ALL {
            let mut cells =
                if reach.covers(layer) { roads & self.occupied[layer.index()] } else { 0 };
            while cells != 0 {
                let mut id = self.first[layer.index()][cells.trailing_zeros() as usize];
                while id != NOBODY {
                    visitor(id);
                    id = self.next[usize::from(id)];
                }
                cells &= cells - 1;
            }
        }
    }
}

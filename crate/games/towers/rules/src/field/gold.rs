//! The gold that is laid on the roads for each round.

use crate::dice::{Dice, Purpose};
use crate::geometry::Cell;
use crate::map::{Map, Route};
use crate::rulebook::Rulebook;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GoldPile {
    pub cell: Cell,
    pub value: u32,
}

/// Piles are dealt to the routes in turn, each a stretch further down, so all parts get some.
pub(crate) fn lay_gold(rules: &Rulebook, map: &Map, seed: u64, round: u32) -> Vec<GoldPile> {
    let table = &rules.gold;
    let past = round - 1;
    let worth = table.base + table.per_round * past + table.squared_percent * past * past / 100;
    let mut dice = Dice::new(seed, Purpose::Gold, round);
    let first_route = dice.below(4);
    let mut piles: Vec<GoldPile> = Vec::new();
    for pile in 0..table.piles {
        let path = map.path(Route::ALL[((first_route + pile) % 4) as usize]);
        let between_entry_and_gate = path.cells().len() as u32 - 2;
        let step =
            (pile * between_entry_and_gate + dice.below(between_entry_and_gate)) / table.piles;
        let is_free =
            |cell: &Cell| !map.is_fortress(*cell) && piles.iter().all(|pile| pile.cell != *cell);
        if let Some(cell) = path.cells().skip(1 + step as usize).find(is_free) {
            let value = worth * (table.head_start + map.depth(cell)) / table.divisor;
            piles.push(GoldPile { cell, value });
        }
    }
    piles
}

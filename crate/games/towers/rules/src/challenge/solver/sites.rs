//! Where a tower would see the most of the attackers that matter.

use crate::challenge::daily::TOWERS;
use crate::challenge::job::Meter;
use crate::dice::Dice;
use crate::map::RoadSet;
use crate::{CELL_PX, Cell, Field, Layer, Match, Route, TowerKind};

/// The work of measuring one kind's view from every cell, and of ranking the cells.
const MEASURE_WORK: u32 = 1500;
pub const RANK_WORK: u32 = 150;

/// How much trouble comes by each layer and route.
#[derive(Default)]
pub struct Pressure([[u32; Route::ALL.len()]; Layer::COUNT]);

impl Pressure {
    /// From a battle that has been run. Those who got in weigh most, and every route a little.
    pub fn after(field: &Field) -> Self {
        let mut pressure = Self::default();
        for attacker in field.army() {
            let weight = attacker.max_health / 8 + attacker.health;
            let routes = &mut pressure.0[attacker.stats.layer.index()];
            routes.iter_mut().for_each(|any| *any += weight / 4);
            routes[attacker.route.index()] += weight;
        }
        pressure
    }
}

/// For each kind of tower and each open cell, how many cells of each route are in range.
pub struct Sites(Vec<Vec<(Cell, [u32; Route::ALL.len()])>>);

impl Sites {
    pub async fn new(game: &Match, meter: &Meter) -> Self {
        let (map, mut sites) = (game.map(), Vec::new());
        let add = |set: RoadSet, cell| set | 1 << map.road_number(cell);
        let routes = Route::ALL.map(|route| map.path(route).cells().fold(0, add));
        for kind in TOWERS {
            // The half cell that `roads_near` adds is taken off.
            let range = game.rules().tower(kind, 1).range - CELL_PX as u32 / 2;
            let view = |cell: Cell| {
                let seen = map.roads_near(cell.centre(), range);
                (cell, routes.map(|route| (route & seen).count_ones()))
            };
            sites.push(Cell::all().filter(|&cell| map.is_buildable(cell)).map(view).collect());
            meter.charge(MEASURE_WORK).await;
        }
        Self(sites)
    }

    /// The best free cell, each being judged up to `error` percent wrong. `None` if the tower
    /// could shoot nobody.
    pub fn best(
        &self,
        field: &Field,
        kind: TowerKind,
        pressure: &Pressure,
        error: u32,
        dice: &mut Dice,
    ) -> Option<Cell> {
        let reach = field.tower_stats(kind, 1, None, None).reach;
        let mut weights = [0; Route::ALL.len()];
        for layer in Layer::ALL.into_iter().filter(|&layer| reach.covers(layer)) {
            for (weight, more) in weights.iter_mut().zip(pressure.0[layer.index()]) {
                *weight += u64::from(more);
            }
        }
        let mut best = (0, None);
        for (cell, seen) in &self.0[kind.index()] {
            let worth: u64 = seen.iter().zip(weights).map(|(&n, it)| u64::from(n) * it).sum();
            let worth = worth * u64::from(dice.percent_within(error));
            if worth > best.0 && field.tower_at(*cell).is_none() {
                best = (worth, Some(*cell));
            }
        }
        best.1
    }
}

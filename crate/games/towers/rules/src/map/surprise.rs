//! Surprise Me: a fair map from a seed.
//!
//! Roads are random walks on a lattice whose lines lie two or three cells apart, so that there is
//! always room to build between them. Maps are drawn until one is fair. A match stores its map and
//! not the seed, so this may change between releases.

use super::{Map, MapPlan, Route};
use crate::dice::{Dice, Purpose};
use crate::geometry::{CELL_COUNT, Cell, FIELD_CELLS};
use crate::kinds::{MapKind, TowerKind};
use crate::rulebook::Rulebook;

const LAST: u8 = FIELD_CELLS - 1;
/// A route's length in cells. The built-in maps have much the same.
const LENGTHS: std::ops::RangeInclusive<usize> = 24..=46;
/// The cells that all four cover.
const ROAD: std::ops::RangeInclusive<usize> = 54..=84;
/// So many cells of each route are not on any one of the others, so that the choice matters.
const ROUTES_APART: usize = 8;
const ENTRIES_APART: u32 = 5;
/// Walks to try for one route before the map is begun again.
const TRIES: usize = 24;
/// About as many towers as a first defence has.
const FIRST_TOWERS: usize = 4;
/// How many cells of every route each of them must have in range, on average.
const LEAST_COVER: usize = 6;

impl Map {
    pub fn surprise(seed: u32) -> Self {
        let mut dice = Dice::new(seed.into(), Purpose::Maps, 0);
        let theme = dice.pick(&MapKind::ALL);
        let blank = MapPlan { name: format!("Surprise {seed}"), theme, ..MapPlan::default() };
        loop {
            let plan = Sketch::new(blank.clone(), &mut dice).lay_routes();
            if let Some(map) = plan.and_then(|plan| Self::try_from(plan).ok()).filter(is_fair) {
                return map;
            }
        }
    }
}

/// No route is a short cut, and towers on the obvious cells guard all four.
fn is_fair(map: &Map) -> bool {
    let lengths = Route::ALL.map(|route| map.path(route).cells().len());
    let is_even = lengths.iter().all(|one| lengths.iter().all(|other| 2 * one <= 3 * other));
    is_even && ROAD.contains(&map.0.roads.len()) && least_cover(map) >= FIRST_TOWERS * LEAST_COVER
}

/// Puts Arrow Towers where most road is in range, and counts the cells of a route that each of them
/// reaches. Gives the sum for the route that is guarded worst.
fn least_cover(map: &Map) -> usize {
    let range = Rulebook::latest().tower(TowerKind::Arrow, 1).range;
    let cover = |site: Cell| {
        let is_near = |road: &Cell| road.centre().is_within(range, site.centre());
        Route::ALL.map(|route| map.path(route).cells().filter(is_near).count())
    };
    let mut sites: Vec<_> = Cell::all().filter(|&it| map.is_buildable(it)).map(cover).collect();
    let mut sums = [0; Route::ALL.len()];
    for _ in 0..FIRST_TOWERS {
        let best = (0..sites.len()).max_by_key(|&site| sites[site].iter().sum::<usize>());
        for (sum, cells) in sums.iter_mut().zip(sites.remove(best.unwrap_or(0))) {
            *sum += cells;
        }
    }
    sums.into_iter().min().unwrap_or(0)
}

/// One attempt at a map.
struct Sketch<'a> {
    dice: &'a mut Dice,
    plan: MapPlan,
    /// The lattice. Roads bend, fork and cross only where its lines meet.
    columns: Vec<u8>,
    rows: Vec<u8>,
    /// For each cell, whether a finished route, an entry or a gate has taken it.
    is_road: [bool; CELL_COUNT],
}

impl<'a> Sketch<'a> {
    fn new(mut plan: MapPlan, dice: &'a mut Dice) -> Self {
        plan.fortress = Cell::new(1 + dice.below(9) as u8, dice.pick(&[12, 12, 12, 12, 9, 7, 6]));
        let [left, right] = plan.gates();
        let forecourt = left.y - 2;
        let columns = lattice_lines(left.x, right.x, dice);
        let rows = lattice_lines(forecourt, forecourt, dice);
        Self { dice, plan, columns, rows, is_road: [false; CELL_COUNT] }
    }

    /// The first route is free. Each of the others forks from one, or joins one, or both.
    fn lay_routes(mut self) -> Option<MapPlan> {
        let (first, second) = (self.entry(), self.entry());
        if first[0].steps_to(second[0]) < ENTRIES_APART {
            return None;
        }
        let [left, right] =
            self.plan.gates().map(|gate| Vec::from_iter(line(Cell::new(gate.x, gate.y - 2), gate)));
        self.pave(&[&second[..], &left, &right].concat());
        let first_left = self.lay(Route::new(0, 0), &first, &left)?;
        let first_right = self.lay(Route::new(0, 1), &first_left, &right)?;
        let second_left = self.lay(Route::new(1, 0), &second, &first_left)?;
        self.lay(Route::new(1, 1), &second_left, &first_right)?;
        Some(self.plan)
    }

    /// The cells from the edge to the lattice.
    fn entry(&mut self) -> Vec<Cell> {
        let (x, y) = (self.dice.pick(&self.columns), self.dice.pick(&self.rows));
        let [west, east] = [self.columns[0], self.columns[self.columns.len() - 1]];
        let [north, south] = [self.rows[0], self.rows[self.rows.len() - 1]];
        match self.dice.below(5) {
            0 => line(Cell::new(0, y), Cell::new(west, y)),
            1 => line(Cell::new(LAST, y), Cell::new(east, y)),
            2 if south > self.plan.fortress.y => line(Cell::new(x, LAST), Cell::new(x, south)),
            _ => line(Cell::new(x, 0), Cell::new(x, north)),
        }
        .collect()
    }

    /// Lays a route that follows `from` up to some junction, and ends by following `onto`.
    fn lay(&mut self, route: Route, from: &[Cell], onto: &[Cell]) -> Option<Vec<Cell>> {
        let forks: Vec<usize> = (0..from.len()).filter(|&at| self.is_junction(from[at])).collect();
        let cells = (0..TRIES).find_map(|_| {
            let fork = *forks.get(self.dice.below(forks.len() as u32) as usize)?;
            self.wander(from[..=fork].to_vec(), onto).filter(|it| self.is_worth_taking(it))
        })?;
        self.plan.set_route(route, &cells);
        self.pave(&cells);
        Some(cells)
    }

    fn is_worth_taking(&self, cells: &[Cell]) -> bool {
        let is_apart = |other: Route| {
            let other = self.plan.trace(other);
            let own =
                |one: &[Cell], other: &[Cell]| one.iter().filter(|it| !other.contains(it)).count();
            other.is_empty() || own(cells, &other).min(own(&other, cells)) >= ROUTES_APART
        };
        LENGTHS.contains(&cells.len()) && Route::ALL.into_iter().all(is_apart)
    }

    fn wander(&mut self, mut cells: Vec<Cell>, onto: &[Cell]) -> Option<Vec<Cell>> {
        let start = cells.len();
        while cells.len() < *LENGTHS.end() {
            let &[.., before, at] = &cells[..] else { return None };
            let rest = onto.iter().rposition(|&cell| cell == at).map(|index| &onto[index + 1..]);
            if let Some(rest) = rest.filter(|rest| rest.first() != Some(&before)) {
                cells.extend(rest);
                return Some(cells);
            }
            // Two roads that both bent at one junction would look like a crossing.
            let is_crossing = cells.len() > start
                && (self.is_road[at.index()] || cells[..cells.len() - 1].contains(&at));
            let is_open = |to: &Cell| {
                let next = at.step_towards(*to);
                (!is_crossing || to.x == before.x || to.y == before.y)
                    && !self.is_road[next.index()]
                    && !cells.contains(&next)
                    && !line(at, *to).any(|cell| self.plan.is_fortress(cell))
            };
            let across = neighbours(&self.columns, at.x).map(|x| Cell::new(x, at.y));
            let along = neighbours(&self.rows, at.y).map(|y| Cell::new(at.x, y));
            let ways: Vec<Cell> = across.chain(along).filter(is_open).collect();
            let to = *ways.get(self.dice.below(ways.len() as u32) as usize)?;
            cells.extend(line(at, to).skip(1));
        }
        None
    }

    fn pave(&mut self, cells: &[Cell]) {
        cells.iter().for_each(|cell| self.is_road[cell.index()] = true);
    }

    fn is_junction(&self, cell: Cell) -> bool {
        self.columns.contains(&cell.x)
            && self.rows.contains(&cell.y)
            && !self.plan.is_fortress(cell)
    }
}

/// Lines from one edge to the other, in order. `low` and `high` are among them, with none between.
fn lattice_lines(low: u8, high: u8, dice: &mut Dice) -> Vec<u8> {
    let mut gap = |room: u8| dice.pick(&[2, 3, 3]).min(room);
    let mut lines = if low == high { vec![low] } else { vec![low, high] };
    while lines[0] > 2 {
        lines.insert(0, lines[0] - gap(lines[0] - 1));
    }
    while let Some(&last) = lines.last().filter(|&&last| last < LAST - 2) {
        lines.push(last + gap(LAST - 1 - last));
    }
    lines
}

fn neighbours(lines: &[u8], of: u8) -> impl Iterator<Item = u8> {
    let before = lines.iter().rfind(|&&line| line < of);
    before.into_iter().chain(lines.iter().find(|&&line| line > of)).copied()
}

/// Both ends, and the cells between them.
fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    std::iter::successors(Some(from), move |&at| (at != to).then(|| at.step_towards(to)))
}

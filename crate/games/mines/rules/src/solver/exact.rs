//! Finds every cell that is the same in all layouts that fit what is known.
//!
//! It is dynamic programming along the frontier: the unknown cells beside numbers are decided one
//! after another. Partial layouts that leave the same demands on the numbers in progress have the
//! same futures, so they share one node, which remembers only how many mines they may have used. A
//! pass forwards builds these nodes, and a pass backwards finds the choices that lie on a complete
//! layout. The work grows with the width of the frontier, not with its length.

use std::collections::BTreeMap;

use super::counts::CountSet;
use super::{Known, Solver};
use crate::{Cell, Grid};

/// The most that one search may hold, in words, so that memory stays near 100 MB at worst.
const MEMORY: usize = 10_000_000;
/// What a node takes besides its counts.
const NODE_WORDS: usize = 10;

#[derive(Default)]
struct Node {
    used: CountSet,
    /// The node of the next layer if the cell is safe, and if it is a mine.
    next: [Option<usize>; 2],
}

/// The mines that each number in progress still needs.
type Demands = Vec<u8>;

/// The unknown cells that are certain, or `None` once `effort` has run out.
pub fn certain_cells(solver: &Solver, effort: &mut usize) -> Option<Vec<Cell>> {
    *effort = effort.checked_sub(solver.size().area())?;
    let (border, inland) = order_cells(solver);
    let layers = build_layers(solver, &border, effort)?;

    let left = solver.unknown_mines();
    let fewest = left.saturating_sub(inland.len());
    let mut certain = Vec::new();
    // For each node of the layer after this one: the mines used that can still be completed.
    let mut completable = vec![CountSet::of(fewest..=left.min(border.len()))];
    for (&cell, layer) in border.iter().zip(&layers).rev() {
        let mut possible = [false; 2];
        let mut earlier = vec![CountSet::default(); layer.len()];
        for (node, all) in layer.iter().zip(&mut earlier) {
            for mine in 0..2 {
                let Some(next) = node.next[usize::from(mine)] else { continue };
                let mut through = CountSet::default();
                through.merge_lowered(&completable[next], mine);
                possible[usize::from(mine)] |= through.intersects(&node.used);
                all.merge_raised(&through, 0);
            }
        }
        completable = earlier;
        if possible != [true; 2] {
            certain.push(cell);
        }
    }

    // Cells that touch no number are all alike: certain if none can be a mine, or none safe.
    let totals = &layers[border.len()][0].used;
    let mut inland_mines = (fewest..=left).filter(|&used| totals.contains(used)).map(|n| left - n);
    let only = inland_mines.next().filter(|_| inland_mines.next().is_none());
    if only == Some(0) || only == Some(inland.len()) {
        certain.extend(inland);
    }
    Some(certain)
}

/// Splits the unknown cells into those beside a number and the rest. The former are ordered to
/// keep few numbers in progress, by always finishing the one that is nearest to done.
fn order_cells(solver: &Solver) -> (Vec<Cell>, Vec<Cell>) {
    let size = solver.size();
    let mut placed = Grid::filled(size, false);
    let mut border = Vec::new();
    for start in solver.frontier() {
        let mut started = vec![start];
        loop {
            let waiting = |number| solver.unknown_around(number).filter(|&cell| !placed[cell]);
            started.retain(|&number| waiting(number).next().is_some());
            let nearest = started.iter().min_by_key(|&&number| waiting(number).count());
            let Some(cell) = nearest.and_then(|&number| waiting(number).next()) else { break };
            placed[cell] = true;
            border.push(cell);
            for number in size.neighbours(cell).filter(|&near| solver.is_frontier(near)) {
                if !started.contains(&number) {
                    started.push(number);
                }
            }
        }
    }
    let inland = size.cells().filter(|&at| solver.known(at) == Known::Nothing && !placed[at]);
    (border, inland.collect())
}

/// One layer of nodes before each cell, and a last one. The true layout is among those tried, so
/// no layer is empty, and the last has a single node because no number is in progress.
fn build_layers(solver: &Solver, border: &[Cell], effort: &mut usize) -> Option<Vec<Vec<Node>>> {
    let mut progress = ActiveClues::new(solver);
    let mut memory = MEMORY;
    let mut layers = Vec::new();
    let mut layer = vec![Node { used: CountSet::of(0..1), ..Node::default() }];
    let mut nodes_by_demands = BTreeMap::from([(Demands::new(), 0)]);
    for &cell in border {
        let step = progress.advance(cell);
        let mut next_layer: Vec<Node> = Vec::new();
        for (demands, index) in std::mem::take(&mut nodes_by_demands) {
            let node = &mut layer[index];
            let cost = NODE_WORDS + node.used.words();
            *effort = effort.checked_sub(cost)?;
            memory = memory.checked_sub(cost)?;
            for mine in 0..2 {
                let Some(after) = step.apply(&demands, mine) else { continue };
                let next = *nodes_by_demands.entry(after).or_insert_with(|| {
                    next_layer.push(Node::default());
                    next_layer.len() - 1
                });
                next_layer[next].used.merge_raised(&node.used, mine);
                node.next[usize::from(mine)] = Some(next);
            }
        }
        layers.push(std::mem::replace(&mut layer, next_layer));
    }
    layers.push(layer);
    Some(layers)
}

/// The numbers that have some neighbours decided, each with how many are not.
struct ActiveClues<'a> {
    solver: &'a Solver,
    numbers: Vec<(Cell, u8)>,
}

/// What deciding one cell does to the demands.
struct Transition {
    /// The demands of the numbers that this cell is the first to touch.
    fresh: Demands,
    /// For each number: whether it touches the cell, and its neighbours undecided afterwards.
    numbers: Vec<(bool, u8)>,
}

impl<'a> ActiveClues<'a> {
    fn new(solver: &'a Solver) -> Self {
        Self { solver, numbers: Vec::new() }
    }

    fn advance(&mut self, cell: Cell) -> Transition {
        let solver = self.solver;
        let mut step = Transition { fresh: Vec::new(), numbers: Vec::new() };
        for number in solver.size().neighbours(cell).filter(|&near| solver.is_frontier(near)) {
            if self.numbers.iter().all(|&(other, _)| other != number) {
                self.numbers.push((number, solver.unknown_around(number).count() as u8));
                step.fresh.push(solver.mines_around(number));
            }
        }
        for (number, undecided) in &mut self.numbers {
            let touches = number.distance(cell) == 1;
            *undecided -= u8::from(touches);
            step.numbers.push((touches, *undecided));
        }
        self.numbers.retain(|&(_, undecided)| undecided > 0);
        step
    }
}

impl Transition {
    /// The demands after the cell is given `mine` mines, unless that breaks a number.
    fn apply(&self, demands: &[u8], mine: u8) -> Option<Demands> {
        let mut after = Demands::new();
        for (demand, &(touches, undecided)) in demands.iter().chain(&self.fresh).zip(&self.numbers)
        {
            let demand = demand.checked_sub(if touches { mine } else { 0 })?;
            if demand > undecided {
                return None;
            }
            if undecided > 0 {
                after.push(demand);
            }
        }
        Some(after)
    }
}

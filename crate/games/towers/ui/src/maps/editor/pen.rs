//! Drawing one route, a cell at a time. A finger, a tap and the joystick all come down to this.

use crate::maps::wording;
use crate::words::maps as w;
use kit::{Point, Text, fill};
use towers::{Cell, FIELD_CELLS, MAX_ROUTE_CELLS, MapPlan, Route, RouteFault};
use towers_art::cell_area;

const LAST: u8 = FIELD_CELLS - 1;
/// How far past the middle of the last cell a finger must be for the route to follow it. Any turn
/// takes more than going straight on, so that an unsteady finger draws a straight road.
const STRAIGHT_PX: i32 = 11;
const BEND_PX: i32 = 15;
/// In cells. Taps and the joystick can draw a detour as small as this.
const LONGEST_SLIP: usize = 4;

/// A route of a plan, as it is being changed. An error says why a move cannot be made.
#[derive(Clone)]
pub struct Pen<'a> {
    plan: &'a MapPlan,
    route: Route,
    cells: Vec<Cell>,
}

pub fn neighbour(cell: Cell, (dx, dy): (i32, i32)) -> Option<Cell> {
    let next = Cell::new(cell.x.wrapping_add(dx as u8), cell.y.wrapping_add(dy as u8));
    next.is_on_field().then_some(next)
}

fn nearest_edge(cell: Cell) -> Cell {
    let Cell { x, y } = cell;
    let edges = [Cell::new(x, 0), Cell::new(0, y), Cell::new(LAST, y), Cell::new(x, LAST)];
    edges.into_iter().min_by_key(|edge| edge.steps_to(cell)).unwrap_or(cell)
}

impl<'a> Pen<'a> {
    pub fn new(plan: &'a MapPlan, route: Route) -> Self {
        Self { plan, route, cells: plan.trace(route) }
    }

    /// The plan with the route as it is now.
    pub fn plan(&self) -> MapPlan {
        let mut plan = self.plan.clone();
        plan.set_route(self.route, &self.cells);
        plan
    }

    pub fn tip(&self) -> Option<Cell> {
        self.cells.last().copied()
    }

    pub fn passes(&self, cell: Cell) -> bool {
        self.cells.contains(&cell)
    }

    pub fn gate(&self) -> Cell {
        self.plan.gates()[usize::from(self.route.destination)]
    }

    /// The cell above the gate.
    pub fn porch(&self) -> Cell {
        Cell::new(self.gate().x, self.gate().y.saturating_sub(1))
    }

    pub fn is_finished(&self) -> bool {
        self.cells.ends_with(&[self.porch(), self.gate()])
    }

    /// The other route from the same entry.
    pub fn sibling(&self) -> Route {
        Route::new(self.route.entry, 1 - self.route.destination)
    }

    /// The other route to the same gate.
    pub fn partner(&self) -> Route {
        Route::new(1 - self.route.entry, self.route.destination)
    }

    fn is_heading_across(&self) -> bool {
        match self.cells[..] {
            [.., before, tip] => before.y == tip.y,
            [entry] => entry.x == 0 || entry.x == LAST,
            [] => false,
        }
    }

    /// Makes the route end at a cell: by cutting it there, starting it there or leading it there.
    pub fn put_down(&mut self, cell: Cell) -> Result<(), Text> {
        let sibling = self.plan.trace(self.sibling());
        let forks = (0..sibling.len()).filter(|&at| !self.plan.is_fortress(sibling[at]));
        let fork = forks.min_by_key(|&at| sibling[at].steps_to(cell));
        let is_edge = nearest_edge(cell) == cell && !self.plan.is_fortress(cell);
        if let Some(at) = self.cells.iter().rposition(|&other| other == cell) {
            self.cells.truncate(at + 1);
        } else if is_edge && (self.cells.len() < 2 || self.is_finished()) {
            self.cells = match fork {
                Some(at) if sibling[at] == cell => sibling[..=at].to_vec(),
                _ => vec![cell],
            };
        } else if self.is_finished() {
            return Err(w::REDRAW_HINT);
        } else {
            if self.cells.is_empty() {
                if self.plan.is_fortress(cell) && fork.is_none() {
                    return Err(fill!(
                        w::START_HINT,
                        wording::route(self.route),
                        self.route.destination + 1
                    ));
                }
                self.cells = fork.map_or(vec![nearest_edge(cell)], |at| sibling[..=at].to_vec());
            }
            self.lead_to(cell)?;
        }
        Ok(())
    }

    /// Adds a cell beside the tip. Stepping back rubs the tip out.
    pub fn step(&mut self, to: Cell) -> Result<(), Text> {
        let is_barred =
            self.plan.is_fortress(to) && (self.tip(), to) != (Some(self.porch()), self.gate());
        match self.cells[..] {
            [.., before, _] if before == to => self.rub_out(),
            _ if self.is_finished() => return Err(w::REDRAW_HINT),
            _ if is_barred => return Err(self.fault(RouteFault::BadGate(self.gate()))),
            // A road must lead away from the edge, so an entry slides along it.
            [entry] if !MapPlan::leads_in(entry, to) && nearest_edge(to) == to => {
                self.cells[0] = to
            }
            _ if self.cells.len() == MAX_ROUTE_CELLS => return Err(self.fault(RouteFault::TooLong)),
            _ => self.cells.push(to),
        }
        Ok(())
    }

    fn fault(&self, fault: RouteFault) -> Text {
        wording::route_fault(self.route, fault)
    }

    pub fn rub_out(&mut self) {
        self.cells.pop();
    }

    /// Goes on to a cell with one bend at most. Any cell of the fortress stands for the gate.
    pub fn lead_to(&mut self, cell: Cell) -> Result<(), Text> {
        let Some(tip) = self.tip() else { return Ok(()) };
        let goal = if self.plan.is_fortress(cell) { self.porch() } else { cell };
        let end = if self.plan.is_fortress(cell) { self.gate() } else { cell };
        let mut bends = [Cell::new(tip.x, goal.y), Cell::new(goal.x, tip.y)];
        if self.is_heading_across() {
            bends.reverse();
        }
        let by = |bend| self.extended(&[bend, goal, end]);
        self.cells = by(bends[0]).or_else(|_| by(bends[1]))?;
        Ok(())
    }

    /// The cells if the route went on through these waypoints, with nothing rubbed out.
    fn extended(&self, waypoints: &[Cell]) -> Result<Vec<Cell>, Text> {
        let mut pen = self.clone();
        for &waypoint in waypoints {
            while let Some(tip) = pen.tip().filter(|&tip| tip != waypoint) {
                let length = pen.cells.len();
                pen.step(tip.step_towards(waypoint))?;
                if pen.cells.len() <= length {
                    return Err(w::NO_WAY);
                }
            }
        }
        Ok(pen.cells)
    }

    /// Steps after a finger for as long as that brings the tip nearer to it.
    pub fn follow(&mut self, finger: Point) {
        while let Some(tip) = self.tip() {
            let middle = cell_area(tip).centre();
            let (dx, dy) = (finger.x - middle.x, finger.y - middle.y);
            let pull = |pixels: i32, way: (i32, i32)| {
                let behind = neighbour(tip, (-way.0, -way.1));
                let is_straight = behind == self.cells.iter().rev().nth(1).copied();
                (pixels.abs() - if is_straight { STRAIGHT_PX } else { BEND_PX }, way)
            };
            let mut pulls = [pull(dx, (dx.signum(), 0)), pull(dy, (0, dy.signum()))];
            if pulls[1].0 > pulls[0].0 {
                pulls.reverse();
            }
            let ways = pulls.into_iter().filter(|&(pull, _)| pull >= 0);
            if !ways.filter_map(|(_, way)| neighbour(tip, way)).any(|to| self.step(to).is_ok()) {
                return;
            }
            self.straighten();
        }
    }

    /// Takes out a slip of the finger: the route went one cell aside, or one past a bend, and has
    /// just come back.
    fn straighten(&mut self) {
        let &[.., aside, tip] = &self.cells[..] else { return };
        let in_line = |one: Cell, other: Cell| {
            if tip.y == aside.y { one.x == other.x } else { one.y == other.y }
        };
        let earlier = &self.cells[..self.cells.len() - 1];
        let slip = earlier.iter().rev().take_while(|&&cell| in_line(cell, aside)).count();
        let kept = &earlier[..earlier.len() - slip];
        let &[.., before, last] = kept else { return };
        let longest = if in_line(before, last) { LONGEST_SLIP } else { 2 };
        let straight = Self { cells: kept.to_vec(), ..self.clone() };
        if in_line(last, tip)
            && (2..=longest).contains(&slip)
            && let Ok(cells) = straight.extended(&[tip])
        {
            self.cells = cells;
        }
    }

    /// The route finished along its partner, if the tip lies on that.
    pub fn joined(&self) -> Option<Self> {
        let partner = Self::new(self.plan, self.partner());
        let at = partner.cells.iter().rposition(|&cell| Some(cell) == self.tip())?;
        let cells = self.extended(&partner.cells[at..]).ok()?;
        Some(Self { cells, ..self.clone() }).filter(|it| it.is_finished() && !self.is_finished())
    }
}

/// The plan with its fortress moved. Each finished route is led to its gate's new place.
pub fn with_fortress_at(before: &MapPlan, corner: Cell) -> MapPlan {
    let mut plan = MapPlan { fortress: MapPlan::fit_fortress(corner), ..before.clone() };
    for route in Route::ALL {
        if plan.fortress == before.fortress || !Pen::new(before, route).is_finished() {
            continue;
        }
        let mut pen = Pen::new(&plan, route);
        pen.rub_out();
        let clear = pen.cells.iter().take_while(|&&cell| !plan.is_fortress(cell)).count();
        pen.cells.truncate(clear);
        // What now lies below the gate would only have to climb back.
        let level = pen.cells.iter().rposition(|cell| cell.y <= pen.porch().y);
        pen.cells.truncate(level.map_or(clear, |at| at + 1));
        while pen.cells.len() > 1 && pen.lead_to(pen.gate()).is_err() {
            pen.rub_out();
        }
        if pen.is_finished() {
            plan = pen.plan();
        }
    }
    plan
}

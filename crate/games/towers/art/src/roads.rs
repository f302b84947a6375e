//! The roads of a field. Two cells are joined only where a route steps from one to the other, so
//! lanes that run side by side stay apart.

use crate::layout::{CELLS, cell_area, cell_at};
use crate::noise::{hash, value_noise};
use crate::themes::Theme;
use kit::{Canvas, Color, Point};
use towers::{Cell, FIELD_CELLS, MapPlan, Route};

const SIDE: usize = FIELD_CELLS as usize;
/// A road narrows to this beside another, to leave a strip of ground between them.
const LANE_HALF_PX: i32 = 6;

/// For each cell, a bit for itself and for each neighbour that its road leads to.
pub struct Roads([[u16; SIDE]; SIDE]);

/// `dx` and `dy` are −1, 0 or 1.
const fn bit(dx: i32, dy: i32) -> u16 {
    1 << (3 * (dy + 1) + dx + 1)
}

fn step(from: Cell, to: Cell) -> (i32, i32) {
    (i32::from(to.x) - i32::from(from.x), i32::from(to.y) - i32::from(from.y))
}

impl Roads {
    pub fn new(plan: &MapPlan) -> Self {
        let mut roads = Self([[0; SIDE]; SIDE]);
        for cells in Route::ALL.map(|route| plan.trace(route)) {
            cells.iter().for_each(|&cell| roads.join(cell, (0, 0)));
            for pair in cells.windows(2) {
                roads.join(pair[0], step(pair[0], pair[1]));
                roads.join(pair[1], step(pair[1], pair[0]));
            }
            if let [entry, second, ..] = cells[..]
                && MapPlan::leads_in(entry, second)
            {
                roads.join(entry, step(second, entry));
            }
        }
        roads
    }

    fn join(&mut self, cell: Cell, (dx, dy): (i32, i32)) {
        self.0[usize::from(cell.y)][usize::from(cell.x)] |= bit(dx, dy);
    }

    fn leads(&self, cell: Cell, dx: i32, dy: i32) -> bool {
        self.0[usize::from(cell.y)][usize::from(cell.x)] & bit(dx, dy) != 0
    }

    pub fn covers(&self, cell: Cell) -> bool {
        self.leads(cell, 0, 0)
    }

    pub fn paint(&self, canvas: &mut Canvas, theme: &Theme) {
        let is_road = |x, y| self.has_pixel(theme, x, y);
        for cell in Cell::all().filter(|&cell| self.covers(cell)) {
            let area = cell_area(cell).inset(-1, -1);
            for y in area.y..area.bottom() {
                for x in area.x..area.right() {
                    if !is_road(x, y) {
                        if is_road(x, y - 1) || is_road(x - 1, y) || is_road(x + 1, y) {
                            canvas.dot(x, y, theme.verge);
                        } else if is_road(x, y + 1) {
                            canvas.dot(x, y, theme.verge.shaded());
                        }
                    } else if !is_road(x, y - 1) || !is_road(x - 1, y) {
                        canvas.dot(x, y, theme.road[3]);
                    } else if !is_road(x, y - 2) || !is_road(x + 1, y) || !is_road(x, y + 1) {
                        canvas.dot(x, y, theme.road[2]);
                    } else {
                        canvas.dot(x, y, surface(theme, x, y));
                    }
                }
            }
        }
    }

    /// Whether a pixel lies near enough to the line through the middles of the road's cells.
    fn has_pixel(&self, theme: &Theme, x: i32, y: i32) -> bool {
        let at =
            Point::new(x.clamp(CELLS.x, CELLS.right() - 1), y.clamp(CELLS.y, CELLS.bottom() - 1));
        let Some(cell) = cell_at(at).filter(|&cell| self.covers(cell)) else { return false };
        let middle = cell_area(cell).centre();
        let (dx, dy) = (at.x - middle.x, at.y - middle.y);
        let is_verge = |dx: i32, dy: i32| {
            let (across, down) = (dx.signum(), dy.signum());
            let next =
                Cell::new(cell.x.wrapping_add(across as u8), cell.y.wrapping_add(down as u8));
            let is_lane =
                next.is_on_field() && self.covers(next) && !self.leads(cell, across, down);
            is_lane && (dx + dy).abs() > LANE_HALF_PX
        };
        if is_verge(dx, 0) || is_verge(0, dy) {
            return false;
        }
        let squared = match (self.leads(cell, dx.signum(), 0), self.leads(cell, 0, dy.signum())) {
            (true, true) => (dx * dx).min(dy * dy),
            (true, false) => dy * dy,
            (false, true) => dx * dx,
            (false, false) => dx * dx + dy * dy,
        };
        squared < 44 + value_noise(x, y, 3, 3) / if theme.paving.is_some() { 9 } else { 7 }
    }
}

fn surface(theme: &Theme, x: i32, y: i32) -> Color {
    let [plain, light, dark, _] = theme.road;
    let Some([wide, tall]) = theme.paving else {
        return match (hash(x / 2, y), hash(x / 2, y - 1)) {
            (0..6, _) => light,
            (_, 0..6) | (250.., _) => dark,
            _ => plain,
        };
    };
    let x = x + hash(0, y / tall);
    let stone = hash(x / wide, y / tall);
    match (x % wide, y % tall) {
        // Worn stones run together, which keeps the road calm behind the attackers.
        _ if stone < 90 => plain,
        (0, 0) => plain,
        (0, _) | (_, 0) => dark,
        (1..4, 1) | (1, 2) if stone > 150 => light,
        _ => plain,
    }
}

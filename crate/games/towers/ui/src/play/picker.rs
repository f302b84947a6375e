//! Choosing a cell. Keys go by one of nine regions and then within it; a finger or a mouse points.

use super::session::MatchSession;
use crate::names;
use crate::words::play as w;
use kit::palette::{INK, WHITE};
use kit::{Context, Event, Frame, ItemId, Key, Rect, Repeat, Text, fill, sound};
use towers::{CELL_PX, Cell, FIELD_CELLS, Map};

/// Where the regions begin along either side, and where the last one ends.
const EDGES: [u8; 4] = [0, 5, 9, FIELD_CELLS];
pub const CURSOR: ItemId = 100;

#[derive(Clone, Copy, Debug)]
pub struct Picker {
    /// While choosing a region, any cell of it.
    cell: Cell,
    inside: bool,
    /// A finger or a mouse has the cursor, and sees no regions.
    by_pointer: bool,
}

pub enum Picked {
    Cell(Cell),
    Cancelled,
}

impl Default for Picker {
    fn default() -> Self {
        Self { cell: Cell::new(6, 6), inside: false, by_pointer: false }
    }
}

fn band(coordinate: u8) -> usize {
    usize::from(coordinate >= EDGES[1]) + usize::from(coordinate >= EDGES[2])
}

fn region(cell: Cell) -> (usize, usize) {
    (band(cell.x), band(cell.y))
}

impl Picker {
    /// The cell under the cursor, unless it is on a whole region.
    pub fn cell(self) -> Option<Cell> {
        self.inside.then_some(self.cell)
    }

    pub fn point_at(&mut self, cell: Cell) {
        (self.cell, self.inside) = (cell, true);
    }

    /// The cell or the region that the cursor is on.
    pub fn area(self) -> Option<Rect> {
        let whole = (!self.by_pointer).then(|| region_area(region(self.cell)));
        self.cell().map(towers_art::cell_area).or(whole)
    }

    pub fn is_by_pointer(self) -> bool {
        self.by_pointer
    }

    /// Starts with no cell chosen.
    pub fn begin(&mut self, by_pointer: bool) {
        (self.inside, self.by_pointer) = (false, by_pointer);
    }

    /// Keeps to the cell under a mouse or a dragged tower, if that is on the field.
    pub fn follow(&mut self, cell: Option<Cell>) {
        *self = Self { cell: cell.unwrap_or(self.cell), inside: cell.is_some(), by_pointer: true };
    }

    /// After a cell has been used, only keys need the cursor to stay there.
    pub fn lift(&mut self) {
        self.inside &= !self.by_pointer;
    }

    /// On entering a region the cursor goes to the nearest cell that `suits`.
    pub fn handle(
        &mut self,
        event: &Event,
        suits: &dyn Fn(Cell) -> bool,
        cx: &mut Context,
    ) -> Option<Picked> {
        if self.by_pointer && *event == Event::Key(Key::RightSoft) {
            return Some(Picked::Cancelled);
        }
        if matches!(event, Event::Key(_) | Event::Tap(..) | Event::Activate(..)) {
            self.by_pointer = event.source()?.points();
        }
        match *event {
            Event::Key(Key::Ok) | Event::Activate(CURSOR, _) if self.inside => {
                return Some(Picked::Cell(self.cell));
            }
            Event::Key(Key::Ok) | Event::Activate(CURSOR, _) => {
                let here = self.cell;
                let nearest = Cell::all()
                    .filter(|&cell| region(cell) == region(here) && suits(cell))
                    .min_by_key(|cell| cell.centre().distance_squared(here.centre()));
                self.point_at(nearest.unwrap_or(here));
            }
            Event::Key(Key::RightSoft) if self.inside => self.inside = false,
            Event::Key(Key::RightSoft) => return Some(Picked::Cancelled),
            Event::Key(key) => {
                let (dx, dy) = key.direction()?;
                self.cell = Cell::new(self.step(self.cell.x, dx), self.step(self.cell.y, dy));
            }
            Event::Tap(at, _) => self.point_at(towers_art::cell_at(at)?),
            _ => return None,
        }
        cx.play(sound::MOVE);
        None
    }

    fn step(self, from: u8, by: i32) -> u8 {
        let band = band(from);
        if self.inside {
            (i32::from(from) + by).clamp(EDGES[band].into(), i32::from(EDGES[band + 1]) - 1) as u8
        } else {
            let band = (band as i32 + by).clamp(0, 2) as usize;
            (EDGES[band] + EDGES[band + 1] - 1) / 2
        }
    }

    pub fn draw(self, frame: &mut Frame, session: &dyn MatchSession, allowed: bool) {
        let chosen = region(self.cell);
        if self.by_pointer && !self.inside {
            return;
        }
        let (name, tappable) = if self.inside {
            let (here, area) = (region_area(chosen), towers_art::cell_area(self.cell));
            if !self.by_pointer {
                dotted(frame, here);
            }
            towers_art::cursor(frame, area, allowed);
            (fill!(w::CELL, self.cell.x + 1, self.cell.y + 1, contents(session, self.cell)), area)
        } else {
            for other in (0..9).map(|n| (n % 3, n / 3)).filter(|&other| other != chosen) {
                frame.shade(region_area(other));
                frame.outline(region_area(other), INK);
            }
            towers_art::cursor(frame, region_area(chosen).inset(2, 2), true);
            // A tap on a region means the cell under the finger.
            (fill!(w::REGION, chosen.1 * 3 + chosen.0 + 1), Rect::default())
        };
        frame.announce(&name);
        frame.item(CURSOR, tappable, &name, &Text::EMPTY, true).repeat = Repeat::EveryPress;
    }
}

fn dotted(frame: &mut Frame, area: Rect) {
    for x in (area.x..area.right()).step_by(3) {
        frame.dot(x, area.y, WHITE);
        frame.dot(x, area.bottom() - 1, WHITE);
    }
    for y in (area.y..area.bottom()).step_by(3) {
        frame.dot(area.x, y, WHITE);
        frame.dot(area.right() - 1, y, WHITE);
    }
}

fn region_area((column, row): (usize, usize)) -> Rect {
    let corner = towers_art::cell_area(Cell::new(EDGES[column], EDGES[row]));
    let size = |band: usize| i32::from(EDGES[band + 1] - EDGES[band]) * CELL_PX;
    Rect::new(corner.x, corner.y, size(column), size(row))
}

pub fn is_roadside(map: &Map, cell: Cell) -> bool {
    let near = |dx, dy| Cell::new(cell.x.wrapping_add_signed(dx), cell.y.wrapping_add_signed(dy));
    [near(1, 0), near(-1, 0), near(0, 1), near(0, -1)]
        .iter()
        .any(|&near| near.is_on_field() && map.is_road(near))
}

fn contents(session: &dyn MatchSession, cell: Cell) -> Text {
    let map = session.game().map();
    match session.field().tower_at(cell) {
        Some(tower) => names::built(tower),
        None if map.is_fortress(cell) => w::FORTRESS,
        None if map.is_road(cell) => w::ROAD,
        None if is_roadside(map, cell) => w::ROADSIDE,
        None => w::FREE,
    }
}

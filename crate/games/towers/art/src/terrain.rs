//! The ground and the roads, painted from a map and its theme.

use crate::layout::{CELLS, FIELD, cell_area, cell_at};
use crate::noise::{hash, value_noise};
use crate::themes::{Theme, theme};
use crate::{fortress, marks};
use kit::palette::{INK, MIST, RED, SLATE};
use kit::{Canvas, Color, Point, Rect, WIDTH};
use std::cell::RefCell;
use towers::{CELL_PX, Cell, Map, MapKind, Route};

/// Enough for a list of previews. Players' own maps are without number, and each takes 77 kB.
const CACHED_FIELDS: usize = 2 * MapKind::COUNT;

/// The whole empty field.
pub fn terrain(canvas: &mut Canvas, map: &Map) {
    with_cached(map, |painted| canvas.copy(painted, FIELD));
}

/// Painting a field takes longer than a frame may, so each is cached.
fn with_cached(map: &Map, look: impl FnOnce(&Canvas)) {
    thread_local!(static CACHE: RefCell<Vec<(Map, Canvas)>> = const { RefCell::new(Vec::new()) });
    CACHE.with_borrow_mut(|all| {
        let index = all.iter().position(|(other, _)| other == map).unwrap_or_else(|| {
            if all.len() == CACHED_FIELDS {
                all.remove(0);
            }
            all.push((map.clone(), paint(map, theme(map.theme()))));
            all.len() - 1
        });
        look(&all[index].1);
    });
}

/// The empty field, shrunk into a square.
pub fn preview(canvas: &mut Canvas, map: MapKind, area: Rect) {
    with_cached(Map::built_in(map), |whole| {
        for y in 0..area.h {
            for x in 0..area.w {
                let (from_x, from_y) =
                    (CELLS.x + x * CELLS.w / area.w, CELLS.y + y * CELLS.h / area.h);
                let color = Color(whole.pixels()[(from_y * WIDTH + from_x) as usize]);
                canvas.dot(area.x + x, area.y + y, color);
            }
        }
    });
}

/// A plan of 28 pixels a side. It is dark, so that the red route stands out by brightness too.
pub fn route_plan(canvas: &mut Canvas, map: &Map, route: Route, x: i32, y: i32) {
    let area = |cell: Cell| Rect::new(x + 2 * i32::from(cell.x), y + 2 * i32::from(cell.y), 2, 2);
    for cell in Cell::all() {
        let color = match (map.is_fortress(cell), map.is_road(cell)) {
            (true, _) => MIST,
            (_, true) => SLATE,
            _ => INK,
        };
        canvas.fill(area(cell), color);
    }
    for cell in map.path(route).cells() {
        canvas.fill(area(cell), RED);
    }
}

fn paint(map: &Map, theme: &Theme) -> Canvas {
    let mut canvas = Canvas::default();
    canvas.clip(FIELD);
    for y in FIELD.y..FIELD.bottom() {
        for x in 0..FIELD.w {
            canvas.dot(x, y, ground(theme, x, y));
        }
    }
    for cell in Cell::all().filter(|&cell| map.is_buildable(cell)) {
        decorate(&mut canvas, theme, cell_area(cell));
    }
    lay_roads(&mut canvas, map, theme);
    fortress::paint(&mut canvas, map);
    marks::entries(&mut canvas, map);
    canvas
}

fn ground(theme: &Theme, x: i32, y: i32) -> Color {
    let [wide, tall] = theme.patch_size;
    let is_patch = |y| 5 * value_noise(x + y / 2, y, wide, tall) + value_noise(x, y, 4, 4) > 850;
    match (is_patch(y), is_patch(y - 1)) {
        (true, true) => theme.patch[0],
        (true, false) => theme.patch[1],
        (false, true) => theme.patch[2 + usize::from(value_noise(x, y, 7, 7) > 160)],
        (false, false) => theme.ground,
    }
}

fn decorate(canvas: &mut Canvas, theme: &Theme, cell: Rect) {
    // A dot at each corner lets the eye count cells.
    canvas.shade(Rect::new(cell.x, cell.y, 1, 1));
    let roll = |salt: i32| hash(cell.x + salt, cell.y);
    let choice = roll(0) * roll(1) / 4000;
    if let Some(ornament) = theme.ornaments.get(choice as usize) {
        let x = cell.x + 1 + roll(2) % (CELL_PX - 1 - ornament.width());
        canvas.sprite(ornament, x, cell.y + 1 + roll(3) % (CELL_PX - 1 - ornament.height()));
    }
}

fn lay_roads(canvas: &mut Canvas, map: &Map, theme: &Theme) {
    let is_road = |x, y| is_road(map, theme, x, y);
    for cell in Cell::all().filter(|&cell| map.is_road(cell)) {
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
fn is_road(map: &Map, theme: &Theme, x: i32, y: i32) -> bool {
    let at = Point::new(x.clamp(CELLS.x, CELLS.right() - 1), y.clamp(CELLS.y, CELLS.bottom() - 1));
    let Some(cell) = cell_at(at).filter(|&cell| map.is_road(cell)) else { return false };
    let middle = cell_area(cell).centre();
    let (dx, dy) = (at.x - middle.x, at.y - middle.y);
    let goes_on = |dx: i32, dy: i32| {
        let next = Cell::new(cell.x.wrapping_add(dx as u8), cell.y.wrapping_add(dy as u8));
        map.is_road(next) || !next.is_on_field() && map.entries().contains(&cell)
    };
    let squared = match (goes_on(dx.signum(), 0), goes_on(0, dy.signum())) {
        (true, true) => (dx * dx).min(dy * dy),
        (true, false) => dy * dy,
        (false, true) => dx * dx,
        (false, false) => dx * dx + dy * dy,
    };
    squared < 44 + value_noise(x, y, 3, 3) / if theme.paving.is_some() { 9 } else { 7 }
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

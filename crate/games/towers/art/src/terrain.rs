//! The ground and the roads, painted from a map and its theme.

use crate::layout::{CELLS, FIELD, cell_area};
use crate::noise::{hash, value_noise};
use crate::roads::Roads;
use crate::themes::{Theme, theme};
use crate::{fortress, marks};
use kit::palette::{INK, MIST, RED, SLATE};
use kit::{Canvas, Color, Rect, WIDTH};
use std::cell::RefCell;
use towers::{CELL_PX, Cell, Map, MapKind, MapPlan, Route};

/// Enough for a list of previews. Players' own maps are without number, and each takes 77 kB.
const CACHED_FIELDS: usize = 2 * MapKind::COUNT;

/// The whole empty field.
pub fn terrain(canvas: &mut Canvas, map: &Map) {
    terrain_plan(canvas, map.plan());
}

/// The same for a map that may be unfinished or wrong.
pub fn terrain_plan(canvas: &mut Canvas, plan: &MapPlan) {
    with_cached(plan, |painted| canvas.copy(painted, FIELD));
}

/// Painting a field takes longer than a frame may, so each is cached.
fn with_cached(plan: &MapPlan, look: impl FnOnce(&Canvas)) {
    thread_local!(static CACHE: RefCell<Vec<(MapPlan, Canvas)>> = const { RefCell::new(Vec::new()) });
    CACHE.with_borrow_mut(|all| {
        let index = all.iter().position(|(other, _)| other == plan).unwrap_or_else(|| {
            if all.len() == CACHED_FIELDS {
                all.remove(0);
            }
            all.push((plan.clone(), paint(plan)));
            all.len() - 1
        });
        look(&all[index].1);
    });
}

/// A built-in map's empty field, shrunk into a square.
pub fn preview(canvas: &mut Canvas, map: MapKind, area: Rect) {
    preview_plan(canvas, Map::built_in(map).plan(), area);
}

/// The same for any map.
pub fn preview_plan(canvas: &mut Canvas, plan: &MapPlan, area: Rect) {
    with_cached(plan, |whole| {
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

fn paint(plan: &MapPlan) -> Canvas {
    let (mut canvas, theme, roads) = (Canvas::default(), theme(plan.theme), Roads::new(plan));
    canvas.clip(FIELD);
    paint_ground(&mut canvas, plan.theme);
    for cell in Cell::all().filter(|&cell| !roads.covers(cell) && !plan.is_fortress(cell)) {
        decorate(&mut canvas, theme, cell_area(cell));
    }
    roads.paint(&mut canvas, theme);
    fortress::paint(&mut canvas, plan);
    marks::entries(&mut canvas, plan);
    canvas
}

/// The editor paints the field anew for each cell that is drawn, so the last ground is cached too.
fn paint_ground(canvas: &mut Canvas, kind: MapKind) {
    thread_local!(static LAST: RefCell<Option<(MapKind, Canvas)>> = const { RefCell::new(None) });
    LAST.with_borrow_mut(|last| {
        last.take_if(|(other, _)| *other != kind);
        let (_, bare) = last.get_or_insert_with(|| {
            let mut bare = Canvas::default();
            for y in FIELD.y..FIELD.bottom() {
                for x in 0..FIELD.w {
                    bare.dot(x, y, ground(theme(kind), x, y));
                }
            }
            (kind, bare)
        });
        canvas.copy(bare, FIELD);
    });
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

//! The empty field and the marks on it.

use crate::scenes::{assert_all_differ, bounds, color_at, differences, save, sheet, skirmish};
use kit::palette::{LILAC, RED};
use kit::{Canvas, Point, Rect};
use towers::{Cell, MapKind, Route};
use towers_art::{FIELD, cell_area, cell_at};

fn terrain(map: MapKind) -> Canvas {
    let mut canvas = sheet(LILAC);
    towers_art::terrain(&mut canvas, towers::Map::built_in(map));
    canvas
}

#[test]
fn the_terrain_fills_the_screen_between_the_bars_spare_columns_included() {
    assert_eq!(FIELD, Rect::new(0, 23, 240, 238));
    for map in MapKind::ALL {
        let mut on_black = Canvas::default();
        towers_art::terrain(&mut on_black, towers::Map::built_in(map));
        let unpainted = differences(&terrain(map), &on_black);
        assert!(unpainted.iter().all(|&at| !FIELD.contains(at)), "{map:?}");
        assert_eq!(unpainted.len(), 240 * (23 + 59), "{map:?}");
    }
    assert_all_differ(&MapKind::ALL.map(terrain), "maps");
}

#[test]
fn a_point_belongs_to_the_cell_that_covers_it() {
    assert_eq!(cell_area(Cell::new(0, 0)), Rect::new(1, 23, 17, 17));
    for cell in Cell::all() {
        let area = cell_area(cell);
        assert_eq!(cell_at(Point::new(area.x, area.y)), Some(cell));
        assert_eq!(cell_at(Point::new(area.right() - 1, area.bottom() - 1)), Some(cell));
    }
    assert_eq!(cell_at(Point::new(0, 23)), Some(Cell::new(0, 0)));
    assert_eq!(cell_at(Point::new(239, 260)), Some(Cell::new(13, 13)));
    assert_eq!(cell_at(Point::new(100, 22)), None);
    assert_eq!(cell_at(Point::new(100, 261)), None);
}

#[test]
fn a_route_is_red_on_its_own_cells_and_on_no_others() {
    for map in MapKind::ALL {
        for route in Route::ALL {
            let cells: Vec<_> = towers::Map::built_in(map).path(route).cells().collect();
            let mut small = sheet(LILAC);
            towers_art::route_plan(&mut small, towers::Map::built_in(map), route, 10, 20);
            assert_eq!(bounds(&differences(&small, &sheet(LILAC))), Rect::new(10, 20, 28, 28));
            for cell in Cell::all() {
                let color =
                    color_at(&small, 10 + 2 * i32::from(cell.x), 20 + 2 * i32::from(cell.y));
                assert_eq!(color == RED, cells.contains(&cell), "{map:?} {route:?} {cell:?}");
            }

            let mut large = terrain(map);
            towers_art::route(&mut large, towers::Map::built_in(map), route);
            let marks = differences(&large, &terrain(map));
            let red = marks.into_iter().filter(|at| color_at(&large, at.x, at.y) == RED);
            let marked: Vec<_> = red.filter_map(cell_at).collect();
            assert!(marked.iter().all(|cell| cells.contains(cell)), "{map:?} {route:?}");
            assert!(cells[1..].iter().all(|cell| marked.contains(cell)), "{map:?} {route:?}");
        }
    }
}

#[test]
fn a_range_has_its_radius_and_stays_on_the_field() {
    let extent = |cell, radius| {
        let mut canvas = sheet(LILAC);
        towers_art::range(&mut canvas, cell, radius);
        bounds(&differences(&canvas, &sheet(LILAC)))
    };
    let middle = cell_area(Cell::new(6, 6)).centre();
    assert_eq!(extent(Cell::new(6, 6), 40), Rect::new(middle.x, middle.y, 1, 1).inset(-41, -41));
    assert_eq!(extent(Cell::new(0, 0), 116).y, FIELD.y);
}

#[test]
fn a_refusing_cursor_differs_by_shape() {
    let area = cell_area(Cell::new(10, 5));
    let covers_the_middle = |allowed| {
        let mut canvas = sheet(LILAC);
        towers_art::cursor(&mut canvas, area, allowed);
        differences(&canvas, &sheet(LILAC)).contains(&area.centre())
    };
    assert!(covers_the_middle(false) && !covers_the_middle(true));

    for map in MapKind::ALL {
        let mut canvas = skirmish(map).draw();
        towers_art::route(&mut canvas, towers::Map::built_in(map), Route::ALL[1]);
        towers_art::range(&mut canvas, Cell::new(10, 5), 44);
        towers_art::cursor(&mut canvas, area, true);
        towers_art::cursor(&mut canvas, cell_area(Cell::new(1, 12)), false);
        save(&canvas, &format!("plan-{map:?}"));
    }
}

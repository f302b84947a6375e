//! Every picture, laid out on sheets.

use crate::scenes::{save, skirmish};
use kit::palette::{DUNE, GRASS, NAVY};
use kit::{Canvas, Color, SCREEN};
use scenery::icons::*;
use towers::{Cell, Command, Heading, LEVELS, MapKind, Race, Route, Seat, TowerKind};

fn sheet(color: Color) -> Canvas {
    let mut canvas = Canvas::default();
    canvas.fill(SCREEN, color);
    canvas
}

#[test]
fn sheets() {
    let mut canvas = sheet(DUNE);
    for (row, race) in (0..).zip(Race::ALL) {
        for column in 0..10 {
            let (x, y) = (4 + 23 * i32::from(column), 4 + row * 50);
            scenery::attacker(&mut canvas, race, 1, Heading(column), 0, x, y);
            let (level, heading) =
                if column < 4 { (1, 4) } else { (2 + (column - 4) / 2, 8 + column % 2 * 3) };
            scenery::attacker(&mut canvas, race, level, Heading(heading), column.into(), x, y + 23);
        }
    }
    save(&canvas, "attackers");
    let mut canvas = sheet(GRASS);
    for (row, kind) in (0..).zip(TowerKind::ALL) {
        for column in 0..12 {
            let (x, y) = (4 + 19 * i32::from(column), 4 + row * 20);
            scenery::tower(&mut canvas, kind, 1 + column % LEVELS, Heading(column), x, y);
        }
    }
    canvas.fill(SCREEN.row(128, 200), NAVY);
    let rows: [&[kit::Sprite]; 5] = [
        &[
            HEART,
            BLACK_HEART,
            DOLLAR,
            SWORD,
            SHIELD,
            LINK_DIRECT,
            LINK_RELAY,
            LINK_BLUETOOTH,
            LINK_LOST,
        ],
        &[DAMAGE, RANGE, RATE, BLAST, SLOW, HEALTH, SPEED, GROUND, AIR],
        &[MENU, SEND, UPGRADE, SELL, READY, QUAKE, BUILD, EYE, FAST, SKIP],
        &EMOTES,
        &[TROPHY, RUIN, SCALES],
    ];
    for (row, icons) in (0..).zip(rows) {
        for (column, icon) in (0..).zip(icons) {
            canvas.sprite(icon, 4 + column * (icon.width().max(15) + 4), 132 + row * 18);
        }
    }
    for (column, map) in (0..).zip(MapKind::ALL) {
        scenery::thumbnail(&mut canvas, map, 2 + column * 59, 240, 4, None);
        scenery::thumbnail(&mut canvas, map, 2 + column * 59, 300, 1, Some(Route::ALL[1]));
        scenery::thumbnail(&mut canvas, map, 112 + column * 31, 206, 2, Some(Route::ALL[1]));
    }
    save(&canvas, "towers");
    scenery::title(&mut canvas);
    save(&canvas, "title");
    for map in MapKind::ALL {
        let mut scene = skirmish(map);
        scene.draw();
        let canvas = &mut scene.frame.canvas;
        scenery::route(canvas, map, Route::ALL[1]);
        scenery::range(canvas, Cell::new(10, 5), 44);
        scenery::cursor(canvas, scenery::cell_area(Cell::new(10, 5)), true);
        scenery::cursor(canvas, scenery::cell_area(Cell::new(1, 12)), false);
        save(canvas, &format!("plan-{map:?}"));
        scene.run(400);
        scene.game.apply(Seat::First, Command::Quake).unwrap();
        scene.run(45);
        save(scene.draw(), &format!("battle-{map:?}"));
    }
}

//! The game's name: TOWER in masonry, over BATTLES in gold on a banner.

use kit::palette::*;
use kit::{Canvas, Color, Rect, Sprite, WIDTH, sprite};

pub fn paint(canvas: &mut Canvas, top: i32) {
    banner(canvas, top + 43);
    word(canvas, &TOWER, 3, top, [WHITE, SLATE, NAVY], &|x, y| {
        let is_mortar = y % 6 == 5 || (x + y / 6 * 4) % 9 == 8;
        let stone = if y < 18 { SNOW } else { MIST };
        if is_mortar { stone.shaded() } else { stone }
    });
    word(canvas, &BATTLES, 2, top + 47, [WHITE, RUST, WINE], &|_, y| match y {
        ..6 => CREAM,
        6..12 => GOLD,
        _ => ORANGE,
    });
}

fn banner(canvas: &mut Canvas, top: i32) {
    let cloth = Rect::new(34, top, WIDTH - 68, 30);
    for row in 0..26 {
        let notch = 8 - (2 * row - 25_i32).abs() / 3;
        let tails = Rect::new(12 + notch, top + 9 + row, WIDTH - 24 - 2 * notch, 1);
        for tail in [tails.column(0, 30), tails.column(tails.w - 30, 30)] {
            canvas.fill(tail, INK);
            match row {
                0 | 25 => {}
                2 | 23 => canvas.fill(tail.inset(1, 0), RUST),
                _ => canvas.fill(tail.inset(1, 0), WINE),
            }
        }
    }
    canvas.rounded(cloth.inset(-1, -1), INK);
    canvas.fill(cloth, BLOOD);
    canvas.fill(cloth.row(0, 1), RED);
    canvas.fill(cloth.row(cloth.h - 3, 1), GOLD);
    canvas.fill(cloth.row(cloth.h - 1, 1), WINE);
}

/// Enlarges a stencil, and gives it a bevel, a thickness and an outline.
fn word(
    canvas: &mut Canvas,
    stencil: &Sprite,
    scale: i32,
    top: i32,
    [light, dark, side]: [Color; 3],
    face: &dyn Fn(i32, i32) -> Color,
) {
    let left = (WIDTH - stencil.width() * scale) / 2;
    let inside = |x: i32, y: i32| x >= 0 && y >= 0 && stencil.pixel(x / scale, y / scale).is_some();
    for pass in 0..3 {
        for y in 0..stencil.height() * scale {
            for x in (0..stencil.width() * scale).filter(|&x| inside(x, y)) {
                let column = Rect::new(left + x, top + y, 1, 1 + scale);
                match pass {
                    0 => canvas.fill(column.inset(-1, -1), INK),
                    1 => canvas.fill(column, side),
                    _ if !inside(x, y - 1) || !inside(x - 1, y) => {
                        canvas.dot(column.x, column.y, light)
                    }
                    _ if !inside(x, y + 1) || !inside(x + 1, y) => {
                        canvas.dot(column.x, column.y, dark)
                    }
                    _ => canvas.dot(column.x, column.y, face(x, y)),
                }
            }
        }
    }
}

const TOWER: Sprite = sprite!(
    "
    ww.ww.ww.ww|...........|.............|..........|...........
    wwwwwwwwwww|..wwwwwww..|wwww.....wwww|wwwwwwwwww|wwwwwwwww..
    wwwwwwwwwww|.wwwwwwwww.|.www.....www.|.wwwwwwwww|.wwwwwwwww.
    .wwwwwwwww.|wwww...wwww|.www.....www.|.www....ww|.www...www.
    ...wwwww...|www.....www|.www..w..www.|.www......|.www...www.
    ...ww.ww...|www.....www|.www.www.www.|.wwwwwww..|.www..wwww.
    ...ww.ww...|www.....www|.www.www.www.|.wwwwwww..|.wwwwwwww..
    ...wwwww...|www.....www|.www.www.www.|.www......|.wwwwwww...
    ...wwwww...|www.....www|.wwwwwwwwwww.|.www......|.www.wwww..
    ...wwwww...|wwww...wwww|.wwwww.wwwww.|.www....ww|.www..wwww.
    ..wwwwwww..|.wwwwwwwww.|..wwww.wwww..|.wwwwwwwww|.www...wwww
    ..wwwwwww..|..wwwwwww..|..www...www..|wwwwwwwwww|wwwww..wwww
"
);

const BATTLES: Sprite = sprite!(
    "
    wwwwwwww..|...wwww...|wwwwwwwww|wwwwwwwww|wwwww....|wwwwwwwww|.wwwwwwww
    .www..www.|..wwwwww..|wwwwwwwww|wwwwwwwww|.www.....|.www...ww|www....ww
    .www..www.|.www..www.|w..www..w|w..www..w|.www.....|.www.....|wwww.....
    .wwwwwww..|.www..www.|...www...|...www...|.www.....|.wwwwww..|.wwwwww..
    .wwwwwwww.|.www..www.|...www...|...www...|.www.....|.wwwwww..|..wwwwww.
    .www...www|.wwwwwwww.|...www...|...www...|.www.....|.www.....|.....wwww
    .www...www|.wwwwwwww.|...www...|...www...|.www...ww|.www...ww|ww....www
    .wwwwwwwww|.www..www.|...www...|...www...|.wwwwwwww|.wwwwwwww|wwwwwwwww
    wwwwwwwww.|wwww..wwww|..wwwww..|..wwwww..|wwwwwwwww|wwwwwwwww|wwwwwwww.
"
);

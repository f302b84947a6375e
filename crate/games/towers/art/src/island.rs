//! The campaign's map: an island whose road climbs from meadows through drylands into the snow.
//!
//! The land is shaped round the road, so a mission can be put anywhere.

use crate::noise::{dither, hash, value_noise};
use kit::palette::*;
use kit::{Canvas, Color, Dye, Look, Point, Rect, Sprite, WIDTH, sprite};

pub const ISLAND: Rect = Rect::new(0, 23, WIDTH, 249);

/// How far the land reaches from the road, before noise makes bays in it.
const SHORE: i32 = 19;
/// Where the drylands and the snow begin, from the south.
const BORDERS: [i32; 2] = [196, 140];
/// For each climate: low ground, high ground and the beach.
const GROUNDS: [[Color; 3]; 3] = [[GRASS, MOSS, SAND], [DUNE, TAN, SAND], [SNOW, WHITE, ICE]];

/// Paints the island with a road through `stops`. It is slow, so keep the picture.
pub fn island(canvas: &mut Canvas, stops: &[Point]) {
    let road = road(stops);
    let to_road = |x: i32, y: i32| {
        let squares = road.iter().step_by(8).map(|at| (at.x - x).pow(2) + (at.y - y).pow(2));
        squares.min().unwrap_or(0).isqrt()
    };
    let height = |x: i32, y: i32| {
        let inland = SHORE + value_noise(x, y, 22, 18) / 9 + value_noise(x, y, 7, 6) / 50;
        let from_edge = x.min(WIDTH - x).min(ISLAND.bottom() - y) + value_noise(x, y, 9, 13) / 32;
        (inland - to_road(x, y)).min(from_edge - 7)
    };
    canvas.clip(ISLAND);
    for y in ISLAND.y..ISLAND.bottom() {
        for x in 0..WIDTH {
            canvas.dot(x, y, ground(x, y, height(x, y)));
        }
    }
    for (radius, color) in [(3, BARK), (2, CLAY), (1, SAND)] {
        road.iter().for_each(|at| canvas.disc(at.x, at.y, radius, color));
    }
    // From the north, so that the nearer things cover the further.
    for (column, row) in (0..34).flat_map(|row| (0..27).map(move |column| (column, row))) {
        let luck = hash(column, row);
        let (x, y) = (column * 9 + luck % 7, ISLAND.y + 8 + row * 7 + luck / 7 % 5);
        let is_at_a_stop =
            stops.iter().any(|at| (at.x - x).abs() < 17 && (at.y + 8 - y).abs() < 22);
        if height(x, y) > 3 && to_road(x, y - 4) > 9 && !is_at_a_stop {
            scenery(canvas, x, y, luck);
        }
    }
    canvas.sprite(&SHIP, 14, 62);
    canvas.clip(kit::SCREEN);
}

/// A point for about each pixel of the way. Each stretch bows to one side.
fn road(stops: &[Point]) -> Vec<Point> {
    const STEPS: i32 = 48;
    let mut points = Vec::new();
    for (index, ends) in (0..).zip(stops.windows(2)) {
        let (dx, dy) = (ends[1].x - ends[0].x, ends[1].y - ends[0].y);
        for step in 0..=STEPS {
            let bow = step * (STEPS - step) / (2 * STEPS) * (index % 2 * 2 - 1);
            let (x, y) = ((dx * step - dy * bow) / STEPS, (dy * step + dx * bow) / STEPS);
            points.push(Point::new(ends[0].x + x, ends[0].y + y));
        }
    }
    points
}

fn climate(x: i32, y: i32) -> usize {
    let latitude = y + value_noise(x, y, 19, 11) / 12 - 10 + dither(x, y);
    BORDERS.iter().filter(|&&border| latitude < border).count()
}

fn ground(x: i32, y: i32, height: i32) -> Color {
    let [low, high, beach] = GROUNDS[climate(x, y)];
    match height {
        3.. if value_noise(x, y, 16, 9) + 6 * dither(x, y) > 150 => high,
        3.. => low,
        1.. => beach,
        0 => WHITE,
        -3.. => SKY,
        _ if y % 5 == 0 && hash((x + y) / 5, y) < 22 => SKY,
        _ if height + dither(x, y) > -13 => SEA,
        _ => DEEP,
    }
}

/// With its foot at `x` and `y`.
fn scenery(canvas: &mut Canvas, x: i32, y: i32, luck: i32) {
    const FROSTED: Dye = Dye::new("Gw");
    let (sprite, dye) = match (climate(x, y), luck) {
        (0, ..20) => (&COTTAGE, None),
        (0, ..190) => (&OAK, None),
        (0, _) => (&FIR, None),
        (1, ..70) => (&CACTUS, None),
        (1, ..150) => return peak(canvas, x, y, 6 + luck % 4, [RUST, BARK, ORANGE]),
        (1, _) => return,
        (_, ..110) => (&FIR, Some(&FROSTED)),
        _ => return peak(canvas, x, y, 9 + luck % 7, [STEEL, SLATE, WHITE]),
    };
    let (x, y) = (x - sprite.width() / 2, y - sprite.height());
    match dye {
        Some(dye) => canvas.sprite_dyed(sprite, x, y, dye),
        None => canvas.sprite(sprite, x, y),
    }
}

fn peak(canvas: &mut Canvas, x: i32, y: i32, height: i32, [lit, shaded, cap]: [Color; 3]) {
    for row in 0..height {
        let (half, top) = (row * 3 / 4 + 1, y - height + row);
        let ridge = hash(x, top) % 2 + row / 5;
        canvas.fill(Rect::new(x - half, top, 2 * half + 1, 1), INK);
        for dx in 1 - half..half {
            let is_capped = row > 0 && row < height / 3 + 1 + (dx & 1);
            let color = match (row, is_capped, dx < ridge) {
                (0, ..) => INK,
                (_, true, true) => cap,
                (_, true, false) => cap.shaded(),
                (_, false, true) => lit,
                (_, false, false) => shaded,
            };
            canvas.dot(x + dx, top, color);
        }
    }
}

pub const STAR_PX: i32 = 9;

/// One that is not earned is dark.
pub fn star(canvas: &mut Canvas, is_earned: bool, x: i32, y: i32, scale: i32) {
    canvas.sprite_as(if is_earned { &STAR } else { &NO_STAR }, x, y, Look::scaled(scale));
}

const STAR: Sprite = sprite!(outlined "
    ...Y...
    ..YYy..
    YYYyyyy
    .yyyyy.
    ..yyO..
    .yO.OO.
    .O...O.
");

const NO_STAR: Sprite = sprite!(outlined "
    ...s...
    ..sss..
    sssssss
    .sssss.
    ..sss..
    .ss.ss.
    .s...s.
");

const OAK: Sprite = sprite!(
    "
    ..ppp..
    .pGGjp.
    pGGjjfp
    pGjjffp
    .pjffp.
    ..pup-.
    ...u--.
"
);

const FIR: Sprite = sprite!(
    "
    ...p...
    ..pGp..
    ..pfp..
    .pGGfp.
    .pfffp.
    pGGfffp
    ppppppp
    ...u--.
"
);

const CACTUS: Sprite = sprite!(
    "
    ..f..
    f.j..
    j.j.f
    fjj.j
    ..jjf
    ..f--
"
);

const COTTAGE: Sprite = sprite!(outlined "
    .RRRRr.
    RRRRrrr
    .wQQQq.
    .wEQuq.
");

const SHIP: Sprite = sprite!(outlined "
    .....uRR...
    ....wuw....
    ...wwuww...
    ..wwwuwwI..
    ..IIIuIII..
    B....u....B
    BBBBBBBBBBB
    .bbbbbbbbb.
");

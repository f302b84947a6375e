//! What lies on the ground or is marked over it: gold, cracks, signs, routes, ranges and the cursor.

use crate::layout::{FIELD, cell_area, on_screen};
use crate::noise::{dither, towards};
use kit::palette::{BLOOD, CREAM, GOLD, INK, RED, WHITE, WINE};
use kit::{Canvas, Color, Look, Point, Rect, SCREEN, Sprite, sprite};
use towers::{CELL_PX, Cell, GoldPile, Heading, Map, MapPlan, Route};

pub(crate) fn centred(canvas: &mut Canvas, sprite: &Sprite, at: Point) {
    canvas.sprite(sprite, at.x - sprite.width() / 2, at.y - sprite.height() / 2);
}

/// The piles on the field. A richer pile is a bigger one.
pub fn gold(canvas: &mut Canvas, piles: &[GoldPile]) {
    for pile in piles {
        let size = usize::from(pile.value >= 25) + usize::from(pile.value >= 70);
        centred(canvas, &PILES[size], cell_area(pile.cell).centre());
    }
}

/// The ground within `radius` pixels of a cell's middle.
pub fn range(canvas: &mut Canvas, cell: Cell, radius: u32) {
    let (Point { x, y }, radius) = (cell_area(cell).centre(), radius as i32);
    canvas.clip(FIELD);
    // Dots that thin out inwards show which side is inside, and hide nothing.
    for dy in -radius..=radius {
        for dx in -radius..=radius {
            let squared = dx * dx + dy * dy;
            if (radius - 7 + 4 * dither(dx, dy)).pow(2) < squared
                && squared < radius * radius
                && dither(dx, dy) < 2
            {
                canvas.dot(x + dx, y + dy, WHITE);
            }
        }
    }
    canvas.circle(x, y, radius + 1, INK);
    canvas.circle(x, y, radius, WHITE);
    canvas.clip(SCREEN);
}

/// Brackets on the corners of `area`: gold ones, or red ones and a cross.
pub fn cursor(canvas: &mut Canvas, area: Rect, allowed: bool) {
    let bracket = if allowed { &BRACKET } else { &RED_BRACKET };
    for (flip_x, flip_y) in [(false, false), (true, false), (false, true), (true, true)] {
        let x = if flip_x { area.right() + 2 - bracket.width() } else { area.x - 2 };
        let y = if flip_y { area.bottom() + 2 - bracket.height() } else { area.y - 2 };
        canvas.sprite_as(bracket, x, y, Look { flip_x, flip_y, ..Look::PLAIN });
    }
    if !allowed {
        centred(canvas, &CROSS, area.centre());
    }
}

/// A route in red on the full field, with arrows that show its direction.
pub fn route(canvas: &mut Canvas, map: &Map, route: Route) {
    let path = map.path(route);
    let cell = CELL_PX as u32;
    for (radius, color) in STROKES {
        for travelled in cell / 2..path.length() - 4 {
            let at = on_screen(path.point_at(travelled));
            canvas.disc(at.x, at.y, radius, color);
        }
    }
    for travelled in (1..=path.length() / cell).rev().step_by(2).map(|step| step * cell) {
        arrow(canvas, on_screen(path.point_at(travelled)), path.heading_at(travelled));
    }
    entries(canvas, map.plan());
}

/// The same for a route that may be unfinished or wrong.
pub fn route_sketch(canvas: &mut Canvas, plan: &MapPlan, route: Route) {
    let middles: Vec<_> = plan.trace(route).into_iter().map(Cell::centre).collect();
    for (radius, color) in STROKES {
        for pair in middles.windows(2) {
            let (from, to) = (on_screen(pair[0]), on_screen(pair[1]));
            let (width, height) = ((to.x - from.x).abs() + 1, (to.y - from.y).abs() + 1);
            let line = Rect::new(from.x.min(to.x), from.y.min(to.y), width, height);
            canvas.rounded(line.inset(-radius, -radius), color);
        }
    }
    for pair in middles.windows(2).skip(1).step_by(2) {
        let (from, to) = (on_screen(pair[0]), on_screen(pair[1]));
        let between = Point::new((from.x + to.x) / 2, (from.y + to.y) / 2);
        arrow(canvas, between, Heading::between(pair[0], pair[1]));
    }
    entries(canvas, plan);
}

/// A route's line is drawn twice, each time with a radius and a colour.
const STROKES: [(i32, Color); 2] = [(2, WINE), (1, RED)];

fn arrow(canvas: &mut Canvas, at: Point, heading: Heading) {
    let ahead = towards(heading.0.into(), 1);
    let look =
        Look { transpose: ahead.x != 0, flip_x: ahead.x > 0, flip_y: ahead.y > 0, ..Look::PLAIN };
    canvas.sprite_as(&ARROW, at.x - ARROW.width() / 2, at.y - ARROW.height() / 2, look);
}

/// Entries are numbered on red diamonds.
pub(crate) fn entries(canvas: &mut Canvas, plan: &MapPlan) {
    for route in Route::ALL {
        if let Some(&entry) = plan.routes[route.index()].first().filter(|it| it.is_on_field()) {
            sign(canvas, &DIAMOND, route.entry.into(), cell_area(entry).centre(), BLOOD);
        }
    }
}

/// Destinations are numbered on golden shields.
pub(crate) fn destination(canvas: &mut Canvas, index: usize, at: Point) {
    sign(canvas, &SHIELD, index, at, GOLD);
}

fn sign(canvas: &mut Canvas, board: &Sprite, index: usize, at: Point, ground: Color) {
    centred(canvas, board, at);
    let ink = if ground == GOLD { INK } else { CREAM };
    canvas.sprite_as(&NUMERALS[index], at.x - 2, at.y - 3, Look::tinted(ink));
}

const NUMERALS: [Sprite; 2] = [
    sprite!(
        "
        ..ww.
        .www.
        ..ww.
        ..ww.
        ..ww.
        ..ww.
        .wwww
    "
    ),
    sprite!(
        "
        .www.
        ww.ww
        ...ww
        ..ww.
        .ww..
        ww...
        wwwww
    "
    ),
];

const DIAMOND: Sprite = sprite!(outlined "
    .......h.......
    ......hRR......
    .....hRrrR.....
    ....hRrrrrR....
    ...hRrrrrrrR...
    ..hRrrrrrrrrR..
    .hRrrrrrrrrrrR.
    hRrrrrrrrrrrrrv
    .Rrrrrrrrrrrrv.
    ..Rrrrrrrrrrv..
    ...Rrrrrrrrv...
    ....Rrrrrrv....
    .....Rrrrv.....
    ......Rrv......
    .......v.......
");

const SHIELD: Sprite = sprite!(outlined "
    .........
    YYYYYYYYy
    YyyyyyyyO
    YyyyyyyyO
    YyyyyyyyO
    YyyyyyyyO
    YyyyyyyyO
    YyyyyyyyO
    YyyyyyyyO
    yyyyyyyyO
    .OyyyyyO.
    ..OOyOO..
    ....O....
");

const ARROW: Sprite = sprite!(outlined "
    .........
    ....w....
    ...whh...
    ..whRRR..
    .whRRRRR.
    hhRRRRRRR
    .........
    .........
    .........
");

const BRACKET: Sprite = sprite!(outlined "
    wwwwww
    wyyyyy
    wy....
    wy....
    wy....
    wy....
");

const RED_BRACKET: Sprite = sprite!(outlined "
    hhhhh
    hRRRR
    hR...
    hR...
    hR...
");

const CROSS: Sprite = sprite!(outlined "
    hh...hh
    RRh.hRR
    .RRhRR.
    ..RRR..
    .hRRRh.
    hRR.RRh
    RR...RR
");

const PILES: [Sprite; 3] = [
    sprite!(outlined "
    ..YYy..
    .YwyyO.
    YwyOyyO
    YyyOyyO
    yyyOyyo
    .OyyOo.
    ..Ooo..
"),
    sprite!(outlined "
    .YwYy.....
    YYYYyy....
    oOOOoo....
    YyyyOO....
    oOOOo.YYy.
    YyyyoYwyyO
    oOOOoYyOyO
    YyyyoyyOyo
    .OOO..Ooo.
"),
    sprite!(outlined "
        ....YwY....
        ..YYyyOYy..
        .YwyOYwyyO.
        YyyOYyyOYyO
        tttyttttytB
        BbbybYybybu
        BbbObykbObu
        BbbObbbbObu
        uuuouuuuouu
    "),
];

/// A crack lies across the road, and shows rubble when it is full.
pub fn crack(canvas: &mut Canvas, at: Point, across_a_row: bool, is_full: bool) {
    let sprite = if is_full { &FULL_CRACK } else { &CRACK };
    let (long, short) = (sprite.width() / 2, sprite.height() / 2);
    let (dx, dy) = if across_a_row { (short, long) } else { (long, short) };
    canvas.sprite_as(sprite, at.x - dx, at.y - dy, Look { transpose: across_a_row, ..Look::PLAIN });
}

const CRACK: Sprite = sprite!(
    "
    .......u.......u.......
    ......uT...TT..uT......
    u...TTBBTTTBBTTBBT....u
    .uTTBBbbBBBbbBBbbBTT.u.
    ..uBbbkkbbbkkbbkkbBBu..
    uukkkkkkkkkkkkkkkkkkkuu
    ..ukkkvrkkkkvrOrkkkku..
    .u.TTkkkkrOrkkkkkTTT.u.
    u....TTkkkkkkTTkT.....u
    .......TuTTTT..u.......
    ......u.........u......
"
);

const FULL_CRACK: Sprite = sprite!(
    "
    ......u.......u......
    u...uuQquuuQquu....u.
    .uuuQuqAQquqAuQquuu..
    ...uqAuuqAuuuuqAu..uu
    .u..uuu.uuu..uuu.....
"
);

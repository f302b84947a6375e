//! The backdrops: a minesweeper at sunset, and what waits beneath it.

use kit::palette::*;
use kit::widgets::HEADING;
use kit::{Color, Frame, Rect, SCREEN, Sprite, Style, Text, WIDTH, sprite};

use super::{beat, deck, noise, pieces, sway};

const HORIZON: i32 = 108;
/// Where the picture cuts through the surface.
const WATERLINE: i32 = 134;

const SHIP: Sprite = sprite!(outlined "
    ..............................................mRRRR.............................
    ..............................................mRRRRRR...........................
    ..............................................mRRr..............................
    ..............................................m.................................
    ..........................................mmmmmmmmm.............................
    ..........................................k...m...k.............................
    .........................................kkk..m..kkk............................
    ..........................................k...m...k.............................
    ..............................................m.................................
    ............................................IImSS...............................
    .............................kkkkkk...........m.................................
    .............................kkkkkk...........m.................................
    .............................wwwIIm.......wwwwwwwwwwwww.........................
    .............................RRRRrr........IIIIIIIIIIIm.........................
    .............................RRRRrr........IYYIYYIYYIYY.........................
    ..............................wwwIIm.......IyyIyyIyyIyy.........................
    ....y.........................wwwIIm.......IIIIIIIIIIIm.........................
    ....kyy.......................wwwIIm....wwwwwwwwwwwwwwwww.......................
    ....k..yy.....................wwwIIm.....IIIIIIIIIIIIIIIm.......................
    ....k....yy.........OOOOOOO...wwwIIm.....IIIyyIIIyyIISSIm.......................
    ...kk......yy......wwwwwwwwwwwwwwwwwwwwwwIIIyyIIIyyIISSIm......mmm.ssss.........
    ............yy......IIIIIIIIIIIIIIIIIIIIIIIIIIIIIIIIISSIm.....mmmmms............
    .......SSS..OO......IIyyIIIyyIIIIRwRIIIyyIIIIIIIIIIIISSIm.....SSSSS......mmmmmmm
    ......SkkkS.OO......IIyyIIIyyIIIIw.wIIIyyIIImmmmmmmmmmmmmmmmmmmmmmmmmmmmmSSSSSS.
    ......SkkkS.OO......mmmmmmmmmmmmmRwRmmmmmmmmSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSS.
    mmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmSSSSSSSSSSSSSSSSSSSSwSSSwSSwSSSkSSS..
    SSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSnSSSSnSSSSnSSSSSwwSwwSwwSSkkkSS..
    SSSSSSSSSnSSSSnSSSSnSSSSnSSSSnSSSSnSSSSnSSSSSSSSSSSSSSSSSSSSSSSwSwSwSSwSSSSSS...
    .SSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSwSSSwSSwSSSSS....
    .sssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssss....
    ..sssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssss.....
    ..wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww......
    ...rrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrr.......
    ....rrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrr........
");

const LIGHTHOUSE: Sprite = sprite!(
    "
    ...........x..............
    ..........xxx.............
    ..........YwY.............
    .........xxxxx............
    ..........xxx.............
    ..........hhx.............
    ..........xxx.............
    ..........xxx.............
    .........hhhxx............
    .........xxxxx..xxx.......
    .........xxxxx.xxYxx......
    ......xxxxxxxxxxxxxxx.....
    ....xxxxxxxxxxxxxxxxxxx...
    .xxxxxxxxxxxxxxxxxxxxxxxx.
    xxxxxxxxxxxxxxxxxxxxxxxxxx
"
);

const GULL: [Sprite; 2] = [
    sprite!(
        "
        ww...ww
        ..w.w..
        ...w...
    "
    ),
    sprite!(
        "
        .......
        .ww.ww.
        w..w..w
    "
    ),
];

const FISH: Sprite = sprite!(
    "
    e..eeee.
    eeeeeeEe
    e..eeee.
"
);

pub fn title(frame: &mut Frame) {
    let time = beat(frame, 160);
    sky(frame, time);
    surface(frame, time);
    ship(frame, time);
    depths(frame, WATERLINE, time);
    for x in 0..WIDTH {
        let crest = WATERLINE - 3 + sway(x / 3 + time / 2, 4) / 2;
        frame.fill(Rect::new(x, crest, 1, WATERLINE + 2 - crest), SEA);
        frame.fill(Rect::new(x, crest, 1, 2), SKY);
        frame.dot(x, crest, ICE);
    }
    logo(frame);
}

/// Starts a full screen under water, with its title on a plank.
pub fn page(frame: &mut Frame, name: &str, title: &Text) {
    frame.screen(name, title);
    depths(frame, 0, 0);
    deck(frame, SCREEN.row(0, 24));
    let width = frame.text_width(title, HEADING) + 24;
    let plate = Rect::new((WIDTH - width) / 2, 3, width, 18);
    frame.rounded(plate, ORANGE);
    frame.rounded(plate.inset(1, 1), UMBER);
    for rivet in [plate.x + 4, plate.right() - 6] {
        frame.fill(Rect::new(rivet, 11, 2, 2), GOLD);
    }
    frame.text(Rect::new(42, 0, WIDTH - 84, 23), title, HEADING.centred());
}

/// Bands of colour from the top of `area` down, each dithered into the next.
fn gradient(frame: &mut Frame, area: Rect, bands: &[(i32, Color)]) {
    for &(top, color) in bands {
        frame.fill(area.row(top, area.h - top), color);
        for y in (top - 4).max(0)..top {
            let spacing = if y < top - 2 { 4 } else { 2 };
            for x in (y % 2 * spacing / 2..area.w).step_by(spacing as usize) {
                frame.dot(x, area.y + y, color);
            }
        }
    }
}

fn sky(frame: &mut Frame, time: i32) {
    let bands = [(0, NAVY), (22, PLUM), (50, VIOLET), (72, ROSE), (88, ORANGE), (100, GOLD)];
    gradient(frame, SCREEN.row(0, HORIZON), &bands);
    for star in 0..22 {
        let color = if (time / 3 + star) % 7 == 0 { WHITE } else { STEEL };
        frame.dot(noise(star, 3) % WIDTH, noise(star, 4) % 36, color);
    }
    frame.disc(178, HORIZON - 4, 20, CREAM);
    frame.disc(178, HORIZON - 4, 17, WHITE);
    for (x, y, width) in [(20, 76, 46), (150, 86, 38), (215, 72, 52), (100, 66, 30)] {
        let x = (x + 60 + time / 8) % (WIDTH + 60) - 60;
        frame.rounded(Rect::new(x, y, width, 3), LILAC);
        frame.rounded(Rect::new(x + width / 4, y - 2, width / 2, 3), LILAC);
        frame.fill(Rect::new(x + 3, y + 3, width - 2, 1), CREAM);
    }
    frame.sprite(&LIGHTHOUSE, 6, HORIZON - LIGHTHOUSE.height());
    for (index, (x, y)) in (0..).zip([(205, 52), (219, 60), (22, 58)]) {
        frame.sprite(&GULL[((time / 2 + index) % 2) as usize], x, y + sway(time / 3 + index, 2));
    }
}

fn surface(frame: &mut Frame, time: i32) {
    let area = SCREEN.row(HORIZON, WATERLINE - HORIZON);
    gradient(frame, area, &[(0, PLUM), (7, DEEP)]);
    for y in (0..area.h).step_by(2) {
        let glitter = noise(y, time / 2);
        let width = 30 - y + glitter % 10;
        let color = if y < 8 {
            CREAM
        } else if y < 16 {
            GOLD
        } else {
            ORANGE
        };
        frame.fill(Rect::new(175 - width / 2 + glitter / 16 % 7, area.y + y, width, 1), color);
        for wave in 0..3 {
            let x = (noise(y, wave) - time * (y + 6) / 24).rem_euclid(WIDTH);
            frame
                .fill(Rect::new(x, area.y + y + 1, 3 + y / 4, 1), if y < 8 { VIOLET } else { SEA });
        }
    }
}

fn ship(frame: &mut Frame, time: i32) {
    let (left, top) = (52, WATERLINE - SHIP.height() - 1 + sway(time / 4, 2));
    for puff in 0..4 {
        let age = (time + puff * 6) % 24;
        let color = if age < 14 { SNOW } else { MIST };
        frame.disc(
            left + 32 - age * 3 / 2,
            top + 8 - age * 2 / 3,
            1 + sway(age + 12, 12) / 4,
            color,
        );
    }
    frame.sprite(&SHIP, left, top);
    frame.sprite(&pieces::FLAG[(time / 3 % 2) as usize].large, 206, 116 + sway(time / 3, 2));
}

fn depths(frame: &mut Frame, top: i32, time: i32) {
    let area = SCREEN.row(top, SCREEN.h - top);
    gradient(frame, area, &[(0, SEA), (area.h / 5, DEEP), (area.h * 4 / 5, NIGHT)]);
    for (index, (x, y)) in (0..).zip([(60, 226), (74, 233), (56, 240), (150, 262), (163, 256)]) {
        frame.sprite(&FISH, (x + time) % (WIDTH + 8) - 8, y + sway(time / 4 + index, 2));
    }
    for bubble in 0..14 {
        let rise = (noise(bubble, 5) + time * (2 + bubble % 2)) % area.h;
        let x = noise(bubble, 6) % WIDTH + sway(rise / 6, 2);
        frame.circle(x, area.bottom() - rise, 1, if rise > area.h * 4 / 5 { SKY } else { SEA });
    }
    for (index, (x, y)) in (0..).zip([(17, 190), (222, 232), (112, 272)]) {
        moored_mine(frame, x, y + sway(time / 4 + index, 2));
    }
    for x in 0..WIDTH {
        let height = 5 + sway(x / 7, 5) + sway(x / 17, 3);
        frame.fill(Rect::new(x, SCREEN.h - height, 1, height), INK);
        frame.dot(x, SCREEN.h - height, SLATE);
    }
    for weed in 0..16 {
        let (x, height) = (weed * 15 + noise(weed, 7) % 12, 14 + noise(weed, 8) % 26);
        for y in 0..height {
            let bend = sway(y / 4 + time / 3 + weed, 3) * y.min(8) / 8;
            let color = if weed % 3 == 0 { TEAL } else { PINE };
            frame.fill(Rect::new(x + bend, SCREEN.h - 3 - y, 2, 1), color);
        }
    }
}

fn moored_mine(frame: &mut Frame, x: i32, y: i32) {
    for link in (y + 8..SCREEN.h).step_by(6) {
        frame.outline(Rect::new(x - 1, link, 3, 4), SLATE);
        frame.fill(Rect::new(x, link + 3, 1, 4), STEEL);
    }
    frame.sprite(&pieces::MINE.large, x - 9, y - 9);
}

fn logo(frame: &mut Frame) {
    for (word, area) in
        [("MINE", Rect::new(26, 8, 160, 24)), ("CLEARER", Rect::new(40, 37, 160, 24))]
    {
        let mut write = |dx, dy, color, top| {
            frame.clip(SCREEN.row(area.y + top, SCREEN.h));
            frame.text(
                area.moved(dx, dy),
                &Text::fixed(word),
                Style::new(color).bold().scaled(3).centred(),
            );
        };
        for (dx, dy) in [-2, 0, 2].into_iter().flat_map(|dx| [(dx, -2), (dx, 1), (dx, 4)]) {
            write(dx, dy, INK, -2);
        }
        write(0, 2, SEA, 0);
        for (top, color) in [(0, WHITE), (11, ICE), (17, SKY)] {
            write(0, 0, color, top);
        }
    }
    frame.clip(SCREEN);
    frame.sprite(&pieces::MINE.large, 153, 10);
}

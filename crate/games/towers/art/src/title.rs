//! The title picture: two fortresses and their armies at dusk.

use crate::fortress::castle;
use crate::noise::{dither, hash, value_noise};
use crate::{attackers::pose, logo};
use kit::palette::*;
use kit::{Canvas, Color, Dye, HEIGHT, Look, Rect, SCREEN, Sprite, WIDTH, sprite};
use std::cell::OnceCell;
use towers::Heading;
use towers::Race::{self, Bat, Dragon, Goblin, Golem, Orc, Wolf};

const HORIZON: i32 = 150;

/// The whole screen. Its lower middle is left plain for the menu.
pub fn title(canvas: &mut Canvas) {
    thread_local!(static PICTURE: OnceCell<Canvas> = const { OnceCell::new() });
    PICTURE.with(|picture| canvas.copy(picture.get_or_init(paint), SCREEN));
}

fn paint() -> Canvas {
    let mut canvas = Canvas::default();
    sky(&mut canvas);
    land(&mut canvas);
    for (side, dye) in [-1, 1].into_iter().zip(&HOUSES) {
        let x = |from_middle: i32| WIDTH / 2 + side * from_middle;
        spire(&mut canvas, x(108), 92, 7, 140, dye);
        spire(&mut canvas, x(76), 102, 5, 140, dye);
        castle(&mut canvas, x(90) - 34, 112, dye);
        army(&mut canvas, side);
        spire(&mut canvas, x(97), 176, 17, HEIGHT, dye);
        canvas.sprite_dyed(&BANNER, x(97) - BANNER.width() / 2, 248, dye);
        for tree in 0..18 {
            let (row, jitter) = (tree / 6, hash(tree, side));
            let from_middle = 66 + tree % 6 * 11 + row % 2 * 5 + jitter % 4;
            canvas.sprite(&FIR, x(from_middle) - FIR.width() / 2, 286 + 10 * row + jitter / 48);
        }
    }
    logo::paint(&mut canvas, 7);
    canvas
}

/// The two sides' colours for what is drawn blue, and stone in the evening light.
static HOUSES: [Dye; 2] =
    [Dye::new("wY IT mq SA sa RE hi re"), Dye::new("wY IT mq SA sa ih ER er dv")];

/// A round tower with a pointed roof, lit from the middle of the picture.
fn spire(canvas: &mut Canvas, x: i32, top: i32, radius: i32, bottom: i32, dye: &Dye) {
    const STONES: [Color; 8] = [SNOW, MIST, MIST, MIST, STEEL, STEEL, SLATE, SLATE];
    const TILES: [Color; 8] = [ICE, SKY, SKY, SEA, SEA, SEA, DEEP, DEEP];
    let away = if x < WIDTH / 2 { -1 } else { 1 };
    let eaves = top + 2 * radius + 2;
    for y in top..bottom {
        let (roof, down) = (y <= eaves, y - top);
        let half = match y - eaves {
            ..=0 => down * (down + 3 * radius) / (9 * radius),
            below if below < radius / 2 => radius,
            _ => radius - radius / 8,
        };
        canvas.fill(Rect::new(x - half - 1, y, 2 * half + 3, 1), INK);
        for dx in (-half..=half).filter(|_| y != eaves) {
            let turn = ((dx * away + half) * 7 + dither(dx, y) * 3) / (2 * half + 2);
            let color = if roof { TILES } else { STONES }[turn.min(7) as usize];
            // Courses bow towards the viewer.
            let course = y + dx * dx / (6 * radius);
            let is_joint = course % 5 == 0 || (dx + 32 + course / 5 * 4) % 8 == 0;
            let under_eaves = !roof && y < eaves + 3;
            let color = dye.of(color);
            canvas.dot(
                x + dx,
                y,
                if is_joint && radius > 8 || under_eaves { color.shaded() } else { color },
            );
        }
    }
    canvas.sprite_dyed(&PENNANT, x - 1, top - 6, dye);
    let window = if radius > 8 { &WINDOW } else { &LOOPHOLE };
    canvas.sprite_dyed(window, x - window.width() / 2, eaves + radius - 2, dye);
}

/// One side's troops.
fn army(canvas: &mut Canvas, side: i32) {
    let at = |from_middle: u8| WIDTH / 2 + side * i32::from(from_middle);
    for (race, heading, from_middle, y) in TROOPS {
        let (level, heading) = if side < 0 { (2, heading) } else { (1, 16 - heading) };
        let y = i32::from(y) + side * (i32::from(from_middle) % 3);
        let pose = pose(race, level, Heading(heading), u32::from(from_middle));
        // This way of painting leaves out the shadow, which must not fall on the sky.
        canvas.sprite_as(&pose, at(from_middle) - pose.width() / 2, y, Look::PLAIN);
    }
}

/// Bands of colour with dithered seams.
fn blend(bands: &[Color], height: i32, x: i32, y: i32) -> Color {
    let band = (y + 2 * dither(x, y)).max(0) * bands.len() as i32 / height;
    bands[(band as usize).min(bands.len() - 1)]
}

fn sky(canvas: &mut Canvas) {
    const DUSK: [Color; 11] =
        [INK, NIGHT, NIGHT, NAVY, NAVY, PLUM, PLUM, BLOOD, RUST, ORANGE, GOLD];
    for y in 0..HORIZON {
        for x in 0..WIDTH {
            let glow = y + 12 - (x - WIDTH / 2).pow(2) / 900;
            let is_star = y < 70 && hash(x, y) == 0 && hash(y, x) < 170;
            canvas.dot(x, y, if is_star { MIST } else { blend(&DUSK, HORIZON + 8, x, glow) });
        }
    }
    canvas.disc(WIDTH / 2, 132, 25, CREAM);
    canvas.disc(WIDTH / 2, 132, 22, WHITE);
    for (x, y, length) in [(14, 97, 50), (70, 118, 36), (134, 124, 36), (170, 94, 56)] {
        canvas.rounded(Rect::new(x + length / 4, y - 2, length / 2, 3), WINE);
        canvas.rounded(Rect::new(x, y, length, 3), WINE);
        canvas.fill(Rect::new(x + 4, y + 3, length - 6, 1), ROSE);
    }
}

fn land(canvas: &mut Canvas) {
    for x in 0..WIDTH {
        let from_middle = (x - WIDTH / 2).abs();
        let mut ridge = |top: i32, rim: Color, bands: &[Color]| {
            // The nearest ridge hides the feet of the others, and this is on the way to the first frame.
            for y in top..if bands.len() > 1 { HEIGHT } else { HORIZON } {
                let mottle = value_noise(x, y, 14, 4) / 12;
                canvas.dot(
                    x,
                    y,
                    if y == top { rim } else { blend(bands, 190, x, y - top + mottle) },
                );
            }
        };
        ridge(148 - from_middle / 4 - value_noise(x, 0, 11, 1) / 16, RED, &[BLOOD]);
        ridge(152 - from_middle / 6 - value_noise(x, 1, 8, 1) / 26, VIOLET, &[PLUM]);
        let mound = (from_middle - 36).clamp(0, 20) / 4;
        ridge(149 - mound, LEAF, &[MOSS, FOREST, FOREST, PINE, PINE, PINE, NIGHT, NIGHT]);
    }
    for tuft in 0..90 {
        canvas.sprite(&TUFT, hash(tuft, 2), 150 + hash(tuft, 3) / 2);
    }
    for tree in 0..30 {
        let x = hash(tree, 1) % 56 - 10;
        canvas.sprite(
            &FIR,
            if tree % 2 == 0 { x } else { WIDTH - FIR.width() - x },
            174 + 3 * tree,
        );
    }
}

/// Race, heading, distance from the middle and height, from the back to the front.
const TROOPS: [(Race, u8, u8, u8); 11] = [
    (Dragon, 4, 20, 100),
    (Bat, 6, 49, 105),
    (Bat, 5, 57, 87),
    (Golem, 6, 47, 132),
    (Goblin, 5, 29, 134),
    (Orc, 4, 13, 137),
    (Orc, 6, 66, 139),
    (Goblin, 6, 83, 142),
    (Golem, 7, 107, 143),
    (Wolf, 4, 35, 146),
    (Goblin, 5, 55, 147),
];

const TUFT: Sprite = sprite!(
    "
    -...-
    -.-.-
    .---.
"
);

const PENNANT: Sprite = sprite!(outlined "
    yEEi...
    QEEEEe.
    QeeEEee
    Q..eed.
    Q......
    Q......
");

const LOOPHOLE: Sprite = sprite!(
    "
    .k.
    kYk
    kyk
    kOk
"
);

const WINDOW: Sprite = sprite!(
    "
    ...III...
    .IIkkkmm.
    .IkYkYkm.
    IkYYkYYkS
    IkYYkYykS
    mkkkkkkkS
    IkYykyykS
    IkyykyOkS
    mkyOkOOkS
    IIIImmmmS
    .sssssss.
"
);

const BANNER: Sprite = sprite!(outlined "
    yBBBBBBBBBBBBBBBy
    ..EEEEeeeeeeedd..
    ..EyyyyyyyyyOOd..
    ..EEEeeeeeeeedd..
    ..EEYeeYyeeyOdd..
    ..EEYYYyyyyyOdd..
    ..EEeYyyyyyOedd..
    ..EEeeYyyyOeedd..
    ..EEeeYydyOeedd..
    ..EEeeYydyOeedd..
    ..EEeeYyyyOeedd..
    ..EEeeYyyyOeedd..
    ..EEeYyydyyOedd..
    ..EEeYyydyOOedd..
    ..EEeeeeeeeeedd..
    ..EEeeeeeeeeedd..
    ..EEeeeeyeeeedd..
    ..EEeeeO.Oeeedd..
    ..EEeyO...Oyedd..
    ..EyO.......OOd..
    ..y...........O..
");

const FIR: Sprite = sprite!(outlined "
    ......j......
    .....jfp.....
    .....ffp.....
    ....jffpp....
    ...jffpppn...
    .....ppn.....
    ....jffpp....
    ...jfffppn...
    ..jffpfpppn..
    ....pppnn....
    ...jfffppn...
    ..jffffpppn..
    .jffpffpppnn.
    ffpppppnpnnnn
    .....bu......
    .....bu......
");

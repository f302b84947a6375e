//! The title picture: two fortresses and their armies at dusk.

use crate::fortress::castle;
use crate::noise::{dither, hash, hills};
use crate::{attacker, logo, tower};
use kit::palette::*;
use kit::{Canvas, Color, Dye, HEIGHT, Rect, SCREEN, Sprite, WIDTH, sprite};
use std::cell::OnceCell;
use towers::Race::{self, Bat, Dragon, Goblin, Golem, Orc, Wolf};
use towers::{Heading, TowerKind};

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
    castle(&mut canvas, -6, 106, &Dye::new("wT IQ mq SA sa RE hi re"));
    castle(&mut canvas, 178, 106, &Dye::new("wT IQ mq SA sa ih ER er dv"));
    for (race, level, heading, x, y) in ARMIES {
        attacker(&mut canvas, race, level, Heading(heading), x.into(), x.into(), y.into());
    }
    for (kind, heading, x, y) in DEFENCES {
        tower(&mut canvas, kind, 3 + u8::from(x > 120), Heading(heading), x.into(), y.into());
    }
    logo::paint(&mut canvas, 8);
    canvas
}

/// Bands of colour with dithered seams.
fn blend(bands: &[Color], height: i32, x: i32, y: i32) -> Color {
    let band = (y + 2 * dither(x, y)).max(0) * bands.len() as i32 / height;
    bands[(band as usize).min(bands.len() - 1)]
}

fn sky(canvas: &mut Canvas) {
    const DUSK: [Color; 11] =
        [INK, NIGHT, NIGHT, NAVY, PLUM, PLUM, BLOOD, RUST, ORANGE, GOLD, GOLD];
    for y in 0..HORIZON {
        for x in 0..WIDTH {
            let glow = y + 8 - (x - WIDTH / 2).pow(2) / 900;
            let is_star = y < 70 && hash(x, y) == 0 && hash(y, x) < 170;
            canvas.dot(x, y, if is_star { MIST } else { blend(&DUSK, HORIZON + 8, x, glow) });
        }
    }
    canvas.disc(WIDTH / 2, 132, 25, CREAM);
    canvas.disc(WIDTH / 2, 132, 22, WHITE);
    for (x, y, length) in [(-8, 96, 60), (60, 116, 46), (136, 121, 44), (176, 92, 70)] {
        canvas.rounded(Rect::new(x + length / 4, y - 2, length / 2, 3), WINE);
        canvas.rounded(Rect::new(x, y, length, 3), WINE);
        canvas.fill(Rect::new(x + 4, y + 3, length - 6, 1), ROSE);
    }
}

fn land(canvas: &mut Canvas) {
    for x in 0..WIDTH {
        let from_middle = (x - WIDTH / 2).abs();
        let mut ridge = |top: i32, rim: Color, bands: &[Color]| {
            for y in top..HEIGHT {
                let mottle = hills(x, y, 14, 4) / 12;
                canvas.dot(
                    x,
                    y,
                    if y == top { rim } else { blend(bands, 190, x, y - top + mottle) },
                );
            }
        };
        ridge(148 - from_middle / 4 - hills(x, 0, 11, 1) / 16, RED, &[BLOOD]);
        ridge(152 - from_middle / 6 - hills(x, 1, 8, 1) / 26, VIOLET, &[PLUM]);
        let mound = (from_middle - 36).clamp(0, 26) / 2;
        ridge(151 - mound, LEAF, &[MOSS, FOREST, PINE, PINE, NIGHT]);
    }
    for tree in 0..40 {
        let x = hash(tree, 1) % 56 - 10;
        canvas.sprite(
            &FIR,
            if tree % 2 == 0 { x } else { WIDTH - FIR.width() - x },
            236 + 2 * tree,
        );
    }
}

/// Race, level, heading and place, from the back to the front.
const ARMIES: [(Race, u8, u8, u8, u8); 18] = [
    (Dragon, 2, 5, 76, 94),
    (Bat, 2, 6, 56, 88),
    (Dragon, 1, 11, 140, 98),
    (Bat, 1, 10, 164, 90),
    (Golem, 2, 5, 66, 132),
    (Golem, 1, 11, 154, 132),
    (Orc, 2, 4, 96, 136),
    (Orc, 1, 12, 123, 136),
    (Goblin, 2, 5, 48, 140),
    (Goblin, 1, 11, 172, 140),
    (Wolf, 2, 4, 80, 146),
    (Wolf, 1, 12, 139, 146),
    (Orc, 2, 6, 26, 146),
    (Orc, 1, 10, 194, 146),
    (Goblin, 2, 6, 6, 152),
    (Goblin, 1, 10, 214, 152),
    (Goblin, 2, 5, 60, 148),
    (Goblin, 1, 11, 160, 148),
];

const DEFENCES: [(TowerKind, u8, u8, u16); 6] = [
    (TowerKind::Arrow, 3, 26, 180),
    (TowerKind::Frost, 2, 6, 196),
    (TowerKind::Cannon, 2, 24, 214),
    (TowerKind::Flak, 13, 197, 180),
    (TowerKind::Tesla, 14, 217, 196),
    (TowerKind::Sniper, 14, 199, 214),
];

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

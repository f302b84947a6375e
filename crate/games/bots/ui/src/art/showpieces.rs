//! The large things on the back wall that tell one part of the factory from another.

use bots::Scenery;
use kit::palette::*;
use kit::{Canvas, Look, Rect};

use super::beat;
use super::bot_sprites::{BLUE_WALKER, CHASER, CLEANER, RED_WALKER};

pub fn paint(canvas: &mut Canvas, area: Rect, scenery: Scenery, lot: u32, clock: u32) {
    match scenery {
        _ if lot.is_multiple_of(5) => machine(canvas, area, lot, clock),
        Scenery::Hall => window(canvas, area, lot, clock),
        Scenery::Foundry => furnace(canvas, area, lot, clock),
        Scenery::ColdStore => tank(canvas, area, lot, clock),
        Scenery::Core => reactor(canvas, area, clock + lot),
    }
}

/// The town at night.
fn window(canvas: &mut Canvas, area: Rect, lot: u32, clock: u32) {
    let glass = area.inset(2, 2);
    canvas.rounded(area, NIGHT);
    canvas.fill(glass, DEEP);
    canvas.fill(glass.row(13, glass.h - 13), PLUM);
    (0..glass.w / 2).for_each(|x| canvas.dot(glass.x + 2 * x, glass.y + 12 + x % 2 * 2, DEEP));
    (0..glass.w / 2).for_each(|x| canvas.dot(glass.x + 2 * x + 1, glass.y + 11 + x % 2, PLUM));
    for house in 0..7 {
        let own = (lot + 1).wrapping_mul(house * house + 7) / 3;
        let (x, height) = (glass.x + 4 * house as i32, 3 + (own % 8) as i32);
        canvas.fill(Rect::new(x, glass.bottom() - height, 4, height), NIGHT);
        if own.is_multiple_of(3) {
            canvas.dot(x + 1, glass.bottom() - height + 2, CLAY);
        }
        let twinkle = [STEEL, SEA, SEA][beat(clock + own, 40, 3)];
        canvas.dot(x + (own % 3) as i32, glass.y + (own % 10) as i32, twinkle);
    }
    canvas.fill(glass.column(glass.w / 2, 1), NIGHT);
    canvas.fill(glass.row(9, 1), NIGHT);
}

fn furnace(canvas: &mut Canvas, area: Rect, lot: u32, clock: u32) {
    let (middle, mouth) = (area.centre().x, Rect::new(area.x + 5, area.y + 13, 23, area.h - 15));
    for (radius, color) in [(14, NIGHT), (13, ASH), (11, INK)] {
        canvas.disc(middle, mouth.y + 1, radius - 1, color);
        canvas.fill(Rect { h: area.h - 13, ..mouth.inset(12 - radius, 0) }, color);
    }
    for column in 0..7 {
        let height = 5 + beat(clock + lot + column * column * 7, 5 + column % 3 * 5, 4) as i32 * 2;
        let flame = Rect::new(mouth.x + 1 + 3 * column as i32, mouth.bottom() - height, 3, height);
        canvas.fill(flame, WINE);
        canvas.fill(flame.row(height - height / 2, height / 2), BLOOD);
    }
    (0..4).for_each(|bar| canvas.fill(mouth.column(3 + 5 * bar, 1).inset(0, -2), INK));
    canvas.fill(area.row(area.h - 2, 2).inset(2, 0), ASH);
}

/// A bot in storage, seen through frosted glass.
fn tank(canvas: &mut Canvas, area: Rect, lot: u32, clock: u32) {
    let glass = area.inset(5, 4);
    canvas.rounded(area.inset(9, 0), NIGHT);
    canvas.rounded(area.inset(4, 2), NIGHT);
    canvas.rounded(glass, NAVY);
    canvas.fill(glass.column(2, 1).inset(0, 3), SEA);
    for top in [3, area.h - 5] {
        canvas.fill(area.row(top, 2).inset(3, 0), SLATE);
    }
    let sleeper = [&CLEANER, &CHASER[0], &RED_WALKER, &BLUE_WALKER][lot as usize / 4 % 4];
    let bob = beat(clock + lot, 40, 2) as i32;
    canvas.sprite_as(sleeper, glass.x + 3, glass.y + 4 + bob, Look::tinted(INK));
    for bubble in 1..4 {
        let risen = beat(clock + lot + 31 * bubble, 5, glass.h as u32) as i32;
        canvas.dot(glass.x + 5 * bubble as i32, glass.bottom() - 1 - risen, SEA);
    }
}

fn reactor(canvas: &mut Canvas, area: Rect, clock: u32) {
    let (centre, pulse) = (area.centre(), beat(clock, 10, 4) as i32);
    canvas.fill(area.row(area.h / 2 - 2, 5), NIGHT);
    for (radius, color) in [(13, NIGHT), (11, PLUM), (9, INK), (3 + pulse, WINE), (2, BLOOD)] {
        canvas.disc(centre.x, centre.y, radius, color);
    }
    canvas.circle(centre.x, centre.y, 4 + pulse, [BLOOD, BLOOD, PLUM, NIGHT][pulse as usize]);
    for (x, y) in [(-8, -8), (7, -8), (-8, 7), (7, 7)] {
        canvas.fill(Rect::new(centre.x + x, centre.y + y, 2, 2), NIGHT);
    }
}

/// A cabinet with a meter and a row of lights.
fn machine(canvas: &mut Canvas, area: Rect, lot: u32, clock: u32) {
    let case = Rect::new(area.x + 3, area.y + 4, area.w - 6, 20);
    canvas.shade(case);
    let meter = case.inset(3, 3).row(0, 9);
    canvas.fill(meter, INK);
    for bar in 0..6 {
        let (x, own) = (meter.x + 1 + 3 * bar as i32, clock + lot * (bar + 1));
        let height = 1 + beat(own, 15 + 5 * bar, 7) as i32;
        canvas.fill(Rect::new(x, meter.bottom() - 1 - height, 2, height), PINE);
        canvas.fill(Rect::new(x, meter.bottom() + 2, 2, 2), [INK, BARK, INK][beat(own, 35, 3)]);
    }
}

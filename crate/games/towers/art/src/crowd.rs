//! The attackers on a field: their order of painting, their states and their health bars.

use crate::attackers::{ATTACKER_PX, Condition, pose_of};
use crate::figure::SpriteCache;
use crate::layout::on_screen;
use crate::marks::centred;
use crate::noise::towards;
use crate::shots::net;
use kit::palette::{GOLD, ICE, INK, LIME, RED, ROSE, SKY};
use kit::{Canvas, HEIGHT, Look, Point, Sprite, sprite};
use towers::{Attacker, Field, Layer, Race};

const BAR_PX: i32 = 2;
/// How far a net drags a flyer down, and how high wings lift a walker.
const FLIGHT_PX: i32 = 4;
/// In a larger crowd only one in four casts a shadow. More would blacken the road and slow the frame.
const ALL_SHADOWS: usize = 100;

/// Walkers from back to front, then flyers likewise. `calm` leaves out flashes.
///
/// A full bar says nothing, so those in front may cover it. The bars of the wounded go over
/// everything, the shortest last, so that a longer one never hides it.
pub fn paint(canvas: &mut Canvas, field: &Field, calm: bool) {
    let crowd = back_to_front(field);
    let mut wounded: [Vec<&Attacker>; ATTACKER_PX as usize] = Default::default();
    for &attacker in &crowd {
        let has_shadow = crowd.len() <= ALL_SHADOWS || attacker.id % 4 == 0;
        body(canvas, attacker, field.tick(), calm, has_shadow);
        match wounded.get_mut(bar_length(attacker) as usize) {
            Some(as_long) => as_long.push(attacker),
            None => health_bar(canvas, attacker),
        }
    }
    wounded.iter().rev().flatten().for_each(|attacker| health_bar(canvas, attacker));
}

/// The crown of a boss whose figure is painted at `x`, `y`. It floats over the health bar.
pub fn crown(canvas: &mut Canvas, x: i32, y: i32) {
    canvas.sprite(&CROWN, x + (ATTACKER_PX - CROWN.width()) / 2, y - BAR_PX - CROWN.height());
}

fn body(canvas: &mut Canvas, attacker: &Attacker, tick: u32, calm: bool, has_shadow: bool) {
    let condition = match attacker.last_hit {
        Some(hit) if !calm && tick - hit < 2 => Condition::Struck,
        _ if attacker.is_brittle() => Condition::Brittle,
        _ if attacker.is_slowed() => Condition::Frozen,
        _ => Condition::Well,
    };
    let (pose, at) = (pose_of(attacker, condition), corner(attacker));
    let middle = Point::new(at.x + ATTACKER_PX / 2, at.y + ATTACKER_PX / 2);
    let flicker = if calm { 0 } else { (tick / 4 + u32::from(attacker.id)) as i32 % 2 };
    if attacker.is_frenzied() {
        let behind = towards(attacker.heading().0.into(), -4 - flicker);
        canvas.sprite_as(&pose, at.x + behind.x, at.y + behind.y, Look::tinted(RED));
    }
    if attacker.crowned {
        for heading in (0..16).step_by(2) {
            let out = towards(heading, 2);
            canvas.sprite_as(&pose, at.x + out.x, at.y + out.y, Look::tinted(GOLD));
        }
        crown(canvas, at.x, at.y);
    }
    if is_gliding(attacker) {
        centred(canvas, &GLIDER, Point::new(middle.x, middle.y - 1 + flicker));
    }
    if has_shadow {
        canvas.sprite(&pose, at.x, at.y);
    } else {
        canvas.sprite_without_shadow(&pose, at.x, at.y);
    }
    if attacker.is_netted() {
        net(canvas, middle, 7);
    }
    if attacker.is_burning() {
        canvas.sprite(&FLAMES[flicker as usize], at.x + 3, at.y + 9);
    }
    if attacker.has_shield() {
        canvas.circle(middle.x, middle.y + 1, 10, SKY);
        canvas.circle(middle.x, middle.y + 1, 9, ICE);
    }
}

/// It is in the air, although its race has no wings.
fn is_gliding(attacker: &Attacker) -> bool {
    attacker.layer == Layer::Air && !matches!(attacker.race, Race::Bat | Race::Dragon)
}

fn bar_length(attacker: &Attacker) -> i32 {
    (u64::from(attacker.health) * ATTACKER_PX as u64).div_ceil(attacker.max_health.into()) as i32
}

fn health_bar(canvas: &mut Canvas, attacker: &Attacker) {
    thread_local!(static BARS: SpriteCache = const { SpriteCache::new() });
    let (at, length) = (corner(attacker), bar_length(attacker) as usize);
    let make = || {
        let light = match length {
            ..=5 => ROSE,
            6..=11 => GOLD,
            _ => LIME,
        };
        // Ink at both ends keeps neighbouring bars from running together.
        let mut pixels = vec![INK.0; (length + 2) * BAR_PX as usize];
        pixels[1..=length].fill(light.0);
        Sprite::new(length as u8 + 2, pixels.leak())
    };
    canvas.sprite(&BARS.with(|bars| bars.get_or_make(length, &make)), at.x - 1, at.y - BAR_PX);
}

/// A counting sort: a crowd of hundreds stands on few rows of pixels.
fn back_to_front(field: &Field) -> Vec<&Attacker> {
    let depth = |attacker: &Attacker| {
        let row = corner(attacker).y.clamp(0, HEIGHT - 1);
        (row + if attacker.layer == Layer::Air { HEIGHT } else { 0 }) as usize
    };
    let mut next_place = [0; 2 * HEIGHT as usize + 1];
    field.attackers().for_each(|attacker| next_place[depth(attacker) + 1] += 1);
    (1..next_place.len()).for_each(|row| next_place[row] += next_place[row - 1]);
    let mut crowd: Vec<_> = field.attackers().collect();
    for attacker in field.attackers() {
        let place = &mut next_place[depth(attacker)];
        crowd[*place] = attacker;
        *place += 1;
    }
    crowd
}

/// Attackers are lifted a little, so that their feet are on the road. They walk three abreast, so
/// that those in a close column can be told apart; a diagonal shift does that on any stretch.
fn corner(attacker: &Attacker) -> Point {
    let at = on_screen(attacker.at);
    let lane = [0, 4, -4][usize::from(attacker.id % 3)];
    let lift = 3 + FLIGHT_PX * (i32::from(is_gliding(attacker)) - i32::from(attacker.is_netted()));
    Point::new(at.x - ATTACKER_PX / 2 + lane * 3 / 4, at.y - ATTACKER_PX / 2 - lift + lane)
}

const CROWN: Sprite = sprite!(outlined "
    w....w....y
    Y...YYy...O
    YY..Yyy..yO
    YYYYYyyyyyO
    YyRyyEyyRyO
    yOOOOOOOOoo
");

const GLIDER: Sprite = sprite!(outlined "
    www.............wwI
    Iwwww.........wwwIm
    .IwwwwwwwwwwwwwwIm.
    ..mIImIIIIIIImIIm..
    ....m.........m....
");

const FLAMES: [Sprite; 2] = [
    sprite!(
        "
        ..R............
        ..RO.......R...
        .ROO...R..RO...
        .ROyR..OR.ROR..
        ROyyO.ROO.OyOR.
        ROYyOROyOROYyOR
        .OYwyOyYyOywYO.
        ..yYy.yYy.yYy..
    "
    ),
    sprite!(
        "
        ............R..
        ...R.......OR..
        ...OR..R...OOR.
        ..ROR.RO..RyOR.
        .ROyO.OOR.OyyOR
        ROyYOROyOROyYOR
        .OYwyOyYyOywYO.
        ..yYy.yYy.yYy..
    "
    ),
];

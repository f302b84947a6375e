//! Shots in flight.

use crate::icons;
use crate::layout::on_screen;
use crate::marks::centred;
use crate::noise::{hash, towards};
use crate::turrets::PIVOT_HEIGHT;
use kit::palette::*;
use kit::{Canvas, Color, Point, Rect, Sprite, sprite};
use towers::{Fork, Shot, TowerKind};

const BARREL_PX: i32 = 7;

/// The glow on each side of a Storm's lightning.
pub const STORM: [Color; 2] = [ORANGE, CREAM];

/// `streak` counts the shots of its tower in a row on this target.
pub fn paint(canvas: &mut Canvas, shot: &Shot, streak: u32) {
    let heading = i32::from(shot.heading().0);
    let (barrel, from, to) =
        (towards(heading, BARREL_PX), on_screen(shot.from), on_screen(shot.to));
    let muzzle = Point::new(from.x + barrel.x, from.y + barrel.y - PIVOT_HEIGHT);
    let (age, flight) = (shot.age as i32, shot.flight as i32);
    let at = between(muzzle, to, age, flight);
    let mut trail = |length: i32, drop: i32, color: Color| {
        let back = towards(heading, -length);
        canvas.line(at.x, at.y + drop, at.x + back.x, at.y + back.y + drop, color);
    };
    let lobbed = |lift: i32| Point::new(at.x, at.y - lift * age * (flight - age) / flight);
    match (shot.kind, shot.fork) {
        (_, Some(Fork::Volley)) => {
            trail(5, 1, INK);
            trail(5, 0, GOLD);
            trail(2, 0, WHITE);
        }
        (_, Some(Fork::Ballista)) => {
            trail(11, 2, INK);
            trail(11, 1, CLAY);
            trail(11, 0, TAN);
            centred(canvas, &SPEARHEAD, at);
        }
        (_, Some(Fork::Mortar)) => {
            centred(canvas, &sprite!("-----"), at);
            centred(canvas, &SHELL, lobbed(8));
        }
        (_, Some(Fork::Firepot)) => centred(canvas, &icons::FLAME, lobbed(4)),
        (_, Some(Fork::Barrage)) => {
            for drop in [-3, 3] {
                trail(7, drop, MIST);
                trail(3, drop, CREAM);
            }
            for drop in [-3, 3] {
                centred(canvas, &ROCKET, Point::new(at.x, at.y + drop));
            }
        }
        (_, Some(Fork::Net)) => net(canvas, at, 2 + 4 * age / flight),
        (_, Some(Fork::Shatter)) => {
            trail(8, 1, VIOLET);
            trail(8, 0, LILAC);
            centred(canvas, &SHARD, at);
        }
        (_, Some(Fork::Hunter)) => {
            canvas.line(muzzle.x, muzzle.y, to.x, to.y, LIME);
            centred(canvas, &icons::TARGET, to);
        }
        (_, Some(Fork::Slayer)) => {
            canvas.line(muzzle.x, muzzle.y + 1, at.x, at.y + 1, WINE);
            canvas.line(muzzle.x, muzzle.y, at.x, at.y, RED);
            centred(canvas, &SPEARHEAD, at);
        }
        (_, Some(Fork::Storm)) => lightning(canvas, muzzle, to, age, STORM),
        (_, Some(Fork::Beam)) => beam(canvas, muzzle, to, streak),
        (TowerKind::Arrow, _) => {
            trail(6, 1, INK);
            trail(6, 0, RED);
            trail(4, 0, WHITE);
        }
        (TowerKind::Cannon, _) => {
            centred(canvas, &sprite!("---"), at);
            centred(canvas, &BALL, lobbed(4));
        }
        (TowerKind::Flak, _) => {
            trail(9, 0, MIST);
            trail(6, 0, ORANGE);
            trail(3, 0, CREAM);
            centred(canvas, &ROCKET, at);
        }
        (TowerKind::Frost, _) => {
            trail(6, 0, ICE);
            centred(canvas, &FLAKE, at);
        }
        (TowerKind::Sniper, _) => {
            let tip = between(muzzle, to, age + 1, flight);
            let tail = between(muzzle, to, (age - 1).max(0), flight);
            canvas.line(tail.x, tail.y + 1, tip.x, tip.y + 1, TEAL);
            canvas.line(tail.x, tail.y, tip.x, tip.y, WHITE);
        }
        (TowerKind::Tesla, _) => lightning(canvas, muzzle, to, age, [VIOLET, LILAC]),
    }
    if age == 0 && matches!(shot.kind, TowerKind::Cannon | TowerKind::Flak | TowerKind::Sniper) {
        centred(canvas, &FLASH, muzzle);
    }
}

pub fn between(from: Point, to: Point, part: i32, whole: i32) -> Point {
    Point::new(from.x + (to.x - from.x) * part / whole, from.y + (to.y - from.y) * part / whole)
}

/// A square of mesh that reaches `half` pixels from its middle.
pub fn net(canvas: &mut Canvas, at: Point, half: i32) {
    for (drop, color) in [(1, INK), (0, SAND)] {
        for cord in [-half * 3 / 4, 0, half * 3 / 4] {
            let length = half + 1 - cord.abs() / 3;
            canvas.fill(Rect::new(at.x + cord, at.y - length + drop, 1, 2 * length + 1), color);
            canvas.fill(Rect::new(at.x - length, at.y + cord + drop, 2 * length + 1, 1), color);
        }
    }
}

/// It widens as its damage grows.
fn beam(canvas: &mut Canvas, from: Point, to: Point, streak: u32) {
    let width = (streak as i32 / 3).min(2);
    for (radius, color) in [(width + 1, RED), (width, ROSE), (width - 1, WHITE)] {
        for offset in -radius..=radius {
            canvas.line(from.x + offset, from.y, to.x + offset, to.y, color);
            canvas.line(from.x, from.y + offset, to.x, to.y + offset, color);
        }
    }
    canvas.disc(to.x, to.y, width + 2, WHITE);
}

pub fn lightning(canvas: &mut Canvas, from: Point, to: Point, flicker: i32, glow: [Color; 2]) {
    const KINKS: i32 = 4;
    for (offset, color) in [(1, glow[0]), (-1, glow[1]), (0, WHITE)] {
        let mut last = from;
        for kink in 1..=KINKS {
            let (at, jolt) = (between(from, to, kink, KINKS), hash(to.x + kink, to.y + flicker));
            let next = Point::new(at.x + jolt % 7 - 3, at.y + jolt / 8 % 7 - 3);
            canvas.line(last.x + offset, last.y + offset, next.x + offset, next.y + offset, color);
            last = next;
        }
    }
}

const BALL: Sprite = sprite!(outlined "
    mSs
    SsN
    sNN
");

const ROCKET: Sprite = sprite!(outlined "
    wR
    Rr
");

const FLAKE: Sprite = sprite!(
    "
    ..e..
    .eie.
    eiwie
    .eie.
    ..e..
"
);

const FLASH: Sprite = sprite!(
    "
    ...O...
    .O.y.O.
    ..YwY..
    OywwwyO
    ..YwY..
    .O.y.O.
    ...O...
"
);

const SHELL: Sprite = sprite!(outlined "
    .mmS.
    mwSsN
    mSssN
    SssNN
    .NNN.
");

const SPEARHEAD: Sprite = sprite!(outlined "
    .w.
    wwI
    .m.
");

const SHARD: Sprite = sprite!(outlined "
    .w.
    wiz
    wiz
    izX
    .X.
");

#[cfg(test)]
mod tests {
    use super::*;
    use towers::{Cell, Command, Match, Mode, Race, Route, Seat, Settings, Setup};

    fn a_shot() -> Shot {
        let settings = Settings { spend_balance: 100, ..Settings::default() };
        let mut game = Match::new(Setup::new(settings, Mode::Duel, 1)).unwrap();
        let build = Command::Build { kind: TowerKind::Sniper, cell: Cell::new(4, 3) };
        let buy = Command::Buy { race: Race::Orc, count: 1, route: Route::ALL[0] };
        for (seat, command) in Seat::ALL.into_iter().zip([build, buy]) {
            game.apply(seat, command).unwrap();
            game.apply(seat, Command::Ready).unwrap();
        }
        while game.field(Seat::First).shots().is_empty() {
            game.tick(Seat::First, &mut Vec::new());
        }
        let to = towers::Point { x: 130, y: 90 };
        let mut shot = game.field(Seat::First).shots()[0];
        (shot.to, shot.age, shot.flight) = (to, 4, 8);
        shot
    }

    #[test]
    fn every_kind_and_fork_shoots_differently_and_a_beam_widens() {
        let plain = TowerKind::ALL.map(|kind| (kind, None, 0));
        let forks = Fork::ALL.map(|fork| (fork.kind(), Some(fork), 0));
        let grown = (TowerKind::Tesla, Some(Fork::Beam), 9);
        let (mut shot, mut looks) = (a_shot(), Vec::new());
        // A Blizzard has no shot.
        let all = plain.into_iter().chain(forks).filter(|it| it.1 != Some(Fork::Blizzard));
        for (kind, fork, streak) in all.chain([grown]) {
            let mut canvas = Canvas::default();
            (shot.kind, shot.fork) = (kind, fork);
            paint(&mut canvas, &shot, streak);
            assert!(canvas != Canvas::default() && !looks.contains(&canvas), "{kind:?} {fork:?}");
            looks.push(canvas);
        }
    }
}

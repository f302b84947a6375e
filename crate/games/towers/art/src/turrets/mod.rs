//! The towers. The weapon shows the kind or fork; the platform and the studs on its wall show the level.

mod forks;
mod weapons;

use crate::figure::{Picture, Pose, SIZE, SpriteCache};
use crate::icons;
use crate::layout::{FIELD, cell_area};
use crate::noise::towards;
use forks::FORKS;
use kit::palette::{CREAM, GOLD, INK, MIST, SNOW, STEEL};
use kit::{Canvas, Dye, Point, Rect, SCREEN, Sprite, sprite};
use towers::{CELL_PX, Fork, Heading, LEVELS, Tower, TowerKind};
use weapons::WEAPONS;

/// How far the weapon's pivot lies above the middle of the cell.
pub(crate) const PIVOT_HEIGHT: i32 = 2;
/// A pose is this much larger than a cell on each side.
const MARGIN: i32 = (SIZE - CELL_PX) / 2;

/// Drains the colour from a tower that a Sapper has put out of action.
static JAMMED: Dye = Dye::by_brightness("knaaAAqq");

/// All that decides how a tower looks.
struct Turret {
    /// An index into the kinds' weapons, followed by the forks'.
    weapon: usize,
    level: u8,
    heading: Heading,
    recoil: i32,
    is_jammed: bool,
}

impl Turret {
    fn new(kind: TowerKind, fork: Option<Fork>, level: u8, heading: Heading) -> Self {
        let weapon = fork.map_or(kind.index(), |fork| TowerKind::COUNT + fork.index());
        Self { weapon, level: level.clamp(1, LEVELS), heading, recoil: 0, is_jammed: false }
    }
}

/// A tower of 17×17 pixels.
pub fn tower(canvas: &mut Canvas, kind: TowerKind, level: u8, heading: Heading, x: i32, y: i32) {
    paint(canvas, &Turret::new(kind, None, level, heading), Point::new(x, y));
}

/// A tower that has taken a fork, of 17×17 pixels.
pub fn fork(canvas: &mut Canvas, fork: Fork, heading: Heading, x: i32, y: i32) {
    paint(canvas, &Turret::new(fork.kind(), Some(fork), LEVELS, heading), Point::new(x, y));
}

/// A defence on the field.
pub fn towers(canvas: &mut Canvas, towers: &[Tower]) {
    canvas.clip(FIELD);
    for tower in towers {
        let (area, is_jammed) = (cell_area(tower.cell), tower.jammed > 0);
        let recoil = tower.ticks_since_shot().is_some_and(|ticks| ticks < 4).into();
        let turret = Turret::new(tower.kind, tower.fork, tower.level, tower.heading());
        paint(canvas, &Turret { recoil, is_jammed, ..turret }, Point::new(area.x, area.y));
        if is_jammed {
            smoulder(canvas, area, tower.jammed as i32);
        }
    }
    canvas.clip(SCREEN);
}

/// Smoke that rises as the ticks count down, and the Sapper's bomb.
fn smoulder(canvas: &mut Canvas, area: Rect, ticks_left: i32) {
    for (puff, color) in (0..).zip([MIST, STEEL, SNOW]) {
        let risen = 14 - (ticks_left / 2 + puff * 5) % 15;
        canvas.disc(area.x + 4 + puff * 4, area.y + 3 - risen, 2 - risen / 8, color);
    }
    canvas.sprite(&icons::BOMB, area.x + 7, area.y + 3);
}

fn paint(canvas: &mut Canvas, turret: &Turret, at: Point) {
    let &Turret { level, heading, .. } = turret;
    let kick = towards(heading.0.into(), -turret.recoil);
    let pivot = Point::new(at.x + kick.x - MARGIN, at.y + kick.y - MARGIN);
    for (sprite, at) in [(platform(level), at), (weapon(turret.weapon, heading), pivot)] {
        if turret.is_jammed {
            canvas.sprite_dyed(&sprite, at.x, at.y, &JAMMED);
        } else {
            canvas.sprite(&sprite, at.x, at.y);
        }
    }
    canvas.sprite(&studs(level), at.x + (CELL_PX - 3 * i32::from(level)) / 2, at.y + 13);
}

/// A dark plate with a golden stud for each level.
fn studs(level: u8) -> Sprite {
    thread_local!(static PLATES: SpriteCache = const { SpriteCache::new() });
    let make = || {
        let rows = [[INK, INK], [CREAM, GOLD], [GOLD, GOLD], [INK, INK]].map(|[left, right]| {
            [vec![INK.0], [left.0, right.0, INK.0].repeat(level.into())].concat()
        });
        Sprite::new(3 * level + 1, rows.concat().leak())
    };
    PLATES.with(|plates| plates.get_or_make(level.into(), &make))
}

fn platform(level: u8) -> Sprite {
    thread_local!(static DYED: SpriteCache = const { SpriteCache::new() });
    let (drawing, dye) = &PLATFORMS[usize::from(level - 1)];
    DYED.with(|dyed| dyed.get_or_make(level.into(), &|| dye.leak_copy(drawing)))
}

fn weapon(index: usize, heading: Heading) -> Sprite {
    thread_local!(static POSES: SpriteCache = const { SpriteCache::new() });
    let heading = heading.0 % 16;
    let parts = WEAPONS.get(index).unwrap_or_else(|| &FORKS[index - TowerKind::COUNT]);
    let origin = Point::new(SIZE / 2, SIZE / 2 - PIVOT_HEIGHT);
    let pose =
        Pose { heading: heading.into(), step: 0, origin, foreshortening: 4, dye: &Dye::NONE };
    let key = index * 16 + usize::from(heading);
    POSES.with(|poses| poses.pose(key, &|| Picture::of(parts, &pose).trimmed(MARGIN)))
}

const DECK: Sprite = sprite!(outlined "
    ...............
    ...............
    ...............
    ..JJJJJJJJJJt..
    ..JbbbbbbbbbB..
    ..JBBBBBBBBBB..
    ..JBBBBBBBBBB..
    ..JbbbbbbbbbB..
    ..JBBBBBBBBBB..
    ..TJJJJJJJJJt..
    ..tBBBBBBBBBb..
    ...tbuuuuutb-..
    ...tbBuuuBtb--.
    ...tbuBBButb--.
    ..JtBb---JtBb-.
");
const TURRET: Sprite = sprite!(outlined "
    ...............
    ...............
    ....wQQQQQq....
    ..wQQaaaaaQQq..
    .wQaaAAAAAaaQq.
    .QqAAAAAAAAAqq.
    .QqAAAAAAAAAqq.
    .QQAAAAAAAAAQq.
    .QwQQAAAAAQQQA.
    .qQQwwQQQQQqqA.
    ..AqqQQQqqqAa..
    ..QQAAAAAAAAA-.
    ..QqQQqQqqAqA--
    .wQQqQQqqqAqAA-
    .QqqqqqqqAAAAa-
");
const BASTION: Sprite = sprite!(outlined "
    ...............
    wwQ...wwQ...wwQ
    wQqQQQwQqQQQwQq
    qqAaaaaaaaaaqqA
    QaAAAAAAAAAAAaq
    QaAAAAAAAAAAAaq
    QaAAAAAAAAAAAaq
    wwQAAAAAAAAAwwQ
    wQqAAAAAAAAAwQq
    wQqwwwQQQQQQwQq
    qqqqqqqqqqqqqqA
    .EEEeeeeeeeedd-
    .ImmmmmmmSSSSs-
    IImmmmmmmSSSSSs
    mSSSSSSSSSsssss
");

static PLATFORMS: [(Sprite, Dye); LEVELS as usize] = [
    (DECK, Dye::NONE),
    (TURRET, Dye::NONE),
    (BASTION, Dye::new("wI Qm qS As aN")),
    (BASTION, Dye::new("wY Qy qO Av an ER er dv Iw mT St sB")),
];

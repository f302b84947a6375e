//! The towers. The weapon shows the kind; the platform and the studs on its wall show the level.

mod weapons;

use crate::figure::{Picture, Pose, SIZE, SpriteCache};
use crate::layout::{FIELD, cell_area};
use crate::noise::towards;
use kit::palette::{CREAM, GOLD, INK};
use kit::{Canvas, Dye, Point, Rect, SCREEN, Sprite, sprite};
use towers::{CELL_PX, Heading, LEVELS, Tower, TowerKind};
use weapons::WEAPONS;

/// How far the weapon's pivot lies above the middle of the cell.
pub(crate) const PIVOT_HEIGHT: i32 = 2;
/// A pose is this much larger than a cell on each side.
const MARGIN: i32 = (SIZE - CELL_PX) / 2;

/// A tower of 17×17 pixels.
pub fn tower(canvas: &mut Canvas, kind: TowerKind, level: u8, heading: Heading, x: i32, y: i32) {
    paint(canvas, kind, level, heading, Point::new(x, y), 0);
}

/// A defence on the field.
pub fn towers(canvas: &mut Canvas, towers: &[Tower]) {
    canvas.clip(FIELD);
    for tower in towers {
        let area = cell_area(tower.cell);
        let recoil = tower.ticks_since_shot().is_some_and(|ticks| ticks < 4);
        paint(
            canvas,
            tower.kind,
            tower.level,
            tower.heading(),
            Point::new(area.x, area.y),
            recoil.into(),
        );
    }
    canvas.clip(SCREEN);
}

fn paint(
    canvas: &mut Canvas,
    kind: TowerKind,
    level: u8,
    heading: Heading,
    at: Point,
    recoil: i32,
) {
    let level = level.clamp(1, LEVELS);
    canvas.sprite(&platform(level), at.x, at.y);
    let kick = towards(heading.0.into(), -recoil);
    canvas.sprite(&weapon(kind, level, heading), at.x + kick.x - MARGIN, at.y + kick.y - MARGIN);

    let studs = i32::from(level);
    let plate = Rect::new(at.x + (CELL_PX - 3 * studs) / 2, at.y + 13, 3 * studs + 1, 4);
    canvas.fill(plate, INK);
    for stud in 0..studs {
        let stud = plate.inset(0, 1).column(1 + 3 * stud, 2);
        canvas.fill(stud, GOLD);
        canvas.dot(stud.x, stud.y, CREAM);
    }
}

fn platform(level: u8) -> Sprite {
    thread_local!(static DYED: SpriteCache = const { SpriteCache::new() });
    let (drawing, dye) = &PLATFORMS[usize::from(level - 1)];
    DYED.with(|dyed| dyed.get_or_make(level.into(), &|| dye.leak_copy(drawing)))
}

fn weapon(kind: TowerKind, level: u8, heading: Heading) -> Sprite {
    thread_local!(static POSES: SpriteCache = const { SpriteCache::new() });
    let heading = heading.0 % 16;
    let number =
        (kind.index() * PLATFORMS.len() + usize::from(level - 1)) * 16 + usize::from(heading);
    let origin = Point::new(SIZE / 2, SIZE / 2 - PIVOT_HEIGHT);
    let pose =
        Pose { heading: heading.into(), step: 0, origin, foreshortening: 4, dye: &Dye::NONE };
    POSES.with(|poses| {
        poses.pose(number, &|| Picture::of(WEAPONS[kind.index()], &pose).trimmed(MARGIN))
    })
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

//! The towers. The weapon shows the kind; the platform and the studs on its wall show the level.

use crate::figure::{Album, Part, Picture, Pose, SIZE};
use crate::layout::{FIELD, cell_area};
use crate::noise::towards;
use kit::palette::{CREAM, GOLD, INK};
use kit::{Canvas, Dye, Point, Rect, SCREEN, Sprite, sprite};
use towers::{CELL_PX, Heading, LEVELS, Tower, TowerKind};

/// How far the weapon's pivot lies above the middle of the cell.
pub(crate) const PIVOT_HEIGHT: i32 = 1;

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
    let (platform, dye) = &PLATFORMS[usize::from(level - 1)];
    canvas.sprite_dyed(platform, at.x, at.y, dye);
    let (kick, margin) = (towards(heading.0.into(), -recoil), (SIZE - CELL_PX) / 2);
    canvas.sprite(&weapon(kind, level, heading), at.x + kick.x - margin, at.y + kick.y - margin);

    let studs = i32::from(level);
    let plate = Rect::new(at.x + (CELL_PX - 3 * studs) / 2, at.y + 13, 3 * studs + 1, 4);
    canvas.fill(plate, INK);
    for stud in 0..studs {
        let stud = plate.inset(0, 1).column(1 + 3 * stud, 2);
        canvas.fill(stud, GOLD);
        canvas.dot(stud.x, stud.y, CREAM);
    }
}

fn weapon(kind: TowerKind, level: u8, heading: Heading) -> Sprite {
    thread_local!(static POSES: Album = const { Album::new() });
    let heading = heading.0 % 16;
    let number =
        (kind.index() * PLATFORMS.len() + usize::from(level - 1)) * 16 + usize::from(heading);
    let origin = Point::new(SIZE / 2, SIZE / 2 - PIVOT_HEIGHT);
    let pose =
        Pose { heading: heading.into(), step: 0, origin, foreshortening: 4, dye: &Dye::NONE };
    POSES.with(|poses| poses.pose(number, &|| Picture::of(WEAPONS[kind.index()], &pose)))
}

const DECK: Sprite = sprite!(outlined "
    ...............
    ...............
    ...JJJJJJJJJ...
    ..JtttttttttB..
    .JtBBBBBBBBBtB.
    .JtttttttttttB.
    .JtttttttttttB.
    .JBBBBBBBBBBBB.
    .JtttttttttttB.
    .JtttttttttttB.
    .BJBBBBBBBBBBb.
    .BbJJJJJJJJBbb.
    .BbBbBbBbBbbub.
    .BbBbBbBbBbbub-
    .-bBbBbBbBbbu--
");
const TURRET: Sprite = sprite!(outlined "
    ...............
    ...wQQQQQQQQ...
    .wQQqqqqqqqQQq.
    wQqAAAAAAAAAqQq
    QqAqqqqqqqqqqqq
    QqqqqqqqqqqqqqA
    QqqqqqqqqqqqqqA
    QqqqqqqqqqqqqqA
    QqqqqqqqqqqqqqA
    QQqqqqqqqqqqqQA
    qQQQqqqqqqqQQqA
    qqAQQQQQQQQqAAa
    QqqAqqqAqqAAAAa
    qAAqqAqqAAAaAaa
    -qqAqqqAqqAAaa-
");
const BASTION: Sprite = sprite!(outlined "
    wwQ...wwQ...wwQ
    wQq...wQq...wQq
    qqAQQQqqAQQQqqA
    QAAAAAAAAAAAAAq
    QAqqqqqqqqqqqqq
    QAqqqqqqqqqqqqq
    QAqqqqqqqqqqqqq
    QAqqqqqqqqqqqqq
    QAqqqqqqqqqqqqq
    wwQqqqqqqqqqwwQ
    wQqqqqqqqqqqwQq
    qqAQQQQQQQQQqqA
    eeeeeeeeeeeeedd
    qqAqqAqqAqqAAAa
    qAAAAAAAAAAAAaa
");

static PLATFORMS: [(Sprite, Dye); LEVELS as usize] = [
    (DECK, Dye::NONE),
    (TURRET, Dye::NONE),
    (BASTION, Dye::new("wI Qm qS As aN")),
    (BASTION, Dye::new("wY Qy qo Ab au eR dr")),
];

static WEAPONS: [&[Part]; TowerKind::COUNT] = [ARROW, CANNON, FLAK, FROST, SNIPER, TESLA];

const ARROW: &[Part] = &[Part::flat(
    [0, 1, 0],
    sprite!(
        "
    .....w.....
    ....wwI....
    ...RRTRR...
    .RRRrTrRRR.
    RRr..T..rRR
    Rr..bTb..rR
    .wwwbTbwww.
    ....bTb....
    ....BBB....
    ....bBb....
    ...........
"
    ),
)];

const CANNON: &[Part] = &[
    Part::flat(
        [0, 4, 0],
        sprite!(
            "
        mmmmm
        SSSSS
        NsSsN
        NsSsN
        NsSsN
    "
        ),
    ),
    Part::round(
        [0, -1, 0],
        sprite!(
            "
        ..sssN...
        .sSmssNN.
        sSwmSsNNn
        sSmSssNNn
        ssSssNNNn
        NsssNNNnn
        .NNNNNnn.
        ..nnnnn..
    "
        ),
    ),
];

const FLAK: &[Part] = &[
    Part::flat(
        [3, 1, 0],
        sprite!(
            "
        .R.
        RRR
        www
        wwI
        wwI
        III
        mmm
        R.R
        ...
    "
        ),
    )
    .paired(),
    Part::round(
        [0, -1, 1],
        sprite!(
            "
        .lGg.
        lGGgj
        GGgjf
        ggjjf
        .fff.
    "
        ),
    ),
];

const FROST: &[Part] = &[
    Part::flat(
        [0, 4, 0],
        sprite!(
            "
        iwi
        EiE
        eEe
        eEe
        eEe
    "
        ),
    ),
    Part::round(
        [0, 0, 1],
        sprite!(
            "
        ....w....
        ...wiE...
        ..wwiEe..
        i.wiiEe.E
        wEwiiEeie
        iEwiEEeEe
        iEiiEeeEe
        .EeiEeed.
        ..eeedd..
    "
        ),
    ),
];

const SNIPER: &[Part] = &[
    Part::flat(
        [0, 2, 0],
        sprite!(
            "
        .w.
        .I.
        .I.
        .I.
        yyy
        .m.
        .m.
        .m.
        BBB
        BBB
        bbb
    "
        ),
    ),
    Part::round(
        [0, -1, 1],
        sprite!(
            "
        ..CCc..
        .CwCcc.
        CCCcccp
        cCcccpp
        ykiykio
        .ccppp.
    "
        ),
    ),
];

const TESLA: &[Part] = &[
    Part::flat(
        [0, 4, 0],
        sprite!(
            "
        .w.
        YYY
        .y.
        yyy
        .O.
    "
        ),
    ),
    Part::round(
        [0, 0, 1],
        sprite!(
            "
        ..zzX..
        .zwzXX.
        .zzXXx.
        .XXXxx.
        ..xxx..
        .YyyOo.
        ..bbu..
        YyyyOOo
        .bbbuu.
    "
        ),
    ),
];

//! The races, as figures. A level shows in the crest and in the colour of all that is drawn red.

use crate::figure::{Album, Part, Picture, Pose, SIZE};
use kit::{Canvas, Dye, Point, Sprite, sprite};
use towers::{Heading, LEVELS, Race};

pub const ATTACKER_PX: i32 = SIZE;

/// `step` counts the frames of a walk or a wingbeat, of which there are four.
pub fn attacker(
    canvas: &mut Canvas,
    race: Race,
    level: u8,
    heading: Heading,
    step: u32,
    x: i32,
    y: i32,
) {
    canvas.sprite(&pose(race, level, heading, step), x, y);
}

/// What shows on an attacker besides its level.
#[derive(Clone, Copy)]
pub(crate) enum Condition {
    Well,
    Struck,
    Frozen,
}

static STRUCK: Dye = Dye::by_brightness("khwwwwww");
static FROZEN: Dye = Dye::by_brightness("kdeeEEiiw");

pub(crate) fn pose(race: Race, level: u8, heading: Heading, step: u32) -> Sprite {
    pose_in(Condition::Well, race, level, heading, step)
}

pub(crate) fn pose_in(
    condition: Condition,
    race: Race,
    level: u8,
    heading: Heading,
    step: u32,
) -> Sprite {
    thread_local!(static POSES: Album = const { Album::new() });
    let (level, heading, step) = (level.clamp(1, LEVELS), heading.0 % 16, step as usize % 4);
    let rank = usize::from(level - 1);
    let number = ((race.index() * LIVERIES.len() + rank) * 16 + usize::from(heading)) * 4 + step;
    let compose = || {
        let body = &BODIES[race.index()];
        let mut parts = body.parts.to_vec();
        parts.push(Part::round(body.crest, CRESTS[rank]));
        let origin = Point::new(SIZE / 2, 17);
        let (foreshortening, dye) = (body.foreshortening, &LIVERIES[rank]);
        let pose = Pose { heading: heading.into(), step, origin, foreshortening, dye };
        let mut picture = Picture::of(&parts, &pose);
        picture.cast_shadow(Point::new(origin.x, origin.y + 1), body.shadow);
        picture
    };
    POSES.with(|poses| {
        let well = || poses.pose(3 * number, &compose);
        match condition {
            Condition::Well => well(),
            Condition::Struck => poses.keep(3 * number + 1, &|| STRUCK.leak_copy(&well())),
            Condition::Frozen => poses.keep(3 * number + 2, &|| FROZEN.leak_copy(&well())),
        }
    })
}

struct Body {
    parts: &'static [Part],
    crest: [i8; 3],
    foreshortening: i32,
    shadow: i32,
}

static LIVERIES: [Dye; LEVELS as usize] =
    [Dye::NONE, Dye::new("hC Rc rp vn"), Dye::new("hz RX rx vn"), Dye::new("hY Ry ro vb")];

const CRESTS: [Sprite; LEVELS as usize] = [
    sprite!("."),
    sprite!(
        "
        .h.
        .R.
        SIS
    "
    ),
    sprite!(
        "
        w.....w
        w.....Q
        QQ...Qq
    "
    ),
    sprite!(
        "
        Y.Y.y
        YyyyO
        yOEOO
    "
    ),
];

static BODIES: [Body; Race::COUNT] = [
    Body { parts: GOBLIN, crest: [0, 0, 12], foreshortening: 2, shadow: 5 },
    Body { parts: WOLF, crest: [0, 3, 11], foreshortening: 2, shadow: 7 },
    Body { parts: ORC, crest: [0, 1, 15], foreshortening: 1, shadow: 6 },
    Body { parts: GOLEM, crest: [0, 2, 15], foreshortening: 1, shadow: 8 },
    Body { parts: BAT, crest: [0, 1, 13], foreshortening: 2, shadow: 4 },
    Body { parts: DRAGON, crest: [0, 4, 13], foreshortening: 1, shadow: 6 },
];

const GOBLIN: &[Part] = &[
    Part::views(
        [0, 0, 8],
        sprite!(
            "
        ...lllGG...|...lllGG...|...lllGG...|...lllGG...
        l.llGGGGG.G|l.llGGGGG.G|l.llGGGGG..|l.llGGGGG.G
        GlGwkGkwGGj|GlGGwkGwkj.|GllGGGwkG..|GlGGGGGGjGj
        .jGGGGGGjj.|.jGGGGGGGG.|.jGGGGGGGlG|.jGGGGGjjj.
        ..jGkwkGj..|..jGGkwkj..|..jjGGkwk..|..jGGGjjj..
        ...jGGjj...|...jGGjj...|...jjGGj...|...jjjjj...
    "
        ),
    ),
    Part::round(
        [0, 0, 3],
        sprite!(
            "
        .RRr.
        hRRRr
        RRRrr
        bbybb
    "
        ),
    ),
    Part::round([2, 0, 0], sprite!("Gj")).swinging(2).paired(),
    Part::round(
        [4, 2, 5],
        sprite!(
            "
        w
        I
        m
        B
        G
    "
        ),
    )
    .swinging(-1),
];

const WOLF_LEG: Sprite = sprite!(
    "
    Ss
    Ss
    Im
"
);
const WOLF_TRUNK: Sprite = sprite!(
    "
    .mmmS..
    mmSSSSs
    mSSSSss
    SSSssss
    .sssss.
"
);

const WOLF: &[Part] = &[
    Part::views(
        [0, 4, 7],
        sprite!(
            "
        .m.....S.|.m....S..|.m.S.....|.m.....S.
        .mm...Ss.|.mm..Ss..|.mmSs....|.mS...Ss.
        .mmmmSSs.|.mmmmSSs.|.mmmmS...|.mmmmSSs.
        .mykSkys.|.mSykSyk.|mmSSykmmk|.mSSSSss.
        ImSIIISsm|ImSSIIIIk|mSSIIIIIm|mSSSSSsss
        .IIIkImm.|.IIIIkwk.|.SIIkwkw.|.SSSssss.
        ...mhm...|...mmmm..|..mmmmm..|...sss...
    "
        ),
    ),
    Part::round(
        [0, 1, 5],
        sprite!(
            "
        .hRRRr.
        hRRRRrr
        RRRRrrr
        .Rrrrr.
        ..rrv..
    "
        ),
    ),
    Part::round([0, -2, 4], WOLF_TRUNK),
    Part::round([2, 2, 1], WOLF_LEG).swinging(2).paired(),
    Part::round([2, -3, 1], WOLF_LEG).swinging(-2).paired(),
    Part::round(
        [0, -6, 6],
        sprite!(
            "
        .m.
        mSs
        Sss
    "
        ),
    ),
    Part::round(
        [0, -8, 7],
        sprite!(
            "
        wI
        Im
    "
        ),
    ),
];

const ORC: &[Part] = &[
    Part::views(
        [0, 1, 11],
        sprite!(
            "
        .mImSs.|.mImSs.|.mImSs.|.mImSs.
        mImSSss|mImSSss|mImSSss|mImSSss
        sssssss|Sssssss|SSsssss|mSSSSss
        gykgkyj|ggykgyk|ssgggyk|sssssss
        wggggjw|jgwgggw|jgggwgg|jgggjjf
        wkkkkkw|jgwkkkw|jjggwkk|jjjjjff
        .ggjjj.|.jggjj.|.jjggj.|.......
    "
        ),
    ),
    Part::round(
        [0, 0, 5],
        sprite!(
            "
        .hRRRr.
        hRRRRrr
        RRRRRrr
        RRRRrrr
        bbbybbb
        .Rr.rr.
    "
        ),
    ),
    Part::round(
        [4, 0, 7],
        sprite!(
            "
        ImS
        mSs
        gjf
    "
        ),
    )
    .paired(),
    Part::round(
        [2, 0, 0],
        sprite!(
            "
        Bb.
        Bbb
    "
        ),
    )
    .swinging(2)
    .paired(),
    Part::round(
        [6, 2, 8],
        sprite!(
            "
    w.B.m
    ImBSS
    ImBSs
    I.b.s
    ..B..
    ..B..
    .ggj.
    ..b..
"
        ),
    )
    .swinging(-1),
    Part::round(
        [-5, 1, 4],
        sprite!(
            "
        .ImS.
        IBBbS
        mBybs
        Sbbbs
        .Sss.
    "
        ),
    )
    .swinging(1),
];

const GOLEM: &[Part] = &[
    Part::views(
        [0, 2, 12],
        sprite!(
            "
    .wQQQq.|.wQQQq.|.wQQQq.|.wQQQq.
    wQQQQQq|wQQQQQq|wQQQQQQ|QQQQqqq
    QaaQaaq|QQaaQaa|QQQaaQa|QQqqqqA
    QaiQiaA|QqaiQai|QqqaiQi|qqqqqAA
    qqqqqAA|qqqqqqA|Aqqqqqq|.AAAAA.
    .aaaaa.|.aaaaa.|.aaaaa.|.......
"
        ),
    ),
    Part::views(
        [0, 0, 7],
        sprite!(
            "
    ..lGGQQQq..|..lGGQQQq..|..lGGQQQq..|..lGGGQQq..
    .GGjQQQQqq.|.GGjQQQQqq.|.GGGjQQQqq.|.GGGjGjQqq.
    QQjQQQQqqqA|QQjQQQQqqqA|GGjQQQQqqqq|QGjQQjQqqqA
    QQQQQQqqqqA|QQQQQQqqqqA|QjQQQQqqqqA|QQQQAQqqqqA
    QQQQQRqqqAA|QQQQqqqRqAA|QQQQQqqqRqA|QQqqqAAqqAA
    qqAqRhRqAAA|qqAqqqRhRAA|qqAqqqqRhRA|qqqqqqAqqAA
    .qqAqRqAAA.|.qqAqqqRAA.|.qqAqqqARA.|.qqAqqqAAA.
    ..qqqqAAA..|..qqqqAAA..|..qqqqAAA..|..qqqqAAA..
    ...AAaaa...|...AAaaa...|...AAaaa...|...AAaaa...
"
        ),
    ),
    Part::round(
        [7, 0, 6],
        sprite!(
            "
    .lGj.
    GQjqA
    .qAa.
    .RRr.
    wQQqA
    QQqqA
    QAqAA
    .qAA.
"
        ),
    )
    .swinging(-1)
    .paired(),
    Part::round(
        [3, 0, 1],
        sprite!(
            "
    QqA
    QqA
    qAA
"
        ),
    )
    .swinging(2)
    .paired(),
];

const BAT: &[Part] = &[
    Part::views(
        [0, 1, 10],
        sprite!(
            "
    z.....X|z....X.|.z.X...|z.....X
    zX...Xx|zX..Xx.|.zXXx..|zX...Xx
    zzzXXXx|zzzXXXx|.zzzXX.|zzzXXXx
    XYkXkYx|XXYkXYk|zXXXYkX|XXXXXxx
    XXXXXxx|XXXXXXx|XXXXXXz|XXXXxxx
    .xwxwx.|.xxwxw.|.xxxwx.|.xxxxx.
    ..xxx..|..xxx..|.xxx...|..xxx..
"
        ),
    ),
    Part::round(
        [0, -1, 6],
        sprite!(
            "
    XXx
    x.x
"
        ),
    ),
    Part::wings(
        [0, 0, 8],
        0,
        sprite!(
            "
    ......zX..|..........|..........
    .....zXXX.|..........|..........
    .....XRxRX|..........|..........
    ....XRRxRX|.....zXX..|..........
    ....XRxRrx|....XXxXX.|..........
    ...XRRxrr.|XXXXRRxRRX|XXXXXz....
    XXXRrrx...|RRRRRrxRrx|RRRRXXX...
    rrrr......|rrrrr.xr.x|rrrRxRXX..
    ..........|...r.....x|...rxRRxX.
    ..........|..........|....xrRxr.
    ..........|..........|......rx..
    ..........|..........|.......x..
    ..........|..........|..........
"
        ),
    ),
];

const DRAGON: &[Part] = &[
    Part::views(
        [0, 5, 10],
        sprite!(
            "
    .w.....w.|w....w...|wQ.......|.w.....w.
    .QhRRRrQ.|.QhRRQr..|.QQhRR...|.QhRRRrQ.
    .hRRRRRr.|.hRRRRRr.|.hRRYkRRh|.hRRORRr.
    .RYkRkYr.|.RRYkRYk.|.RRRRRRRk|.RRRORrr.
    ..RhhRr..|.rRRRhhRR|.rRRkwkw.|..RrOrr..
    ..RkRkr..|..rrRkRkr|..rTTTT..|...rrr...
    ..wrrrw..|...wrrrw.|.........|.........
"
        ),
    ),
    Part::views(
        [0, 0, 6],
        sprite!(
            "
    .hRRRr.|.hRRRr.|..hRRRr|.hRORr.
    hRTTTrr|hRRTTTr|.hRRRRT|hRRyRrr
    RRtttrr|RRRtttr|hRRRRtt|RRRORrr
    RrTTTrr|RRrTTTr|RRRrTTT|RRRyrrr
    rRtttRr|rRRttRr|rRRrtt.|rRrOrrr
    .Rr.Rr.|.Rr.Rr.|.Rrr...|.Rr.rr.
    .ww.ww.|.ww.ww.|.rww...|.r...r.
"
        ),
    ),
    Part::round(
        [0, -4, 5],
        sprite!(
            "
    hRr
    Rrr
"
        ),
    ),
    Part::round(
        [0, -6, 4],
        sprite!(
            "
    hRr
    .r.
"
        ),
    ),
    Part::round(
        [0, -8, 6],
        sprite!(
            "
    .y.
    yOO
    .r.
"
        ),
    ),
    Part::wings(
        [2, -1, 9],
        1,
        sprite!(
            "
    ...wrr..|........|........
    ...ryYrr|........|........
    ..ryYrYr|........|........
    ..ryryy.|...wrrr.|........
    .ryyry..|..ryYYrr|........
    .ryrO...|.ryrryyr|..wrr...
    rOOr....|ryyyrO..|rrryYrr.
    rO......|rOO.....|ryyrryYr
    ........|........|.O.OO.rr
    ........|........|.......r
    ........|........|........
    ........|........|........
    ........|........|........
"
        ),
    ),
];

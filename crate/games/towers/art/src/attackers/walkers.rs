//! The parts of the races that walk and fight.

use crate::figure::Part;
use kit::{Sprite, sprite};

pub const GOBLIN: &[Part] = &[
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

pub const WOLF: &[Part] = &[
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

pub const ORC: &[Part] = &[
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

pub const GOLEM: &[Part] = &[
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

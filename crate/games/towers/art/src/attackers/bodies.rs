//! The parts that each race is made of.

use crate::figure::Part;
use kit::{Sprite, sprite};
use towers::Race;

pub struct Body {
    pub parts: &'static [Part],
    /// Where the crest that shows the level is pinned.
    pub crest: [i8; 3],
    pub foreshortening: i32,
    /// The radius of the shadow on the ground.
    pub shadow: i32,
}

pub static BODIES: [Body; Race::COUNT] = [
    Body { parts: GOBLIN, crest: [0, 0, 12], foreshortening: 2, shadow: 5 },
    Body { parts: WOLF, crest: [0, 3, 11], foreshortening: 2, shadow: 7 },
    Body { parts: ORC, crest: [0, 1, 15], foreshortening: 1, shadow: 6 },
    Body { parts: GOLEM, crest: [0, 2, 15], foreshortening: 1, shadow: 8 },
    Body { parts: BAT, crest: [0, 1, 13], foreshortening: 2, shadow: 4 },
    Body { parts: DRAGON, crest: [0, 4, 13], foreshortening: 1, shadow: 6 },
    Body { parts: GOBLIN, crest: [0, 0, 12], foreshortening: 2, shadow: 5 },
    Body { parts: GOBLIN, crest: [0, 0, 12], foreshortening: 2, shadow: 5 },
    Body { parts: GOBLIN, crest: [0, 0, 12], foreshortening: 2, shadow: 5 },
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

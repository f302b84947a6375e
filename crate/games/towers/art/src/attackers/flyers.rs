//! The parts of the races that fly.

use crate::figure::Part;
use kit::sprite;

pub const BAT: &[Part] = &[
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

pub const DRAGON: &[Part] = &[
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

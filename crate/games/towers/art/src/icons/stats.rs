//! Signs that stand beside numbers.

use kit::{Sprite, sprite};

// The top bar's, 11×11.

pub const HEART: Sprite = sprite!(outlined "
    .hhR.RRR.
    hwhRRRRRr
    hhRRRRRRr
    RRRRRRRRr
    RRRRRRRrr
    .RRRRRrr.
    ..RRRrr..
    ...Rrr...
    ....r....
");

pub const BLACK_HEART: Sprite = sprite!(
    "
    ..mmm.mmm..
    .mkkkmkkkm.
    mkSskkkkkkm
    mkskkkkkkkm
    mkkkkkkkkkm
    mkkkkkkkkkm
    .mkkkkkkkm.
    ..mkkkkkm..
    ...mkkkm...
    ....mkm....
    .....m.....
"
);

pub const DOLLAR: Sprite = sprite!(outlined "
    ....Y....
    ..YYYyyy.
    .Yy.y....
    .Yy.y....
    ..yyyyO..
    ....y.yO.
    ....y.yO.
    .yyyOOO..
    ....O....
");

pub const SWORD: Sprite = sprite!(outlined "
    .......ww
    ......wIm
    .....wIm.
    ....wIm..
    .y.wIm...
    .yyIm....
    ..yO.....
    .BbOO....
    yb.......
");

pub const SHIELD: Sprite = sprite!(outlined "
    wIIIIIImm
    IEEEyeeeS
    IEEEyeeeS
    IyyyYyyyS
    IEEEyeeeS
    .mEEyeeS.
    .mEEyeeS.
    ..mSySS..
    ....S....
");

// Small marks, 9×9.

pub const RANGE: Sprite = sprite!(outlined "
    ..CCC..
    .C...C.
    C..w..C
    C.wRw.C
    C..w..C
    .C...C.
    ..CCC..
");

pub const BLAST: Sprite = sprite!(outlined "
    O..O..O
    .OOyOO.
    .OyYyO.
    OyYwYyO
    .OyYyO.
    .OOyOO.
    O..O..O
");

// How the phones are linked, 9×9.

pub const LINK_DIRECT: Sprite = sprite!(outlined "
    ......l
    ......G
    ....l.G
    ....G.G
    ..l.G.G
    ..G.G.G
    G.G.G.G
");

pub const LINK_RELAY: Sprite = sprite!(outlined "
    ..YYy..
    ..Yyy..
    ..yyO..
    .y...y.
    .y...y.
    ww...ww
    mm...mm
");

pub const LINK_BLUETOOTH: Sprite = sprite!(outlined "
    ...iE..
    .E.i.E.
    ..EiE..
    ...w...
    ..EiE..
    .E.i.E.
    ...iE..
");

pub const LINK_LOST: Sprite = sprite!(outlined "
    R...R.s
    .R.R..s
    ..R...s
    .R.R..s
    R...R.s
    ......s
    s.s.s.s
");

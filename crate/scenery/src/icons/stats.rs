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

// A tower's or a race's figures, 9×9.

pub const DAMAGE: Sprite = sprite!(outlined "
    .....ww
    ....wIm
    y..wIm.
    .ywIm..
    ..ym...
    .B.O...
    y...O..
");

pub const RANGE: Sprite = sprite!(outlined "
    ..CCC..
    .C...C.
    C..w..C
    C.wRw.C
    C..w..C
    .C...C.
    ..CCC..
");

pub const RATE: Sprite = sprite!(outlined "
    ...YYy.
    ..YYy..
    .YYy...
    .YyyyyO
    ...yyO.
    ..yyO..
    ..yO...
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

pub const SLOW: Sprite = sprite!(outlined "
    .i.w.i.
    ii.i.ii
    ..EiE..
    wiiwiiw
    ..EiE..
    ii.i.ii
    .i.w.i.
");

pub const HEALTH: Sprite = sprite!(outlined "
    ..lGG..
    ..lGg..
    llGGGGG
    lGGGGGg
    GggGggg
    ..GGg..
    ..Ggg..
");

pub const SPEED: Sprite = sprite!(outlined "
    w..w...
    Ew.Ew..
    .Ew.Ew.
    ..Ei.Ei
    .Ee.Ee.
    Ee.Ee..
    e..e...
");

pub const GROUND: Sprite = sprite!(outlined "
    .JJtB..
    .JttB..
    .ttBB..
    .ttBB..
    .tttJJB
    .tttttB
    .bb.bbb
");

pub const AIR: Sprite = sprite!(outlined "
    .....ww
    ...wwwI
    .wwwIi.
    wwIIwwi
    wIwIii.
    wIiwi..
    Iii....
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

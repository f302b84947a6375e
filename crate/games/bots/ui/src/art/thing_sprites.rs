//! Bullets, fittings and the small icons of the status bar.

use kit::{Sprite, sprite};

/// Bullets fly right, with their point in the last column.
pub const SHOT: Sprite = sprite!(
    "
    ..OyY.
    oOyYww
    ..OyY.
    "
);

pub const DOUBLE_SHOT: Sprite = sprite!(
    "
    xXXzzww.
    .xXXzzw.
    ........
    .xXXzzw.
    xXXzzww.
    "
);

pub const LOW_MISSILE: Sprite = sprite!(
    "
    rR.......
    .rIwwwIR.
    .kmIIImRh
    .rSmmmSr.
    rr.......
    "
);

pub const HIGH_MISSILE: Sprite = sprite!(
    "
    gG.......
    .gllllGy.
    .kGGGGGyY
    .fggggfO.
    ff.......
    "
);

pub const FREEZE_RAY: [Sprite; 2] = [
    sprite!(
        "
        ......i.i.
        ..e.E..w..
        eEEiiiwwww
        ..e.E..w..
        ......i.i.
        "
    ),
    sprite!(
        "
        .......i..
        e..E..iwi.
        eeEEiiwwww
        e..E..iwi.
        .......i..
        "
    ),
];

pub const GIRDER: Sprite = sprite!(
    "
    YyyyyyyyyyyyyyyO
    OOOOOOOOOOOOOOOo
    kok..kookok..kok
    .kokkok..kokkok.
    bbbooobbbbbooobb
    "
);

pub const SPIKES: Sprite = sprite!(
    "
    ..w....w....w...
    ..wS...wS...wS..
    .kImk.kImk.kImk.
    .wImS.wImS.wImS.
    kImmSkImmSkImmSk
    kmmSskmmSskmmSsk
    rRRrrrRRrrrRRrrr
    vvvvvvvvvvvvvvvv
    "
);

/// At rest, then thrown open.
pub const SPRING: [Sprite; 2] = [
    sprite!(
        "
        .kkkkkkkkkkkkkk.
        klwwllllllllllGk
        kGGGGGGGGGGGGGgk
        .kkkkkkkkkkkkkk.
        ...kmIwwImSSk...
        ....kkSSsskk....
        ...kmIwwImSSk...
        .kAqQQqqqqqqAAk.
        "
    ),
    sprite!(
        "
        .kkkkkkkkkkkkkk.
        klwwllllllllllGk
        kGGGGGGGGGGGGGgk
        .kkkkkkkkkkkkkk.
        ...kmIwwkkk.....
        ....kkkkImSSk...
        ....kkwwIkkk....
        ...kmIkkk.......
        ....kkwwIkkk....
        .....kkkImSSk...
        ...kmIwwkkkk....
        .kAqQQqqqqqqAAk.
        "
    ),
];

pub const PADLOCK: Sprite = sprite!(
    "
    ...kkkk...
    ..kIIIIk..
    .kIkkkkmk.
    .kIk..kmk.
    kkkkkkkkkk
    kYyyyyyyOk
    kyyykkyyOk
    kyyykkyyOk
    kOOOOOOOok
    .kkkkkkkk.
    "
);

pub const ERASER: Sprite = sprite!(
    "
    ........kk....
    .......khhk...
    ......khhhhk..
    .....khhhhhRk.
    ....kwkhhhRRk.
    ...kwwwkhRRk..
    ..kwwwwwkRk...
    .kwwwwwmmk....
    .kwwwwmmk.....
    ..kwwmmk......
    ...kkkk.mm.m..
    "
);

pub const REPAIR: Sprite = sprite!(
    "
    ...kkkkk...
    .kkkSSSkkk.
    kwwwwwwwwIk
    kwwRRwRRwIk
    kwwRhRRRwIk
    kwwwRRRwwIk
    kIwwwRwwImk
    kmmmmmmmmSk
    .kkkkkkkkk.
    "
);

pub const HEART: Sprite = sprite!(
    "
    .kk.kk.
    kRRkRRk
    kRhRRRk
    kRRRRrk
    .kRRrk.
    ..krk..
    ...k...
    "
);

pub const BOT_HEAD: Sprite = sprite!(
    "
    ....R....
    .kkkSkkk.
    kIIIIImSk
    kIkRIkRSk
    kImmmmmSk
    kmkmkmkSk
    .kkkkkkk.
    "
);

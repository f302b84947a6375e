//! The bots, facing right, in parts that are combined into poses.

use kit::{Sprite, sprite};

pub const CLEANER: Sprite = sprite!(
    "
    .......kk.......
    ......kSSk......
    ....kkkkkkkk....
    ...kCCwwCCCCk...
    ..kCCwCCkkkkkk..
    ..kCCCCkwwkwwk..
    .kcCCCCkwkkwkkk.
    .kccCCCCkkkkkck.
    .kkkkkkkkkkkkkk.
    kSmIIIIImmmmmmSk
    kkkkkkkkkkkkkkkk
    "
);

pub const BRUSHES: [Sprite; 2] = [
    sprite!(
        "
        .kSk.yOyOyOyOyO.
        ..k..O.y.O.y.O.y
        "
    ),
    sprite!(
        "
        .kmk.OyOyOyOyOy.
        ..k.y.O.y.O.y.O.
        "
    ),
];

/// Asleep, then awake.
pub const CHASER: [Sprite; 2] = [
    sprite!(
        "
        ................
        ................
        .....kkkkkk.....
        ...kkzzXXXXkk...
        ..kzzXXXXXXXXk..
        ..kzXXXXXXXXXk..
        .kXXXXXkXXXXkXk.
        .kXXXXXXkkkkXXk.
        .kxXXXXXXXXXXxk.
        ..kxxXXXXXXxxk..
        ...kkxxxxxxkk...
        "
    ),
    sprite!(
        "
        ..k...k.........
        ..kwk.kwk.......
        ...kwkkwkkk.....
        .k.kkzzXXXXkk...
        kwkzzXXkkXXXXk..
        .kmzXXXkwkkkkkk.
        .kXXXXXkwwRRwk..
        .kXXXXXXkwRkwkk.
        .kxXXXXXXkkkkxk.
        ..kxxXXkwkwkwk..
        ...kkxxxkkkkk...
        "
    ),
];

pub const WHEEL: [Sprite; 2] = [
    sprite!(
        "
        ....kAAqAAAk....
        ....kAqQqAAk....
        .....kAqAAk.....
        ......kkkk......
        "
    ),
    sprite!(
        "
        ....kAAAAqAk....
        ....kAAqQqAk....
        .....kAAqAk.....
        ......kkkk......
        "
    ),
];

pub const RED_WALKER: Sprite = sprite!(
    "
    ...kkkkkkk......
    ..khhhRRRRkk....
    .khRRRRkkkkkk...
    .kRRRRkYYyyOk...
    .kRRRRRkkkkkk...
    .krRRRRRRRRrk...
    .krrRRRRRRrrk...
    ..krrrrrrrrk....
    ...kkkAAkkk.....
    "
);

pub const BLUE_WALKER: Sprite = sprite!(
    "
    .kk..kkkkkk.....
    kiEkkiiiEEEkk...
    kEekiEEkkkkkkk..
    kEekEEkRwkRwkk..
    kEekEEEkkkkkkk..
    kedkeEEEEEEEek..
    kedkeeEyEyEeek..
    .kkkdeeeeeedk...
    ...kkkAAkkkk....
    "
);

pub const WALKER_LEGS: [Sprite; 4] = [
    sprite!(
        "
        ....kSAAmk......
        ...kSk.kmIk.....
        ..kSk...kmIk....
        ..kSk....kmk....
        .kSk.....kmkk...
        .kSSSk...kIIIk..
        "
    ),
    sprite!(
        "
        ....kSAAmk......
        ....kSkmIk......
        ...kSkmIk.......
        ...kSSkmk.......
        ....kkkmkk......
        ......kIIIk.....
        "
    ),
    sprite!(
        "
        ....kmAASk......
        ...kImkkSSk.....
        ..kImk..kSSk....
        ..kmk....kSk....
        .kmk.....kSkk...
        .kIIIk...kSSSk..
        "
    ),
    sprite!(
        "
        ....kmAASk......
        ....kmISSk......
        ...kImkSk.......
        ...kIIkSk.......
        ....kkkSkk......
        ......kSSSk.....
        "
    ),
];

pub const CANNON: Sprite = sprite!(
    "
    kkkkkkkk
    kQQQQqAk
    kqqqqAak
    kkkkkkkk
    "
);

pub const BLOCKER: Sprite = sprite!(
    "
    .kkkkkkkkkkkkkk.
    kwIIIIIIIIIIIImk
    kyykkyykkyykkyyk
    kykkyykkyykkyykk
    kmmmmmmmmmmmmmSk
    kmSkkkkkkkkkkSsk
    kmSknnnnnnnnkSsk
    kmSknnnnnnnnkSsk
    kmSknnnnnnnnkSsk
    kmSknnnnnnnnkSsk
    kmSknnnnnnnnkSsk
    kSSkkkkkkkkkkSsk
    kssssssssssssssk
    .kkAAkkkkkkAAkk.
    "
);

pub const CHEVRON: Sprite = sprite!(
    "
    ww..
    .ww.
    ..ww
    .ww.
    ww..
    "
);

pub const GUN_BASE: Sprite = sprite!(
    "
    .kkkkkkkkkkkkkk.
    kQQQQQQQQQQQQqAk
    kAqAAAAAAAAAAqak
    "
);

pub const GUN_HOOD: Sprite = sprite!(
    "
    .....kkkkkk.....
    ...kkQwwQQqkk...
    ..kQwQQQQQqqAk..
    ..kQQQQQQqqqAk..
    .kQQQqqqqqqqAAk.
    .kqqqqqqqqqAAAk.
    .kkkkkkkkkkkkkk.
    "
);

pub const ALARM: Sprite = sprite!(
    "
    kkkk
    kRRk
    kRRk
    kRRk
    kkkk
    kRRk
    kkkk
    "
);

pub const TURNING: Sprite = sprite!(
    "
    ...kk.....
    ..kyk.....
    .kyykkkkk.
    kyYYYYYyyk
    .kyykkkkyk
    ..kyk.kyyk
    ...kk..kk.
    "
);

pub const SNORE: Sprite = sprite!(
    "
    mmmm
    ..m.
    .m..
    mmmm
    "
);

pub const WRECK: Sprite = sprite!(
    "
    ......kk........
    ..kk.kAqk..kk...
    .kAqkkaAAkkqAk..
    kaaAAaoaaAAaaak.
    "
);

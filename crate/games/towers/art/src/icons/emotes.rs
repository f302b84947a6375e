//! The faces that players can send each other, 15×15.

use kit::{Sprite, sprite};

/// Hello, well played, laughing, shocked, angry and thinking.
pub const EMOTES: [Sprite; 6] = [
    sprite!(outlined "
        ....YYYYy....
        ..YYyyyyyy...
        .YwyyyyyyyO..
        .YykyyykyyO.w
        YyykyyykyywYw
        YyykyyykyyYYY
        Yhyyyyyyy.YYy
        yykyyyyyk.yyO
        yyykkkkkyO.O.
        .yyykRkyyOo..
        .OyyyyyyOOo..
        ..OOyyOOoo...
        ....Oooo.....
    "),
    sprite!(outlined "
        ....YYYYy....
        ..YYyyyyyyO..
        .YwyyyyyyyyO.
        kkkkkkkkkkkkk
        YkwSkkykwSkkO
        YkSkkkykSkkkO
        YykkkyyykkkyO
        yyyyyyyyyyyOo
        yyyyyyyyykyOo
        .yyykkkkkyOo.
        .OyyyyyyyOOo.
        ..OOyyyOOoo..
        ....Ooooo....
    "),
    sprite!(outlined "
        ....YYYYy....
        ..YYyyyyyyO..
        .YwyyyyyyyyO.
        .YkkyyyyykkO.
        YyyykyyykyyyO
        iEkkyyyyykkiE
        EyyyyyyyyyyyE
        yykkkkkkkkkOo
        yykwwwwwwwkOo
        .yykvvvvvkOo.
        .OyykRRRkOOo.
        ..OOykkkOoo..
        ....Ooooo....
    "),
    sprite!(outlined "
        ....iiiiE....
        ..iiiiiiiEE..
        .YYYYYYYYYyO.
        .YwwwyyywwwO.
        YywkwyyywkwyO
        YywwwyyywwwyO
        YyyyyyyyyyyyO
        yyyyykkkyyyOo
        yyyykvvvkyyOo
        .yyykvvvkyOo.
        .OyykvRvkOOo.
        ..OOykkkOoo..
        ....Ooooo....
    "),
    sprite!(outlined "
        ....hhhhR....
        ..hhRRRRRRr..
        .hwRRRRRRRRr.
        .hkkRRRRRkkr.
        hRRkkkRkkkRRr
        hRRwwkRkwwRRr
        hRRwkRRRkwRRr
        RRRRRRRRRRRrr
        RRRkkkkkkkRrv
        .RRkwwkwwkrv.
        .rRkkkkkkkrv.
        ..rrRRRrrvv..
        ....rvvvv....
    "),
    sprite!(outlined "
        ....YYYYy....
        ..YYyyykkkO..
        .YwyyyyyyykO.
        .YkkkyyywkyO.
        YyyyyyyywkyyO
        YyywkyyywwyyO
        YyywwyyyyyyyO
        yyyyyyyyyyyOo
        yyyyykkkkyyOo
        .bwbyyyyyyOo.
        bYYwwwwbyOOo.
        bYYYybbOOoo..
        .yyOb.ooo....
    "),
];

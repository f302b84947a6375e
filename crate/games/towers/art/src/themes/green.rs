//! The themes in which things grow.

use super::Theme;
use kit::palette::*;
use kit::sprite;

pub static MEADOW: Theme = Theme {
    ground: GRASS,
    patch: [MOSS, MOSS, GRASS, GRASS],
    patch_size: [26, 18],
    verge: LEAF,
    road: [DUNE, SAND, TAN, CLAY],
    paving: None,
    ornaments: &[
        sprite!(
            "
            G...G
            G.G.G
            .-G-.
        "
        ),
        sprite!(
            "
            .G..
            .G.G
            G-.-
        "
        ),
        sprite!(
            "
            .w.....
            wyw....
            .w...w.
            .-..wyw
            .....w.
            .....-.
        "
        ),
        sprite!(
            "
            ...Y..
            Y..-..
            -....Y
            ..Y..-
            ..-...
        "
        ),
        sprite!(
            "
            .h...
            hYh..
            .h..h
            G-G.-
        "
        ),
        sprite!(
            "
            .Rw...
            wRRr..
            .QQ.Rr
            .--.Q-
        "
        ),
    ],
};

pub static SWAMP: Theme = Theme {
    ground: PINE,
    patch: [TEAL, NIGHT, FOREST, MINT],
    patch_size: [24, 13],
    verge: MOSS,
    road: [CLAY, TAN, BARK, UMBER],
    paving: Some([14, 3]),
    ornaments: &[
        sprite!(
            "
            ..B..
            B.B..
            B.g.B
            g.g.g
            .-g-.
        "
        ),
        sprite!(
            "
            .ccc...
            c...cc.
        "
        ),
        sprite!(
            "
            .Gg..
            GGggj
            .gj..
        "
        ),
        sprite!(
            "
            ..h..
            .hwh.
            GgYgj
            .gjj.
        "
        ),
        sprite!(
            "
            Y....
            ....l
            ..Y..
        "
        ),
        sprite!(
            "
            .zX..
            zXXx.
            .Q.zX
            .-.Q-
        "
        ),
    ],
};

pub static WOODS: Theme = Theme {
    ground: MOSS,
    patch: [PINE, FOREST, FOREST, FOREST],
    patch_size: [17, 15],
    verge: GRASS,
    road: [CLAY, TAN, BARK, BARK],
    paving: None,
    ornaments: &[
        sprite!(
            "
            G..G..G
            .G.G.G.
            ..gGg..
            ..---..
        "
        ),
        sprite!(
            "
            O....
            ...o.
            .y...
            ....O
        "
        ),
        sprite!(
            "
            ...G...
            ..Ggf..
            ..gfp..
            .Ggffp.
            Gggffpp
            ..-b---
        "
        ),
        sprite!(
            "
            ..G..
            .Ggf.
            Ggffp
            .-b--
        "
        ),
        sprite!(
            "
            .RwR.
            wRRRr
            ..Q..
            .-Q--
        "
        ),
        sprite!(
            "
            .tTt.
            tBtBb
            Bbbbu
            -----
        "
        ),
    ],
};

pub static RUINS: Theme = Theme {
    ground: PEBBLE,
    patch: [MOSS, GRASS, STONE, FOREST],
    patch_size: [19, 14],
    verge: STONE,
    road: [BONE, WHITE, PEBBLE, PEBBLE],
    paving: Some([9, 6]),
    ornaments: &[
        sprite!(
            "
            A....
            .AA..
            ...A.
            ...AA
        "
        ),
        sprite!(
            "
            QQQ.QQ
            ---.--
            .QQQ..
            .---..
        "
        ),
        sprite!(
            "
            G.G
            .g.
            .-.
        "
        ),
        sprite!(
            "
            .wQ.
            wQQq
            wQqA
            wQqA
            ----
        "
        ),
        sprite!(
            "
            wQQQQq.
            QqQqqA-
            .------
        "
        ),
        sprite!(
            "
            .y.
            y-y
            .y.
        "
        ),
    ],
};

//! The themes of sand, snow and ash.

use super::Theme;
use kit::palette::*;
use kit::sprite;

pub static DESERT: Theme = Theme {
    ground: DUNE,
    patch: [SAND, SAND, TAN, TAN],
    patch_size: [44, 13],
    verge: TAN,
    road: [CLAY, TAN, BARK, BARK],
    paving: Some([8, 6]),
    ornaments: &[
        sprite!(
            "
            .---...
            -...--.
        "
        ),
        sprite!(
            "
            B.t.B
            .BtB.
            .---.
        "
        ),
        sprite!(
            "
            wQ...
            Qq..Q
            --..-
        "
        ),
        sprite!(
            "
            ..h..
            .Ggj.
            .Gjf-
            ..---
        "
        ),
        sprite!(
            "
            w.....w
            wwwwwww
            .-bwb-.
            ..www..
            ..-w-..
        "
        ),
        sprite!(
            "
            .w.w.w.
            wwwwwww
            -w-w-w-
            .-.-.-.
        "
        ),
    ],
};

pub static SNOWFIELD: Theme = Theme {
    ground: SNOW,
    patch: [WHITE, WHITE, MIST, ICE],
    patch_size: [30, 20],
    verge: WHITE,
    road: [STEEL, MIST, SLATE, SLATE],
    paving: Some([6, 5]),
    ornaments: &[
        sprite!(
            "
            .i.
            iwi
            .i.
        "
        ),
        sprite!(
            "
            -.......
            ...-....
            .-...-..
            ....-..-
        "
        ),
        sprite!(
            "
            ..ww.
            wwww-
            .---.
        "
        ),
        sprite!(
            "
            .ww..
            wwSm.
            SSss-
            .----
        "
        ),
        sprite!(
            "
            ..w..
            .wcf.
            .cfp.
            wwcfp
            .-b--
        "
        ),
        sprite!(
            "
            R.f.R
            .fRf.
            .---.
        "
        ),
    ],
};

pub static VOLCANO: Theme = Theme {
    ground: ASH,
    patch: [UMBER, UMBER, BLOOD, ORANGE],
    patch_size: [22, 16],
    verge: RUST,
    road: [STONE, PEBBLE, ASH, ASH],
    paving: Some([9, 8]),
    ornaments: &[
        sprite!(
            "
            AA...
            --..A
            ....-
        "
        ),
        sprite!(
            "
            v......v
            .rr..rv.
            ..voOr..
            ....r...
            ...v....
        "
        ),
        sprite!(
            "
            o...
            ...O
            .r..
        "
        ),
        sprite!(
            "
            ...v.
            ..r..
            vor..
            ..ro.
            ....v
        "
        ),
        sprite!(
            "
            .z...
            .X.z.
            XXxX.
            -----
        "
        ),
        sprite!(
            "
            .qA..
            qAAA.
            AAaa-
            .----
        "
        ),
    ],
};

pub static COAST: Theme = Theme {
    ground: SAND,
    patch: [ICE, WHITE, WHITE, SKY],
    patch_size: [40, 22],
    verge: DUNE,
    road: [TAN, DUNE, CLAY, BARK],
    paving: Some([3, 17]),
    ornaments: &[
        sprite!(
            "
            .JJ...
            J..JJ.
        "
        ),
        sprite!(
            "
            G.g.G
            .GgG.
            .---.
        "
        ),
        sprite!(
            "
            ..O..
            OOyOO
            .OOO.
            .o.o.
        "
        ),
        sprite!(
            "
            .hwh.
            hwhwh
            .hhh.
            .-h--
        "
        ),
        sprite!(
            "
            R...R
            .RRR.
            rRrRr
            .---.
        "
        ),
        sprite!(
            "
            BB.....
            .tBBBb.
            ..---b-
        "
        ),
    ],
};

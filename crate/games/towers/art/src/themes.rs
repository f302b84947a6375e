//! The colours and ornaments of each map.

use kit::palette::*;
use kit::{Color, Sprite, sprite};
use towers::MapKind;

pub struct Theme {
    pub ground: Color,
    /// Higher ground, the line along its upper edge, and two colours for its lower edge.
    pub patch: [Color; 4],
    /// The width and height of a typical patch.
    pub patch_size: [i32; 2],
    /// The ground's last pixel beside the road.
    pub verge: Color,
    /// The road's surface, its lighter and its darker spots, and the bank's shadow on it.
    pub road: [Color; 4],
    /// The width and height of a paving stone; a road without them is dirt.
    pub paving: Option<[i32; 2]>,
    /// Small and without outlines, so that none seems to be in a tower's way. The first of them
    /// is the most common.
    pub ornaments: &'static [Sprite],
}

pub fn theme(map: MapKind) -> &'static Theme {
    match map {
        MapKind::Meadow => &MEADOW,
        MapKind::Desert => &DESERT,
        MapKind::Snow => &SNOWFIELD,
        MapKind::Volcano => &VOLCANO,
        _ => &MEADOW,
    }
}

static MEADOW: Theme = Theme {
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

static DESERT: Theme = Theme {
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

static SNOWFIELD: Theme = Theme {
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

static VOLCANO: Theme = Theme {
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

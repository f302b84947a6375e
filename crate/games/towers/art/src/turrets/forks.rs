//! The weapon of each fork. It keeps the colours of its kind of tower, in a shape of its own.

use crate::figure::Part;
use kit::sprite;
use towers::Fork;

pub static FORKS: [&[Part]; Fork::COUNT] = [
    VOLLEY, BALLISTA, MORTAR, FIREPOT, BARRAGE, NET, BLIZZARD, SHATTER, HUNTER, SLAYER, STORM, BEAM,
];

const VOLLEY: &[Part] = &[
    Part::flat(
        [0, 0, 0],
        sprite!(
            "
        ...hhhhh...
        .hhRRRRRhh.
        hRRRRRRRRRh
        RRrr.T.rrRR
        Rr...T...rR
        ....JJJ....
        ....ttt....
    "
        ),
    ),
    Part::round(
        [0, 6, 0],
        sprite!(
            "
        .w.
        wwI
        .m.
    "
        ),
    ),
    Part::round(
        [5, 4, 0],
        sprite!(
            "
        .w.
        wwI
        .m.
    "
        ),
    )
    .paired(),
];

const BALLISTA: &[Part] = &[
    Part::flat(
        [0, 0, 0],
        sprite!(
            "
        ...wIIIIIw...
        .wImSSSSSmIw.
        wIS.......SIw
        IS.........SI
        RR.........RR
        ..T.......T..
        ....T...T....
        .............
    "
        ),
    ),
    Part::flat(
        [0, 1, 0],
        sprite!(
            "
        ..w..
        .wwI.
        wwwIm
        .BtB.
        .BtB.
        .BtB.
        .BtB.
        .BtB.
        .BtB.
        RRtRR
        RRtRR
        R...R
    "
        ),
    ),
];

const MORTAR: &[Part] = &[
    Part::round(
        [0, -1, 0],
        sprite!(
            "
        .mmSSSSss..
        mwmSSSssNN.
        mmSSSsssNNn
        SSSssssNNNn
        ssssNNNNNnn
        .NNNNNNnnn.
    "
        ),
    ),
    Part::round(
        [0, 2, 2],
        sprite!(
            "
        ..wwIII..
        .wInnnIm.
        wInkkknIm
        wnkkkkknm
        IInkkknmS
        .ImnnnmS.
        ..mmmSS..
    "
        ),
    ),
];

const FIREPOT: &[Part] = &[
    Part::flat(
        [0, 4, 0],
        sprite!(
            "
        OOO
        ooo
        sSs
        sSs
    "
        ),
    ),
    Part::round(
        [0, -1, 1],
        sprite!(
            "
        ....R......
        ...RO...R..
        .R.OyR.RO..
        .OROYyROyR.
        .OyYwYyYyO.
        mmyYwwwYySs
        SmmmmSSSSsN
        .SSsssNNNn.
        .sssNNNNnn.
        ..NNNNnnn..
    "
        ),
    ),
];

const BARRAGE: &[Part] = &[Part::flat(
    [0, 1, 0],
    sprite!(
        "
        RR.RRR.RR
        ww.www.ww
        ww.www.ww
        mm.mmm.mm
        YYYYYYYYY
        OOOOOOOOO
        OkOkOkOkO
        OOOOOOOOO
        ooooooooo
    "
    ),
)];

const NET: &[Part] = &[
    Part::round(
        [0, -2, 0],
        sprite!(
            "
        .YYyy..
        YOOOOoo
        OOwOOob
        OOOOoob
        .oobbb.
    "
        ),
    ),
    Part::round(
        [0, 3, 0],
        sprite!(
            "
        ..wwwww..
        .wnTnTnI.
        wnnTnTnnI
        wTTTTTTTI
        wnnTnTnnm
        ITTTTTTTm
        InnTnTnnm
        .InTnTnm.
        ..mmmmm..
    "
        ),
    ),
];

const BLIZZARD: &[Part] = &[
    Part::round(
        [0, 0, 0],
        sprite!(
            "
        .....w.....
        ...w.w.w...
        .w..www..i.
        ..w.EwE.i..
        .wwEEwEEii.
        wwwwwwiiiii
        .wwEEiEEii.
        ..w.EiE.i..
        .i..iii..E.
        ...i.i.E...
        .....i.....
    "
        ),
    ),
    Part::round(
        [0, 6, 0],
        sprite!(
            "
        .E.
        EwE
        .e.
    "
        ),
    ),
];

const SHATTER: &[Part] = &[
    Part::round(
        [0, -2, 0],
        sprite!(
            "
        .EEee..
        EiEeedd
        EEeeedd
        .eeddd.
    "
        ),
    ),
    Part::flat(
        [0, 1, 0],
        sprite!(
            "
        .....w.....
        .....w.....
        ....wiE....
        w...wiE...w
        wi..wiE..wE
        wiE.wiE.wiE
        .iEwiiEeiE.
        ..EeizEee..
        ...ezXze...
        ....eXe....
        ...........
    "
        ),
    ),
];

const HUNTER: &[Part] = &[
    Part::flat(
        [0, 4, 0],
        sprite!(
            "
        wI
        wI
        wI
        BB
        BB
        BB
    "
        ),
    ),
    Part::round(
        [0, -1, 0],
        sprite!(
            "
        ....l...R
        ...lGg.Rh
        ..lGGggR.
        .lGGGggj.
        lGGGGggjj
        .kkkkkkk.
        .kYYkYYk.
        .GGGggjj.
        ..ggjjf..
    "
        ),
    ),
];

const SLAYER: &[Part] = &[
    Part::flat(
        [0, 4, 0],
        sprite!(
            "
        ..w..
        .wwI.
        wwwIm
        w.I.m
        .RRR.
        .CCc.
        .CCc.
    "
        ),
    ),
    Part::round(
        [0, -2, 0],
        sprite!(
            "
        w.......I
        wI.CCc.Im
        .wCCCccm.
        .CwwwwIc.
        .wkkwkkI.
        .wkRwkRm.
        ..wwkIm..
        ..wkwkm..
    "
        ),
    ),
];

const STORM: &[Part] = &[
    Part::round(
        [0, 0, 1],
        sprite!(
            "
        ...zzz.....
        ..zwwzX.zX.
        .zwzzzXzzXX
        zzzzzXXXXXx
        zXXXXXYYXxx
        .XxxxYYxxx.
        ....YwYY...
        .....YY....
        ....YY.....
        ....Y......
    "
        ),
    ),
    Part::round(
        [0, 6, 0],
        sprite!(
            "
        .w.
        wwY
        .Y.
    "
        ),
    ),
];

const BEAM: &[Part] = &[
    Part::flat(
        [0, 4, 0],
        sprite!(
            "
        h...h
        hwwwh
        .mmm.
        .SSS.
        .SSS.
    "
        ),
    ),
    Part::round(
        [0, -1, 0],
        sprite!(
            "
        ..zzzXX..
        .zwzzXXx.
        zzkkkkkXx
        zkhwhRRkx
        zkRhRRrkx
        XkRRRrrkx
        XXkkkkkxx
        .XXxxxxx.
        ..xxxxx..
    "
        ),
    ),
];

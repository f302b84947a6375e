//! The weapon of each kind of tower.

use crate::figure::Part;
use kit::sprite;
use towers::TowerKind;

pub static WEAPONS: [&[Part]; TowerKind::COUNT] = [ARROW, CANNON, FLAK, FROST, SNIPER, TESLA];

const ARROW: &[Part] = &[
    Part::flat(
        [0, 0, 0],
        sprite!(
            "
    ....hhh....
    ..hhRRRhh..
    .hRRr.rRRh.
    hRr.....rRh
    Rr.......rR
    ...........
    ...........
"
        ),
    ),
    Part::flat(
        [0, 0, 0],
        sprite!(
            "
    ...
    ...
    .T.
    .T.
    .T.
    .T.
    TTT
    JJJ
    ttt
"
        ),
    ),
    Part::round(
        [0, 5, 0],
        sprite!(
            "
    .w.
    wwI
    .m.
"
        ),
    ),
];

const CANNON: &[Part] = &[
    Part::flat(
        [0, 4, 0],
        sprite!(
            "
    IIIII
    mmmmm
    .SSS.
    sSSSs
    sSSSs
"
        ),
    ),
    Part::round(
        [0, -1, 0],
        sprite!(
            "
    ..SSSs...
    .SmISssN.
    SmwISssNN
    SmmSSssNN
    sSSsssNNn
    ssssNNNnn
    .NNNNNnn.
    ..nnnnn..
"
        ),
    ),
];

const FLAK: &[Part] = &[
    Part::flat(
        [2, 3, 0],
        sprite!(
            "
    ww.
    ww.
    mm.
    mm.
    mm.
    SS.
    SS.
"
        ),
    )
    .paired(),
    Part::round(
        [0, -1, 0],
        sprite!(
            "
    ..YYYyy..
    .YOOOOOo.
    yOOOwOOoo
    yOOwwwOob
    yOwOwOwob
    OOOOOOoob
    .oooobbb.
"
        ),
    ),
];

const FROST: &[Part] = &[
    Part::flat(
        [0, 4, 0],
        sprite!(
            "
    www
    www
    eee
    eee
    eee
"
        ),
    ),
    Part::round(
        [0, -1, 0],
        sprite!(
            "
    ....w....
    ...wiE...
    ..wwiEe..
    i.wiiEe.E
    wEwiiEeie
    iEwiEEeEe
    iEiiEeeEe
    .EeiEeed.
    ..eeedd..
"
        ),
    ),
];

const SNIPER: &[Part] = &[
    Part::flat(
        [0, 4, 0],
        sprite!(
            "
    wI
    wI
    wI
    wI
    wI
    CC
    CC
"
        ),
    ),
    Part::round(
        [0, -1, 0],
        sprite!(
            "
    ...C...
    ..CCc..
    .CwCcc.
    CCCCccp
    .kYkYk.
    CCCcccp
    .ccppp.
"
        ),
    ),
];

const TESLA: &[Part] = &[
    Part::flat(
        [0, 3, 0],
        sprite!(
            "
    Im
    Im
    Im
"
        ),
    ),
    Part::round(
        [0, 5, 0],
        sprite!(
            "
    .w.
    wwY
    .Y.
"
        ),
    ),
    Part::round(
        [0, 0, 0],
        sprite!(
            "
    ...zzX...
    ..zwzXX..
    ..zzzXX..
    ..XXXXx..
    ...xxx...
    .wzzzzXX.
    ...xxx...
    wzzzzzXXX
    .XXXxxxx.
"
        ),
    ),
];

//! The parts of the races that heal, split and sabotage.

use crate::figure::Part;
use kit::sprite;

pub const SHAMAN: &[Part] = &[
    Part::views(
        [0, 1, 11],
        sprite!(
            "
        ...w...|..w....|.w.....|...w...
        ..wwI..|.wwwI..|.wwwI..|..wwI..
        .wwwIm.|.wwwIIm|.wwwIIm|.wwIIm.
        wwnnnIm|wwwnnnI|wwwInnn|wwwIImm
        wnlnlnm|wwnlnln|wwIInln|wwIIImm
        InnnnnS|Iwnnnnn|IIImnnn|IIIImmS
        .RRRRr.|.RRRRr.|.RRRRr.|.RRRrr.
    "
        ),
    ),
    Part::views(
        [0, 0, 4],
        sprite!(
            "
        ..wwIIm..|..wwIIm..|..wwIIm..|..wwIIm..
        .wwwgIIm.|.wwwIgIm.|.wwwIIgm.|.wwwgIIm.
        .wwgggIm.|.wwwgggm.|.wwwIggg.|.wwgggIm.
        wwwwgIImm|wwwwIgImm|wwwwIIgmm|wwwwgIImm
        wwwwIIImm|wwwwIIImm|wwwwIIImm|wwwwIIImm
        hRRRRRrrr|hRRRRRrrr|hRRRRRrrr|hRRRRRrrr
    "
        ),
    ),
    Part::round([2, 0, 0], sprite!("Bb")).swinging(2).paired(),
    Part::round(
        [6, 1, 8],
        sprite!(
            "
        ..lG..
        ..lG..
        llwlGG
        GGlGgg
        ..Gg..
        ..Gg..
        ..B...
        ..B...
        ..t...
        ..B...
        ..B...
        ..b...
    "
        ),
    )
    .swinging(-1),
];

pub const SLIME: &[Part] = &[
    Part::views(
        [0, 0, 4],
        sprite!(
            "
        ....CCCCC....|....CCCCC....|...CCCCC.....|....CCCCC....
        ..CCiiCCCCc..|..CCiiCCCCc..|..CCiiCCCCc..|..CCiiCCCCc..
        .CCwiCCCCCCc.|.CCwiCCCCCCc.|.CCwiCCCCCCc.|.CCwiCCCCCCc.
        .CiCCCCCCCCc.|.CiCCCCCCCCc.|.CiCCCCCCCCC.|.CiCCCCCCCCc.
        CCCwkCCCwkCcc|CCCCCwkCCwkcc|CCCCCCCCCwkCc|CCCCCpppCCCcc
        CCCkkCCCkkCcc|CCCCCkkCCkkcc|CCCpppCCCkkCc|CCCCphRRpCCcc
        CCCCCCCCCCCcc|CCCCCCCCCCCcc|CCphRRpCCCCcc|CCCCpRRrpCccc
        CCCCphRRpCccc|CCCCCphRRpccc|CCpRRrpCCCppp|CCCCCpppCcccc
        cCCCCpRrpcccc|cCCCCCpRrpccc|cCCpppCCCcccc|cCCCCCCCccccc
        .cccccppcccp.|.ccccccppccp.|.ccccccccccp.|.ccccccccccp.
    "
        ),
    ),
    Part::round(
        [0, -1, 0],
        sprite!(
            "
        .CCCCCCCCCcccc.
        CCcccccccccccpp
    "
        ),
    )
    .swinging(1),
];

pub const SMALL_SLIME: &[Part] = &[
    Part::views(
        [0, 0, 2],
        sprite!(
            "
        ..CCC..|..CCC..|.CCC...|..CCC..
        .CwCCc.|.CwCCc.|.CwCCc.|.CwCCc.
        CCkCkCc|CCCkCkc|CCCCCkC|CCCCCCc
        CCCCCcc|CCCCCcc|CRRCCcc|CCRRCcc
        cCRRrcc|cCCRRrc|cRrCccc|cCRrccc
    "
        ),
    ),
    Part::round([0, -1, 0], sprite!("CCcccccpp")).swinging(1),
];

pub const SAPPER: &[Part] = &[
    Part::views(
        [0, 3, 8],
        sprite!(
            "
        ..YYy..|..YYy..|..YYy..|..YYy..
        .YywyO.|.YyywO.|.YyyyOw|.YyyyO.
        yyyyyOO|yyyyyOO|yyyyyOO|yyyyyOO
        biEbiEb|bbiEbiE|bbbbbiE|bbbbbbb
        .TThtt.|.TTTth.|.TTTtth|.BBBbb.
        .oOOoo.|.ToOOo.|.TtoOo.|..Bbb..
    "
        ),
    ),
    Part::round(
        [0, 2, 3],
        sprite!(
            "
        .hRRr.
        hRRRrr
        bbybbb
    "
        ),
    ),
    Part::round([2, 2, 0], sprite!("Bb")).swinging(2).paired(),
    Part::round(
        [3, -3, 9],
        sprite!(
            "
        .....OYO.
        .....YwY.
        ....TOYO.
        ...mm....
        ..sssNN..
        .sSmsNNn.
        sSwmsNNnn
        sSSsNNNnn
        RRRRRRrrr
        NNNNNNnnn
        .NNNnnnn.
        ..nnnnn..
    "
        ),
    ),
];

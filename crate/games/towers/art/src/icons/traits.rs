//! Signs for traits, powers and cards, 11×11.

use kit::{Sprite, sprite};

/// Money that comes every round.
pub const INCOME: Sprite = sprite!(outlined "
    ......l..
    .....llG.
    ....llGGg
    ......G..
    .YYy..G..
    YwyyO.g..
    YyOyO....
    yyyyo....
    .Ooo.....
");

/// Room in an army.
pub const ROOM: Sprite = sprite!(outlined "
    B........
    BhRRRR...
    BRRRRRRRr
    BRRRRRRr.
    BrrrRRRRr
    B...rrr..
    B........
    B........
    b........
");

pub const ARMOUR: Sprite = sprite!(outlined "
    wwI...Imm
    wIImImmSS
    .IImImSS.
    .IwmImSS.
    .IImImSS.
    ..ImImS..
    ..sssss..
    .ImmmmSS.
    .mSSSSss.
");

pub const SWIFT: Sprite = sprite!(outlined "
    w...w....
    wY..wY...
    .YY..YY..
    ..Yy..Yy.
    ...yy..yy
    ..yO..yO.
    .yO..yO..
    yO..yO...
    O...O....
");

pub const HEAL: Sprite = sprite!(outlined "
    ...llG...
    ...lGG...
    ...lGG...
    lllwlGGGG
    lGGlGGGGg
    GGGGGGggg
    ...GGg...
    ...GGg...
    ...Ggg...
");

pub const SPLIT: Sprite = sprite!(outlined "
    .........
    .CC......
    CwCc.....
    CkCc..CC.
    CCcc.CwCc
    cccc.CCkc
    .....CCcc
    .....cccc
    .........
");

pub const BOMB: Sprite = sprite!(outlined "
    ......OYO
    .....TYwY
    ...mm.OYO
    .SSSss...
    SmwSssN..
    SmmSssN..
    SSSssNN..
    sssNNNN..
    .NNNNN...
");

pub const WING: Sprite = sprite!(outlined "
    ......www
    ...wwwwwI
    .wwwwwIm.
    wwwImmwwI
    wwIwwwwm.
    wImmmwI..
    wIwwwm...
    Immm.....
    m........
");

pub const FLAME: Sprite = sprite!(outlined "
    ...R.....
    ...RR....
    ..ROR..R.
    R.ROOR.R.
    RROyOORR.
    ROyYyyOR.
    ROYwwYOR.
    .OyYwyO..
    ..OyyO...
");

pub const FLAKE: Sprite = sprite!(outlined "
    ....w....
    .w..w..i.
    ..w.w.i..
    ...wwi...
    wwwwwiiiE
    ...iii...
    ..i.i.E..
    .i..i..E.
    ....E....
");

pub const CROWN: Sprite = sprite!(outlined "
    .........
    w...w...y
    Y..YYy..O
    YY.Yyy.yO
    YYYyyyyyO
    YyRyEyRyO
    yyyyyyyOO
    OOOOOOooo
    .........
");

pub const LOCK: Sprite = sprite!(outlined "
    ...Imm...
    ..I...S..
    ..I...S..
    .YYYYyyO.
    .YyykyyO.
    .YyykyyO.
    .YyykyOO.
    .yOOOOoo.
    .........
");

pub const PLUS: Sprite = sprite!(outlined "
    .........
    ...wwI...
    ...wwI...
    .wwwwwwI.
    .wwwwwII.
    .IIIwImm.
    ...wIm...
    ...Imm...
    .........
");

pub const PERCENT: Sprite = sprite!(outlined "
    wwI....wI
    w.I...wI.
    IIm..wI..
    ....wI...
    ...wI....
    ..wI.wwI.
    .wI..w.I.
    wI...IIm.
    .........
");

pub const WAVES: Sprite = sprite!(outlined "
    .........
    .iw...iw.
    iEEi.iEEi
    E..EEE..E
    .........
    .iw...iw.
    iEEi.iEEi
    e..eee..e
    .........
");

pub const CLOUD: Sprite = sprite!(outlined "
    .........
    ...wwI...
    ..wwIIm..
    .wwIIIwI.
    wwIIIwIIm
    wIImIIImS
    ImmmmmmSS
    .SSS.SSS.
    .........
");

pub const HOLE: Sprite = sprite!(outlined "
    .........
    ..tttBB..
    .tBbbbBB.
    tBbkkkbBb
    tbkkkkkbb
    BbkkkkkBb
    BbkkkkkBb
    BbkkkkkBb
    .........
");

//! The faces of the campaign's opponents. Each is drawn as its left half, and mirrored.

use kit::palette::*;
use kit::{Canvas, Color, Look, Rect, Sprite, sprite};

pub const PORTRAIT_PX: i32 = 26;

/// With the name that a mission file gives, and the colour behind it.
static FACES: [(&str, Color, Sprite); 5] = [
    ("king", WINE, KING),
    ("countess", DEEP, COUNTESS),
    ("marshal", SEA, MARSHAL),
    ("witch", CLAY, WITCH),
    ("regent", PLUM, REGENT),
];

/// Paints a face on its ground, [`PORTRAIT_PX`] square at scale 1. `false` if none has that name.
pub fn portrait(canvas: &mut Canvas, name: &str, x: i32, y: i32, scale: i32) -> bool {
    let Some((_, ground, half)) = FACES.iter().find(|face| face.0 == name) else { return false };
    canvas.fill(Rect::new(x, y, PORTRAIT_PX * scale, PORTRAIT_PX * scale), *ground);
    for (dx, dy, tint) in [(0, 2, Some(INK)), (2, 2, Some(INK)), (1, 1, Some(INK)), (1, 2, None)] {
        for (left, flip_x) in [(0, false), (half.width(), true)] {
            let look = Look { flip_x, tint, ..Look::scaled(scale) };
            canvas.sprite_as(half, x + (dx + left) * scale, y + dy * scale, look);
        }
    }
    true
}

const KING: Sprite = sprite!(
    "
    ............
    .....y..y..Y
    .....y..y..y
    .....yyyyyyy
    .....yyRyyyE
    .....OOOOOOO
    .....jGGGGGG
    G...jGGGGGGG
    GG..jGkkGGGG
    jGGGjGGkkkGG
    .jhGjGYYkGGG
    .jhhjGYYkGGl
    ..jjjGGGGGGl
    ....jGGGGGjl
    ....jGkGGGjj
    ....jGGkkkkk
    .....jGkwkwk
    .....jjGGGGG
    ...wwwjjjjjj
    ..wwkwwwRRRR
    .RwwwwkwwRRR
    .RRRwwwwwRRy
    rRRRRRwkwRyY
    rRRRRRwwwRRy
"
);

const COUNTESS: Sprite = sprite!(
    "
    ............
    ........xxxx
    ......xxXXxx
    .....xxXxxxx
    ....xxXxxxxx
    ....xxxxIIxx
    ....xxxIIIIx
    r...xxIIIIII
    rr..xxIxxxII
    rRr.xxIIRkII
    rRRrxxIIRRII
    rRRRxxIIIIII
    rRRRxxmIIIIm
    .rRRxxmIIIII
    .rRRxxxIIrrr
    ..rRxxxmIwRR
    ..rRRxxxmIII
    ...rRxxxxmmm
    ...rRRxxxIII
    ..nnrRRxIIII
    .nnNnrRRyIII
    nnNNnnrRRyyR
    nNNNnnnrRRRr
    nNNNnnnnrrrr
"
);

const MARSHAL: Sprite = sprite!(
    "
    ..........RR
    ..........RR
    .......SSSrr
    .....SSmmmmS
    ....SSmmSSSS
    ....SSSSSSSS
    ...sssssssss
    ....AqqqqqqQ
    ....AAAAAqqq
    ....AqaaaAqq
    ....AqaCiaqQ
    ....AqqaaqqQ
    ....AqqqqqAQ
    ....AqjqqqAA
    ....Aqqqqqqq
    ....Aqqaaaaa
    ....AAqqqqqq
    .....AAAAAAA
    .yyy..aaaaaa
    yOOOyAAqqqqq
    AqqqqAqqqRRq
    AqQqqAqqqyyq
    AqqjqAqqqyOq
    AAqqqAAqqqqq
"
);

const WITCH: Sprite = sprite!(
    "
    ...........p
    ..........pf
    .........pff
    ........pfff
    .......pffff
    .......OOOOy
    ..pppppfffff
    .pffffffffff
    ..pppppppppp
    ....QQcCCCCC
    ...QQqCkkCCC
    ...QQqCYkCCC
    ...QqQCCCCCc
    ..QQqQCCCCcC
    ..QqQQcCCCcC
    ..QqQQCkCCcc
    ..QqQQcCkkkk
    ...qQQ.cCkwk
    ...qQ...cCCC
    ...xxxxxxccc
    ..xXXxxxxxxx
    .xXXxxxwxxxx
    .xXxxxxxwxxl
    xxXxxxxxxwlG
"
);

const REGENT: Sprite = sprite!(
    "
    ...........Y
    .....y..y..y
    .....yyyyyyy
    .....OOOOOOR
    .....sSSSSSS
    ....sSmmmmmm
    ....sSmIImmm
    ..t.sSmmmmmm
    .tBtsSkkkkSm
    ttytsSkRRkSm
    .tBtsSkRYkSm
    ..t.sSkkkkSm
    ....sSmmmmmS
    ....sSmmmmmm
    ....sSmkSkSk
    ....sSmkSkSk
    .....sSSSSSS
    ........BtBt
    ..dddddsSSSS
    .deeeeddyyyy
    deeEeeedBtBt
    deEeeeedtBYY
    deeeeeedBtYk
    ddeeeeddtBtB
"
);

//! The fortress: two gatehouses, a wall and the keep.

use crate::layout::cell_area;
use crate::marks;
use kit::{Canvas, Dye, Rect, Sprite, sprite};
use towers::{CELL_PX, Map, MapPlan};

const WIDTH: i32 = Map::FORTRESS_WIDTH as i32 * CELL_PX;
const HEIGHT: i32 = Map::FORTRESS_HEIGHT as i32 * CELL_PX;

pub fn paint(canvas: &mut Canvas, plan: &MapPlan) {
    let corner = cell_area(plan.fortress);
    canvas.shade(Rect::new(corner.x + WIDTH, corner.y + 8, 2, HEIGHT - 8));
    paint_dyed(canvas, plan, &Dye::NONE);
}

/// Repaints the fortress dark and red, so that the opponent's field is never taken for one's own.
pub fn enemy_fortress(canvas: &mut Canvas, map: &Map) {
    static ENEMY: Dye = Dye::new("wQ Iq mA Sa sn ih ER er dv");
    paint_dyed(canvas, map.plan(), &ENEMY);
}

pub fn paint_dyed(canvas: &mut Canvas, plan: &MapPlan, dye: &Dye) {
    let corner = cell_area(plan.fortress);
    castle(canvas, corner.x, corner.y, dye);
    for (number, gate) in plan.gates().into_iter().enumerate() {
        marks::destination(canvas, number, cell_area(gate).moved(0, 14).centre());
    }
}

/// 68×34 pixels. Roofs and flags are drawn blue.
pub fn castle(canvas: &mut Canvas, x: i32, y: i32, dye: &Dye) {
    for section in 0..6 {
        canvas.sprite_dyed(&WALL, x + 16 + 6 * section, y + 13, dye);
    }
    canvas.sprite_dyed(&KEEP, x + (WIDTH - KEEP.width()) / 2, y, dye);
    canvas.sprite_dyed(&GATEHOUSE, x, y, dye);
    canvas.sprite_dyed(&GATEHOUSE, x + WIDTH - CELL_PX, y, dye);
}

const WALL: Sprite = sprite!(
    "
    kkkk..
    wwIk..
    ImSkkk
    mmSImm
    ssssss
    SSSSSS
    SSSsSS
    kkkkSS
    wwIkSS
    ImSkkk
    mmSIII
    mmmmmm
    SSSSSS
    mmSmmm
    mmSmmm
    SSSSSS
    mmmmmS
    SmSSmS
    ssssss
    SSsSSS
    kkkkkk
"
);

const GATEHOUSE: Sprite = sprite!(outlined "
    wwI..wwwwI..wwI
    ImSwwQQQQQwwImS
    ImSIQnnnnnqmImS
    mmIQnbnbnbnqmmS
    ImQnnbnbnbnnqSS
    mSQbbbbbbbbbqSs
    ImQkkbkbkbkkqmS
    ImQkkkkkkkkkqmS
    mSQkkkkkkkkkqSs
    ImQkkkkkkkkkqmS
    ImQkkuuuuukkqmS
    mSQubbbbbbbuqSs
    IIIIIIIIIIIImmS
    sssssssssssssss
    .SSSSSSSSSSSss.
    .ImmSmmmmSmmSS.
    .ImmSmmmmSmmSS.
    .mSSSSSSSSSSSs.
    .ImmmmSmmmmSSS.
    .ImmmmSmmmmSSS.
    .mSSSSSSSSSSSs.
    .ImmSmmmmSmmSS.
    .ImmSmmmmSmmSS.
    .mSSSSSSSSSSSs.
    .ImmmmSmmmmSSS.
    .ImmmmSmmmmSSS.
    .mSSSSSSSSSSSs.
    IIIImImmmmmmSSS
    ImmSmmmmSmmmSSs
    mSSSSSSSSSSSsss
    mmmmmSmmmSSsSSs
    sssssssssssssss
");

const KEEP: Sprite = sprite!(outlined "
    ...........yRRh.........
    ...........QRRRRr.......
    ...........Qrr..........
    ...........Ee...........
    ..........iEed..........
    ........iiEEeedd........
    ..y...iiEEEEeeeedd...y..
    ..E..iEEeEEeeedeedd..E..
    .iEeiEEEEEEEeeeeeeddiEe.
    .iEdEeEEeEEeedeededdiEd.
    iEEeddeeeeeedddddddiEEed
    iEeedNssssssssssssNiEeed
    eedddsIImmmmmmmmSSseeddd
    sssssSImkkmmmmkkSSssssss
    IImSsSImYymSSmYySSsIImSs
    IkmSsSImyOmmmmyOSSsIkmSs
    IymSsSmSSSSSSSSSSssIymSs
    ImmSswwI.wwIwwI.wwIImmSs
    mSSssImSsImSImSsImSmSSss
    IImSsIIIIIIIIIIImmSIImSs
    ImmSsssssssssssssssImmSs
    mSSssSEemmmmmmmmEesmSSss
    IImSsSEemSIIIISmEesIImSs
    IkmSsSyymInnnnImyysIkmSs
    IkmSsSEeInBbBbnIEesIkmSs
    ImmSsSEeIbBbBbBIEesImmSs
    mSSssSEmIbBbBbBImesmSSss
    IImSsSmmmaaaaaammSsIImSs
    ImmSsSSSIbByybBISSsImmSs
    mSSssSmmmbBbBbBmmSsmSSss
    IImSsSmSIaaaaaaISSsIImSs
    sssssssssubububsssssssss
");

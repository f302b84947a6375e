//! The ship's fittings: planks, brass gauges, the logbook and the captain in his porthole.

use kit::palette::*;
use kit::{Color, Dye, Frame, Look, Point, Rect, Sprite, sprite};

use super::{noise, pieces};

const CAPTAIN: Sprite = sprite!(outlined "
    ......wwwwwwwwww......
    ...wwwwwwwwwwwwwwwI...
    ..wwwwwwwwyywwwwwwII..
    ..Iwwwwwwyyyywwwwwmm..
    ...mIIIIIIyyIIIIImm...
    ....NNNNNNNNNNNNNN....
    ....YyyyyyyyyyyyOO....
    ...kkkssskkkkkkkkkk...
    ....ttkkkkkkkkkktt....
    ....TTTTTTTTTTTTTt....
    ...tTTTTTTTTTTTTTtt...
    ...tTTTTTTTTTTTTTtt...
    ...tTTTTTThhTTTTTtt...
    ....ITTTThhhRTTTtI....
    ....wwTwwwRRwwwTwI....
    ....wwwwwwwwwwwwwI....
    ....wwwwwwwwwwwwII....
    ....IwwwwwwwwwwwIm....
    .....IwwwwwwwwwIm.....
    ..NyyNIwwwwwwwImNyyN..
    ..NNNNNNIIwwIImNNNNN..
    ...NNNNNNNImNNNNNNN...
    .....NNNNNyNNNNNN.....
    ........NNNNNN........
");

/// In the order of [`Mood`].
const EXPRESSIONS: [Sprite; 4] = [
    sprite!(
        "
        ..............
        .www......www.
        ..kk......kk..
        ..kk......kk..
        ..............
        ..............
        ..............
        .....rrrr.....
        ..............
    "
    ),
    sprite!(
        "
        .wwww....wwww.
        .wwww....wwww.
        .wkkw....wkkw.
        .wkkw....wkkw.
        ..............
        ..............
        ......vv......
        .....vvvv.....
        ......vv......
    "
    ),
    sprite!(
        "
        ..............
        kkkkkkkkkkkkkk
        .kSkkk..kSkkk.
        .kkkk....kkkk.
        ..............
        ..............
        ...v......v...
        ....vvvvvv....
        .....vRRv.....
    "
    ),
    sprite!(
        "
        ..............
        .w.w......w.w.
        ..w........w..
        .w.w......w.w.
        ..............
        ..............
        ..............
        .....kkkk.....
        ....k....k....
    "
    ),
];

const LIFEBUOY: Sprite = sprite!(outlined "
    ..wRRw..
    .wwRRww.
    ww....ww
    RR....RR
    RR....Rr
    ww....Im
    .wwRRIm.
    ..IRrm..
");

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mood {
    Calm,
    Tense,
    Proud,
    Singed,
}

pub fn porthole(frame: &mut Frame, Point { x, y }: Point, mood: Mood) {
    const SOOT: Dye = Dye::new("wq IA ma TA ta hb Rb");
    let sky = if mood == Mood::Singed { ORANGE } else { SKY };
    for (radius, color) in [(17, INK), (16, GOLD), (15, ORANGE), (14, BARK), (13, sky)] {
        frame.disc(x, y, radius, color);
    }
    let dye = if mood == Mood::Singed { &SOOT } else { &Dye::NONE };
    frame.sprite_dyed(&CAPTAIN, x - 11, y - 12, dye);
    frame.sprite(&EXPRESSIONS[mood as usize], x - 6, y - 2);
}

pub fn lifebuoy(frame: &mut Frame, at: Point, is_left: bool, is_active: bool) {
    const STOWED: Dye = Dye::new("wm IS mS Rs rs");
    const USED: Dye = Dye::new("wn In mn Rn rn kN");
    let dye = match (is_left, is_active) {
        (false, _) => &USED,
        (true, false) => &STOWED,
        (true, true) => &Dye::NONE,
    };
    frame.sprite_dyed(&LIFEBUOY, at.x, at.y, dye);
}

/// Planks across the screen.
pub fn deck(frame: &mut Frame, area: Rect) {
    frame.fill(area, BARK);
    for top in (1..area.h - 4).step_by(11) {
        let plank = area.row(top, 11).intersection(area);
        frame.fill(plank.row(0, 1), CLAY);
        frame.fill(plank.row(plank.h - 1, 1), UMBER);
        for joint in 0..3 {
            let left = joint * 80 + noise(joint, plank.y) % 60;
            frame.fill(plank.column(left, 1), UMBER);
            frame.dot(left + 3, plank.y + 5, TAN);
            frame.fill(Rect::new(left + 14, plank.y + 3 + joint * 2, 16, 1), CLAY);
        }
    }
    frame.fill(area.row(0, 1), INK);
    frame.fill(area.row(area.h - 1, 1), INK);
}

/// A brass-rimmed display of digits and signs.
pub fn gauge(frame: &mut Frame, area: Rect, icon: &Sprite, reading: &str, color: Color) {
    frame.rounded(area, INK);
    frame.rounded(area.inset(1, 1), ORANGE);
    frame.fill(area.inset(2, 1).row(0, 1), CREAM);
    frame.fill(area.inset(1, 2).column(0, 1), GOLD);
    frame.rounded(area.inset(2, 2), INK);
    frame.sprite_centred(icon, area.column(5, icon.width()));
    let room = area.column(17, area.w - 19);
    let left = room.x + (room.w - reading.len() as i32 * 12) / 2;
    for (index, symbol) in (0..).zip(reading.bytes()) {
        segments(frame, Point::new(left + index * 12, area.y + 5), symbol, color);
    }
}

fn segments(frame: &mut Frame, at: Point, symbol: u8, color: Color) {
    /// Clockwise from the top, then the middle, then the upright of a plus.
    const BARS: [Rect; 8] = [
        Rect::new(1, 0, 8, 2),
        Rect::new(8, 1, 2, 7),
        Rect::new(8, 9, 2, 7),
        Rect::new(1, 15, 8, 2),
        Rect::new(0, 9, 2, 7),
        Rect::new(0, 1, 2, 7),
        Rect::new(1, 7, 8, 2),
        Rect::new(4, 4, 2, 8),
    ];
    const DIGITS: [u8; 10] = [0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F];
    let (lit, unlit) = match symbol {
        b'0'..=b'9' => (DIGITS[usize::from(symbol - b'0')], DIGITS[8]),
        b'+' => (0xC0, 0),
        _ => (0x40, 0),
    };
    for (bars, color) in [(unlit, NIGHT), (lit, color)] {
        for (_, bar) in BARS.iter().enumerate().filter(|(bit, _)| bars >> bit & 1 == 1) {
            frame.fill(bar.moved(at.x, at.y), color);
        }
    }
}

/// A page of the logbook. Returns the area to write in.
pub fn parchment(frame: &mut Frame, area: Rect) -> Rect {
    frame.rounded(area, INK);
    frame.rounded(area.inset(1, 1), TAN);
    frame.rounded(area.inset(2, 2), SAND);
    frame.outline(area.inset(4, 4), DUNE);
    area.inset(8, 8)
}

/// Keeps the backdrop from showing between the rows of a menu.
pub fn backing(frame: &mut Frame, menu: Rect) {
    frame.rounded(menu.row(0, menu.h - 2).inset(-1, -1), INK);
}

/// Fills `room` with dark water, and edges `board` as sea charts are edged: in bars of `pitch`.
pub fn neatline(frame: &mut Frame, room: Rect, board: Rect, pitch: i32) {
    frame.fill(room, DEEP);
    for wave in 0..90 {
        let (x, y) = (noise(wave, 1) % room.w, noise(wave, 2) % room.h);
        frame.fill(Rect::new(room.x + x, room.y + y, 3 + wave % 4, 1), SEA);
    }
    frame.fill(board.inset(-5, -5), INK);
    frame.fill(board.inset(-4, -4), WHITE);
    for left in (pitch..board.w).step_by(2 * pitch as usize) {
        frame.fill(board.column(left, pitch).intersection(board).inset(0, -4), BLOOD);
    }
    for top in (pitch..board.h).step_by(2 * pitch as usize) {
        frame.fill(board.row(top, pitch).intersection(board).inset(-4, 0), BLOOD);
    }
    frame.fill(board.inset(-1, -1), INK);
}

pub fn lone_mine(frame: &mut Frame, area: Rect) {
    let (sprite, middle) = (&pieces::MINE.large, area.centre());
    frame.sprite_as(sprite, middle.x - sprite.width(), middle.y - sprite.height(), Look::scaled(2));
}

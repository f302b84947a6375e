//! Painting a crest, alone or beside its owner's name.

use kit::palette::*;
use kit::{Align, Color, Frame, Rect, Style, Text};
use towers_protocol::{Crest, Persona};

/// The width and height of a crest at scale 1.
pub const CREST_PX: i32 = 12;

/// The emblem's colour, and the field's behind it.
const COLOURS: [(Color, Color); Crest::COLOURS as usize] = [
    (ROSE, BLOOD),
    (ORANGE, UMBER),
    (GOLD, BARK),
    (LIME, FOREST),
    (MINT, PINE),
    (ICE, SEA),
    (LILAC, PLUM),
    (WHITE, SLATE),
];

pub(super) fn colours(crest: &Crest) -> (Color, Color) {
    COLOURS[usize::from(crest.colour % Crest::COLOURS)]
}

pub(super) fn is_lit(crest: &Crest, x: i32, y: i32) -> bool {
    crest.rows[y as usize] & 0x80 >> x != 0
}

/// `x` and `y` are its top left corner.
pub fn crest(frame: &mut Frame, crest: &Crest, x: i32, y: i32, scale: i32) {
    let (emblem, field) = colours(crest);
    let area = Rect::new(x, y, CREST_PX * scale, CREST_PX * scale);
    frame.rounded(area, INK);
    frame.rounded(area.inset(1, 1), field);
    for (column, row) in (0..64).map(|pixel| (pixel % 8, pixel / 8)) {
        if is_lit(crest, column, row) {
            let pixel = Rect::new(x + (column + 2) * scale, y + (row + 2) * scale, scale, scale);
            frame.fill(pixel, emblem);
        }
    }
}

pub fn name(persona: &Persona) -> Text {
    persona.nickname.as_str().into()
}

/// A crest and its owner's name. The caller describes it.
pub fn nameplate(frame: &mut Frame, area: Rect, persona: &Persona, style: Style) {
    caption(frame, area, &persona.crest, &name(persona), style);
}

/// A crest and a line about its owner, aligned together as `style` says and cut to fit.
pub fn caption(frame: &mut Frame, area: Rect, of: &Crest, line: &Text, mut style: Style) {
    const INDENT: i32 = CREST_PX + 3;
    style.bold &= INDENT + frame.text_width(line, style) <= area.w;
    let width = (INDENT + frame.text_width(line, style)).min(area.w);
    let left = match style.align {
        Align::Left => 0,
        Align::Centre => (area.w - width) / 2,
        Align::Right => area.w - width,
    };
    crest(frame, of, area.x + left, area.y + (area.h - CREST_PX) / 2, 1);
    frame.text(area.column(left + INDENT, width - INDENT), line, style.foreign());
}

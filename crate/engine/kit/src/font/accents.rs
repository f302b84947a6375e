//! Letters with accents, put together from a base letter and a mark as Unicode decomposes them.

use super::{Glyph, HEADROOM, glyph, search};

/// A letter, its base and its combining mark. The base may have a mark of its own.
static COMPOSED: &[[u16; 3]] = include!(concat!(env!("OUT_DIR"), "/accents.rs"));

const HORN: char = '\u{31b}';

static ABOVE: &[Glyph] = &[
    glyph('\u{300}', "#. .#"),
    glyph('\u{301}', ".# #."),
    glyph('\u{302}', ".#. #.#"),
    glyph('\u{303}', ".#.# #.#."),
    glyph('\u{304}', "###"),
    glyph('\u{306}', "#..# .##."),
    glyph('\u{307}', "#"),
    glyph('\u{308}', "#.#"),
    glyph('\u{309}', "## .#"),
    glyph('\u{30a}', "## ##"),
    glyph('\u{30b}', "#.# #.#"),
    glyph('\u{30c}', "#.# .#."),
];

static BELOW: &[Glyph] = &[
    glyph('\u{323}', ". #"),
    glyph('\u{326}', ".. ##"),
    glyph('\u{327}', ".# ##"),
    glyph('\u{328}', "#. ##"),
    glyph('\u{331}', "... ###"),
];

fn letter(code: u16) -> char {
    char::from_u32(code.into()).unwrap_or_default()
}

/// Joins letters and the combining marks that follow them, as some keyboards and files have them.
pub fn compose(text: &str) -> String {
    let mut composed = String::new();
    for next in text.chars() {
        let last = composed.chars().next_back();
        let joins =
            |&&[_, base, mark]: &&[u16; 3]| (Some(letter(base)), letter(mark)) == (last, next);
        match COMPOSED.iter().find(joins) {
            Some(&[whole, ..]) => {
                composed.pop();
                composed.push(letter(whole));
            }
            None => composed.push(next),
        }
    }
    composed
}

pub fn find(wanted: char) -> Option<Glyph> {
    let [_, base, mark] = COMPOSED.iter().find(|parts| letter(parts[0]) == wanted)?.map(letter);
    if let Some(mark) = search(BELOW, mark) {
        let base = super::find(base)?;
        // A descender leaves no room below, so the mark goes above, as in Latvian's ģ.
        return match base.rows[HEADROOM + 8] {
            0 => Some(add(base, mark, HEADROOM + 7)),
            _ => Some(add(base, mark, HEADROOM - 1)),
        };
    }
    let mut base = super::find(match base {
        'i' | 'і' => 'ı',
        'j' => 'ȷ',
        other => other,
    })?;
    let top = base.rows.iter().position(|&row| row != 0)?;
    if mark == HORN {
        base.rows[top - 1] |= 1 << base.width;
        base.rows[top] |= 1 << base.width;
        base.width += 1;
        return Some(base);
    }
    let mark = search(ABOVE, mark)?;
    let height = mark.rows.iter().filter(|&&row| row != 0).count();
    let gap = usize::from(top + 1 > height + 1 && (top >= HEADROOM || height == 1));
    Some(add(base, mark, top.checked_sub(height + gap)?))
}

/// Centres a mark on a letter, starting at `row`.
fn add(mut base: Glyph, mark: Glyph, row: usize) -> Glyph {
    let width = base.width.max(mark.width);
    base.rows = base.rows.map(|bits| bits << ((width - base.width) / 2));
    for (bits, drawn) in base.rows[row..].iter_mut().zip(&mark.rows[HEADROOM..]) {
        *bits |= drawn << (width - mark.width).div_ceil(2);
    }
    Glyph { width, ..base }
}

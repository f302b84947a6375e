//! The handset's proportional bitmap font.
//!
//! `basic` has the game's own letters and signs. `alphabets` and `accents` add the rest of Latin, Greek
//! and Cyrillic, for players' names.

mod accents;
mod alphabets;
mod basic;

pub use accents::compose;

/// Capitals are this tall; descenders reach two pixels lower.
pub const CAP_HEIGHT: i32 = 7;
pub const LINE_HEIGHT: i32 = 11;
/// The rows above a capital that its accents may take.
pub(crate) const HEADROOM: usize = 5;

#[derive(Clone, Copy)]
pub(crate) struct Glyph {
    letter: u16,
    pub width: u8,
    /// From the top of the headroom. Bit 0 is the leftmost pixel.
    pub rows: [u8; HEADROOM + 9],
}

pub fn has_glyph(letter: char) -> bool {
    find(letter).is_some()
}

/// The glyph for a letter, or a question mark.
pub(crate) fn glyph_for(letter: char) -> Glyph {
    find(letter).unwrap_or(basic::GLYPHS[usize::from(b'?' - b' ')])
}

fn find(letter: char) -> Option<Glyph> {
    // The search for ASCII ends where it starts.
    let found = search(&basic::GLYPHS[(letter as usize).min(127).saturating_sub(32)..], letter);
    found.or_else(|| alphabets::find(letter)).or_else(|| accents::find(letter))
}

fn search(glyphs: &[Glyph], letter: char) -> Option<Glyph> {
    glyphs.iter().find(|glyph| u32::from(glyph.letter) == u32::from(letter)).copied()
}

/// Reads a drawing whose rows are separated by spaces.
const fn glyph(letter: char, drawing: &str) -> Glyph {
    let drawing = drawing.as_bytes();
    let (mut rows, mut row, mut width, mut at) = ([0; HEADROOM + 9], HEADROOM, 0, 0);
    while at < drawing.len() {
        if drawing[at] == b' ' {
            (row, width) = (row + 1, 0);
        } else {
            rows[row] |= ((drawing[at] == b'#') as u8) << width;
            width += 1;
        }
        at += 1;
    }
    Glyph { letter: letter as u16, width, rows }
}

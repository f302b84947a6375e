//! Every colour the handset can show, each with the letter that stands for it in sprites.

/// An index into [`RGB`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub u8);

macro_rules! palette {
    ($($name:ident $letter:literal $rgb:literal $shade:ident,)*) => {
        #[allow(clippy::upper_case_acronyms)]
        enum Index { $($name,)* }
        $(pub const $name: Color = Color(Index::$name as u8);)*
        /// `0xRRGGBB` for each colour.
        pub const RGB: &[u32] = &[$($rgb,)*];
        pub(crate) const LETTERS: &[u8] = &[$($letter,)*];
        const SHADES: &[Color] = &[$($shade,)*];
    };
}

// Name, letter, value, and what it becomes in shadow.
palette! {
    INK b'k' 0x14101f INK,
    NIGHT b'n' 0x1e1b34 INK,
    NAVY b'N' 0x2b2f55 NIGHT,
    SLATE b's' 0x474f7a NAVY,
    STEEL b'S' 0x7f8bb3 SLATE,
    MIST b'm' 0xaab6d3 STEEL,
    SNOW b'I' 0xdbe8f5 MIST,
    WHITE b'w' 0xfbf8ef MIST,
    ASH b'a' 0x35313b NIGHT,
    STONE b'A' 0x67626a ASH,
    PEBBLE b'q' 0x948d8c STONE,
    BONE b'Q' 0xcdc6b8 PEBBLE,
    UMBER b'u' 0x3b2626 INK,
    BARK b'b' 0x6b4130 UMBER,
    CLAY b'B' 0x9c6640 BARK,
    TAN b't' 0xc99860 CLAY,
    DUNE b'J' 0xdeb87c TAN,
    SAND b'T' 0xeed6a0 TAN,
    PINE b'p' 0x173f38 NIGHT,
    FOREST b'f' 0x28683f PINE,
    MOSS b'j' 0x408642 FOREST,
    GRASS b'g' 0x509a45 FOREST,
    LEAF b'G' 0x7cbd4b MOSS,
    LIME b'l' 0xc4e46e LEAF,
    DEEP b'd' 0x173a6e NIGHT,
    SEA b'e' 0x2367b0 DEEP,
    SKY b'E' 0x47a8e8 SEA,
    ICE b'i' 0xa5e6f5 SKY,
    TEAL b'c' 0x1f8f8a PINE,
    MINT b'C' 0x62d9b5 TEAL,
    WINE b'v' 0x5e1a36 NIGHT,
    BLOOD b'r' 0xa82a3c WINE,
    RED b'R' 0xf9524a BLOOD,
    ROSE b'h' 0xff9f91 RED,
    RUST b'o' 0xc85a26 BARK,
    ORANGE b'O' 0xf79431 RUST,
    GOLD b'y' 0xfcc93a ORANGE,
    CREAM b'Y' 0xfff19a GOLD,
    PLUM b'x' 0x4b2a6b NIGHT,
    VIOLET b'X' 0x8a4bb8 PLUM,
    LILAC b'z' 0xd18fe8 VIOLET,
}

impl Color {
    /// One step darker.
    pub fn shaded(self) -> Self {
        SHADES.get(usize::from(self.0)).copied().unwrap_or(INK)
    }

    pub fn rgb(self) -> [u8; 3] {
        let [_, r, g, b] = RGB.get(usize::from(self.0)).unwrap_or(&0).to_be_bytes();
        [r, g, b]
    }
}

//! A name and a crest for a player who has chosen none, and for a stranger.

use towers::replay::Nickname;

use super::{Crest, Persona};

// Names that mean nothing, so that they suit every language.
const BEGINNINGS: &str = "Al Bal Bel Bran Cal Cor Dor El Fen Gal Hal Is Jor Kel Lor Mar Nor Os \
                          Ran Sar Tal Tor Ul Val";
const ENDINGS: &str = "dan dis dor dra gar grim lin mar mir mond rik tha vald ven vin wen";

impl Persona {
    /// The same for the same seed, on every phone.
    pub fn made_up(seed: u64) -> Self {
        let mut rest = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        let mut below = |count: usize| {
            let picked = rest % count as u64;
            rest /= count as u64;
            picked as usize
        };
        let mut name = String::new();
        for parts in [BEGINNINGS, ENDINGS] {
            let parts = parts.split(' ');
            name.extend(parts.clone().nth(below(parts.count())));
        }
        let rows = Crest::EMBLEMS[below(Crest::EMBLEMS.len())];
        let crest = Crest { rows, colour: below(Crest::COLOURS.into()) as u8 };
        Self { nickname: Nickname::new(&name).expect("two syllables make a name"), crest }
    }
}

impl Crest {
    /// How many colours there are to choose from.
    pub const COLOURS: u8 = 8;

    /// Ready-made pictures: a tower, a crown, a sword, a skull, a star, a flame, a bolt, a wolf, a
    /// key, a tree, a moon and an anchor.
    pub const EMBLEMS: [[u8; 8]; 12] = [
        emblem("##.##.## ######## .######. .##..##. .######. .######. .##..##. ###..###"),
        emblem("........ #..##..# #..##..# ##.##.## ######## ######## ........ ########"),
        emblem("......## .....### ....###. #..###.. .####... ..##.... .#.#.... #...#..."),
        emblem(".######. ######## #..##..# #..##..# ######## .##..##. .######. .#.##.#."),
        emblem("...##... ...##... ######## .######. ..####.. .######. .##..##. ##....##"),
        emblem("...#.... ...##... .#.###.. .#####.# ######## ###..### ##....## .##..##."),
        emblem("....###. ...###.. ..###... .######. ....##.. ...##... ..##.... ..#....."),
        emblem("#......# ##....## ######## #.####.# ######## .######. ..#..#.. ...##..."),
        emblem(".####... ##..##.. ##..##.. .####... ..##.... ..####.. ..##.... ..#####."),
        emblem("...##... ..####.. .######. ..####.. .######. ######## ...##... ...##..."),
        emblem("..####.. .###.... ###...#. ###..... ###..... ####...# .######. ..####.."),
        emblem("...##... ..#..#.. ...##... .######. ...##... #..##..# ##.##.## .######."),
    ];
}

/// Reads a drawing whose rows are separated by spaces.
const fn emblem(drawing: &str) -> [u8; 8] {
    let (mut rows, mut pixel) = ([0; 8], 0);
    while pixel < 64 {
        let (row, column) = (pixel / 8, pixel % 8);
        rows[row] |= ((drawing.as_bytes()[row * 9 + column] == b'#') as u8) << (7 - column);
        pixel += 1;
    }
    rows
}

//! Sound effects and jingles.

use kit::sound::Note;
use kit::sound::Wave::{Noise, Square, Triangle};

const C3: u16 = 131;
const F3: u16 = 175;
const G3: u16 = 196;
const A3: u16 = 220;
const C4: u16 = 262;
const D4: u16 = 294;
const E4: u16 = 330;
const F4: u16 = 349;
const G4: u16 = 392;
const A4: u16 = 440;
const C5: u16 = 523;
pub(crate) const D5: u16 = 587;
const E5: u16 = 659;
pub(crate) const G5: u16 = 784;
pub(crate) const B5: u16 = 988;
const C6: u16 = 1047;
pub(crate) const E6: u16 = 1319;

pub(crate) const fn lead(hz: u16, start_ms: u16, length_ms: u16) -> Note {
    Note::new(Square, hz, length_ms).at(start_ms).volume(24)
}

pub(crate) const fn bass(hz: u16, start_ms: u16, length_ms: u16) -> Note {
    Note::new(Triangle, hz, length_ms).at(start_ms).volume(55)
}

pub(crate) const fn drum(hz: u16, start_ms: u16, length_ms: u16) -> Note {
    Note::new(Noise, hz, length_ms).to(hz / 4).at(start_ms).volume(45)
}

pub const BUILD: &[Note] = &[drum(1400, 0, 50), drum(1800, 90, 50), bass(G3, 90, 130).to(C3)];
pub const UPGRADE: &[Note] =
    &[lead(C5, 0, 70), lead(E5, 60, 70), lead(G5, 120, 70), lead(C6, 180, 180)];
pub const SPECIALISE: &[Note] = &[
    drum(1800, 0, 60),
    lead(G4, 0, 70),
    lead(C5, 60, 70),
    lead(G5, 120, 70),
    lead(C6, 180, 90),
    lead(E6, 270, 260),
    bass(C4, 180, 350),
];
pub const CARD: &[Note] = &[drum(7000, 0, 70), bass(E5, 70, 80), bass(B5, 150, 220)];
/// The player's fortress is hit while the other field is shown.
pub const ALARM: &[Note] = &[lead(A4, 0, 90), lead(E4, 100, 90), drum(900, 0, 200)];
/// The player's army gets in while the player's own field is shown.
pub const CHEER: &[Note] = &[bass(G5, 0, 60), bass(C6, 60, 140)];
pub const SELL: &[Note] = &[drum(900, 0, 140), lead(E6, 80, 60), lead(B5, 140, 160)];
pub const BUY: &[Note] = &[drum(6000, 0, 40), lead(G4, 0, 70), lead(D5, 70, 140)];
pub const UNDO: &[Note] = &[bass(G5, 0, 130).to(G4)];
pub const READY: &[Note] = &[lead(G4, 0, 90), lead(C5, 100, 240), bass(C4, 100, 240)];
pub const EMOTE: &[Note] = &[bass(C5, 0, 70).to(G5), bass(G5, 80, 90).to(C6)];
pub const JOINED: &[Note] =
    &[lead(E5, 0, 110), lead(G5, 110, 110), lead(C6, 220, 300), bass(C4, 220, 300)];

pub const ROUND_START: &[Note] = &[
    drum(700, 0, 120),
    lead(A3, 0, 110),
    drum(700, 130, 120),
    lead(A3, 130, 110),
    drum(900, 260, 300),
    lead(E4, 260, 150),
    lead(A4, 420, 420),
    bass(A3, 420, 420),
];
pub const ROUND_END: &[Note] = &[
    lead(G5, 0, 110),
    lead(E5, 110, 110),
    lead(D5, 220, 110),
    lead(G5, 330, 300),
    bass(G3, 330, 300),
];
pub const VICTORY: &[Note] = &[
    lead(G4, 0, 120),
    lead(C5, 130, 120),
    lead(E5, 260, 120),
    lead(G5, 390, 260),
    lead(E5, 650, 120),
    lead(G5, 780, 120),
    lead(B5, 910, 120),
    lead(C6, 1040, 800),
    lead(E5, 1040, 800),
    bass(C4, 0, 380),
    bass(E4, 390, 380),
    bass(G3, 780, 250),
    bass(C4, 1040, 800),
    drum(5000, 1040, 500),
];
pub const DEFEAT: &[Note] = &[
    lead(A4, 0, 280),
    lead(F4, 300, 280),
    lead(E4, 600, 280),
    lead(D4, 900, 900).to(C4 + 15),
    bass(A3, 0, 580),
    bass(G3, 600, 280),
    bass(F3, 900, 900),
    drum(400, 900, 700),
];
pub const DRAW: &[Note] = &[
    lead(C5, 0, 180),
    lead(G4, 200, 180),
    lead(C5, 400, 180),
    lead(D5, 600, 600),
    bass(C4, 0, 580),
    bass(G3, 600, 600),
];

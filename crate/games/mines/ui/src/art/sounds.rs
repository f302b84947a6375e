//! What the sea, the ship and its mines sound like.

use kit::sound::Note;
use kit::sound::Wave::{Noise, Saw, Square, Triangle};

pub const STEP: &[Note] = &[Note::new(Triangle, 520, 20).volume(16)];
pub const SPLASH: &[Note] = &[
    Note::new(Triangle, 340, 70).to(820).volume(38),
    Note::new(Noise, 2400, 60).to(900).volume(12),
];
pub const WAVE: &[Note] = &[
    Note::new(Noise, 500, 260).to(3200).volume(26),
    Note::new(Noise, 3000, 380).to(600).at(170).volume(20),
    Note::new(Triangle, 300, 90).to(760).volume(34),
];
/// A buoy's bell: its overtone is out of tune, as a bell's is.
pub const BELL: &[Note] =
    &[Note::new(Triangle, 1047, 260).volume(34), Note::new(Triangle, 2490, 130).volume(14)];
pub const UNFLAG: &[Note] = &[Note::new(Triangle, 700, 90).to(330).volume(32)];
pub const SONAR: &[Note] = &[
    Note::new(Triangle, 1320, 420).to(1280).volume(40),
    Note::new(Triangle, 1320, 380).to(1280).at(330).volume(12),
];
pub const EXPLOSION: &[Note] = &[
    Note::new(Noise, 2600, 900).to(60).volume(70),
    Note::new(Triangle, 130, 600).to(30).volume(70),
    Note::new(Saw, 110, 700).to(73).at(600).volume(20),
];
/// The bosun's pipe, a fanfare and the ship's horn.
pub const VICTORY: &[Note] = &[
    Note::new(Triangle, 1568, 180).to(2093).volume(24),
    Note::new(Square, 392, 110).at(220).volume(22),
    Note::new(Square, 523, 110).at(340).volume(22),
    Note::new(Square, 659, 110).at(460).volume(22),
    Note::new(Square, 784, 200).at(580).volume(22),
    Note::new(Square, 659, 100).at(790).volume(22),
    Note::new(Square, 1047, 480).at(900).volume(22),
    Note::new(Saw, 131, 560).at(900).volume(20),
    Note::new(Saw, 196, 560).at(900).volume(14),
];

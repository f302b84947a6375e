//! Sounds as short lists of notes, which [`synth`](crate::synth) turns into samples.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wave {
    Square,
    Triangle,
    Saw,
    /// White noise through a low-pass filter at the note's pitch.
    Noise,
}

/// A tone that glides from one pitch to another while it fades.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Note {
    pub wave: Wave,
    pub from_hz: u16,
    pub to_hz: u16,
    pub start_ms: u16,
    pub length_ms: u16,
    /// Percent.
    pub volume: u8,
}

impl Note {
    pub const fn new(wave: Wave, hz: u16, length_ms: u16) -> Self {
        Self { wave, from_hz: hz, to_hz: hz, start_ms: 0, length_ms, volume: 50 }
    }

    pub const fn to(self, to_hz: u16) -> Self {
        Self { to_hz, ..self }
    }

    pub const fn at(self, start_ms: u16) -> Self {
        Self { start_ms, ..self }
    }

    pub const fn volume(self, volume: u8) -> Self {
        Self { volume, ..self }
    }
}

pub const MOVE: &[Note] = &[Note::new(Wave::Square, 660, 25).volume(18)];
pub const CHOOSE: &[Note] = &[
    Note::new(Wave::Square, 660, 40).volume(25),
    Note::new(Wave::Square, 990, 70).at(40).volume(25),
];
pub const BACK: &[Note] = &[Note::new(Wave::Square, 520, 70).to(350).volume(22)];
pub const REFUSE: &[Note] =
    &[Note::new(Wave::Saw, 160, 80).volume(35), Note::new(Wave::Saw, 120, 140).at(90).volume(35)];

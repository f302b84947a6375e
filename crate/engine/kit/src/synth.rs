//! Turns a sound's notes into samples.

use crate::sound::{Note, Wave};
use std::f32::consts::TAU;

/// Samples a second.
pub const RATE: u32 = 24_000;
/// Leaves room for several voices before they clip.
const LOUDNESS: f32 = 0.35;
/// A note that began at full strength would click.
const ATTACK: usize = samples(4);

const fn samples(millis: u16) -> usize {
    millis as usize * (RATE / 1000) as usize
}

pub fn render(notes: &[Note]) -> Vec<f32> {
    let mut mix = Vec::new();
    for note in notes {
        let (start, length) = (samples(note.start_ms), ATTACK + samples(note.length_ms));
        mix.resize(mix.len().max(start + length), 0.0);
        add(note, &mut mix[start..][..length]);
    }
    mix
}

fn add(note: &Note, mix: &mut [f32]) {
    let (from, to) = (f32::from(note.from_hz.max(1)), f32::from(note.to_hz.max(1)));
    let (length, peak) = (mix.len(), LOUDNESS * f32::from(note.volume) / 100.0);
    let glide = (to / from).powf(1.0 / length as f32);
    let mut voice = Voice { step: from / RATE as f32, phase: 0.0, noise: 1, filter: [0.0; 2] };
    for (index, sample) in mix.iter_mut().enumerate() {
        let rise = index as f32 / ATTACK as f32;
        let fall = (length - index) as f32 / (length - ATTACK) as f32;
        *sample += peak * rise.min(fall) * voice.next(note.wave);
        voice.step *= glide;
    }
}

struct Voice {
    /// The pitch, in cycles a sample.
    step: f32,
    /// From 0 to 1 in each cycle.
    phase: f32,
    noise: u32,
    filter: [f32; 2],
}

impl Voice {
    fn next(&mut self, wave: Wave) -> f32 {
        self.phase = (self.phase + self.step).fract();
        match wave {
            Wave::Saw => self.saw(self.phase),
            Wave::Square => self.saw(self.phase) - self.saw((self.phase + 0.5).fract()),
            Wave::Triangle => 4.0 * (self.phase - 0.5).abs() - 1.0,
            Wave::Noise => self.filtered_noise(),
        }
    }

    /// The drop is rounded off over two samples, as a sharp one would whistle out of tune.
    fn saw(&self, phase: f32) -> f32 {
        let nearness = |distance: f32| (1.0 - distance / self.step).max(0.0);
        let (after, before) = (nearness(phase), nearness(1.0 - phase));
        2.0 * phase - 1.0 + after * after - before * before
    }

    /// Two gentle low-pass stages, each set an octave above the pitch to make up for the other.
    fn filtered_noise(&mut self) -> f32 {
        self.noise = self.noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let white = self.noise.cast_signed() as f32 / i32::MAX as f32;
        let cutoff = 2.0 * TAU * self.step;
        self.filter.iter_mut().fold(white, |input, stage| {
            *stage += (input - *stage) * cutoff / (1.0 + cutoff);
            *stage
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cycles(samples: &[f32]) -> usize {
        samples.windows(2).filter(|pair| pair[0] <= 0.0 && pair[1] > 0.0).count()
    }

    fn loudest(samples: &[f32]) -> f32 {
        samples.iter().fold(0.0, |most, sample| sample.abs().max(most))
    }

    #[test]
    fn a_tone_has_its_pitch_and_volume_and_fades_away() {
        for wave in [Wave::Square, Wave::Triangle, Wave::Saw] {
            let tone = render(&[Note::new(wave, 440, 996).volume(100)]);
            assert_eq!(tone.len(), RATE as usize);
            assert!(cycles(&tone).abs_diff(440) <= 1, "{wave:?}");
            assert!((0.3..=LOUDNESS).contains(&loudest(&tone)), "{wave:?}");
            assert!(tone[0] == 0.0 && loudest(&tone[tone.len() - ATTACK..]) < 0.002, "{wave:?}");
        }
    }

    #[test]
    fn a_note_waits_for_its_start_and_glides_evenly_in_octaves() {
        let tone = render(&[Note::new(Wave::Triangle, 200, 996).to(800).at(500)]);
        let (silence, glide) = tone.split_at(samples(500));
        assert_eq!(loudest(silence), 0.0);
        assert!(cycles(&glide[samples(450)..samples(550)]).abs_diff(40) <= 1);
    }

    #[test]
    fn noise_is_duller_at_a_lower_pitch() {
        let [low, high] = [300, 6000].map(|hz| render(&[Note::new(Wave::Noise, hz, 500)]));
        assert!(cycles(&low) * 4 < cycles(&high));
        assert!(loudest(&low) > 0.02 && loudest(&high) < LOUDNESS / 2.0);
    }
}

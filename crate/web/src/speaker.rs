//! Synthesises notes with Web Audio.

use kit::sound::{Note, Wave};
use wasm_bindgen::JsValue;
use web_sys::{
    AudioBuffer, AudioContext, AudioContextState, AudioNode, AudioScheduledSourceNode,
    OscillatorType,
};

/// Notes beyond this many at once would only be din, and cost frame time.
const VOICES: usize = 32;
/// Leaves room for several voices before they clip.
const LOUDNESS: f32 = 0.35;
const ATTACK_SECONDS: f64 = 0.004;
const NOISE_SAMPLES: usize = 16_384;

#[derive(Default)]
pub struct Speaker {
    output: Option<Output>,
    muted: bool,
}

struct Output {
    context: AudioContext,
    noise: AudioBuffer,
    busy_until: [f64; VOICES],
}

impl Speaker {
    /// A sound that cannot be played is not worth telling the player about.
    pub fn play(&mut self, notes: &[Note]) {
        if self.muted {
            return;
        }
        if self.output.is_none() {
            self.output = Output::new().ok();
        }
        if let Some(output) = &mut self.output {
            for note in notes {
                output.play(note).ok();
            }
        }
    }

    /// Browsers let sound start only during a tap or key press.
    pub fn wake(&mut self) {
        if let Some(output) = &self.output
            && output.context.state() != AudioContextState::Running
        {
            output.context.resume().ok();
        }
    }

    /// On an iPhone a context that lived through an app switch may never sound again, so each
    /// return gets a new one.
    pub fn mute(&mut self, muted: bool) {
        self.muted = muted;
        if let Some(output) = self.output.take() {
            output.context.close().ok();
        }
    }
}

impl Output {
    fn new() -> Result<Self, JsValue> {
        let context = AudioContext::new()?;
        let mut state = 1_u32;
        let mut next = || {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            state.cast_signed() as f32 / i32::MAX as f32
        };
        let samples: Vec<f32> = (0..NOISE_SAMPLES).map(|_| next()).collect();
        let noise = context.create_buffer(1, NOISE_SAMPLES as u32, 22_050.0)?;
        noise.copy_to_channel(&samples, 0)?;
        Ok(Self { context, noise, busy_until: [0.0; VOICES] })
    }

    fn play(&mut self, note: &Note) -> Result<(), JsValue> {
        let now = self.context.current_time();
        let start = now + f64::from(note.start_ms) / 1000.0;
        let end = start + ATTACK_SECONDS + f64::from(note.length_ms) / 1000.0;
        let Some(voice) = self.busy_until.iter_mut().find(|until| **until <= now) else {
            return Ok(());
        };
        *voice = end;

        let (source, tone, pitch): (AudioScheduledSourceNode, AudioNode, _) = match shape(note.wave)
        {
            Some(shape) => {
                let oscillator = self.context.create_oscillator()?;
                oscillator.set_type(shape);
                (oscillator.clone().into(), oscillator.clone().into(), oscillator.frequency())
            }
            None => {
                let noise = self.context.create_buffer_source()?;
                noise.set_buffer(Some(&self.noise));
                noise.set_loop(true);
                let filter = self.context.create_biquad_filter()?;
                noise.connect_with_audio_node(&filter)?;
                (noise.into(), filter.clone().into(), filter.frequency())
            }
        };
        pitch.set_value_at_time(note.from_hz.max(1).into(), start)?;
        pitch.exponential_ramp_to_value_at_time(note.to_hz.max(1).into(), end)?;

        let envelope = self.context.create_gain()?;
        let (gain, peak) = (envelope.gain(), LOUDNESS * f32::from(note.volume) / 100.0);
        gain.set_value_at_time(0.0, start)?;
        gain.linear_ramp_to_value_at_time(peak, start + ATTACK_SECONDS)?;
        gain.linear_ramp_to_value_at_time(0.0, end)?;
        tone.connect_with_audio_node(&envelope)?;
        envelope.connect_with_audio_node(&self.context.destination())?;
        source.start_with_when(start)?;
        source.stop_with_when(end)
    }
}

fn shape(wave: Wave) -> Option<OscillatorType> {
    match wave {
        Wave::Square => Some(OscillatorType::Square),
        Wave::Triangle => Some(OscillatorType::Triangle),
        Wave::Saw => Some(OscillatorType::Sawtooth),
        Wave::Noise => None,
    }
}

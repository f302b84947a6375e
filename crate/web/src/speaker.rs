//! Plays sounds with Web Audio.

use kit::sound::Note;
use kit::synth;
use wasm_bindgen::JsValue;
use web_sys::{AudioBuffer, AudioContext, AudioContextState};

/// Sounds beyond this many at once would only be din.
const VOICES: usize = 12;
/// Bounds the memory that synthesised sounds take.
const MAX_KNOWN: usize = 64;

#[derive(Default)]
pub struct Speaker {
    output: Option<Output>,
    muted: bool,
}

struct Output {
    context: AudioContext,
    /// Each sound is synthesised once, so that playing it costs a frame next to nothing.
    known: Vec<(Vec<Note>, AudioBuffer)>,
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
            output.play(notes).ok();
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
        Ok(Self { context: AudioContext::new()?, known: Vec::new(), busy_until: [0.0; VOICES] })
    }

    fn play(&mut self, notes: &[Note]) -> Result<(), JsValue> {
        let now = self.context.current_time();
        let Some(voice) = self.busy_until.iter().position(|&until| until <= now) else {
            return Ok(());
        };
        let buffer = self.buffer(notes)?;
        self.busy_until[voice] = now + buffer.duration();
        let source = self.context.create_buffer_source()?;
        source.set_buffer(Some(&buffer));
        source.connect_with_audio_node(&self.context.destination())?;
        source.start()
    }

    fn buffer(&mut self, notes: &[Note]) -> Result<AudioBuffer, JsValue> {
        if let Some((_, buffer)) = self.known.iter().find(|(known, _)| known == notes) {
            return Ok(buffer.clone());
        }
        let samples = synth::render(notes);
        let buffer = self.context.create_buffer(1, samples.len() as u32, synth::RATE as f32)?;
        buffer.copy_to_channel(&samples, 0)?;
        if self.known.len() == MAX_KNOWN {
            self.known.clear();
        }
        self.known.push((notes.to_vec(), buffer.clone()));
        Ok(buffer)
    }
}

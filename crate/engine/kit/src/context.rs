//! What a game knows of the world while it handles an event.

use std::mem::discriminant;

use crate::http::RequestId;
use crate::sound::{self, Note};
use crate::widgets::Toast;
use crate::{Effect, Language, Source, StorageProblem, Text};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Environment {
    /// Milliseconds on a monotonic clock, for timers. It may stop while the phone sleeps.
    pub now: u64,
    /// How far the phone's own clock is ahead of that.
    pub date_offset: i64,
    /// How many milliseconds the phone's time zone is ahead of UTC.
    pub zone_offset: i32,
    /// Why nothing can be saved, for as long as that lasts.
    pub storage_problem: Option<StorageProblem>,
    /// Starts from the browser's language; the handset then sets what the player chose.
    pub preferences: Preferences,
    pub platform: Platform,
    /// What the player last pressed with.
    pub source: Source,
}

impl Environment {
    /// Milliseconds since 1970 by the phone's clock, which can be set. For dates that are stored.
    pub fn date(&self) -> u64 {
        self.now.saturating_add_signed(self.date_offset)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preferences {
    pub language: Language,
    pub sound: bool,
    pub vibration: bool,
    pub left_handed: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { language: Language::default(), sound: true, vibration: true, left_handed: false }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Platform {
    /// The game's own address, to which a link adds `#…`.
    pub address: String,
    /// HTTPS or localhost, which installing, Bluetooth, the camera and sharing need.
    pub secure: bool,
    pub bluetooth: bool,
    pub reduced_motion: bool,
    pub install: Install,
    pub update_ready: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Install {
    /// The browser will ask when we send [`Effect::Install`].
    Offered,
    /// Through Safari's Share menu.
    Apple,
    /// Through the browser's own menu, if at all.
    #[default]
    Manual,
    Installed,
}

type Entropy = Box<dyn FnMut(&mut [u8])>;

pub struct Context {
    pub env: Environment,
    /// Requests not yet carried out.
    pub effects: Vec<Effect>,
    pub(crate) storage: Vec<(String, String)>,
    pub(crate) toast: Toast,
    pub(crate) once_saved: Option<Text>,
    pub(crate) last_request: RequestId,
    entropy: Entropy,
}

impl Context {
    /// `storage` is all that earlier visits stored.
    pub fn new(env: Environment, storage: Vec<(String, String)>, entropy: Entropy) -> Self {
        Self {
            env,
            effects: Vec::new(),
            storage,
            toast: Toast::default(),
            once_saved: None,
            last_request: RequestId::default(),
            entropy,
        }
    }

    /// With predictable randomness: good for laying out boards and for tests, not for secrets.
    pub fn seeded(env: Environment, storage: Vec<(String, String)>, mut seed: u64) -> Self {
        let next = move |bytes: &mut [u8]| {
            for byte in bytes {
                seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                *byte = (seed >> 56) as u8;
            }
        };
        Self::new(env, storage, Box::new(next))
    }

    pub fn now(&self) -> u64 {
        self.env.now
    }

    pub fn date(&self) -> u64 {
        self.env.date()
    }

    pub fn language(&self) -> Language {
        self.env.preferences.language
    }

    pub fn random<const N: usize>(&mut self) -> [u8; N] {
        let mut bytes = [0; N];
        (self.entropy)(&mut bytes);
        bytes
    }

    pub fn request(&mut self, effect: Effect) {
        if let Effect::Store { key, value } = &effect {
            self.storage.retain(|(other, _)| other != key);
            if let Some(value) = value {
                self.storage.push((key.clone(), value.clone()));
            }
        }
        self.effects.push(effect);
    }

    /// Takes back a request of this kind, to answer it within the game. `false` if none was made.
    pub fn intercept(&mut self, effect: &Effect) -> bool {
        let at = self.effects.iter().position(|other| discriminant(other) == discriminant(effect));
        at.map(|at| self.effects.remove(at)).is_some()
    }

    /// Shows a short message over the screen.
    pub fn tell(&mut self, text: Text) {
        self.toast = Toast::new(text, &self.env);
    }

    /// Takes down a message that is no longer true, if it still shows. `None` stands for any.
    pub fn retract(&mut self, text: Option<&Text>) {
        if text.is_none_or(|text| *text == self.toast.text) {
            self.toast.dismiss();
        }
    }

    /// Says why something cannot be done.
    pub fn refuse(&mut self, why: Text) {
        self.tell(why);
        self.toast.is_refusal = true;
        self.play(sound::REFUSE);
        self.vibrate(30);
    }

    pub fn play(&mut self, notes: &[Note]) {
        if self.env.preferences.sound {
            self.request(Effect::Sound(notes.to_vec()));
        }
    }

    pub fn vibrate(&mut self, millis: u16) {
        if self.env.preferences.vibration {
            self.request(Effect::Vibrate { millis });
        }
    }

    /// The address that opens the game at `#name=value`. The value must be safe in a URL.
    pub fn url(&self, name: &str, value: &str) -> String {
        [&self.env.platform.address, "#", name, "=", value].concat()
    }
}

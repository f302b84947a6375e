//! What the handset keeps between visits: the profile, unfinished matches and recent replays.
//!
//! A value that cannot be read is never written over. Its key is passed by, and the next one in
//! the series `key`, `key~`, `key~~`… is used, so that a later release can still open it.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use duel::Duel;
use duel::replay::{Against, Replay};
use kit::{Context, Language};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use towers::{Difficulty, MapKind, Match, Outcome, Settings};

const VERSION: &str = "1.";
const KEPT_REPLAYS: usize = 10;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    /// A language's code, or empty to follow the browser.
    pub language: String,
    pub muted: bool,
    pub still: bool,
    pub left_handed: bool,
    /// The tutorial has been finished or skipped.
    pub coached: bool,
    pub settings: Settings,
    pub bests: Vec<Best>,
    pub open: Open,
}

/// The furthest that a solo game has got: more waves, and then more lives.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Best {
    pub map: MapKind,
    pub difficulty: Difficulty,
    pub waves: u32,
    pub lives: u32,
}

/// Where a reload comes back to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Open {
    #[default]
    Menus,
    Local,
    Duel,
    Lobby {
        since: u64,
    },
    Joining {
        since: u64,
        code: String,
    },
}

/// A solo or computer match in progress, or any match among the replays.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Kept {
    pub time: u64,
    pub seed: u64,
    pub against: Against,
    pub verdict: Verdict,
    pub in_summary: bool,
    /// In the replay format, which has a version of its own.
    pub replay: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    Unfinished,
    Won,
    Lost,
    Drawn,
}

impl Verdict {
    pub fn of(outcome: Option<Outcome>, seat: towers::Seat) -> Self {
        match outcome.map(|outcome| outcome.winner) {
            None => Self::Unfinished,
            Some(None) => Self::Drawn,
            Some(Some(winner)) if winner == seat => Self::Won,
            Some(Some(_)) => Self::Lost,
        }
    }
}

impl Kept {
    pub fn new(replay: &Replay, outcome: Option<Outcome>, in_summary: bool, time: u64) -> Self {
        let (seed, verdict) = (replay.record.setup.seed, Verdict::of(outcome, replay.seat));
        Self { time, seed, against: replay.against, verdict, in_summary, replay: replay.to_text() }
    }

    fn resume(text: &str) -> Option<(Self, Match)> {
        let kept: Self = unseal(text)?;
        let game = Replay::read(&kept.replay).ok()?.play().ok()?;
        Some((kept, game))
    }
}

pub struct Store {
    pub profile: Profile,
    /// Something stored could not be read.
    pub found_damage: bool,
    profile_key: String,
    local_key: String,
    duel_key: String,
    replay_keys: Vec<String>,
}

impl Store {
    pub fn open(cx: &mut Context) -> Self {
        let mut found_damage = false;
        let mut usable = |key: &str, is_readable: fn(&str) -> bool| {
            let mut key = String::from(key);
            while cx.stored(&key).is_some_and(|text| !is_readable(text)) {
                key.push('~');
                found_damage = true;
            }
            key
        };
        let profile_key = usable("towers.profile", |text| read_profile(text).is_some());
        let local_key = usable("towers.local", |text| Kept::resume(text).is_some());
        let duel_key = usable("towers.duel", |text| Duel::restore(text).is_ok());
        let replay_keys = (0..KEPT_REPLAYS)
            .map(|number| {
                usable(&format!("towers.replay.{number}"), |text| unseal::<Kept>(text).is_some())
            })
            .collect();
        let profile = cx.stored(&profile_key).and_then(read_profile).unwrap_or_default();
        let store = Self { profile, found_damage, profile_key, local_key, duel_key, replay_keys };
        store.apply_preferences(cx);
        store
    }

    fn apply_preferences(&self, cx: &mut Context) {
        let (profile, preferences) = (&self.profile, &mut cx.env.preferences);
        preferences.language =
            Language::from_tag(&profile.language).unwrap_or(preferences.language);
        preferences.sound = !profile.muted;
        preferences.vibration = !profile.still;
        preferences.left_handed = profile.left_handed;
    }

    pub fn save_profile(&self, cx: &mut Context) {
        self.apply_preferences(cx);
        cx.store(&self.profile_key, seal(&self.profile));
    }

    pub fn toggle_sound(&mut self, cx: &mut Context) {
        self.profile.muted ^= true;
        self.save_profile(cx);
    }

    pub fn set_open(&mut self, open: Open, cx: &mut Context) {
        if self.profile.open != open {
            self.profile.open = open;
            self.save_profile(cx);
        }
    }

    pub fn best(&self, map: MapKind, difficulty: Difficulty) -> Option<Best> {
        self.profile
            .bests
            .iter()
            .copied()
            .find(|best| (best.map, best.difficulty) == (map, difficulty))
    }

    /// `true` if it beats the best so far.
    pub fn offer_best(&mut self, new: Best, cx: &mut Context) -> bool {
        let old = self.best(new.map, new.difficulty);
        let is_better = (new.waves, new.lives) > old.map_or((0, 0), |old| (old.waves, old.lives));
        if is_better {
            self.profile.bests.retain(|&best| Some(best) != old);
            self.profile.bests.push(new);
            self.save_profile(cx);
        }
        is_better
    }

    pub fn local(&self, cx: &Context) -> Option<(Kept, Match)> {
        Kept::resume(cx.stored(&self.local_key)?)
    }

    pub fn has_local(&self, cx: &Context) -> bool {
        cx.stored(&self.local_key).is_some()
    }

    pub fn save_local(&self, kept: &Kept, cx: &mut Context) {
        cx.store(&self.local_key, seal(kept));
    }

    pub fn forget_local(&self, cx: &mut Context) {
        cx.forget(&self.local_key);
    }

    pub fn duel(&self, cx: &Context) -> Option<Duel> {
        Duel::restore(cx.stored(&self.duel_key)?).ok()
    }

    pub fn has_duel(&self, cx: &Context) -> bool {
        cx.stored(&self.duel_key).is_some()
    }

    pub fn save_duel(&self, save: String, cx: &mut Context) {
        cx.store(&self.duel_key, save);
    }

    pub fn forget_duel(&self, cx: &mut Context) {
        cx.forget(&self.duel_key);
    }

    /// The newest first.
    pub fn replays(&self, cx: &Context) -> Vec<Kept> {
        let mut replays: Vec<Kept> = Vec::new();
        for kept in self.replay_keys.iter().filter_map(|key| unseal::<Kept>(cx.stored(key)?)) {
            replays.insert(replays.partition_point(|other| other.time > kept.time), kept);
        }
        replays
    }

    /// Takes the place of the same match, or else an empty one, or else the oldest.
    pub fn keep_replay(&self, new: &Kept, cx: &mut Context) {
        let age = |key: &&String| match cx.stored(key).and_then(unseal::<Kept>) {
            Some(kept) if kept.seed == new.seed => 0,
            None => 1,
            Some(kept) => kept.time.saturating_add(2),
        };
        if let Some(key) = self.replay_keys.iter().min_by_key(age) {
            cx.store(key, seal(new));
        }
    }
}

fn read_profile(text: &str) -> Option<Profile> {
    unseal(text).filter(|profile: &Profile| profile.settings.validate().is_ok())
}

fn seal(value: &impl Serialize) -> String {
    let mut text = String::from(VERSION);
    URL_SAFE_NO_PAD.encode_string(postcard::to_allocvec(value).unwrap_or_default(), &mut text);
    text
}

fn unseal<T: DeserializeOwned>(text: &str) -> Option<T> {
    postcard::from_bytes(&URL_SAFE_NO_PAD.decode(text.strip_prefix(VERSION)?).ok()?).ok()
}

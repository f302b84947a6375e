//! What the handset keeps between visits: the profile, unfinished matches and recent replays.

use codec::{Format, decode, spelling};
use kit::{Context, Language};
use serde::{Deserialize, Serialize};
use towers::replay::{Against, Replay};
use towers::{Difficulty, MapKind, Match, Outcome, Record, Settings};
use towers_protocol::Duel;

const PROFILE: Format<Profile> =
    Format::new("profile", &[read_profile_v1, decode]).with_v1(&spelling::HMAC_CHECKSUM);
const KEPT: Format<Kept> = Format::new("kept", &[decode, decode]).with_v1(&spelling::HMAC_CHECKSUM);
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
    /// The keys whose values could not be read, and the player has been told so.
    pub unreadable: Vec<String>,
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
    pub map: MapKind,
    /// How many have been played to their end.
    pub rounds: u32,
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
        let Record { setup, rounds, .. } = &replay.record;
        Self {
            time,
            seed: setup.seed,
            against: replay.against,
            map: setup.settings.map,
            rounds: rounds.iter().filter(|round| round.settled).count() as u32,
            verdict: Verdict::of(outcome, replay.seat),
            in_summary,
            replay: replay.to_text(),
        }
    }

    fn read(text: &str) -> Option<Self> {
        KEPT.read(text).ok()
    }

    fn resume(text: &str) -> Option<(Self, Match)> {
        let kept = Self::read(text)?;
        let game = Replay::read(&kept.replay).ok()?.play().ok()?;
        Some((kept, game))
    }
}

pub struct Store {
    pub profile: Profile,
    /// Something stored could not be read, and the player has not heard of it before.
    pub found_damage: bool,
    profile_key: String,
    local_key: String,
    duel_key: String,
    replay_keys: Vec<String>,
}

impl Store {
    pub fn open(cx: &mut Context) -> Self {
        let mut unreadable = Vec::new();
        let (profile, profile_key) =
            cx.read_series("towers.profile", read_profile, &mut unreadable);
        let mut usable = |first: &str, check: fn(&str) -> Option<()>| {
            cx.read_series(first, check, &mut unreadable).1
        };
        let local_key = usable("towers.local", |text| Kept::resume(text).map(drop));
        let duel_key = usable("towers.duel", |text| Duel::restore(text).ok().map(drop));
        let replay_keys = (0..KEPT_REPLAYS)
            .map(|number| {
                usable(&format!("towers.replay.{number}"), |text| Kept::read(text).map(drop))
            })
            .collect();
        let mut profile = profile.unwrap_or_default();
        unreadable.retain(|key| !profile.unreadable.contains(key));
        let found_damage = !unreadable.is_empty();
        profile.unreadable.extend(unreadable);
        let store = Self { profile, found_damage, profile_key, local_key, duel_key, replay_keys };
        if found_damage {
            store.save_profile(cx);
        }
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
        cx.store(&self.profile_key, PROFILE.write(&self.profile));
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
        cx.store(&self.local_key, KEPT.write(kept));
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
        for kept in self.replay_keys.iter().filter_map(|key| Kept::read(cx.stored(key)?)) {
            replays.insert(replays.partition_point(|other| other.time > kept.time), kept);
        }
        replays
    }

    /// Takes the place of the same match, or else an empty one, or else the oldest.
    /// Matches that were given up in their first round go before any other.
    pub fn keep_replay(&self, new: &Kept, cx: &mut Context) {
        let worth = |key: &&String| match cx.stored(key).and_then(Kept::read) {
            Some(kept) if kept.seed == new.seed => (0, 0),
            None => (1, 0),
            Some(kept) => (if kept.rounds == 0 { 2 } else { 3 }, kept.time),
        };
        if let Some(key) = self.replay_keys.iter().min_by_key(worth) {
            cx.store(key, KEPT.write(new));
        }
    }
}

fn read_profile_v1(bytes: &[u8]) -> Option<Profile> {
    let profile: Profile = decode(bytes)?;
    Some(Profile { settings: towers::v1::carry_over(profile.settings), ..profile })
}

fn read_profile(text: &str) -> Option<Profile> {
    PROFILE.read(text).ok().filter(|profile: &Profile| profile.settings.validate().is_ok())
}

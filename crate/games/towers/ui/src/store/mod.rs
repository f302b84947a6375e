//! What Tower Battles keeps between visits: the profile, unfinished matches and replays.
//!
//! `docs/formats.md` lists the keys. Nothing is removed before what replaces it exists.

pub mod backup;
mod bests;
mod challenges;
mod chosen_map;
mod codes;
mod drafts;
mod duels;
mod merge;
mod profile;
mod progress;
mod replays;
mod saved_match;
mod timers;

pub use bests::Best;
pub use challenges::SavedChallenge;
pub use chosen_map::{ChosenMap, MapOrigin};
pub use codes::Use;
pub use drafts::{Draft, MAX_DRAFTS};
pub use profile::{Open, Profile};
pub use progress::{Beaten, Progress, Win};
pub use saved_match::{SavedMatch, Verdict};
pub use timers::Timers;

use crate::words::menus;
use kit::{Context, Language};
use towers::Match;
use towers_protocol::Summary;

pub struct Store {
    pub profile: Profile,
    /// Something stored could not be read, and the player has not heard of it before.
    pub found_damage: bool,
    /// As of the last [`Self::load_chosen_map`], which the main menu has no need to call.
    pub chosen_map: Option<ChosenMap>,
    profile_key: String,
    local_key: String,
    /// Each saved duel that can be read, with those left whose opponent may still lack the result.
    pub duels: Vec<Summary>,
}

impl Store {
    pub fn open(cx: &mut Context) -> Self {
        let mut unreadable = Vec::new();
        let (profile, profile_key) =
            cx.read_series("towers.profile", Profile::read, &mut unreadable);
        let (local, mut local_key) =
            cx.read_series("towers.local", SavedMatch::read, &mut unreadable);
        let duels = duels::find(cx, &mut unreadable);
        replays::find_unreadable(cx, &mut unreadable);
        crate::rivals::find_unreadable(cx, &mut unreadable);
        challenges::find_unreadable(cx, &mut unreadable);
        cx.read_series(progress::KEY, Progress::read, &mut unreadable);
        let mut profile = profile.unwrap_or_default();
        let is_unplayable = |saved: &SavedMatch| saved.play().is_none();
        if profile.unreadable.contains(&local_key) && local.as_ref().is_some_and(is_unplayable) {
            local_key.push('~');
        }
        unreadable.retain(|key| !profile.unreadable.contains(key));
        let found_damage = !unreadable.is_empty();
        profile.unreadable.extend(unreadable);
        let mut store =
            Self { profile, found_damage, chosen_map: None, profile_key, local_key, duels };
        if found_damage {
            store.save_profile(cx);
        }
        store.apply_preferences(cx);
        store.merge(cx);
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
        cx.store(&self.profile_key, self.profile.write());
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

    /// The solo or computer match that Continue opens.
    pub fn saved_local(&self, cx: &Context) -> Option<SavedMatch> {
        SavedMatch::read(cx.stored(&self.local_key)?)
    }

    /// Plays the match through, which is when damage to it shows. It then stays where it is, and
    /// the next is saved beside it.
    pub fn local(&mut self, cx: &mut Context) -> Option<(SavedMatch, Match)> {
        let saved = self.saved_local(cx)?;
        let Some(game) = saved.play() else {
            self.profile.unreadable.push(self.local_key.clone());
            self.local_key.push('~');
            self.save_profile(cx);
            cx.tell(menus::STORAGE_DAMAGED);
            return None;
        };
        Some((saved, game))
    }

    pub fn has_local(&self, cx: &Context) -> bool {
        cx.stored(&self.local_key).is_some()
    }

    pub fn save_local(&self, saved: &SavedMatch, cx: &mut Context) {
        cx.store(&self.local_key, saved.write());
    }

    /// Moves the match to the replays, from where an unfinished one can be continued. What it
    /// reached counts as a result.
    pub fn shelve_local(&mut self, cx: &mut Context) {
        if let Some((saved, game)) = self.local(cx) {
            self.offer_best(&saved, &game, cx);
            self.keep_replay(&saved, cx);
            self.forget_local(cx);
        }
    }

    pub fn forget_local(&self, cx: &mut Context) {
        cx.forget(&self.local_key);
    }
}

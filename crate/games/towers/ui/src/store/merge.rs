//! Merges the values that a backup or an older release has left aside, losing nothing of either.

use super::{
    Profile, Progress, SavedMatch, Store, challenges, chosen_map, codes, drafts, duels, progress,
    replays, timers,
};
use crate::daily::TryLog;
use kit::Context;

impl Store {
    /// `false` if something could not be read. It stays aside, for a later release.
    pub fn merge(&mut self, cx: &mut Context) -> bool {
        let mut is_complete = true;
        // Replays first, since they tell which matches have ended.
        for prefix in [replays::PREFIX, "towers."] {
            for found in cx.waiting_to_merge(prefix) {
                match self.merge_value(&found.key, &found.value, cx) {
                    Some(()) => found.finish(cx),
                    None => is_complete = false,
                }
            }
        }
        is_complete
    }

    fn merge_value(&mut self, key: &str, text: &str, cx: &mut Context) -> Option<()> {
        match key {
            "towers.profile" => {
                self.profile.merge(Profile::read(text)?);
                self.save_profile(cx);
            }
            "towers.local" => self.merge_local(SavedMatch::read(text)?, cx)?,
            chosen_map::KEY => self.merge_chosen_map(text, cx)?,
            codes::KEY => codes::merge(text, cx)?,
            progress::KEY => {
                let theirs = Progress::read(text)?;
                self.change_progress(cx, &mut |ours| ours.merge(theirs.clone()));
            }
            TryLog::KEY => TryLog::merge(text, cx)?,
            _ if key.starts_with(challenges::PREFIX) => self.merge_challenge(key, text, cx)?,
            _ if key.starts_with(replays::PREFIX) => merge_replay(&SavedMatch::read(text)?, cx),
            _ if key.starts_with(drafts::PREFIX) => drafts::merge(key, text, cx)?,
            _ if key.starts_with(duels::PREFIX) => self.merge_duel(text, cx)?,
            // A round that moves to another phone starts its timers again.
            _ if key.starts_with(timers::PREFIX) => {}
            _ => crate::rivals::merge(key, text, cx)?,
        }
        Some(())
    }

    fn merge_local(&mut self, theirs: SavedMatch, cx: &mut Context) -> Option<()> {
        theirs.play()?;
        let shelved = replays::find(theirs.id, cx).map(|(_, shelved)| shelved);
        match self.saved_local(cx) {
            Some(ours) if ours.id == theirs.id => {
                if is_later(&theirs, &ours) {
                    self.save_local(&theirs, cx);
                }
            }
            _ if theirs.is_finished() || shelved.is_some() => merge_replay(&theirs, cx),
            // Only one can be under Continue. The other is continued from the replays.
            Some(ours) if !ours.is_finished() => {
                merge_replay(&SavedMatch { is_pinned: true, ..theirs }, cx);
            }
            _ => self.save_local(&theirs, cx),
        }
        Some(())
    }
}

pub(super) fn is_later(one: &SavedMatch, other: &SavedMatch) -> bool {
    (one.progress(), one.time) > (other.progress(), other.time)
}

fn merge_replay(theirs: &SavedMatch, cx: &mut Context) {
    let ours = replays::find(theirs.id, cx).filter(|(_, ours)| !is_later(theirs, ours));
    let later = ours.map_or_else(|| theirs.clone(), |(_, ours)| ours);
    replays::put(&SavedMatch { is_pinned: later.is_pinned || theirs.is_pinned, ..later }, cx);
}

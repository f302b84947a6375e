//! The replays, each under a key of its own, and which of them gives way to a new one.

use super::{SavedMatch, Store};
use kit::Context;
use towers::replay::Against;

pub(super) const PREFIX: &str = "towers.replay.";

/// A new replay pushes out only an old one of its own kind, and never a pinned one.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Finished,
    Unfinished,
    /// Given up before its first round had ended.
    Unplayed,
    /// It has the rounds of the replay that it began from, however soon it was given up.
    Practice,
}

impl Kind {
    fn of(saved: &SavedMatch) -> Self {
        match saved.progress() {
            _ if saved.is_practice => Self::Practice,
            (_, 0) => Self::Unplayed,
            (true, _) => Self::Finished,
            (false, _) => Self::Unfinished,
        }
    }

    fn limit(self) -> usize {
        match self {
            Self::Finished => 100,
            Self::Unfinished | Self::Practice => 20,
            Self::Unplayed => 10,
        }
    }
}

fn stored(cx: &Context) -> impl Iterator<Item = &(String, String)> {
    cx.all_stored().iter().filter(|(key, _)| key.starts_with(PREFIX))
}

/// Each with its key.
fn read_all(cx: &Context) -> Vec<(String, SavedMatch)> {
    stored(cx).filter_map(|(key, text)| Some((key.clone(), SavedMatch::read(text)?))).collect()
}

/// Decodes only what could be it: a key ends in the id, or from the first release in one digit.
pub(super) fn find(id: u64, cx: &Context) -> Option<(String, SavedMatch)> {
    let wanted = id.to_string();
    stored(cx).find_map(|(key, text)| {
        let name = key[PREFIX.len()..].trim_end_matches('~');
        let saved = (name == wanted || name.len() == 1).then(|| SavedMatch::read(text))??;
        (saved.id == id).then(|| (key.clone(), saved))
    })
}

pub(super) fn find_unreadable(cx: &Context, unreadable: &mut Vec<String>) {
    let broken = stored(cx).filter(|(_, text)| SavedMatch::read(text).is_none());
    unreadable.extend(broken.map(|(key, _)| key.clone()));
}

/// Adds a match, or replaces a copy of it that has got no further. `true` if it was added.
pub(super) fn put(new: &SavedMatch, cx: &mut Context) -> bool {
    let Some((key, old)) = find(new.id, cx) else {
        let first = format!("{PREFIX}{}", new.id);
        let (_, key) = cx.read_series(&first, SavedMatch::read, &mut Vec::new());
        cx.store(&key, new.write());
        return true;
    };
    let is_pinned = old.is_pinned || new.is_pinned;
    let further = if new.progress() >= old.progress() { new.clone() } else { old };
    cx.store(&key, SavedMatch { is_pinned, ..further }.write());
    false
}

impl Store {
    /// The pinned ones first, and otherwise the newest.
    pub fn replays(&self, cx: &Context) -> Vec<SavedMatch> {
        let rank = |saved: &SavedMatch| (saved.is_pinned, saved.time);
        let mut replays: Vec<SavedMatch> = Vec::new();
        for (_, saved) in read_all(cx) {
            replays.insert(replays.partition_point(|other| rank(other) > rank(&saved)), saved);
        }
        replays
    }

    /// At most one old replay goes for a new one, so a restored backup may exceed the limits.
    pub fn keep_replay(&self, new: &SavedMatch, cx: &mut Context) {
        self.forget_timers(new.seed, cx);
        self.change_progress(cx, &mut |progress| progress.count(new));
        // A stop that crossed the end of the match takes the last round back.
        if let Some((key, old)) =
            find(new.id, cx).filter(|_| new.is_finished() && new.against == Against::Person)
        {
            return cx.store(&key, SavedMatch { is_pinned: old.is_pinned, ..new.clone() }.write());
        }
        if !put(new, cx) {
            return;
        }
        let (kind, mut alike) = (Kind::of(new), read_all(cx));
        alike.retain(|(_, old)| Kind::of(old) == kind && !old.is_pinned && old.id != new.id);
        // By distance, so that a clock that has been set back does not doom the latest ones.
        let oldest = alike.iter().max_by_key(|(_, old)| old.time.abs_diff(cx.date()));
        if let Some((key, _)) = oldest.filter(|_| alike.len() >= kind.limit()) {
            self.count_wins_in_replays(cx);
            cx.forget(key);
        }
    }

    pub fn set_pinned(&self, id: u64, is_pinned: bool, cx: &mut Context) {
        if let Some((key, saved)) = find(id, cx) {
            cx.store(&key, SavedMatch { is_pinned, ..saved }.write());
        }
    }

    /// Makes an unfinished replay the match that Continue opens, and shelves the one that was.
    pub fn unshelve(&mut self, id: u64, cx: &mut Context) -> bool {
        let Some((key, saved)) = find(id, cx).filter(|(_, saved)| saved.play().is_some()) else {
            return false;
        };
        cx.forget(&key);
        self.shelve_local(cx);
        self.save_local(&saved, cx);
        true
    }

    /// Deletes the replays that are not pinned, but for the `kept` newest.
    pub fn make_room(&self, kept: usize, cx: &mut Context) {
        self.count_wins_in_replays(cx);
        let mut doomed = self.replays(cx);
        doomed.retain(|saved| !saved.is_pinned);
        for (key, saved) in read_all(cx) {
            if doomed.iter().skip(kept).any(|other| other.id == saved.id) {
                cx.discard(&key);
            }
        }
    }
}

//! The challenges in progress, one of each kind.

use super::{SavedMatch, Store, replays};
use crate::challenge::Kind;
use codec::{Format, decode};
use kit::Context;

pub(super) const PREFIX: &str = "towers.challenge.";
const NOTE: Format<String> = Format::new("challenge", &[decode]);

/// Stored as a `challenge` line, a space and the match.
pub struct SavedChallenge {
    pub note: String,
    pub saved: SavedMatch,
}

impl SavedChallenge {
    fn read(text: &str) -> Option<Self> {
        let (note, saved) = text.split_once(' ')?;
        Some(Self { note: NOTE.read(note).ok()?, saved: SavedMatch::read(saved)? })
    }

    fn write(&self) -> String {
        [&NOTE.write(&self.note), " ", &self.saved.write()].concat()
    }
}

fn first_key(kind: Kind) -> String {
    let name = match kind {
        Kind::Mission => "mission",
        Kind::Daily => "daily",
        Kind::Fortress => "fortress",
        Kind::MapTrial => "map",
    };
    [PREFIX, name].concat()
}

/// With the key that the next save goes under.
fn find(kind: Kind, cx: &Context) -> (Option<SavedChallenge>, String) {
    cx.read_series(&first_key(kind), SavedChallenge::read, &mut Vec::new())
}

pub(super) fn find_unreadable(cx: &Context, unreadable: &mut Vec<String>) {
    for kind in Kind::ALL {
        cx.read_series(&first_key(kind), SavedChallenge::read, unreadable);
    }
}

impl Store {
    /// The unfinished challenge of a kind. Nothing is replayed.
    pub fn challenge(&self, kind: Kind, cx: &Context) -> Option<SavedChallenge> {
        find(kind, cx).0
    }

    /// All that are unfinished.
    pub fn challenges(&self, cx: &Context) -> impl Iterator<Item = (Kind, SavedMatch)> {
        Kind::ALL.into_iter().filter_map(|kind| Some((kind, self.challenge(kind, cx)?.saved)))
    }

    pub fn save_challenge(&self, kind: Kind, challenge: &SavedChallenge, cx: &mut Context) {
        cx.store(&find(kind, cx).1, challenge.write());
    }

    pub fn forget_challenge(&self, kind: Kind, cx: &mut Context) {
        cx.forget(&find(kind, cx).1);
    }

    /// Moves it to the replays, where it can be played on as practice. A mission may be long,
    /// so it is pinned, out of the way of the many short tries.
    pub fn shelve_challenge(&self, kind: Kind, cx: &mut Context) {
        if let Some(SavedChallenge { saved, .. }) = self.challenge(kind, cx) {
            self.keep_replay(&SavedMatch { is_pinned: kind == Kind::Mission, ..saved }, cx);
            self.forget_challenge(kind, cx);
        }
    }

    pub(super) fn merge_challenge(&self, key: &str, text: &str, cx: &mut Context) -> Option<()> {
        let kind = Kind::ALL.into_iter().find(|&kind| first_key(kind) == key)?;
        let theirs = SavedChallenge::read(text)?;
        theirs.saved.play()?;
        match self.challenge(kind, cx) {
            // It has been finished or given up here since.
            _ if replays::find(theirs.saved.id, cx).is_some() => {}
            Some(ours) if ours.saved.id != theirs.saved.id => {
                replays::put(&SavedMatch { is_pinned: true, ..theirs.saved }, cx);
            }
            Some(ours) if !super::merge::is_later(&theirs.saved, &ours.saved) => {}
            _ => self.save_challenge(kind, &theirs, cx),
        }
        Some(())
    }
}

//! Saved duels, each under a key of its own, so that a new one never writes over another.

use super::{SavedMatch, Store};
use kit::Context;
use towers::replay::{Against, Replay};
use towers_protocol::{Circumstances, Duel, DuelStage};

pub(super) const PREFIX: &str = "towers.duel";

fn key(id: u64) -> String {
    format!("{PREFIX}.{id}")
}

/// The ids of the duels that can be read: those in play, and those that the player has left.
/// The first release's one duel moves to its own key.
pub(super) fn find(cx: &mut Context, unreadable: &mut Vec<String>) -> [Vec<u64>; 2] {
    let stored = cx.all_stored().iter().filter(|(key, _)| key.starts_with(PREFIX));
    let stored: Vec<_> = stored.cloned().collect();
    let mut ids = [Vec::new(), Vec::new()];
    for (found_at, text) in stored {
        match Duel::restore(&text).map(|duel| (duel.id(), duel.has_left())) {
            Ok((id, has_left)) if found_at == key(id) => ids[usize::from(has_left)].push(id),
            Ok((id, _)) => {
                cx.set_aside(id, &found_at, text);
                cx.forget(&found_at);
            }
            Err(_) => unreadable.push(found_at),
        }
    }
    ids
}

impl Store {
    /// The duel that Continue opens.
    pub fn duel(&self, cx: &Context) -> Option<Duel> {
        let wanted = std::iter::once(&self.profile.last_duel).chain(&self.profile.duels_to_replace);
        let &id = wanted.chain(&self.duels).find(|id| self.duels.contains(id))?;
        self.duel_by_id(id, cx)
    }

    pub fn duel_by_id(&self, id: u64, cx: &Context) -> Option<Duel> {
        Duel::restore(cx.stored(&key(id))?).ok()
    }

    pub fn has_duel(&self) -> bool {
        !self.duels.is_empty()
    }

    /// `save` is that duel's latest.
    pub fn save_duel(&mut self, duel: &Duel, save: String, cx: &mut Context) {
        let id = duel.id();
        self.put_duel(duel, save, cx);
        if duel.has_left() {
            return;
        }
        let is_replacing = duel.game().is_some() && !self.profile.duels_to_replace.is_empty();
        if is_replacing {
            let replaced = std::mem::take(&mut self.profile.duels_to_replace);
            // The player may have thought better of it, and gone back to the old duel.
            if !replaced.contains(&id) {
                replaced.into_iter().for_each(|old| self.shelve_duel(old, cx));
            }
        }
        if std::mem::replace(&mut self.profile.last_duel, id) != id || is_replacing {
            self.save_profile(cx);
        }
    }

    /// Resigns the duel that Continue opens, but not until the next one's match has begun.
    pub fn replace_duel(&mut self, cx: &mut Context) {
        if let Some(duel) = self.duel(cx) {
            self.profile.duels_to_replace.push(duel.id());
            self.save_profile(cx);
        }
    }

    pub fn forget_duel(&mut self, id: u64, cx: &mut Context) {
        if self.unlist(id) {
            cx.forget(&key(id));
        }
    }

    /// `false` if it was in neither list.
    fn unlist(&mut self, id: u64) -> bool {
        let was_listed = self.duels.contains(&id) || self.farewells.contains(&id);
        self.duels.retain(|&other| other != id);
        self.farewells.retain(|&other| other != id);
        was_listed
    }

    fn put_duel(&mut self, duel: &Duel, save: String, cx: &mut Context) {
        cx.store(&key(duel.id()), save);
        self.unlist(duel.id());
        if duel.has_left() { &mut self.farewells } else { &mut self.duels }.push(duel.id());
    }

    fn shelve_duel(&mut self, id: u64, cx: &mut Context) {
        let Some(mut duel) = self.duel_by_id(id, cx) else { return };
        let was_playing = duel.stage() == DuelStage::Playing;
        duel.observe(Circumstances { date: cx.date(), ..Circumstances::default() }, 0);
        duel.leave();
        if let Some(game) = duel.game().filter(|_| was_playing) {
            let replay = Replay::new(game, duel.seat(), Against::Person);
            self.keep_replay(&SavedMatch::new(&replay, game.outcome(), false, cx.date()), cx);
        }
        if duel.owes_result() {
            self.put_duel(&duel, duel.save(), cx);
        } else {
            self.forget_duel(id, cx);
        }
    }

    /// Takes a duel from elsewhere, unless this phone has seen more of it. `None` if it must wait.
    pub(super) fn merge_duel(&mut self, save: &str, cx: &mut Context) -> Option<()> {
        let theirs = Duel::restore(save).ok()?;
        let is_news = match cx.stored(&key(theirs.id())) {
            Some(ours) => theirs.progress() > Duel::restore(ours).ok()?.progress(),
            None => {
                let seed = theirs.game().map(|game| game.setup().seed);
                let ended = seed.and_then(|seed| super::replays::find(seed, cx));
                theirs.stage() != DuelStage::Playing
                    || ended.is_none_or(|(_, replay)| !replay.is_finished())
            }
        };
        if is_news {
            self.put_duel(&theirs, save.into(), cx);
        }
        Some(())
    }
}

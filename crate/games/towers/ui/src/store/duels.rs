//! Saved duels, each under a key of its own, so that a new one never writes over another.

use super::{Store, Use};
use kit::Context;
use signal::Code;
use towers_protocol::{Duel, DuelStage, Summary};

pub(super) const PREFIX: &str = "towers.duel";

fn key(id: u64) -> String {
    format!("{PREFIX}.{id}")
}

/// Lists the duels without playing any through, and gives up those that were left long ago.
/// The first release's one duel moves to its own key.
pub(super) fn find(cx: &mut Context, unreadable: &mut Vec<String>) -> Vec<Summary> {
    let stored = cx.all_stored().iter().filter(|(key, _)| key.starts_with(PREFIX));
    let stored: Vec<_> = stored.cloned().collect();
    let mut duels = Vec::new();
    for (found_at, text) in stored {
        match Summary::read(&text) {
            Ok(duel) if found_at != key(duel.id) => {
                cx.set_aside(duel.id, &found_at, text);
                cx.forget(&found_at);
            }
            Ok(duel) if duel.has_left && duel.is_overdue(cx.date()) => cx.forget(&found_at),
            Ok(duel) => duels.push(duel),
            Err(_) => unreadable.push(found_at),
        }
    }
    duels
}

impl Store {
    /// The duels that the player has not left.
    pub fn open_duels(&self) -> impl Iterator<Item = &Summary> {
        self.duels.iter().filter(|duel| !duel.has_left)
    }

    /// How many duels have a move, a claim or a result waiting for the player.
    pub fn awaiting_player(&self, date: u64) -> usize {
        self.duels.iter().filter(|duel| duel.awaits_player(date)).count()
    }

    pub fn duel(&self, id: u64) -> Option<&Summary> {
        self.duels.iter().find(|duel| duel.id == id)
    }

    pub fn duel_save<'a>(&self, id: u64, cx: &'a Context) -> Option<&'a str> {
        cx.stored(&key(id))
    }

    /// Plays the duel's match through. If that fails, the save stays but is no longer listed.
    pub fn restore_duel(&mut self, id: u64, cx: &Context) -> Option<Duel> {
        let duel = self.duel_save(id, cx).and_then(|save| Duel::restore(save).ok());
        self.duels.retain(|other| other.id != id || duel.is_some());
        duel
    }

    /// `save` is that duel's latest.
    pub fn save_duel(&mut self, duel: &Duel, save: String, cx: &mut Context) {
        let summary = duel.summary();
        cx.store(&key(summary.id), save);
        self.list_duel(summary);
    }

    pub fn list_duel(&mut self, summary: Summary) {
        match self.duels.iter_mut().find(|other| other.id == summary.id) {
            Some(old) => *old = summary,
            None => self.duels.push(summary),
        }
    }

    /// Makes it the duel that a reload comes back to.
    pub fn set_open_duel(&mut self, id: u64, cx: &mut Context) {
        (self.profile.last_duel, self.profile.open) = (id, super::Open::Duel);
        self.save_profile(cx);
    }

    pub fn forget_duel(&mut self, id: u64, cx: &mut Context) {
        if self.duel(id).is_some() {
            self.duels.retain(|other| other.id != id);
            cx.forget(&key(id));
        }
    }

    /// Takes a duel from elsewhere, unless this phone has seen more of it. `None` if it must wait.
    pub(super) fn merge_duel(&mut self, save: &str, cx: &mut Context) -> Option<()> {
        let theirs = Duel::restore(save).ok()?;
        let is_news = match cx.stored(&key(theirs.id())) {
            Some(ours) => theirs.progress() > Duel::restore(ours).ok()?.progress(),
            None if self.has_been_played(&theirs, cx) => false,
            None => {
                let seed = theirs.game().map(|game| game.setup().seed);
                let ended = seed.and_then(|seed| super::replays::find(seed, cx));
                theirs.stage() != DuelStage::Playing
                    || ended.is_none_or(|(_, replay)| !replay.is_finished())
            }
        };
        if is_news {
            // Saved afresh, since a save of the first release has no summary.
            self.save_duel(&theirs, theirs.save(), cx);
        }
        Some(())
    }

    /// An invitation whose match has ended here since it was saved.
    fn has_been_played(&self, duel: &Duel, cx: &Context) -> bool {
        let used = duel.mailbox().and_then(|(code, _)| self.use_of(Code::Invite(code), cx));
        duel.game().is_none() && matches!(used, Some(Use::Played(_)))
    }
}

//! What games keep between visits: text values under keys such as `mines.scores`.
//!
//! A game reads a copy in memory, and the page writes its changes in the background. The changes
//! of one event are written together or not at all, and never before those of an earlier event.
//!
//! Values that come from elsewhere, such as a backup, replace nothing. They are set aside under
//! `BATCH/KEY`, and the game that owns them merges them with what it has.

use crate::{Context, Effect, Text};

const BATCH_END: char = '/';

/// A value that waits to be merged.
pub struct SetAside {
    /// Its own key, less any `~` of a series.
    pub key: String,
    pub value: String,
    stored_at: String,
}

impl SetAside {
    /// The value of the same batch that has this key.
    pub fn sibling<'a>(&self, key: &str, all: &'a [Self]) -> Option<&'a Self> {
        all.iter().find(|other| other.key == key && other.batch() == self.batch())
    }

    /// Call it once the value is merged. One that is left waits for a later start or release.
    pub fn finish(&self, cx: &mut Context) {
        cx.forget(&self.stored_at);
    }

    fn batch(&self) -> Option<&str> {
        Some(self.stored_at.split_once(BATCH_END)?.0)
    }
}

impl Context {
    pub fn stored(&self, key: &str) -> Option<&str> {
        self.storage.iter().find(|(other, _)| other == key).map(|(_, value)| value.as_str())
    }

    /// Every key and its value, in no particular order.
    pub fn all_stored(&self) -> &[(String, String)] {
        &self.storage
    }

    /// The value at the end of the series `first`, `first~`, `first~~`…, and the key to write it to.
    /// What cannot be read is never written over: its key is added to `unreadable` and passed by.
    pub fn read_series<T>(
        &self,
        first: &str,
        parse: fn(&str) -> Option<T>,
        unreadable: &mut Vec<String>,
    ) -> (Option<T>, String) {
        let mut key = String::from(first);
        while self.stored(&format!("{key}~")).is_some() {
            key.push('~');
        }
        let parsed = self.stored(&key).map(parse);
        if let Some(None) = parsed {
            unreadable.push(key.clone());
            key.push('~');
        }
        (parsed.flatten(), key)
    }

    pub fn store(&mut self, key: &str, value: String) {
        self.request(Effect::Store { key: key.into(), value: Some(value) });
    }

    pub fn forget(&mut self, key: &str) {
        self.request(Effect::Store { key: key.into(), value: None });
    }

    /// Forgets a value to make room, without waiting for the changes that do not fit.
    pub fn discard(&mut self, key: &str) {
        self.forget(key);
        self.request(Effect::Discard { key: key.into() });
    }

    /// Shows a message when all changes so far are written, and never if writing them fails.
    pub fn tell_once_saved(&mut self, text: Text) {
        self.once_saved = Some(text);
        self.request(Effect::ConfirmStorage);
    }

    /// A value that was already set aside where it came from keeps its batch.
    pub fn set_aside(&mut self, batch: u64, key: &str, value: String) {
        if key.contains(BATCH_END) {
            self.store(key, value);
        } else {
            self.store(&format!("{batch}{BATCH_END}{key}"), value);
        }
    }

    /// The values that are set aside and whose keys begin with `prefix`.
    pub fn waiting_to_merge(&self, prefix: &str) -> Vec<SetAside> {
        let set_aside = |(stored_at, value): &(String, String)| {
            let key = stored_at.split_once(BATCH_END)?.1.trim_end_matches('~');
            key.starts_with(prefix).then(|| SetAside {
                key: key.into(),
                value: value.clone(),
                stored_at: stored_at.clone(),
            })
        };
        self.storage.iter().filter_map(set_aside).collect()
    }
}

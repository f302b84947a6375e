//! The codes that this phone has played by, so that an old link leads to its match or its replay.

use super::Store;
use codec::{Format, decode};
use kit::Context;
use serde::{Deserialize, Serialize};
use signal::Code;
use towers_protocol::Duel;

pub(super) const KEY: &str = "towers.codes";
const FORMAT: Format<Vec<Entry>> = Format::new("codes", &[decode]);
/// The oldest gives way after this many.
const MOST_ENTRIES: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Entry {
    code: String,
    duel: u64,
    /// The id of the last match that ended.
    replay: Option<u64>,
}

/// What became of a code.
#[derive(Clone, Copy, PartialEq)]
pub enum Use {
    /// The duel with this id goes on.
    Saved(u64),
    /// It ended in the replay with this id.
    Played(u64),
    /// It named a room of this phone's, where no match began.
    Hosted,
}

/// With the key to write them to.
fn read(cx: &Context) -> (Vec<Entry>, String) {
    let (entries, key) = cx.read_series(KEY, |text| FORMAT.read(text).ok(), &mut Vec::new());
    (entries.unwrap_or_default(), key)
}

fn change(cx: &mut Context, change: &mut dyn FnMut(&mut Vec<Entry>)) {
    let (before, key) = read(cx);
    let mut entries = before.clone();
    change(&mut entries);
    entries.drain(..entries.len().saturating_sub(MOST_ENTRIES));
    if entries != before {
        cx.store(&key, FORMAT.write(&entries));
    }
}

pub(super) fn merge(text: &str, cx: &mut Context) -> Option<()> {
    let theirs = FORMAT.read(text).ok()?;
    change(cx, &mut |ours| {
        for entry in theirs.iter().rev() {
            match ours.iter_mut().find(|other| other.code == entry.code) {
                Some(same) => same.replay = same.replay.or(entry.replay),
                None => ours.insert(0, entry.clone()),
            }
        }
    });
    Some(())
}

impl Store {
    pub fn use_of(&self, code: Code, cx: &Context) -> Option<Use> {
        let text = code.to_string();
        let entry = read(cx).0.into_iter().find(|entry| entry.code == text);
        let saved = self.open_duels().find(|duel| match code {
            Code::Invite(code) => duel.mailbox.is_some_and(|(own, _)| own == code),
            // Until the match has begun, entering the room again is the way on.
            Code::Room(_) => duel.round > 0 && entry.as_ref().is_some_and(|it| it.duel == duel.id),
        });
        match saved {
            Some(duel) => Some(Use::Saved(duel.id)),
            None => Some(entry?.replay.map_or(Use::Hosted, Use::Played)),
        }
    }

    /// For a room's code, which a duel's save does not hold.
    pub fn note_room(&self, code: Code, duel: u64, cx: &mut Context) {
        let entry = Entry { code: code.to_string(), duel, replay: None };
        change(cx, &mut |entries| {
            entries.retain(|other| other.code != entry.code);
            entries.push(entry.clone());
        });
    }

    pub fn note_played(&self, duel: &Duel, replay: u64, cx: &mut Context) {
        let (id, replay) = (duel.id(), Some(replay));
        let invitation = duel.mailbox().filter(|_| duel.is_mailed());
        change(cx, &mut |entries| match entries.iter_mut().rfind(|entry| entry.duel == id) {
            Some(entry) => entry.replay = replay,
            None => entries.extend(invitation.map(|(code, _)| Entry {
                code: code.to_string(),
                duel: id,
                replay,
            })),
        });
    }
}

#[test]
fn version_1_opens() {
    let entries = vec![Entry { code: "7KQ2MX".into(), duel: 5, replay: Some(9) }];
    assert_eq!(FORMAT.read("codes=1.CwAAAQY3S1EyTVgFAQlS4m30"), Ok(entries));
}

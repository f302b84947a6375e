//! The player's own maps. Each is stored at every change, however unfinished or wrong.

use codec::{Format, decode};
use kit::Context;
use serde::{Deserialize, Serialize};
use towers::{Map, MapPlan};

pub(super) const PREFIX: &str = "towers.map.";
/// No map is added past this, except by a backup.
pub const MAX_DRAFTS: usize = 30;

const FORMAT: Format<Draft> = Format::new("draft", &[decode]);

#[derive(Clone, Serialize, Deserialize)]
pub struct Draft {
    /// The end of its key. It begins as the date, and so orders the list.
    #[serde(skip)]
    pub id: u64,
    pub plan: MapPlan,
    /// The file that it was last read from, for the sake of its comments.
    pub source: String,
    /// Text that was typed and not finished, or that cannot be read as a plan.
    pub typing: Option<String>,
}

fn key(id: u64) -> String {
    format!("{PREFIX}{id}")
}

fn free_id(from: u64, cx: &Context) -> u64 {
    let mut id = from;
    while cx.stored(&key(id)).is_some() {
        id = id.wrapping_add(1);
    }
    id
}

fn stored(cx: &Context) -> impl Iterator<Item = (u64, &str)> {
    let all = cx.all_stored().iter();
    all.filter_map(|(key, text)| Some((key.strip_prefix(PREFIX)?.parse().ok()?, text.as_str())))
}

impl Draft {
    /// It is not stored until it is saved.
    pub fn new(plan: MapPlan, cx: &Context) -> Self {
        Self { id: free_id(cx.date(), cx), plan, source: String::new(), typing: None }
    }

    pub fn load(id: u64, cx: &Context) -> Option<Self> {
        Some(Self { id, ..FORMAT.read(cx.stored(&key(id))?).ok()? })
    }

    /// The newest first.
    pub fn all(cx: &Context) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for draft in stored(cx).filter_map(|(id, _)| Self::load(id, cx)) {
            all.insert(all.partition_point(|other| other.id > draft.id), draft);
        }
        all
    }

    /// Whether some are damaged or from a later release. They are left as they are.
    pub fn any_unreadable(cx: &Context) -> bool {
        stored(cx).any(|(_, text)| FORMAT.read(text).is_err())
    }

    /// The stored draft that is the same as this one in all but its id.
    pub fn twin(&self, cx: &Context) -> Option<Self> {
        let text = FORMAT.write(self);
        Self::load(stored(cx).find(|(_, other)| *other == text)?.0, cx)
    }

    pub fn save(&self, cx: &mut Context) {
        cx.store(&key(self.id), FORMAT.write(self));
    }

    pub fn delete(id: u64, cx: &mut Context) {
        cx.forget(&key(id));
    }

    pub fn map(&self) -> Option<Map> {
        Map::try_from(self.plan.clone()).ok()
    }

    /// Its map file.
    pub fn text(&self) -> String {
        self.plan.rewrite(&self.source)
    }

    /// Takes a map file in. One that makes no sense is kept as typing, and the plan stays.
    pub fn read_in(&mut self, text: &str) {
        match MapPlan::parse(text) {
            Ok(plan) => (self.plan, self.source, self.typing) = (plan, text.into(), None),
            Err(_) => self.typing = Some(text.into()),
        }
    }
}

/// Two versions of one map become two maps.
pub(super) fn merge(key: &str, text: &str, cx: &mut Context) -> Option<()> {
    let id = free_id(key.strip_prefix(PREFIX)?.parse().ok()?, cx);
    let theirs = Draft { id, ..FORMAT.read(text).ok()? };
    if theirs.twin(cx).is_none() {
        theirs.save(cx);
    }
    Some(())
}

//! Who this phone's player is: the long-term key by which rivals know them, a name and a crest.

use crate::store::Store;
use codec::{Format, decode};
use kit::Context;
use serde::{Deserialize, Serialize};
use towers_protocol::{Duel, Persona};

pub(super) const KEY: &str = "towers.identity";
const FORMAT: Format<Identity> = Format::new("identity", &[decode]);

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Identity {
    /// The private half of the long-term key.
    secret: [u8; 32],
    /// The date on which the key was drawn.
    created: u64,
    /// Somebody keeps a score against this key.
    is_known: bool,
    persona: Persona,
    /// The date of the last change to the persona, or 0 while it is the made-up one.
    edited: u64,
}

pub(super) fn read(text: &str) -> Option<Identity> {
    FORMAT.read(text).ok()
}

impl Identity {
    /// With the key to write it to.
    fn find(cx: &Context) -> (Option<Self>, String) {
        cx.read_series(KEY, read, &mut Vec::new())
    }

    /// Makes one up on first use, so that a visit that needs none stores nothing.
    fn load(cx: &mut Context) -> Self {
        Self::find(cx).0.unwrap_or_else(|| {
            let persona = Persona::made_up(u64::from_le_bytes(cx.random()));
            let new = Self {
                secret: cx.random(),
                created: cx.date(),
                is_known: false,
                persona,
                edited: 0,
            };
            new.save(cx);
            new
        })
    }

    fn save(&self, cx: &mut Context) {
        cx.store(&Self::find(cx).1, FORMAT.write(self));
    }
}

impl Store {
    pub fn persona(&self, cx: &mut Context) -> Persona {
        Identity::load(cx).persona
    }

    pub(super) fn set_persona(&self, persona: Persona, cx: &mut Context) {
        let old = Identity::load(cx);
        Identity { persona, edited: cx.date().max(old.edited + 1), ..old }.save(cx);
    }

    /// Tells the other phone who this player is, once it can. Call it before each poll.
    pub fn introduce(&self, duel: &mut Duel, cx: &mut Context) {
        let identity = Identity::load(cx);
        duel.introduce(&identity.persona, &identity.secret);
    }
}

pub(super) fn note_known(cx: &mut Context) {
    let identity = Identity::load(cx);
    if !identity.is_known {
        Identity { is_known: true, ..identity }.save(cx);
    }
}

/// Keeps the key that rivals know, or else the older, and the persona that was edited last. Two
/// phones that restore each other's backups end up the same.
pub(super) fn merge(text: &str, cx: &mut Context) -> Option<()> {
    let theirs = read(text)?;
    let ours = Identity::find(cx).0.unwrap_or_else(|| theirs.clone());
    let rank = |it: &Identity| (!it.is_known, it.created, it.secret);
    let (mut kept, other) =
        if rank(&ours) <= rank(&theirs) { (ours, theirs) } else { (theirs, ours) };
    if other.edited > kept.edited {
        (kept.persona, kept.edited) = (other.persona, other.edited);
    }
    kept.save(cx);
    Some(())
}

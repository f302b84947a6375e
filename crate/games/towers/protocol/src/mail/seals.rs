//! Sealed reveals. A player who is apart leaves the reveal with the server, which hands it over
//! once the other has left theirs. Nobody then has to come back just to reveal.
//!
//! The server cannot read an item, so a cheat could leave a dummy, read the other's plan, and only
//! then commit. Every item is therefore compared with the reveal that the stream brings.

use serde::{Deserialize, Serialize};

use crate::Fault;
use crate::message::Message;
use crate::secret::{Digest, Purpose, derive};
use crate::wire::encode;

/// Round 0 is the seed.
pub fn slot(match_number: u32, round: u32) -> u32 {
    const _: () = assert!(towers::MAX_ROUNDS < 255);
    match_number.saturating_mul(256).saturating_add(round)
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Seals {
    /// We are done with the peer's items below this slot.
    pub opened: u32,
    /// The slot of our last item that the server has confirmed.
    pub posted: Option<u32>,
    /// The slot of our item in the last request.
    #[serde(skip)]
    pub requested: Option<u32>,
    /// A reveal that came sealed, and that the stream has yet to repeat.
    early: Option<Digest>,
    /// Reveals that came in the stream since the last answer, by slot.
    unaudited: Vec<(u32, Digest)>,
}

impl Seals {
    pub fn note_opened(&mut self, slot: u32, reveal: &Message) {
        (self.early, self.opened) = (Some(digest(reveal)), slot.saturating_add(1));
    }

    /// Whether a reveal in the stream is one that has been applied already.
    pub fn is_repeat(&mut self, reveal: &Message) -> Result<bool, Fault> {
        match self.early.take() {
            Some(sealed) if sealed != digest(reveal) => Err(Fault::BrokenCommitment),
            early => Ok(early.is_some()),
        }
    }

    /// A player who stops may never send the reveal that they had sealed.
    pub fn expect_no_repeat(&mut self) {
        self.early = None;
    }

    pub fn note_streamed(&mut self, slot: u32, reveal: &Message) {
        self.unaudited.push((slot, digest(reveal)));
    }

    /// Checks an item, which is `None` if it is unreadable, against the stream's reveal, if any.
    pub fn audit(&self, slot: u32, item: Option<&Message>) -> Result<(), Fault> {
        match self.unaudited.iter().find(|(other, _)| *other == slot) {
            Some(&(_, streamed)) if item.map(digest) != Some(streamed) => {
                Err(Fault::BrokenCommitment)
            }
            _ => Ok(()),
        }
    }

    /// An item that is left after its reveal has arrived gains its sender nothing.
    pub fn end_audit(&mut self) {
        for (slot, _) in self.unaudited.drain(..) {
            self.opened = self.opened.max(slot.saturating_add(1));
        }
    }
}

fn digest(reveal: &Message) -> Digest {
    derive(&[], Purpose::Sealed, &[&encode(reveal)])
}

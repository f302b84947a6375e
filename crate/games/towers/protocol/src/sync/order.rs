//! Which of two crossed stops reached the server first.
//!
//! A stop may also come live, and a server may forget the order. So each phone says what it saw,
//! and the order counts only if the two agree.

use serde::{Deserialize, Serialize};
use towers::Seat;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct StopOrder {
    /// Whose stop came first, if theirs reached us by mail.
    pub ours: Option<Seat>,
    /// The same from the other phone, once it has said.
    pub theirs: Option<Option<Seat>>,
}

impl StopOrder {
    pub fn first(self) -> Option<Seat> {
        self.ours.filter(|_| self.theirs.is_none_or(|theirs| theirs == self.ours))
    }

    /// Whether the other phone's word could still change the result.
    pub fn is_awaited(self) -> bool {
        self.ours.is_some() && self.theirs.is_none()
    }
}

//! Whether others may watch a duel, and what proves this phone's seat in its feed.

use serde::{Deserialize, Serialize};
use signal::mail::TokenHash;
use signal::watch::Pass;
use signal::{RoomCode, Secret};

use super::Duel;
use super::state::State;
use crate::secret::{Purpose, derive, shorten};

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Audience {
    is_refused: bool,
    room: Option<Room>,
}

/// The room that a duel with no mailed invitation began in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Room {
    /// With the lobby's secret.
    Hosted(Secret),
    /// With its code.
    Joined(RoomCode),
}

impl Duel {
    /// This player's choice, for every match of the duel. Others can watch only if both allow it.
    pub fn allow_spectators(&mut self, allows: bool) {
        self.set_audience(Audience { is_refused: !allows, ..self.audience });
    }

    /// True until this player says otherwise.
    pub fn allows_spectators(&self) -> bool {
        !self.audience.is_refused
    }

    /// Names the room whose link will lead to the match. It is too late once that has begun.
    pub fn set_room(&mut self, room: Option<Room>) {
        if self.game().is_none() {
            self.set_audience(Audience { room, ..self.audience });
        }
    }

    fn set_audience(&mut self, audience: Audience) {
        self.connection.is_unsaved |= std::mem::replace(&mut self.audience, audience) != audience;
    }

    /// `None` for a duel with no link, and for a guest until it has its seat.
    pub(crate) fn feed_pass(&self) -> Option<Pass> {
        if self.is_mailed() {
            // The server asks the mailbox, so there must be one.
            return self.key().filter(|_| self.mailbox.stamp != Default::default()).map(Pass::Mail);
        }
        let key = self.connection.key.filter(|_| self.game().is_some());
        let token = key.map(|key| shorten(derive(&key, Purpose::FeedToken, &[])));
        Some(match self.audience.room? {
            Room::Hosted(secret) => {
                Pass::RoomHost { secret, guest: token.as_ref().map(TokenHash::of) }
            }
            Room::Joined(code) => Pass::RoomGuest { code, token: token? },
        })
    }

    /// The match is over. A stop that crosses ours could still change that, but then the other phone
    /// has not had this result either.
    pub(crate) fn is_result_final(&self) -> bool {
        matches!(&self.state, State::InMatch { current, .. }
            if current.outcome().is_some() && !current.order.is_awaited())
    }
}

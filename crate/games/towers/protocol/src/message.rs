//! What the players say to each other, once and in order. The order of variants is the format.

use serde::{Deserialize, Serialize};
use towers::{Command, Seat, Settings, Stamped};

use crate::Emote;
use crate::connection::Connection;
use crate::secret::{Digest, Purpose, Secret, derive};
use crate::wire::encode;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Message {
    /// The host's first message.
    Offer(Terms),
    /// "I will play", with a commitment to the sender's half of the seed.
    Join(Digest),
    /// That half, once both have joined.
    Seed(Secret),
    Move(Move),
    /// The sender has left the summary.
    Planning,
    Emote(Emote),
    Stop(Stop),
    Leave,
}

/// What holds for every match between the two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    pub rules: u16,
    pub settings: Settings,
}

/// The steps of a round, in their order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Move {
    Commit(Digest),
    Reveal {
        salt: Secret,
        plan: Vec<Command>,
    },
    Act(Stamped),
    /// The sender's field has run this many ticks, and no command will come for an earlier one.
    Through(u32),
    /// The sender's field was clear after this many ticks.
    Done(u32),
    /// The hash of the match once the round was settled.
    Check(u64),
}

/// The ways to end a match early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stop {
    Resign,
    Claim,
}

/// Where a commitment belongs, so that it is no use to the other seat or at another time.
#[derive(Clone, Copy)]
pub struct Occasion {
    /// Counts the matches between the two, from 0.
    pub bout: u32,
    /// 0 for the seed.
    pub round: u32,
    pub seat: Seat,
}

impl Occasion {
    /// This phone's secret for the occasion. Being derived, it is the same after a reload.
    pub fn salt(self, connection: &Connection) -> Secret {
        derive(&connection.entropy, Purpose::Salt, &[&self.context(connection)])
    }

    pub fn commitment(self, connection: &Connection, salt: &Secret, plan: &[Command]) -> Digest {
        derive(salt, Purpose::Commitment, &[&self.context(connection), &encode(&plan)])
    }

    fn context(self, connection: &Connection) -> Vec<u8> {
        let key = connection.key.unwrap_or_default();
        [&key[..], &self.bout.to_le_bytes(), &self.round.to_le_bytes(), &[self.seat as u8]].concat()
    }
}

impl Connection {
    pub fn seat(&self) -> Seat {
        if self.is_host { Seat::First } else { Seat::Second }
    }

    pub fn say(&mut self, message: Message) {
        self.stream.write(&encode(&message));
        self.is_unsaved = true;
    }
}

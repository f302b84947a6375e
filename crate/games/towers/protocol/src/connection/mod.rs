//! An encrypted, reliable stream to the other phone, on whatever transport is up.

mod handshake;
mod liveness;
mod stream;

use std::mem::take;

use serde::{Deserialize, Serialize};
use towers::Seat;

use crate::cipher::PublicKey;
use crate::commit::Identity;
use crate::desync::Snapshot;
use crate::message::Message;
use crate::secret::{Purpose, Secret, derive, shorten};
use crate::wire::{self, Body, Hello, Lobby, Packet, VERSION};
use crate::{Failure, Fault, Notice};
use liveness::Liveness;
pub use stream::Stream;

#[derive(Clone, Serialize, Deserialize)]
pub struct Connection {
    pub is_host: bool,
    /// Known to this phone alone. Every secret of its own is derived from it.
    entropy: Secret,
    pub key: Option<Secret>,
    pub stream: Stream,
    lobby: Lobby,
    /// The public key that `key` was agreed with. A duel saves it apart, as version 1 has none.
    #[serde(skip)]
    pub peer: Option<PublicKey>,
    /// The guest that has the seat.
    #[serde(skip)]
    guest: Option<PublicKey>,
    /// Once this is known, the welcome is never sent again.
    #[serde(skip)]
    guest_has_key: bool,
    #[serde(skip)]
    welcome_due: bool,
    #[serde(skip)]
    hello_due: bool,
    #[serde(skip)]
    pub liveness: Liveness,
    /// Something has changed that must be saved before the next packet leaves.
    #[serde(skip)]
    pub is_unsaved: bool,
    /// The last packet acked all that we had said, and its sender had nothing more to say.
    #[serde(skip)]
    pub is_caught_up: bool,
}

/// Whether another guest could still take the seat.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Seating {
    Open,
    Final,
}

/// What a message from the transport amounted to.
pub enum Received {
    Nothing,
    /// A conversation starts afresh, or has been dropped for one that will.
    NewPeer,
    /// The stream has new bytes.
    Bytes,
    Notice(Notice),
    Failure(Failure),
    Desync(Snapshot),
}

impl Connection {
    pub fn new(is_host: bool, entropy: Secret) -> Self {
        Self {
            is_host,
            entropy,
            key: None,
            stream: Stream::default(),
            lobby: Lobby { id: shorten(derive(&entropy, Purpose::Lobby, &[])), guests: 0 },
            peer: None,
            guest: None,
            guest_has_key: false,
            welcome_due: false,
            hello_due: false,
            liveness: Liveness::default(),
            is_unsaved: false,
            is_caught_up: false,
        }
    }

    pub fn seat(&self) -> Seat {
        if self.is_host { Seat::First } else { Seat::Second }
    }

    pub fn identity(&self) -> Identity {
        Identity { seat: self.seat(), entropy: self.entropy, key: self.key.unwrap_or_default() }
    }

    /// Queues a message, which will be delivered once and in order.
    pub fn send(&mut self, message: Message) {
        self.stream.write(&wire::encode(&message));
        self.is_caught_up = false;
        self.is_unsaved = true;
    }

    pub fn send_all(&mut self, messages: impl IntoIterator<Item = Message>) {
        messages.into_iter().for_each(|message| self.send(message));
    }

    pub fn receive(&mut self, bytes: &[u8], seating: Seating) -> Received {
        let Some((version, rest)) = Hello::split(bytes) else { return self.read_packet(bytes) };
        self.greet(version, rest, seating)
    }

    /// The only thing that is still listened for once the match has stopped.
    pub fn read_snapshot(&self, bytes: &[u8]) -> Option<Snapshot> {
        let plain = wire::decrypt(bytes, self.key.as_ref()?, self.seat().other())?;
        let packet: Packet = wire::decode(&plain)?;
        if let Body::Desync(snapshot) = packet.body { Some(snapshot) } else { None }
    }

    /// Like a packet, but no sign of life.
    pub fn read_letter(&mut self, body: Body) -> Received {
        match body {
            Body::Segment(it) if self.stream.is_behind(&it) => {
                Received::Failure(Failure::StaleSave)
            }
            Body::Segment(it) if self.stream.accept(&it, None) => Received::Bytes,
            Body::Segment(_) => Received::Nothing,
            Body::Abort(fault) => Received::Failure(Failure::Accused(fault)),
            Body::Desync(snapshot) => Received::Desync(snapshot),
        }
    }

    fn read_packet(&mut self, bytes: &[u8]) -> Received {
        // A packet may overtake the welcome, and is then sent again.
        let Some(key) = &self.key else { return Received::Nothing };
        let Some(plain) = wire::decrypt(bytes, key, self.seat().other()) else {
            return Received::Notice(Notice::Unreadable);
        };
        self.guest_has_key = true;
        let Some(packet) = wire::decode::<Packet>(&plain) else {
            return Received::Failure(Failure::Caught(Fault::Garbled));
        };
        let is_alive = self.liveness.hear(packet.serial, packet.echo);
        let segment = match packet.body {
            Body::Segment(segment) => segment,
            Body::Abort(fault) => return Received::Failure(Failure::Accused(fault)),
            Body::Desync(snapshot) => return Received::Desync(snapshot),
        };
        if self.stream.is_behind(&segment) {
            return Received::Failure(Failure::StaleSave);
        }
        self.liveness.answer_due |= packet.asks || !segment.data.is_empty();
        let has_said_all = !packet.asks && segment.skip == 0 && segment.data.is_empty();
        if has_said_all {
            self.liveness.note_all_said(packet.echo);
        }
        let has_news = self.stream.accept(&segment, is_alive.then_some(packet.echo));
        self.is_caught_up = has_said_all && self.stream.is_acked_by(&segment);
        if has_news { Received::Bytes } else { Received::Nothing }
    }

    /// The next message for the transport, if one is due. `abort` is the body that
    /// every packet carries once the match has stopped.
    pub fn next_message(&mut self, seating: Seating, abort: Option<Body>) -> Option<Vec<u8>> {
        if !self.liveness.is_connected {
            return None;
        }
        if let (true, Some(guest)) = (take(&mut self.welcome_due), self.guest) {
            let (lobby, host) = (self.lobby, self.public_key());
            return Some(Hello::Welcome { guest, lobby, host }.encode(VERSION));
        }
        let is_present = self.liveness.is_present();
        let awaits_answer = !is_present || !self.stream.is_delivered();
        if self.liveness.take_heartbeat(awaits_answer) {
            self.hello_due |= !is_present;
            self.liveness.answer_due = true;
            self.liveness.wants_answer = awaits_answer;
        }
        if take(&mut self.hello_due) {
            return Some(self.hello(seating).encode(VERSION));
        }
        let key = self.key?;
        let with_data = is_present && abort.is_none() && self.stream.has_more_to_send();
        if !with_data && !self.liveness.answer_due {
            return None;
        }
        let wants_answer = take(&mut self.liveness.wants_answer);
        let (serial, echo) = (self.liveness.next_serial(), self.liveness.heard);
        let (asks, body) = match abort {
            Some(body) => (false, body),
            None => {
                (wants_answer || !is_present, Body::Segment(self.stream.segment(serial, with_data)))
            }
        };
        Some(wire::encrypt(&wire::encode(&Packet { asks, serial, echo, body }), &key, self.seat()))
    }
}

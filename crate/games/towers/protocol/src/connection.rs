//! The handshake, and the encrypted, reliable stream that follows it on whatever transport is up.

use std::cmp::Ordering;
use std::mem::take;

use serde::{Deserialize, Serialize};
use towers::Seat;

use crate::cipher::{PublicKey, public_key, shared_secret};
use crate::commit::Identity;
use crate::desync::Snapshot;
use crate::liveness::Liveness;
use crate::message::Message;
use crate::secret::{Purpose, Secret, derive, shorten};
use crate::stream::Stream;
use crate::wire::{self, Body, Hello, Lobby, Packet, VERSION};
use crate::{Failure, Fault, Notice};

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
    pub is_level: bool,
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
            is_level: false,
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
        self.is_level = false;
        self.is_unsaved = true;
    }

    pub fn send_all(&mut self, messages: impl IntoIterator<Item = Message>) {
        messages.into_iter().for_each(|message| self.send(message));
    }

    /// Forgets the peer, and goes back to looking for one.
    pub fn unpair(&mut self) {
        self.key = None;
        self.peer = None;
        self.guest = None;
        self.guest_has_key = false;
        self.stream = Stream::default();
        self.liveness.set_connected(self.liveness.is_connected);
    }

    pub fn receive(&mut self, bytes: &[u8], seating: Seating) -> Received {
        let Some((mut version, rest)) = Hello::split(bytes) else { return self.read_packet(bytes) };
        // Anyone can send a hello, so one must never end a conversation that has a key.
        let is_alone = self.key.is_none();
        if !is_alone && seating == Seating::Final && version.protocol == VERSION.protocol {
            // A running match keeps the rules it began with, whichever phone has updated since.
            version.rules = VERSION.rules;
        }
        match (version.cmp(&VERSION), is_alone, self.is_host) {
            (Ordering::Equal, ..) => match wire::decode(rest) {
                Some(hello) if self.is_host => self.greet_as_host(hello, seating),
                Some(hello) => self.greet_as_guest(hello, seating),
                None => Received::Notice(Notice::Unreadable),
            },
            (Ordering::Greater, true, _) => Received::Failure(Failure::UpdateThisPhone),
            (Ordering::Greater, false, _) => Received::Notice(Notice::UpdateThisPhone),
            (Ordering::Less, true, false) => Received::Failure(Failure::UpdateOtherPhone),
            (Ordering::Less, ..) => Received::Notice(Notice::UpdateOtherPhone),
        }
    }

    fn greet_as_host(&mut self, hello: Hello, seating: Seating) -> Received {
        match hello {
            Hello::Knock(knock) if self.guest == Some(knock) => {
                self.welcome_due = !self.guest_has_key;
                Received::Nothing
            }
            Hello::Knock(knock) if seating == Seating::Open && !self.liveness.is_present() => {
                let lobby = Lobby { guests: self.lobby.guests.wrapping_add(1), ..self.lobby };
                if self.pair(&knock, lobby).is_none() {
                    return Received::Notice(Notice::Unreadable);
                }
                self.guest = Some(knock);
                self.welcome_due = true;
                Received::NewPeer
            }
            Hello::Knock(_) => {
                self.hello_due = true;
                Received::Notice(Notice::Stranger)
            }
            Hello::Open(_) if self.key.is_none() => Received::Notice(Notice::BothHosting),
            _ => Received::Nothing,
        }
    }

    fn greet_as_guest(&mut self, hello: Hello, seating: Seating) -> Received {
        match (hello, self.key) {
            (Hello::Welcome { guest, lobby, host }, None) if guest == self.public_key() => {
                let paired = self.pair(&host, lobby);
                paired.map_or(Received::Notice(Notice::Unreadable), |()| Received::NewPeer)
            }
            (Hello::Knock(_), None) => Received::Notice(Notice::BothJoining),
            (Hello::Taken, None) => Received::Failure(Failure::SeatTaken),
            (Hello::Open(lobby), Some(_))
                if seating == Seating::Open && !self.liveness.is_present() =>
            {
                // The host has reloaded, or has had another guest since.
                if lobby.id == self.lobby.id && lobby.guests <= self.lobby.guests {
                    return Received::Nothing;
                }
                self.unpair();
                Received::NewPeer
            }
            _ => Received::Nothing,
        }
    }

    /// Starts afresh with the owner of a public key, unless that key is unsafe.
    fn pair(&mut self, peer: &PublicKey, lobby: Lobby) -> Option<()> {
        let (secret, ours) = (shared_secret(&self.private_key(), peer)?, &self.public_key());
        let (host, guest) = if self.is_host { (ours, peer) } else { (peer, ours) };
        self.unpair();
        (self.lobby, self.peer) = (lobby, Some(*peer));
        self.key = Some(derive(&secret, Purpose::MatchKey, &[host, guest, &wire::encode(&lobby)]));
        Some(())
    }

    pub fn pair_by_mail(&mut self, peer: &PublicKey) -> Option<()> {
        self.pair(peer, Lobby::default())
    }

    pub fn private_key(&self) -> Secret {
        derive(&self.entropy, Purpose::PrivateKey, &[])
    }

    pub fn public_key(&self) -> PublicKey {
        public_key(&self.private_key())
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
        self.is_level = has_said_all && self.stream.is_acked_by(&segment);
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

    fn hello(&self, seating: Seating) -> Hello {
        match (self.is_host, self.key) {
            (true, _) if seating == Seating::Open => Hello::Open(self.lobby),
            (false, None) => Hello::Knock(self.public_key()),
            _ => Hello::Taken,
        }
    }
}

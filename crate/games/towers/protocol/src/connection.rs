//! Pairing, and the signed, reliable conversation that follows it on whatever link is up.

use std::cmp::Ordering;
use std::mem::take;

use serde::{Deserialize, Serialize};

use crate::contact::Contact;
use crate::secret::{Purpose, Secret, derive, shorten};
use crate::stream::Stream;
use crate::wire::{self, Body, Hello, Knock, Lobby, MAX_PACKET, Packet, VERSION};
use crate::{Failure, Fault, Notice};

#[derive(Clone, Serialize, Deserialize)]
pub struct Connection {
    pub is_host: bool,
    /// Known to this phone alone. Every secret of its own is derived from it.
    pub entropy: Secret,
    pub key: Option<Secret>,
    pub stream: Stream,
    lobby: Lobby,
    /// The guest that has the seat.
    #[serde(skip)]
    guest: Option<Knock>,
    /// Once this is known, the key is never sent again.
    #[serde(skip)]
    guest_has_key: bool,
    #[serde(skip)]
    welcome_due: bool,
    #[serde(skip)]
    hello_due: bool,
    #[serde(skip)]
    pub contact: Contact,
    /// Something has changed that must be saved before the next packet leaves.
    #[serde(skip)]
    pub is_unsaved: bool,
}

/// How far the match is from being settled on these two players.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Seating {
    Open,
    Final,
}

/// What a message from the link amounted to.
pub enum Heard {
    Nothing,
    /// A conversation starts afresh, or has been dropped for one that will.
    NewPeer,
    /// The stream has new bytes.
    Bytes,
    Notice(Notice),
    Failure(Failure),
}

impl Connection {
    pub fn new(is_host: bool, entropy: Secret) -> Self {
        Self {
            is_host,
            entropy,
            key: None,
            stream: Stream::default(),
            lobby: Lobby { id: shorten(derive(&entropy, Purpose::Knock, &[])), guests: 0 },
            guest: None,
            guest_has_key: false,
            welcome_due: false,
            hello_due: false,
            contact: Contact::default(),
            is_unsaved: false,
        }
    }

    /// Forgets the peer, and goes back to looking for one.
    pub fn unpair(&mut self) {
        self.key = None;
        self.guest = None;
        self.guest_has_key = false;
        self.stream = Stream::default();
        self.contact.change_link(self.contact.link_is_up);
    }

    pub fn receive(&mut self, bytes: &[u8], seating: Seating) -> Heard {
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
                None => Heard::Notice(Notice::Unreadable),
            },
            (Ordering::Greater, true, _) => Heard::Failure(Failure::UpdateThisPhone),
            (Ordering::Greater, false, _) => Heard::Notice(Notice::UpdateThisPhone),
            (Ordering::Less, true, false) => Heard::Failure(Failure::UpdateOtherPhone),
            (Ordering::Less, ..) => Heard::Notice(Notice::UpdateOtherPhone),
        }
    }

    fn greet_as_host(&mut self, hello: Hello, seating: Seating) -> Heard {
        match hello {
            Hello::Knock(knock) if self.guest == Some(knock) => {
                self.welcome_due = !self.guest_has_key;
                Heard::Nothing
            }
            Hello::Knock(knock) if seating == Seating::Open && !self.contact.is_present() => {
                self.unpair();
                self.lobby.guests = self.lobby.guests.wrapping_add(1);
                let parts: [&[u8]; 2] = [&self.lobby.guests.to_le_bytes(), &knock];
                self.key = Some(derive(&self.entropy, Purpose::MatchKey, &parts));
                self.guest = Some(knock);
                self.welcome_due = true;
                Heard::NewPeer
            }
            Hello::Knock(_) => {
                self.hello_due = true;
                Heard::Notice(Notice::Stranger)
            }
            Hello::Open(_) if self.key.is_none() => Heard::Notice(Notice::BothHosting),
            _ => Heard::Nothing,
        }
    }

    fn greet_as_guest(&mut self, hello: Hello, seating: Seating) -> Heard {
        match (hello, self.key) {
            (Hello::Welcome { knock, lobby, key }, None) if knock == self.knock() => {
                self.unpair();
                self.lobby = lobby;
                self.key = Some(key);
                Heard::NewPeer
            }
            (Hello::Knock(_), None) => Heard::Notice(Notice::BothJoining),
            (Hello::Taken, None) => Heard::Failure(Failure::SeatTaken),
            (Hello::Open(lobby), Some(_))
                if seating == Seating::Open && !self.contact.is_present() =>
            {
                // The host has reloaded, or has had another guest since.
                if lobby.id == self.lobby.id && lobby.guests <= self.lobby.guests {
                    return Heard::Nothing;
                }
                self.unpair();
                Heard::NewPeer
            }
            _ => Heard::Nothing,
        }
    }

    fn knock(&self) -> Knock {
        shorten(derive(&self.entropy, Purpose::Knock, &[]))
    }

    fn read_packet(&mut self, bytes: &[u8]) -> Heard {
        // A packet may overtake the welcome, and is then sent again.
        let Some(key) = &self.key else { return Heard::Nothing };
        if bytes.len() > MAX_PACKET {
            return Heard::Notice(Notice::Unreadable);
        }
        let Some(signed) = wire::verify(bytes, key, !self.is_host) else {
            return Heard::Notice(Notice::Unreadable);
        };
        self.guest_has_key = true;
        let Some(packet) = wire::decode::<Packet>(signed) else {
            return Heard::Failure(Failure::Caught(Fault::Garbled));
        };
        let is_alive = self.contact.hear(packet.serial, packet.echo);
        let piece = match packet.body {
            Body::Piece(piece) => piece,
            Body::Abort(fault) => return Heard::Failure(Failure::Accused(fault)),
        };
        if self.stream.is_behind(&piece) {
            return Heard::Failure(Failure::StaleSave);
        }
        self.contact.answer_due |= packet.asks || !piece.data.is_empty();
        if !packet.asks && piece.skip == 0 && piece.data.is_empty() {
            self.contact.note_all_said(packet.echo);
        }
        let has_news = self.stream.accept(&piece, is_alive.then_some(packet.echo));
        if has_news { Heard::Bytes } else { Heard::Nothing }
    }

    /// The next message for the link, if one is due. With a fault, packets carry only that.
    pub fn next_message(&mut self, seating: Seating, abort: Option<Fault>) -> Option<Vec<u8>> {
        if !self.contact.link_is_up {
            return None;
        }
        if let (true, Some(knock), Some(key)) = (take(&mut self.welcome_due), self.guest, self.key)
        {
            return Some(Hello::Welcome { knock, lobby: self.lobby, key }.encode(VERSION));
        }
        let is_present = self.contact.is_present();
        let awaits_answer = !is_present || !self.stream.is_delivered();
        if self.contact.take_beat(awaits_answer) {
            self.hello_due |= !is_present;
            self.contact.answer_due = true;
            self.contact.wants_answer = awaits_answer;
        }
        if take(&mut self.hello_due) {
            return Some(self.hello(seating).encode(VERSION));
        }
        let key = self.key?;
        let with_data = is_present && abort.is_none() && self.stream.has_more_to_send();
        if !with_data && !self.contact.answer_due {
            return None;
        }
        let wants_answer = take(&mut self.contact.wants_answer);
        let (serial, echo) = (self.contact.next_serial(), self.contact.heard);
        let (asks, body) = match abort {
            Some(fault) => (false, Body::Abort(fault)),
            None => {
                (wants_answer || !is_present, Body::Piece(self.stream.piece(serial, with_data)))
            }
        };
        Some(wire::sign(wire::encode(&Packet { asks, serial, echo, body }), &key, self.is_host))
    }

    fn hello(&self, seating: Seating) -> Hello {
        match (self.is_host, self.key) {
            (true, _) if seating == Seating::Open => Hello::Open(self.lobby),
            (false, None) => Hello::Knock(self.knock()),
            _ => Hello::Taken,
        }
    }
}

//! The handshake: a guest knocks, the host welcomes it, and both work out the match key.

use std::cmp::Ordering;

use super::{Connection, Received, Seating, Stream};
use crate::cipher::{PublicKey, public_key, shared_secret};
use crate::secret::{Purpose, Secret, derive};
use crate::wire::{self, Hello, Lobby, VERSION, Version};
use crate::{Failure, Notice};

impl Connection {
    /// Takes a hello, of which `rest` can be decoded only if the version is ours.
    pub(super) fn greet(
        &mut self,
        mut version: Version,
        rest: &[u8],
        seating: Seating,
    ) -> Received {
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

    /// Forgets the peer, and goes back to looking for one.
    pub fn unpair(&mut self) {
        self.key = None;
        self.peer = None;
        self.guest = None;
        self.guest_has_key = false;
        self.stream = Stream::default();
        self.liveness.set_connected(self.liveness.is_connected);
    }

    pub fn private_key(&self) -> Secret {
        derive(&self.entropy, Purpose::PrivateKey, &[])
    }

    pub fn public_key(&self) -> PublicKey {
        public_key(&self.private_key())
    }

    pub(super) fn hello(&self, seating: Seating) -> Hello {
        match (self.is_host, self.key) {
            (true, _) if seating == Seating::Open => Hello::Open(self.lobby),
            (false, None) => Hello::Knock(self.public_key()),
            _ => Hello::Taken,
        }
    }
}

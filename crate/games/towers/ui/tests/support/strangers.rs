//! Phones in Quick Match, with the test speaking for the queue.

use super::mail::{Server, online_phone};
use super::{Pair, Phone, Player};
use kit::transport::{QueueEvent, StrangerPass, TransportEvent, TransportKind, TransportRequest};
use kit::{Effect, Event};

pub const DRAW: u64 = 0x0123_4567_89ab_cdef;

pub fn tell(phone: &mut Phone, event: QueueEvent) {
    phone.send(Event::Transport(TransportEvent::Queue(event)));
}

/// All that the phone has asked of the transport, apart from messages.
pub fn requests(phone: &Phone) -> Vec<TransportRequest> {
    let request = |effect: &Effect| match effect {
        Effect::Transport(TransportRequest::Send(_)) => None,
        Effect::Transport(request) => Some(request.clone()),
        _ => None,
    };
    phone.effects.iter().filter_map(request).collect()
}

pub fn pass(host: bool) -> StrangerPass {
    StrangerPass { key: [host.into(); 32], peer: [2; 32], host }
}

pub fn waiting(seed: u64) -> Phone {
    let mut phone = online_phone(seed);
    Server::default().choose(&mut phone, &["New Game", "Quick Match"]);
    tell(&mut phone, QueueEvent::Waiting(1));
    phone
}

pub fn offered(host: bool) -> Phone {
    let mut phone = waiting(1 + u64::from(host));
    tell(&mut phone, QueueEvent::Offer { draw: DRAW, host });
    phone
}

pub fn paired(host: bool) -> Phone {
    let mut phone = offered(host);
    phone.choose("Accept");
    tell(&mut phone, QueueEvent::Paired(pass(host)));
    phone
}

impl Pair {
    /// Both are planning the first round, with the tutorial out of the way.
    pub fn strangers() -> Self {
        let mut pair = Self { host: paired(true), guest: paired(false), is_connected: false };
        pair.relay();
        pair.until(|phone| phone.screen() == "defence");
        pair.both(Phone::skip_tutorial);
        pair
    }

    pub fn relay(&mut self) {
        self.both(|phone| phone.send(Event::Transport(TransportEvent::Recovered)));
        self.connect(TransportKind::Relay);
    }

    /// A second at a time, as the phones wake themselves.
    pub fn wait_seconds(&mut self, seconds: u32) {
        (0..seconds).for_each(|_| self.wait(1000));
    }
}

use kit::transport::{QueueEnd, QueueEvent, QueueRequest, StrangerPass, TransportEvent};
use kit::transport::{TransportKind, TransportRequest, Trouble};
use signal::queue::{News, Pass};
use signal::{Door, FromServer, Refusal, Seat, ToServer};

use crate::world::*;

impl World {
    fn search(&mut self, phone: usize) {
        self.request(phone, TransportRequest::Queue(QueueRequest::Enter { pool: 1 }));
    }

    fn meet_stranger(&mut self, phone: usize) {
        let pass = StrangerPass { key: SECRET, peer: SECRET, host: phone == HOST };
        self.request(phone, TransportRequest::MeetStranger(pass));
    }

    fn last_event(&self, phone: usize) -> TransportEvent {
        self.phones[phone].events.last().expect("an event").clone()
    }

    fn queue_tokens(&self) -> Vec<[u8; 16]> {
        let token = |(_, message): &(_, ToServer)| match message {
            ToServer::Enter { door: Door::Queue { phone, .. }, .. } => Some(*phone),
            _ => None,
        };
        self.server.queue.iter().filter_map(token).collect()
    }
}

#[test]
fn strangers_use_the_relay_at_once_and_nothing_else_whatever_happens() {
    let mut world = World::new();
    [HOST, GUEST].into_iter().for_each(|phone| world.meet_stranger(phone));
    world.assert_connected(TransportKind::Relay);
    world.drop_sockets(HOST);
    world.pass(1000);
    world.assert_connected(TransportKind::Relay);
    world.reload(GUEST);
    world.meet_stranger(GUEST);
    for request in [TransportRequest::SwapCodes, TransportRequest::Bluetooth] {
        world.request(GUEST, request);
    }
    // In any other room, this is how a guest asks for an offer.
    world.request(GUEST, TransportRequest::Send(vec![1, 0]));
    world.kill_server();
    world.pass(60_000);
    world.server.down = false;
    world.pass(5000);
    world.assert_connected(TransportKind::Relay);
    assert_eq!(world.rtc_actions, 0);
    assert!(world.phones.iter().all(|phone| phone.page.is_none()));
}

#[test]
fn every_moment_without_the_server_is_reported() {
    let mut world = World::new();
    world.meet_stranger(HOST);
    let (lost, back) = (TransportEvent::Trouble(Trouble::NoServer), TransportEvent::Recovered);
    world.drop_sockets(HOST);
    world.pass(1000);
    world.tell(HOST, FromServer::Isolated);
    world.tell(HOST, FromServer::Pong);
    let each_time = [lost, back];
    assert_eq!(world.phones[HOST].events, [&each_time[..]; 3].concat());
}

#[test]
fn a_search_passes_on_the_offer_and_ends_when_paired() {
    let mut world = World::new();
    world.search(HOST);
    world.tell(HOST, FromServer::Queue(News::Offer { draw: 5, seat: Seat::Guest }));
    let offer = QueueEvent::Offer { draw: 5, host: false };
    assert_eq!(world.last_event(HOST), TransportEvent::Queue(offer));
    world.request(HOST, TransportRequest::Queue(QueueRequest::Confirm { draw: 5 }));
    assert_eq!(world.server.queue.last().unwrap().1, ToServer::Confirm { draw: 5 });

    let (key, peer) = ([1; 32], [2; 32]);
    world.tell(HOST, FromServer::Queue(News::Paired(Pass { key, peer, seat: Seat::Guest })));
    world.pass(30_000);
    let paired = QueueEvent::Paired(StrangerPass { key, peer, host: false });
    assert_eq!(world.last_event(HOST), TransportEvent::Queue(paired));
    assert_eq!(world.server.connections_tried, 1);

    world.search(HOST);
    assert_ne!(world.queue_tokens()[0], world.queue_tokens()[1]);
}

#[test]
fn a_phone_is_the_same_to_the_queue_after_a_reconnect_or_a_reload() {
    let mut world = World::new();
    world.search(HOST);
    world.drop_sockets(HOST);
    let retrying = QueueEvent::Retrying(Trouble::NoServer);
    assert_eq!(world.last_event(HOST), TransportEvent::Queue(retrying));
    world.pass(1000);
    assert_eq!(world.last_event(HOST), TransportEvent::Queue(QueueEvent::Waiting(1)));
    world.reload(HOST);
    world.search(HOST);
    assert_eq!(world.queue_tokens(), [world.queue_tokens()[0]; 3]);
}

#[test]
fn a_dropped_player_is_not_queued_again_unasked() {
    let mut world = World::new();
    world.search(HOST);
    world.tell(HOST, FromServer::Refused(Refusal::NotConfirmed));
    world.pass(30_000);
    let ended = QueueEvent::Ended(QueueEnd::NotConfirmed);
    assert_eq!(world.last_event(HOST), TransportEvent::Queue(ended));
    assert_eq!(world.server.connections_tried, 1);
}

#[test]
fn a_search_outlasts_a_session() {
    let mut world = World::new();
    world.search(HOST);
    world.meet(HOST);
    world.request(HOST, TransportRequest::Close);
    world.pass(30_000);
    assert_eq!(world.queue_tokens().len(), 1);
    assert_eq!(world.server.sitters.len(), 1);
}

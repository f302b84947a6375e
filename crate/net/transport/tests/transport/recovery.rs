use kit::transport::TransportKind::{Relay, WebRtc};
use kit::transport::{TransportEvent, TransportRequest, Trouble};
use proptest::prelude::*;
use transport::{Input, RtcInput, Slot};

use crate::world::{GUEST, HOST, STRANGER, World};

fn running_match(blocked: bool) -> World {
    let mut world = World::new();
    world.webrtc.blocked = blocked;
    world.pair();
    world.pass(5_000);
    world.begin_match();
    world
}

#[test]
fn a_lobby_keeps_its_code_and_its_guest_over_reloads() {
    let mut world = World::new();
    let code = world.pair();
    world.reload(HOST);
    world.reload(GUEST);
    assert_eq!(world.pair(), code);
    world.assert_connected(WebRtc);
}

#[test]
fn a_lobby_stored_by_the_first_release_is_reopened() {
    let mut world = World::new();
    let stored = "AAAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAIBAEAQCAA";
    world.phones[HOST].site.stored[Slot::Host as usize] = Some(stored.into());
    world.reload(HOST);
    assert_eq!(world.pair(), signal::RoomCode::from(0x0101_0101).to_string());
}

#[test]
fn a_guest_waits_for_a_host_who_is_slow_to_return_to_a_restarted_server() {
    let mut world = World::new();
    world.webrtc.blocked = true;
    let code = world.pair();
    world.kill_server();
    world.reload(HOST);
    world.server.down = false;
    world.pass(120_000);
    world.request(HOST, TransportRequest::Host);
    world.pass(10_000);
    assert_eq!(world.phones[HOST].invite().code, code);
    assert_eq!(world.phones[GUEST].troubles(), [Trouble::HostAway]);
    world.assert_connected(Relay);
}

#[test]
fn a_guest_hears_of_the_server_going_and_coming_and_then_of_the_absent_host() {
    let mut world = World::new();
    world.pair();
    world.reload(HOST);
    world.kill_server();
    world.pass(5_000);
    world.server.down = false;
    world.pass(60_000);
    world.request(HOST, TransportRequest::Host);
    world.pass(5_000);
    let heard = world.phones[GUEST].events.iter().filter_map(|event| match event {
        TransportEvent::Trouble(trouble) => Some(Some(*trouble)),
        TransportEvent::Recovered => Some(None),
        _ => None,
    });
    assert_eq!(
        heard.collect::<Vec<_>>(),
        [Some(Trouble::NoServer), None, Some(Trouble::HostAway), None]
    );
}

#[test]
fn a_channel_outlives_the_server() {
    let mut world = running_match(false);
    world.kill_server();
    world.pass(60_000);
    world.assert_connected(WebRtc);
    world.server.down = false;
    world.pass(10_000);
    assert!(!world.phones[GUEST].events.contains(&TransportEvent::Disconnected));
    assert_eq!(world.phones[GUEST].page, None);
}

#[test]
fn with_the_server_gone_a_channel_is_revived_after_a_long_gap() {
    let mut world = running_match(false);
    world.kill_server();
    world.webrtc.blocked = true;
    world.pass(70_000);
    world.webrtc.blocked = false;
    world.pass(5_000);
    world.assert_connected(WebRtc);
}

#[test]
fn a_match_from_a_room_waits_for_its_server_and_asks_for_no_codes() {
    let mut world = running_match(false);
    world.kill_server();
    world.reload(HOST);
    world.meet(HOST);
    world.pass(60_000);
    assert_eq!(world.phones[HOST].times_told_to_pair(), 0);
}

#[test]
fn a_relayed_match_outlives_a_restart_of_the_server() {
    let mut world = running_match(true);
    world.kill_server();
    assert_eq!(world.phones[HOST].connection(), None);
    world.pass(60_000);
    world.server.down = false;
    world.pass(10_000);
    world.assert_connected(Relay);
}

#[test]
fn a_change_of_network_that_kills_everything_silently_is_noticed() {
    let mut world = running_match(false);
    world.webrtc.blocked = true;
    let sockets = world.server.sitters.iter().map(|sitter| sitter.socket);
    world.server.dead = sockets.filter(|&(phone, _)| phone == GUEST).collect();
    world.pass(20_000);
    world.assert_connected(Relay);
}

#[test]
fn a_relayed_match_goes_direct_when_the_network_allows() {
    let mut world = running_match(true);
    world.webrtc.blocked = false;
    world.drop_sockets(GUEST);
    world.pass(500);
    world.assert_connected(WebRtc);
}

#[test]
fn a_phone_that_reloads_before_its_peer_knows_of_the_match_finds_it_in_the_lobby() {
    for (phone, had_begun) in [(HOST, true), (GUEST, true), (GUEST, false)] {
        let mut world = World::new();
        world.pair();
        if had_begun {
            world.meet(phone);
        }
        world.reload(phone);
        world.meet(phone);
        world.assert_connected(WebRtc);
    }
}

#[test]
fn a_tab_whose_seat_was_taken_stays_away() {
    let mut world = World::new();
    world.request(HOST, TransportRequest::Host);
    world.phones[STRANGER].site = world.phones[HOST].site.clone();
    world.reload(STRANGER);
    world.request(STRANGER, TransportRequest::Host);
    world.pass(30_000);
    assert_eq!(world.phones[HOST].troubles(), [Trouble::Replaced]);
    assert_eq!(world.phones[STRANGER].troubles(), []);
}

#[test]
fn a_missing_server_is_tried_seldom_but_at_once_on_waking() {
    let mut world = World::new();
    world.server.down = true;
    world.request(HOST, TransportRequest::Host);
    world.pass(600_000);
    assert!(world.server.connections_tried < 80);
    assert_eq!(world.phones[HOST].troubles(), [Trouble::NoServer]);
    world.server.down = false;
    world.give(HOST, Input::Wake);
    world.pass(250);
    assert_eq!(world.server.sitters.len(), 1);
    assert_eq!(world.phones[HOST].page, None);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_match_is_connected_again_after_any_run_of_faults(
        faults in prop::collection::vec((0..6, 0..2usize, 0..60u64), 1..12),
    ) {
        let mut world = running_match(false);
        for (fault, phone, ticks) in faults {
            match fault {
                0 => world.kill_server(),
                1 => world.server.down = false,
                2 => world.webrtc.blocked ^= true,
                3 => world.drop_sockets(phone),
                4 => world.server.dead.extend(world.server.sitters.get(phone).map(|s| s.socket)),
                _ => {
                    world.reload(phone);
                    world.meet(phone);
                }
            }
            world.pass(ticks * 250);
        }
        world.server.down = false;
        world.pass(45_000);
        let kind = world.phones[HOST].connection();
        prop_assert!(kind.is_some());
        world.assert_connected(kind.unwrap());
    }

    #[test]
    fn nonsense_from_the_network_never_ends_the_match(
        noise in prop::collection::vec(prop::collection::vec(0..6u8, 0..8), 1..6),
    ) {
        let mut world = running_match(true);
        for bytes in noise {
            let (phone, id) = world.server.sitters[0].socket;
            // A browser would refuse a description made of noise, which the pretend one cannot.
            if bytes.first() != Some(&2) {
                let relayed = signal::FromServer::Relay(bytes.clone()).encode();
                world.give(phone, Input::Socket(id, transport::SocketInput::Received(relayed)));
            }
            world.give(phone, Input::Rtc(id, RtcInput::Received(bytes)));
        }
        world.pass(10_000);
        world.assert_connected(Relay);
    }
}

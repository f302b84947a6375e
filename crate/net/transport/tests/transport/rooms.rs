use kit::transport::TransportKind::{Relay, WebRtc};
use kit::transport::{TransportEvent, TransportRequest, Trouble};
use signal::Refusal;
use transport::pairing_state::{Choice, PairingStep};

use crate::world::{GUEST, HOST, STRANGER, World};

#[test]
fn two_phones_in_a_room_get_a_data_channel() {
    let mut world = World::new();
    world.pair();
    world.assert_connected(WebRtc);
}

#[test]
fn the_invite_leads_to_this_page_unless_its_own_server_knows_better() {
    for (from_server, borrowed, base) in [
        (None, false, "https://games.test/towers/"),
        (Some("http://192.168.1.5:8080/"), false, "http://192.168.1.5:8080/"),
        (Some("https://signal.test/"), true, "https://games.test/towers/"),
    ] {
        let mut world = World::new();
        world.server.invite_base = from_server.map(String::from);
        world.phones[HOST].site.borrows_server = borrowed;
        world.reload(HOST);
        let code = world.pair();
        let invite = world.phones[HOST].invite();
        assert_eq!(invite.url, format!("{base}#join={code}"));
        assert!(invite.qr.width >= 21);
        assert_eq!(invite.qr.modules.len(), usize::from(invite.qr.width).pow(2));
    }
}

#[test]
fn the_relay_takes_over_after_five_seconds_without_a_channel() {
    let mut world = World::new();
    world.webrtc.blocked = true;
    world.pair();
    world.pass(4_750);
    assert_eq!(world.phones[HOST].connection(), None);
    world.pass(250);
    world.assert_connected(Relay);
}

#[test]
fn a_browser_without_webrtc_uses_the_relay_at_once() {
    for phone in [HOST, GUEST] {
        let mut world = World::new();
        world.phones[phone].site.has_webrtc = false;
        world.reload(phone);
        world.pair();
        world.assert_connected(Relay);
        assert_eq!(world.webrtc.live_ends(), 0);
    }
}

#[test]
fn each_way_of_failing_to_join_is_named_once() {
    let mut world = World::new();
    let code = world.pair();
    for text in ["12", "ZZZZZZ", &code] {
        world.request(STRANGER, TransportRequest::Join(text.into()));
        world.pass(10_000);
    }
    world.request(HOST, TransportRequest::Close);
    world.request(STRANGER, TransportRequest::Join(code));
    let expected = [Trouble::BadCode, Trouble::NoSuchRoom, Trouble::RoomFull, Trouble::Expired];
    assert_eq!(world.phones[STRANGER].troubles(), expected);
    assert_eq!(world.phones[GUEST].troubles(), [Trouble::Expired]);
}

#[test]
fn a_guest_who_declines_makes_room_for_another() {
    let mut world = World::new();
    let code = world.pair();
    world.request(GUEST, TransportRequest::Close);
    assert_eq!(world.phones[HOST].connection(), None);
    world.request(STRANGER, TransportRequest::Join(code));
    assert_eq!(world.phones[STRANGER].connection(), Some(WebRtc));
}

#[test]
fn a_stranger_with_the_code_cannot_enter_a_running_match() {
    let mut world = World::new();
    let code = world.pair();
    world.begin_match();
    world.reload(GUEST);
    world.request(STRANGER, TransportRequest::Join(code));
    assert_eq!(world.phones[STRANGER].troubles(), [Trouble::RoomFull]);
}

#[test]
fn beginning_the_match_keeps_the_channel_and_one_socket_each() {
    let mut world = World::new();
    world.pair();
    let seen = world.phones[HOST].events.len();
    world.begin_match();
    world.pass(60_000);
    assert_eq!(world.phones[HOST].events[seen..], []);
    assert_eq!(world.server.sitters.len(), 2);
    world.assert_connected(WebRtc);
}

#[test]
fn a_taken_code_is_replaced_and_a_busy_server_tried_again() {
    for (refusal, troubles) in [
        (Refusal::CodeTaken, vec![]),
        (Refusal::Busy, vec![Trouble::ServerBusy]),
        (Refusal::TooManyGuesses, vec![Trouble::TooManyGuesses]),
    ] {
        let mut world = World::new();
        world.server.refusal = Some(refusal);
        world.request(HOST, TransportRequest::Host);
        world.pass(1_000);
        assert_eq!(world.phones[HOST].invite().code.len(), 6);
        assert_eq!(world.phones[HOST].troubles(), troubles);
    }
}

#[test]
fn a_scanned_invite_is_handed_to_the_game_to_join() {
    let mut world = World::new();
    world.request(HOST, TransportRequest::Host);
    let invite = world.phones[HOST].invite().clone();
    world.request(GUEST, TransportRequest::Scan);
    assert_eq!(world.phones[GUEST].page.as_ref().unwrap().step, PairingStep::Scan);
    world.choose(GUEST, Choice::Entered(invite.url));
    assert_eq!(world.phones[GUEST].events[0], TransportEvent::Scanned(invite.code.clone()));
    assert_eq!(world.phones[GUEST].page, None);
    world.request(GUEST, TransportRequest::Join(invite.code));
    world.assert_connected(WebRtc);
}

#[test]
fn closing_leaves_nothing_open_and_the_next_lobby_has_a_new_code() {
    let mut world = World::new();
    let code = world.pair();
    world.request(HOST, TransportRequest::Close);
    world.request(GUEST, TransportRequest::Close);
    world.pass(60_000);
    assert_eq!((world.server.sitters.len(), world.webrtc.live_ends()), (0, 0));
    assert_ne!(world.pair(), code);
}

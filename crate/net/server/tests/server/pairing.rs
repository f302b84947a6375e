use signal::{Door, FromServer, Refusal, Seat, ToServer};
use tungstenite::Message;
use tungstenite::protocol::frame::coding::CloseCode;

use crate::support::*;

#[test]
fn host_and_guest_exchange_bytes_in_order_up_to_the_largest_payload() {
    let server = TestServer::start("");
    let (mut host, mut guest, _) = server.pair();
    let payloads = [vec![], vec![7; signal::MAX_PAYLOAD], vec![1, 2, 3]];
    payloads.iter().for_each(|payload| host.send(ToServer::Relay(payload.clone())));
    assert_eq!([(); 3].map(|()| guest.receive()), payloads.map(FromServer::Relay));
}

#[test]
fn wrong_full_and_ended_rooms_are_told_apart() {
    let server = TestServer::start("");
    let (mut host, mut guest, code) = server.pair();
    assert_eq!(server.refusal(join(wrong(code), 2)), Some(Refusal::NoSuchRoom));
    assert_eq!(server.refusal(join(code, 2)), Some(Refusal::Full));
    host.send(ToServer::Leave);
    assert_eq!(guest.receive(), FromServer::PeerLeft);
    assert_eq!(server.refusal(join(code, 2)), Some(Refusal::Expired));
}

#[test]
fn a_guest_who_leaves_frees_the_seat() {
    let server = TestServer::start("");
    let (mut host, mut guest, code) = server.pair();
    guest.send(ToServer::Leave);
    assert_eq!(host.receive(), FromServer::PeerLeft);
    assert_joined(&mut host, &mut server.enter(join(code, 2)));
}

#[test]
fn a_dropped_guest_gets_the_seat_back_by_token() {
    let server = TestServer::start("");
    let (mut host, guest, code) = server.pair();
    drop(guest);
    assert_eq!(host.receive(), FromServer::PeerAway);
    assert_eq!(server.refusal(join(code, 2)), Some(Refusal::Full));
    assert_joined(&mut host, &mut server.enter(join(code, 1)));
}

#[test]
fn a_stranger_with_the_code_cannot_sit_in_a_running_match() {
    let server = TestServer::start("");
    let (mut host, mut guest, code) = server.pair();
    host.send(ToServer::Lock);
    host.assert_nothing_new();
    guest.send(ToServer::Leave);
    assert_eq!(host.receive(), FromServer::PeerLeft);
    assert_eq!(server.refusal(join(code, 2)), Some(Refusal::Full));
}

#[test]
fn a_guest_can_wait_for_a_host_who_is_away_sending_the_invitation() {
    let server = TestServer::start("");
    let (host, code) = server.host(1);
    drop(host);
    eventually("the host is gone", || server.metric("stb_sockets") == 0);
    let mut guest = server.enter(join(code, 1));
    guest.send(ToServer::Relay(b"to nobody".to_vec()));
    guest.assert_nothing_new();
    let (mut host, same_code) = server.host(1);
    assert_eq!(same_code, code);
    assert_joined(&mut host, &mut guest);
}

#[test]
fn a_newer_connection_replaces_the_older_in_its_seat() {
    let server = TestServer::start("");
    let (mut old_host, mut guest, _) = server.pair();
    let (mut host, _) = server.host(1);
    old_host.assert_refused(Refusal::Replaced);
    assert_joined(&mut host, &mut guest);
}

#[test]
fn a_lobby_keeps_its_code_through_a_restart() {
    let (_, code) = TestServer::start("").host(1);
    let restarted = TestServer::start("");
    let (mut host, _) = restarted.host(1);
    assert_joined(&mut host, &mut restarted.enter(join(code, 1)));
    assert_ne!(restarted.host(2).1, code);
}

#[test]
fn opponents_meet_by_their_secret_in_either_order_and_nobody_else_does() {
    let server = TestServer::start("");
    for (secret, seat) in [(1, Seat::Host), (2, Seat::Guest)] {
        let mut first = server.enter(meet(secret, seat));
        let mut others = [meet(9, seat.other()), host(secret)].map(|door| server.enter(door));
        assert_joined(&mut first, &mut server.enter(meet(secret, seat.other())));
        others.iter_mut().for_each(Phone::assert_nothing_new);
    }
}

#[test]
fn a_lobby_expires_once_its_host_has_stayed_away() {
    let server = TestServer::start("--room-lifetime 2 --idle-timeout 2");
    let (_, code) = server.host(1);
    eventually("the lobby is swept", || server.metric("stb_lobbies") == 0);
    assert_eq!(server.refusal(join(code, 1)), Some(Refusal::Expired));
    let _returned = server.host(1);
    assert_eq!(server.refusal(join(code, 1)), None);
}

#[test]
fn a_present_host_and_guest_outlast_their_leases() {
    let server = TestServer::start("--room-lifetime 3 --idle-timeout 3");
    let (mut host, mut guest, code) = server.pair();
    let _clock = server.host(2);
    eventually("a later, abandoned lobby has expired", || {
        assert_relays(&mut host, &mut guest);
        server.metric("stb_lobbies") == 1
    });
    assert_eq!(server.refusal(join(code, 2)), Some(Refusal::Full));
}

#[test]
fn shutting_down_tells_every_socket_to_come_back() {
    let server = TestServer::start("");
    let phones = [server.host(1).0, server.connect()];
    let listeners = phones.map(|mut phone| std::thread::spawn(move || phone.0.read().unwrap()));
    server.shut_down();
    for heard in listeners.map(|listener| listener.join().unwrap()) {
        assert!(matches!(heard, Message::Close(Some(frame)) if frame.code == CloseCode::Restart));
    }
}

#[test]
fn a_secret_whose_code_is_taken_is_refused_and_leaves_that_lobby_alone() {
    let server = TestServer::start("");
    let [first, second] = secrets_of_one_code().map(|secret| Door::Host { secret });
    let mut host = server.connect();
    let code = host.enter(first).unwrap().code.unwrap();
    assert_eq!(server.refusal(second), Some(Refusal::CodeTaken));
    assert_joined(&mut host, &mut server.enter(join(code, 1)));
}

use std::io::Read;

use signal::{FromServer, Refusal, RoomCode, Seat, ToServer};
use tungstenite::Message;

use crate::support::*;

#[test]
fn unreadable_messages_are_refused_with_their_cause() {
    let server = TestServer::start("");
    let cases = [
        (Message::text("hello"), Refusal::Malformed),
        (Message::binary(vec![0xff; 9]), Refusal::Malformed),
        (Message::binary(ToServer::Ping.encode()), Refusal::Malformed),
        (Message::binary(vec![0, 99, 1, 2]), Refusal::Version { server: signal::VERSION }),
        (Message::binary(vec![1; signal::MAX_MESSAGE + 1]), Refusal::TooLarge),
    ];
    for (message, refusal) in cases {
        let mut phone = server.connect();
        phone.0.send(message).unwrap();
        phone.assert_refused(refusal);
    }
    assert_eq!(server.host(1).0.enter(host(2)), Err(Refusal::Malformed));
    assert_eq!(server.metric("stb_refusals_total{reason=\"malformed\"}"), 4);
}

#[test]
fn a_sender_over_a_limit_is_cut_off_and_its_peer_carries_on() {
    let cases = [
        ("--messages-per-second 2", 1, Refusal::TooFast),
        ("--bytes-per-second 100", 60, Refusal::TooFast),
        ("--max-message-bytes 100", 100, Refusal::TooLarge),
    ];
    for (flags, size, refusal) in cases {
        let server = TestServer::start(flags);
        let (mut host, mut guest, _) = server.pair();
        for _ in 0..50 {
            let _ = guest.0.send(Message::binary(ToServer::Relay(vec![0; size]).encode()));
        }
        guest.assert_refused(refusal);
        while host.receive() != FromServer::PeerAway {}
        host.assert_nothing_new();
    }
}

#[test]
fn a_reader_that_falls_behind_is_dropped_rather_than_queued_for() {
    let server = TestServer::start("--bytes-per-second 1000000000 --messages-per-second 100000");
    let (mut host, mut guest, _) = server.pair();
    // Far more than the kernel's buffers and the queue hold together.
    let sent = 600;
    (0..sent).for_each(|_| host.send(ToServer::Relay(vec![0; signal::MAX_PAYLOAD])));
    host.send(ToServer::Ping);
    host.receive();
    let heard = std::iter::repeat_with(|| guest.receive());
    let received = heard.take_while(|it| *it != FromServer::Refused(Refusal::TooFast)).count();
    assert!(received < sent);
}

#[test]
fn guessing_is_throttled_even_for_a_right_code_but_right_codes_cost_nothing() {
    let server = TestServer::start("--guesses-per-minute 2");
    for secret in 1..=5 {
        assert_eq!(server.refusal(join(server.host(secret).1, 1)), None);
    }
    let (_host, code) = server.host(6);
    for guess in 0..2 {
        assert_eq!(server.refusal(join(guess.into(), 1)), Some(Refusal::NoSuchRoom));
    }
    assert_eq!(server.refusal(join(code, 1)), Some(Refusal::TooManyGuesses));
}

#[test]
fn a_flood_of_wrong_codes_keeps_nobody_at_that_address_from_reconnecting() {
    let server = TestServer::start(
        "--guesses-per-minute 2 --entries-per-minute 4 --connections-per-address 8",
    );
    let (_old_host, _old_guest, code) = server.pair();
    // None of these answers the close frame.
    let flood = (0..40).map(|guess| {
        let mut phone = server.connect();
        let refusal = phone.enter(join(guess.into(), 9)).unwrap_err();
        assert!(matches!(refusal, Refusal::NoSuchRoom | Refusal::TooManyGuesses), "{refusal:?}");
        phone
    });
    let _flood: Vec<_> = flood.collect();

    let [mut one, mut other] = [Seat::Host, Seat::Guest].map(|seat| server.enter(meet(7, seat)));
    assert_joined(&mut one, &mut other);
    assert_eq!([host(1), join(code, 1)].map(|door| server.refusal(door)), [None, None]);
}

#[test]
fn a_flood_of_lobbies_keeps_no_match_from_reconnecting() {
    let server = TestServer::start("--entries-per-minute 2");
    let refusals = [1, 2, 3].map(|secret| server.refusal(host(secret)));
    assert_eq!(refusals, [None, None, Some(Refusal::Busy)]);
    let refusals = [1, 2, 3].map(|secret| server.refusal(meet(secret, Seat::Host)));
    assert_eq!(refusals, [None, None, Some(Refusal::Busy)]);
}

#[test]
fn guests_who_wait_for_their_hosts_after_a_restart_use_up_nothing() {
    let before = TestServer::start("");
    let codes = [1, 2].map(|secret| before.host(secret).1);
    let server = TestServer::start("--guesses-per-minute 3 --entries-per-minute 4");
    for code in codes.repeat(20) {
        assert_eq!(server.refusal(join(code, 1)), Some(Refusal::NoSuchRoom));
    }
    assert_eq!(server.refusal(join(0.into(), 1)), Some(Refusal::NoSuchRoom));
    assert_eq!(server.refusal(join(1.into(), 1)), Some(Refusal::TooManyGuesses));
    assert_joined(&mut server.host(1).0, &mut server.enter(join(codes[0], 1)));
}

/// Hosts from `address`, and disconnects without leaving.
fn abandon(server: &TestServer, address: &str, secret: u8) -> RoomCode {
    let sockets = server.metric("stb_sockets");
    let welcome = server.connect_with(&[("x-forwarded-for", address)]).enter(host(secret));
    eventually("the host is gone", || server.metric("stb_sockets") == sockets);
    welcome.unwrap().code.unwrap()
}

#[test]
fn the_lobby_abandoned_longest_makes_way_for_a_new_one() {
    for limit in ["--rooms-per-address 3", "--max-rooms 3"] {
        let server = TestServer::start(limit);
        let (_present, present) = server.host(1);
        let [_, oldest, newest] = [2, 3, 2].map(|secret| abandon(&server, "", secret));
        let _new = server.host(4);
        let refusals = [present, oldest, newest].map(|code| server.refusal(join(code, 1)));
        assert_eq!(refusals, [None, Some(Refusal::NoSuchRoom), None], "{limit}");
    }
}

#[test]
fn an_address_over_its_quota_evicts_only_its_own_lobbies() {
    let server = TestServer::start("--rooms-per-address 1 --trusted-proxy 127.0.0.1");
    let others = abandon(&server, "192.0.2.1", 1);
    let [own, _] = [2, 3].map(|secret| abandon(&server, "192.0.2.2", secret));
    let refusals = [others, own].map(|code| server.refusal(join(code, 1)));
    assert_eq!(refusals, [None, Some(Refusal::NoSuchRoom)]);
}

#[test]
fn a_guest_in_an_evicted_lobby_still_meets_its_host() {
    let server = TestServer::start("--max-rooms 1");
    let code = abandon(&server, "", 1);
    let mut guest = server.enter(join(code, 1));
    abandon(&server, "", 2);
    let (mut host, same_code) = server.host(1);
    assert_eq!(same_code, code);
    assert_joined(&mut host, &mut guest);
    assert_eq!(server.refusal(join(code, 2)), Some(Refusal::Full));
}

#[test]
fn rooms_and_entries_are_limited() {
    for flags in ["--rooms-per-address 2", "--max-rooms 2", "--entries-per-minute 3"] {
        let server = TestServer::start(flags);
        let _hosts = [server.host(1), server.host(2), server.host(2)];
        assert_eq!(server.refusal(host(3)), Some(Refusal::Busy), "{flags}");
    }
}

#[test]
fn sockets_are_limited_and_given_back() {
    for flags in ["--connections-per-address 4", "--max-connections 4"] {
        let server = TestServer::start(flags);
        let mut hosts: Vec<_> = (0..4).map(|secret| server.host(secret)).collect();
        assert_eq!(server.refusal(host(9)), Some(Refusal::Busy), "{flags}");
        hosts.pop();
        eventually("there is room again", || server.refusal(host(9)).is_none());
    }
}

#[test]
fn http_connections_are_limited_but_the_metrics_still_answer() {
    let server = TestServer::start("--connections-per-address 2");
    let [_first, _second, mut third] = [(); 3].map(|()| dial(server.address));
    assert_eq!(third.read(&mut [0]).unwrap(), 0);
    assert_eq!(server.metric("stb_refusals_total{reason=\"busy\"}"), 1);
}

#[test]
fn connections_to_the_metrics_are_limited() {
    let server = TestServer::start("");
    let _open = [(); 64].map(|()| dial(server.metrics));
    assert_eq!(dial(server.metrics).read(&mut [0]).unwrap(), 0);
}

#[test]
fn a_classroom_behind_one_address_fits_the_defaults() {
    let server = TestServer::start("");
    let desks = (0..30).map(|secret| {
        let (host, code) = server.host(secret);
        assert_eq!(server.refusal(join(wrong(code), secret)), Some(Refusal::NoSuchRoom));
        (host, server.enter(join(code, secret)))
    });
    for (host, guest) in &mut desks.collect::<Vec<_>>() {
        assert_joined(host, guest);
    }
    assert_eq!(server.metric("stb_relayed_messages_total"), 60);
}

/// Whether a second lobby, forwarded for `second`, counts against the first one's address.
fn counted_together(flags: &str, first: &str, second: &str) -> bool {
    let server = TestServer::start(&format!("--rooms-per-address 1 {flags}"));
    let mut present = server.connect_with(&[("x-forwarded-for", first)]);
    present.enter(host(1)).unwrap();
    server.connect_with(&[("x-forwarded-for", second)]).enter(host(2)) == Err(Refusal::Busy)
}

#[test]
fn forwarded_addresses_are_believed_only_from_a_trusted_proxy() {
    let proxies = "--trusted-proxy 127.0.0.1,10.0.0.0/8";
    assert!(counted_together("", "192.0.2.1", "192.0.2.2"));
    assert!(!counted_together(proxies, "192.0.2.1", "192.0.2.2"));
    assert!(counted_together(proxies, "192.0.2.1", "192.0.2.99, 192.0.2.1:4000, 10.0.0.7"));
    assert!(counted_together(proxies, "192.0.2.1", "::ffff:192.0.2.1"));
    assert!(counted_together(proxies, "2001:db8::1", "2001:db8::ffff:2"));
    assert!(!counted_together(proxies, "2001:db8::1", "2001:db8:0:1::1"));
}

#[test]
fn silent_connections_are_closed_at_every_stage() {
    let server = TestServer::start("--idle-timeout 2");
    let mut before_http = dial(server.address);
    let mut before_entering = server.connect();
    let (mut host, _silent_guest, _) = server.pair();
    assert_eq!(host.receive(), FromServer::PeerAway);
    assert!(before_entering.0.read().unwrap().is_close());
    before_http.read_to_end(&mut Vec::new()).unwrap();
}

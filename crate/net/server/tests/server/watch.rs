//! Seats, waiting, limits and clusters. What a feed makes of its accounts is tested in `signal`.

use std::net::SocketAddr;

use signal::mail::{self, Key, Post, TokenHash};
use signal::watch::*;
use signal::{Code, Seat};

use crate::cluster::Nats;
use crate::mail::{guest, inviter};
use crate::support::{TestServer, dial, eventually, secrets_of_one_code, try_request};

/// The room of this secret, as [`TestServer::host`] makes it.
fn room(secret: u8) -> [Pass; 2] {
    let host = Pass::RoomHost { secret: [secret; 32], guest: Some(TokenHash::of(&[9; 16])) };
    let Code::Room(code) = host.code() else { unreachable!() };
    [host, Pass::RoomGuest { code, token: [9; 16] }]
}

fn log(entries: &[&[u8]]) -> Vec<u8> {
    let mut log = Vec::new();
    entries.iter().for_each(|entry| push_entry(&mut log, entry));
    log
}

fn post(server: SocketAddr, body: &[u8]) -> Answer {
    let length = format!("Content-Length: {}", body.len());
    let response = try_request(dial(server), "POST /watch", &length, body).unwrap();
    assert_eq!(response.header("access-control-allow-origin"), Some("*"));
    decode_answer(&response.body).unwrap()
}

fn watch(server: SocketAddr, code: Code, spectator: u8, seen: Seen) -> Result<Update, Refusal> {
    let spectator = [spectator, 0, 0, 0, 0, 0, 0, 0];
    match post(server, &Request::Watch { code, spectator, seen }.encode())? {
        Reply::Update(update) => Ok(update),
        other => panic!("not an update: {other:?}"),
    }
}

fn seen(update: &Update) -> Seen {
    let length = update.from + update.log.len() as u32;
    Seen { stamp: update.stamp, game: update.header.game, length }
}

impl TestServer {
    fn publish(&self, pass: Pass, entries: &[&[u8]]) -> Result<Receipt, Refusal> {
        let account =
            Account { allows: true, game: Some(1), log: log(entries), ..Account::default() };
        match post(self.address, &Request::Publish { pass, account }.encode())? {
            Reply::Receipt(receipt) => Ok(receipt),
            other => panic!("not a receipt: {other:?}"),
        }
    }

    #[track_caller]
    fn agree(&self, passes: [Pass; 2], entries: &[&[u8]]) {
        passes.into_iter().for_each(|pass| _ = self.publish(pass, entries).unwrap());
    }

    fn join_feed(&self, code: Code, spectator: u8) -> Result<Update, Refusal> {
        watch(self.address, code, spectator, Seen::default())
    }

    fn look_at(&self, code: Code) -> Answer {
        post(self.address, &Request::Look { code }.encode())
    }
}

#[test]
fn a_rooms_code_leads_to_its_feed_and_a_waiting_spectator_gets_only_what_is_new() {
    let server = TestServer::start("");
    let (code, address) = (Code::Room(server.host(1).1), server.address);
    server.agree(room(1), &[b"one"]);
    let first = server.join_feed(code, 1).unwrap();
    assert_eq!(first.log, log(&[b"one"]));

    let waiting = std::thread::spawn(move || watch(address, code, 1, seen(&first)));
    server.agree(room(1), &[b"one", b"two"]);
    assert_eq!(waiting.join().unwrap().unwrap().log, log(&[b"two"]));
    assert_eq!([server.metric("stb_feeds"), server.metric("stb_feed_updates_total")], [1, 2]);
}

#[test]
fn players_are_told_how_many_watch() {
    let server = TestServer::start("");
    let ([host, _], code) = (room(1), room(1)[0].code());
    server.agree(room(1), &[]);
    server.look_at(code).unwrap();
    for count in [2, 1] {
        eventually("they are counted", || {
            [1, count, 1].into_iter().for_each(|id| _ = server.join_feed(code, id).unwrap());
            server.publish(host, &[]).unwrap().spectators == u32::from(count)
        });
        let leave = Request::Leave { code, spectator: [2, 0, 0, 0, 0, 0, 0, 0] };
        assert_eq!(post(server.address, &leave.encode()), Ok(Reply::Done));
    }
    eventually("one that stops asking is not", || server.metric("stb_spectators") == 0);
}

#[test]
fn only_the_two_seats_of_a_mailbox_can_publish_its_feed() {
    let server = TestServer::start("");
    let passes = [inviter(1), guest(1)].map(Pass::Mail);
    assert_eq!(server.publish(passes[0], &[]), Err(Refusal::NotSeated));
    server.sync(inviter(1), Post::default());
    server.publish(passes[0], &[b"one"]).unwrap();
    assert_eq!(server.publish(passes[1], &[]), Err(Refusal::NotSeated));

    let Key::Guest { token, host } = guest(1) else { unreachable!() };
    server.ask(mail::Request::Accept { code: host.code(), token, post: Post::default() }).unwrap();
    // The host knows its own hash, and still cannot take the guest's seat.
    let impostor = Pass::Mail(Key::Guest { token: [7; 16], host });
    assert_eq!(server.publish(impostor, &[b"one"]), Err(Refusal::NotSeated));
    server.publish(passes[1], &[b"one"]).unwrap();
    assert_eq!(server.join_feed(passes[0].code(), 1).unwrap().log, log(&[b"one"]));
}

#[test]
fn a_server_can_switch_spectators_off() {
    let server = TestServer::start("--no-spectators");
    assert_eq!(server.publish(room(1)[0], &[]), Err(Refusal::SwitchedOff));
    assert_eq!(server.join_feed(room(1)[0].code(), 1), Err(Refusal::SwitchedOff));
    assert_eq!(server.metric(r#"stb_feed_refusals_total{reason="switched_off"}"#), 2);
    server.pair();
}

#[test]
fn a_crowd_at_its_limits_takes_nothing_from_the_players() {
    for (flags, refusal) in [
        ("--max-spectators 2", Refusal::Full),
        ("--spectators-per-address 2", Refusal::Full),
        ("--feed-requests-per-minute 3", Refusal::TooFast),
    ] {
        let (server, code) = (TestServer::start(flags), room(1)[0].code());
        server.agree(room(1), &[]);
        [1, 2, 1].into_iter().for_each(|id| _ = server.join_feed(code, id).unwrap());
        assert_eq!(server.join_feed(code, 3), Err(refusal));
        server.publish(room(1)[0], &[]).unwrap();
        server.pair();
    }
}

#[test]
fn wrong_codes_count_as_guesses() {
    let server = TestServer::start("--guesses-per-minute 2");
    server.agree(room(1), &[]);
    server.look_at(room(1)[0].code()).unwrap();
    assert_eq!(server.look_at(room(2)[0].code()), Err(Refusal::NoFeed));
    assert_eq!(server.join_feed(room(3)[0].code(), 1), Err(Refusal::NoFeed));
    assert_eq!(server.look_at(room(4)[0].code()), Err(Refusal::TooManyGuesses));
    server.join_feed(room(1)[0].code(), 1).unwrap();
}

#[test]
fn a_full_server_forgets_the_oldest_feed_and_an_address_cannot_fill_it_again_and_again() {
    let server = TestServer::start("--max-feed-megabytes 1 --feed-megabytes-per-day 2");
    let long: &[&[u8]] = &[&[0; 240_000]];
    (1..=8).for_each(|secret| _ = server.publish(room(secret)[0], long).unwrap());
    assert_eq!(server.look_at(room(1)[0].code()), Err(Refusal::NoFeed));
    server.look_at(room(8)[0].code()).unwrap();
    assert!(server.metric("stb_feed_bytes") <= 1_000_000);
    assert_eq!(server.publish(room(9)[0], long), Err(Refusal::TooFast));
    server.publish(room(8)[0], &[]).unwrap();
}

#[test]
fn an_address_pays_only_for_what_a_feed_grows_by() {
    let server = TestServer::start("--feed-megabytes-per-day 1");
    for _ in 0..10 {
        server.publish(room(1)[0], &[&[0; 240_000]]).unwrap();
    }
}

#[test]
fn a_host_whose_code_is_taken_cannot_write_that_feed_and_pays_for_finding_out() {
    let server = TestServer::start("--feed-megabytes-per-day 1");
    let guest = Some(TokenHash::of(&[9; 16]));
    let [first, second] = secrets_of_one_code().map(|secret| Pass::RoomHost { secret, guest });
    let Code::Room(code) = first.code() else { unreachable!() };
    server.agree([first, Pass::RoomGuest { code, token: [9; 16] }], &[b"one"]);
    assert_eq!(server.publish(second, &[b"other"]), Err(Refusal::NotSeated));
    assert_eq!(server.join_feed(first.code(), 1).unwrap().log, log(&[b"one"]));

    // Out of its allowance, an address gets one answer for a code that exists and one that does not.
    let is_refused = |_| server.publish(second, &[]) == Err(Refusal::TooFast);
    assert!((0..1000).any(is_refused));
    assert_eq!(server.publish(room(1)[0], &[]), Err(Refusal::TooFast));
}

#[test]
fn a_spectators_challenge_reaches_the_winner_and_a_second_one_does_not() {
    let server = TestServer::start("");
    let ([_, winner], code) = (room(1), room(1)[0].code());
    server.agree(room(1), &[]);
    let listen = || {
        let account =
            Account { allows: true, game: Some(1), takes_challenge: true, ..Account::default() };
        match post(server.address, &Request::Publish { pass: winner, account }.encode()) {
            Ok(Reply::Receipt(receipt)) => receipt.challenge,
            other => panic!("not a receipt: {other:?}"),
        }
    };
    assert_eq!(listen(), None);
    let invitations = [1, 2].map(|duel| Code::Invite(inviter(duel).code()));
    let answers = invitations.map(|invitation| {
        post(server.address, &Request::Challenge { code, seat: Seat::Guest, invitation }.encode())
    });
    assert_eq!(answers, [Ok(Reply::Done), Err(Refusal::NoChallenge)]);
    assert_eq!(listen(), Some(invitations[0]));
}

#[test]
fn bad_requests_are_refused_with_their_cause() {
    let server = TestServer::start("");
    assert_eq!(server.publish(room(1)[0], &[&[0; MAX_LOG_BYTES]]), Err(Refusal::TooLarge));
    assert_eq!(post(server.address, &[VERSION, 99]), Err(Refusal::Malformed));
    assert_eq!(post(server.address, &[VERSION + 1]), Err(Refusal::Version { server: VERSION }));
}

#[test]
fn a_feed_is_the_same_from_every_server_and_is_refilled_when_its_own_dies() {
    let Some(nats) = Nats::start() else { return };
    let [a, b, c] = [(); 3].map(|()| nats.server(""));
    let ([host, guest], code) = (room(1), room(1)[0].code());
    let fill = |host_at: &TestServer, entries: &[&[u8]]| {
        eventually("the spectator has it all, and is counted", || {
            let (receipt, _) = (host_at.publish(host, entries), b.publish(guest, entries));
            c.join_feed(code, 1).is_ok_and(|update| update.log == log(entries))
                && receipt.is_ok_and(|receipt| receipt.spectators == 1)
        });
    };
    fill(&a, &[b"one"]);
    assert_eq!([&a, &b, &c].map(|server| server.metric("stb_feeds")), [1, 0, 0]);
    drop(a);
    fill(&c, &[b"one", b"two"]);
}

#[test]
fn two_servers_that_each_make_a_feed_end_with_one() {
    let Some(nats) = Nats::start() else { return };
    let servers = [(); 2].map(|()| nats.server(""));
    for secret in 1..=20 {
        std::thread::scope(|scope| {
            servers.iter().for_each(|it| _ = scope.spawn(move || it.publish(room(secret)[0], &[])));
        });
    }
    eventually("each feed has one home", || {
        for secret in 1..=20 {
            servers.iter().for_each(|it| _ = it.publish(room(secret)[0], &[]));
        }
        servers.iter().map(|server| server.metric("stb_feeds")).sum::<u64>() == 20
    });
}

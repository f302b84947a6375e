//! Storage, limits and delivery. What a request does to a mailbox is tested in `signal`.

use std::net::{SocketAddr, TcpStream};

use signal::InviteCode;
use signal::mail::*;

use crate::support::{TIMEOUT, TestServer, assert_relays, dial, eventually, join, try_request};

fn token(duel: u32, seat: u8) -> [u8; 16] {
    let mut token = [seat; 16];
    token[..4].copy_from_slice(&duel.to_le_bytes());
    token
}

pub fn inviter(duel: u32) -> Key {
    Key::Host { token: token(duel, 0), guest: None }
}

pub fn guest(duel: u32) -> Key {
    Key::Guest { token: token(duel, 1), host: TokenHash::of(&token(duel, 0)) }
}

pub fn letter(number: u32, body: &[u8]) -> Post {
    Post { first: number, letters: vec![body.to_vec()], ..Post::default() }
}

/// None if the server is down.
fn post(server: SocketAddr, body: &[u8]) -> Option<Answer> {
    let stream = TcpStream::connect(server).ok()?;
    stream.set_read_timeout(Some(TIMEOUT)).unwrap();
    let length = format!("Content-Length: {}", body.len());
    decode_answer(&try_request(stream, "POST /mail", &length, body)?.body)
}

pub fn sync_at(server: SocketAddr, key: Key, post: Post) -> Result<Mail, Refusal> {
    let request = Request::Sync { key, offer: b"offer".into(), post };
    match self::post(server, &request.encode()).ok_or(Refusal::Unavailable)?? {
        Reply::Mail(mail) => Ok(mail),
        other => panic!("not mail: {other:?}"),
    }
}

impl TestServer {
    pub fn ask(&self, request: Request) -> Answer {
        post(self.address, &request.encode()).unwrap()
    }

    pub fn about(&self) -> About {
        let Ok(Reply::About(about)) = self.ask(Request::About) else { panic!("no answer") };
        about
    }

    pub fn try_sync(&self, key: Key, post: Post) -> Result<Mail, Refusal> {
        sync_at(self.address, key, post)
    }

    #[track_caller]
    pub fn sync(&self, key: Key, post: Post) -> Mail {
        self.try_sync(key, post).unwrap()
    }

    fn news(&self, mailboxes: &[(InviteCode, Stamp)], wait_seconds: u8) -> Vec<InviteCode> {
        match self.ask(Request::Watch { mailboxes: mailboxes.to_vec(), wait_seconds }) {
            Ok(Reply::News { changed, .. }) => changed,
            other => panic!("not news: {other:?}"),
        }
    }
}

/// A watch of fifty duels at one server ends with the one that gets a letter at the other.
pub fn assert_watching_works(watched: &TestServer, written: &TestServer) {
    let open = |duel| (inviter(duel).code(), watched.sync(inviter(duel), Post::default()).stamp);
    let duels: Vec<_> = (100..150).map(open).collect();
    assert_eq!(watched.news(&duels, 0), []);
    std::thread::scope(|scope| {
        let watch = scope.spawn(|| watched.news(&duels, MAX_WAIT_SECONDS));
        eventually("the watch has begun", || watched.metric("stb_mail_watches") == 1);
        written.sync(guest(107), letter(0, b"move"));
        assert_eq!(watch.join().unwrap(), [inviter(107).code()]);
    });
}

pub fn assert_one_of_many_guests_is_seated(servers: &[&TestServer]) {
    (200..210).for_each(|duel| race_for_the_seat(servers, duel));
}

fn race_for_the_seat(servers: &[&TestServer], duel: u32) {
    servers[0].sync(inviter(duel), Post::default());
    let accept = |guest: u8| Request::Accept {
        code: inviter(duel).code(),
        token: token(duel, guest),
        post: letter(0, &[guest]),
    };
    let answers = std::thread::scope(|scope| {
        let at = |guest| servers[usize::from(guest) % servers.len()];
        [1, 2, 3, 4, 5, 6]
            .map(|guest| scope.spawn(move || (guest, at(guest).ask(accept(guest)))))
            .map(|thread| thread.join().unwrap())
    });
    let seated: Vec<_> = answers.iter().filter(|(_, it)| *it != Err(Refusal::Taken)).collect();
    let [(guest, Ok(_))] = seated[..] else { panic!("{answers:?}") };
    assert_eq!(servers[0].sync(inviter(duel), Post::default()).letters[0].body, [*guest]);
}

/// For a server with `--max-mail-megabytes 1`.
pub fn assert_a_full_server_delivers_and_recovers(server: &TestServer) {
    let (mut one, mut other, _) = server.pair();
    let big = || letter(0, &[0; MAX_ITEM_BYTES]);
    let refusal = (0..100).find_map(|duel| server.try_sync(guest(duel), big()).err());
    assert_eq!(refusal, Some(Refusal::ServerFull));
    assert_relays(&mut one, &mut other);

    let refused = server.sync(inviter(0), big());
    assert_eq!((refused.refused, refused.mine.sent), (Some(Refusal::ServerFull), 0));
    assert_eq!(refused.letters.len(), 1);
    assert_eq!(server.metric(r#"stb_mail_refusals_total{reason="server_full"}"#), 2);
    for duel in 0..3 {
        assert_eq!(server.sync(inviter(duel), Post { read: 1, ..Post::default() }).refused, None);
    }
    assert_eq!(server.sync(inviter(0), big()).refused, None);
}

#[test]
fn mail_invitations_and_the_push_key_outlast_the_server() {
    let data = tempfile::tempdir().unwrap();
    let flags = format!("--data {}/not/yet/made", data.path().display());
    let server = TestServer::start(&flags);
    let (key, left) = (server.about().push_key, server.sync(inviter(1), letter(0, b"hello")));
    let error = TestServer::try_start(&flags).err().unwrap();
    assert!(format!("{error:#}").contains("another server is using it"), "{error:#}");
    drop(server);

    let server = TestServer::start(&flags);
    let code = inviter(1).code();
    assert_eq!((server.about().push_key, server.metric("stb_mailboxes")), (key, 1));
    assert_eq!(server.news(&[(code, left.stamp)], 0), []);
    let Ok(Reply::Invitation { state, offer, .. }) = server.ask(Request::Look { code }) else {
        panic!("no invitation")
    };
    assert_eq!((state, offer), (left.invitation, b"offer".into()));
    assert_eq!(server.sync(guest(1), Post::default()).letters[0].body, b"hello");
}

#[test]
fn a_watch_ends_when_one_of_its_mailboxes_changes() {
    let server = TestServer::start("");
    assert_watching_works(&server, &server);
    let lost = inviter(1).code();
    assert_eq!(server.news(&[(lost, Stamp([1; 8]))], MAX_WAIT_SECONDS), [lost]);
}

#[test]
fn of_guests_who_accept_at_once_one_is_seated() {
    assert_one_of_many_guests_is_seated(&[&TestServer::start("")]);
}

#[test]
fn a_full_server_still_relays_and_delivers_and_reading_makes_room() {
    assert_a_full_server_delivers_and_recovers(&TestServer::start("--max-mail-megabytes 1"));
}

#[test]
fn wrong_invitations_and_wrong_rooms_come_out_of_one_allowance() {
    let server = TestServer::start("--guesses-per-minute 2");
    let look = |duel| server.ask(Request::Look { code: inviter(duel).code() }).err();
    for duel in [1, 2] {
        server.sync(inviter(duel), Post::default());
    }
    assert_eq!(look(1), None);
    assert_eq!(server.refusal(join(5.into(), 1)), Some(signal::Refusal::NoSuchRoom));
    assert_eq!([look(8), look(8)], [Some(Refusal::NoSuchInvitation); 2]);
    assert_eq!([look(9), look(2)], [Some(Refusal::TooManyGuesses); 2]);
    let accept = Request::Accept { code: inviter(2).code(), token: [9; 16], post: Post::default() };
    assert_eq!(server.ask(accept), Err(Refusal::TooManyGuesses));
    assert_eq!(look(1), None);
    server.sync(guest(2), letter(0, b"a running duel is not held up"));
}

#[test]
fn each_limit_on_new_mailboxes_spares_the_old() {
    for (flag, refusal) in
        [("--mailboxes-per-day 2", Refusal::TooFast), ("--max-mailboxes 2", Refusal::ServerFull)]
    {
        let server = TestServer::start(flag);
        let open = |duel| server.try_sync(inviter(duel), Post::default()).err();
        assert_eq!([1, 2, 3].map(open), [None, None, Some(refusal)]);
        assert_eq!(server.sync(guest(1), letter(0, b"move")).refused, None);
    }
}

#[test]
fn an_address_may_ask_and_write_only_so_much() {
    let server = TestServer::start("--mail-requests-per-minute 2");
    assert_eq!(
        [(); 3].map(|()| server.ask(Request::About).err())[1..],
        [None, Some(Refusal::TooFast)]
    );
    server.pair();

    let server = TestServer::start("--mail-megabytes-per-day 1");
    let leave = |duel| server.try_sync(guest(duel), letter(0, &[0; 10_000]));
    let (kept, refusal) = (0..200).find_map(|duel| Some((duel, leave(duel).err()?))).unwrap();
    assert!((95..100).contains(&kept) && refusal == Refusal::TooFast, "{kept} {refusal:?}");
    assert_eq!(server.sync(inviter(0), Post { read: 1, ..Post::default() }).refused, None);
}

#[test]
fn a_mailbox_that_is_refused_costs_none_of_the_days_allowance() {
    let server = TestServer::start("--max-mailboxes 1 --mailboxes-per-day 2");
    server.sync(inviter(1), Post::default());
    for _ in 0..3 {
        assert_eq!(server.try_sync(inviter(2), Post::default()), Err(Refusal::ServerFull));
    }
}

#[test]
fn watches_leave_connections_for_live_play() {
    let server = TestServer::start("--connections-per-address 6");
    let watched = [(inviter(1).code(), server.sync(inviter(1), Post::default()).stamp)];
    std::thread::scope(|scope| {
        for count in 1..=3 {
            scope.spawn(|| server.news(&watched, MAX_WAIT_SECONDS));
            eventually("it watches", || server.metric("stb_mail_watches") == count);
        }
        let another = Request::Watch { mailboxes: watched.to_vec(), wait_seconds: 1 };
        assert_eq!(server.ask(another), Err(Refusal::TooFast));
        server.pair();
        server.sync(guest(1), Post::default());
    });
}

#[test]
fn a_bad_request_is_told_what_is_wrong() {
    let server = TestServer::start("");
    let refusal = |body: &[u8]| post(server.address, body).unwrap().unwrap_err();
    assert_eq!([refusal(&[]), refusal(&[VERSION, 99])], [Refusal::Malformed; 2]);
    assert_eq!(refusal(b"{}"), Refusal::Version { server: VERSION });
    assert_eq!(refusal(&[VERSION; MAX_MESSAGE + 1]), Refusal::TooLarge);
    let mailboxes = vec![(inviter(1).code(), Stamp::default()); MAX_WATCHED + 1];
    assert_eq!(server.ask(Request::Watch { mailboxes, wait_seconds: 0 }), Err(Refusal::TooLarge));
}

#[test]
fn a_subscription_that_is_not_public_is_not_kept() {
    let server = TestServer::start("");
    let push_url = Some(format!("https://{}/", server.address));
    assert!(!server.sync(inviter(1), Post { push_url, ..Post::default() }).pushes);
}

#[test]
fn a_page_on_another_host_may_use_mail() {
    let server = TestServer::start("");
    for method in ["OPTIONS", "POST"] {
        let line = format!("{method} /mail");
        let response = try_request(dial(server.address), &line, "", &[]).unwrap();
        assert_eq!(response.header("access-control-allow-origin"), Some("*"));
    }
}

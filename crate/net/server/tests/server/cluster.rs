use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use signal::mail::{self, Post};
use signal::{Door, FromServer, Refusal, Seat, ToServer};

use crate::mail::inviter;
use crate::queue::confirm;
use crate::support::*;

/// Tests are skipped where it is not installed, except in CI, which must run every test.
pub fn has_nats() -> bool {
    let installed = Command::new("nats-server").arg("--version").output().is_ok();
    if !installed {
        eprintln!("nats-server is not installed");
    }
    installed || std::env::var_os("CI").is_some()
}

pub struct Nats {
    process: Child,
    port: String,
}

impl Nats {
    pub fn start() -> Option<Self> {
        has_nats().then(|| Self::start_on("-1"))
    }

    fn start_on(port: &str) -> Self {
        let mut process = Command::new("nats-server")
            .args(["--addr", "127.0.0.1", "--port", port, "--user", "stb", "--pass", "p@ss"])
            .stderr(Stdio::piped())
            .spawn()
            .expect("nats-server is installed");
        let mut log = BufReader::new(process.stderr.take().unwrap()).lines().map(Result::unwrap);
        let line = log.find(|line| line.contains("Listening for client connections")).unwrap();
        std::thread::spawn(|| log.count());
        Self { process, port: line.rsplit(':').next().unwrap().to_owned() }
    }

    fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.process.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    pub fn server(&self, flags: &str) -> TestServer {
        TestServer::start(&format!("--nats nats://stb:p%40ss@127.0.0.1:{} {flags}", self.port))
    }
}

impl Drop for Nats {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
fn without_jetstream_the_server_plays_live_and_keeps_no_mail() {
    let Some(nats) = Nats::start() else { return };
    let server = nats.server("");
    assert!(!server.about().keeps_mail && server.about().push_key.is_none());
    assert_eq!(server.try_sync(inviter(1), Post::default()), Err(mail::Refusal::NoMail));
    assert_eq!(server.metric("stb_keeps_mail"), 0);
    server.pair();
}

#[test]
fn a_lobby_is_the_same_from_every_server() {
    let Some(nats) = Nats::start() else { return };
    let [a, b, c] = [(); 3].map(|()| nats.server(""));
    let (mut host, mut guest, code) = a.pair_with(&b);
    assert_eq!(c.refusal(join(code, 2)), Some(Refusal::Full));
    assert_eq!(c.refusal(join(wrong(code), 2)), Some(Refusal::NoSuchRoom));
    guest.send(ToServer::Leave);
    assert_eq!(host.receive(), FromServer::PeerLeft);
    let mut guest = c.enter(join(code, 2));
    assert_joined(&mut host, &mut guest);
    host.send(ToServer::Leave);
    assert_eq!(guest.receive(), FromServer::PeerLeft);
    assert_eq!(b.refusal(join(code, 3)), Some(Refusal::Expired));
}

#[test]
fn a_host_who_moves_to_another_server_takes_the_lobby_along() {
    let Some(nats) = Nats::start() else { return };
    let [a, b, c] = [(); 3].map(|()| nats.server(""));
    let (mut old_host, mut guest, code) = a.pair_with(&b);
    old_host.send(ToServer::Lock);
    old_host.assert_nothing_new();
    let (mut host, _) = c.host(1);
    old_host.assert_refused(Refusal::Replaced);
    assert_joined(&mut host, &mut guest);
    assert_eq!([a.metric("stb_lobbies"), c.metric("stb_lobbies")], [0, 1]);
    guest.send(ToServer::Leave);
    assert_eq!(host.receive(), FromServer::PeerLeft);
    assert_eq!(c.refusal(join(code, 2)), Some(Refusal::Full));
}

#[test]
fn a_guest_keeps_the_seat_when_the_hosts_server_dies() {
    let Some(nats) = Nats::start() else { return };
    let [a, b] = [(); 2].map(|()| nats.server(""));
    let (_old_host, mut guest, code) = a.pair_with(&b);
    drop(a);
    let (mut host, _) = b.host(1);
    assert_joined(&mut host, &mut guest);
    assert_eq!(b.refusal(join(code, 2)), Some(Refusal::Full));
}

#[test]
fn a_match_carries_on_when_one_players_server_dies() {
    let Some(nats) = Nats::start() else { return };
    let [a, b, c] = [(); 3].map(|()| nats.server("--idle-timeout 3"));
    let mut host = a.enter(meet(1, Seat::Host));
    let mut guest = b.enter(meet(1, Seat::Guest));
    assert_joined(&mut host, &mut guest);
    drop(b);
    assert_eq!(host.receive(), FromServer::PeerAway);
    assert_joined(&mut host, &mut c.enter(meet(1, Seat::Guest)));
}

#[test]
fn strangers_on_two_servers_are_paired_and_meet_on_any() {
    let Some(nats) = Nats::start() else { return };
    let [a, b, c] = [(); 3].map(|()| nats.server(""));
    let [one, other] = confirm([a.search(1), b.search(2)]);
    drop(a);
    assert_joined(&mut b.enter(Door::Stranger(one)), &mut c.enter(Door::Stranger(other)));
}

#[test]
fn a_waiting_player_outlasts_the_server_of_the_one_offered() {
    let Some(nats) = Nats::start() else { return };
    let [a, b, c] = [(); 3].map(|()| nats.server(""));
    let (mut survivor, mut lost) = (a.search(1), b.search(2));
    assert_eq!(survivor.offer(), lost.offer());
    drop(b);
    survivor.assert_waiting(1);
    confirm([survivor, c.search(2)]);
}

#[test]
fn a_stranger_is_told_when_the_server_has_lost_its_cluster() {
    let Some(nats) = Nats::start() else { return };
    let [a, b] = [(); 2].map(|()| nats.server(""));
    let [pass, _] = confirm([a.search(1), b.search(2)]);
    let mut phone = a.enter(Door::Stranger(pass));
    phone.assert_nothing_new();
    drop(nats);
    eventually("it notices", || a.metric("stb_nats_connected") == 0);
    phone.send(ToServer::Ping);
    assert_eq!(phone.receive(), FromServer::Isolated);
}

#[test]
fn a_server_works_alone_while_nats_is_down_and_rejoins_afterwards() {
    let Some(nats) = Nats::start() else { return };
    let [a, b] = [(); 2].map(|()| nats.server(""));
    let port = nats.port.clone();
    drop(nats);
    let connected = || [&a, &b].map(|server| server.metric("stb_nats_connected"));
    eventually("both notice", || connected() == [0, 0]);
    let (mut host, mut guest, code) = a.pair();
    assert_eq!(b.refusal(join(code, 1)), Some(Refusal::Busy));
    guest.send(ToServer::Leave);
    assert_eq!(host.receive(), FromServer::PeerLeft);

    let _nats = Nats::start_on(&port);
    eventually("the lobby is found again", || b.refusal(join(code, 2)).is_none());
    assert_eq!(host.receive(), FromServer::PeerJoined);
}

#[test]
fn a_nats_that_falls_silent_is_noticed_within_twenty_seconds_by_a_busy_server() {
    let Some(nats) = Nats::start() else { return };
    let [a, b] = [(); 2].map(|()| nats.server(""));
    let (mut host, _guest, code) = a.pair_with(&b);
    nats.signal("STOP");
    let stopped = Instant::now();
    let connected = || [&a, &b].map(|server| server.metric("stb_nats_connected"));
    eventually("both notice", || {
        host.send(ToServer::Relay(vec![1]));
        connected() == [0, 0]
    });
    assert!(stopped.elapsed() < Duration::from_secs(20));
    nats.signal("CONT");
    eventually("the lobby is found again", || b.refusal(join(code, 2)) == Some(Refusal::Full));
}

#[test]
fn a_nats_that_never_answers_stops_the_start() {
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let failure = TestServer::try_start(&format!("--nats {}", silent.local_addr().unwrap()));
    assert!(failure.err().unwrap().to_string().contains("cannot connect to NATS: timed out"));
}

#[test]
fn a_wrong_password_stops_the_start_and_is_not_repeated() {
    let Some(nats) = Nats::start() else { return };
    let failure =
        TestServer::try_start(&format!("--nats nats://stb:hunter2@127.0.0.1:{}", nats.port));
    let message = format!("{:#}", failure.err().unwrap());
    assert!(message.contains("authorization") && !message.contains("hunter2"), "{message}");
}

//! What only a real process shows of mail: where it is kept, a kill, and a disk that fails.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::time::{Duration, Instant};

use signal::mail::*;

use crate::serve::SITE;

struct Server {
    process: Child,
    port: u16,
    keeps_mail: bool,
}

impl Server {
    /// Runs `shell` first, and has no variables but this one.
    fn start(shell: &str, variable: &str, path: &Path) -> Self {
        let mut process = Command::new("/bin/sh")
            .args(["-c", &format!("{shell}\nexec \"$0\" serve --json"), env!("CARGO_BIN_EXE_stb")])
            .env_clear()
            .envs([("STB_SITE", SITE), ("STB_LISTEN", "127.0.0.1:0")])
            .env(variable, path)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let ready: serde_json::Value = serde_json::from_str(&line).unwrap();
        let port = ready["port"].as_u64().unwrap() as u16;
        Self { process, port, keeps_mail: ready["keeps_mail"] == true }
    }

    /// Kills it, and returns its log.
    fn kill(mut self) -> String {
        self.process.kill().unwrap();
        std::io::read_to_string(self.process.stderr.take().unwrap()).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn token(duel: u32) -> [u8; 16] {
    u128::from(duel).to_le_bytes()
}

/// None if the server is gone.
fn ask(port: u16, request: Request) -> Option<Answer> {
    let (mut stream, body) = (TcpStream::connect(("127.0.0.1", port)).ok()?, request.encode());
    let head = format!("POST /mail HTTP/1.0\r\nContent-Length: {}\r\n\r\n", body.len());
    stream.write_all(&[head.as_bytes(), &body].concat()).ok()?;
    let mut response = Vec::new();
    stream.read_to_end(&mut response).ok()?;
    decode_answer(&response[response.windows(4).position(|four| four == b"\r\n\r\n")? + 4..])
}

fn invite(port: u16, duel: u32) -> Option<Answer> {
    let key = Key::Host { token: token(duel), guest: None };
    ask(
        port,
        Request::Sync { key, offer: vec![duel as u8; MAX_OFFER_BYTES], post: Post::default() },
    )
}

#[track_caller]
fn assert_kept(server: &Server, duel: u32) {
    let answer = ask(server.port, Request::Look { code: TokenHash::of(&token(duel)).code() });
    let Some(Ok(Reply::Invitation { offer, .. })) = answer else { panic!("{duel}: {answer:?}") };
    assert_eq!(offer, [duel as u8; MAX_OFFER_BYTES]);
}

#[test]
fn mail_is_kept_in_the_usual_place_and_for_its_owner_alone() {
    use std::os::unix::fs::PermissionsExt;
    for (variable, file) in [
        ("HOME", ".local/share/stb/mail.redb"),
        ("XDG_DATA_HOME", "stb/mail.redb"),
        ("STATE_DIRECTORY", "mail.redb"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        assert!(Server::start("", variable, folder.path()).keeps_mail);
        let mode = folder.path().join(file).metadata().unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o600);
    }
}

#[test]
fn with_no_usable_default_place_it_starts_and_says_so() {
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    let server = Server::start("", "HOME", not_a_folder.path());
    assert!(!server.keeps_mail);
    assert_eq!(invite(server.port, 0), Some(Err(Refusal::NoMail)));
    let log = server.kill();
    assert!(log.contains("only live matches") && log.contains("--data"), "{log}");
}

#[test]
fn a_file_that_is_not_its_database_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mail.redb");
    std::fs::write(&file, "somebody's notes").unwrap();
    assert!(!Server::start("", "STATE_DIRECTORY", folder.path()).keeps_mail);
    assert_eq!(std::fs::read(file).unwrap(), b"somebody's notes");
}

#[test]
fn a_database_that_is_cut_short_is_named() {
    let folder = tempfile::tempdir().unwrap();
    drop(Server::start("", "STATE_DIRECTORY", folder.path()));
    let file = std::fs::File::options().write(true).open(folder.path().join("mail.redb"));
    file.unwrap().set_len(100_000).unwrap();
    let log = Server::start("", "STATE_DIRECTORY", folder.path()).kill();
    assert!(log.contains("mail.redb is cut short") && !log.contains("panicked"), "{log}");
}

#[test]
fn what_was_acknowledged_outlasts_a_kill_under_load() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start("", "STB_DATA", folder.path());
    let (port, next) = (server.port, AtomicU32::new(0));
    let acknowledged = std::thread::scope(|scope| {
        let invite_next = || {
            let duel = next.fetch_add(1, SeqCst);
            invite(port, duel)?.ok().map(|_| duel)
        };
        let writers =
            [(); 4].map(|()| scope.spawn(move || Vec::from_iter(std::iter::from_fn(invite_next))));
        while next.load(SeqCst) < 100 && !writers[0].is_finished() {
            std::thread::sleep(Duration::from_millis(1));
        }
        drop(server);
        writers.map(|writer| writer.join().unwrap()).concat()
    });
    assert!(acknowledged.len() >= 96);
    let server = Server::start("", "STB_DATA", folder.path());
    acknowledged.into_iter().for_each(|duel| assert_kept(&server, duel));
}

/// A limit on file size makes writes fail with no warning, as a quota does.
#[test]
fn when_writes_fail_mail_is_refused_and_what_was_kept_is_still_read() {
    let folder = tempfile::tempdir().unwrap();
    drop(Server::start("", "STB_DATA", folder.path()));
    let blocks = folder.path().join("mail.redb").metadata().unwrap().len() / 512;
    let server =
        Server::start(&format!("trap '' XFSZ; ulimit -f {blocks}"), "STB_DATA", folder.path());
    let refusal = |duel| Some((duel, invite(server.port, duel).unwrap().err()?));
    let (kept, refusal) = (0..1900).find_map(refusal).unwrap();
    assert!(kept > 0 && refusal == Refusal::ServerFull, "{kept} {refusal:?}");
    (0..kept).for_each(|duel| assert_kept(&server, duel));

    let start = Instant::now();
    while ask(server.port, Request::Withdraw { token: token(0) }) != Some(Ok(Reply::Withdrawn)) {
        assert!(start.elapsed() < Duration::from_secs(60), "it never writes again");
        std::thread::sleep(Duration::from_millis(200));
    }
    assert!(server.kill().contains("cannot write mail"));
}

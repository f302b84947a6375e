//! A server on a free port, and blocking clients for it.

use std::collections::HashMap;
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::{Duration, Instant};

use clap::Parser;
use server::{Options, Server, Site};
use signal::{Door, FromServer, Refusal, RoomCode, RoomId, Seat, Secret, ToServer, Welcome};
use tokio::runtime::{Builder, Runtime};
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

pub const TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Parser)]
struct Flags {
    #[command(flatten)]
    options: Options,
}

/// Dropping it is a crash: every socket closes, with no close frame.
pub struct TestServer {
    pub address: SocketAddr,
    pub metrics: SocketAddr,
    stop: CancellationToken,
    running: JoinHandle<()>,
    runtime: Runtime,
    /// Used unless the flags name another.
    _data: tempfile::TempDir,
}

impl TestServer {
    pub fn start(flags: &str) -> Self {
        Self::try_start(flags).unwrap()
    }

    pub fn try_start(flags: &str) -> anyhow::Result<Self> {
        Self::serve(Site::new([("index.html".to_owned(), b"game".to_vec())])?, flags)
    }

    pub fn serve(site: Site, flags: &str) -> anyhow::Result<Self> {
        let data = tempfile::tempdir()?;
        let mut line = format!("stb --listen 127.0.0.1:0 --metrics-listen 127.0.0.1:0 {flags}");
        if !flags.contains("--data") {
            line += &format!(" --data {}", data.path().display());
        }
        let options = Flags::try_parse_from(line.split_whitespace())?.options;
        let runtime = Builder::new_multi_thread().worker_threads(2).enable_all().build()?;
        let server = runtime.block_on(Server::bind(options, site))?;
        let stop = CancellationToken::new();
        Ok(Self {
            address: server.address(),
            metrics: server.metrics_address().unwrap(),
            running: runtime.spawn(server.run(stop.clone().cancelled_owned())),
            stop,
            runtime,
            _data: data,
        })
    }

    pub fn shut_down(self) {
        self.stop.cancel();
        self.runtime.block_on(self.running).unwrap();
    }

    pub fn connect(&self) -> Phone {
        self.connect_with(&[])
    }

    pub fn connect_with(&self, headers: &[(&'static str, &str)]) -> Phone {
        let mut request = format!("ws://{}/signal", self.address).into_client_request().unwrap();
        for &(name, value) in headers {
            request.headers_mut().append(name, value.parse().unwrap());
        }
        Phone(tungstenite::client(request, dial(self.address)).unwrap().0)
    }

    pub fn enter(&self, door: Door) -> Phone {
        let mut phone = self.connect();
        phone.enter(door).unwrap();
        phone
    }

    pub fn refusal(&self, door: Door) -> Option<Refusal> {
        self.connect().enter(door).err()
    }

    pub fn host(&self, secret: u8) -> (Phone, RoomCode) {
        let mut phone = self.connect();
        let code = phone.enter(host(secret)).unwrap().code.unwrap();
        (phone, code)
    }

    /// The host of secret 1 and the guest of token 1, who have heard of each other.
    pub fn pair_with(&self, guests_server: &Self) -> (Phone, Phone, RoomCode) {
        let (mut host, code) = self.host(1);
        let mut guest = None;
        // Another server's subscription takes a moment to reach NATS.
        eventually("the guest is seated", || {
            let mut phone = guests_server.connect();
            guest = phone.enter(join(code, 1)).ok().map(|_| phone);
            guest.is_some()
        });
        let mut guest = guest.unwrap();
        assert_joined(&mut host, &mut guest);
        (host, guest, code)
    }

    pub fn pair(&self) -> (Phone, Phone, RoomCode) {
        self.pair_with(self)
    }

    pub fn get(&self, path: &str, headers: &str) -> Response {
        request(dial(self.address), &format!("GET {path}"), headers)
    }

    pub fn metric(&self, name: &str) -> u64 {
        let text = String::from_utf8(request(dial(self.metrics), "GET /metrics", "").body).unwrap();
        let value = text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
        value.map_or(0, |value| value.parse().unwrap())
    }
}

pub fn host(secret: u8) -> Door {
    Door::Host { secret: [secret; 32] }
}

pub fn join(code: RoomCode, token: u8) -> Door {
    Door::Join { code, token: [token; 16] }
}

pub fn meet(secret: u8, seat: Seat) -> Door {
    Door::Meet { secret: [secret; 32], seat }
}

pub fn wrong(code: RoomCode) -> RoomCode {
    (u32::from(code) ^ 1).into()
}

pub struct Phone(pub WebSocket<TcpStream>);

impl Phone {
    pub fn enter(&mut self, door: Door) -> Result<Welcome, Refusal> {
        self.send(ToServer::enter(door));
        match self.receive() {
            FromServer::Seated(welcome) => Ok(welcome),
            FromServer::Refused(refusal) => Err(refusal),
            other => panic!("neither seated nor refused: {other:?}"),
        }
    }

    pub fn send(&mut self, message: ToServer) {
        self.0.send(Message::binary(message.encode())).unwrap();
    }

    #[track_caller]
    pub fn receive(&mut self) -> FromServer {
        let start = Instant::now();
        while start.elapsed() < TIMEOUT {
            match self.0.read().unwrap() {
                Message::Binary(bytes) => return FromServer::decode(&bytes).unwrap(),
                Message::Ping(_) => {}
                other => panic!("unexpected {other:?}"),
            }
        }
        panic!("heard nothing but pings");
    }

    /// Also shows that everything said so far has been handled.
    #[track_caller]
    pub fn assert_nothing_new(&mut self) {
        self.send(ToServer::Ping);
        assert_eq!(self.receive(), FromServer::Pong);
    }

    #[track_caller]
    pub fn assert_refused(&mut self, refusal: Refusal) {
        assert_eq!(self.receive(), FromServer::Refused(refusal));
    }
}

/// Both hear that the pair is complete, and bytes then pass both ways.
#[track_caller]
pub fn assert_joined(one: &mut Phone, other: &mut Phone) {
    assert_eq!([one.receive(), other.receive()], [FromServer::PeerJoined, FromServer::PeerJoined]);
    assert_relays(one, other);
}

#[track_caller]
pub fn assert_relays(one: &mut Phone, other: &mut Phone) {
    one.send(ToServer::Relay(b"offer".to_vec()));
    assert_eq!(other.receive(), FromServer::Relay(b"offer".to_vec()));
    other.send(ToServer::Relay(b"answer".to_vec()));
    assert_eq!(one.receive(), FromServer::Relay(b"answer".to_vec()));
}

#[track_caller]
pub fn eventually(what: &str, mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < TIMEOUT, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

pub fn dial(address: SocketAddr) -> TcpStream {
    let stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(TIMEOUT)).unwrap();
    stream.set_nodelay(true).unwrap();
    stream
}

pub struct Response {
    pub status: u16,
    head: String,
    pub body: Vec<u8>,
}

impl Response {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }
}

/// Written out, because an HTTP client would tidy the paths and decode the bodies under test.
pub fn request(stream: impl Read + Write, line: &str, headers: &str) -> Response {
    try_request(stream, line, headers, &[]).unwrap()
}

pub fn try_request(
    mut stream: impl Read + Write,
    line: &str,
    headers: &str,
    body: &[u8],
) -> Option<Response> {
    let headers: String = headers.lines().map(|header| format!("{header}\r\n")).collect();
    let head = format!("{line} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n{headers}\r\n");
    stream.write_all(&[head.as_bytes(), body].concat()).ok()?;
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes).ok()?;
    let body = bytes.split_off(bytes.windows(4).position(|four| four == b"\r\n\r\n")? + 4);
    let head = String::from_utf8(bytes).unwrap();
    Some(Response { status: head.split(' ').nth(1).unwrap().parse().unwrap(), head, body })
}

/// Two secrets of lobbies that have the same code. Finding them takes some 40,000 hashes.
pub fn secrets_of_one_code() -> [Secret; 2] {
    let mut seen = HashMap::new();
    let twins = (0u32..).find_map(|number| {
        let mut secret = [0; 32];
        secret[..4].copy_from_slice(&number.to_le_bytes());
        Some([seen.insert(RoomId::of_lobby(&secret).code(), secret)?, secret])
    });
    twins.unwrap()
}

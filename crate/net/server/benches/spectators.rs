//! Times one match's relayed messages through a real `stb serve`, with and without a crowd of
//! spectators, and prints the result as JSON.

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use axum::body::{Body, to_bytes};
use clap::Parser;
use hyper::client::conn::http1::{SendRequest, handshake};
use hyper_util::rt::TokioIo;
use signal::mail::TokenHash;
use signal::watch::{self, Account, Pass, Reply, Request, Seen};
use signal::{Code, Door, FromServer, Seat, ToServer};
use tokio::task::{JoinSet, spawn_blocking};
use tokio::time::{interval, sleep, timeout};
use tungstenite::{Message, WebSocket};

/// Everybody comes from one address here.
const SERVER_FLAGS: &str = "serve --json --log warn --listen 127.0.0.1:0 \
    --connections-per-address 1000000 --spectators-per-address 1000000 \
    --feed-requests-per-minute 100000000";
const PAYLOAD_BYTES: usize = 200;
const RELAY_INTERVAL: Duration = Duration::from_millis(10);
/// As often as a phone publishes a battle at its fastest.
const PUBLISH_INTERVAL: Duration = Duration::from_millis(500);
/// About a long match, which each spectator fetches on joining.
const HISTORY_BYTES: usize = 20_000;

#[derive(Parser)]
struct Args {
    /// The server to measure
    #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../target/release/stb"))]
    stb: PathBuf,
    #[arg(long, default_value_t = 500)]
    spectators: u32,
    /// How many times the crowd comes and goes, so that a drift in the machine's speed cancels out
    #[arg(long, default_value_t = 3)]
    turns: u32,
    /// The length of each measurement
    #[arg(long, default_value_t = 10)]
    seconds: u32,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

struct Server(Child);

/// What the players hear of the crowd, and what the crowd has been sent.
#[derive(Default)]
struct Counts {
    spectators: AtomicU32,
    updates: AtomicU32,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let args = Args::parse();
    rlimit::increase_nofile_limit(u64::MAX)?;
    let data = tempfile::tempdir()?;
    let (_server, port) = start(&args, &data)?;
    let host = Pass::RoomHost { secret: [1; 32], guest: Some(TokenHash::of(&[2; 16])) };
    let Code::Room(code) = host.code() else { bail!("not a room") };
    let counts = Arc::<Counts>::default();
    let players = publish(port, [host, Pass::RoomGuest { code, token: [2; 16] }], counts.clone());
    let (alone, watched, updates) = tokio::select! {
        error = players => return error.context("the players could not publish"),
        result = measure(&args, port, host.code(), &counts) => result?,
    };
    let report = serde_json::json!({
        "spectators": args.spectators,
        "updates_per_second": updates / (args.turns * args.seconds),
        "alone_ms": percentiles(alone),
        "watched_ms": percentiles(watched),
    });
    println!("{report:#}");
    Ok(())
}

type Delays = Vec<Duration>;

async fn measure(
    args: &Args,
    port: u16,
    code: Code,
    counts: &Arc<Counts>,
) -> Result<(Delays, Delays, u32)> {
    let (mut alone, mut watched, mut updates, seconds) = (Vec::new(), Vec::new(), 0, args.seconds);
    for _ in 0..args.turns {
        wait_for_count(counts, 0).await?;
        alone.extend(spawn_blocking(move || relay(port, seconds)).await??);
        let mut crowd = JoinSet::new();
        for number in 0..args.spectators {
            crowd.spawn(spectate(port, code, number, counts.clone()));
            sleep(Duration::from_millis(2)).await;
        }
        wait_for_count(counts, args.spectators).await?;
        counts.updates.store(0, Relaxed);
        watched.extend(spawn_blocking(move || relay(port, seconds)).await??);
        updates += counts.updates.load(Relaxed);
        if let Some(ended) = crowd.try_join_next() {
            ended?.context("a spectator was turned away")?;
        }
    }
    Ok((alone, watched, updates))
}

async fn wait_for_count(counts: &Counts, wanted: u32) -> Result<()> {
    let reached = async {
        while counts.spectators.load(Relaxed) != wanted {
            sleep(PUBLISH_INTERVAL).await;
        }
    };
    timeout(Duration::from_secs(60), reached).await.context("the players were told a wrong count")
}

fn percentiles(mut delays: Delays) -> serde_json::Value {
    delays.sort();
    let percentile = |p: usize| delays[(delays.len() - 1) * p / 100].as_micros() as f64 / 1e3;
    serde_json::json!({ "p50": percentile(50), "p90": percentile(90), "p99": percentile(99) })
}

/// On a thread of its own, so that the crowd's work in this process is not taken for the server's.
fn relay(port: u16, seconds: u32) -> Result<Delays> {
    let enter = |seat| -> Result<_> {
        let stream = TcpStream::connect(("127.0.0.1", port))?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(Duration::from_secs(10)))?;
        let url = format!("ws://127.0.0.1:{port}/{}", signal::PATH);
        let mut socket = tungstenite::client(url, stream).ok().context("no WebSocket")?.0;
        socket.send(Message::binary(
            ToServer::enter(Door::Meet { secret: [3; 32], seat }).encode(),
        ))?;
        Ok(socket)
    };
    let mut phones = [enter(Seat::Host)?, enter(Seat::Guest)?];
    for phone in &mut phones {
        while receive(phone)? != FromServer::PeerJoined {}
    }
    let (mut delays, start) = (Vec::new(), Instant::now());
    while start.elapsed().as_secs() < seconds.into() {
        std::thread::sleep(RELAY_INTERVAL);
        phones.swap(0, 1);
        let sent = Instant::now();
        phones[0].send(Message::binary(ToServer::Relay(vec![0; PAYLOAD_BYTES]).encode()))?;
        ensure!(matches!(receive(&mut phones[1])?, FromServer::Relay(_)), "a message was lost");
        delays.push(sent.elapsed());
    }
    Ok(delays)
}

fn receive(socket: &mut WebSocket<TcpStream>) -> Result<FromServer> {
    loop {
        if let Message::Binary(bytes) = socket.read()? {
            return FromServer::decode(&bytes).ok().context("an unreadable message");
        }
    }
}

async fn publish(port: u16, passes: [Pass; 2], counts: Arc<Counts>) -> Result<()> {
    let (mut connection, mut schedule) = (connect(port).await?, interval(PUBLISH_INTERVAL));
    let (mut from, mut entry) = (0, vec![0; HISTORY_BYTES]);
    loop {
        schedule.tick().await;
        let mut account = Account { allows: true, game: Some(1), from, ..Account::default() };
        account.card = vec![0; 30];
        watch::push_entry(&mut account.log, &std::mem::replace(&mut entry, vec![0; 8]));
        for pass in passes {
            let request = Request::Publish { pass, account: account.clone() };
            let Reply::Receipt(receipt) = ask(&mut connection, request).await? else {
                bail!("no receipt")
            };
            counts.spectators.store(receipt.spectators, Relaxed);
            from = receipt.agreed;
        }
    }
}

async fn spectate(port: u16, code: Code, number: u32, counts: Arc<Counts>) -> Result<()> {
    let (mut connection, mut seen) = (connect(port).await?, Seen::default());
    let spectator = u64::from(number).to_le_bytes();
    loop {
        let reply = ask(&mut connection, Request::Watch { code, spectator, seen }).await?;
        let Reply::Update(update) = reply else { bail!("no update") };
        let length = update.from + update.log.len() as u32;
        seen = Seen { stamp: update.stamp, game: update.header.game, length };
        counts.updates.fetch_add(1, Relaxed);
    }
}

async fn connect(port: u16) -> Result<SendRequest<Body>> {
    let stream = tokio::net::TcpStream::connect(("127.0.0.1", port)).await?;
    stream.set_nodelay(true)?;
    let (connection, driver) = handshake(TokioIo::new(stream)).await?;
    tokio::spawn(driver);
    Ok(connection)
}

async fn ask(connection: &mut SendRequest<Body>, request: Request) -> Result<Reply> {
    connection.ready().await?;
    let request = hyper::Request::post("/watch").body(request.encode().into())?;
    let body = Body::new(connection.send_request(request).await?.into_body());
    match watch::decode_answer(&to_bytes(body, watch::MAX_MESSAGE).await?) {
        Some(Ok(reply)) => Ok(reply),
        other => bail!("refused: {other:?}"),
    }
}

fn start(args: &Args, data: &tempfile::TempDir) -> Result<(Server, u16)> {
    std::fs::write(data.path().join("index.html"), "")?;
    let mut server = Command::new(&args.stb)
        .args(SERVER_FLAGS.split_whitespace())
        .env("STB_SITE", data.path())
        .env("STB_DATA", data.path().join("mail"))
        .stdout(Stdio::piped())
        .spawn()
        .map(Server)
        .with_context(|| format!("cannot run {}: run scripts/build", args.stb.display()))?;
    let ready = BufReader::new(server.0.stdout.take().context("no pipe")?).lines().next();
    let ready: serde_json::Value = serde_json::from_str(&ready.context("stb did not start")??)?;
    Ok((server, serde_json::from_value(ready["port"].clone())?))
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

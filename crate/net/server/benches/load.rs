//! Loads a real `stb serve` over loopback, and prints its latency and memory as JSON.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;
use futures_util::{SinkExt, StreamExt};
use signal::{Door, FromServer, Refusal, RoomCode, ToServer};
use tokio::net::TcpStream;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::time::{interval, timeout};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};
use tungstenite::Message;
use tungstenite::protocol::WebSocketConfig;

const PAYLOAD_BYTES: usize = 200;
const SECONDS_BETWEEN_SAMPLES: u32 = 10;

/// Everybody comes from one address here. Short leases let lobbies expire within the run, and
/// make heartbeats three times as frequent as by default.
const SERVER_FLAGS: &str = "serve --json --log warn --listen 127.0.0.1:0 --idle-timeout 15 \
    --room-lifetime 15 --connections-per-address 1000000 --rooms-per-address 1000000 \
    --entries-per-minute 100000000";

static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);

#[derive(Parser)]
struct Args {
    /// The server to measure
    #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../target/release/stb"))]
    stb: PathBuf,
    #[arg(long, default_value_t = 5000)]
    rooms: usize,
    #[arg(long, default_value_t = 1000)]
    messages_per_second: u32,
    #[arg(long, default_value_t = 30)]
    relay_seconds: u32,
    /// Rooms closed and opened each second of the churn
    #[arg(long, default_value_t = 500)]
    churn_per_second: u32,
    #[arg(long, default_value_t = 120)]
    churn_seconds: u32,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// What to say through the host's and the guest's socket. Dropping it closes both.
type Room = [UnboundedSender<ToServer>; 2];

struct Load {
    server: Child,
    _data: tempfile::TempDir,
    url: String,
    opened: u64,
    latencies: UnboundedSender<Duration>,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let args = Args::parse();
    let files = rlimit::increase_nofile_limit(u64::MAX)?;
    ensure!(files > 2 * args.rooms as u64 + 100, "the limit of open files is only {files}");
    let (latencies, mut arrivals) = unbounded_channel();
    let mut load = Load::start(&args, latencies)?;
    let idle = load.megabytes()?;

    let mut rooms = Vec::new();
    for _ in 0..args.rooms {
        rooms.push(load.open_room().await?);
    }
    let latencies = relay(&args, &rooms, &mut arrivals).await?;
    let loaded = load.megabytes()?;
    let churned = churn(&args, &mut load, &mut rooms).await?;
    ensure!(rooms.iter().flatten().all(|phone| !phone.is_closed()), "the server dropped a socket");

    let percentile = |p: usize| latencies[(latencies.len() - 1) * p / 100].as_micros() as f64 / 1e3;
    let report = serde_json::json!({
        "sockets": rooms.len() * 2,
        "messages": latencies.len(),
        "latency_ms": { "p50": percentile(50), "p99": percentile(99), "max": percentile(100) },
        "memory_mb": { "idle": idle, "loaded": loaded, "during_churn": churned },
        "rooms_opened": load.opened,
    });
    println!("{report:#}");
    Ok(())
}

/// Sends on a fixed schedule whatever the server does, so that a stall shows in every message
/// that it delays. Returns the latencies in order.
async fn relay(
    args: &Args,
    rooms: &[Room],
    arrivals: &mut UnboundedReceiver<Duration>,
) -> Result<Vec<Duration>> {
    let count = (args.messages_per_second * args.relay_seconds) as usize;
    let mut schedule = interval(Duration::from_secs(1) / args.messages_per_second);
    for phone in rooms.iter().flatten().cycle().take(count) {
        let due = schedule.tick().await.into_std().duration_since(*EPOCH);
        let mut payload = (due.as_micros() as u64).to_le_bytes().to_vec();
        payload.resize(PAYLOAD_BYTES, 0);
        phone.send(ToServer::Relay(payload)).context("the server dropped a socket")?;
    }
    let mut latencies = Vec::new();
    while latencies.len() < count {
        let arrival = timeout(Duration::from_secs(10), arrivals.recv()).await;
        latencies.extend(arrival.context("a message was lost")?);
    }
    latencies.sort();
    Ok(latencies)
}

/// Replaces room after room. Half are left properly, and half abandoned to expire.
async fn churn(args: &Args, load: &mut Load, rooms: &mut [Room]) -> Result<Vec<u64>> {
    let mut samples = Vec::new();
    let mut schedule = interval(Duration::from_secs(1) / args.churn_per_second);
    for step in 1..=args.churn_per_second * args.churn_seconds {
        schedule.tick().await;
        let room = &mut rooms[step as usize % rooms.len()];
        if step % 2 == 0 {
            room[0].send(ToServer::Leave)?;
        }
        *room = load.open_room().await?;
        if step % (args.churn_per_second * SECONDS_BETWEEN_SAMPLES) == 0 {
            samples.push(load.megabytes()?);
        }
    }
    Ok(samples)
}

impl Load {
    fn start(args: &Args, latencies: UnboundedSender<Duration>) -> Result<Self> {
        LazyLock::force(&EPOCH);
        let data = tempfile::tempdir()?;
        let mut server = Command::new(&args.stb)
            .env("STB_DATA", data.path())
            .args(SERVER_FLAGS.split_whitespace())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot run {}: run scripts/build", args.stb.display()))?;
        let ready = BufReader::new(server.stdout.take().context("no pipe")?).lines().next();
        let ready: serde_json::Value = serde_json::from_str(&ready.context("stb did not start")??)?;
        let url = format!("ws://127.0.0.1:{}/{}", ready["port"], signal::PATH);
        Ok(Self { server, _data: data, url, opened: 0, latencies })
    }

    /// Resident memory, which leaves out the kernel's socket buffers.
    fn megabytes(&self) -> Result<u64> {
        let pid = self.server.id().to_string();
        let output = Command::new("ps").args(["-o", "rss=", "-p", &pid]).output()?;
        Ok(String::from_utf8(output.stdout)?.trim().parse::<u64>()? * 1024 / 1_000_000)
    }

    async fn open_room(&mut self) -> Result<Room> {
        let (mut host, code) = loop {
            self.opened += 1;
            let mut secret = [0; 32];
            secret[..8].copy_from_slice(&self.opened.to_le_bytes());
            if let Some(seated) = self.enter(Door::Host { secret }).await? {
                break seated;
            }
        };
        let door = Door::Join { code, token: [0; 16] };
        let (mut guest, _) = self.enter(door).await?.context("the guest was not seated")?;
        for socket in [&mut host, &mut guest] {
            ensure!(receive(socket).await? == FromServer::PeerJoined, "the pair did not meet");
        }
        Ok([host, guest].map(|socket| {
            let (say, said) = unbounded_channel();
            tokio::spawn(play(socket, said, self.latencies.clone()));
            say
        }))
    }

    /// None if the secret's code is taken.
    async fn enter(&self, door: Door) -> Result<Option<(Socket, RoomCode)>> {
        let config = Some(WebSocketConfig::default().read_buffer_size(1024));
        let (mut socket, _) =
            tokio_tungstenite::connect_async_with_config(&self.url, config, true).await?;
        socket.send(Message::binary(ToServer::enter(door).encode())).await?;
        match receive(&mut socket).await? {
            FromServer::Seated(welcome) => Ok(Some((socket, welcome.code.context("no code")?))),
            FromServer::Refused(Refusal::CodeTaken) => Ok(None),
            other => bail!("not seated: {other:?}"),
        }
    }
}

impl Drop for Load {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

async fn play(
    mut socket: Socket,
    mut said: UnboundedReceiver<ToServer>,
    latencies: UnboundedSender<Duration>,
) -> Result<()> {
    loop {
        tokio::select! {
            message = said.recv() => {
                let Some(message) = message else { return Ok(()) };
                socket.send(Message::binary(message.encode())).await?;
            }
            message = receive(&mut socket) => {
                if let FromServer::Relay(payload) = message? {
                    let due = u64::from_le_bytes(*payload.first_chunk().context("cut short")?);
                    latencies.send(EPOCH.elapsed().saturating_sub(Duration::from_micros(due)))?;
                }
            }
        }
    }
}

async fn receive(socket: &mut Socket) -> Result<FromServer> {
    loop {
        if let Message::Binary(bytes) = socket.next().await.context("the socket closed")?? {
            return FromServer::decode(&bytes).ok().context("an unreadable message");
        }
    }
}

//! Rushes the Quick Match queue of two real `stb serve` on one NATS, and prints how it did as JSON.

use std::collections::HashMap;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;
use futures_util::{SinkExt, StreamExt};
use signal::queue::{News, Pass};
use signal::{Door, FromServer, ToServer};
use tokio::time::{interval, timeout};
use tungstenite::Message;
use tungstenite::protocol::WebSocketConfig;

/// Everybody comes from one address here.
const SERVER_FLAGS: &str = "serve --json --log error --listen 127.0.0.1:0 \
    --connections-per-address 1000000 --entries-per-minute 1000000 --waiting-per-address 1000000";
const PATIENCE: Duration = Duration::from_secs(15);

#[derive(Parser)]
struct Args {
    /// The server to measure
    #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../target/release/stb"))]
    stb: PathBuf,
    /// Twice as many players arrive
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    pairs: u32,
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u64).range(1..))]
    seconds: u64,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

struct Process(Child);

struct Visit {
    server: usize,
    /// When the player was due, however late the benchmark was in connecting.
    arrived: Instant,
    paired: Instant,
    draw: u64,
    pass: Pass,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let args = Args::parse();
    rlimit::increase_nofile_limit(u64::MAX)?;
    let (_nats, nats_url) = start_nats()?;
    let servers = [start_server(&args.stb, &nats_url)?, start_server(&args.stb, &nats_url)?];

    let players = args.pairs * 2;
    let mut schedule = interval(Duration::from_secs(args.seconds) / players);
    let mut running = Vec::new();
    for player in 0..players {
        let arrived = schedule.tick().await.into_std();
        // Uneven, so that each server has runs of arrivals and odd ones out.
        let server = (player.wrapping_mul(0x9e37_79b9) >> 31) as usize;
        let url = servers[server].1.clone();
        running.push(tokio::spawn(timeout(PATIENCE, visit(url, server, player, arrived))));
    }
    let mut visits = Vec::new();
    for task in running {
        visits.extend(task.await?.ok().transpose()?);
    }

    let mut by_draw = HashMap::<u64, Vec<&Visit>>::new();
    visits.iter().for_each(|visit| by_draw.entry(visit.draw).or_default().push(visit));
    let pairs: Vec<_> = by_draw.values().filter_map(|visits| as_pair(visits)).collect();
    ensure!(!pairs.is_empty(), "nobody was paired");
    let delay = |[a, b]: &[&Visit; 2]| a.paired.max(b.paired) - a.arrived.max(b.arrived);
    let longest_wait = visits.iter().map(|visit| visit.paired - visit.arrived).max();
    let report = serde_json::json!({
        "players": players,
        "paired_once": pairs.len() * 2,
        "pairs_across_servers": pairs.iter().filter(|[a, b]| a.server != b.server).count(),
        "longest_delay_ms": pairs.iter().map(delay).max().unwrap_or_default().as_millis(),
        "longest_wait_ms": longest_wait.unwrap_or_default().as_millis(),
    });
    println!("{report:#}");
    Ok(())
}

/// Two players, if each was given the other's key's hash and the other seat.
fn as_pair<'a>(visits: &[&'a Visit]) -> Option<[&'a Visit; 2]> {
    let names = |one: &Visit, other: &Visit| {
        let hash = ring::digest::digest(&ring::digest::SHA256, &other.pass.key);
        one.pass.peer == hash.as_ref() && one.pass.seat == other.pass.seat.other()
    };
    <[_; 2]>::try_from(visits).ok().filter(|[a, b]| names(a, b) && names(b, a))
}

/// Confirms every offer at once, and listens until the server closes the socket.
async fn visit(url: String, server: usize, player: u32, arrived: Instant) -> Result<Visit> {
    let config = Some(WebSocketConfig::default().read_buffer_size(1024));
    let (mut socket, _) = tokio_tungstenite::connect_async_with_config(url, config, true).await?;
    let door = Door::Queue { phone: u128::from(player).to_le_bytes(), pool: 0 };
    socket.send(Message::binary(ToServer::enter(door).encode())).await?;
    let (mut draw, mut visit) = (0, None);
    while let Some(Ok(message)) = socket.next().await {
        let Message::Binary(bytes) = message else { continue };
        match (FromServer::decode(&bytes), &visit) {
            (Ok(FromServer::Queue(News::Waiting(_))), None) => {}
            (Ok(FromServer::Queue(News::Offer { draw: offered, .. })), None) => {
                draw = offered;
                socket.send(Message::binary(ToServer::Confirm { draw }.encode())).await?;
            }
            (Ok(FromServer::Queue(News::Paired(pass))), None) => {
                visit = Some(Visit { server, arrived, paired: Instant::now(), draw, pass });
            }
            (other, _) => bail!("player {player} did not expect {other:?}"),
        }
    }
    visit.context("the socket closed before the player was paired")
}

fn start_nats() -> Result<(Process, String)> {
    let mut command = Command::new("nats-server");
    command.args(["--addr", "127.0.0.1", "--port", "-1"]).stderr(Stdio::piped());
    let mut nats = Process(command.spawn().context("cannot run nats-server")?);
    let mut log = BufReader::new(nats.0.stderr.take().context("no pipe")?).lines();
    let line = log.by_ref().map_while(Result::ok).find(|line| line.contains("client connections"));
    let line = line.context("nats-server did not start")?;
    std::thread::spawn(|| log.count());
    Ok((nats, format!("nats://{}", line.rsplit(' ').next().unwrap_or_default())))
}

fn start_server(stb: &Path, nats: &str) -> Result<(Process, String)> {
    let mut command = Command::new(stb);
    command.args(SERVER_FLAGS.split_whitespace()).args(["--nats", nats]).stdout(Stdio::piped());
    let failure = || format!("cannot run {}: run scripts/build", stb.display());
    let mut server = Process(command.spawn().with_context(failure)?);
    let ready = BufReader::new(server.0.stdout.take().context("no pipe")?).lines().next();
    let ready: serde_json::Value = serde_json::from_str(&ready.context("stb did not start")??)?;
    Ok((server, format!("ws://127.0.0.1:{}/{}", ready["port"], signal::PATH)))
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

//! Fills a real `stb serve` with waiting duels over loopback, leaves moves in them at a steady rate,
//! and prints its latency, memory and disk space as JSON.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use axum::body::{Body, to_bytes};
use clap::Parser;
use futures_util::{StreamExt, TryStreamExt, stream};
use hyper::client::conn::http1::{SendRequest, handshake};
use hyper_util::rt::TokioIo;
use signal::mail::{self, Key, Post, Reply, Request, Sealed, TokenHash};
use tokio::net::TcpStream;

/// Everybody comes from one address here.
const SERVER_FLAGS: &str = "serve --json --log warn --listen 127.0.0.1:0 \
    --mail-requests-per-minute 100000000 --mailboxes-per-day 100000000 \
    --mail-megabytes-per-day 1000000";
const PARALLEL_REQUESTS: usize = 200;
const LETTERS_PER_MOVE: usize = 4;

#[derive(Parser)]
struct Args {
    /// The server to measure
    #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../target/release/stb"))]
    stb: PathBuf,
    #[arg(long, default_value_t = 100_000)]
    duels: u32,
    #[arg(long, default_value_t = 200)]
    deposits_per_second: u32,
    #[arg(long, default_value_t = 30)]
    seconds: u32,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

struct Server {
    process: Child,
    port: u16,
    idle_connections: Mutex<Vec<SendRequest<Body>>>,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let args = Args::parse();
    let deposits = args.deposits_per_second * args.seconds;
    ensure!(deposits <= args.duels, "each deposit needs a duel of its own");
    // Not in /tmp, which is often memory.
    let data = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let server = Server::start(&args.stb, data.path())?;

    let start = Instant::now();
    let openings = stream::iter(0..args.duels).map(|duel| server.sync(opening(duel)));
    openings.buffer_unordered(PARALLEL_REQUESTS).try_for_each(async |_| Ok(())).await?;
    let fill_seconds = start.elapsed().as_secs_f64();

    // Each is timed from when it was due, so that a stall shows in every deposit that it delays.
    let (start, period) = (Instant::now(), Duration::from_secs(1) / args.deposits_per_second);
    let deposit = async |step: u32| {
        let due = start + period * step;
        tokio::time::sleep_until(due.into()).await;
        let mail = server.sync(reply(step * (args.duels / deposits))).await?;
        ensure!(mail.letters.len() == LETTERS_PER_MOVE && mail.sealed.len() == 1, "mail was lost");
        Ok(due.elapsed())
    };
    let timed = stream::iter(0..deposits).map(deposit).buffer_unordered(PARALLEL_REQUESTS);
    let mut latencies: Vec<_> = timed.try_collect().await?;
    latencies.sort();

    let memory = server.megabytes()?;
    let file_bytes = data.path().join("mail.redb").metadata()?.len();
    drop(server);
    let start = Instant::now();
    let server = Server::start(&args.stb, data.path())?;
    let restart_seconds = start.elapsed().as_secs_f64();
    ensure!(server.sync(opening(0)).await?.letters.len() == LETTERS_PER_MOVE, "mail was lost");

    let percentile = |p: usize| latencies[(latencies.len() - 1) * p / 100].as_micros() as f64 / 1e3;
    let report = serde_json::json!({
        "duels": args.duels,
        "fill_seconds": fill_seconds,
        "deposits_per_second": args.deposits_per_second,
        "latency_ms": { "p50": percentile(50), "p99": percentile(99), "max": percentile(100) },
        "memory_mb": memory.max(server.megabytes()?),
        "disk_kb_per_duel": file_bytes as f64 / 1e3 / f64::from(args.duels),
        "restart_after_kill_seconds": restart_seconds,
    });
    println!("{report:#}");
    Ok(())
}

fn token(duel: u32, seat: u8) -> [u8; 16] {
    (u128::from(duel) << 8 | u128::from(seat)).to_le_bytes()
}

/// About three times a usual round's bytes. It wakes nobody, so no push message is sent.
fn a_move() -> Post {
    Post {
        letters: vec![vec![1; 150]; LETTERS_PER_MOVE],
        sealed: vec![Sealed { slot: 1, body: vec![2; 500] }],
        push_url: Some(format!("https://push.invalid/{}", "a".repeat(180))),
        ..Post::default()
    }
}

fn opening(duel: u32) -> Request {
    let key = Key::Host { token: token(duel, 0), guest: Some(TokenHash::of(&token(duel, 1))) };
    Request::Sync { key, offer: vec![3; 300], post: a_move() }
}

fn reply(duel: u32) -> Request {
    let key = Key::Guest { token: token(duel, 1), host: TokenHash::of(&token(duel, 0)) };
    Request::Sync { key, offer: Vec::new(), post: a_move() }
}

impl Server {
    fn start(stb: &Path, data: &Path) -> Result<Self> {
        let mut process = Command::new(stb)
            .args(SERVER_FLAGS.split_whitespace())
            .env("STB_DATA", data)
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot run {}: run scripts/build", stb.display()))?;
        let ready = BufReader::new(process.stdout.take().context("no pipe")?).lines().next();
        let ready: serde_json::Value = serde_json::from_str(&ready.context("stb did not start")??)?;
        let port = serde_json::from_value(ready["port"].clone())?;
        Ok(Self { process, port, idle_connections: Mutex::default() })
    }

    /// Resident memory, which leaves out the system's cache of the file.
    fn megabytes(&self) -> Result<u64> {
        let pid = self.process.id().to_string();
        let output = Command::new("ps").args(["-o", "rss=", "-p", &pid]).output()?;
        Ok(String::from_utf8(output.stdout)?.trim().parse::<u64>()? * 1024 / 1_000_000)
    }

    async fn sync(&self, request: Request) -> Result<mail::Mail> {
        let mut connection = self.connection().await?;
        let request = hyper::Request::post("/mail").body(request.encode().into())?;
        let body = Body::new(connection.send_request(request).await?.into_body());
        let answer = mail::decode_answer(&to_bytes(body, mail::MAX_MESSAGE).await?);
        self.idle_connections.lock().unwrap().push(connection);
        match answer {
            Some(Ok(Reply::Mail(mail))) if mail.refused.is_none() => Ok(mail),
            other => bail!("not kept: {other:?}"),
        }
    }

    async fn connection(&self) -> Result<SendRequest<Body>> {
        let idle = self.idle_connections.lock().unwrap().pop();
        if let Some(mut idle) = idle
            && idle.ready().await.is_ok()
        {
            return Ok(idle);
        }
        let stream = TcpStream::connect(("127.0.0.1", self.port)).await?;
        stream.set_nodelay(true)?;
        let (connection, driver) = handshake(TokioIo::new(stream)).await?;
        tokio::spawn(driver);
        Ok(connection)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

//! `stb serve`

use std::io::Write;
use std::path::PathBuf;

use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;
use server::{Server, Site};
use tokio::signal::unix::{SignalKind, signal};
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

#[derive(clap::Args)]
pub struct Args {
    /// Serve this directory instead of the built-in game (it is read once, at the start)
    #[arg(long, env = "STB_SITE", value_name = "DIRECTORY")]
    site: Option<PathBuf>,

    /// When ready, print the addresses as one JSON object
    #[arg(long)]
    json: bool,

    /// What to log on standard error: off, error, warn, info or debug
    #[arg(long, env = "STB_LOG", value_name = "LEVEL", default_value = "info")]
    log: LevelFilter,

    #[command(flatten)]
    options: server::Options,
}

/// `STB_NATS=` in an environment file or a container's settings means that there is none.
pub fn ignore_empty_variable(flag: clap::Arg) -> clap::Arg {
    let value = flag.get_env().and_then(std::env::var_os);
    if value.is_some_and(|value| value.is_empty()) { flag.env(None) } else { flag }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    // Only our own events: the libraries' would show what players send.
    let filter = Targets::new().with_target("server", args.log);
    let log = tracing_subscriber::fmt::layer().with_target(false).with_writer(std::io::stderr);
    tracing_subscriber::registry().with(log).with(filter).init();

    // Every player is a file descriptor, and the usual soft limit is 1,024. Failing is no worse.
    let _ = rlimit::increase_nofile_limit(u64::MAX);

    let site = args.site.as_deref().map_or_else(built_in_site, Site::read)?;
    tokio::runtime::Runtime::new()?.block_on(async {
        let server = Server::bind(args.options, site).await?;
        // Only now, so that Ctrl-C still ends a start that waits, as for a key from a pipe.
        let mut interrupt = signal(SignalKind::interrupt())?;
        let mut terminate = signal(SignalKind::terminate())?;
        let announcement = if args.json { as_json(&server) } else { for_people(&server) };
        writeln!(std::io::stdout(), "{announcement}")?;
        let stop = async {
            tokio::select! {
                _ = interrupt.recv() => {}
                _ = terminate.recv() => {}
            }
        };
        server.run(stop).await;
        Ok(())
    })
}

#[cfg(embedded_site)]
fn built_in_site() -> anyhow::Result<Site> {
    static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/site.rs"));
    Site::new(FILES.iter().map(|&(path, contents)| (path.to_owned(), contents.to_vec())))
}

/// A debug build reads the checkout's site, so that compiling it never waits for the web build.
#[cfg(not(embedded_site))]
fn built_in_site() -> anyhow::Result<Site> {
    use anyhow::Context;
    let dist = concat!(env!("CARGO_MANIFEST_DIR"), "/../../dist");
    Site::read(dist.as_ref()).context("the game is not built: run scripts/build")
}

fn as_json(server: &Server) -> String {
    let addresses = serde_json::json!({
        "url": server.local_url(),
        "port": server.address().port(),
        "shared_url": server.shared_url(),
        "metrics_port": server.metrics_address().map(|address| address.port()),
        "keeps_mail": server.mail_place().is_ok(),
    });
    addresses.to_string()
}

fn for_people(server: &Server) -> String {
    let phones = match server.shared_url() {
        Some(url) => format!("{url}\n\n{}", qr_code(&url)),
        None if server.address().ip().is_loopback() => {
            format!("out of reach; use --listen 0.0.0.0:{}\n", server.address().port())
        }
        None => "out of reach until this machine is on a network\n".to_owned(),
    };
    let mail = server.mail_place().unwrap_or_else(|_| "not kept, so only live play".to_owned());
    format!(
        "Tower Battles is ready. Ctrl-C stops it.\n\n  Mail:            {mail}\n  On this machine: {}\n  On phones:       {phones}",
        server.local_url()
    )
}

/// Black on white whatever the terminal's colours, because some scanners read nothing else.
fn qr_code(url: &str) -> String {
    use std::io::IsTerminal;
    let Ok(code) = QrCode::new(url) else { return String::new() };
    let (ink, reset) =
        if std::io::stdout().is_terminal() { ("\x1b[30;107m", "\x1b[0m") } else { ("", "") };
    let picture = code.render::<Dense1x2>().build();
    picture.lines().map(|line| format!("  {ink}{line}{reset}\n")).collect()
}

//! Everything an operator can set, as flags and environment variables.

use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::ArgPredicate::IsPresent;
use clap::value_parser;
use ipnet::IpNet;
use url::Url;

use crate::acme::AcmeOptions;
use crate::lobby::Leases;
use crate::watch::SpectatorOptions;

pub const DAY: Duration = Duration::from_secs(24 * 60 * 60);
const MEGABYTE: u64 = 1_000_000;
const A_YEAR: i64 = 365 * 24 * 60 * 60;

#[derive(clap::Args)]
pub struct Options {
    /// Where to serve the game and signalling (port 0 picks a free one; 443 with --domain)
    #[arg(long, env = "STB_LISTEN", value_name = "ADDRESS:PORT", default_value = "0.0.0.0:8080")]
    #[arg(default_value_if("domain", IsPresent, "0.0.0.0:443"))]
    pub(crate) listen: SocketAddr,

    /// The address that invite links carry, such as https://example.org/towers/
    #[arg(long, env = "STB_PUBLIC_URL", value_name = "URL", value_parser = site_url)]
    pub(crate) public_url: Option<String>,

    /// Serve HTTPS with this certificate chain (PEM)
    #[arg(long, env = "STB_TLS_CERT", value_name = "FILE", requires = "tls_key")]
    pub(crate) tls_cert: Option<PathBuf>,

    /// The certificate's private key (PEM)
    #[arg(long, env = "STB_TLS_KEY", value_name = "FILE", requires = "tls_cert")]
    pub(crate) tls_key: Option<PathBuf>,

    /// Believe X-Forwarded-For from these addresses or networks
    #[arg(long, env = "STB_TRUSTED_PROXY", value_name = "NETWORK")]
    #[arg(value_delimiter = ',', value_parser = network)]
    pub(crate) trusted_proxy: Vec<IpNet>,

    /// Serve Prometheus metrics at /metrics on this listener
    #[arg(long, env = "STB_METRICS_LISTEN", value_name = "ADDRESS:PORT")]
    pub(crate) metrics_listen: Option<SocketAddr>,

    /// Keep mail and certificates here [default: $STATE_DIRECTORY, or else ~/.local/share/stb]
    #[arg(long, env = "STB_DATA", value_name = "DIRECTORY")]
    pub(crate) data: Option<PathBuf>,

    /// How push services can reach you, as a mailto: or https: URL [default: --public-url]
    #[arg(long, env = "STB_PUSH_CONTACT", value_name = "URL", value_parser = contact)]
    pub(crate) push_contact: Option<String>,

    /// Share rooms and mail with other servers through these NATS servers
    #[arg(long, env = "STB_NATS", value_name = "URL", value_delimiter = ',')]
    #[arg(hide_env_values = true)]
    pub(crate) nats: Vec<String>,

    /// Copies of mail, when its streams are first made [default: 3 in a NATS cluster, or else 1]
    #[arg(long, env = "STB_NATS_REPLICAS", value_name = "N")]
    #[arg(value_parser = value_parser!(u8).range(1..=5))]
    pub(crate) nats_replicas: Option<u8>,

    /// Pair no strangers; the game then does not offer Quick Match
    #[arg(long, env = "STB_NO_QUICK_MATCH", value_parser = clap::builder::BoolishValueParser::new())]
    pub(crate) no_quick_match: bool,

    #[command(flatten)]
    pub(crate) acme: AcmeOptions,

    #[command(flatten)]
    pub(crate) ice: IceOptions,

    #[command(flatten)]
    pub(crate) limits: Limits,

    #[command(flatten)]
    pub(crate) spectators: SpectatorOptions,
}

#[derive(clap::Args)]
#[command(next_help_heading = "WebRTC")]
pub(crate) struct IceOptions {
    /// STUN servers to hand out, such as stun:example.org:3478
    #[arg(long, env = "STB_STUN", value_name = "URL", value_delimiter = ',')]
    #[arg(value_parser = |text: &str| ice_url(text, "stun"))]
    pub stun: Vec<String>,

    /// TURN servers to hand out, such as turn:example.org:3478?transport=tcp
    #[arg(long, env = "STB_TURN", value_name = "URL", value_delimiter = ',')]
    #[arg(value_parser = |text: &str| ice_url(text, "turn"), requires = "turn_secret")]
    pub turn: Vec<String>,

    /// coturn's static-auth-secret (prefer the variable: flags show in process lists)
    #[arg(long, env = "STB_TURN_SECRET", value_name = "SECRET")]
    #[arg(hide_env_values = true, requires = "turn", value_parser = secret)]
    pub turn_secret: Option<String>,

    /// How long TURN credentials last
    #[arg(long, env = "STB_TURN_LIFETIME", value_name = "SECONDS", default_value_t = 43_200)]
    #[arg(value_parser = value_parser!(u32).range(1..=A_YEAR))]
    pub turn_lifetime: u32,
}

#[derive(clap::Args, Clone, Copy)]
#[command(next_help_heading = "Limits")]
pub(crate) struct Limits {
    /// WebSockets on this server, and as many HTTP connections
    #[arg(long, env = "STB_MAX_CONNECTIONS", value_name = "N", default_value_t = 20_000)]
    #[arg(value_parser = limit)]
    pub max_connections: u32,

    /// WebSockets from one address, and as many HTTP connections
    #[arg(long, env = "STB_CONNECTIONS_PER_ADDRESS", value_name = "N", default_value_t = 600)]
    #[arg(value_parser = limit)]
    pub connections_per_address: u32,

    /// Lobbies on this server
    #[arg(long, env = "STB_MAX_ROOMS", value_name = "N", default_value_t = 50_000)]
    #[arg(value_parser = limit)]
    pub max_rooms: u32,

    /// Lobbies opened from one address
    #[arg(long, env = "STB_ROOMS_PER_ADDRESS", value_name = "N", default_value_t = 300)]
    #[arg(value_parser = limit)]
    pub rooms_per_address: u32,

    /// Times that one address may enter a lobby in a minute, and as many a running match
    #[arg(long, env = "STB_ENTRIES_PER_MINUTE", value_name = "N", default_value_t = 600)]
    #[arg(value_parser = limit)]
    pub entries_per_minute: u32,

    /// Different wrong codes that one address may try in a minute
    #[arg(long, env = "STB_GUESSES_PER_MINUTE", value_name = "N", default_value_t = 60)]
    #[arg(value_parser = limit)]
    pub guesses_per_minute: u32,

    /// Players in this server's Quick Match queue
    #[arg(long, env = "STB_MAX_WAITING", value_name = "N", default_value_t = 5_000)]
    #[arg(value_parser = limit)]
    pub max_waiting: u32,

    /// Players in the queue from one address
    #[arg(long, env = "STB_WAITING_PER_ADDRESS", value_name = "N", default_value_t = 100)]
    #[arg(value_parser = limit)]
    pub waiting_per_address: u32,

    /// Opponents that one address may decline or leave unanswered in a minute
    #[arg(long, env = "STB_DECLINES_PER_MINUTE", value_name = "N", default_value_t = 10)]
    #[arg(value_parser = limit)]
    pub declines_per_minute: u32,

    /// Messages from one socket, averaged over five seconds
    #[arg(long, env = "STB_MESSAGES_PER_SECOND", value_name = "N", default_value_t = 200)]
    #[arg(value_parser = limit)]
    pub messages_per_second: u32,

    /// Bytes from one socket, averaged over five seconds
    #[arg(long, env = "STB_BYTES_PER_SECOND", value_name = "N", default_value_t = 65_536)]
    #[arg(value_parser = limit)]
    pub bytes_per_second: u32,

    /// The longest message; the default is the most that the protocol allows
    #[arg(long, env = "STB_MAX_MESSAGE_BYTES", value_name = "N")]
    #[arg(default_value_t = signal::MAX_MESSAGE as u32)]
    #[arg(value_parser = value_parser!(u32).range(64..=signal::MAX_MESSAGE as i64))]
    pub max_message_bytes: u32,

    /// Bytes that may wait for a slow reader before it is dropped
    #[arg(long, env = "STB_QUEUE_BYTES", value_name = "N", default_value_t = 262_144)]
    #[arg(value_parser = value_parser!(u32).range(65_536..=1 << 28))]
    pub queue_bytes: u32,

    /// How long a lobby waits for its absent host
    #[arg(long, env = "STB_ROOM_LIFETIME", value_name = "SECONDS", default_value_t = 900)]
    #[arg(value_parser = value_parser!(u32).range(1..=A_YEAR))]
    room_lifetime: u32,

    /// How long a silent connection is kept, and an absent guest's seat in a lobby
    #[arg(long, env = "STB_IDLE_TIMEOUT", value_name = "SECONDS", default_value_t = 45)]
    #[arg(value_parser = value_parser!(u32).range(1..=A_YEAR))]
    idle_timeout: u32,

    #[command(flatten)]
    pub mail: MailLimits,
}

#[derive(clap::Args, Clone, Copy)]
#[command(next_help_heading = "Limits on mail")]
pub(crate) struct MailLimits {
    /// Mailboxes in all: one for each invitation or duel
    #[arg(long, env = "STB_MAX_MAILBOXES", value_name = "N", default_value_t = 1_000_000)]
    #[arg(value_parser = limit)]
    pub max_mailboxes: u32,

    /// Mail in all, without the database's overhead
    #[arg(long, env = "STB_MAX_MAIL_MEGABYTES", value_name = "N", default_value_t = 2_000)]
    #[arg(value_parser = limit)]
    max_mail_megabytes: u32,

    /// How long a mailbox is kept after its last change; longer than an invitation's seven days
    #[arg(long, env = "STB_MAIL_DAYS", value_name = "DAYS", default_value_t = 30)]
    #[arg(value_parser = value_parser!(u32).range(8..=3650))]
    mail_days: u32,

    /// Requests about mail from one address in a minute
    #[arg(long, env = "STB_MAIL_REQUESTS_PER_MINUTE", value_name = "N", default_value_t = 6_000)]
    #[arg(value_parser = limit)]
    pub mail_requests_per_minute: u32,

    /// New mailboxes from one address in a day
    #[arg(long, env = "STB_MAILBOXES_PER_DAY", value_name = "N", default_value_t = 2_000)]
    #[arg(value_parser = limit)]
    pub mailboxes_per_day: u32,

    /// Mail that one address may add in a day
    #[arg(long, env = "STB_MAIL_MEGABYTES_PER_DAY", value_name = "N", default_value_t = 20)]
    #[arg(value_parser = limit)]
    mail_megabytes_per_day: u32,

    /// Push messages that one address may cause in a minute
    #[arg(long, env = "STB_PUSHES_PER_MINUTE", value_name = "N", default_value_t = 120)]
    #[arg(value_parser = limit)]
    pub pushes_per_minute: u32,
}

impl MailLimits {
    pub fn max_bytes(&self) -> u64 {
        u64::from(self.max_mail_megabytes) * MEGABYTE
    }

    pub fn bytes_per_day(&self) -> u64 {
        u64::from(self.mail_megabytes_per_day) * MEGABYTE
    }

    pub fn lifetime(&self) -> Duration {
        DAY * self.mail_days
    }
}

impl Limits {
    pub fn idle_timeout(&self) -> Duration {
        Duration::from_secs(self.idle_timeout.into())
    }

    /// The heartbeat interval, short enough that two can be missed.
    pub fn heartbeat(&self) -> Duration {
        self.idle_timeout() / 3
    }

    pub fn leases(&self) -> Leases {
        // Never so short that a lobby would expire between two heartbeats of its host.
        let host = Duration::from_secs(self.room_lifetime.into()).max(self.idle_timeout());
        Leases { host, guest: self.idle_timeout() }
    }

    #[cfg(test)]
    pub fn defaults() -> Self {
        use clap::{Args, Command, FromArgMatches};
        let matches = Self::augment_args(Command::new("limits")).get_matches_from(["limits"]);
        Self::from_arg_matches(&matches).unwrap()
    }
}

/// systemd's `StateDirectory`, or else the user's place for programs' data.
pub fn default_data_directory() -> Option<PathBuf> {
    let variable = |name| std::env::var_os(name).map(PathBuf::from).filter(|it| it.is_absolute());
    let user = || variable("XDG_DATA_HOME").or(variable("HOME").map(|it| it.join(".local/share")));
    variable("STATE_DIRECTORY").or_else(|| Some(user()?.join("stb")))
}

/// Some programs take 0 for "no limit". Here it would turn every player away.
pub(crate) fn limit(text: &str) -> Result<u32, String> {
    let limit = text.trim().parse().ok().filter(|&limit| limit > 0);
    limit.ok_or(format!("expected a number from 1 to {}; for no limit, give a large one", u32::MAX))
}

fn secret(text: &str) -> Result<String, &'static str> {
    if text.trim().is_empty() {
        return Err("the secret is empty, so anyone could make TURN credentials");
    }
    Ok(text.to_owned())
}

fn site_url(text: &str) -> Result<String, &'static str> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    let url = url.ok_or("expected an address that starts with https:// or http://")?;
    if url.query().is_some() || url.fragment().is_some() || url.authority().contains('@') {
        return Err("expected the site's address alone, with no ?, # or user name");
    }
    Ok(format!("{}/", url.as_str().trim_end_matches("/index.html").trim_end_matches('/')))
}

fn contact(text: &str) -> Result<String, &'static str> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "mailto" | "https"));
    url.map(String::from).ok_or("expected mailto:ADDRESS or an address that starts with https://")
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    text.parse()
        .or_else(|_| text.parse::<IpAddr>().map(IpNet::from))
        .map_err(|_| "expected an address such as 127.0.0.1 or a network such as 10.0.0.0/8")
}

/// One malformed URL makes a browser refuse the whole configuration, so catch it here.
fn ice_url(text: &str, kind: &str) -> Result<String, String> {
    let url = Url::parse(text).ok().filter(|url| {
        url.scheme().strip_prefix(kind).is_some_and(|rest| matches!(rest, "" | "s"))
            && url.cannot_be_a_base()
            && !url.path().is_empty()
    });
    url.map(String::from).ok_or(format!("expected {kind}:HOST:PORT or {kind}s:HOST:PORT"))
}

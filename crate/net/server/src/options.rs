//! What an operator can set, as flags and environment variables. `acme` and `limits` add their own.

use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;

use clap::builder::ArgPredicate::IsPresent;
use clap::value_parser;
use ipnet::IpNet;
use url::Url;

use crate::acme::AcmeOptions;
use crate::limits::Limits;

/// In seconds.
pub const A_YEAR: i64 = 365 * 24 * 60 * 60;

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

/// systemd's `StateDirectory`, or else the user's place for programs' data.
pub fn default_data_directory() -> Option<PathBuf> {
    let variable = |name| std::env::var_os(name).map(PathBuf::from).filter(|it| it.is_absolute());
    let user = || variable("XDG_DATA_HOME").or(variable("HOME").map(|it| it.join(".local/share")));
    variable("STATE_DIRECTORY").or_else(|| Some(user()?.join("stb")))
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

//! Sends Web Push messages (RFC 8030). They have no body, so there is nothing to encrypt: a message
//! means "your move", and the phone finds out the rest from its mailboxes.

mod address;
mod key;
#[cfg(test)]
mod tests;

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use anyhow::{Context, Result};
use hyper::{Request, StatusCode, header};
use tokio::net::{TcpStream, lookup_host};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};
use tokio_rustls::rustls::pki_types::CertificateDer;
use tokio_util::sync::CancellationToken;
use url::{Position, Url};

use crate::tls::{self, HttpsClient};
pub use key::Key;

const ATTEMPT_TIMEOUT: Duration = Duration::from_secs(15);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(4);
const RETRY_DELAYS: [Duration; 2] = [Duration::from_secs(2), Duration::from_secs(60)];
const MAX_CONNECTIONS: usize = 64;
const MAX_QUEUED: usize = 4096;
/// How long a push service keeps a message for a phone that is off: the time for a move.
const TIME_TO_LIVE_SECONDS: u32 = 3 * 24 * 60 * 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    Sent,
    /// The subscription has ended, or leads where the server must not post.
    Gone,
    Failed,
    /// A rate limit was reached.
    Skipped,
}

pub struct Sender {
    /// None if the system has no root certificates.
    https: Option<HttpsClient>,
    is_allowed: fn(IpAddr) -> bool,
    contact: Option<String>,
    queue: Semaphore,
    connections: Semaphore,
}

impl Sender {
    /// Posts only to public addresses that the system's root certificates vouch for.
    pub fn public(contact: Option<String>) -> Result<Self> {
        let sender = Self::new(tls::system_roots(), address::is_public, contact)?;
        if !sender.is_ready() {
            tracing::warn!("no push messages can be sent: the system has no root certificates");
        }
        Ok(sender)
    }

    fn new(
        roots: Vec<CertificateDer<'static>>,
        is_allowed: fn(IpAddr) -> bool,
        contact: Option<String>,
    ) -> Result<Self> {
        Ok(Self {
            https: HttpsClient::trusting(roots)?,
            is_allowed,
            contact,
            queue: Semaphore::new(MAX_QUEUED),
            connections: Semaphore::new(MAX_CONNECTIONS),
        })
    }

    pub fn is_ready(&self) -> bool {
        self.https.is_some()
    }

    /// Whether a subscription is worth keeping, as far as its text shows.
    pub fn accepts(&self, url: &str) -> bool {
        self.is_ready() && address::parse(url, self.is_allowed).is_some()
    }

    /// Tries again after a passing failure, unless the server is `stopping`.
    pub async fn send(&self, key: &Key, url: &str, stopping: &CancellationToken) -> Delivery {
        let Ok(_place) = self.queue.try_acquire() else { return Delivery::Skipped };
        let Some(url) = address::parse(url, self.is_allowed) else { return Delivery::Gone };
        let mut delays = RETRY_DELAYS.into_iter();
        loop {
            let connection = self.connections.acquire().await;
            if let Ok(Ok(delivery)) = timeout(ATTEMPT_TIMEOUT, self.attempt(key, &url)).await {
                return delivery;
            }
            drop(connection);
            let Some(delay) = delays.next() else { return Delivery::Failed };
            if stopping.run_until_cancelled(sleep(delay)).await.is_none() {
                return Delivery::Failed;
            }
        }
    }

    /// An error is worth another attempt. It is never logged, since it may name the subscription.
    async fn attempt(&self, key: &Key, url: &Url) -> Result<Delivery> {
        let addresses = self.allowed_addresses(url).await?;
        if addresses.is_empty() {
            return Ok(Delivery::Gone);
        }
        // To the very addresses that were checked: a second lookup could give others.
        let stream = connect(&addresses).await?;
        let request = Request::post(&url[Position::BeforePath..Position::AfterQuery])
            .header(header::HOST, url.authority())
            .header(header::AUTHORIZATION, key.authorization(url, self.contact.as_deref())?)
            .header(header::CONTENT_LENGTH, 0)
            .header("ttl", TIME_TO_LIVE_SECONDS)
            .body(String::new())?;
        let https = self.https.as_ref().context("no root certificates")?;
        let status = https.send(stream, host(url), request).await?.status();
        if !status.is_success() {
            tracing::debug!(%status, "a push service refused a message");
        }
        anyhow::ensure!(!status.is_server_error() && status != StatusCode::TOO_MANY_REQUESTS);
        Ok(match status {
            _ if status.is_success() => Delivery::Sent,
            StatusCode::NOT_FOUND | StatusCode::GONE => Delivery::Gone,
            // A redirect too: it could lead anywhere.
            _ => Delivery::Failed,
        })
    }

    async fn allowed_addresses(&self, url: &Url) -> Result<Vec<SocketAddr>> {
        let port = url.port_or_known_default().context("no port")?;
        let addresses = lookup_host((host(url), port)).await?;
        Ok(addresses.filter(|address| (self.is_allowed)(address.ip())).collect())
    }
}

/// Without the brackets of an IPv6 address.
fn host(url: &Url) -> &str {
    url.host_str().unwrap_or_default().trim_matches(['[', ']'])
}

async fn connect(addresses: &[SocketAddr]) -> Result<TcpStream> {
    for address in addresses {
        if let Ok(Ok(stream)) = timeout(CONNECT_TIMEOUT, TcpStream::connect(address)).await {
            return Ok(stream);
        }
    }
    anyhow::bail!("no address answers")
}

//! `--domain`: gets a certificate by ACME (RFC 8555), and renews it while the server runs.

mod authority;
mod certificate;
mod challenge;
mod files;
mod options;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tokio::time::sleep;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::server::{ClientHello, ResolvesServerCert};
use tokio_rustls::rustls::sign::CertifiedKey;
use url::Url;

use crate::listener::Listener;
use crate::options::{Options, default_data_directory};
use crate::system::lock;
use crate::{Shared, tls};
use authority::{Authority, Client};
use certificate::Certificate;
use challenge::Answer;
use files::Files;
pub(crate) use options::AcmeOptions;

/// Doubling from here makes five attempts in the first hour, which is what Let's Encrypt allows.
const FIRST_RETRY: Duration = Duration::from_secs(2 * 60);
const LONGEST_RETRY: Duration = Duration::from_secs(6 * 60 * 60);
/// A timer stands still while the machine sleeps, so the date is looked at this often.
const LONGEST_SLEEP: Duration = Duration::from_secs(60 * 60);

/// The certificate that new connections get.
#[derive(Debug)]
struct Current(Mutex<Option<Certificate>>);

impl ResolvesServerCert for Current {
    fn resolve(&self, _: ClientHello) -> Option<Arc<CertifiedKey>> {
        lock(&self.0).as_ref().map(|certificate| certificate.key.clone())
    }
}

pub struct Acme {
    domain: String,
    authority: Authority,
    files: Files,
    answer: Answer,
    current: Arc<Current>,
}

impl Acme {
    /// Reads what is stored, and asks nobody anything. `None` without `--domain`.
    pub fn open(options: &Options) -> Result<Option<Self>> {
        let Some(domain) = options.acme.domain.clone() else { return Ok(None) };
        let client = Client::new(options.acme.acme_root.as_deref())?;
        let data = options.data.clone().or_else(default_data_directory);
        let data = data.context("there is no home directory for the certificate: give --data")?;
        let directory = options.acme.directory().to_owned();
        let files = Files::open(&data, &directory, &domain)?;
        let authority = Authority { directory, client, account_key: files.account_key()? };
        let current = Arc::new(Current(Mutex::new(files.certificate())));
        Ok(Some(Self { domain, authority, files, answer: Answer::default(), current }))
    }

    pub fn acceptor(&self) -> Result<TlsAcceptor> {
        let config = ServerConfig::builder_with_provider(tls::provider())
            .with_safe_default_protocol_versions()?
            .with_no_client_auth()
            .with_cert_resolver(self.current.clone());
        Ok(Arc::new(config).into())
    }

    /// Opens the plain HTTP port, and returns once there is a certificate. Renewals go on behind.
    ///
    /// A refusal does not end the server: restarting it in a loop would use up the authority's patience.
    pub async fn start(self, shared: &Arc<Shared>) -> Result<()> {
        let address = shared.options.acme.http_address(shared.options.listen);
        let http = Listener::bind(address, None).await;
        let http = http.context("--domain needs a port for plain HTTP too (--http-listen)")?;
        let (router, limiter) = (self.answer.router(&self.site(shared)?), shared.limiter.clone());
        let within_limits = move |peer| limiter.acquire_http(peer);
        shared.tasks.spawn(http.serve(router, shared.clone(), within_limits));

        if self.certificate().is_none() {
            self.renew_with_backoff().await;
        }
        let renewing = async move { self.keep_renewing().await };
        shared.tasks.spawn(shared.stopping.clone().run_until_cancelled_owned(renewing));
        Ok(())
    }

    /// The public address knows best which port a router forwards, if it is this server's at all.
    fn site(&self, shared: &Shared) -> Result<Url> {
        let urls = [&shared.urls.public_url, &shared.urls.domain_url];
        let mut urls = urls.into_iter().flatten().flat_map(|url| Url::parse(url));
        let is_ours = |url: &Url| url.scheme() == "https" && url.domain() == Some(&self.domain);
        urls.find(is_ours).context("the domain makes no address")
    }

    fn certificate(&self) -> Option<Certificate> {
        lock(&self.current.0).clone()
    }

    async fn keep_renewing(&self) {
        loop {
            match self.certificate().and_then(|it| it.until_renewal()) {
                Some(wait) => sleep(wait.min(LONGEST_SLEEP)).await,
                None => self.renew_with_backoff().await,
            }
        }
    }

    async fn renew_with_backoff(&self) {
        for failures in 0.. {
            let Err(error) = self.renew().await else { return };
            let delay = retry_delay(failures, self.certificate().map(|it| it.lifetime));
            // Part of the text is the authority's.
            let error = format!("{error:#}").replace(char::is_control, " ");
            let (domain, seconds) = (&self.domain, delay.as_secs());
            tracing::error!(
                "no new certificate for {domain}: {error}; trying again in {seconds} s"
            );
            sleep(delay).await;
        }
    }

    async fn renew(&self) -> Result<()> {
        let (domain, directory) = (&self.domain, &self.authority.directory);
        tracing::info!("asking {directory} for a certificate for {domain}");
        let pem = self.authority.issue(domain, &self.answer).await?;
        let certificate = Certificate::parse(&pem).context("the authority's is unusable")?;
        if let Err(error) = self.files.save_certificate(&pem) {
            tracing::error!("{error:#}; it is used, but a restart will need another");
        }
        let until_renewal = certificate.until_renewal();
        *lock(&self.current.0) = Some(certificate);
        // Otherwise it would order one after another without a pause.
        ensure!(until_renewal.is_some(), "the one just issued seems old: is the clock right?");
        tracing::info!("got a certificate for {domain}");
        Ok(())
    }
}

/// A short-lived certificate is retried sooner, so that there are several attempts before it ends.
fn retry_delay(failures: u32, lifetime: Option<Duration>) -> Duration {
    let first = lifetime.map_or(FIRST_RETRY, |it| it / 30);
    let first = first.clamp(Duration::from_secs(1), FIRST_RETRY);
    first.saturating_mul(2_u32.saturating_pow(failures)).min(LONGEST_RETRY)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retries_slow_down_to_four_a_day() {
        for lifetime in [None, Some(90 * crate::limits::DAY)] {
            let minutes = [0, 1, 2, 3, 4, 8, 99].map(|it| retry_delay(it, lifetime).as_secs() / 60);
            assert_eq!(minutes, [2, 4, 8, 16, 32, 360, 360]);
        }
    }
}

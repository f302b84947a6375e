//! The server behind `stb serve`: the game's files over HTTP, signalling and a relay over a
//! WebSocket, and mail for players who are apart. Only mail is stored: after a restart, the
//! players' secrets rebuild their rooms.
//!
//! Start at [`Server`], and then `routes`, which leads to the four services:
//!
//! - `site` has the game's files.
//! - `rooms` seats two players and relays their bytes. The `queue` sends pairs of strangers there.
//! - `mail` keeps the moves of players who are apart, and tells them of each through `push`.
//! - `watch` shows matches to spectators.
//!
//! Each `client` is held to the `limits`. Several servers act as one through the `cluster`, and
//! `acme` gets a certificate. The messages, and what they do to a mailbox or a feed, are in [`signal`].

mod acme;
mod client;
mod cluster;
mod limits;
mod listener;
mod mail;
mod metrics;
mod options;
mod push;
mod queue;
mod rooms;
mod routes;
mod site;
mod socket;
mod system;
mod tls;
mod urls;
mod watch;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use acme::Acme;
use cluster::Cluster;
use limits::{Limiter, Resource};
use listener::Listener;
use mail::PostOffice;
use metrics::Metrics;
pub use options::Options;
use queue::Queue;
use rooms::{Directory, Relay};
pub use site::Site;
use urls::SiteUrls;
use watch::Spectating;

const MAX_METRICS_CONNECTIONS: usize = 64;
const SHUTDOWN_GRACE: Duration = Duration::from_secs(5);

/// A server that has its ports, ready to [`run`](Self::run).
pub struct Server {
    shared: Arc<Shared>,
    public: Listener,
    metrics: Option<Listener>,
}

struct Shared {
    options: Options,
    site: Site,
    urls: SiteUrls,
    limiter: Arc<Limiter>,
    directory: Arc<Directory>,
    relay: Arc<Relay>,
    /// None if Quick Match is switched off.
    queue: Option<Queue>,
    cluster: Option<Cluster>,
    mail: PostOffice,
    spectating: Spectating,
    metrics: Metrics,
    stopping: CancellationToken,
    tasks: TaskTracker,
}

impl Server {
    /// With `--domain`, this also waits until there is a certificate.
    pub async fn bind(options: Options, site: Site) -> anyhow::Result<Self> {
        let contact = options.push_contact.clone().or(options.public_url.clone());
        let contact = contact.or(options.acme.url(options.listen.port()));
        Self::bind_with(options, site, push::Sender::public(contact)?).await
    }

    async fn bind_with(
        options: Options,
        mut site: Site,
        push: push::Sender,
    ) -> anyhow::Result<Self> {
        let acme = Acme::open(&options)?;
        let tls = match options.tls_cert.as_deref().zip(options.tls_key.as_deref()) {
            Some((certificate, key)) => Some(tls::acceptor(certificate, key)?),
            None => acme.as_ref().map(Acme::acceptor).transpose()?,
        };
        let https = tls.is_some();
        let public = Listener::bind(options.listen, tls).await?;
        let domain_url = options.acme.url(public.address.port());
        let public_url = options.public_url.clone().or(domain_url.clone());
        if let Some(url) = &public_url {
            site.set_public_url(url)?;
        }
        let metrics = match options.metrics_listen {
            Some(address) => Some(Listener::bind(address, None).await?),
            None => None,
        };
        let cluster = match options.nats.as_slice() {
            [] => None,
            urls => Some(Cluster::connect(urls).await?),
        };
        let limiter = Arc::new(Limiter::new(options.limits, options.trusted_proxy.clone()));
        let shared = Shared {
            site,
            urls: SiteUrls { public_url, domain_url, address: public.address, https },
            directory: Arc::new(Directory::new(options.limits, limiter.clone(), cluster.clone())),
            limiter,
            relay: Arc::new(Relay::new(options.limits.queue_bytes, cluster.clone())),
            queue: (!options.no_quick_match).then(Queue::new).transpose()?,
            mail: PostOffice::open(&options, cluster.as_ref(), push).await?,
            spectating: Spectating::new(options.limits.feeds.max_bytes(), cluster.clone()),
            metrics: Metrics::new(cluster.is_some())?,
            cluster,
            options,
            stopping: CancellationToken::new(),
            tasks: TaskTracker::new(),
        };
        let shared = Arc::new(shared);
        if let Some(acme) = acme {
            acme.start(&shared).await?;
        }
        Ok(Self { shared, public, metrics })
    }

    pub fn address(&self) -> SocketAddr {
        self.public.address
    }

    pub fn metrics_address(&self) -> Option<SocketAddr> {
        self.metrics.as_ref().map(|listener| listener.address)
    }

    /// The game's address on this machine.
    pub fn local_url(&self) -> String {
        self.shared.urls.local_url()
    }

    /// The game's address for phones, if they can reach it.
    pub fn shared_url(&self) -> Option<String> {
        self.shared.urls.shared_url()
    }

    /// Where mail is kept, or why it is not.
    pub fn mail_place(&self) -> Result<String, String> {
        self.shared.mail.store.place()
    }

    /// Serves until `stop` completes, then closes every connection gracefully.
    pub async fn run(self, stop: impl Future<Output = ()>) {
        let Self { shared, public, metrics } = self;
        let limiter = shared.limiter.clone();
        let within_limits = move |peer| limiter.acquire_http(peer);
        shared.tasks.spawn(public.serve(routes::public(&shared), shared.clone(), within_limits));
        if let Some(metrics) = metrics {
            // A limit of their own, because the metrics matter most when the server is full.
            let places = Arc::new(Semaphore::new(MAX_METRICS_CONNECTIONS));
            let has_place = move |_| places.clone().try_acquire_owned().ok();
            shared.tasks.spawn(metrics.serve(routes::metrics(&shared), shared.clone(), has_place));
        }
        tokio::select! {
            () = stop => {}
            () = shared.sweep_periodically() => {}
            () = shared.run_queue() => {}
        }

        tracing::info!(sockets = shared.limiter.held(Resource::Socket), "stopping");
        shared.stopping.cancel();
        shared.tasks.close();
        let finish = async {
            shared.tasks.wait().await;
            if let Some(cluster) = &shared.cluster {
                cluster.flush().await;
            }
        };
        if tokio::time::timeout(SHUTDOWN_GRACE, finish).await.is_err() {
            tracing::warn!(connections = shared.tasks.len(), "stopped without waiting for all");
        }
    }
}

impl Shared {
    async fn run_queue(&self) {
        match &self.queue {
            Some(queue) => queue.run(self.cluster.as_ref()).await,
            None => std::future::pending().await,
        }
    }

    async fn sweep_periodically(&self) {
        loop {
            tokio::time::sleep(self.options.limits.heartbeat()).await;
            self.directory.sweep(Instant::now());
            self.limiter.sweep(Instant::now());
            self.spectating.feeds.sweep(Instant::now());
        }
    }
}

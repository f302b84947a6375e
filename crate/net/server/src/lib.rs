//! The server behind `stb serve`: the game's files over HTTP, and rooms over a WebSocket.
//!
//! A `connection` finds its room through the `directory` of lobbies, then talks to the other seat
//! through the `switchboard`. Both reach other servers through the `cluster`, if there is one.
//! Nothing is stored: what a restart forgets, the players' secrets bring back.

mod addresses;
mod cluster;
mod connection;
mod directory;
mod ice;
mod invite;
mod listener;
mod lobby;
mod metrics;
mod options;
mod policy;
mod rate;
mod routes;
mod site;
mod socket;
mod switchboard;

use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use addresses::Addresses;
use cluster::Cluster;
use directory::Directory;
use invite::Origin;
use listener::Listener;
use metrics::Metrics;
pub use options::Options;
pub use site::Site;
use switchboard::Switchboard;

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
    origin: Origin,
    addresses: Arc<Addresses>,
    directory: Arc<Directory>,
    switchboard: Arc<Switchboard>,
    cluster: Option<Cluster>,
    metrics: Metrics,
    stopping: CancellationToken,
    tasks: TaskTracker,
}

impl Server {
    pub async fn bind(options: Options, site: Site) -> anyhow::Result<Self> {
        let tls = options.tls_cert.as_deref().zip(options.tls_key.as_deref());
        let public = Listener::bind(options.listen, tls).await?;
        let metrics = match options.metrics_listen {
            Some(address) => Some(Listener::bind(address, None).await?),
            None => None,
        };
        let cluster = match options.nats.as_slice() {
            [] => None,
            urls => Some(Cluster::connect(urls).await?),
        };
        let shared = Shared {
            site,
            origin: Origin {
                public_url: options.public_url.clone(),
                address: public.address,
                https: tls.is_some(),
            },
            addresses: Arc::new(Addresses::new(options.limits, options.trusted_proxy.clone())),
            directory: Arc::new(Directory::new(options.limits, cluster.clone())),
            switchboard: Arc::new(Switchboard::new(options.limits.queue_bytes, cluster.clone())),
            cluster,
            options,
            metrics: Metrics::default(),
            stopping: CancellationToken::new(),
            tasks: TaskTracker::new(),
        };
        Ok(Self { shared: Arc::new(shared), public, metrics })
    }

    pub fn address(&self) -> SocketAddr {
        self.public.address
    }

    pub fn metrics_address(&self) -> Option<SocketAddr> {
        self.metrics.as_ref().map(|listener| listener.address)
    }

    /// The game's address on this machine.
    pub fn local_url(&self) -> String {
        self.shared.origin.local_url()
    }

    /// The game's address for phones, if they can reach it.
    pub fn shared_url(&self) -> Option<String> {
        self.shared.origin.shared_url()
    }

    /// Serves until `stop` completes, then closes every connection in good order.
    pub async fn run(self, stop: impl Future<Output = ()>) {
        let Self { shared, public, metrics } = self;
        let addresses = shared.addresses.clone();
        let within_limits = move |peer| addresses.acquire_http(peer);
        shared.tasks.spawn(public.serve(routes::public(&shared), shared.clone(), within_limits));
        if let Some(metrics) = metrics {
            // A limit of their own, because the metrics matter most when the server is full.
            let places = Arc::new(Semaphore::new(MAX_METRICS_CONNECTIONS));
            let has_place = move |_| places.clone().try_acquire_owned().ok();
            shared.tasks.spawn(metrics.serve(routes::metrics(&shared), shared.clone(), has_place));
        }
        tokio::select! {
            () = stop => {}
            () = shared.sweep_for_ever() => {}
        }

        tracing::info!(sockets = shared.addresses.sockets(), "stopping");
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
    async fn sweep_for_ever(&self) {
        loop {
            tokio::time::sleep(self.options.limits.heartbeat()).await;
            self.directory.sweep(Instant::now());
            self.addresses.sweep(Instant::now());
        }
    }
}

/// A panic in one connection must not take every other room with it.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

//! Accepts connections, with or without TLS, and enforces their timeouts.

use std::io::ErrorKind;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use anyhow::anyhow;
use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::timeout;
use tokio_rustls::TlsAcceptor;

use crate::Shared;

/// Ends a download that is read a byte at a time. WebSockets are not bound by it.
const HTTP_CONNECTION_TIMEOUT: Duration = Duration::from_secs(600);
/// A connection takes no more requests after this, so that the timeout cuts no long poll short.
const KEEP_ALIVE: Duration = Duration::from_secs(540);
/// Room for the longest path that hyper takes, which a link with `%23` for `#` may need.
const MAX_HEADER_BYTES: usize = 72 * 1024;
const PAUSE_AFTER_ACCEPT_ERROR: Duration = Duration::from_millis(250);

pub struct Listener {
    pub address: SocketAddr,
    tcp: TcpListener,
    tls: Option<TlsAcceptor>,
}

impl Listener {
    pub async fn bind(address: SocketAddr, tls: Option<TlsAcceptor>) -> anyhow::Result<Self> {
        let tcp = TcpListener::bind(address).await.map_err(|error| {
            let cause = match error.kind() {
                ErrorKind::AddrInUse => "another program has it".to_owned(),
                ErrorKind::PermissionDenied if address.port() < 1024 => {
                    "a port below 1024 needs root, or CAP_NET_BIND_SERVICE as in stb.service".into()
                }
                _ => error.to_string(),
            };
            anyhow!("cannot listen on {address}: {cause}")
        })?;
        Ok(Self { address: tcp.local_addr()?, tcp, tls })
    }

    /// Each request carries its peer's `SocketAddr` as an extension. What `admit` gives is held
    /// for as long as the connection, and `None` refuses it.
    pub async fn serve<P: Send + 'static>(
        self,
        router: Router,
        shared: Arc<Shared>,
        admit: impl Fn(IpAddr) -> Option<P>,
    ) {
        while let Some(accepted) = shared.stopping.run_until_cancelled(self.tcp.accept()).await {
            let (stream, peer) = match accepted {
                Ok(accepted) => accepted,
                Err(error) => {
                    tracing::warn!(%error, "cannot accept a connection");
                    tokio::time::sleep(PAUSE_AFTER_ACCEPT_ERROR).await;
                    continue;
                }
            };
            let Some(permit) = admit(peer.ip()) else {
                shared.metrics.count_refusal(signal::Refusal::Busy);
                continue;
            };
            let connection =
                serve_connection(stream, peer, self.tls.clone(), router.clone(), shared.clone());
            shared.tasks.spawn(async move {
                let _ = timeout(HTTP_CONNECTION_TIMEOUT, connection).await;
                drop(permit);
            });
        }
    }
}

async fn serve_connection(
    stream: TcpStream,
    peer: SocketAddr,
    tls: Option<TlsAcceptor>,
    router: Router,
    shared: Arc<Shared>,
) {
    // Nagle's algorithm would delay the small messages that are relayed.
    let _ = stream.set_nodelay(true);
    let Some(tls) = tls else { return serve_http(stream, peer, router, &shared).await };
    let handshake = timeout(shared.options.limits.idle_timeout(), tls.accept(stream));
    if let Some(Ok(Ok(stream))) = shared.stopping.run_until_cancelled(handshake).await {
        serve_http(stream, peer, router, &shared).await;
    }
}

async fn serve_http(
    stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    peer: SocketAddr,
    router: Router,
    shared: &Shared,
) {
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: hyper::Request<hyper::body::Incoming>| {
        request.extensions_mut().insert(peer);
        router.call(request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(shared.options.limits.idle_timeout())
        .max_buf_size(MAX_HEADER_BYTES)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    let mut connection = std::pin::pin!(connection);
    let serving = shared.stopping.run_until_cancelled(timeout(KEEP_ALIVE, connection.as_mut()));
    if !matches!(serving.await, Some(Ok(_))) {
        connection.as_mut().graceful_shutdown();
        let _ = connection.await;
    }
}

//! TLS in both directions: the server's own certificate, and its requests to push services and to
//! the certificate authority.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, ensure};
use hyper::body::{Body, Incoming};
use hyper::{Request, Response};
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio_rustls::rustls::crypto::CryptoProvider;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName};
use tokio_rustls::rustls::{ClientConfig, RootCertStore, ServerConfig};
use tokio_rustls::{TlsAcceptor, TlsConnector};

/// A chain is a few kilobytes.
const MAX_PEM_BYTES: usize = 1 << 20;
/// Of a request that the server makes, however slowly the other end closes.
const CONNECTION_LIFETIME: Duration = Duration::from_secs(60);

pub fn acceptor(certificate: &Path, key: &Path) -> anyhow::Result<TlsAcceptor> {
    let chain = read_chain(certificate)
        .with_context(|| format!("cannot read the certificate {certificate:?}"))?;
    let key =
        read_key(key).with_context(|| format!("cannot read a PEM private key from {key:?}"))?;
    let config = ServerConfig::builder_with_provider(provider())
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(chain, key)
        .context("cannot use this certificate with this key")?;
    Ok(Arc::new(config).into())
}

/// Makes HTTPS requests, each over a connection of its own.
#[derive(Clone)]
pub struct HttpsClient(TlsConnector);

impl HttpsClient {
    /// None if there is no usable certificate among the `roots`.
    pub fn trusting(roots: Vec<CertificateDer<'static>>) -> anyhow::Result<Option<Self>> {
        let mut store = RootCertStore::empty();
        let (usable, _) = store.add_parsable_certificates(roots);
        let config = ClientConfig::builder_with_provider(provider())
            .with_safe_default_protocol_versions()?
            .with_root_certificates(store)
            .with_no_client_auth();
        Ok((usable > 0).then(|| Self(Arc::new(config).into())))
    }

    /// The caller dials `host`, and so decides which of its addresses may be reached.
    pub async fn send<B>(
        &self,
        stream: TcpStream,
        host: &str,
        request: Request<B>,
    ) -> anyhow::Result<Response<Incoming>>
    where
        B: Body<Data: Send, Error: std::error::Error + Send + Sync> + Send + 'static,
    {
        let stream = self.0.connect(ServerName::try_from(host.to_owned())?, stream).await?;
        let (mut sender, connection) =
            hyper::client::conn::http1::handshake(TokioIo::new(stream)).await?;
        tokio::spawn(tokio::time::timeout(CONNECTION_LIFETIME, connection));
        Ok(sender.send_request(request).await?)
    }
}

pub fn system_roots() -> Vec<CertificateDer<'static>> {
    rustls_native_certs::load_native_certs().certs
}

pub fn provider() -> Arc<CryptoProvider> {
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds with cc alone")]
    Arc::new(tokio_rustls::rustls::crypto::ring::default_provider())
}

pub fn read_chain(path: &Path) -> anyhow::Result<Vec<CertificateDer<'static>>> {
    parse_chain(&read_pem(path)?)
}

/// Never empty.
pub fn parse_chain(pem: &str) -> anyhow::Result<Vec<CertificateDer<'static>>> {
    let chain = CertificateDer::pem_slice_iter(pem.as_bytes()).collect::<Result<Vec<_>, _>>()?;
    ensure!(!chain.is_empty(), "it holds no PEM certificate");
    Ok(chain)
}

fn read_key(path: &Path) -> anyhow::Result<PrivateKeyDer<'static>> {
    Ok(PrivateKeyDer::from_pem_slice(read_pem(path)?.as_bytes())?)
}

pub fn read_pem(path: &Path) -> anyhow::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_PEM_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= MAX_PEM_BYTES, "it is over {} MiB", MAX_PEM_BYTES >> 20);
    Ok(codec::File::new("", bytes).text)
}

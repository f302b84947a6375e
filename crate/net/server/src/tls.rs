//! Loads the certificate and its key.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, ensure};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::CryptoProvider;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};

/// A chain is a few kilobytes.
const MAX_PEM_BYTES: usize = 1 << 20;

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
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

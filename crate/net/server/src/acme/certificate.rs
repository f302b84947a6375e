//! A certificate with its key, and when to replace it.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use tokio_rustls::rustls::pki_types::PrivateKeyDer;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::sign::CertifiedKey;
use x509_parser::time::ASN1Time;

use crate::tls;

#[derive(Clone, Debug)]
pub struct Certificate {
    pub key: Arc<CertifiedKey>,
    pub lifetime: Duration,
    pub expires: SystemTime,
}

impl Certificate {
    /// From PEM text that holds both the chain and its private key.
    pub fn parse(pem: &str) -> Result<Self> {
        let chain = tls::parse_chain(pem)?;
        let (_, leaf) = x509_parser::parse_x509_certificate(&chain[0])?;
        let time = |it: ASN1Time| SystemTime::from(it.to_datetime());
        let (starts, expires) = (time(leaf.validity().not_before), time(leaf.validity().not_after));
        let lifetime = expires.duration_since(starts).context("it ends before it starts")?;
        let key = PrivateKeyDer::from_pem_slice(pem.as_bytes()).context("it has no key")?;
        let key = Arc::new(CertifiedKey::from_der(chain, key, &tls::provider())?);
        Ok(Self { key, lifetime, expires })
    }

    /// Renewal is due when a third of the lifetime is left, and this is then `None`.
    pub fn until_renewal(&self) -> Option<Duration> {
        (self.expires - self.lifetime / 3).duration_since(SystemTime::now()).ok()
    }
}

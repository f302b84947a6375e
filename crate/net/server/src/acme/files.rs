//! The account's key and the certificate on disk, readable only by the server's user.

use std::fs::{self, DirBuilder, OpenOptions};
use std::io::{ErrorKind, Write};
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use instant_acme::Key;
use tokio_rustls::rustls::pki_types::PrivatePkcs8KeyDer;

use super::certificate::Certificate;
use crate::tls;

pub struct Files {
    account: PathBuf,
    certificate: PathBuf,
}

impl Files {
    /// Each authority has its own folder, so that a trial's certificate is never taken for a real one.
    pub fn open(data: &Path, directory_url: &str, domain: &str) -> Result<Self> {
        let is_odd = |letter: char| !letter.is_ascii_alphanumeric() && letter != '.';
        let authority = directory_url.trim_start_matches("https://").replace(is_odd, "-");
        let folder = data.join("acme").join(authority);
        let created = DirBuilder::new().recursive(true).mode(0o700).create(&folder);
        created.with_context(|| format!("cannot keep the certificate in {folder:?}"))?;
        let certificate = folder.join(format!("{domain}.pem"));
        Ok(Self { account: folder.join("account.der"), certificate })
    }

    /// Makes one the first time.
    pub fn account_key(&self) -> Result<PrivatePkcs8KeyDer<'static>> {
        let read = || match fs::read(&self.account) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let (_, key) = Key::generate_pkcs8()?;
                write(&self.account, key.secret_pkcs8_der())?;
                anyhow::Ok(key)
            }
            bytes => {
                let key = PrivatePkcs8KeyDer::from(bytes?);
                Key::from_pkcs8_der(key.clone_key())
                    .context("it is damaged: delete it, and a new account is made")?;
                Ok(key)
            }
        };
        read().with_context(|| format!("cannot use the account's key {:?}", self.account))
    }

    /// `None` if a new one is needed before anything can be served.
    pub fn certificate(&self) -> Option<Certificate> {
        let path = Some(&self.certificate).filter(|path| path.exists())?;
        let certificate = tls::read_pem(path).and_then(|pem| Certificate::parse(&pem));
        let certificate = certificate
            .inspect_err(|error| tracing::warn!("replacing the certificate {path:?}: {error:#}"));
        certificate.ok().filter(|it| it.expires > SystemTime::now())
    }

    pub fn save_certificate(&self, pem: &str) -> Result<()> {
        let saved = write(&self.certificate, pem.as_bytes());
        saved.with_context(|| format!("cannot save the certificate in {:?}", self.certificate))
    }
}

/// Atomically, so that a crash leaves the old file or the new one.
fn write(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let draft = path.with_extension("new");
    let mut file =
        OpenOptions::new().write(true).create(true).truncate(true).mode(0o600).open(&draft)?;
    file.write_all(bytes)?;
    file.sync_all()?;
    fs::rename(draft, path)
}

//! Where mailboxes are kept: values by code, written by compare-and-swap.

use std::path::PathBuf;

use anyhow::Context;
use signal::InviteCode;
use signal::mail::{Mailbox, Refusal, Stamp};

use super::disk::Disk;
use super::jetstream::JetStream;
use crate::cluster::Cluster;
use crate::options::{Options, default_data_directory};
use crate::push;

pub enum Store {
    Disk(Box<Disk>),
    JetStream(JetStream),
    /// Why there is none.
    Missing(String),
}

pub struct Stored {
    pub mailbox: Mailbox,
    pub size: usize,
    /// Differs after any write.
    revision: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WriteError {
    /// The mailbox has changed since it was read.
    Conflict,
    Refused(Refusal),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    pub mailboxes: u64,
    pub bytes: u64,
}

impl From<Refusal> for WriteError {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl Store {
    /// Fails only if the operator named a directory that cannot be used.
    pub async fn open(options: &Options, cluster: Option<&Cluster>) -> anyhow::Result<Self> {
        let limits = options.limits.mail;
        let on_disk = |directory: &PathBuf| {
            let disk = Disk::open(directory, limits).map(Box::new).map(Self::Disk);
            disk.with_context(|| format!("cannot keep mail in {directory:?}"))
        };
        // Servers that share rooms must share mail too, so they never fall back on their own disks.
        let store = if let Some(cluster) = cluster {
            Self::JetStream(JetStream::open(cluster.clone(), limits, options.nats_replicas).await)
        } else if let Some(directory) = &options.data {
            on_disk(directory)?
        } else {
            let directory = default_data_directory().context("there is no home directory");
            directory.and_then(|directory| on_disk(&directory)).unwrap_or_else(|error| {
                Self::Missing(format!("{error:#}; name a directory with --data"))
            })
        };
        match store.place() {
            Ok(place) => tracing::info!("mail is kept in {place}"),
            Err(reason) => tracing::warn!("only live matches can be played: {reason}"),
        }
        Ok(store)
    }

    /// Where mail is kept, or why it is not.
    pub fn place(&self) -> Result<String, String> {
        match self {
            Self::Disk(disk) => Ok(format!("{:?}", disk.path())),
            Self::JetStream(stream) => stream.place(),
            Self::Missing(reason) => Err(reason.clone()),
        }
    }

    pub fn keeps_mail(&self) -> bool {
        self.push_key().is_some()
    }

    /// It is kept with the mail, because the subscriptions there work with no other.
    pub fn push_key(&self) -> Option<&push::Key> {
        match self {
            Self::Disk(disk) => Some(disk.push_key()),
            Self::JetStream(stream) => stream.push_key(),
            Self::Missing(_) => None,
        }
    }

    pub fn usage(&self) -> Usage {
        match self {
            Self::Disk(disk) => disk.usage(),
            Self::JetStream(stream) => stream.usage(),
            Self::Missing(_) => Usage::default(),
        }
    }

    pub async fn read(&self, code: InviteCode) -> Result<Option<Stored>, Refusal> {
        let found = match self {
            Self::Disk(disk) => disk.read(code).await?,
            Self::JetStream(stream) => stream.read(code).await?,
            Self::Missing(_) => return Err(Refusal::NoMail),
        };
        let Some((revision, bytes)) = found else { return Ok(None) };
        let Some(mailbox) = Mailbox::decode(&bytes) else {
            tracing::warn!("a mailbox is damaged or from a later release, and is left as it is");
            return Err(Refusal::Unavailable);
        };
        Ok(Some(Stored { mailbox, size: bytes.len(), revision }))
    }

    /// Replaces `old` with an encoded mailbox, and returns once that is durable.
    pub async fn write(
        &self,
        code: InviteCode,
        old: Option<&Stored>,
        stamp: Stamp,
        bytes: Vec<u8>,
    ) -> Result<(), WriteError> {
        let revision = old.map(|old| old.revision);
        match self {
            Self::Disk(disk) => disk.write(code, revision, stamp, bytes).await,
            Self::JetStream(stream) => stream.write(code, revision, bytes).await,
            Self::Missing(_) => Err(Refusal::NoMail.into()),
        }
    }

    /// Those that are missing or have another stamp.
    pub async fn changed(&self, known: &[(InviteCode, Stamp)]) -> Result<Vec<InviteCode>, Refusal> {
        let codes = known.iter().map(|&(code, _)| code);
        let stamps = match self {
            Self::Disk(disk) => disk.stamps(codes.collect()).await?,
            Self::JetStream(stream) => stream.stamps(codes.collect()).await?,
            Self::Missing(_) => return Err(Refusal::NoMail),
        };
        let changed = known.iter().zip(stamps).filter(|&(&(_, known), now)| now != Some(known));
        Ok(changed.map(|(&(code, _), _)| code).collect())
    }
}

//! Mailboxes in a replicated JetStream stream, which keeps the last message of each subject. It
//! uses nothing that nats-server 2.9 lacks.

use std::error::Error;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use anyhow::{Context as _, Result};
use async_nats::jetstream::context::PublishErrorKind;
use async_nats::jetstream::message::PublishMessage;
use async_nats::jetstream::stream::{Config, DiscardPolicy, LastRawMessageErrorKind};
use async_nats::jetstream::{self, Context, ErrorCode};
use futures_util::{StreamExt, TryStreamExt};
use signal::InviteCode;
use signal::mail::{Mailbox, Refusal, Stamp};
use tokio::time::timeout;
use tokio_util::task::AbortOnDropHandle;

use super::store::{Usage, WriteError};
use crate::cluster::{Cluster, TIMEOUT};
use crate::limits::MailLimits;
use crate::push;
use crate::system::lock;

const MAIL_STREAM: &str = "STB_MAIL";
/// A stream of its own, because mail expires.
const KEY_STREAM: &str = "STB_KEYS";
const KEY_SUBJECT: &str = "stb.keys.push";

/// How often the streams are looked for, and made if they are missing.
const CHECK_INTERVAL: Duration = Duration::from_secs(5);
/// Longer than any write is on its way.
const DUPLICATE_WINDOW: Duration = Duration::from_secs(60);
const CLUSTER_REPLICAS: u8 = 3;
const PARALLEL_READS: usize = 16;

pub struct JetStream {
    streams: Arc<Streams>,
    _checks: AbortOnDropHandle<()>,
}

struct Streams {
    cluster: Cluster,
    context: Context,
    limits: MailLimits,
    replicas: Option<u8>,
    /// Set once JetStream has answered. From then on a failure is an outage, and not its absence.
    push_key: OnceLock<push::Key>,
    last_check: Mutex<Result<Usage, String>>,
}

impl JetStream {
    /// Keeps trying if JetStream is not there, since a cluster that starts needs time to elect.
    pub async fn open(cluster: Cluster, limits: MailLimits, replicas: Option<u8>) -> Self {
        let streams = Arc::new(Streams {
            context: cluster.jetstream(),
            cluster,
            limits,
            replicas,
            push_key: OnceLock::new(),
            last_check: Mutex::new(Ok(Usage::default())),
        });
        *lock(&streams.last_check) = streams.check().await;
        let checks = tokio::spawn(streams.clone().check_periodically());
        Self { streams, _checks: AbortOnDropHandle::new(checks) }
    }

    pub fn place(&self) -> Result<String, String> {
        lock(&self.streams.last_check).clone().map(|_| format!("JetStream's {MAIL_STREAM}"))
    }

    pub fn push_key(&self) -> Option<&push::Key> {
        self.streams.push_key.get()
    }

    /// Of the whole cluster, as it was a few seconds ago.
    pub fn usage(&self) -> Usage {
        lock(&self.streams.last_check).clone().unwrap_or_default()
    }

    /// The message's sequence number serves as the revision.
    pub async fn read(&self, code: InviteCode) -> Result<Option<(u64, Vec<u8>)>, Refusal> {
        self.streams.read(MAIL_STREAM, &subject(code)).await
    }

    pub async fn stamps(&self, codes: Vec<InviteCode>) -> Result<Vec<Option<Stamp>>, Refusal> {
        let stamp = async |code| {
            let mailbox = self.read(code).await?.and_then(|(_, bytes)| Mailbox::decode(&bytes));
            Ok(mailbox.map(|mailbox| mailbox.stamp()))
        };
        let reads: Vec<_> = codes.into_iter().map(stamp).collect();
        futures_util::stream::iter(reads).buffered(PARALLEL_READS).try_collect().await
    }

    pub async fn write(
        &self,
        code: InviteCode,
        revision: Option<u64>,
        bytes: Vec<u8>,
    ) -> Result<(), WriteError> {
        self.streams.write(subject(code), revision, bytes).await
    }
}

impl Streams {
    async fn check_periodically(self: Arc<Self>) {
        loop {
            tokio::time::sleep(CHECK_INTERVAL).await;
            let result = self.check().await;
            match (std::mem::replace(&mut *lock(&self.last_check), result.clone()), result) {
                (Ok(_), Err(reason)) => tracing::warn!("mail is out of reach: {reason}"),
                (Err(_), Ok(_)) => tracing::info!("mail is kept in JetStream's {MAIL_STREAM}"),
                _ => {}
            }
        }
    }

    async fn check(&self) -> Result<Usage, String> {
        let result = timeout(TIMEOUT, self.set_up()).await.context("no answer").and_then(|it| it);
        result.map_err(|error| format!("NATS has no usable JetStream ({error})"))
    }

    async fn set_up(&self) -> Result<Usage> {
        let usual = if self.cluster.has_several_nodes() { CLUSTER_REPLICAS } else { 1 };
        let stream = |name: &str, subjects: &str| Config {
            name: name.to_owned(),
            subjects: vec![subjects.to_owned()],
            max_messages_per_subject: 1,
            // A full stream must refuse new mail, and never drop old.
            discard: DiscardPolicy::New,
            duplicate_window: DUPLICATE_WINDOW,
            num_replicas: self.replicas.unwrap_or(usual).into(),
            ..Config::default()
        };
        let with_limits = |config| Config {
            max_messages: self.limits.max_mailboxes.into(),
            max_bytes: self.limits.max_bytes() as i64,
            max_age: self.limits.lifetime(),
            ..config
        };
        self.context.get_or_create_stream(stream(KEY_STREAM, KEY_SUBJECT)).await?;
        let mail = with_limits(stream(MAIL_STREAM, "stb.mail.*"));
        let mail = self.context.get_or_create_stream(mail).await?;
        let jetstream::stream::Info { config, state, .. } = mail.cached_info();
        let usage = Usage { mailboxes: state.messages, bytes: state.bytes };

        // Only at the start, or servers with different flags would take turns. JetStream meets a
        // limit below what it holds by deleting mail, so such a limit waits for a later start.
        let wanted = with_limits(config.clone());
        if self.push_key.get().is_none() && wanted != *config {
            if usage.mailboxes <= self.limits.max_mailboxes.into()
                && usage.bytes <= self.limits.max_bytes()
            {
                self.context.update_stream(wanted).await?;
            } else {
                tracing::warn!("{MAIL_STREAM} holds more than the new limits, and keeps its old");
            }
        }
        let key = self.share_push_key().await?;
        self.push_key.get_or_init(|| key);
        Ok(usage)
    }

    /// The first server to offer a key decides it. After a loss, the key in use is put back.
    async fn share_push_key(&self) -> Result<push::Key> {
        let read = async || self.read(KEY_STREAM, KEY_SUBJECT).await.ok().context("no answer");
        if read().await?.is_none() {
            let own = self.push_key.get().map(|key| Ok(key.pkcs8().to_vec()));
            let own = own.unwrap_or_else(push::Key::generate_pkcs8)?;
            let _ = self.write(KEY_SUBJECT.into(), None, own).await;
        }
        push::Key::from_pkcs8(read().await?.context("it does not store")?.1)
    }

    /// Asks the stream's leader, since a replica may be behind.
    async fn read(&self, stream: &str, subject: &str) -> Result<Option<(u64, Vec<u8>)>, Refusal> {
        let stream = self.context.get_stream_no_info(stream).await.or(Err(Refusal::Unavailable))?;
        match self.in_time(stream.get_last_raw_message_by_subject(subject)).await? {
            Ok(message) => Ok(Some((message.sequence, message.payload.into()))),
            Err(error) if error.kind() == LastRawMessageErrorKind::NoMessageFound => Ok(None),
            Err(_) => Err(Refusal::Unavailable),
        }
    }

    async fn write(
        &self,
        subject: String,
        revision: Option<u64>,
        bytes: Vec<u8>,
    ) -> Result<(), WriteError> {
        // A cluster of nats-server 2.9.20 or older checks the expected sequence before it orders the
        // writes, so two that race can both pass. It checks for duplicate IDs afterwards, so all
        // writes on top of one revision share an ID, and only the first is stored.
        let revision = revision.unwrap_or(0);
        let message = PublishMessage::build()
            .payload(bytes.into())
            .expected_last_subject_sequence(revision)
            .message_id(format!("{subject}.{revision}"));
        let publish = async { self.context.send_publish(subject, message).await?.await };
        let error = match self.in_time(publish).await? {
            Ok(ack) => return if ack.duplicate { Err(WriteError::Conflict) } else { Ok(()) },
            Err(error) => error,
        };
        let cause = error.source().and_then(|cause| cause.downcast_ref::<jetstream::Error>());
        Err(match cause.map(jetstream::Error::error_code) {
            _ if error.kind() == PublishErrorKind::WrongLastSequence => WriteError::Conflict,
            Some(
                ErrorCode::STREAM_WRONG_LAST_SEQUENCE_CONSTANT
                | ErrorCode::STREAM_DUPLICATE_MESSAGE_CONFLICT,
            ) => WriteError::Conflict,
            Some(
                ErrorCode::STREAM_STORE_FAILED
                | ErrorCode::INSUFFICIENT_RESOURCES
                | ErrorCode::ACCOUNT_RESOURCES_EXCEEDED
                | ErrorCode::STORAGE_RESOURCES_EXCEEDED,
            ) => Refusal::ServerFull.into(),
            _ => Refusal::Unavailable.into(),
        })
    }

    async fn in_time<T>(&self, request: impl Future<Output = T>) -> Result<T, Refusal> {
        if !self.cluster.is_connected() {
            return Err(Refusal::Unavailable);
        }
        timeout(TIMEOUT, request).await.or(Err(Refusal::Unavailable))
    }
}

fn subject(code: InviteCode) -> String {
    format!("stb.mail.{code}")
}

//! The Prometheus metrics. Their names are listed in `docs/server.md`.

use prometheus::core::Collector;
use prometheus::{IntCounter, IntCounterVec, IntGauge, Opts, Registry, Result, TextEncoder};
use signal::{Refusal, mail, watch};

use crate::Shared;
use crate::limits::Resource;
use crate::push::Delivery;

pub struct Metrics {
    registry: Registry,
    sockets: IntGauge,
    lobbies: IntGauge,
    nats_connected: Option<IntGauge>,
    entries: IntCounter,
    relayed_messages: IntCounter,
    relayed_bytes: IntCounter,
    refusals: IntCounterVec,
    queue_players: IntGauge,
    queue_events: IntCounterVec,
    keeps_mail: IntGauge,
    mailboxes: IntGauge,
    mail_bytes: IntGauge,
    mail_watches: IntGauge,
    mail_writes: IntCounter,
    mail_refusals: IntCounterVec,
    pushes: IntCounterVec,
    spectators: IntGauge,
    feeds: IntGauge,
    feed_bytes: IntGauge,
    feed_updates: IntCounter,
    feed_refusals: IntCounterVec,
}

impl Metrics {
    pub fn new(has_nats: bool) -> Result<Self> {
        let registry = Registry::new();
        let gauge = |name: &str, help: &str| register(&registry, IntGauge::new(name, help)?);
        let counter = |name: &str, help: &str| register(&registry, IntCounter::new(name, help)?);
        let counters = |name: &str, label: &str, help: &str| {
            register(&registry, IntCounterVec::new(Opts::new(name, help), &[label])?)
        };
        let nats_connected = || gauge("stb_nats_connected", "Whether NATS is reachable.");
        Ok(Self {
            sockets: gauge("stb_sockets", "Open WebSockets.")?,
            lobbies: gauge("stb_lobbies", "Lobbies whose code is valid.")?,
            nats_connected: has_nats.then(nats_connected).transpose()?,
            entries: counter("stb_entries_total", "Seats taken.")?,
            relayed_messages: counter("stb_relayed_messages_total", "Messages passed on.")?,
            relayed_bytes: counter("stb_relayed_bytes_total", "Payload passed on.")?,
            refusals: counters(
                "stb_refusals_total",
                "reason",
                "Connections turned away or cut off.",
            )?,
            queue_players: gauge("stb_queue_players", "Players in the Quick Match queue.")?,
            queue_events: counters("stb_queue_total", "event", "What players in the queue did.")?,
            keeps_mail: gauge("stb_keeps_mail", "Whether there is a place for mail.")?,
            mailboxes: gauge("stb_mailboxes", "Mailboxes stored.")?,
            mail_bytes: gauge("stb_mail_bytes", "Their size.")?,
            mail_watches: gauge("stb_mail_watches", "Requests that are waiting for news.")?,
            mail_writes: counter("stb_mail_writes_total", "Changes to mailboxes.")?,
            mail_refusals: counters("stb_mail_refusals_total", "reason", "Mail turned away.")?,
            pushes: counters("stb_pushes_total", "outcome", "Push messages.")?,
            spectators: gauge("stb_spectators", "Spectators on this server.")?,
            feeds: gauge("stb_feeds", "Feeds that live on this server.")?,
            feed_bytes: gauge("stb_feed_bytes", "Their size.")?,
            feed_updates: counter("stb_feed_updates_total", "Answers to spectators.")?,
            feed_refusals: counters("stb_feed_refusals_total", "reason", "Requests turned away.")?,
            registry,
        })
    }

    pub fn count_entry(&self) {
        self.entries.inc();
    }

    pub fn count_relayed(&self, bytes: usize) {
        self.relayed_messages.inc();
        self.relayed_bytes.inc_by(bytes as u64);
    }

    pub fn count_refusal(&self, refusal: Refusal) {
        let reason = match refusal {
            Refusal::Version { .. } => "version",
            Refusal::NoSuchRoom => "no_such_room",
            Refusal::Expired => "expired",
            Refusal::Full => "full",
            Refusal::CodeTaken => "code_taken",
            Refusal::Replaced => "replaced",
            Refusal::TooManyGuesses => "too_many_guesses",
            Refusal::Busy => "busy",
            Refusal::TooFast => "too_fast",
            Refusal::TooLarge => "too_large",
            Refusal::Malformed => "malformed",
            Refusal::SwitchedOff => "switched_off",
            Refusal::NotConfirmed => "not_confirmed",
        };
        self.refusals.with_label_values(&[reason]).inc();
    }

    pub fn count_queue(&self, event: &str) {
        self.queue_events.with_label_values(&[event]).inc();
    }

    pub fn count_mail_write(&self) {
        self.mail_writes.inc();
    }

    pub fn count_mail_refusal(&self, refusal: mail::Refusal) {
        let reason = match refusal {
            mail::Refusal::Version { .. } => "version",
            mail::Refusal::NoMail => "no_mail",
            mail::Refusal::NoSuchInvitation => "no_such_invitation",
            mail::Refusal::Taken => "taken",
            mail::Refusal::Withdrawn => "withdrawn",
            mail::Refusal::Expired => "expired",
            mail::Refusal::TooManyGuesses => "too_many_guesses",
            mail::Refusal::TooFast => "too_fast",
            mail::Refusal::MailboxFull => "mailbox_full",
            mail::Refusal::ServerFull => "server_full",
            mail::Refusal::Unavailable => "unavailable",
            mail::Refusal::TooLarge => "too_large",
            mail::Refusal::Malformed => "malformed",
        };
        self.mail_refusals.with_label_values(&[reason]).inc();
    }

    pub fn count_feed_update(&self) {
        self.feed_updates.inc();
    }

    pub fn count_feed_refusal(&self, refusal: watch::Refusal) {
        let reason = match refusal {
            watch::Refusal::Version { .. } => "version",
            watch::Refusal::SwitchedOff => "switched_off",
            watch::Refusal::NoFeed => "no_feed",
            watch::Refusal::NotSeated => "not_seated",
            watch::Refusal::NoChallenge => "no_challenge",
            watch::Refusal::TooManyGuesses => "too_many_guesses",
            watch::Refusal::TooFast => "too_fast",
            watch::Refusal::Full => "full",
            watch::Refusal::Unavailable => "unavailable",
            watch::Refusal::TooLarge => "too_large",
            watch::Refusal::Malformed => "malformed",
        };
        self.feed_refusals.with_label_values(&[reason]).inc();
    }

    pub fn count_push(&self, delivery: Delivery) {
        let outcome = match delivery {
            Delivery::Sent => "sent",
            Delivery::Gone => "gone",
            Delivery::Failed => "failed",
            Delivery::Skipped => "skipped",
        };
        self.pushes.with_label_values(&[outcome]).inc();
    }
}

pub fn render(shared: &Shared) -> Result<String> {
    let Shared { metrics, limiter, cluster, mail, spectating, .. } = shared;
    metrics.sockets.set(limiter.held(Resource::Socket).into());
    metrics.lobbies.set(limiter.held(Resource::Lobby).into());
    metrics.queue_players.set(limiter.held(Resource::QueuePlace).into());
    let usage = mail.store.usage();
    metrics.keeps_mail.set(mail.store.place().is_ok().into());
    metrics.mailboxes.set(usage.mailboxes as i64);
    metrics.mail_bytes.set(usage.bytes as i64);
    metrics.mail_watches.set(limiter.held(Resource::MailWatch).into());
    let (feeds, feed_bytes) = spectating.feeds.usage();
    metrics.spectators.set(limiter.held(Resource::Spectator).into());
    metrics.feeds.set(feeds as i64);
    metrics.feed_bytes.set(feed_bytes as i64);
    if let (Some(gauge), Some(cluster)) = (&metrics.nats_connected, cluster) {
        gauge.set(cluster.is_connected().into());
    }
    TextEncoder.encode_to_string(&metrics.registry.gather())
}

fn register<M: Collector + Clone + 'static>(registry: &Registry, metric: M) -> Result<M> {
    registry.register(Box::new(metric.clone()))?;
    Ok(metric)
}

//! The Prometheus metrics. Their names are listed in `docs/server.md`.

use prometheus::core::Collector;
use prometheus::{IntCounter, IntCounterVec, IntGauge, Opts, Registry, Result, TextEncoder};
use signal::Refusal;

use crate::Shared;

pub struct Metrics {
    registry: Registry,
    sockets: IntGauge,
    lobbies: IntGauge,
    nats_connected: Option<IntGauge>,
    entries: IntCounter,
    relayed_messages: IntCounter,
    relayed_bytes: IntCounter,
    refusals: IntCounterVec,
}

impl Metrics {
    pub fn new(has_nats: bool) -> Result<Self> {
        let registry = Registry::new();
        let gauge = |name: &str, help: &str| register(&registry, IntGauge::new(name, help)?);
        let counter = |name: &str, help: &str| register(&registry, IntCounter::new(name, help)?);
        let refusals = Opts::new("stb_refusals_total", "Connections turned away or cut off.");
        let nats_connected = || gauge("stb_nats_connected", "Whether NATS is reachable.");
        Ok(Self {
            sockets: gauge("stb_sockets", "Open WebSockets.")?,
            lobbies: gauge("stb_lobbies", "Lobbies whose code is valid.")?,
            nats_connected: has_nats.then(nats_connected).transpose()?,
            entries: counter("stb_entries_total", "Seats taken.")?,
            relayed_messages: counter("stb_relayed_messages_total", "Messages passed on.")?,
            relayed_bytes: counter("stb_relayed_bytes_total", "Payload passed on.")?,
            refusals: register(&registry, IntCounterVec::new(refusals, &["reason"])?)?,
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
        };
        self.refusals.with_label_values(&[reason]).inc();
    }
}

pub fn render(shared: &Shared) -> Result<String> {
    let Shared { metrics, limiter, cluster, .. } = shared;
    metrics.sockets.set(limiter.sockets().into());
    metrics.lobbies.set(limiter.lobbies().into());
    if let (Some(gauge), Some(cluster)) = (&metrics.nats_connected, cluster) {
        gauge.set(cluster.is_connected().into());
    }
    TextEncoder.encode_to_string(&metrics.registry.gather())
}

fn register<M: Collector + Clone + 'static>(registry: &Registry, metric: M) -> Result<M> {
    registry.register(Box::new(metric.clone()))?;
    Ok(metric)
}

//! Counters, in Prometheus's text format.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use signal::Refusal;

use crate::{Shared, lock};

#[derive(Default)]
pub struct Metrics {
    entries: AtomicU64,
    relayed_messages: AtomicU64,
    relayed_bytes: AtomicU64,
    refusals: Mutex<BTreeMap<&'static str, u64>>,
}

impl Metrics {
    pub fn count_entry(&self) {
        self.entries.fetch_add(1, Relaxed);
    }

    pub fn count_relayed(&self, bytes: usize) {
        self.relayed_messages.fetch_add(1, Relaxed);
        self.relayed_bytes.fetch_add(bytes as u64, Relaxed);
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
        *lock(&self.refusals).entry(reason).or_default() += 1;
    }
}

pub fn render(shared: &Shared) -> String {
    let Shared { metrics, limiter, cluster, .. } = shared;
    let mut series = vec![
        ("sockets", "Open WebSockets.", limiter.sockets().into()),
        ("lobbies", "Lobbies whose code is valid.", limiter.lobbies().into()),
        ("entries_total", "Seats taken.", metrics.entries.load(Relaxed)),
        ("relayed_messages_total", "Messages passed on.", metrics.relayed_messages.load(Relaxed)),
        ("relayed_bytes_total", "Payload passed on.", metrics.relayed_bytes.load(Relaxed)),
    ];
    if let Some(cluster) = cluster {
        series.push((
            "nats_connected",
            "Whether NATS is reachable.",
            cluster.is_connected().into(),
        ));
    }

    let mut text = String::new();
    for (name, help, value) in series {
        let _ = writeln!(text, "{}stb_{name} {value}", preamble(name, help));
    }
    text += &preamble("refusals_total", "Connections turned away or cut off.");
    for (reason, count) in lock(&metrics.refusals).iter() {
        let _ = writeln!(text, "stb_refusals_total{{reason=\"{reason}\"}} {count}");
    }
    text
}

fn preamble(name: &str, help: &str) -> String {
    let kind = if name.ends_with("_total") { "counter" } else { "gauge" };
    format!("# HELP stb_{name} {help}\n# TYPE stb_{name} {kind}\n")
}

//! Notices a connection that has died without a word, as they do when a phone changes network.

use crate::Millis;

const PING_INTERVAL: Millis = signal::bluetooth::PING_SECONDS as Millis * 1000;
const PING_TIMEOUT: Millis = 7_000;

/// Silence counts from a ping and not from the last message, because the timers of a hidden page
/// may stand still for a minute.
#[derive(Default)]
pub struct Heartbeat {
    next_ping: Millis,
    unanswered_since: Option<Millis>,
}

impl Heartbeat {
    pub fn heard(&mut self) {
        self.unanswered_since = None;
    }

    pub fn ping_now(&mut self) {
        self.next_ping = 0;
    }

    /// Whether to ping now. If so, the ping counts as sent.
    pub fn take_ping(&mut self, now: Millis) -> bool {
        let due = now >= self.next_ping;
        if due {
            self.next_ping = now + PING_INTERVAL;
            self.unanswered_since.get_or_insert(now);
        }
        due
    }

    pub fn is_lost(&self, now: Millis) -> bool {
        self.unanswered_since.is_some_and(|since| now >= since + PING_TIMEOUT)
    }
}

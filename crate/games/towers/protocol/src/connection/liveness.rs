//! Whether the other phone is there, and when to send a heartbeat.
//!
//! Every packet has a serial number and echoes the last one received. Only a new echo counts as a
//! sign of life: it proves that the transport works both ways, and a replayed packet cannot give one.

use crate::Millis;

/// The pause between packets on an idle, working transport.
const HEARTBEAT: Millis = 2_000;
/// The pause between packets while an answer is awaited.
const PROBE: Millis = 1_000;
/// After this much silence the peer is away, even if the transport has not noticed.
pub const AWAY_AFTER: Millis = 8_000;
/// A longer gap between two readings of the clock means that this phone was the one asleep.
const LONGEST_WAKING_GAP: Millis = 3_000;
/// A silence that the peer may have taken for two minutes. It is under half of that, because a
/// transport that works one way gives one side a sign of life that the other does not get.
const LONG_SILENCE: Millis = 45_000;

#[derive(Clone, Default)]
pub struct Liveness {
    pub is_connected: bool,
    /// The peer wants a packet now.
    pub answer_due: bool,
    /// The next packet asks the same of the peer.
    pub wants_answer: bool,
    /// The serial number of the last packet received.
    pub heard: u32,
    /// Time spent awake without a sign of life.
    pub waited: Millis,
    /// Time without a sign of life, the time asleep included.
    silence: Millis,
    /// The last serial number sent during a long silence that the peer has not yet let pass.
    missed_until: Option<u32>,
    /// A sign of life has come over this transport.
    is_proven: bool,
    /// A sign of life has come since this was last cleared.
    pub has_heard: bool,
    sent: u32,
    echoed: u32,
    since_sending: Millis,
    now: Option<Millis>,
}

impl Liveness {
    /// Reads the clock, which may jump either way. Returns the times awake and asleep since the last
    /// reading.
    pub fn advance(&mut self, now: Millis) -> (Millis, Millis) {
        let gap = now.saturating_sub(self.now.replace(now).unwrap_or(now));
        let awake = gap.min(LONGEST_WAKING_GAP);
        self.add_silence(gap);
        self.waited += awake;
        self.since_sending += awake;
        (awake, gap - awake)
    }

    pub fn add_silence(&mut self, time: Millis) {
        self.silence = self.silence.saturating_add(time);
        if self.silence >= LONG_SILENCE {
            self.note_absence();
        }
    }

    pub fn note_absence(&mut self) {
        self.missed_until = Some(self.sent);
    }

    /// The peer had nothing more to say when it had heard the packet `echo`. Packets that waited
    /// while this phone slept echo older ones, and do not count.
    pub fn note_all_said(&mut self, echo: u32) {
        self.missed_until.take_if(|&mut until| echo > until);
    }

    /// Whether an honest peer could have claimed the win for this phone's absence.
    pub fn was_missed(&self) -> bool {
        self.missed_until.is_some()
    }

    pub fn set_connected(&mut self, is_up: bool) {
        self.is_connected = is_up;
        self.is_proven = false;
        self.since_sending = HEARTBEAT;
    }

    pub fn is_present(&self) -> bool {
        self.is_proven && self.waited < AWAY_AFTER
    }

    /// Notes a packet from the peer, and tells whether it is a sign of life.
    pub fn hear(&mut self, serial: u32, echo: u32) -> bool {
        self.heard = serial;
        let is_new = self.echoed < echo && echo <= self.sent;
        if is_new {
            self.echoed = echo;
            self.is_proven = self.is_connected;
            self.has_heard = true;
            self.silence = 0;
            self.waited = 0;
        }
        is_new
    }

    /// Whether a heartbeat is due. If so, the next pause starts.
    pub fn take_heartbeat(&mut self, awaits_answer: bool) -> bool {
        let is_due = self.since_sending >= if awaits_answer { PROBE } else { HEARTBEAT };
        if is_due {
            self.since_sending = 0;
        }
        is_due
    }

    /// Notes that something is being sent, and gives it a serial number.
    pub fn next_serial(&mut self) -> u32 {
        self.since_sending = 0;
        self.answer_due = false;
        self.sent += 1;
        self.sent
    }
}

//! An ordered stream of bytes each way, over a transport that loses, repeats and reorders packets.
//!
//! Nothing is resent on a timer. A segment counts as lost only when a later packet is known to have
//! arrived without it, so a slow transport is never handed the same bytes twice.

use serde::{Deserialize, Serialize};

use crate::Fault;
use crate::wire::{MAX_MESSAGE, MAX_SEGMENT, Segment};

/// The most bytes in flight at once. Heartbeats queue behind them, so even the slowest radio
/// must carry this many well within `AWAY_AFTER`.
const WINDOW: usize = 3 * MAX_SEGMENT;
const LENGTH_PREFIX: usize = 2;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Stream {
    /// How many of our bytes the peer has acked, and so saved.
    acknowledged: u64,
    /// Our bytes after those.
    outgoing: Vec<u8>,
    /// How many of the peer's bytes have arrived.
    received: u64,
    /// The last of those, which do not yet make a whole message.
    incoming: Vec<u8>,
    #[serde(skip)]
    in_flight: Vec<Flight>,
}

#[derive(Clone)]
struct Flight {
    serial: u32,
    end: u64,
}

impl Stream {
    pub fn write(&mut self, message: &[u8]) {
        self.outgoing.extend((message.len() as u16).to_le_bytes());
        self.outgoing.extend(message);
    }

    /// Takes the next whole message that has arrived.
    pub fn read(&mut self) -> Result<Option<Vec<u8>>, Fault> {
        let Some(&prefix) = self.incoming.first_chunk() else { return Ok(None) };
        let length = usize::from(u16::from_le_bytes(prefix));
        if length > MAX_MESSAGE {
            return Err(Fault::Oversized);
        }
        let end = LENGTH_PREFIX + length;
        let Some(message) = self.incoming.get(LENGTH_PREFIX..end) else { return Ok(None) };
        let message = message.to_vec();
        self.incoming.drain(..end);
        Ok(Some(message))
    }

    /// Whether the peer has saved all that was written.
    pub fn is_delivered(&self) -> bool {
        self.outgoing.is_empty()
    }

    pub fn is_acked_by(&self, segment: &Segment) -> bool {
        self.is_delivered() && segment.ack == self.acknowledged
    }

    pub fn has_more_to_send(&self) -> bool {
        self.sent() < self.outgoing.len().min(WINDOW)
    }

    /// The segment for the packet with this serial number. Without data, it is only an ack.
    pub fn segment(&mut self, serial: u32, with_data: bool) -> Segment {
        let skip = self.sent();
        let room = if with_data && self.has_more_to_send() { MAX_SEGMENT } else { 0 };
        let end = self.outgoing.len().min(skip + room);
        if end > skip {
            self.in_flight.push(Flight { serial, end: self.acknowledged + end as u64 });
        }
        let data = self.outgoing[skip..end].to_vec();
        Segment { ack: self.received, base: self.acknowledged, skip: skip as u16, data }
    }

    /// Whether the peer remembers more of the conversation than we do.
    pub fn is_behind(&self, segment: &Segment) -> bool {
        segment.ack > self.written() || segment.base > self.received
    }

    /// Takes in a segment that we are not behind, and tells whether it brought new bytes.
    pub fn accept(&mut self, segment: &Segment, new_echo: Option<u32>) -> bool {
        self.acknowledge(segment.ack);
        if self.in_flight.first().is_some_and(|oldest| new_echo >= Some(oldest.serial)) {
            self.in_flight.clear();
        }
        let known = self.received.checked_sub(segment.base + u64::from(segment.skip));
        let new = known.and_then(|known| segment.data.get(usize::try_from(known).ok()?..));
        let new = new.unwrap_or_default();
        self.incoming.extend(new);
        self.received += new.len() as u64;
        !new.is_empty()
    }

    /// The peer has saved our bytes up to `end`.
    pub fn acknowledge(&mut self, end: u64) {
        let end = end.clamp(self.acknowledged, self.written());
        self.outgoing.drain(..(end - self.acknowledged) as usize);
        self.acknowledged = end;
        self.in_flight.retain(|flight| flight.end > end);
    }

    pub fn acknowledged(&self) -> u64 {
        self.acknowledged
    }

    pub fn written(&self) -> u64 {
        self.acknowledged + self.outgoing.len() as u64
    }

    /// Those of our bytes from `start` to `end` that have not been acked, for a letter.
    pub fn piece(&self, start: u64, end: u64) -> Segment {
        let end = end.clamp(self.acknowledged, self.written());
        let base = start.clamp(self.acknowledged, end);
        let range = (base - self.acknowledged) as usize..(end - self.acknowledged) as usize;
        Segment { ack: self.received, base, skip: 0, data: self.outgoing[range].to_vec() }
    }

    /// How many bytes have been written and received in all.
    pub fn length(&self) -> u64 {
        self.written() + self.received
    }

    /// Whether a saved stream's counts leave room to go on counting.
    pub fn is_plausible(&self) -> bool {
        self.acknowledged.max(self.received) <= u32::MAX.into()
    }

    /// How many of the outgoing bytes are in flight.
    fn sent(&self) -> usize {
        self.in_flight.last().map_or(0, |flight| (flight.end - self.acknowledged) as usize)
    }
}

//! The hub's GATT service, and how messages are cut into frames that fit a radio packet.
//!
//! 1. Write a [`Token`](crate::Token) to [`SEAT`], then read [`SEAT`] for a [`SeatInfo`].
//! 2. Subscribe to [`DOWN`] of that seat.
//! 3. Send `Ping` now and every [`PING_SECONDS`]. The first one makes the phone present.
//!
//! From then on the hub behaves like the server: [`UP`] takes the [`frames`] of `Relay`, `Ping` and
//! `Leave`, and [`DOWN`] gives those of `Relay`, `Pong`, `PeerJoined`, `PeerAway` and `PeerLeft`.
//! A failed write means that the seat is lost: start again from the first step.

use crate::MAX_MESSAGE;

pub const SERVICE: &str = "7b0e0001-5c1d-4f6a-9b3e-2d8a41c7e5f0";
/// Write with response, and read.
pub const SEAT: &str = "7b0e0002-5c1d-4f6a-9b3e-2d8a41c7e5f0";
/// Write with response.
pub const UP: &str = "7b0e0003-5c1d-4f6a-9b3e-2d8a41c7e5f0";
/// Notify. One for each seat, because BlueZ notifies every subscriber of a characteristic.
pub const DOWN: [&str; 2] =
    ["7b0e0004-5c1d-4f6a-9b3e-2d8a41c7e5f0", "7b0e0005-5c1d-4f6a-9b3e-2d8a41c7e5f0"];

pub const PING_SECONDS: u32 = 5;

/// What the smallest MTU, 23, leaves for a value.
pub const MIN_FRAME: usize = 20;
/// What one link-layer packet carries at most.
pub const MAX_FRAME: usize = 244;

// A frame's first byte holds two flags and the frame's place in its message, which reveals a gap.
const FIRST: u8 = 0x80;
const LAST: u8 = 0x40;
const INDEX: u8 = 0x3f;

const NO_SEAT: u8 = 0xff;

/// The value of [`SEAT`], as the phone that reads it sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeatInfo {
    /// The hub's [`VERSION`](crate::VERSION).
    pub version: u8,
    /// An index into [`DOWN`], or none when the table is full. It says nothing of who hosts.
    pub seat: Option<usize>,
    /// The longest frame that this phone may write. A page cannot see its MTU.
    pub frame_size: usize,
}

impl SeatInfo {
    pub fn encode(self) -> [u8; 3] {
        let seat = self.seat.map_or(NO_SEAT, |seat| seat as u8);
        [self.version, seat, self.frame_size.min(MAX_FRAME) as u8]
    }

    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let &[version, seat, frame_size] = bytes.first_chunk()?;
        let seat = Some(usize::from(seat)).filter(|&seat| seat < DOWN.len());
        Some(Self { version, seat, frame_size: frame_size.into() })
    }
}

/// Cuts an encoded message, which is never empty, into frames of at most `frame_size` bytes.
pub fn frames(message: &[u8], frame_size: usize) -> impl Iterator<Item = Vec<u8>> {
    let pieces = message.chunks(frame_size.clamp(MIN_FRAME, MAX_FRAME) - 1);
    let count = pieces.len();
    pieces.enumerate().map(move |(index, piece)| {
        let first = if index == 0 { FIRST } else { 0 };
        let last = if index + 1 == count { LAST } else { 0 };
        [&[first | last | index as u8 & INDEX], piece].concat()
    })
}

/// Puts frames back together. A message with a frame missing, or over the limit, is dropped whole.
#[derive(Debug, Default)]
pub struct Reassembler {
    message: Vec<u8>,
    /// None between messages.
    next_index: Option<u8>,
}

impl Reassembler {
    /// Returns the message that this frame completes.
    pub fn push(&mut self, frame: &[u8]) -> Option<Vec<u8>> {
        let (&header, piece) = frame.split_first()?;
        if header & FIRST != 0 {
            *self = Self { message: Vec::new(), next_index: Some(0) };
        }
        let index = header & INDEX;
        if self.next_index != Some(index) || self.message.len() + piece.len() > MAX_MESSAGE {
            *self = Self::default();
            return None;
        }
        self.message.extend_from_slice(piece);
        self.next_index = Some((index + 1) & INDEX);
        (header & LAST != 0).then(|| std::mem::take(self).message)
    }
}

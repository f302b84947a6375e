//! A letter is a numbered piece of the same stream that live packets carry. So a message may go
//! either way or both, and still arrives once and in order.

use serde::{Deserialize, Serialize};
use signal::mail::{Mail, Time};

use crate::cipher::PublicKey;
use crate::connection::Stream;
use crate::wire::Segment;

/// The most stream bytes in a letter, and the most letters in a post. Both fit the server's limits.
const LETTER_BYTES: u64 = 8 * 1024;
const POST_BYTES: usize = 48 * 1024;
const POST_LETTERS: usize = 200;

/// A letter as the server has it, behind the protocol's version.
#[derive(Serialize, Deserialize)]
pub struct Envelope {
    /// In the first letter of a guest who came by invitation, as its half of the key exchange.
    pub sender: Option<PublicKey>,
    /// The letter's number and a packet's body, encrypted.
    pub contents: Vec<u8>,
}

/// What the server says of a letter.
#[derive(Clone, Copy)]
pub struct Arrival {
    pub time: Time,
    /// Our resignation or claim reached the server before it.
    pub follows_our_stop: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Letters {
    /// The number of the first of our letters that the peer may lack.
    pub first: u32,
    /// Where in the stream that one and the later ones end.
    ends: Vec<u64>,
    /// How much of the stream has been put into letters.
    covered: u64,
    /// The letter that holds our resignation or claim.
    pub stop: Option<u32>,
    /// The letter that says why this phone has stopped the duel.
    pub abort: Option<u32>,
    /// We have saved the peer's letters below this number.
    pub read: u32,
    /// How many of our letters, and of theirs as read, the server last knew of.
    known_to_server: (u32, u32),
}

impl Letters {
    /// The number of our next letter.
    pub fn next(&self) -> u32 {
        self.first.saturating_add(self.ends.len() as u32)
    }

    pub fn covers(&self, stream: &Stream) -> bool {
        self.covered >= stream.written()
    }

    /// Whether the server has all our letters.
    pub fn are_posted(&self) -> bool {
        self.known_to_server.0 >= self.next()
    }

    /// Whether the server knows how far we have read.
    pub fn is_read_reported(&self) -> bool {
        self.known_to_server.1 >= self.read
    }

    /// Puts the rest of the stream into letters. What has been delivered live makes an empty one,
    /// which still starts the opponent's clock.
    pub fn cover(&mut self, stream: &Stream) {
        while !self.covers(stream) {
            let start = self.covered.max(stream.acknowledged());
            self.covered = stream.written().min(start + LETTER_BYTES);
            self.ends.push(self.covered);
        }
        let delivered = self.ends.iter().take_while(|&&end| end <= stream.acknowledged()).count();
        self.forget(delivered.min(self.ends.len().saturating_sub(1)));
    }

    pub fn add_abort(&mut self) {
        if self.abort.is_none() {
            self.abort = Some(self.next());
            self.ends.push(self.covered);
        }
    }

    /// The letters to post, from [`Self::first`] on.
    pub fn segments(&self, stream: &Stream) -> Vec<Segment> {
        let (mut start, mut bytes, mut segments) = (0, 0, Vec::new());
        for &end in self.ends.iter().take(POST_LETTERS) {
            let segment = stream.piece(std::mem::replace(&mut start, end), end);
            bytes += segment.data.len();
            if bytes > POST_BYTES {
                break;
            }
            segments.push(segment);
        }
        segments
    }

    /// Whether the server remembers more of this phone's part than the phone does.
    pub fn is_behind(&self, mail: &Mail) -> bool {
        mail.mine.sent > self.next() || mail.mine.read > self.read
    }

    /// Takes the letters that the peer has read as acked. `true` says that the server has
    /// confirmed a letter for the first time since it last lacked one.
    pub fn note(&mut self, mail: &Mail, stream: &mut Stream) -> bool {
        let read = self.ends.len().min(mail.theirs.read.saturating_sub(self.first) as usize);
        if let Some(&end) = self.ends[..read].last() {
            stream.acknowledge(end);
        }
        self.forget(read);
        let before = std::mem::replace(&mut self.known_to_server, (mail.mine.sent, mail.mine.read));
        mail.mine.sent > before.0
    }

    fn forget(&mut self, count: usize) {
        self.ends.drain(..count);
        self.first = self.first.saturating_add(count as u32);
    }
}

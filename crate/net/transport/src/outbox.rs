//! Messages waiting for a Bluetooth connection, which may take only a few hundred bytes a second.

use std::collections::VecDeque;

const MAX_BYTES: usize = 2 * signal::MAX_MESSAGE;

#[derive(Default)]
pub struct Outbox {
    /// The first is being written.
    messages: VecDeque<Vec<u8>>,
}

impl Outbox {
    /// Drops a message that is already waiting: resending must not outrun a slow radio.
    pub fn push(&mut self, message: Vec<u8>) {
        let waiting: usize = self.messages.iter().map(Vec::len).sum();
        if waiting + message.len() <= MAX_BYTES && !self.messages.contains(&message) {
            self.messages.push_back(message);
        }
    }

    pub fn first(&self) -> Option<Vec<u8>> {
        self.messages.front().cloned()
    }

    pub fn finish_first(&mut self) {
        self.messages.pop_front();
    }
}

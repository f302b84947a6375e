//! Requests to the game's own server, each one HTTP `POST`. They need no transport.

use crate::{Context, Effect, Frame};

const FIRST_DELAY_MILLIS: u64 = 1000;
const LONGEST_DELAY_MILLIS: u64 = 30_000;

/// Pairs a [`Response`] with its [`Post`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RequestId(pub u32);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Post {
    pub id: RequestId,
    /// Relative to the server that `config.json` names, or else to the site.
    pub path: &'static str,
    pub body: Vec<u8>,
    pub timeout_millis: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Response {
    pub id: RequestId,
    /// Whatever the status was. `None` if nothing came in time.
    pub body: Option<Vec<u8>>,
    /// The server is not this site, but one that `config.json` names.
    pub is_foreign: bool,
}

impl Context {
    /// The request leaves once the changes stored before it are written. Unless it is cancelled,
    /// one [`Event::Response`](crate::Event::Response) answers it.
    pub fn post(&mut self, path: &'static str, body: Vec<u8>, timeout_millis: u32) -> RequestId {
        self.last_request.0 += 1;
        self.request(Effect::Post(Post { id: self.last_request, path, body, timeout_millis }));
        self.last_request
    }

    /// The server may have had the request all the same.
    pub fn cancel(&mut self, id: RequestId) {
        self.request(Effect::Cancel(id));
    }
}

/// Exponential backoff. The default has had no failure.
#[derive(Clone, Copy, Debug, Default)]
pub struct Backoff {
    delay: u64,
    retry_at: u64,
}

impl Backoff {
    pub fn fail(&mut self, now: u64) {
        self.delay = (self.delay * 2).clamp(FIRST_DELAY_MILLIS, LONGEST_DELAY_MILLIS);
        self.retry_at = now + self.delay;
    }

    pub fn is_due(&self, now: u64) -> bool {
        now >= self.retry_at
    }

    /// Wakes the game for the next try.
    pub fn remind(&self, frame: &mut Frame) {
        if !self.is_due(frame.now()) {
            frame.wake_at(self.retry_at);
        }
    }
}

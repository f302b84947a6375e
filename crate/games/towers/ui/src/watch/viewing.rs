//! Carries a [`Spectator`] over HTTP, for as long as its screen is open and the page is visible.

use crate::words::{online, watch as w};
use kit::http::{Backoff, RequestId};
use kit::{Context, Event, Frame, Text};
use signal::Code;
use signal::watch::{PATH, Refusal, Reply, WAIT_SECONDS};
use towers_protocol::Spectator;

const POLL_TIMEOUT_MILLIS: u32 = WAIT_SECONDS as u32 * 1000 + super::TIMEOUT_MILLIS;

pub struct Viewing {
    pub code: Code,
    pub spectator: Spectator,
    /// Counts the updates, so that the screen can tell that one has come.
    pub updates: u32,
    /// Why the last request brought none.
    pub trouble: Option<Text>,
    request: Option<RequestId>,
    backoff: Backoff,
    is_hidden: bool,
}

impl Viewing {
    pub fn new(code: Code, cx: &mut Context) -> Self {
        Self {
            code,
            spectator: Spectator::new(code, cx.random()),
            updates: 0,
            trouble: None,
            request: None,
            backoff: Backoff::default(),
            is_hidden: false,
        }
    }

    pub fn listen(&mut self, event: &Event, cx: &mut Context) {
        match event {
            Event::Hidden if !self.is_hidden => self.leave(cx),
            Event::Shown | Event::Key(_) | Event::Activate(..) if self.is_hidden => {
                (self.is_hidden, self.backoff) = Default::default();
            }
            _ => {}
        }
        let trouble = match super::answer_to(&mut self.request, event) {
            None => return,
            Some(Some(Ok(Reply::Update(update)))) => {
                self.spectator.receive(update);
                self.updates += 1;
                (self.trouble, self.backoff) = Default::default();
                return;
            }
            Some(Some(Err(Refusal::SwitchedOff))) => w::SERVER_REFUSES,
            Some(Some(Err(Refusal::NoFeed))) => w::NO_FEED,
            Some(Some(Err(Refusal::Full))) => w::FULL,
            Some(Some(Err(Refusal::Version { .. }))) => online::VERSION,
            Some(Some(Err(Refusal::TooManyGuesses))) => online::TOO_MANY_GUESSES,
            Some(Some(_)) => online::SERVER_BUSY,
            Some(None) => w::NO_SERVER,
        };
        self.trouble = Some(trouble);
        self.backoff.fail(cx.now());
    }

    pub fn send_if_due(&mut self, cx: &mut Context) {
        if self.request.is_none() && !self.is_hidden && self.backoff.is_due(cx.now()) {
            let body = self.spectator.request().encode();
            self.request = Some(cx.post(PATH, body, POLL_TIMEOUT_MILLIS));
        }
    }

    /// Stops being counted.
    pub fn leave(&mut self, cx: &mut Context) {
        self.is_hidden = true;
        if let Some(request) = self.request.take() {
            cx.cancel(request);
            super::send(&self.spectator.leave(), cx);
        }
    }

    pub fn remind(&self, frame: &mut Frame) {
        self.backoff.remind(frame);
    }
}

//! Pairing with no server: the players carry the offer and the answer between their phones.
//!
//! A new connection costs them another exchange of codes. So one that has fallen silent is kept,
//! and revived, until its successor has opened.

mod exchange;

use signal::Seat;

use self::exchange::Exchange;
use crate::io::{Context, Incoming};
use crate::rtc::RtcConnection;
use crate::{Id, RtcInput};

pub struct Swap {
    pub exchange: Exchange,
    /// What the last finished exchange led to.
    established: Option<RtcConnection>,
}

impl Swap {
    pub fn new(seat: Seat) -> Self {
        Self { exchange: Exchange::new(seat), established: None }
    }

    pub fn is_up(&self) -> bool {
        self.established.as_ref().is_some_and(RtcConnection::is_up)
    }

    /// There is no connection that could come back by itself.
    pub fn is_dead(&self) -> bool {
        self.established.as_ref().is_none_or(RtcConnection::is_beyond_revival)
    }

    pub fn owns(&self, id: Id) -> bool {
        self.exchange.owns(id) || self.established.as_ref().is_some_and(|rtc| rtc.id == id)
    }

    pub fn send(&self, message: &[u8], context: &mut Context) {
        if let Some(rtc) = &self.established {
            rtc.send(message, context);
        }
    }

    pub fn on_rtc(&mut self, id: Id, input: RtcInput, context: &mut Context) -> Option<Incoming> {
        if self.exchange.owns(id) {
            let opened = self.exchange.on_rtc(input, context)?;
            self.replace_established(Some(opened), context);
            return Some(Incoming::Renewed);
        }
        if matches!(input, RtcInput::Ended) {
            self.replace_established(None, context);
        }
        let rtc = self.established.as_mut()?;
        let was_silent = rtc.is_silent();
        let message = rtc.handle(input, context);
        if was_silent && rtc.is_up() {
            self.exchange.cancel_unless_answered(context);
        }
        message.map(Incoming::Message)
    }

    pub fn tick(&mut self, context: &mut Context) {
        if let Some(rtc) = &mut self.established {
            rtc.tick(context);
        }
        self.exchange.tick(context);
    }

    pub fn wake(&mut self) {
        if let Some(rtc) = &mut self.established {
            rtc.wake();
        }
    }

    pub fn close(&mut self, context: &mut Context) {
        self.exchange.cancel(context);
        self.replace_established(None, context);
    }

    fn replace_established(&mut self, next: Option<RtcConnection>, context: &mut Context) {
        if let Some(earlier) = std::mem::replace(&mut self.established, next) {
            earlier.close(context);
        }
    }
}

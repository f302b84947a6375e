//! Carries one duel's [`Publisher`] over HTTP.

use crate::store::Store;
use kit::http::RequestId;
use kit::{Context, Event};
use signal::Code;
use towers_protocol::{Duel, Publisher};

pub struct Broadcast {
    /// Its id.
    pub duel: u64,
    pub publisher: Publisher,
    request: Option<RequestId>,
}

impl Broadcast {
    pub fn new(duel: &Duel, store: &mut Store, cx: &mut Context) -> Option<Self> {
        let now = cx.now();
        let publisher = Publisher::new(duel, || store.persona(cx), now)?;
        Some(Self { duel: duel.id(), publisher, request: None })
    }

    pub fn listen(&mut self, event: &Event, cx: &Context) {
        if let Some(answer) = super::answer_to(&mut self.request, event) {
            self.publisher.receive(answer, cx.now());
        }
    }

    pub fn send_if_due(&mut self, cx: &mut Context) {
        if let Some(request) = self.publisher.request(cx.now()) {
            self.request = Some(super::send(&request, cx));
        }
    }

    /// A challenge is given once, and the server is told to forget it.
    pub fn take_challenge(&mut self, cx: &mut Context) -> Option<Code> {
        let invitation = self.publisher.challenge()?;
        self.publisher.decline_challenges();
        self.send_if_due(cx);
        Some(invitation)
    }
}

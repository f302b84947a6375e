//! The way in: begins and ends sessions as the game asks, and passes the rest to the current one.

use kit::link::LinkRequest;
use rand_chacha::ChaCha8Rng;
use rand_core::SeedableRng;
use signal::Seat;

use crate::io::Context;
use crate::page::View;
use crate::session::Session;
use crate::{Action, Input, Millis, Site};

pub struct Switchboard {
    context: Context,
    /// None until the game asks for something, and after it closes the link.
    session: Option<Session>,
    /// What the page was last told.
    view: Option<View>,
}

impl Switchboard {
    /// The seed must be secret: lobbies' secrets and seats' tokens come from it.
    pub fn new(site: Site, seed: [u8; 32]) -> Self {
        let random = ChaCha8Rng::from_seed(seed);
        let context = Context { now: 0, site, random, actions: Vec::new() };
        Self { context, session: None, view: None }
    }

    pub fn is_idle(&self) -> bool {
        self.session.is_none()
    }

    pub fn handle(&mut self, input: Input, now: Millis) -> Vec<Action> {
        self.context.now = now;
        if let Input::Request(request) = &input {
            self.choose_session(request);
        }
        if let Some(session) = &mut self.session {
            session.handle(input, &mut self.context);
        }
        let view = self.session.as_ref().and_then(|session| session.view(&self.context));
        if view != self.view {
            self.context.act(Action::Page(view.clone()));
            self.view = view;
        }
        std::mem::take(&mut self.context.actions)
    }

    /// Ends the session that a request cannot be part of, and begins the one that it needs.
    fn choose_session(&mut self, request: &LinkRequest) {
        let current = self.session.as_ref();
        let seat = match *request {
            LinkRequest::Send(_) => return,
            LinkRequest::Close => None,
            LinkRequest::Host | LinkRequest::Meet { host: true, .. } => Some(Seat::Host),
            LinkRequest::Prepare | LinkRequest::Join(_) | LinkRequest::Meet { .. } => {
                Some(Seat::Guest)
            }
            LinkRequest::Bluetooth | LinkRequest::SwapCodes | LinkRequest::Scan => {
                Some(current.map_or(Seat::Guest, |session| session.seat))
            }
        };
        let starts_afresh = match request {
            LinkRequest::Host => true,
            LinkRequest::Prepare | LinkRequest::Join(_) => current.is_some_and(Session::is_playing),
            _ => false,
        };
        let stale = |session: &mut Session| starts_afresh || Some(session.seat) != seat;
        if let Some(mut session) = self.session.take_if(stale) {
            session.close(&mut self.context);
        }
        if let (None, Some(seat)) = (&self.session, seat) {
            self.session = Some(Session::new(seat));
        }
    }
}

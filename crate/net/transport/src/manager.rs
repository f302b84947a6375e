//! Begins and ends sessions as the game asks, and passes the rest to the current one.

use kit::transport::TransportRequest;
use rand_chacha::ChaCha8Rng;
use rand_core::SeedableRng;
use signal::Seat;

use crate::io::Context;
use crate::pairing_state::PairingState;
use crate::session::Session;
use crate::{Action, Input, Millis, Site};

pub struct TransportManager {
    context: Context,
    /// None until the game asks for something, and after it closes the connection.
    session: Option<Session>,
    /// What the page was last told.
    pairing: Option<PairingState>,
}

impl TransportManager {
    /// The seed must be secret: lobbies' secrets and seats' tokens come from it.
    pub fn new(site: Site, seed: [u8; 32]) -> Self {
        let random = ChaCha8Rng::from_seed(seed);
        let context = Context { now: 0, site, random, actions: Vec::new() };
        Self { context, session: None, pairing: None }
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
        let pairing =
            self.session.as_ref().and_then(|session| session.pairing_state(&self.context));
        if pairing != self.pairing {
            self.context.act(Action::Page(pairing.clone()));
            self.pairing = pairing;
        }
        std::mem::take(&mut self.context.actions)
    }

    /// Ends the session that a request cannot be part of, and begins the one that it needs.
    fn choose_session(&mut self, request: &TransportRequest) {
        let current = self.session.as_ref();
        let seat = match *request {
            TransportRequest::Send(_) => return,
            TransportRequest::Close => None,
            TransportRequest::Host | TransportRequest::Meet { host: true, .. } => Some(Seat::Host),
            TransportRequest::Prepare
            | TransportRequest::Join(_)
            | TransportRequest::Meet { .. } => Some(Seat::Guest),
            TransportRequest::Bluetooth | TransportRequest::SwapCodes | TransportRequest::Scan => {
                Some(current.map_or(Seat::Guest, |session| session.seat))
            }
        };
        let starts_afresh = match request {
            TransportRequest::Host => true,
            TransportRequest::Prepare | TransportRequest::Join(_) => {
                current.is_some_and(Session::is_playing)
            }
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

//! Begins and ends sessions as the game asks, and passes the rest to the current one.

use kit::transport::{QueueRequest, TransportEvent, TransportRequest};
use signal::Seat;

use crate::io::{Context, Entropy};
use crate::pairing_state::PairingState;
use crate::search::Search;
use crate::session::Session;
use crate::stranger::Stranger;
use crate::{Action, Input, Millis, Site, qr};

pub struct TransportManager {
    context: Context,
    /// None until the game asks for something, and after it closes the connection.
    session: Option<Session>,
    /// Takes the place of a session.
    stranger: Option<Stranger>,
    search: Option<Search>,
    /// What the page was last told.
    pairing: Option<PairingState>,
}

impl TransportManager {
    /// The entropy must be unpredictable: lobbies' secrets and seats' tokens come from it.
    pub fn new(site: Site, entropy: Entropy) -> Self {
        let context = Context { now: 0, site, entropy, actions: Vec::new() };
        Self { context, session: None, stranger: None, search: None, pairing: None }
    }

    pub fn is_idle(&self) -> bool {
        self.session.is_none() && self.stranger.is_none() && self.search.is_none()
    }

    pub fn handle(&mut self, input: Input, now: Millis) -> Vec<Action> {
        self.context.now = now;
        if let Input::Request(TransportRequest::Qr(text)) = input {
            return vec![Action::Emit(TransportEvent::Qr { qr: qr::encode(&text), text })];
        }
        self.serve_search(&input);
        if let Input::Request(request) = &input {
            self.choose_stranger(request);
            self.choose_session(request);
        }
        match (&mut self.stranger, &mut self.session) {
            (Some(stranger), _) => stranger.handle(input, &mut self.context),
            (None, Some(session)) => session.handle(input, &mut self.context),
            (None, None) => {}
        }
        let pairing =
            self.session.as_ref().and_then(|session| session.pairing_state(&self.context));
        if pairing != self.pairing {
            self.context.act(Action::Page(pairing.clone()));
            self.pairing = pairing;
        }
        std::mem::take(&mut self.context.actions)
    }

    fn serve_search(&mut self, input: &Input) {
        let context = &mut self.context;
        match (input, &mut self.search) {
            (Input::Request(TransportRequest::Queue(request)), search) => match *request {
                QueueRequest::Enter { pool } => {
                    search.iter_mut().for_each(|earlier| earlier.leave(context));
                    *search = Some(Search::begin(pool, context));
                }
                QueueRequest::Confirm { draw } => {
                    search.iter().for_each(|search| search.confirm(draw, context));
                }
                QueueRequest::Leave => search.iter_mut().for_each(|search| search.leave(context)),
            },
            (Input::Socket(id, input), Some(search)) if search.owns(*id) => {
                search.on_socket(input.clone(), context);
            }
            (Input::Tick, Some(search)) => search.tick(context),
            (Input::Wake, Some(search)) => search.wake(),
            _ => {}
        }
        self.search.take_if(|search| search.is_over());
    }

    /// Only a request for another opponent ends a connection to a stranger. One for another way to
    /// the same opponent is ignored.
    fn choose_stranger(&mut self, request: &TransportRequest) {
        use TransportRequest::{Close, Host, Join, Meet, MeetStranger, Prepare};
        let pass = match *request {
            MeetStranger(pass) => Some(pass),
            Close | Host | Prepare | Join(_) | Meet { .. } => None,
            _ => return,
        };
        if let Some(mut stranger) = self.stranger.take_if(|stranger| Some(stranger.pass) != pass) {
            stranger.close(&mut self.context);
        }
        if let (None, Some(pass)) = (&self.stranger, pass) {
            self.stranger = Some(Stranger::meet(pass, &mut self.context));
        }
    }

    /// Ends the session that a request cannot be part of, and begins the one that it needs.
    fn choose_session(&mut self, request: &TransportRequest) {
        let current = self.session.as_ref();
        let seat = match *request {
            _ if self.stranger.is_some() => None,
            TransportRequest::Send(_) | TransportRequest::Qr(_) | TransportRequest::Queue(_) => {
                return;
            }
            TransportRequest::Close | TransportRequest::MeetStranger(_) => None,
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

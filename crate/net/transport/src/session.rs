//! One seat's search for its peer: tries every transport at once, and uses the best.

use kit::transport::{MAX_MESSAGE, TransportEvent, TransportKind, TransportRequest, Trouble};
use signal::{Code, Seat, Secret, ToServer};

use crate::hub::Hub;
use crate::io::{Context, Incoming};
use crate::online::Online;
use crate::pairing_code::{CodeError, PairingCode};
use crate::pairing_state::{Choice, Notice, PairingState, PairingStep};
use crate::swap::Swap;
use crate::{Input, storage};

/// Best first. Both phones rank them alike, so they settle on the same one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Transport {
    Hub,
    Swap,
    Online,
}

/// Why the pairing page is up.
#[derive(Clone, Copy, PartialEq, Eq)]
enum PageReason {
    Asked,
    Scanning,
    /// It opened by itself, and goes the same way if a server turns up.
    NoServer,
}

/// One seat, from looking for an opponent until the connection is closed.
pub struct Session {
    pub seat: Seat,
    online: Online,
    swap: Swap,
    hub: Hub,
    page: Option<PageReason>,
    /// What the game was last told.
    connection: Option<(Transport, TransportKind)>,
    /// The game has been told so since the last connection.
    needs_pairing: bool,
}

impl Session {
    pub fn new(seat: Seat) -> Self {
        Self {
            seat,
            online: Online::new(seat),
            swap: Swap::new(seat),
            hub: Hub::default(),
            page: None,
            connection: None,
            needs_pairing: false,
        }
    }

    pub fn is_playing(&self) -> bool {
        self.online.secret().is_some()
    }

    pub fn handle(&mut self, input: Input, context: &mut Context) {
        let was_stranded = self.is_stranded();
        let incoming = self.dispatch(input, context);
        match (was_stranded, self.is_stranded(), self.page) {
            (false, true, None) if self.connection.is_none() && !self.is_playing() => {
                self.open_page(PageReason::NoServer, context);
            }
            (true, false, Some(PageReason::NoServer)) => self.page = None,
            _ => {}
        }
        self.announce(incoming, context);
        self.watch_swapped_match(context);
    }

    /// Tells the game when a match on swapped codes can only go on by swapping them again.
    fn watch_swapped_match(&mut self, context: &mut Context) {
        let Some(secret) = self.online.secret() else { return };
        if let Some((transport, _)) = self.connection {
            self.needs_pairing = false;
            storage::set_relies_on_swap(secret, transport == Transport::Swap, context);
        } else if !self.needs_pairing
            && self.swap.is_dead()
            && self.online.lacks_server()
            && self.hub.is_off()
            && storage::relies_on_swap(secret, context)
        {
            self.needs_pairing = true;
            context.emit(TransportEvent::PairingNeeded);
        }
    }

    /// Swapping codes is the only way left.
    fn is_stranded(&self) -> bool {
        self.online.never_found_server() && self.hub.is_off()
    }

    fn dispatch(&mut self, input: Input, context: &mut Context) -> Option<(Transport, Incoming)> {
        let from = |transport| move |incoming| (transport, incoming);
        match input {
            Input::Request(request) => self.on_request(request, context),
            Input::Page(choice) => self.on_choice(choice, context),
            Input::Socket(id, input) => {
                return self.online.on_socket(id, input, context).map(from(Transport::Online));
            }
            Input::Rtc(id, input) if self.swap.owns(id) => {
                return self.swap.on_rtc(id, input, context).map(from(Transport::Swap));
            }
            Input::Rtc(id, input) => {
                return self.online.on_rtc(id, input, context).map(from(Transport::Online));
            }
            Input::Hub(input) => {
                return self.hub.handle(input, context).map(from(Transport::Hub));
            }
            Input::Tick => {
                self.online.tick(context);
                self.swap.tick(context);
                self.hub.tick(context);
            }
            Input::Wake => {
                self.online.wake();
                self.swap.wake();
            }
        }
        None
    }

    /// Tells the game of a change of transport before any message that came over the new one.
    fn announce(&mut self, incoming: Option<(Transport, Incoming)>, context: &mut Context) {
        let connection = if self.hub.is_up() {
            Some((Transport::Hub, TransportKind::Bluetooth))
        } else if self.swap.is_up() {
            Some((Transport::Swap, TransportKind::WebRtc))
        } else {
            self.online.connection(context.now).map(|kind| (Transport::Online, kind))
        };
        let incoming = incoming
            .filter(|&(transport, _)| connection.is_some_and(|(best, _)| best == transport));
        if connection != self.connection || matches!(incoming, Some((_, Incoming::Renewed))) {
            self.connection = connection;
            context.emit(
                connection.map_or(TransportEvent::Disconnected, |(_, kind)| {
                    TransportEvent::Connected(kind)
                }),
            );
            match connection {
                Some(_) => self.page = None,
                None => self.online.wake(),
            }
        }
        if let Some((_, Incoming::Message(message))) = incoming {
            context.emit(TransportEvent::Message(message));
        }
    }

    fn on_request(&mut self, request: TransportRequest, context: &mut Context) {
        match request {
            TransportRequest::Host => self.online.host(context),
            TransportRequest::Prepare => self.go_online_anew(context).probe(context),
            TransportRequest::Join(text) => self.join(&text, context),
            TransportRequest::Meet { secret, .. } => self.meet(secret, context),
            TransportRequest::Bluetooth => self.hub.choose(context),
            TransportRequest::SwapCodes => self.open_page(PageReason::Asked, context),
            TransportRequest::Scan => {
                // An earlier reply would show in the camera's place.
                self.swap.exchange.cancel(context);
                self.open_page(PageReason::Scanning, context);
            }
            TransportRequest::Send(message) if message.len() <= MAX_MESSAGE => {
                match self.connection {
                    Some((Transport::Hub, _)) => self.hub.send(&ToServer::Relay(message), context),
                    Some((Transport::Swap, _)) => self.swap.send(&message, context),
                    Some((Transport::Online, _)) => self.online.send(message, context),
                    None => {}
                }
            }
            TransportRequest::Send(_)
            | TransportRequest::Qr(_)
            | TransportRequest::Close
            | TransportRequest::Queue(_)
            | TransportRequest::MeetStranger(_) => {}
        }
    }

    fn go_online_anew(&mut self, context: &mut Context) -> &mut Online {
        self.online.close(context);
        self.online = Online::new(self.seat);
        &mut self.online
    }

    fn join(&mut self, text: &str, context: &mut Context) {
        if let Ok(code) = text.parse() {
            self.go_online_anew(context).join(code, context);
        } else if PairingCode::from_text(text) == Err(CodeError::NotACode) {
            context.report(Trouble::BadCode);
        } else {
            self.open_page(PageReason::Asked, context);
            self.swap.exchange.enter(text, context);
        }
    }

    /// Closes the transports that the opponent did not come by, since a stranger might.
    fn meet(&mut self, secret: Secret, context: &mut Context) {
        if let (Some((transport, _)), false) = (self.connection, self.is_playing()) {
            if transport != Transport::Hub {
                self.hub.close(context);
            }
            if transport != Transport::Swap {
                self.swap.close(context);
            }
            if transport != Transport::Online {
                self.online.leave_lobby(context);
            }
        }
        self.online.meet(secret, context);
    }

    fn open_page(&mut self, page: PageReason, context: &mut Context) {
        if context.site.has_webrtc || page == PageReason::Scanning {
            self.page = Some(page);
            self.swap.exchange.begin(context);
        } else if page == PageReason::Asked {
            context.report(Trouble::NoWebRtc);
        }
    }

    fn on_choice(&mut self, choice: Choice, context: &mut Context) {
        if self.page == Some(PageReason::NoServer) {
            self.page = Some(PageReason::Asked);
        }
        match choice {
            Choice::Entered(text) => match text.parse::<Code>() {
                Ok(code) if self.seat == Seat::Guest && !self.is_playing() => {
                    self.page = None;
                    context.emit(TransportEvent::Scanned(code.to_string()));
                }
                _ => self.swap.exchange.enter(&text, context),
            },
            Choice::Next => self.swap.exchange.set_reading(true),
            Choice::Previous => self.swap.exchange.set_reading(false),
            Choice::Restart => self.swap.exchange.restart(context),
            Choice::Retry => self.swap.exchange.retry(context),
            Choice::Bluetooth => {
                self.page = None;
                self.hub.choose(context);
            }
            Choice::Close => self.page = None,
        }
    }

    pub fn pairing_state(&self, context: &Context) -> Option<PairingState> {
        let page = self.page?;
        let step = match self.swap.exchange.step()? {
            PairingStep::ReadOffer if page == PageReason::Scanning => PairingStep::Scan,
            step => step,
        };
        let unasked = page == PageReason::NoServer;
        let no_hub =
            if context.site.has_bluetooth { self.hub.trouble } else { Some(Trouble::NoBluetooth) };
        Some(PairingState {
            step,
            notice: self.swap.exchange.notice.or(unasked.then_some(Notice::NoServer { no_hub })),
            offers_bluetooth: unasked && context.site.has_bluetooth,
            again: self.is_playing(),
        })
    }

    pub fn close(&mut self, context: &mut Context) {
        self.hub.close(context);
        self.swap.close(context);
        self.online.close(context);
    }
}

//! What the manager hears from the browser, and what it asks of it.

use kit::transport::{TransportEvent, TransportRequest, Trouble};
use signal::{IceServer, Token};

use crate::pairing_state::{Choice, PairingState};

/// A time on a monotonic clock, which setting the phone's clock does not move, or a duration.
pub type Millis = u64;

/// Names one socket or peer connection, so that an abandoned one is not taken for its successor.
pub type Id = u32;

/// Fills a buffer with random bytes.
pub type Entropy = Box<dyn FnMut(&mut [u8])>;

/// What is known of the site and the browser before anything is tried.
#[derive(Clone, Debug, Default)]
pub struct Site {
    /// The page's address, without its query or fragment.
    pub url: String,
    /// The site names a server elsewhere, whose own address is no place to invite anyone to.
    pub borrows_server: bool,
    /// From the site's configuration. Used besides those that a server hands out.
    pub ice_servers: Vec<IceServer>,
    pub has_webrtc: bool,
    pub has_bluetooth: bool,
    /// What [`Action::Store`] last stored in each [`Slot`].
    pub stored: [Option<String>; 5],
}

/// A place in the browser's storage.
#[derive(Clone, Copy, Debug)]
pub enum Slot {
    Host,
    Guest,
    Hub,
    Swap,
    Queue,
}

#[derive(Clone, Debug)]
pub enum Input {
    Request(TransportRequest),
    Socket(Id, SocketInput),
    Rtc(Id, RtcInput),
    Hub(HubInput),
    Page(Choice),
    /// Time has passed. Due a few times a second, unless the manager is idle.
    Tick,
    /// The page is in view again, or the network is back.
    Wake,
}

#[derive(Clone, Debug)]
pub enum SocketInput {
    Opened,
    Received(Vec<u8>),
    Closed,
}

/// About a peer connection and its one data channel.
#[derive(Clone, Debug)]
pub enum RtcInput {
    /// This side's offer or answer, as SDP.
    Described(String),
    /// An address where this side may be reached, as an SDP attribute.
    Candidate(String),
    /// No more candidates will come.
    Gathered,
    Opened,
    Received(Vec<u8>),
    /// The channel closed, or the browser refused a step.
    Ended,
}

#[derive(Clone, Debug)]
pub enum HubInput {
    Chosen,
    Seated,
    Frame(Vec<u8>),
    /// The hub confirmed a write.
    Written,
    Failed(Trouble),
}

#[derive(Clone, Debug)]
pub enum Action {
    Emit(TransportEvent),
    Socket(Id, SocketAction),
    Rtc(Id, RtcAction),
    Hub(HubAction),
    /// Shows the pairing page, or hides it.
    Page(Option<PairingState>),
    /// Stores text that must outlive a reload, or forgets it.
    Store(Slot, Option<String>),
}

#[derive(Clone, Debug)]
pub enum SocketAction {
    Open,
    Send(Vec<u8>),
    Close,
}

#[derive(Clone, Debug)]
pub enum RtcAction {
    /// Answers the offer, or makes one if there is none.
    Start {
        ice_servers: Vec<IceServer>,
        offer: Option<String>,
    },
    TakeAnswer(String),
    TakeCandidate(String),
    Send(Vec<u8>),
    Close,
}

#[derive(Clone, Debug)]
pub enum HubAction {
    Choose,
    /// Connects to the chosen hub afresh and asks for a seat.
    Connect(Token),
    Send(Vec<u8>),
    Disconnect,
}

/// What every part of the manager needs while it handles one input.
pub(crate) struct Context {
    pub now: Millis,
    pub site: Site,
    pub entropy: Entropy,
    pub actions: Vec<Action>,
}

impl Context {
    pub fn act(&mut self, action: Action) {
        self.actions.push(action);
    }

    pub fn emit(&mut self, event: TransportEvent) {
        self.act(Action::Emit(event));
    }

    pub fn report(&mut self, trouble: Trouble) {
        self.emit(TransportEvent::Trouble(trouble));
    }

    pub fn new_id(&mut self) -> Id {
        Id::from_le_bytes(self.random_bytes())
    }

    pub fn random_bytes<const N: usize>(&mut self) -> [u8; N] {
        let mut bytes = [0; N];
        (self.entropy)(&mut bytes);
        bytes
    }
}

/// What one transport has to tell the manager.
pub(crate) enum Incoming {
    Message(Vec<u8>),
    /// The connection is still open, but messages may have been lost or the peer may be another.
    Renewed,
}

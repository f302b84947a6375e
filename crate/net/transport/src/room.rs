//! A seat in one of the server's rooms, taken again whenever the socket is lost.

use signal::queue::News;
use signal::{Door, FromServer, Refusal, ToServer, Welcome};

use crate::heartbeat::Heartbeat;
use crate::io::Context;
use crate::{Action, Id, Millis, SocketAction, SocketInput};

const CONNECT_TIMEOUT: Millis = 8_000;
const FIRST_RETRY: Millis = 250;
const LONGEST_RETRY: Millis = 4_000;
/// A site where no server has ever answered probably has none.
const LONGEST_RETRY_UNANSWERED: Millis = 16_000;

pub struct Room {
    /// None to find out only whether a server answers.
    door: Option<Door>,
    state: RoomState,
    failures: u32,
    has_answered: bool,
    has_peer: bool,
}

enum RoomState {
    Waiting { until: Millis },
    Connecting { socket: Id, deadline: Millis },
    Seated { socket: Id, heartbeat: Heartbeat },
    Closed,
}

pub enum RoomEvent {
    Seated(Welcome),
    /// The room will be tried again unless it is closed.
    Refused(Refusal),
    /// All that a room with no door hears of a server.
    Reachable,
    Unreachable,
    PeerJoined,
    PeerLeft,
    Relayed(Vec<u8>),
    Pong {
        is_isolated: bool,
    },
    Queue(News),
}

impl Room {
    pub fn enter(door: Option<Door>, context: &mut Context) -> Self {
        let state = connect(context);
        Self { door, state, failures: 0, has_answered: false, has_peer: false }
    }

    pub fn has_peer(&self) -> bool {
        self.has_peer
    }

    pub fn is_seated(&self) -> bool {
        matches!(self.state, RoomState::Seated { .. })
    }

    pub fn socket(&self) -> Option<Id> {
        match self.state {
            RoomState::Connecting { socket, .. } | RoomState::Seated { socket, .. } => Some(socket),
            RoomState::Waiting { .. } | RoomState::Closed => None,
        }
    }

    pub fn handle(&mut self, input: SocketInput, context: &mut Context) -> Option<RoomEvent> {
        match input {
            SocketInput::Opened => {
                let Some(door) = self.door.clone() else {
                    self.close(context);
                    return Some(RoomEvent::Reachable);
                };
                self.write(&ToServer::enter(door), context);
                None
            }
            SocketInput::Received(bytes) => {
                let message = FromServer::decode(&bytes).unwrap_or_else(FromServer::Refused);
                self.receive(message, context)
            }
            SocketInput::Closed => self.lose(context),
        }
    }

    fn receive(&mut self, message: FromServer, context: &mut Context) -> Option<RoomEvent> {
        self.has_answered = true;
        if let RoomState::Seated { heartbeat, .. } = &mut self.state {
            heartbeat.heard();
            self.failures = 0;
        }
        match message {
            FromServer::Seated(welcome) => {
                self.take_seat();
                Some(RoomEvent::Seated(welcome))
            }
            FromServer::Queue(news) => {
                self.take_seat();
                Some(RoomEvent::Queue(news))
            }
            FromServer::Refused(refusal) => {
                self.retry_later(context);
                Some(RoomEvent::Refused(refusal))
            }
            FromServer::PeerJoined => {
                self.has_peer = true;
                Some(RoomEvent::PeerJoined)
            }
            FromServer::PeerAway | FromServer::PeerLeft => {
                self.has_peer = false;
                (message == FromServer::PeerLeft).then_some(RoomEvent::PeerLeft)
            }
            FromServer::Relay(bytes) => Some(RoomEvent::Relayed(bytes)),
            FromServer::Pong => Some(RoomEvent::Pong { is_isolated: false }),
            FromServer::Isolated => Some(RoomEvent::Pong { is_isolated: true }),
        }
    }

    fn take_seat(&mut self) {
        if let RoomState::Connecting { socket, .. } = self.state {
            self.state = RoomState::Seated { socket, heartbeat: Heartbeat::default() };
        }
    }

    pub fn tick(&mut self, context: &mut Context) -> Option<RoomEvent> {
        let now = context.now;
        match &mut self.state {
            RoomState::Waiting { until } if now >= *until => self.state = connect(context),
            RoomState::Connecting { deadline, .. } if now >= *deadline => {
                return self.lose(context);
            }
            RoomState::Seated { heartbeat, .. } => {
                if heartbeat.is_lost(now) {
                    return self.lose(context);
                }
                if heartbeat.take_ping(now) {
                    self.write(&ToServer::Ping, context);
                }
            }
            _ => {}
        }
        None
    }

    pub fn wake(&mut self) {
        match &mut self.state {
            RoomState::Waiting { until } => *until = 0,
            RoomState::Seated { heartbeat, .. } => heartbeat.ping_now(),
            RoomState::Connecting { .. } | RoomState::Closed => {}
        }
    }

    /// Dropped unless seated.
    pub fn send(&self, message: &ToServer, context: &mut Context) {
        if self.is_seated() {
            self.write(message, context);
        }
    }

    pub fn close(&mut self, context: &mut Context) {
        if let Some(socket) = self.socket() {
            context.act(Action::Socket(socket, SocketAction::Close));
        }
        self.state = RoomState::Closed;
        self.has_peer = false;
    }

    fn write(&self, message: &ToServer, context: &mut Context) {
        if let Some(socket) = self.socket() {
            context.act(Action::Socket(socket, SocketAction::Send(message.encode())));
        }
    }

    fn lose(&mut self, context: &mut Context) -> Option<RoomEvent> {
        let never_seated = matches!(self.state, RoomState::Connecting { .. });
        self.retry_later(context);
        never_seated.then_some(RoomEvent::Unreachable)
    }

    fn retry_later(&mut self, context: &mut Context) {
        self.close(context);
        let longest = if self.has_answered { LONGEST_RETRY } else { LONGEST_RETRY_UNANSWERED };
        let wait = (FIRST_RETRY << self.failures.min(8)).min(longest);
        // Everyone loses a restarting server at once, and they should not all return at once.
        let jitter = Millis::from(context.new_id()) % (wait / 2);
        self.failures += 1;
        self.state = RoomState::Waiting { until: context.now + wait - jitter };
    }
}

fn connect(context: &mut Context) -> RoomState {
    let socket = context.new_id();
    context.act(Action::Socket(socket, SocketAction::Open));
    RoomState::Connecting { socket, deadline: context.now + CONNECT_TIMEOUT }
}

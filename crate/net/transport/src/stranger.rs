//! The connection to a stranger, which is the server's relay and nothing else.
//!
//! WebRTC would show each player's address to the other. Nothing here can start it, and whatever
//! the peer sends goes to the game as a message, so it cannot ask for it either.

use kit::transport::{MAX_MESSAGE, StrangerPass, TransportEvent, TransportKind};
use kit::transport::{TransportRequest, Trouble};
use signal::queue::Pass;
use signal::{Door, Refusal, Seat, ToServer};

use crate::Input;
use crate::io::Context;
use crate::room::{Room, RoomEvent};

pub struct Stranger {
    pub pass: StrangerPass,
    room: Room,
    /// The server is cut off from the others of its cluster, where the peer may be.
    is_isolated: bool,
    /// What the game was last told.
    has_server: bool,
    is_connected: bool,
}

impl Stranger {
    /// The match's clocks depend on whether this phone has the server, so every moment without a
    /// seat is reported as [`Trouble::NoServer`], from this first one on.
    pub fn meet(pass: StrangerPass, context: &mut Context) -> Self {
        context.report(Trouble::NoServer);
        let seat = if pass.host { Seat::Host } else { Seat::Guest };
        let door = Door::Stranger(Pass { key: pass.key, peer: pass.peer, seat });
        let room = Room::enter(Some(door), context);
        Self { pass, room, is_isolated: false, has_server: false, is_connected: false }
    }

    pub fn handle(&mut self, input: Input, context: &mut Context) {
        let event = match input {
            Input::Request(TransportRequest::Send(bytes)) if bytes.len() <= MAX_MESSAGE => {
                return self.room.send(&ToServer::Relay(bytes), context);
            }
            Input::Socket(id, input) if self.room.socket() == Some(id) => {
                self.room.handle(input, context)
            }
            Input::Tick => self.room.tick(context),
            Input::Wake => return self.room.wake(),
            _ => return,
        };
        match event {
            Some(RoomEvent::Relayed(bytes)) => context.emit(TransportEvent::Message(bytes)),
            Some(RoomEvent::Pong { is_isolated }) => self.is_isolated = is_isolated,
            // What was sent before may be lost, which `Connected` says once more.
            Some(RoomEvent::PeerJoined) => (self.is_connected, self.is_isolated) = (false, false),
            Some(RoomEvent::Refused(Refusal::Replaced)) => self.give_up(Trouble::Replaced, context),
            Some(RoomEvent::Refused(Refusal::Version { .. })) => {
                self.give_up(Trouble::Version, context);
            }
            _ => {}
        }
        self.announce(context);
    }

    pub fn close(&mut self, context: &mut Context) {
        self.room.send(&ToServer::Leave, context);
        self.room.close(context);
    }

    fn give_up(&mut self, trouble: Trouble, context: &mut Context) {
        self.room.close(context);
        context.report(trouble);
    }

    fn announce(&mut self, context: &mut Context) {
        let has_server = self.room.is_seated() && !self.is_isolated;
        match (std::mem::replace(&mut self.has_server, has_server), has_server) {
            (false, true) => context.emit(TransportEvent::Recovered),
            (true, false) => context.report(Trouble::NoServer),
            _ => {}
        }
        let has_peer = self.room.has_peer();
        match (std::mem::replace(&mut self.is_connected, has_peer), has_peer) {
            (false, true) => context.emit(TransportEvent::Connected(TransportKind::Relay)),
            (true, false) => context.emit(TransportEvent::Disconnected),
            _ => {}
        }
    }
}

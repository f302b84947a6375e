//! A place in the server's Quick Match queue. It has a socket of its own, apart from any session.

use kit::transport::{QueueEnd, QueueEvent, StrangerPass, TransportEvent, Trouble};
use signal::queue::{News, Pool};
use signal::{Door, Refusal, Seat, ToServer};

use crate::io::Context;
use crate::room::{Room, RoomEvent};
use crate::{Id, SocketInput, storage};

pub struct Search {
    room: Room,
    /// The game has been told of a place in the queue, and not yet that it is lost.
    has_place: bool,
    is_over: bool,
}

impl Search {
    pub fn begin(pool: Pool, context: &mut Context) -> Self {
        let door = Door::Queue { phone: storage::queue_token(context), pool };
        Self { room: Room::enter(Some(door), context), has_place: false, is_over: false }
    }

    pub fn owns(&self, socket: Id) -> bool {
        self.room.socket() == Some(socket)
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    pub fn confirm(&self, draw: u64, context: &mut Context) {
        self.room.send(&ToServer::Confirm { draw }, context);
    }

    pub fn leave(&mut self, context: &mut Context) {
        self.room.send(&ToServer::Leave, context);
        self.room.close(context);
        self.is_over = true;
    }

    pub fn on_socket(&mut self, input: SocketInput, context: &mut Context) {
        let event = self.room.handle(input, context);
        self.on_room(event, context);
    }

    pub fn tick(&mut self, context: &mut Context) {
        let event = self.room.tick(context);
        self.on_room(event, context);
    }

    pub fn wake(&mut self) {
        self.room.wake();
    }

    fn on_room(&mut self, event: Option<RoomEvent>, context: &mut Context) {
        let event = match event {
            Some(RoomEvent::Queue(News::Waiting(count))) => QueueEvent::Waiting(count),
            Some(RoomEvent::Queue(News::Offer { draw, seat })) => {
                QueueEvent::Offer { draw, host: seat == Seat::Host }
            }
            Some(RoomEvent::Queue(News::Paired(pass))) => {
                storage::forget_queue_token(context);
                let host = pass.seat == Seat::Host;
                QueueEvent::Paired(StrangerPass { key: pass.key, peer: pass.peer, host })
            }
            Some(RoomEvent::Refused(refusal)) => match refusal {
                Refusal::NotConfirmed => QueueEvent::Ended(QueueEnd::NotConfirmed),
                Refusal::SwitchedOff => QueueEvent::Ended(QueueEnd::SwitchedOff),
                Refusal::Replaced => QueueEvent::Ended(QueueEnd::Replaced),
                // A server that cannot read the door is of another version too.
                Refusal::Version { .. } | Refusal::Malformed => {
                    QueueEvent::Ended(QueueEnd::Version)
                }
                _ => QueueEvent::Retrying(Trouble::ServerBusy),
            },
            Some(RoomEvent::Unreachable) => QueueEvent::Retrying(Trouble::NoServer),
            _ if self.has_place && !self.room.is_seated() => {
                QueueEvent::Retrying(Trouble::NoServer)
            }
            _ => return,
        };
        self.has_place = matches!(event, QueueEvent::Waiting(_) | QueueEvent::Offer { .. });
        if matches!(event, QueueEvent::Paired(_) | QueueEvent::Ended(_)) {
            self.room.close(context);
            self.is_over = true;
        }
        context.emit(TransportEvent::Queue(event));
    }
}

//! Two peers in a room set up a call, and let the room carry their messages while they have none.
//!
//! The host makes every offer, so offers never cross. A call that works outlives the room.

use kit::link::LinkKind;
use serde::{Deserialize, Serialize};
use signal::{IceServer, Seat, ToServer};

use crate::call::Call;
use crate::io::{Context, News};
use crate::room::Room;
use crate::{CallAction, CallInput, Id, Millis};

const RELAY_AFTER: Millis = 5_000;

/// What the peers say through the room. The order of variants and fields is the wire format.
#[derive(Serialize, Deserialize)]
enum Note {
    Message(Vec<u8>),
    /// From the guest: the call it has open, if any. The host offers anew unless it has that too.
    Ready(Option<Id>),
    Description(Id, String),
    Candidate(Id, String),
    /// This browser has no WebRTC, so there is nothing to wait for.
    RelayOnly,
}

pub struct Route {
    pub seat: Seat,
    pub ice_servers: Vec<IceServer>,
    call: Option<Call>,
    /// When the relay takes over, or took over.
    relay_from: Option<Millis>,
}

impl Route {
    pub fn new(seat: Seat) -> Self {
        Self { seat, ice_servers: Vec::new(), call: None, relay_from: None }
    }

    pub fn link(&self, shares_room: bool, now: Millis) -> Option<LinkKind> {
        if self.open_call().is_some() {
            return Some(LinkKind::WebRtc);
        }
        (shares_room && self.relay_from.is_some_and(|from| now >= from)).then_some(LinkKind::Relay)
    }

    pub fn send(&self, message: Vec<u8>, room: Option<&Room>, context: &mut Context) {
        match self.open_call() {
            Some(call) => call.send(&message, context),
            None => tell(room, &Note::Message(message), context),
        }
    }

    pub fn on_peer(&mut self, room: Option<&Room>, context: &mut Context) -> Option<News> {
        let open_call = self.open_call().map(|call| call.id);
        if !context.site.has_webrtc {
            self.relay_from = Some(context.now);
            tell(room, &Note::RelayOnly, context);
        } else if self.seat == Seat::Guest {
            tell(room, &Note::Ready(open_call), context);
        }
        open_call.is_none().then(|| {
            self.relay_soon(context.now);
            News::Renewed
        })
    }

    pub fn on_relayed(
        &mut self,
        bytes: &[u8],
        room: Option<&Room>,
        context: &mut Context,
    ) -> Option<News> {
        let open_call = self.open_call().map(|call| call.id);
        match (postcard::from_bytes(bytes).ok()?, self.seat) {
            (Note::Message(message), _) => {
                // The peer's five seconds were up first.
                if open_call.is_none() {
                    self.relay_from = Some(context.now);
                }
                return Some(News::Message(message));
            }
            (Note::RelayOnly, _) => {
                self.hang_up(context);
                self.relay_from = Some(context.now);
            }
            _ if !context.site.has_webrtc => {}
            (Note::Ready(theirs), Seat::Host) if theirs.is_none() || theirs != open_call => {
                self.redial(room, context);
            }
            (Note::Ready(_), _) => {}
            (Note::Description(id, offer), Seat::Guest) => self.start(id, Some(offer), context),
            (Note::Description(id, answer), Seat::Host) => {
                self.call(id)?.act(CallAction::TakeAnswer(answer), context);
            }
            (Note::Candidate(id, candidate), _) => {
                self.call(id)?.act(CallAction::TakeCandidate(candidate), context);
            }
        }
        None
    }

    pub fn on_call(
        &mut self,
        id: Id,
        input: CallInput,
        room: Option<&Room>,
        context: &mut Context,
    ) -> Option<News> {
        let call = self.call(id)?;
        match input {
            CallInput::Described(sdp) => tell(room, &Note::Description(id, sdp), context),
            CallInput::Candidate(candidate) => tell(room, &Note::Candidate(id, candidate), context),
            CallInput::Gathered => {}
            CallInput::Ended if call.has_opened() => self.redial(room, context),
            CallInput::Ended => self.hang_up(context),
            CallInput::Opened | CallInput::Received(_) => {
                let message = call.handle(input, context);
                self.relay_from = None;
                return message.map(News::Message);
            }
        }
        None
    }

    pub fn tick(&mut self, room: Option<&Room>, context: &mut Context) {
        if room.is_none() {
            self.stop_relaying();
        }
        match &mut self.call {
            // With no room there is no making another call, and this one may yet recover.
            Some(call) if call.is_silent() && room.is_some() => {
                self.redial(room, context);
            }
            Some(call) => call.tick(context),
            None => {}
        }
    }

    pub fn wake(&mut self) {
        if let Some(call) = &mut self.call {
            call.wake();
        }
    }

    pub fn stop_relaying(&mut self) {
        self.relay_from = None;
    }

    pub fn hang_up(&mut self, context: &mut Context) {
        if let Some(call) = self.call.take() {
            call.close(context);
        }
    }

    fn redial(&mut self, room: Option<&Room>, context: &mut Context) {
        self.hang_up(context);
        match (room, self.seat) {
            (None, _) => {}
            (Some(_), Seat::Host) => self.start(context.new_id(), None, context),
            (Some(_), Seat::Guest) => {
                self.relay_soon(context.now);
                tell(room, &Note::Ready(None), context);
            }
        }
    }

    fn start(&mut self, id: Id, offer: Option<String>, context: &mut Context) {
        self.hang_up(context);
        self.relay_soon(context.now);
        self.call = Some(Call::start(id, offer, &self.ice_servers, context));
    }

    fn relay_soon(&mut self, now: Millis) {
        self.relay_from.get_or_insert(now + RELAY_AFTER);
    }

    fn call(&mut self, id: Id) -> Option<&mut Call> {
        self.call.as_mut().filter(|call| call.id == id)
    }

    fn open_call(&self) -> Option<&Call> {
        self.call.as_ref().filter(|call| call.is_up())
    }
}

fn tell(room: Option<&Room>, note: &Note, context: &mut Context) {
    if let (Some(room), Ok(bytes)) = (room, postcard::to_allocvec(note)) {
        room.send(&ToServer::Relay(bytes), context);
    }
}

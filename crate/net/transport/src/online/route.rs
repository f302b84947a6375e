//! Two peers in a room set up a peer connection, and use the relay while they have none.
//!
//! The host makes every offer, so offers never cross. A connection that works outlives the room.

use kit::transport::TransportKind;
use serde::{Deserialize, Serialize};
use signal::{IceServer, Seat, ToServer};

use crate::io::{Context, Incoming};
use crate::room::Room;
use crate::rtc::RtcConnection;
use crate::{Id, Millis, RtcAction, RtcInput};

const RELAY_AFTER: Millis = 5_000;

/// What the peers say through the room. The order of variants and fields is the wire format.
#[derive(Serialize, Deserialize)]
enum PeerMessage {
    Message(Vec<u8>),
    /// From the guest: its open connection, if any. The host offers anew unless it has that too.
    Ready(Option<Id>),
    Description(Id, String),
    Candidate(Id, String),
    /// This browser has no WebRTC, so there is nothing to wait for.
    RelayOnly,
}

pub struct Route {
    pub seat: Seat,
    pub ice_servers: Vec<IceServer>,
    rtc: Option<RtcConnection>,
    /// When the relay takes over, or took over.
    relay_from: Option<Millis>,
}

impl Route {
    pub fn new(seat: Seat) -> Self {
        Self { seat, ice_servers: Vec::new(), rtc: None, relay_from: None }
    }

    pub fn connection(&self, shares_room: bool, now: Millis) -> Option<TransportKind> {
        if self.open_rtc().is_some() {
            return Some(TransportKind::WebRtc);
        }
        (shares_room && self.relay_from.is_some_and(|from| now >= from))
            .then_some(TransportKind::Relay)
    }

    pub fn send(&self, message: Vec<u8>, room: Option<&Room>, context: &mut Context) {
        match self.open_rtc() {
            Some(rtc) => rtc.send(&message, context),
            None => tell(room, &PeerMessage::Message(message), context),
        }
    }

    pub fn on_peer(&mut self, room: Option<&Room>, context: &mut Context) -> Option<Incoming> {
        let open_rtc = self.open_rtc().map(|rtc| rtc.id);
        if !context.site.has_webrtc {
            self.relay_from = Some(context.now);
            tell(room, &PeerMessage::RelayOnly, context);
        } else if self.seat == Seat::Guest {
            tell(room, &PeerMessage::Ready(open_rtc), context);
        }
        open_rtc.is_none().then(|| {
            self.relay_soon(context.now);
            Incoming::Renewed
        })
    }

    pub fn on_relayed(
        &mut self,
        bytes: &[u8],
        room: Option<&Room>,
        context: &mut Context,
    ) -> Option<Incoming> {
        let open_rtc = self.open_rtc().map(|rtc| rtc.id);
        match (codec::decode(bytes)?, self.seat) {
            (PeerMessage::Message(message), _) => {
                // The peer's five seconds were up first.
                if open_rtc.is_none() {
                    self.relay_from = Some(context.now);
                }
                return Some(Incoming::Message(message));
            }
            (PeerMessage::RelayOnly, _) => {
                self.close_rtc(context);
                self.relay_from = Some(context.now);
            }
            _ if !context.site.has_webrtc => {}
            (PeerMessage::Ready(theirs), Seat::Host) if theirs.is_none() || theirs != open_rtc => {
                self.renegotiate(room, context);
            }
            (PeerMessage::Ready(_), _) => {}
            (PeerMessage::Description(id, offer), Seat::Guest) => {
                self.start(id, Some(offer), context)
            }
            (PeerMessage::Description(id, answer), Seat::Host) => {
                self.rtc(id)?.act(RtcAction::TakeAnswer(answer), context);
            }
            (PeerMessage::Candidate(id, candidate), _) => {
                let rtc = self.rtc(id)?;
                rtc.act(RtcAction::TakeCandidate(candidate.clone()), context);
                rtc.remember_candidate(candidate);
            }
        }
        None
    }

    pub fn on_rtc(
        &mut self,
        id: Id,
        input: RtcInput,
        room: Option<&Room>,
        context: &mut Context,
    ) -> Option<Incoming> {
        let rtc = self.rtc(id)?;
        match input {
            RtcInput::Described(sdp) => tell(room, &PeerMessage::Description(id, sdp), context),
            RtcInput::Candidate(candidate) => {
                tell(room, &PeerMessage::Candidate(id, candidate), context)
            }
            RtcInput::Gathered => {}
            RtcInput::Ended if rtc.has_opened() => self.renegotiate(room, context),
            RtcInput::Ended => self.close_rtc(context),
            RtcInput::Opened | RtcInput::Received(_) => {
                let message = rtc.handle(input, context);
                self.relay_from = None;
                return message.map(Incoming::Message);
            }
        }
        None
    }

    pub fn tick(&mut self, room: Option<&Room>, context: &mut Context) {
        if room.is_none() {
            self.stop_relaying();
        }
        match &mut self.rtc {
            // With no room there is no making another peer connection, and this one may be revived.
            Some(rtc) if rtc.is_silent() && room.is_some() => {
                self.renegotiate(room, context);
            }
            Some(rtc) => rtc.tick(context),
            None => {}
        }
    }

    pub fn wake(&mut self) {
        if let Some(rtc) = &mut self.rtc {
            rtc.wake();
        }
    }

    pub fn stop_relaying(&mut self) {
        self.relay_from = None;
    }

    pub fn close_rtc(&mut self, context: &mut Context) {
        if let Some(rtc) = self.rtc.take() {
            rtc.close(context);
        }
    }

    fn renegotiate(&mut self, room: Option<&Room>, context: &mut Context) {
        self.close_rtc(context);
        match (room, self.seat) {
            (None, _) => {}
            (Some(_), Seat::Host) => self.start(context.new_id(), None, context),
            (Some(_), Seat::Guest) => {
                self.relay_soon(context.now);
                tell(room, &PeerMessage::Ready(None), context);
            }
        }
    }

    fn start(&mut self, id: Id, offer: Option<String>, context: &mut Context) {
        self.close_rtc(context);
        self.relay_soon(context.now);
        self.rtc = Some(RtcConnection::start(id, offer, &self.ice_servers, context));
    }

    fn relay_soon(&mut self, now: Millis) {
        self.relay_from.get_or_insert(now + RELAY_AFTER);
    }

    fn rtc(&mut self, id: Id) -> Option<&mut RtcConnection> {
        self.rtc.as_mut().filter(|rtc| rtc.id == id)
    }

    fn open_rtc(&self) -> Option<&RtcConnection> {
        self.rtc.as_ref().filter(|rtc| rtc.is_up())
    }
}

fn tell(room: Option<&Room>, message: &PeerMessage, context: &mut Context) {
    if let Some(room) = room {
        room.send(&ToServer::Relay(codec::encode(message)), context);
    }
}

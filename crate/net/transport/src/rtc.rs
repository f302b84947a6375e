//! One WebRTC data channel, with a heartbeat of its own and a way back from a long silence.

use signal::IceServer;

use crate::heartbeat::Heartbeat;
use crate::io::Context;
use crate::{Action, Id, Millis, RtcAction, RtcInput};

// The first byte of everything on the channel.
const MESSAGE: u8 = 0;
const PING: u8 = 1;
const PONG: u8 = 2;

/// Half an hour of tries. The browser keeps every candidate that it is given, so they must end.
const MAX_REVIVALS: u32 = 360;
const MAX_CANDIDATES: usize = 16;

pub struct RtcConnection {
    pub id: Id,
    /// None until the channel opens.
    heartbeat: Option<Heartbeat>,
    silent: bool,
    peer_candidates: Vec<String>,
    next_revival: Millis,
    /// Since the peer was last heard.
    revivals: u32,
}

impl RtcConnection {
    pub const REVIVAL_INTERVAL: Millis = 5_000;

    pub fn start(
        id: Id,
        offer: Option<String>,
        from_server: &[IceServer],
        context: &mut Context,
    ) -> Self {
        let ice_servers = [from_server, &context.site.ice_servers].concat();
        context.act(Action::Rtc(id, RtcAction::Start { ice_servers, offer }));
        Self {
            id,
            heartbeat: None,
            silent: false,
            peer_candidates: Vec::new(),
            next_revival: 0,
            revivals: 0,
        }
    }

    pub fn has_opened(&self) -> bool {
        self.heartbeat.is_some()
    }

    /// The peer has stopped answering, perhaps only because its screen is locked.
    pub fn is_silent(&self) -> bool {
        self.silent
    }

    pub fn is_up(&self) -> bool {
        self.has_opened() && !self.silent
    }

    pub fn is_beyond_revival(&self) -> bool {
        self.revivals >= MAX_REVIVALS
    }

    /// Keeps one of the peer's candidates for [`Self::revive`].
    pub fn remember_candidate(&mut self, candidate: String) {
        if self.peer_candidates.len() < MAX_CANDIDATES {
            self.peer_candidates.push(candidate);
        }
    }

    /// Has ICE try the peer's addresses again, if it is time to.
    ///
    /// After some 15 s of silence ICE has failed and stays so, though the channel still reads as
    /// open. An ICE restart would need a new offer and answer. A new candidate sets it going too,
    /// and an old one counts as new under another foundation.
    pub fn revive(&mut self, context: &mut Context) {
        if context.now < self.next_revival || self.is_beyond_revival() {
            return;
        }
        self.next_revival = context.now + Self::REVIVAL_INTERVAL;
        self.revivals += 1;
        for (_foundation, rest) in
            self.peer_candidates.iter().filter_map(|line| line.split_once(' '))
        {
            let candidate = format!("candidate:{} {rest}", context.new_id());
            self.act(RtcAction::TakeCandidate(candidate), context);
        }
    }

    /// Returns the game's message, if that is what came.
    pub fn handle(&mut self, input: RtcInput, context: &mut Context) -> Option<Vec<u8>> {
        if matches!(input, RtcInput::Opened | RtcInput::Received(_)) {
            self.heartbeat.get_or_insert_default().heard();
            (self.silent, self.revivals) = (false, 0);
        }
        let RtcInput::Received(bytes) = input else { return None };
        match bytes.as_slice() {
            [MESSAGE, message @ ..] => return Some(message.to_vec()),
            [PING] => self.act(RtcAction::Send(vec![PONG]), context),
            _ => {}
        }
        None
    }

    pub fn send(&self, message: &[u8], context: &mut Context) {
        self.act(RtcAction::Send([&[MESSAGE], message].concat()), context);
    }

    pub fn tick(&mut self, context: &mut Context) {
        let Some(heartbeat) = &mut self.heartbeat else { return };
        self.silent = heartbeat.is_lost(context.now);
        if heartbeat.take_ping(context.now) {
            self.act(RtcAction::Send(vec![PING]), context);
        }
        if self.silent {
            self.revive(context);
        }
    }

    pub fn wake(&mut self) {
        if let Some(heartbeat) = &mut self.heartbeat {
            heartbeat.ping_now();
        }
    }

    pub fn act(&self, action: RtcAction, context: &mut Context) {
        context.act(Action::Rtc(self.id, action));
    }

    pub fn close(&self, context: &mut Context) {
        self.act(RtcAction::Close, context);
    }
}

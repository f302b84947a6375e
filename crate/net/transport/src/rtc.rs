//! One WebRTC data channel, with a heartbeat of its own.

use signal::IceServer;

use crate::heartbeat::Heartbeat;
use crate::io::Context;
use crate::{Action, Id, RtcAction, RtcInput};

// The first byte of everything on the channel.
const MESSAGE: u8 = 0;
const PING: u8 = 1;
const PONG: u8 = 2;

pub struct RtcConnection {
    pub id: Id,
    /// None until the channel opens.
    heartbeat: Option<Heartbeat>,
    silent: bool,
}

impl RtcConnection {
    pub fn start(
        id: Id,
        offer: Option<String>,
        from_server: &[IceServer],
        context: &mut Context,
    ) -> Self {
        let ice_servers = [from_server, &context.site.ice_servers].concat();
        context.act(Action::Rtc(id, RtcAction::Start { ice_servers, offer }));
        Self { id, heartbeat: None, silent: false }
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

    /// Returns the game's message, if that is what came.
    pub fn handle(&mut self, input: RtcInput, context: &mut Context) -> Option<Vec<u8>> {
        if matches!(input, RtcInput::Opened | RtcInput::Received(_)) {
            self.heartbeat.get_or_insert_default().heard();
            self.silent = false;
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

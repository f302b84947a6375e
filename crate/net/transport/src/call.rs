//! One WebRTC data channel, with a heartbeat of its own.

use signal::IceServer;

use crate::io::Context;
use crate::pulse::Pulse;
use crate::{Action, CallAction, CallInput, Id};

// The first byte of everything on the channel.
const MESSAGE: u8 = 0;
const PING: u8 = 1;
const PONG: u8 = 2;

pub struct Call {
    pub id: Id,
    /// None until the channel opens.
    pulse: Option<Pulse>,
    silent: bool,
}

impl Call {
    pub fn start(
        id: Id,
        offer: Option<String>,
        from_server: &[IceServer],
        context: &mut Context,
    ) -> Self {
        let ice_servers = [from_server, &context.site.ice_servers].concat();
        context.act(Action::Call(id, CallAction::Start { ice_servers, offer }));
        Self { id, pulse: None, silent: false }
    }

    pub fn has_opened(&self) -> bool {
        self.pulse.is_some()
    }

    /// The peer has stopped answering, perhaps only because its screen is locked.
    pub fn is_silent(&self) -> bool {
        self.silent
    }

    pub fn is_up(&self) -> bool {
        self.has_opened() && !self.silent
    }

    /// Returns the game's message, if that is what came.
    pub fn handle(&mut self, input: CallInput, context: &mut Context) -> Option<Vec<u8>> {
        if matches!(input, CallInput::Opened | CallInput::Received(_)) {
            self.pulse.get_or_insert_default().heard();
            self.silent = false;
        }
        let CallInput::Received(bytes) = input else { return None };
        match bytes.as_slice() {
            [MESSAGE, message @ ..] => return Some(message.to_vec()),
            [PING] => self.act(CallAction::Send(vec![PONG]), context),
            _ => {}
        }
        None
    }

    pub fn send(&self, message: &[u8], context: &mut Context) {
        self.act(CallAction::Send([&[MESSAGE], message].concat()), context);
    }

    pub fn tick(&mut self, context: &mut Context) {
        let Some(pulse) = &mut self.pulse else { return };
        self.silent = pulse.is_lost(context.now);
        if pulse.take_ping(context.now) {
            self.act(CallAction::Send(vec![PING]), context);
        }
    }

    pub fn wake(&mut self) {
        if let Some(pulse) = &mut self.pulse {
            pulse.hurry();
        }
    }

    pub fn act(&self, action: CallAction, context: &mut Context) {
        context.act(Action::Call(self.id, action));
    }

    pub fn close(&self, context: &mut Context) {
        self.act(CallAction::Close, context);
    }
}

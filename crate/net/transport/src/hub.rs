//! A seat at a Bluetooth hub, taken again whenever the connection drops.

use kit::transport::{TransportEvent, Trouble};
use signal::bluetooth::Reassembler;
use signal::{FromServer, ToServer};

use crate::heartbeat::Heartbeat;
use crate::io::{Context, Incoming};
use crate::{Action, HubAction, HubInput, Millis, storage};

const CONNECT_TIMEOUT: Millis = 20_000;
const RETRY_AFTER: Millis = 1_000;
/// On Android a first connection often fails, with GATT error 133, and the next one works.
const FIRST_CONNECTION_TRIES: u32 = 4;

#[derive(Default)]
pub struct Hub {
    state: HubState,
    /// Until then a few failures are reported. Afterwards they are a drop, and tries never end.
    has_been_seated: bool,
    /// At the chosen hub.
    tries_left: u32,
    /// Why the last try came to nothing.
    pub trouble: Option<Trouble>,
}

#[derive(Default)]
enum HubState {
    #[default]
    Off,
    Choosing,
    Connecting {
        deadline: Millis,
    },
    Seated {
        heartbeat: Heartbeat,
        frames: Reassembler,
        has_peer: bool,
    },
    Waiting {
        until: Millis,
    },
}

impl Hub {
    pub fn choose(&mut self, context: &mut Context) {
        if !context.site.has_bluetooth {
            return context.report(Trouble::NoBluetooth);
        }
        if !matches!(self.state, HubState::Choosing) {
            let has_been_seated = self.has_been_seated;
            self.close(context);
            *self = Self { state: HubState::Choosing, has_been_seated, ..Self::default() };
            context.act(Action::Hub(HubAction::Choose));
        }
    }

    pub fn is_off(&self) -> bool {
        matches!(self.state, HubState::Off)
    }

    pub fn is_up(&self) -> bool {
        matches!(self.state, HubState::Seated { has_peer: true, .. })
    }

    pub fn send(&self, message: &ToServer, context: &mut Context) {
        if matches!(self.state, HubState::Seated { .. }) {
            context.act(Action::Hub(HubAction::Send(message.encode())));
        }
    }

    pub fn handle(&mut self, input: HubInput, context: &mut Context) -> Option<Incoming> {
        match (input, &mut self.state) {
            (_, HubState::Off | HubState::Waiting { .. }) => {}
            (HubInput::Chosen, _) => {
                self.tries_left = FIRST_CONNECTION_TRIES;
                self.connect(context);
            }
            (HubInput::Seated, _) => {
                let (heartbeat, frames) = Default::default();
                self.state = HubState::Seated { heartbeat, frames, has_peer: false };
                self.has_been_seated = true;
                context.emit(TransportEvent::SeatedAtHub);
                // The first ping makes this phone present.
                self.tick(context);
            }
            (HubInput::Failed(trouble), _) => self.fail(trouble, context),
            // A ping may queue for long behind a large message, so progress counts as an answer.
            (HubInput::Written, HubState::Seated { heartbeat, .. }) => heartbeat.heard(),
            (HubInput::Frame(frame), HubState::Seated { heartbeat, frames, has_peer }) => {
                heartbeat.heard();
                match FromServer::decode(&frames.push(&frame)?).ok()? {
                    FromServer::Relay(message) => return Some(Incoming::Message(message)),
                    FromServer::PeerJoined => {
                        *has_peer = true;
                        return Some(Incoming::Renewed);
                    }
                    FromServer::PeerAway | FromServer::PeerLeft => *has_peer = false,
                    _ => {}
                }
            }
            (HubInput::Written | HubInput::Frame(_), _) => {}
        }
        None
    }

    pub fn tick(&mut self, context: &mut Context) {
        let now = context.now;
        match &mut self.state {
            HubState::Waiting { until } if now >= *until => self.connect(context),
            HubState::Connecting { deadline } if now >= *deadline => {
                if self.has_been_seated {
                    context.report(Trouble::BluetoothSilent);
                }
                // The player has waited long enough to be told.
                self.tries_left = 0;
                self.fail(Trouble::BluetoothFailed, context);
            }
            HubState::Seated { heartbeat, .. } => {
                if heartbeat.is_lost(now) {
                    self.fail(Trouble::BluetoothFailed, context);
                } else if heartbeat.take_ping(now) {
                    self.send(&ToServer::Ping, context);
                }
            }
            _ => {}
        }
    }

    pub fn close(&mut self, context: &mut Context) {
        self.send(&ToServer::Leave, context);
        if !self.is_off() {
            context.act(Action::Hub(HubAction::Disconnect));
        }
        *self = Self::default();
    }

    fn connect(&mut self, context: &mut Context) {
        self.state = HubState::Connecting { deadline: context.now + CONNECT_TIMEOUT };
        self.tries_left = self.tries_left.saturating_sub(1);
        let token = storage::hub_token(context);
        context.act(Action::Hub(HubAction::Connect(token)));
    }

    fn fail(&mut self, trouble: Trouble, context: &mut Context) {
        context.act(Action::Hub(HubAction::Disconnect));
        let may_pass = matches!(trouble, Trouble::BluetoothFailed | Trouble::BluetoothCancelled);
        if (self.has_been_seated || self.tries_left > 0) && may_pass {
            self.state = HubState::Waiting { until: context.now + RETRY_AFTER };
        } else {
            *self = Self { trouble: Some(trouble), ..Self::default() };
            context.report(trouble);
        }
    }
}

//! A seat at a Bluetooth hub, taken again whenever the radio link drops.

use kit::link::{LinkEvent, Trouble};
use signal::bluetooth::Reassembler;
use signal::{FromServer, ToServer};

use crate::io::{Context, News};
use crate::pulse::Pulse;
use crate::{Action, HubAction, HubInput, Millis, memory};

const CONNECT_WITHIN: Millis = 20_000;
const RETRY_AFTER: Millis = 1_000;

#[derive(Default)]
pub struct Hub {
    state: State,
    /// Until then a failure is reported. Afterwards it is a drop, and is tried again.
    has_been_seated: bool,
    /// Why the last try came to nothing.
    pub trouble: Option<Trouble>,
}

#[derive(Default)]
enum State {
    #[default]
    Off,
    Choosing,
    Connecting {
        deadline: Millis,
    },
    Seated {
        pulse: Pulse,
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
        if !matches!(self.state, State::Choosing) {
            let has_been_seated = self.has_been_seated;
            self.close(context);
            *self = Self { state: State::Choosing, has_been_seated, trouble: None };
            context.act(Action::Hub(HubAction::Choose));
        }
    }

    pub fn is_off(&self) -> bool {
        matches!(self.state, State::Off)
    }

    pub fn is_up(&self) -> bool {
        matches!(self.state, State::Seated { has_peer: true, .. })
    }

    pub fn send(&self, message: &ToServer, context: &mut Context) {
        if matches!(self.state, State::Seated { .. }) {
            context.act(Action::Hub(HubAction::Send(message.encode())));
        }
    }

    pub fn handle(&mut self, input: HubInput, context: &mut Context) -> Option<News> {
        match (input, &mut self.state) {
            (_, State::Off | State::Waiting { .. }) => {}
            (HubInput::Chosen, _) => self.connect(context),
            (HubInput::Seated, _) => {
                let (pulse, frames) = Default::default();
                self.state = State::Seated { pulse, frames, has_peer: false };
                self.has_been_seated = true;
                context.emit(LinkEvent::SeatedAtHub);
                // The first ping makes this phone present.
                self.tick(context);
            }
            (HubInput::Failed(trouble), _) => self.fail(trouble, context),
            // A ping may queue for long behind a large message, so progress counts as an answer.
            (HubInput::Written, State::Seated { pulse, .. }) => pulse.heard(),
            (HubInput::Frame(frame), State::Seated { pulse, frames, has_peer }) => {
                pulse.heard();
                match FromServer::decode(&frames.push(&frame)?).ok()? {
                    FromServer::Relay(message) => return Some(News::Message(message)),
                    FromServer::PeerJoined => {
                        *has_peer = true;
                        return Some(News::Renewed);
                    }
                    FromServer::PeerAway | FromServer::PeerLeft => *has_peer = false,
                    FromServer::Pong | FromServer::Seated(_) | FromServer::Refused(_) => {}
                }
            }
            (HubInput::Written | HubInput::Frame(_), _) => {}
        }
        None
    }

    pub fn tick(&mut self, context: &mut Context) {
        let now = context.now;
        match &mut self.state {
            State::Waiting { until } if now >= *until => self.connect(context),
            State::Connecting { deadline } if now >= *deadline => {
                if self.has_been_seated {
                    context.report(Trouble::BluetoothSilent);
                }
                self.fail(Trouble::BluetoothFailed, context);
            }
            State::Seated { pulse, .. } => {
                if pulse.is_lost(now) {
                    self.fail(Trouble::BluetoothFailed, context);
                } else if pulse.take_ping(now) {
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
        self.state = State::Connecting { deadline: context.now + CONNECT_WITHIN };
        let token = memory::hub_token(context);
        context.act(Action::Hub(HubAction::Connect(token)));
    }

    fn fail(&mut self, trouble: Trouble, context: &mut Context) {
        context.act(Action::Hub(HubAction::Disconnect));
        let may_pass = matches!(trouble, Trouble::BluetoothFailed | Trouble::BluetoothCancelled);
        if self.has_been_seated && may_pass {
            self.state = State::Waiting { until: context.now + RETRY_AFTER };
        } else {
            *self = Self { trouble: Some(trouble), ..Self::default() };
            context.report(trouble);
        }
    }
}

//! From a code or a link to the invitation, unless this phone has used that code before.

use super::audience::Enquiry;
use super::current::{CurrentDuel, PairingPage, State, request};
use super::mail;
use super::pages::status::Status;
use super::pages::stopped::Stopped;
use crate::screen::Ui;
use crate::store::{Open, Use};
use kit::http::{Backoff, RequestId, Response};
use kit::transport::{TransportRequest, Trouble};
use kit::{Effect, Frame};
use signal::mail::{Invitation, Refusal, Reply, Request};
use signal::{Code, CodeError, InviteCode};
use towers_protocol::{Duel, Failure};

/// Reading an invitation on the server, which takes no seat.
pub struct Look {
    code: InviteCode,
    request: Option<RequestId>,
    backoff: Backoff,
}

impl Look {
    pub fn remind(&self, frame: &mut Frame) {
        self.backoff.remind(frame);
    }
}

impl CurrentDuel {
    /// Opens Join Game, and joins at once if there is a code.
    pub fn become_guest(code: String, ui: &mut Ui) -> Self {
        let mut current = Self::new(Duel::guest(ui.cx.random()));
        if code.is_empty() {
            current.reach_host(TransportRequest::Prepare, ui);
        } else {
            current.enter_code(code, ui);
        }
        current
    }

    /// The code of the room or the invitation that this duel came from, while its page knows it.
    pub fn code(&self) -> Option<Code> {
        match &self.pairing_page {
            PairingPage::Lobby(lobby) => lobby.invite.as_ref()?.code.parse().ok(),
            PairingPage::Join(join) => join.letters.text.parse().ok(),
        }
    }

    /// Takes what the player typed, pasted or scanned.
    pub fn enter_code(&mut self, text: String, ui: &mut Ui) {
        if let PairingPage::Join(join) = &mut self.pairing_page {
            join.letters.text.clone_from(&text);
        }
        self.look = None;
        let code = text.parse();
        let status = match (code, code.ok().and_then(|code| ui.store.use_of(code, ui.cx))) {
            (Err(CodeError::CutShort), _) => Status::CutLink,
            (Err(CodeError::Several), _) => Status::SeveralLinks,
            (_, Some(Use::Played(_))) => Status::Played,
            (_, Some(Use::Saved(id))) => {
                request(TransportRequest::Close, ui);
                return Self::resume(id, ui).into_iter().for_each(|saved| *self = saved);
            }
            (Ok(Code::Invite(code)), _) => {
                // Join Game may have a room or a hub open, where somebody else could answer.
                self.let_go_of_transport(ui);
                self.look = Some(Look { code, request: None, backoff: Backoff::default() });
                ui.store.set_open(Open::Joining { since: ui.cx.date(), code: text }, ui.cx);
                Status::Looking
            }
            // It may also be a pairing code, which only the transport reads.
            _ => return self.reach_host(TransportRequest::Join(text), ui),
        };
        self.state = State::Pairing(status);
    }

    pub fn reach_host(&mut self, way: TransportRequest, ui: &mut Ui) {
        let (status, open) = match &way {
            TransportRequest::Join(code) => {
                (Status::Connecting, Open::Joining { since: ui.cx.date(), code: code.clone() })
            }
            _ => (Status::Idle, Open::Menus),
        };
        (self.state, self.look, self.has_transport) = (State::Pairing(status), None, true);
        ui.store.set_open(open, ui.cx);
        request(way, ui);
    }

    /// A link stays in the address bar until it is accepted or given up, so that the guest can
    /// take it to another browser.
    pub fn release_address(&mut self, ui: &mut Ui) {
        if std::mem::take(&mut self.holds_address) {
            ui.cx.request(Effect::ForgetAddress);
        }
    }

    pub fn look_if_due(&mut self, ui: &mut Ui) {
        if let Some(look) = self.look.as_mut().filter(|look| look.backoff.is_due(ui.cx.now())) {
            let code = look.code;
            look.request.get_or_insert_with(|| mail::post(&Request::Look { code }, ui.cx));
        }
    }

    pub fn on_look(&mut self, response: &Response, ui: &mut Ui) {
        let Some(mut look) = self.look.take_if(|look| look.request == Some(response.id)) else {
            return;
        };
        let status = match mail::answer(response) {
            Some(Ok(Reply::Invitation { state, offer, now })) => match state {
                Invitation::Open { .. } => {
                    match Duel::invited(look.code, &offer, now, ui.cx.random()) {
                        Ok(duel) => self.remote.duel = duel,
                        Err(Failure::Caught(_)) => self.report(Status::BadOffer, ui),
                        Err(failure) => self.turn_away(failure, ui),
                    }
                    return;
                }
                Invitation::Taken => return self.enquiry = Enquiry::Begun,
                Invitation::Withdrawn => return self.turn_away(Failure::HostLeft, ui),
                Invitation::Expired => return self.turn_away(Failure::Expired, ui),
            },
            Some(Err(Refusal::NoSuchInvitation)) => Status::Trouble(Trouble::NoSuchRoom),
            Some(Err(Refusal::Version { .. })) => Status::Trouble(Trouble::Version),
            Some(Err(Refusal::TooManyGuesses)) => Status::Trouble(Trouble::TooManyGuesses),
            Some(Err(Refusal::NoMail)) => Status::NoMail,
            Some(_) => Status::Trouble(Trouble::ServerBusy),
            None => Status::NoAnswer,
        };
        if status.is_retried() {
            look.backoff.fail(ui.cx.now());
            self.look = Some(Look { request: None, ..look });
        }
        self.state = State::Pairing(status);
    }

    fn turn_away(&mut self, failure: Failure, ui: &mut Ui) {
        self.state = State::Stopped(Stopped::new(failure));
        ui.store.set_open(Open::Menus, ui.cx);
    }
}

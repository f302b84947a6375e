//! Challenging the winner: the spectator hosts a duel as usual, and the server passes on its code.

use crate::online;
use crate::screen::{Next, Shared, Ui};
use crate::words::{online::ACCEPT, watch as w};
use kit::http::RequestId;
use kit::widgets::{self, Choice, Menu, Row};
use kit::{Context, Event, Frame, Screen};
use signal::watch::{Refusal, Request};
use signal::{Code, Seat};
use towers_protocol::{Publisher, Visibility};

/// A challenge on its way from this phone.
pub struct Challenge {
    /// Of the match that was watched.
    code: Code,
    winner: Seat,
    request: Option<RequestId>,
}

impl Challenge {
    pub fn begin(code: Code, winner: Seat, ui: &mut Ui) -> Next {
        ui.spectating.challenge = Some(Self { code, winner, request: None });
        let next = online::host(ui);
        ui.duels.note_invitation_sent();
        next
    }

    /// The new duel can be joined once the server has answered its publisher.
    pub fn send_once_ready(&mut self, publisher: &Publisher, cx: &mut Context) {
        if self.request.is_none() && publisher.visibility() != Visibility::Unavailable {
            let (code, seat, invitation) = (self.code, self.winner, publisher.code());
            self.request = Some(super::send(&Request::Challenge { code, seat, invitation }, cx));
        }
    }

    /// Tells the player how it went.
    pub fn is_answered(&mut self, event: &Event, cx: &mut Context) -> bool {
        match super::answer_to(&mut self.request, event) {
            None => return false,
            Some(Some(Ok(_))) => cx.tell(w::CHALLENGE_SENT),
            Some(Some(Err(Refusal::NoChallenge))) => cx.refuse(w::CHALLENGE_LATE),
            Some(_) => cx.refuse(w::CHALLENGE_FAILED),
        }
        true
    }
}

/// The winner's question, over the result.
pub struct Challenged {
    invitation: Code,
    menu: Menu,
}

impl Challenged {
    pub fn new(invitation: Code) -> Self {
        Self { invitation, menu: Menu::default() }
    }
}

impl Screen<Shared> for Challenged {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        match self.menu.handle(event, 2, cx) {
            Some(Choice::Row(0)) => online::join(self.invitation.to_string(), &mut shared.ui(cx)),
            Some(Choice::Row(_) | Choice::Back) => Next::BACK,
            _ => Next::Stay,
        }
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        let (title, note) = (&w::CHALLENGED, &w::CHALLENGED_NOTE);
        let inside = widgets::dialog_with_note(frame, "challenged", title, note, Menu::height(2));
        frame.announce(note);
        self.menu.draw(frame, inside, &[Row::new(ACCEPT), Row::new(w::IGNORE)]);
    }

    fn is_dialog(&self) -> bool {
        true
    }
}

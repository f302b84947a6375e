//! What the transport's events, the server's answers and a hidden page do to the current duel.

use super::current::{CurrentDuel, PairingPage, Recovery, State};
use super::host::Venue;
use super::mail;
use super::pages::status::Status;
use crate::screen::Ui;
use crate::store::Open;
use crate::words::keeping;
use kit::Event;
use kit::http::Response;
use kit::transport::{TransportEvent, Trouble};
use towers_protocol::{Duel, DuelStage, Notice, Room};

impl CurrentDuel {
    /// Takes from an event what concerns the duel under any screen.
    pub fn listen(&mut self, event: &Event, ui: &mut Ui) {
        self.hold_timer_while_hidden(ui);
        match event {
            Event::Hidden => {
                self.is_hidden = true;
                if self.remote.duel.stage() == DuelStage::Playing {
                    self.save(ui);
                    self.flush(ui);
                }
            }
            Event::Shown | Event::Key(_) | Event::Activate(..) => self.is_hidden = false,
            Event::Slept { millis } => self.remote.duel.slept(*millis),
            Event::Transport(event) => {
                self.on_transport(event, ui);
                self.flush(ui);
            }
            Event::Response(response) => {
                self.on_look(response, ui);
                self.on_enquiry(event, ui);
                self.on_mail(response, ui);
                self.flush(ui);
            }
            _ => {}
        }
    }

    /// A player with days for a move loses no planning time to a page that they cannot see.
    fn hold_timer_while_hidden(&mut self, ui: &Ui) {
        let gap = ui.cx.now() - std::mem::replace(&mut self.last_event_at, ui.cx.now());
        if let State::Playing(playing) = &mut self.state
            && self.is_hidden
            && self.remote.is_by_mail()
        {
            playing.play.postpone(gap);
        }
    }

    fn on_transport(&mut self, event: &TransportEvent, ui: &mut Ui) {
        let (duel, now) = (&mut self.remote.duel, ui.cx.now());
        match (event, &mut self.pairing_page) {
            (TransportEvent::Qr { text, qr }, PairingPage::Lobby(lobby)) => {
                if let Some(invite) = lobby.invite.as_mut().filter(|invite| invite.url == *text) {
                    invite.qr = qr.clone();
                }
            }
            // It is left over from the duel before.
            _ if !self.has_transport => {}
            (TransportEvent::Message(bytes), _) => duel.receive(bytes, now),
            (TransportEvent::Connected(kind), _) => {
                (self.remote.connection, self.recovery) = (Some(*kind), Recovery::Automatic);
                duel.connected(now);
                ui.cx.retract(Some(&keeping::PAIR_AGAIN_TIP));
                if let State::Pairing(status @ Status::Notice(Notice::Declined)) = &mut self.state {
                    *status = Status::Idle;
                }
            }
            (TransportEvent::Disconnected, _) => {
                self.remote.connection = None;
                duel.disconnected(now);
            }
            (TransportEvent::Invite(invite), PairingPage::Lobby(lobby)) => {
                lobby.invite = Some(invite.clone());
                self.note_room(ui);
                self.on_server_back(ui);
            }
            (TransportEvent::Hosting(secret), _) => duel.set_room(Some(Room::Hosted(*secret))),
            (TransportEvent::Scanned(code), PairingPage::Join(_)) => {
                self.release_address(ui);
                self.enter_code(code.clone(), ui);
            }
            (
                TransportEvent::Invite(_) | TransportEvent::Scanned(_) | TransportEvent::Qr { .. },
                _,
            ) => {}
            (TransportEvent::SeatedAtHub, _) => self.report(Status::SeatedAtHub, ui),
            (TransportEvent::PairingNeeded, _) => self.recovery = Recovery::PairingDue,
            (TransportEvent::Trouble(trouble), _) => self.on_trouble(*trouble, ui),
            (TransportEvent::Recovered, _) => self.on_server_back(ui),
            (TransportEvent::Queue(_), _) => {}
        }
    }

    fn on_trouble(&mut self, trouble: Trouble, ui: &mut Ui) {
        self.lacks_server |= trouble == Trouble::NoServer;
        self.lacks_transport = trouble == Trouble::NotLoaded;
        match (trouble, &self.state) {
            // An invitation ends with its room, and Join Game says why.
            (Trouble::Expired | Trouble::RoomFull | Trouble::Replaced, State::Invited(..)) => {
                self.remote.duel = Duel::guest(ui.cx.random());
                if self.remote.connection.is_some() {
                    self.remote.duel.connected(ui.cx.now());
                }
                self.state = State::Pairing(Status::Idle);
                self.report_or_enquire(trouble, ui);
            }
            (_, State::Pairing(_)) => self.report_or_enquire(trouble, ui),
            // Two phones that have met do not need it for as long as they stay connected.
            (Trouble::NoServer, _) => {}
            _ if self.remote.is_by_mail() && Status::Trouble(trouble).is_retried() => {}
            _ => self.report(Status::Trouble(trouble), ui),
        }
    }

    fn on_server_back(&mut self, ui: &Ui) {
        (self.lacks_server, self.lacks_transport) = (false, false);
        if let State::Pairing(status) = &mut self.state
            && status.is_retried()
        {
            let has_given_code = matches!(ui.store.profile.open, Open::Joining { .. });
            *status = if has_given_code { Status::Connecting } else { Status::Idle };
        }
    }

    /// The pairing pages have a place for news. Elsewhere it is a toast.
    pub fn report(&mut self, news: Status, ui: &mut Ui) {
        match &mut self.state {
            State::Pairing(status) => *status = news,
            _ => news.text().into_iter().for_each(|text| ui.tell(text)),
        }
    }

    fn on_mail(&mut self, response: &Response, ui: &mut Ui) {
        if self.visit.take_if(|id| *id == response.id).is_none() {
            return;
        }
        self.observe(ui);
        if !mail::end_visit(&mut self.remote.duel, response, ui) && self.is_unlisted() {
            self.host_again(Venue::Room, ui);
        }
    }
}

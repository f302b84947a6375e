//! What passes between the current duel and the transport, its mailbox and storage.

use super::duel::{Footing, Online, PairingPage, Playing, Recovery, State, request};
use super::host::Venue;
use super::record::{self, archive};
use super::status::Status;
use super::stopped::Stopped;
use super::{invitation, mail};
use crate::play::Play;
use crate::play::session::MatchSession;
use crate::screen::Ui;
use crate::store::Open;
use crate::words::keeping;
use kit::Event;
use kit::http::Response;
use kit::transport::{TransportEvent, TransportRequest, Trouble};
use signal::Code;
use towers::Seat;
use towers_art::sounds;
use towers_protocol::{Circumstances, Duel, DuelStage, Millis, Notice, Opponent, Output, Room};

const EMOTE_MILLIS: u64 = 3500;
/// Time for a connection to come back by itself.
const ADVICE_AFTER: Millis = 4000;

impl Online {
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

    fn observe(&mut self, ui: &Ui) {
        let circumstances = Circumstances {
            date: ui.cx.date(),
            lacks_server: self.lacks_server || self.lacks_transport,
            is_unattended: self.is_hidden && self.needs_player(),
        };
        self.remote.duel.observe(circumstances, ui.cx.now());
        self.remote.duel.set_hidden(self.is_hidden);
    }

    pub fn save(&mut self, ui: &mut Ui) {
        self.observe(ui);
        ui.store.save_duel(&self.remote.duel, self.remote.duel.save(), ui.cx);
    }

    /// Carries out what the protocol asks for, and keeps the state in step with it.
    pub fn flush(&mut self, ui: &mut Ui) {
        self.follow(ui);
        self.observe(ui);
        self.share_mailbox(ui);
        self.tend_audience(ui);
        for output in record::poll(&mut self.remote.duel, ui) {
            match output {
                Output::Save(_) if self.footing == Footing::Unsaved => {
                    self.footing = Footing::Saved;
                    ui.store.set_open_duel(self.remote.duel.id(), ui.cx);
                    self.note_room(ui);
                    self.release_address(ui);
                }
                Output::Save(_) => {}
                Output::Send(bytes) => request(TransportRequest::Send(bytes), ui),
                Output::Notice(Notice::Emote(emote)) => {
                    if let State::Playing(playing) = &mut self.state {
                        playing.emote = Some((emote as usize, ui.cx.now() + EMOTE_MILLIS));
                        ui.cx.play(sounds::EMOTE);
                    }
                }
                Output::Notice(notice) => self.report(Status::Notice(notice), ui),
            }
        }
        if self.remote.duel.is_with_stranger() {
            // Its clocks may have ended a battle or the match.
            self.follow(ui);
        }
        self.remote.refresh(ui);
        self.update_footing(ui);
        self.advise_pairing_again(ui);
        self.look_if_due(ui);
        self.visit_if_due(ui);
        self.show_link(ui);
    }

    fn note_room(&self, ui: &mut Ui) {
        if let Some(code @ Code::Room(_)) = self.code() {
            ui.store.note_room(code, self.remote.duel.id(), ui.cx);
        }
    }

    /// Gives a match that began live a mailbox, so that its ending reaches a player who is away.
    fn share_mailbox(&mut self, ui: &mut Ui) {
        let (duel, mail) = (&self.remote.duel, &mut ui.duels.mail);
        let is_wanted = duel.stage() == DuelStage::Playing || self.is_inviting_by_mail();
        match mail.about() {
            Some(about) if about.keeps_mail => self.remote.duel.share_mailbox(),
            None if is_wanted && !std::mem::replace(&mut self.has_asked_about, true) => {
                mail.ask_about(ui.cx)
            }
            _ => {}
        }
    }

    fn visit_if_due(&mut self, ui: &mut Ui) {
        let (duel, now) = (&mut self.remote.duel, ui.cx.now());
        let Some(summary) = ui.store.duel(duel.id()).filter(|it| it.watch.is_some()) else {
            return;
        };
        self.remote.lacks_mail = ui.duels.mail.is_failing(summary.id, now);
        if self.visit.is_none() && ui.duels.mail.is_due(summary, mail::wants_visit(duel), now) {
            self.visit = mail::begin_visit(duel, ui);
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

    fn update_footing(&mut self, ui: &mut Ui) {
        match (self.footing, &self.state) {
            (Footing::Unsaved, _) => {}
            (_, State::Pairing(_)) if self.is_inviting_by_mail() => {}
            // The host reloaded before it heard the guest accept, so the save is of no match.
            (_, State::Pairing(_) | State::Invited(..)) => {
                self.footing = Footing::Unsaved;
                ui.store.forget_duel(self.remote.duel.id(), ui.cx);
                let since = ui.cx.date();
                let open = match &self.pairing_page {
                    PairingPage::Join(join) => {
                        Open::Joining { since, code: join.letters.text.clone() }
                    }
                    PairingPage::Lobby(_) => Open::Lobby { since },
                };
                ui.store.set_open(open, ui.cx);
            }
            (Footing::Saved, _) => {
                if let Some(way) = super::stranger::way_back(&self.remote.duel) {
                    (self.footing, self.has_transport) = (Footing::Findable, true);
                    request(way, ui);
                }
            }
            (Footing::Findable, _) => {}
        }
    }

    fn advise_pairing_again(&mut self, ui: &mut Ui) {
        let duel = &self.remote.duel;
        let is_cut_off = self.lacks_server
            && !duel.is_with_stranger()
            && !self.remote.is_by_mail()
            && self.remote.connection.is_none()
            && duel.stage() == DuelStage::Playing
            && matches!(duel.opponent(), Opponent::Away(ADVICE_AFTER..));
        if is_cut_off && self.recovery == Recovery::Automatic {
            self.recovery = Recovery::Advised;
            ui.tell(keeping::PAIR_AGAIN_TIP);
        }
    }

    /// Moves to the state that the protocol's stage calls for.
    pub fn follow(&mut self, ui: &mut Ui) {
        let seed = self.remote.duel.game().map(|game| game.setup().seed);
        let stage = match self.remote.duel.stage() {
            // Strangers have both accepted already.
            DuelStage::Waiting | DuelStage::Inviting | DuelStage::Invited(_)
                if self.remote.duel.is_with_stranger() =>
            {
                DuelStage::Starting
            }
            stage => stage,
        };
        self.state = match (stage, &mut self.state) {
            (_, State::Closed)
            | (DuelStage::Waiting | DuelStage::Inviting, State::Pairing(_))
            | (DuelStage::Invited(_), State::Invited(..))
            | (DuelStage::Starting, State::Starting)
            | (DuelStage::Failed(_) | DuelStage::Waiting, State::Stopped(_)) => return,
            (DuelStage::Waiting | DuelStage::Inviting, _) => {
                let is_knocking =
                    self.remote.seat() == Seat::Second && self.remote.connection.is_some();
                State::Pairing(if is_knocking { Status::Connecting } else { Status::Idle })
            }
            (DuelStage::Invited(settings), _) => State::Invited(settings, invitation::FIRST_SLOT),
            (DuelStage::Starting, _) => State::Starting,
            (DuelStage::Playing | DuelStage::Over(_), State::Playing(playing))
                if Some(playing.seed) == seed =>
            {
                playing.play.follow(&mut self.remote, ui);
                return self.archive_if_over(ui);
            }
            (DuelStage::Playing | DuelStage::Over(_), _) => {
                let play = Play::new(&self.remote, ui);
                ui.cx.play(sounds::JOINED);
                ui.cx.vibrate(80);
                let seed = seed.unwrap_or_default();
                State::Playing(Box::new(Playing { seed, play, archived: None, emote: None }))
            }
            (DuelStage::Failed(failure), _) => {
                archive(&self.remote.duel, ui);
                State::Stopped(Stopped::new(failure))
            }
        };
        self.archive_if_over(ui);
    }

    fn archive_if_over(&mut self, ui: &mut Ui) {
        let session: &dyn MatchSession = &self.remote;
        if let State::Playing(playing) = &mut self.state
            && self.remote.duel.stage() != DuelStage::Playing
        {
            // A win becomes a draw if the opponent turns out to have claimed it too.
            let ending = (session.final_outcome(), session.game().hash());
            if playing.archived.replace(ending) != Some(ending) {
                archive(&self.remote.duel, ui);
            }
        }
    }
}

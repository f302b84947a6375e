//! Carrying out what the current duel's protocol asks for: saving, sending and changing the page.

use super::current::{CurrentDuel, PairingPage, Persistence, Playing, Recovery, State, request};
use super::pages::invitation;
use super::pages::status::Status;
use super::pages::stopped::Stopped;
use super::{archive, mail};
use crate::play::Play;
use crate::play::session::MatchSession;
use crate::screen::Ui;
use crate::store::Open;
use crate::words::keeping;
use kit::transport::TransportRequest;
use signal::Code;
use towers::Seat;
use towers_art::sounds;
use towers_protocol::{Circumstances, DuelStage, Millis, Notice, Opponent, Output};

const EMOTE_MILLIS: u64 = 3500;
/// Time for a connection to come back by itself.
const ADVICE_AFTER: Millis = 4000;

impl CurrentDuel {
    /// Carries out what the protocol asks for, and keeps the state in step with it.
    pub fn flush(&mut self, ui: &mut Ui) {
        self.follow(ui);
        self.observe(ui);
        self.share_mailbox(ui);
        self.tend_audience(ui);
        for output in archive::poll(&mut self.remote.duel, ui) {
            match output {
                Output::Save(_) if self.persistence == Persistence::Unsaved => {
                    self.persistence = Persistence::Saved;
                    ui.store.set_open_duel(self.id(), ui.cx);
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
        self.update_persistence(ui);
        self.advise_pairing_again(ui);
        self.look_if_due(ui);
        self.visit_if_due(ui);
        self.show_link(ui);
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
                archive::keep_replay(&self.remote.duel, ui);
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
                archive::keep_replay(&self.remote.duel, ui);
            }
        }
    }

    pub(super) fn observe(&mut self, ui: &Ui) {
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

    pub(super) fn note_room(&self, ui: &mut Ui) {
        if let Some(code @ Code::Room(_)) = self.code() {
            ui.store.note_room(code, self.id(), ui.cx);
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
        let Some(summary) = ui.store.duel(duel.id()).filter(|it| it.mailbox.is_some()) else {
            return;
        };
        self.remote.lacks_mail = ui.duels.mail.is_failing(summary.id, now);
        if self.visit.is_none() && ui.duels.mail.is_due(summary, mail::wants_visit(duel), now) {
            self.visit = mail::begin_visit(duel, ui);
        }
    }

    fn update_persistence(&mut self, ui: &mut Ui) {
        match (self.persistence, &self.state) {
            (Persistence::Unsaved, _) => {}
            (_, State::Pairing(_)) if self.is_inviting_by_mail() => {}
            // The host reloaded before it heard the guest accept, so the save is of no match.
            (_, State::Pairing(_) | State::Invited(..)) => {
                self.persistence = Persistence::Unsaved;
                ui.store.forget_duel(self.id(), ui.cx);
                let since = ui.cx.date();
                let open = match &self.pairing_page {
                    PairingPage::Join(join) => {
                        Open::Joining { since, code: join.letters.text.clone() }
                    }
                    PairingPage::Lobby(_) => Open::Lobby { since },
                };
                ui.store.set_open(open, ui.cx);
            }
            (Persistence::Saved, _) => {
                if let Some(way) = super::stranger::way_back(&self.remote.duel) {
                    (self.persistence, self.has_transport) = (Persistence::Findable, true);
                    request(way, ui);
                }
            }
            (Persistence::Findable, _) => {}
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
}

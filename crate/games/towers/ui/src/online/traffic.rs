//! What passes between the link, the duel and storage.

use super::{Online, Pairing, messages, request};
use crate::play::Play;
use crate::play::session::MatchSession;
use crate::screen::Ui;
use crate::store::{Kept, Open, Verdict};
use crate::words::{keeping, online as w};
use kit::transport::{TransportEvent, TransportRequest, Trouble};
use kit::{Event, Text};
use towers::Seat;
use towers_art::sounds;
use towers_protocol::{Duel, DuelStage as Stage, Millis, Notice, Opponent, Output};

const EMOTE_MILLIS: u64 = 3500;
/// Time for a link to come back by itself.
const ADVICE_AFTER: Millis = 4000;

impl Online {
    /// Gives the duel what the link has to tell.
    pub(super) fn listen(&mut self, event: &Event, ui: &mut Ui) {
        let (duel, now) = (&mut self.remote.duel, ui.cx.now());
        match (event, &mut self.pairing) {
            (Event::Hidden, _) if duel.stage() == Stage::Playing => {
                ui.store.save_duel(duel.save(), ui.cx)
            }
            (Event::Transport(TransportEvent::Message(bytes)), _) => duel.receive(bytes, now),
            (Event::Transport(TransportEvent::Connected(kind)), _) => {
                (self.remote.connection, self.has_advised) = (Some(*kind), false);
                self.news.take_if(|news| *news == w::DECLINED);
                duel.connected(now);
            }
            (Event::Transport(TransportEvent::Disconnected), _) => {
                self.remote.connection = None;
                duel.disconnected(now);
            }
            (Event::Transport(TransportEvent::Invite(invite)), Pairing::Lobby(lobby)) => {
                (lobby.invite, self.lacks_server) = (Some(invite.clone()), false);
                self.news.take_if(|news| *news == w::NO_SERVER || *news == w::SERVER_BUSY);
            }
            (Event::Transport(TransportEvent::Scanned(code)), Pairing::Join(join)) => {
                join.letters.text.clone_from(code);
                self.news = Some(w::CONNECTING);
                ui.store.set_open(Open::Joining { since: now, code: code.clone() }, ui.cx);
            }
            (Event::Transport(TransportEvent::SeatedAtHub), _) => self.report(w::SEATED, ui),
            (Event::Transport(TransportEvent::Trouble(Trouble::NoServer)), _) => {
                self.lacks_server = true;
                // A match does not need it for as long as its link is up.
                if self.play.is_none() {
                    self.news = Some(messages::trouble(Trouble::NoServer));
                }
            }
            (Event::Transport(TransportEvent::Trouble(trouble)), _) => {
                // An invitation ends with its room, and Join Game says why.
                if matches!(duel.stage(), Stage::Invited(_))
                    && matches!(trouble, Trouble::Expired | Trouble::RoomFull | Trouble::Replaced)
                {
                    *duel = Duel::guest(ui.cx.random());
                    if self.remote.connection.is_some() {
                        duel.connected(now);
                    }
                }
                self.report(messages::trouble(*trouble), ui)
            }
            _ => return,
        }
        self.flush(ui);
    }

    fn report(&mut self, news: Text, ui: &mut Ui) {
        if self.play.is_some() { ui.tell(news) } else { self.news = Some(news) }
    }

    /// Carries out what the duel asks for, and keeps the screens in step with it.
    pub(super) fn flush(&mut self, ui: &mut Ui) {
        self.follow(ui);
        for output in self.remote.duel.poll(ui.cx.now()) {
            match output {
                Output::Save(save) => {
                    ui.store.save_duel(save, ui.cx);
                    ui.store.set_open(Open::Duel, ui.cx);
                    self.is_saved = true;
                }
                Output::Send(bytes) => request(TransportRequest::Send(bytes), ui),
                Output::Notice(notice) => self.notice(notice, ui),
            }
        }
        if self.is_saved && matches!(self.remote.duel.stage(), Stage::Waiting | Stage::Invited(_)) {
            self.pair_anew(ui);
        }
        self.advise_pairing_again(ui);
        if !self.has_met
            && let Some(secret) = self.remote.duel.rendezvous()
        {
            self.has_met = true;
            request(TransportRequest::Meet { secret, host: self.remote.seat() == Seat::First }, ui);
        }
    }

    fn advise_pairing_again(&mut self, ui: &mut Ui) {
        let duel = &self.remote.duel;
        let is_cut_off = self.lacks_server
            && self.remote.connection.is_none()
            && duel.stage() == Stage::Playing
            && matches!(duel.opponent(), Opponent::Away(ADVICE_AFTER..));
        if is_cut_off && !std::mem::replace(&mut self.has_advised, true) {
            ui.tell(keeping::PAIR_AGAIN_TIP);
        }
    }

    /// The host reloaded before it heard the guest accept, so the save is of no match.
    fn pair_anew(&mut self, ui: &mut Ui) {
        (self.is_saved, self.has_met) = (false, false);
        ui.store.forget_duel(ui.cx);
        let open = match &self.pairing {
            Pairing::Join(join) => {
                Open::Joining { since: ui.cx.now(), code: join.letters.text.clone() }
            }
            Pairing::Lobby(_) => Open::Lobby { since: ui.cx.now() },
        };
        ui.store.set_open(open, ui.cx);
    }

    fn notice(&mut self, notice: Notice, ui: &mut Ui) {
        let news = match notice {
            Notice::Emote(emote) => {
                self.emote = Some((emote as usize, ui.cx.now() + EMOTE_MILLIS));
                return ui.cx.play(sounds::EMOTE);
            }
            Notice::Declined => w::DECLINED,
            Notice::UpdateThisPhone => w::UPDATE_THIS,
            Notice::UpdateOtherPhone => w::UPDATE_OTHER,
            Notice::BothHosting => w::BOTH_HOSTING,
            Notice::BothJoining => w::BOTH_JOINING,
            Notice::Stranger => w::STRANGER,
            Notice::Unreadable => w::UNREADABLE,
        };
        self.report(news, ui);
    }

    /// Opens the match screens for each new match, and keeps each ended one as a replay.
    fn follow(&mut self, ui: &mut Ui) {
        let Some(seed) = self.remote.duel.game().map(|game| game.setup().seed) else { return };
        let stage = self.remote.duel.stage();
        match &mut self.play {
            _ if matches!(stage, Stage::Failed(_)) => self.play = None,
            Some((shown, play)) if *shown == seed => play.follow(&mut self.remote, ui),
            _ => {
                (self.play, self.archived) = (Some((seed, Play::new(&self.remote, ui))), None);
                ui.cx.play(sounds::JOINED);
                ui.cx.vibrate(80);
            }
        }
        let session: &dyn MatchSession = &self.remote;
        let outcome = session.final_outcome();
        // A win becomes a draw if the opponent turns out to have claimed it too.
        let verdict = Some(Verdict::of(outcome, session.seat()));
        if stage != Stage::Playing && self.archived != verdict {
            self.archived = verdict;
            ui.store.keep_replay(&Kept::new(&session.replay(), outcome, false, ui.cx.now()), ui.cx);
        }
    }
}

//! Host Game: an invitation that waits on the server, or a room where there is no mail.

use super::duel::{Online, PairingPage, State, request};
use super::lobby::{Lobby, LobbyChoice};
use crate::play::Request;
use crate::screen::Ui;
use crate::store::Open;
use crate::words::apart as w;
use kit::transport::{Invite, Qr, TransportRequest};
use signal::mail::Stamp;
use towers::Seat;
use towers_protocol::{Duel, Pace};

/// What the host's link leads to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Venue {
    Mailbox,
    /// It lasts while the lobby is open. Bluetooth and swapped codes start from here too.
    Room,
}

impl Venue {
    /// A server that has not answered yet is tried, and the lobby falls back to a room.
    pub fn best(ui: &Ui) -> Self {
        let lacks_mail = ui.duels.mail.about().is_some_and(|about| !about.keeps_mail);
        if lacks_mail || ui.cx.env.storage_problem.is_some() { Self::Room } else { Self::Mailbox }
    }
}

fn can_keep_mail(ui: &Ui) -> bool {
    ui.duels.mail.about().is_some() && Venue::best(ui) == Venue::Mailbox
}

impl Online {
    pub fn become_host(venue: Venue, ui: &mut Ui) -> Self {
        let (settings, entropy) = (ui.store.profile.settings, ui.cx.random());
        if venue == Venue::Room {
            ui.store.set_open(Open::Lobby { since: ui.cx.date() }, ui.cx);
            request(TransportRequest::Host, ui);
            return Self::new(Duel::host(settings, entropy));
        }
        let pace = if ui.store.profile.prefers_live { Pace::Live } else { Pace::AnyTime };
        let duel = Duel::invite(settings, pace, &ui.store.persona(ui.cx), entropy);
        ui.duels.mail.hurry(&duel.summary());
        let lobby = Lobby::for_sharing(&ui.cx.env.platform);
        Self { pairing_page: PairingPage::Lobby(lobby), ..Self::new(duel) }
    }

    /// The host's invitation by mail, while nobody has accepted it.
    pub fn is_inviting_by_mail(&self) -> bool {
        let duel = &self.remote.duel;
        matches!(self.state, State::Pairing(_)) && duel.seat() == Seat::First && duel.is_mailed()
    }

    /// The server has never confirmed the invitation, so its link has not been shown.
    pub fn is_unlisted(&self) -> bool {
        let is_new = |(_, stamp)| stamp == Stamp::default();
        self.is_inviting_by_mail() && self.remote.duel.watch().is_some_and(is_new)
    }

    /// Shows the link once it works. Its QR code follows from the transport module.
    pub fn show_link(&mut self, ui: &mut Ui) {
        if self.is_inviting_by_mail()
            && !self.is_unlisted()
            && let PairingPage::Lobby(lobby) = &mut self.pairing_page
            && let Some(((code, _), base)) =
                self.remote.duel.watch().zip(ui.duels.mail.link_base(ui.cx))
        {
            let url = code.link(base);
            if lobby.invite.as_ref().is_none_or(|invite| invite.url != url) {
                request(TransportRequest::Qr(url.clone()), ui);
                lobby.invite = Some(Invite { code: code.to_string(), url, qr: Qr::default() });
            }
        }
    }

    pub fn choose_in_lobby(&mut self, choice: LobbyChoice, ui: &mut Ui) -> Option<Request> {
        match choice {
            LobbyChoice::Pair(way) => {
                if self.is_inviting_by_mail() {
                    self.host_again(Venue::Room, ui);
                }
                request(way, ui);
            }
            LobbyChoice::Pace if !self.is_inviting_by_mail() && !can_keep_mail(ui) => {
                ui.duels.mail.ask_about(ui.cx);
                ui.refuse(w::LIVE_ONLY);
            }
            LobbyChoice::Pace => {
                ui.store.profile.prefers_live = self.remote.duel.pace() != Pace::Live;
                ui.store.save_profile(ui.cx);
                self.host_again(Venue::Mailbox, ui);
            }
            LobbyChoice::Withdraw => {
                ui.tell(w::WITHDRAWN);
                return Some(Request::Leave);
            }
            LobbyChoice::PlayMines => return Some(Request::PlayMines),
            LobbyChoice::Back if self.is_inviting_by_mail() && !self.is_unlisted() => {
                return Some(Request::SaveForLater);
            }
            LobbyChoice::Back => return Some(Request::Leave),
        }
        None
    }

    /// An invitation cannot be changed, so another takes its place in the lobby. The old one is
    /// withdrawn, unless its link may have been sent.
    pub fn host_again(&mut self, venue: Venue, ui: &mut Ui) {
        let PairingPage::Lobby(old) = &self.pairing_page else { return };
        let cursor = old.cursor;
        if old.is_shared && self.is_inviting_by_mail() && !self.is_unlisted() {
            self.park(ui);
            ui.tell(w::OLD_LINK_KEPT);
        } else {
            self.close(ui);
        }
        *self = Self::become_host(venue, ui);
        if let (PairingPage::Lobby(new), Venue::Mailbox) = (&mut self.pairing_page, venue) {
            new.cursor = cursor;
        }
    }
}

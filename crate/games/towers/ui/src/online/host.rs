//! Host Game: an invitation that waits on the server, or a room where there is no mail.

use super::current::{CurrentDuel, PairingPage, State, request};
use super::pages::lobby::{Lobby, LobbyChoice};
use super::pages::status::Status;
use crate::play::Request;
use crate::screen::Ui;
use crate::store::Open;
use crate::watch::Audience;
use crate::words::apart as w;
use kit::transport::{Invite, Qr, TransportRequest, Trouble};
use signal::mail::Stamp;
use towers::Seat;
use towers_protocol::{Duel, Pace, Turn};

/// What the host's link leads to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Venue {
    Mailbox,
    /// It lasts while the lobby is open. Bluetooth and swapped codes start from here too.
    Room,
}

/// The invitation by mail that waits while its host tries a way of pairing that needs a room.
#[derive(Clone, Copy)]
pub struct SpareInvitation {
    id: u64,
    is_shared: bool,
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

impl CurrentDuel {
    pub fn become_host(venue: Venue, ui: &mut Ui) -> Self {
        let (terms, entropy) = (crate::maps::choice::terms(ui), ui.cx.random());
        if venue == Venue::Room {
            ui.store.set_open(Open::Lobby { since: ui.cx.date() }, ui.cx);
            request(TransportRequest::Host, ui);
            return Self::new(Duel::host(terms, entropy));
        }
        let pace = if ui.store.profile.prefers_live { Pace::Live } else { Pace::AnyTime };
        let duel = Duel::invite(terms, pace, &ui.store.persona(ui.cx), entropy);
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
        self.is_inviting_by_mail() && self.remote.duel.mailbox().is_some_and(is_new)
    }

    /// Goes back to the invitation that this room was opened from if somebody has accepted it, or
    /// if the way of pairing has failed. Once a match begins here, it is no longer needed.
    fn tend_spare(&mut self, ui: &mut Ui) {
        use Trouble::*;
        let Some(SpareInvitation { id, .. }) = self.spare else { return };
        let State::Pairing(status) = self.state else { return self.drop_spare(ui) };
        let has_failed = matches!(
            status,
            Status::Trouble(
                NoBluetooth | BluetoothCancelled | BluetoothFailed | HubFull | NoWebRtc
            )
        );
        let is_taken = ui.store.duel(id).is_some_and(|spare| spare.round > 0);
        if (has_failed || is_taken) && self.remote.connection.is_none() {
            self.close(ui);
            if let Some(spare) = Self::resume(id, ui) {
                *self = Self { state: State::Pairing(status), ..spare };
                self.flush(ui);
            }
        }
    }

    fn drop_spare(&mut self, ui: &mut Ui) {
        let unsent = self.spare.take().filter(|spare| !spare.is_shared);
        let duel = unsent.and_then(|spare| ui.store.restore_duel(spare.id, ui.cx));
        if let Some(mut duel) = duel.filter(|duel| duel.turn() == Turn::Unaccepted) {
            duel.leave();
            ui.store.save_duel(&duel, duel.save(), ui.cx);
        }
    }

    /// Shows the link once it works. Its QR code follows from the transport.
    pub fn show_link(&mut self, ui: &mut Ui) {
        self.tend_spare(ui);
        if self.is_inviting_by_mail()
            && !self.is_unlisted()
            && let PairingPage::Lobby(lobby) = &mut self.pairing_page
            && let Some(((code, _), base)) =
                self.remote.duel.mailbox().zip(ui.duels.mail.link_base(ui.cx))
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
                    self.step_into_room(ui);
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
                self.drop_spare(ui);
                ui.tell(w::WITHDRAWN);
                return Some(Request::Leave);
            }
            LobbyChoice::Spectators => Audience::toggle(&mut self.remote.duel, ui),
            LobbyChoice::PlayMines => return Some(Request::PlayMines),
            LobbyChoice::Back if self.is_inviting_by_mail() && !self.is_unlisted() => {
                return Some(Request::SaveForLater);
            }
            LobbyChoice::Back => return Some(Request::Leave),
        }
        None
    }

    /// Bluetooth and swapped codes need a room. The link that was on screen goes on working.
    fn step_into_room(&mut self, ui: &mut Ui) {
        let PairingPage::Lobby(lobby) = &self.pairing_page else { return };
        let spare = SpareInvitation { id: self.id(), is_shared: lobby.is_shared };
        let spare = Some(spare).filter(|_| !self.is_unlisted());
        self.put_away(ui);
        *self = Self { spare, ..Self::become_host(Venue::Room, ui) };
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
        self.drop_spare(ui);
        *self = Self::become_host(venue, ui);
        if let (PairingPage::Lobby(new), Venue::Mailbox) = (&mut self.pairing_page, venue) {
            new.cursor = cursor;
        }
    }
}

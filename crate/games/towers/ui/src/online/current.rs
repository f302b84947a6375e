//! The current duel: its states, how it begins and ends, and when it needs the player.

use super::audience::Enquiry;
use super::background::is_settled;
use super::farewell::Farewell;
use super::guest::Look;
use super::host::SpareInvitation;
use super::pages::join::Join;
use super::pages::lobby::Lobby;
use super::pages::status::Status;
use super::pages::stopped::Stopped;
use super::session::RemoteSession;
use crate::play::Play;
use crate::play::bars::Slots;
use crate::play::session::MatchSession;
use crate::screen::Ui;
use crate::store::Open;
use crate::words::menus;
use kit::http::RequestId;
use kit::transport::TransportRequest;
use kit::{Effect, Frame};
use towers::{Outcome, Phase, Seat, Settings};
use towers_protocol::{Duel, DuelStage, Output, Turn};

/// How often the duel is woken to keep in touch.
const HEARTBEAT_MILLIS: u64 = 1000;

pub struct CurrentDuel {
    pub remote: RemoteSession,
    pub state: State,
    /// Until a match begins, the duel can fall back to it.
    pub pairing_page: PairingPage,
    pub persistence: Persistence,
    pub recovery: Recovery,
    /// The transport has been asked for something, and not closed since.
    pub has_transport: bool,
    /// The request to the duel's mailbox that is under way.
    pub visit: Option<RequestId>,
    pub look: Option<Look>,
    pub enquiry: Enquiry,
    pub spare: Option<SpareInvitation>,
    /// The server has been asked whether it keeps mail, since this duel was opened.
    pub has_asked_about: bool,
    /// Its link is in the address bar.
    pub holds_address: bool,
    /// No server answers, so a lost connection may not come back by itself.
    pub lacks_server: bool,
    /// The transport itself cannot be fetched.
    pub lacks_transport: bool,
    /// The browser's page is hidden.
    pub is_hidden: bool,
    pub last_event_at: u64,
    /// What the player knew of when the duel was last on top.
    pub seen: Option<Demand>,
}

/// Follows the protocol's [`DuelStage`], and holds what each page needs.
pub enum State {
    /// In the lobby or Join Game.
    Pairing(Status),
    /// The guest reads the host's rules.
    Invited(Settings, Slots),
    /// The guest has accepted, and the phones agree on a seed.
    Starting,
    /// From a match's first round to its result.
    Playing(Box<Playing>),
    /// The duel cannot go on, or the invitation cannot be taken.
    Stopped(Stopped),
    /// The transport has been let go, and the duel is about to be dropped.
    Closed,
}

pub struct Playing {
    /// Tells a rematch from the match before it.
    pub seed: u64,
    pub play: Play,
    /// The outcome and the state hash of its replay, once that is kept.
    pub archived: Option<(Option<Outcome>, u64)>,
    /// The opponent's emote, and until when it shows.
    pub emote: Option<(usize, u64)>,
}

pub enum PairingPage {
    Lobby(Lobby),
    Join(Join),
}

/// How much of the duel outlives this page.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Persistence {
    Unsaved,
    Saved,
    /// Saved, and the transport knows by what secret to find the other phone again.
    Findable,
}

/// What is done about a lost connection.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Recovery {
    /// The transport keeps trying.
    Automatic,
    /// It cannot come back, so the page for swapping codes opens at the next quiet moment.
    PairingDue,
    /// The player has been shown the way to pair again.
    Advised,
}

/// Why the player has to look at the duel.
#[derive(PartialEq)]
pub enum Demand {
    Stopped,
    Turn { seed: u64, round: u32, has_planned: bool },
}

pub fn request(request: TransportRequest, ui: &mut Ui) {
    ui.cx.request(Effect::Transport(request));
}

/// On the clock's beat, so that other events cannot keep putting it off.
pub fn next_heartbeat(frame: &Frame) -> u64 {
    (frame.now() / HEARTBEAT_MILLIS + 1) * HEARTBEAT_MILLIS
}

impl CurrentDuel {
    pub fn resume(id: u64, ui: &mut Ui) -> Option<Self> {
        let Some(duel) = ui.store.restore_duel(id, ui.cx) else {
            ui.refuse(menus::STORAGE_DAMAGED);
            return None;
        };
        if let Some(visit) = ui.duels.visit.take_if(|visit| visit.id() == id) {
            visit.cancel(ui);
        }
        ui.duels.mail.hurry(&duel.summary());
        ui.store.set_open_duel(id, ui.cx);
        let mut current = Self { persistence: Persistence::Saved, ..Self::new(duel) };
        if let PairingPage::Lobby(lobby) = &mut current.pairing_page {
            *lobby = Lobby { is_shared: true, ..Lobby::for_sharing(&ui.cx.env.platform) };
        }
        Some(current)
    }

    pub fn new(duel: Duel) -> Self {
        let is_stranger = duel.is_with_stranger();
        Self {
            pairing_page: match duel.seat() {
                Seat::First => PairingPage::Lobby(Lobby::default()),
                Seat::Second => PairingPage::Join(Join::default()),
            },
            has_transport: is_stranger || duel.seat() == Seat::First && !duel.is_mailed(),
            remote: RemoteSession::new(duel),
            state: if is_stranger { State::Starting } else { State::Pairing(Status::Idle) },
            persistence: Persistence::Unsaved,
            recovery: Recovery::Automatic,
            visit: None,
            look: None,
            enquiry: Enquiry::None,
            spare: None,
            has_asked_about: false,
            holds_address: false,
            // A stranger's clock runs only from when this phone has its seat.
            lacks_server: is_stranger,
            lacks_transport: false,
            is_hidden: false,
            last_event_at: 0,
            seen: None,
        }
    }

    pub fn id(&self) -> u64 {
        self.remote.duel.id()
    }

    /// Makes way for something else. A duel that can go on is kept, and any other is left.
    pub fn put_away(&mut self, ui: &mut Ui) {
        let can_go_on = match self.remote.duel.stage() {
            DuelStage::Playing => true,
            DuelStage::Waiting | DuelStage::Starting => {
                self.remote.duel.is_mailed() && !self.is_unlisted()
            }
            _ => self.awaits_rematch_by_mail(),
        };
        if can_go_on { self.park(ui) } else { self.close(ui) }
    }

    pub fn awaits_rematch_by_mail(&self) -> bool {
        self.remote.is_by_mail() && self.remote.duel.summary().turn == Turn::Rematch
    }

    /// Leaves the duel in My Games, where it goes on by mail if it has a mailbox.
    pub fn park(&mut self, ui: &mut Ui) {
        self.save(ui);
        self.hang_up(ui);
    }

    /// Leaves for good. The save stays for as long as the other phone may lack the result.
    pub fn close(&mut self, ui: &mut Ui) {
        let is_unlisted = self.is_unlisted();
        self.remote.duel.leave();
        // A resignation belongs among the replays.
        self.follow(ui);
        if is_settled(&self.remote.duel) || is_unlisted {
            ui.store.forget_duel(self.id(), ui.cx);
        } else {
            self.save(ui);
        }
        for output in self.remote.duel.poll(ui.cx.now()) {
            if let Output::Send(bytes) = output {
                request(TransportRequest::Send(bytes), ui);
            }
        }
        if Farewell::is_needed(&self.remote) {
            ui.duels.farewell = Some(Farewell::new(self.remote.clone(), ui));
            self.has_transport = false;
        }
        self.hang_up(ui);
    }

    pub fn let_go_of_transport(&mut self, ui: &mut Ui) {
        if std::mem::take(&mut self.has_transport) {
            request(TransportRequest::Close, ui);
        }
    }

    fn hang_up(&mut self, ui: &mut Ui) {
        self.let_go_of_transport(ui);
        if let Some(visit) = self.visit.take() {
            ui.cx.cancel(visit);
        }
        self.state = State::Closed;
        if matches!(ui.store.profile.open, Open::Duel | Open::Lobby { .. } | Open::Joining { .. }) {
            ui.store.set_open(Open::Menus, ui.cx);
        }
    }

    pub fn is_closed(&self) -> bool {
        matches!(self.state, State::Closed)
    }

    /// Keeps the duel going under another screen. `true` says that it needs the screen back.
    pub fn carry_on(&mut self, ui: &mut Ui) -> bool {
        if let State::Playing(playing) = &mut self.state {
            playing.play.carry_on(&mut self.remote, ui);
        }
        self.flush(ui);
        // Uncovering a battle starts it, which must wait until somebody is looking.
        let demand = self.demand();
        !self.is_hidden && demand.is_some() && demand != self.seen
    }

    pub fn demand(&self) -> Option<Demand> {
        let session: &dyn MatchSession = &self.remote;
        match &self.state {
            State::Stopped(_) => Some(Demand::Stopped),
            State::Playing(playing) if !playing.play.is_idle() => Some(Demand::Turn {
                seed: playing.seed,
                round: session.round(),
                has_planned: session.me().ready
                    || session.in_summary()
                    || session.outcome().is_some(),
            }),
            _ => None,
        }
    }

    pub fn needs_player(&self) -> bool {
        self.is_busy() && self.demand().is_some()
    }

    pub fn is_busy(&self) -> bool {
        match self.remote.duel.stage() {
            // With no connection, opening the invitation again is the way on.
            DuelStage::Starting => self.remote.connection.is_some(),
            DuelStage::Playing => self.remote.connection.is_some() || !self.remote.is_by_mail(),
            _ => false,
        }
    }

    pub fn is_defending(&self) -> bool {
        let duel = &self.remote.duel;
        duel.game().is_some_and(|it| it.phase() == Phase::Battle && it.is_running(duel.seat()))
    }

    pub fn is_in_lobby(&self) -> bool {
        let duel = &self.remote.duel;
        duel.seat() == Seat::First
            && !duel.is_with_stranger()
            && matches!(duel.stage(), DuelStage::Waiting | DuelStage::Inviting)
    }

    /// A guest on the way to a match, whom the same link would only set back.
    pub fn is_joining(&self) -> bool {
        match self.state {
            State::Pairing(status) => status.is_under_way(),
            State::Invited(..) => true,
            _ => self.is_busy(),
        }
    }

    pub fn remind(&self, frame: &mut Frame) {
        frame.description.playing = true;
        self.look.iter().for_each(|look| look.remind(frame));
        if let State::Playing(playing) = &self.state {
            playing.play.remind(frame, &self.remote);
        }
        let is_timed = self.remote.duel.is_with_stranger();
        if matches!(self.state, State::Playing(_)) || self.remote.connection.is_some() || is_timed {
            frame.wake_at(next_heartbeat(frame));
        }
    }
}

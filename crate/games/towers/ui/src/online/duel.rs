//! One duel on this phone: its states, how it begins and ends, and when it needs the player.

use super::farewell::Farewell;
use super::join::Join;
use super::lobby::Lobby;
use super::remote::Remote;
use super::status::Status;
use super::stopped::Stopped;
use crate::play::Play;
use crate::play::bars::Slots;
use crate::play::session::MatchSession;
use crate::screen::Ui;
use crate::store::Open;
use kit::transport::TransportRequest;
use kit::{Effect, Frame};
use towers::{Outcome, Seat, Settings};
use towers_protocol::{Duel, DuelStage, Output};

/// How often the duel is woken to keep in touch.
const HEARTBEAT_MILLIS: u64 = 1000;

pub struct Online {
    pub remote: Remote,
    pub state: State,
    /// Until a match begins, the duel can fall back to it.
    pub pairing_page: PairingPage,
    pub footing: Footing,
    pub recovery: Recovery,
    /// No server answers, so a lost connection may not come back by itself.
    pub lacks_server: bool,
    /// The transport itself cannot be fetched.
    pub lacks_transport: bool,
    /// The browser's page is.
    pub is_hidden: bool,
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
pub enum Footing {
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

impl Online {
    pub fn host(ui: &mut Ui) -> Self {
        ui.store.set_open(Open::Lobby { since: ui.cx.date() }, ui.cx);
        request(TransportRequest::Host, ui);
        Self::new(Duel::host(ui.store.profile.settings, ui.cx.random()), String::new())
    }

    pub fn join(code: String, ui: &mut Ui) -> Self {
        let first = if code.is_empty() {
            TransportRequest::Prepare
        } else {
            TransportRequest::Join(code.clone())
        };
        let mut online = Self::new(Duel::guest(ui.cx.random()), code);
        online.reach_host(first, ui);
        online
    }

    pub fn resume(ui: &mut Ui) -> Option<Self> {
        let duel = ui.store.duel(ui.cx)?;
        ui.store.set_open(Open::Duel, ui.cx);
        Some(Self { footing: Footing::Saved, ..Self::new(duel, String::new()) })
    }

    fn new(duel: Duel, code: String) -> Self {
        Self {
            pairing_page: match duel.seat() {
                Seat::First => PairingPage::Lobby(Lobby::default()),
                Seat::Second => PairingPage::Join(Join::new(code)),
            },
            remote: Remote { duel, connection: None },
            state: State::Pairing(Status::Idle),
            footing: Footing::Unsaved,
            recovery: Recovery::Automatic,
            lacks_server: false,
            lacks_transport: false,
            is_hidden: false,
            seen: None,
        }
    }

    pub fn reach_host(&mut self, way: TransportRequest, ui: &mut Ui) {
        let (status, open) = match &way {
            TransportRequest::Join(code) => {
                (Status::Connecting, Open::Joining { since: ui.cx.date(), code: code.clone() })
            }
            _ => (Status::Idle, Open::Menus),
        };
        self.state = State::Pairing(status);
        ui.store.set_open(open, ui.cx);
        request(way, ui);
    }

    /// Tells the other phone that this one has gone for good. A result that it lacks is saved for it.
    pub fn say_goodbye(&mut self, ui: &mut Ui) {
        self.remote.duel.leave();
        // A resignation belongs among the replays.
        self.follow(ui);
        if self.remote.duel.owes_result() {
            self.save(ui);
        }
        for output in self.remote.duel.poll(ui.cx.now()) {
            if let Output::Send(bytes) = output {
                request(TransportRequest::Send(bytes), ui);
            }
        }
    }

    /// Leaves for good, and lets go of the save and the transport once the result is agreed.
    pub fn close(&mut self, ui: &mut Ui) {
        self.say_goodbye(ui);
        if self.remote.duel.owes_result() {
            ui.duels.farewell = Some(Farewell::new(self.remote.clone(), ui));
            return self.mark_closed(ui);
        }
        if self.footing != Footing::Unsaved {
            ui.store.forget_duel(self.remote.duel.id(), ui.cx);
        }
        self.hang_up(ui);
    }

    pub fn hang_up(&mut self, ui: &mut Ui) {
        request(TransportRequest::Close, ui);
        self.mark_closed(ui);
    }

    fn mark_closed(&mut self, ui: &mut Ui) {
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
            stage => stage == DuelStage::Playing,
        }
    }

    pub fn remind(&self, frame: &mut Frame) {
        frame.description.playing = true;
        if let State::Playing(playing) = &self.state {
            playing.play.remind(frame, &self.remote);
        }
        if matches!(self.state, State::Playing(_)) || self.remote.connection.is_some() {
            frame.wake_at(next_heartbeat(frame));
        }
    }
}

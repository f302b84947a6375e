//! A duel that the player has left, kept on the transport until both phones have its result.
//!
//! One with a mailbox stays only while its connection does, and the mail does the rest.

use super::archive;
use super::background::is_settled;
use super::current::{next_heartbeat, request};
use super::session::RemoteSession;
use super::stranger::way_back;
use crate::screen::Ui;
use kit::transport::{TransportEvent, TransportRequest};
use kit::{Event, Frame};
use towers_protocol::{Output, Summary};

/// How long one farewell has the transport while others wait for it.
const TURN_MILLIS: u64 = 30_000;
/// How long a result may take over a connection before it goes by mail.
const HANDOVER_MILLIS: u64 = 3000;

pub struct Farewell {
    remote: RemoteSession,
    turn_ends: Option<u64>,
}

fn needs_transport(duel: &&Summary) -> bool {
    duel.has_left && duel.mailbox.is_none()
}

impl Farewell {
    pub fn is_needed(remote: &RemoteSession) -> bool {
        remote.duel.owes_result()
            && (remote.connection.is_some() || remote.duel.mailbox().is_none())
    }

    /// Takes over a duel that has the transport.
    pub fn new(remote: RemoteSession, ui: &Ui) -> Self {
        let has_company = ui.store.duels.iter().filter(needs_transport).count() > 1;
        let turn = match remote.duel.mailbox() {
            Some(_) => Some(HANDOVER_MILLIS),
            None => has_company.then_some(TURN_MILLIS),
        };
        Self { remote, turn_ends: turn.map(|turn| ui.cx.now() + turn) }
    }

    /// Looks for the opponent of the saved farewell whose turn it is.
    pub fn next(ui: &mut Ui) -> Option<Self> {
        while let Some(index) = ui.store.duels.iter().position(|duel| needs_transport(&duel)) {
            let id = ui.store.duels[index].id;
            ui.store.duels[index..].rotate_left(1);
            let duel = ui.store.restore_duel(id, ui.cx);
            if let Some((way, duel)) = duel.and_then(|it| Some((way_back(&it)?, it))) {
                request(way, ui);
                return Some(Self::new(RemoteSession::new(duel), ui));
            }
            ui.store.forget_duel(id, ui.cx);
        }
        None
    }

    pub fn id(&self) -> u64 {
        self.remote.duel.id()
    }

    /// Handles any event. `None` says that it has let go of the transport.
    pub fn serve(mut self, event: &Event, ui: &mut Ui) -> Option<Self> {
        let (RemoteSession { duel, connection, .. }, now) = (&mut self.remote, ui.cx.now());
        match event {
            Event::Transport(TransportEvent::Connected(kind)) => {
                *connection = Some(*kind);
                duel.connected(now);
            }
            Event::Transport(TransportEvent::Disconnected) => {
                *connection = None;
                duel.disconnected(now);
            }
            Event::Transport(TransportEvent::Message(bytes)) => duel.receive(bytes, now),
            _ => {}
        }
        for output in archive::poll(&mut self.remote.duel, ui) {
            match output {
                // The opponent may have resigned or claimed too.
                Output::Save(_) => archive::keep_replay(&self.remote.duel, ui),
                Output::Send(bytes) => request(TransportRequest::Send(bytes), ui),
                Output::Notice(_) => {}
            }
        }
        if is_settled(&self.remote.duel) {
            ui.store.forget_duel(self.id(), ui.cx);
        } else if Self::is_needed(&self.remote) && self.turn_ends.is_none_or(|end| now < end) {
            return Some(self);
        }
        request(TransportRequest::Close, ui);
        None
    }

    pub fn remind(&self, frame: &mut Frame) {
        if self.remote.connection.is_some() {
            frame.wake_at(next_heartbeat(frame));
        }
        self.turn_ends.into_iter().for_each(|end| frame.wake_at(end));
    }
}

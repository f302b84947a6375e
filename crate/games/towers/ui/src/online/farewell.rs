//! A duel that the player has left, kept going with no screen until both phones have its result.

use super::duel::{next_heartbeat, request};
use super::remote::Remote;
use super::traffic::archive;
use crate::screen::Ui;
use kit::transport::{TransportEvent, TransportRequest};
use kit::{Event, Frame};
use towers::Seat;
use towers_protocol::Output;

/// How long one farewell has the transport while others wait for it.
const TURN_MILLIS: u64 = 30_000;
/// After a week the opponent is not coming back.
const PATIENCE_MILLIS: u64 = 7 * 24 * 60 * 60 * 1000;

pub struct Farewell {
    remote: Remote,
    turn_ends: Option<u64>,
}

impl Farewell {
    /// Takes over a duel that has the transport.
    pub fn new(remote: Remote, ui: &Ui) -> Self {
        let turn_ends = (ui.store.farewells.len() > 1).then(|| ui.cx.now() + TURN_MILLIS);
        Self { remote, turn_ends }
    }

    /// Looks for the opponent of the saved farewell whose turn it is.
    pub fn next(ui: &mut Ui) -> Option<Self> {
        while let Some(&id) = ui.store.farewells.first() {
            let duel = ui.store.duel_by_id(id, ui.cx);
            let duel = duel.filter(|it| it.date().abs_diff(ui.cx.date()) < PATIENCE_MILLIS);
            if let Some((secret, duel)) = duel.and_then(|it| Some((it.rendezvous()?, it))) {
                ui.store.farewells.rotate_left(1);
                request(TransportRequest::Meet { secret, host: duel.seat() == Seat::First }, ui);
                return Some(Self::new(Remote { duel, connection: None }, ui));
            }
            ui.store.forget_duel(id, ui.cx);
        }
        None
    }

    /// Handles any event. `None` says that it has let go of the transport.
    pub fn serve(mut self, event: &Event, ui: &mut Ui) -> Option<Self> {
        let (Remote { duel, connection }, now) = (&mut self.remote, ui.cx.now());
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
        for output in self.remote.duel.poll(now) {
            match output {
                Output::Save(save) => {
                    ui.store.save_duel(&self.remote.duel, save, ui.cx);
                    // The opponent may have resigned or claimed too.
                    archive(&self.remote, ui);
                }
                Output::Send(bytes) => request(TransportRequest::Send(bytes), ui),
                Output::Notice(_) => {}
            }
        }
        if !self.remote.duel.owes_result() {
            ui.store.forget_duel(self.remote.duel.id(), ui.cx);
        } else if self.turn_ends.is_none_or(|end| now < end) {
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

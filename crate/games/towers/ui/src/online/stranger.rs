//! How a duel with a stranger begins, and how it finds the other phone.

use super::current::{CurrentDuel, request};
use crate::screen::{Next, Ui};
use kit::transport::{StrangerPass, TransportRequest};
use towers::Seat;
use towers_protocol::{Duel, DuelStage};

/// Opens the duel that Quick Match has found.
pub fn meet_stranger(duel: Duel, ui: &mut Ui) -> Next {
    super::begin(ui, |ui| {
        way_back(&duel).into_iter().for_each(|way| request(way, ui));
        CurrentDuel::new(duel)
    })
}

/// Closes a quick match that has failed before it began. `true` says that there was one.
pub fn drop_no_show(ui: &mut Ui) -> bool {
    let is_no_show = |current: &mut CurrentDuel| {
        let duel = &current.remote.duel;
        let has_failed = matches!(duel.stage(), DuelStage::Failed(_));
        duel.is_with_stranger() && has_failed && duel.game().is_none()
    };
    ui.duels.current.take_if(is_no_show).map(|mut current| current.close(ui)).is_some()
}

/// What finds the other phone again, once that is known. For a stranger it is the relay alone.
pub fn way_back(duel: &Duel) -> Option<TransportRequest> {
    let host = duel.seat() == Seat::First;
    Some(match duel.pass() {
        Some(pass) => {
            TransportRequest::MeetStranger(StrangerPass { key: pass.key, peer: pass.peer, host })
        }
        None => TransportRequest::Meet { secret: duel.rendezvous()?, host },
    })
}

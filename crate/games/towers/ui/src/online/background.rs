//! The saved duels that have no screen. One is restored only while its mailbox is being visited.

use super::{archive, mail};
use crate::screen::Ui;
use crate::words::apart as w;
use kit::fill;
use kit::http::{RequestId, Response};
use signal::mail::INVITATION_MILLIS;
use towers_protocol::{Circumstances, Duel, DuelStage, Failure, Summary, Turn};

pub struct Visit {
    request: RequestId,
    duel: Duel,
    /// What was stored as the request left. If that changes, this copy is out of date.
    save: String,
}

impl Visit {
    /// Begins the next visit that is due, passing over the duels in `held`.
    pub fn next(held: [Option<u64>; 2], ui: &mut Ui) -> Option<Self> {
        let (now, date) = (ui.cx.now(), ui.cx.date());
        loop {
            let summary = ui.store.duels.iter().find(|duel| {
                let has_errand = duel.wants_sync || is_long_expired(duel, date);
                !held.contains(&Some(duel.id)) && ui.duels.mail.is_due(duel, has_errand, now)
            })?;
            let id = summary.id;
            let Some(mut duel) = ui.store.restore_duel(id, ui.cx) else { continue };
            observe(&mut duel, ui);
            if let Some(request) = mail::begin_visit(&mut duel, ui) {
                return Some(Self { request, save: ui.store.duel_save(id, ui.cx)?.into(), duel });
            }
        }
    }

    pub fn id(&self) -> u64 {
        self.duel.id()
    }

    pub fn is_answered_by(&self, response: &Response) -> bool {
        self.request == response.id
    }

    /// Every request is safe to repeat, so whoever takes the duel over just asks again.
    pub fn cancel(self, ui: &mut Ui) {
        ui.cx.cancel(self.request);
    }

    pub fn finish(self, response: &Response, ui: &mut Ui) {
        let Self { mut duel, save, .. } = self;
        if ui.store.duel_save(duel.id(), ui.cx) != Some(&save) {
            return;
        }
        let before = duel.summary();
        observe(&mut duel, ui);
        if mail::end_visit(&mut duel, response, ui)
            && is_long_expired(&duel.summary(), ui.cx.date())
        {
            duel.leave();
        }
        if !archive::poll(&mut duel, ui).is_empty() {
            archive::keep_replay(&duel, ui);
        }
        if is_settled(&duel) {
            ui.store.forget_duel(duel.id(), ui.cx);
        }
        if duel.stage() == DuelStage::Failed(Failure::StaleSave) {
            // It is not saved, so the list must learn here that there is nothing more to watch for.
            ui.store.list_duel(duel.summary());
        }
        announce(&before, &duel.summary(), ui);
    }
}

/// An invitation that has expired is listed for as long again, and then withdrawn.
fn is_long_expired(duel: &Summary, date: u64) -> bool {
    duel.turn == Turn::Unaccepted && duel.is_overdue(date.saturating_sub(INVITATION_MILLIS))
}

/// The player has left the duel, and the opponent needs nothing more from this phone.
pub fn is_settled(duel: &Duel) -> bool {
    duel.has_left() && !duel.owes_result() && !duel.summary().wants_sync
}

/// A duel that was left keeps its date, from which it is given up in the end.
fn observe(duel: &mut Duel, ui: &Ui) {
    if !duel.has_left() {
        let date = ui.cx.date();
        duel.observe(Circumstances { date, ..Circumstances::default() }, ui.cx.now());
    }
}

fn announce(before: &Summary, after: &Summary, ui: &mut Ui) {
    let news = match after.turn {
        _ if after.has_left || after.turn == before.turn || ui.duels.needs_player() => return,
        Turn::Yours => w::NEWS_MOVE,
        Turn::Over { .. } if before.turn != Turn::Rematch => w::NEWS_OVER,
        _ => return,
    };
    ui.tell(fill!(news, archive::opponent_name(after.rival.as_ref())));
}

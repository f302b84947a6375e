//! What every duel gives to the rest of the game and takes from it, on screen or not.

use crate::rivals;
use crate::screen::Ui;
use crate::store::SavedMatch;
use crate::words::menus;
use kit::Text;
use towers::replay::{Against, Replay};
use towers_protocol::{Duel, DuelStage, Output, Rival};

pub fn opponent_name(rival: Option<&Rival>) -> Text {
    rival.map_or(menus::DUEL, |rival| rivals::name(&rival.persona))
}

/// Polls a duel and stores its save. What it has to send or show is left to the caller.
pub fn poll(duel: &mut Duel, ui: &mut Ui) -> Vec<Output> {
    ui.store.introduce(duel, ui.cx);
    let outputs = duel.poll(ui.cx.now());
    for output in &outputs {
        if let Output::Save(save) = output {
            ui.store.save_duel(duel, save.clone(), ui.cx);
            // The opponent's key may come after the result.
            ui.store.keep_score(duel, ui.cx);
        }
    }
    outputs
}

/// Keeps a match among the replays, if it has ended. It may do so again with another result, when
/// two endings have crossed.
pub fn keep_replay(duel: &Duel, ui: &mut Ui) {
    let (Some(game), stage @ (DuelStage::Over(_) | DuelStage::Failed(_))) =
        (duel.game(), duel.stage())
    else {
        return;
    };
    let outcome = if let DuelStage::Over(outcome) = stage { Some(outcome) } else { game.outcome() };
    let names = rivals::names(duel, ui.store, ui.cx);
    let replay = Replay { names, ..Replay::new(game, duel.seat(), Against::Person) };
    let saved = SavedMatch::new(&replay, outcome, false, ui.cx.date());
    ui.store.keep_replay(&saved, ui.cx);
    ui.store.keep_score(duel, ui.cx);
    ui.store.note_played(duel, saved.id, ui.cx);
    crate::watch::publish(duel, ui);
}

//! Starting and resuming matches on one phone, without losing one that is unfinished.

use super::{Menus, Page};
use crate::local::Local;
use crate::online;
use crate::screen::{Next, Ui};
use crate::store::Open;
use towers::replay::Against;
use towers::{Difficulty, Match, Mode, Record};

/// A lobby left for longer than this has lost its room, so a reload does not return to it.
const LOBBY_MILLIS: u64 = 30 * 60 * 1000;

#[derive(Clone, Debug, PartialEq)]
pub enum Launch {
    Local(Mode, Against),
    Tutorial,
    /// A match from a replay, cut off where the player takes over.
    Try(Box<Record>, Against),
}

impl Launch {
    /// Starts at once, unless that would replace an unfinished match.
    pub fn ask(self, ui: &mut Ui) -> Next {
        let is_unfinished = ui.store.saved_local(ui.cx).is_some_and(|saved| !saved.is_finished());
        if is_unfinished { Next::open(Menus::at(Page::Unfinished(self))) } else { self.start(ui) }
    }

    /// A match that this replaces is kept among the replays.
    pub fn start(self, ui: &mut Ui) -> Next {
        match self {
            Self::Tutorial => {
                ui.store.profile.coached = false;
                Local::start(Mode::Duel, Against::Computer(Difficulty::Easy), ui)
            }
            Self::Try(record, against) => {
                Match::replay(&record).map_or(Next::Stay, |game| Local::practise(game, against, ui))
            }
            Self::Local(mode, against) => Local::start(mode, against, ui),
        }
    }
}

/// Goes back to what was open when the page closed.
pub fn reopen(ui: &mut Ui) -> Next {
    let is_recent = |since: u64| ui.cx.date().abs_diff(since) < LOBBY_MILLIS;
    match ui.store.profile.open.clone() {
        Open::Local => Local::resume(ui),
        Open::Challenge(kind) => Local::resume_challenge(kind, ui),
        Open::Duel => {
            // The first release had one duel, and so did not note which was open.
            let last = ui.store.profile.last_duel;
            let open = ui.store.open_duels().find(|duel| duel.id == last || last == 0);
            open.map(|duel| duel.id).map_or(Next::Stay, |id| online::resume(id, ui))
        }
        Open::Lobby { since } if is_recent(since) => online::host_in_room(ui),
        Open::Joining { since, code } if is_recent(since) => online::join(code, ui),
        Open::Watching { since, code } if is_recent(since) => crate::watch::open(code, ui),
        _ => Next::Stay,
    }
}

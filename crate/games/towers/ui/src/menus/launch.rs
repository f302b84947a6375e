//! Starting and resuming matches, without losing one that is unfinished.

use super::{Menus, Page};
use crate::local::Local;
use crate::online;
use crate::screen::{Next, Ui};
use crate::store::Open;
use towers::replay::Against;
use towers::{Difficulty, Match, Mode, Record};
use towers_protocol::DuelStage;

/// A lobby left for longer than this has lost its room, so a reload does not return to it.
const LOBBY_MILLIS: u64 = 30 * 60 * 1000;

#[derive(Clone, Debug, PartialEq)]
pub enum Launch {
    Host,
    /// With the code from a link, or none.
    Join(String),
    Local(Mode, Against),
    Tutorial,
    /// A match from a replay, cut off where the player takes over.
    Try(Box<Record>, Against),
}

impl Launch {
    pub fn is_local(&self) -> bool {
        matches!(self, Self::Local(..) | Self::Tutorial | Self::Try(..))
    }

    /// Starts at once, unless that would replace an unfinished match.
    pub fn ask(self, ui: &mut Ui) -> Next {
        let is_unfinished = if self.is_local() {
            ui.store.saved_local(ui.cx).is_some_and(|saved| !saved.is_finished())
        } else {
            ui.store.duel(ui.cx).is_some_and(|duel| duel.stage() == DuelStage::Playing)
        };
        if is_unfinished { Next::open(Menus::at(Page::Unfinished(self))) } else { self.start(ui) }
    }

    /// A match that this replaces is kept among the replays.
    pub fn start(self, ui: &mut Ui) -> Next {
        if self == Self::Tutorial {
            ui.store.profile.coached = false;
            return Self::Local(Mode::Duel, Against::Computer(Difficulty::Easy)).start(ui);
        }
        if let Self::Try(record, against) = &self {
            return Match::replay(record)
                .map_or(Next::Stay, |game| Local::practise(game, *against, ui));
        }
        if let Self::Local(mode, against) = self {
            return Local::start(mode, against, ui);
        }
        ui.store.replace_duel(ui.cx);
        match self {
            Self::Join(code) => online::join(code, ui),
            _ => online::host(ui),
        }
    }
}

/// Goes back to what was open when the page closed.
pub fn reopen(ui: &mut Ui) -> Next {
    let is_recent = |since: u64| ui.cx.date().abs_diff(since) < LOBBY_MILLIS;
    match ui.store.profile.open.clone() {
        Open::Local => Local::resume(ui),
        Open::Challenge(kind) => Local::resume_challenge(kind, ui),
        Open::Duel => online::resume(ui),
        Open::Lobby { since } if is_recent(since) => online::host(ui),
        Open::Joining { since, code } if is_recent(since) => online::join(code, ui),
        _ => Next::Stay,
    }
}

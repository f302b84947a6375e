//! What the screens of Tower Battles share, and may touch while they handle an event.

use crate::maps::UndoHistory;
use crate::online::Duels;
use crate::store::Store;
use crate::watch::Spectating;
use kit::{Context, Text};

pub type Next = kit::Next<Shared>;

/// The state that outlives any one screen.
pub struct Shared {
    pub store: Store,
    pub duels: Duels,
    pub spectating: Spectating,
    pub map_undo: UndoHistory,
}

impl Shared {
    pub fn new(store: Store) -> Self {
        Self {
            store,
            duels: Duels::default(),
            spectating: Spectating::default(),
            map_undo: UndoHistory::default(),
        }
    }

    pub fn ui<'a>(&'a mut self, cx: &'a mut Context) -> Ui<'a> {
        Ui { cx, store: &mut self.store, duels: &mut self.duels, spectating: &mut self.spectating }
    }
}

/// The world and the shared state together, as nearly every handler needs them.
pub struct Ui<'a> {
    pub cx: &'a mut Context,
    pub store: &'a mut Store,
    pub duels: &'a mut Duels,
    pub spectating: &'a mut Spectating,
}

impl Ui<'_> {
    pub fn tell(&mut self, text: Text) {
        self.cx.tell(text);
    }

    pub fn refuse(&mut self, why: Text) {
        self.cx.refuse(why);
    }
}

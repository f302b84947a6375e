//! What the screens of Tower Battles share, and may touch while they handle an event.

use crate::store::Store;
use kit::{Context, Text};

pub type Next = kit::Next<Shared>;

/// The state that outlives any one screen.
pub struct Shared {
    pub store: Store,
}

impl Shared {
    pub fn ui<'a>(&'a mut self, cx: &'a mut Context) -> Ui<'a> {
        Ui { cx, store: &mut self.store }
    }
}

/// The world and the store together, as nearly every handler needs them.
pub struct Ui<'a> {
    pub cx: &'a mut Context,
    pub store: &'a mut Store,
}

impl Ui<'_> {
    pub fn tell(&mut self, text: Text) {
        self.cx.tell(text);
    }

    pub fn refuse(&mut self, why: Text) {
        self.cx.refuse(why);
    }
}

//! The handset's menus and the screens of Tower Battles.

mod extra;
mod local;
mod menus;
mod names;
mod number;
mod online;
mod play;
mod replays;
mod screen;
mod stack;
mod store;

mod words {
    include!(concat!(env!("OUT_DIR"), "/words.rs"));
}

use kit::widgets::Toast;
use kit::{Context, Event, Extra, Frame, Game, Key, StorageProblem};
use screen::Ui;
use stack::Stack;
use store::Store;
use words::menus as w;

pub struct Handset {
    stack: Stack,
    store: Store,
    toast: Toast,
    has_warned_of_storage: bool,
}

impl Handset {
    /// Comes back to whatever was open when the page last closed.
    pub fn new(cx: &mut Context) -> Self {
        let (mut store, mut toast) = (Store::open(cx), Toast::default());
        let ui = &mut Ui { cx, store: &mut store, toast: &mut toast };
        let stack = Stack::reopen(ui);
        if ui.store.found_damage {
            ui.tell(w::STORAGE_DAMAGED);
        }
        Self { stack, store, toast, has_warned_of_storage: false }
    }

    /// Answers [`kit::Effect::Load`], unless the player has gone elsewhere since. If the game is
    /// started, send [`Event::Shown`] or [`Event::Hidden`] next.
    pub fn plug(&mut self, extra: Extra, start: impl FnOnce() -> Box<dyn Game>) {
        self.stack.plug(extra, start);
    }
}

impl Game for Handset {
    fn handle(&mut self, event: Event, cx: &mut Context) {
        let (stack, ui) =
            (&mut self.stack, &mut Ui { cx, store: &mut self.store, toast: &mut self.toast });
        match event {
            Event::Address(address) => stack.open_address(address, ui),
            Event::ExtraMissing => ui.refuse(w::EXTRA_MISSING),
            Event::StorageFailed(problem) => {
                if !std::mem::replace(&mut self.has_warned_of_storage, true) {
                    ui.tell(if problem == StorageProblem::Full {
                        w::STORAGE_FULL
                    } else {
                        w::STORAGE_DENIED
                    });
                }
            }
            Event::Activate(screen::BACK) => stack.pass(&Event::Key(Key::RightSoft), ui),
            event => stack.pass(&event, ui),
        }
    }

    fn draw(&self, frame: &mut Frame) {
        self.stack.draw(frame, &self.store);
        self.toast.draw(frame, 60);
    }
}

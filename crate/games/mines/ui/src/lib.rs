//! Mine Clearer on the handset: its screens, over the rules in [`mines`].
//!
//! Start at `menus.rs` for the pages and `action.rs` for what they do. `play/` is the field.

mod action;
mod art;
mod boards;
mod custom;
mod guide;
mod menus;
mod name;
mod play;
mod restore;
mod saved;
mod shared;
mod top_ten;
mod victory;
mod wording;

mod words {
    include!(concat!(env!("OUT_DIR"), "/words.rs"));
}

use kit::{Context, Event, Frame, Game, Screen, ShareResult, Stack};

use crate::menus::Page;
use crate::shared::Shared;

type Next = kit::Next<Shared>;

pub struct MineClearer {
    stack: Stack<Shared>,
    shared: Shared,
    is_hidden: bool,
}

impl MineClearer {
    pub fn new(cx: &mut Context) -> Self {
        let mut shared = Shared::load(cx);
        restore::merge(&mut shared, cx);
        Self { stack: Stack::new(Page::Title.menu()), shared, is_hidden: false }
    }

    fn follow_link(&mut self, board: &str, cx: &mut Context) {
        // A game that is running pauses, in case the player chooses to keep it.
        self.stack.handle(&Event::Hidden, &mut self.shared, cx);
        let next = boards::open(mines::format::read(board), &mut self.shared, cx);
        self.stack.open_saving_link(next, &mut self.shared, cx);
    }
}

impl Game for MineClearer {
    fn handle(&mut self, event: Event, cx: &mut Context) {
        match event {
            Event::Hidden | Event::Shown => self.is_hidden = matches!(event, Event::Hidden),
            Event::Shared(ShareResult::Shared | ShareResult::Copied) => {
                self.shared.give_board_away(cx)
            }
            _ => {}
        }
        match &event {
            Event::Address(fragment) => {
                if codec::url::mentions(fragment, "mines") {
                    self.follow_link(fragment, cx);
                }
            }
            event => self.stack.handle(event, &mut self.shared, cx),
        }
    }

    fn draw(&self, frame: &mut Frame) {
        self.stack.draw(&self.shared, frame);
        frame.toast_top = 40;
        if self.is_hidden {
            frame.description.wake_in = None;
        }
    }
}

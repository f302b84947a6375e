//! Bot Killer on the handset: its screens, over the rules in [`bots`].
//!
//! Start at `title.rs`. `play/` runs a level, and `workshop/` is the editor.

mod art;
mod guide;
mod levels;
mod play;
mod records;
mod title;
mod wording;
mod workshop;

mod words {
    include!(concat!(env!("OUT_DIR"), "/words.rs"));
}

use kit::{Context, Event, Frame, Game, Screen, Stack};

use crate::workshop::Project;

const MILLIS_UNTIL_REST: u64 = 20_000;

type Next = kit::Next<Shared>;

pub struct BotKiller {
    stack: Stack<Shared>,
    shared: Shared,
    /// When a screen that is left alone stops its idle animation, to spare the battery.
    rest_at: u64,
}

/// What the screens share.
#[derive(Default)]
struct Shared {
    /// The player's own level that was opened last.
    project: Project,
    /// The best time on a level from a link or a file, which goes with it if it is added.
    preview_best: Option<u32>,
}

impl BotKiller {
    pub fn new(cx: &mut Context) -> Self {
        workshop::restore::merge(cx);
        let (mut stack, mut shared) = (Stack::new(title::Title::default()), Shared::default());
        let next = workshop::reopen(&mut shared, cx);
        stack.go(next, &mut shared, cx);
        let rest_at = cx.now() + MILLIS_UNTIL_REST;
        Self { stack, shared, rest_at }
    }
}

impl Game for BotKiller {
    fn handle(&mut self, event: Event, cx: &mut Context) {
        if !matches!(event, Event::Tick) {
            self.rest_at =
                cx.now() + if matches!(event, Event::Hidden) { 0 } else { MILLIS_UNTIL_REST };
        }
        if let Event::Address(fragment) = &event {
            if codec::url::mentions(fragment, "bots") {
                let next = workshop::follow_link(fragment, &mut self.shared, cx);
                self.stack.open_link(next, &mut self.shared, cx);
            }
        } else {
            self.stack.handle(&event, &mut self.shared, cx);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        self.stack.draw(&self.shared, frame);
        frame.toast_top = 30;
        if frame.now() >= self.rest_at {
            frame.description.wake_in = None;
        }
    }
}

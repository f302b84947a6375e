//! Mine Clearer on the handset: a stack of screens over the rules in [`mines`].

mod action;
mod art;
mod boards;
mod custom;
mod desk;
mod guide;
mod menus;
mod name;
mod play;
mod saved;
mod top_ten;
mod victory;
mod wording;

mod words {
    include!(concat!(env!("OUT_DIR"), "/words.rs"));
}

use kit::{Context, Description, Effect, Event, Frame, Game, ItemId, Key, Phase, Pointer};

use crate::desk::{Desk, Lift};
use crate::menus::Page;
use crate::play::Play;

kit::export_game!(MineClearer, MineClearer::new);

/// The item that stands for the right soft key, for those who play by touch.
const BACK: ItemId = 0xE000;

pub struct MineClearer {
    /// The title at the bottom, and the screen in use on top.
    screens: Vec<Box<dyn Screen>>,
    desk: Desk,
    is_hidden: bool,
}

trait Screen {
    fn handle(&mut self, event: &Event, desk: &mut Desk, cx: &mut Context) -> Step;

    fn draw(&self, desk: &Desk, frame: &mut Frame);

    /// Whether the screen beneath shows round it.
    fn is_dialog(&self) -> bool {
        false
    }
}

/// Where to go after an event. A screen that comes to the top is sent [`Event::Shown`].
enum Step {
    Stay,
    Open(Box<dyn Screen>),
    /// Takes this screen's place.
    Swap(Box<dyn Screen>),
    Back,
    /// Goes back, and presses a key on the screen beneath.
    BackWith(Key),
    /// To the field, with only the title beneath it.
    Play,
    Title,
}

impl Step {
    fn open(screen: impl Screen + 'static) -> Self {
        Self::Open(Box::new(screen))
    }
}

impl MineClearer {
    pub fn new(cx: &mut Context) -> Self {
        let screens: Vec<Box<dyn Screen>> = vec![Box::new(Page::Title.menu())];
        Self { screens, desk: Desk::load(cx), is_hidden: false }
    }

    fn pass(&mut self, event: &Event, cx: &mut Context) {
        let Some(top) = self.screens.last_mut() else { return };
        let step = top.handle(event, &mut self.desk, cx);
        self.go(step, cx);
    }

    fn go(&mut self, step: Step, cx: &mut Context) {
        let below = self.screens.len() - 1;
        let key = if let Step::BackWith(key) = step { Some(key) } else { None };
        let (kept, opened): (usize, Option<Box<dyn Screen>>) = match step {
            Step::Stay => return,
            Step::Back if below == 0 => return cx.request(Effect::Quit),
            Step::Back | Step::BackWith(_) => (below, None),
            Step::Open(screen) => (below + 1, Some(screen)),
            Step::Swap(screen) => (below, Some(screen)),
            Step::Play => (1, Some(Box::new(Play::new(&self.desk, cx)))),
            Step::Title => (1, None),
        };
        self.screens.truncate(kept);
        self.screens.extend(opened);
        self.pass(&Event::Shown, cx);
        if let Some(key) = key {
            self.pass(&Event::Key(key), cx);
        }
    }

    fn follow_link(&mut self, board: &str, cx: &mut Context) {
        // A game that is running pauses, in case the player chooses to keep it.
        self.pass(&Event::Hidden, cx);
        let step = boards::open(board.as_bytes(), &mut self.desk, cx);
        self.go(step, cx);
    }
}

impl Game for MineClearer {
    fn handle(&mut self, event: Event, cx: &mut Context) {
        match event {
            Event::Hidden | Event::Shown => self.is_hidden = event == Event::Hidden,
            Event::Key(_) | Event::Activate(_) if self.desk.echo(cx).is_none() => {
                self.desk.toast.dismiss();
            }
            Event::Pointer(Pointer { phase: Phase::Down, .. }) => self.desk.toast.dismiss(),
            Event::Pointer(Pointer { phase: Phase::Up, at, .. }) => {
                self.desk.lift = Some(Lift { at, time: cx.now() });
                return self.pass(&event, cx);
            }
            _ => {}
        }
        self.desk.toast.report(&event, cx);
        match &event {
            Event::Activate(BACK) => self.pass(&Event::Key(Key::RightSoft), cx),
            Event::Address(fragment) => {
                if let Some(board) = fragment.strip_prefix("mines=") {
                    self.follow_link(board, cx);
                }
            }
            event => self.pass(event, cx),
        }
        self.desk.lift = None;
    }

    fn draw(&self, frame: &mut Frame) {
        let first = self.screens.iter().rposition(|screen| !screen.is_dialog()).unwrap_or(0);
        for screen in &self.screens[first..] {
            frame.description = Description::default();
            screen.draw(&self.desk, frame);
        }
        self.desk.toast.draw(frame, 40);
        if self.is_hidden {
            frame.description.wake_in = None;
        }
    }
}

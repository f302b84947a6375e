//! Bot Killer on the handset: a stack of screens over the rules in [`bots`].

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

use kit::widgets::Toast;
use kit::{Context, Effect, Event, Frame, Game, Key};

use crate::workshop::Project;

kit::export_game!(BotKiller, BotKiller::new);

const MILLIS_UNTIL_REST: u64 = 20_000;

pub struct BotKiller {
    /// The title at the bottom, and the screen in use on top.
    screens: Vec<Box<dyn Screen>>,
    desk: Desk,
    /// Keys that are down.
    held: Vec<Key>,
    /// Those that were down when the screen changed, whose repeats are not meant for the new one.
    stale: Vec<Key>,
    /// When a screen that is left alone stops its idle animation, to spare the battery.
    rest_at: u64,
}

/// What the screens share.
#[derive(Default)]
struct Desk {
    toast: Toast,
    /// The player's own level that was opened last.
    project: Project,
}

trait Screen {
    fn handle(&mut self, event: &Event, desk: &mut Desk, cx: &mut Context) -> Step;

    fn draw(&self, desk: &Desk, frame: &mut Frame);

    /// Whether the screen beneath shows round it.
    fn is_dialog(&self) -> bool {
        false
    }
}

/// Where to go after an event.
enum Step {
    Stay,
    /// Stays, but what the keys mean has changed.
    Settle,
    Open(Vec<Box<dyn Screen>>),
    /// Closes this many screens. The one uncovered is sent [`Event::Shown`].
    Close(usize),
    /// Closes this many screens and opens another.
    Replace(usize, Box<dyn Screen>),
    /// Closes all but the title, and opens these.
    Jump(Vec<Box<dyn Screen>>),
}

impl Step {
    const BACK: Step = Step::Close(1);

    fn open(screen: impl Screen + 'static) -> Step {
        Step::Open(vec![Box::new(screen)])
    }
}

impl BotKiller {
    pub fn new(cx: &mut Context) -> Self {
        let screens: Vec<Box<dyn Screen>> = vec![Box::new(title::Title::default())];
        let rest_at = cx.now() + MILLIS_UNTIL_REST;
        Self { screens, desk: Desk::default(), held: Vec::new(), stale: Vec::new(), rest_at }
    }

    fn route(&mut self, event: &Event, cx: &mut Context) {
        let Some(top) = self.screens.last_mut() else { return };
        let step = top.handle(event, &mut self.desk, cx);
        self.take(step, cx);
    }

    fn take(&mut self, step: Step, cx: &mut Context) {
        match step {
            Step::Stay => return,
            Step::Settle => {}
            Step::Open(screens) => self.screens.extend(screens),
            Step::Jump(screens) => drop(self.screens.splice(1.., screens)),
            Step::Close(count) if count >= self.screens.len() => cx.request(Effect::Quit),
            Step::Close(count) => {
                self.screens.truncate(self.screens.len() - count);
                self.route(&Event::Shown, cx);
            }
            Step::Replace(count, screen) => {
                self.screens.truncate(self.screens.len() - count);
                self.screens.push(screen);
            }
        }
        self.stale.append(&mut self.held);
    }
}

impl Game for BotKiller {
    fn handle(&mut self, event: Event, cx: &mut Context) {
        if event != Event::Tick {
            self.rest_at = cx.now() + if event == Event::Hidden { 0 } else { MILLIS_UNTIL_REST };
        }
        match event {
            // The soft keys do not repeat, and Android's Back sends no release.
            Event::Key(Key::LeftSoft | Key::RightSoft) | Event::Activate(_) => {
                self.desk.toast.dismiss();
            }
            Event::Key(key) if self.stale.contains(&key) => return,
            Event::Key(key) if !self.held.contains(&key) => {
                self.held.push(key);
                self.desk.toast.dismiss();
            }
            Event::KeyUp(key) => {
                self.held.retain(|&other| other != key);
                self.stale.retain(|&other| other != key);
            }
            // Leaving for the handset sends the release there.
            Event::Hidden | Event::Shown => (self.held, self.stale) = Default::default(),
            Event::Address(ref fragment) => {
                if codec::url::mentions(fragment, "bots") {
                    let step = workshop::follow_link(fragment, &mut self.desk, cx);
                    self.take(step, cx);
                }
                return;
            }
            _ => {}
        }
        self.desk.toast.report(&event, cx);
        self.route(&event, cx);
    }

    fn draw(&self, frame: &mut Frame) {
        let first = self.screens.iter().rposition(|screen| !screen.is_dialog()).unwrap_or(0);
        for screen in &self.screens[first..] {
            frame.description = kit::Description::default();
            screen.draw(&self.desk, frame);
        }
        if frame.now() >= self.rest_at {
            frame.description.wake_in = None;
        }
        self.desk.toast.draw(frame, 30);
    }
}

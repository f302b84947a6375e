//! The handset's menus and the screens of Tower Battles, as a stack with the main menu at the bottom.

mod extra;
mod local;
mod menus;
mod names;
mod number;
mod online;
mod play;
mod replays;
mod screen;
mod store;

mod words {
    include!(concat!(env!("OUT_DIR"), "/words.rs"));
}

use extra::Visitor;
use kit::widgets::Toast;
use kit::{Context, Effect, Event, Extra, Frame, Game, Key, StorageProblem};
use menus::Menus;
use menus::launch::Launch;
use replays::Viewer;
use screen::{Next, Screen, Ui};
use store::Store;
use words::menus as w;

/// When a duel takes the screen back, keys and taps that were meant for another game must not reach it.
const DEAF_MILLIS: u64 = 400;

pub struct Handset {
    stack: Stack,
    store: Store,
    toast: Toast,
}

#[derive(Default)]
struct Stack {
    /// Never empty.
    screens: Vec<Box<dyn Screen>>,
    /// A link into an extra game that is being fetched.
    extra_address: Option<String>,
    has_warned_of_storage: bool,
    deaf_until: u64,
    /// The last event was a finger's or a mouse's.
    is_touched: bool,
}

impl Handset {
    /// Comes back to whatever was open when the page last closed.
    pub fn new(cx: &mut Context) -> Self {
        let (mut store, mut toast) = (Store::open(cx), Toast::default());
        let ui = &mut Ui { cx, store: &mut store, toast: &mut toast };
        let screens: Vec<Box<dyn Screen>> = vec![Box::new(Menus::main(ui))];
        let mut stack = Stack { screens, ..Stack::default() };
        let next = menus::launch::reopen(ui);
        stack.go(next, ui);
        if ui.store.found_damage {
            ui.tell(w::STORAGE_DAMAGED);
        }
        Self { stack, store, toast }
    }

    /// Answers [`Effect::Load`]. Send [`Event::Shown`] next.
    pub fn plug(&mut self, extra: Extra, game: Box<dyn Game>) {
        let address =
            self.stack.extra_address.take().filter(|address| address.starts_with(extra.name()));
        self.stack.screens.push(Box::new(Visitor { game, address }));
    }
}

impl Game for Handset {
    fn handle(&mut self, event: Event, cx: &mut Context) {
        let (stack, ui) =
            (&mut self.stack, &mut Ui { cx, store: &mut self.store, toast: &mut self.toast });
        match event {
            Event::Address(address) => stack.open_address(address, ui),
            Event::ExtraMissing(_) => ui.refuse(w::EXTRA_MISSING),
            Event::StorageFailed(problem) => {
                if !std::mem::replace(&mut stack.has_warned_of_storage, true) {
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
        if let Some(top) = self.stack.screens.last() {
            top.draw(frame, &self.store);
        }
        self.stack.screens.iter().for_each(|screen| screen.remind(frame));
        self.toast.draw(frame, 60);
    }
}

fn is_input(event: &Event) -> bool {
    matches!(event, Event::Key(_) | Event::Tap(_) | Event::Activate(_))
}

impl Stack {
    fn pass(&mut self, event: &Event, ui: &mut Ui) {
        // A screen reader names the item that it wants, so only an item under a finger is in doubt.
        let is_touched =
            std::mem::replace(&mut self.is_touched, matches!(event, Event::Pointer(_)));
        if (is_touched || matches!(event, Event::Key(_)))
            && is_input(event)
            && ui.cx.now() < self.deaf_until
        {
            return;
        }
        if is_input(event) {
            ui.toast.dismiss();
        }
        let Some((top, covered)) = self.screens.split_last_mut() else { return };
        let next = top.handle(event, ui);
        match covered.iter_mut().position(|screen| screen.carry_on(event, ui)) {
            Some(needy) => {
                self.close_above(needy, ui);
                self.deaf_until = ui.cx.now() + DEAF_MILLIS;
            }
            None => self.go(next, ui),
        }
    }

    fn go(&mut self, next: Next, ui: &mut Ui) {
        match next {
            Next::Stay => return,
            Next::Back => self.screens.truncate((self.screens.len() - 1).max(1)),
            Next::Home => self.screens.truncate(1),
            Next::Open(screen) => self.screens.push(screen),
            Next::Start(screen) => {
                self.screens.truncate(1);
                self.screens.push(screen);
            }
        }
        self.pass(&Event::Shown, ui);
    }

    /// Lets the screens above one save what they must, and closes them.
    fn close_above(&mut self, index: usize, ui: &mut Ui) {
        for mut screen in self.screens.split_off(index + 1) {
            screen.handle(&Event::Hidden, ui);
        }
        self.pass(&Event::Shown, ui);
    }

    fn open_address(&mut self, address: String, ui: &mut Ui) {
        let Some((name, value)) = address.split_once('=') else { return };
        if let Some(extra) = Extra::ALL.into_iter().find(|extra| extra.name() == name) {
            if self.screens.last().is_some_and(|top| top.is_extra()) {
                self.close_above(self.screens.len() - 2, ui);
            }
            ui.cx.request(Effect::Load(extra));
            self.extra_address = Some(address);
        } else if name.eq_ignore_ascii_case("replay") {
            let next = Viewer::read(&address, ui);
            self.go(next, ui);
        } else if !name.eq_ignore_ascii_case("join") {
            ui.refuse(w::UNKNOWN_LINK);
        } else if self.screens.iter().any(|screen| screen.is_busy()) {
            ui.tell(w::FINISH_FIRST);
        } else {
            self.close_above(0, ui);
            let next = Launch::Join(value.into()).ask(ui);
            self.go(next, ui);
        }
    }
}

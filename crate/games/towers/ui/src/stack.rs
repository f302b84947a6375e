//! The open screens, with the main menu at the bottom. Events go to the top one.

use crate::extra::Visitor;
use crate::menus::Menus;
use crate::menus::launch::{self, Launch};
use crate::replays::Viewer;
use crate::screen::{Next, Screen, Ui};
use crate::store::Store;
use crate::words::menus as w;
use kit::{Effect, Event, Extra, Frame, Game};

/// When a duel takes the screen back, keys and taps that were meant for another game must not reach it.
const DEAF_MILLIS: u64 = 400;

#[derive(Default)]
pub struct Stack {
    /// Never empty.
    screens: Vec<Box<dyn Screen>>,
    /// The extra game that is being fetched, and the link into it if there was one.
    awaited: Option<(Extra, Option<String>)>,
    deaf_until: u64,
    /// The last event was a finger's or a mouse's.
    is_touched: bool,
}

fn is_input(event: &Event) -> bool {
    matches!(event, Event::Key(_) | Event::Tap(_) | Event::Activate(_))
}

impl Stack {
    /// The main menu, and above it whatever was open when the page last closed.
    pub fn reopen(ui: &mut Ui) -> Self {
        let mut stack = Self { screens: vec![Box::new(Menus::main(ui))], ..Self::default() };
        let next = launch::reopen(ui);
        stack.go(next, ui);
        stack
    }

    pub fn draw(&self, frame: &mut Frame, store: &Store) {
        if let Some(top) = self.screens.last() {
            top.draw(frame, store);
        }
        self.screens.iter().for_each(|screen| screen.remind(frame));
    }

    pub fn plug(&mut self, extra: Extra, start: impl FnOnce() -> Box<dyn Game>) {
        if let Some((_, address)) = self.awaited.take_if(|(awaited, _)| *awaited == extra) {
            self.screens.push(Box::new(Visitor { game: start(), address }));
        }
    }

    pub fn pass(&mut self, event: &Event, ui: &mut Ui) {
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
            Next::Fetch(extra) => return self.fetch(extra, None, ui),
            Next::Back => self.screens.truncate((self.screens.len() - 1).max(1)),
            Next::Home => self.screens.truncate(1),
            Next::Open(screen) => self.screens.push(screen),
            Next::Start(screen) => {
                self.screens.truncate(1);
                self.screens.push(screen);
            }
        }
        self.awaited = None;
        self.pass(&Event::Shown, ui);
    }

    fn fetch(&mut self, extra: Extra, address: Option<String>, ui: &mut Ui) {
        self.awaited = Some((extra, address));
        ui.cx.request(Effect::Load(extra));
    }

    /// Lets the screens above one save what they must, and closes them.
    fn close_above(&mut self, index: usize, ui: &mut Ui) {
        for mut screen in self.screens.split_off(index + 1) {
            screen.handle(&Event::Hidden, ui);
        }
        self.pass(&Event::Shown, ui);
    }

    pub fn open_address(&mut self, address: String, ui: &mut Ui) {
        let Some((name, value)) = address.split_once('=') else { return };
        let invites = name.eq_ignore_ascii_case("join");
        if self.screens.iter().any(|screen| screen.needs_player() || invites && screen.is_busy()) {
            ui.tell(w::FINISH_FIRST);
        } else if let Some(extra) = Extra::ALL.into_iter().find(|extra| extra.name() == name) {
            if self.screens.last().is_some_and(|top| top.is_extra()) {
                self.close_above(self.screens.len() - 2, ui);
            }
            self.fetch(extra, Some(address), ui);
        } else if name.eq_ignore_ascii_case("replay") {
            let next = Viewer::read(&address, ui);
            self.go(next, ui);
        } else if invites {
            self.close_above(0, ui);
            let next = Launch::Join(value.into()).ask(ui);
            self.go(next, ui);
        } else {
            ui.refuse(w::UNKNOWN_LINK);
        }
    }
}

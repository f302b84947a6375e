//! A game's open screens. Events go to the top one.

use std::any::Any;

use crate::palette::GOLD;
use crate::widgets::{self, BACK};
use crate::words::common;
use crate::{Context, Description, Effect, Event, Extra, Frame, Game, Key, Next, Screen};

const LOADING_TOP: i32 = 60;

pub struct Stack<S> {
    /// Never empty.
    screens: Vec<Box<dyn Screen<S>>>,
    /// The extra game that is being fetched.
    awaited: Option<Extra>,
    /// A link into an extra game, kept until that game opens, however many tries that takes.
    extra_link: Option<(Extra, String)>,
    /// The index of the screen that a link opened. The link is used up when that screen closes.
    linked: Option<usize>,
    /// When a screen last took the top back without the player asking.
    interrupted_at: u64,
}

impl<S: 'static> Stack<S> {
    pub fn new(first: impl Screen<S> + 'static) -> Self {
        Self {
            screens: vec![Box::new(first)],
            awaited: None,
            extra_link: None,
            linked: None,
            interrupted_at: 0,
        }
    }

    /// From the first to the top one.
    pub fn screens(&self) -> &[Box<dyn Screen<S>>] {
        &self.screens
    }

    /// How many screens there are up to and including the first `T`.
    pub fn depth_of<T: Screen<S>>(&self) -> Option<usize> {
        let is_wanted = |screen: &dyn Any| screen.is::<T>();
        self.screens.iter().position(|screen| is_wanted(screen.as_ref())).map(|index| index + 1)
    }

    pub fn handle(&mut self, event: &Event, shared: &mut S, cx: &mut Context) {
        // An extra game has a stack of its own, which does this.
        if !self.shows_extra() {
            widgets::report_exchange(event, cx);
        }
        match event {
            Event::ExtraMissing => self.awaited = None,
            Event::Activate(BACK, _) => self.pass(&Event::Key(Key::RightSoft), shared, cx),
            event => self.pass(event, shared, cx),
        }
    }

    fn pass(&mut self, event: &Event, shared: &mut S, cx: &mut Context) {
        let Some(top) = self.screens.last_mut() else { return };
        let next = top.handle(event, shared, cx);
        self.go(next, shared, cx);
    }

    pub fn go(&mut self, next: Next<S>, shared: &mut S, cx: &mut Context) {
        let depth = self.screens.len();
        let key = if let Next::BackWith(key) = next { Some(key) } else { None };
        let (kept, opened) = match next {
            Next::Stay => return,
            Next::Fetch(extra) => return self.fetch(extra, cx),
            Next::Close(count) if count >= depth => return cx.request(Effect::Quit),
            Next::Close(count) => (depth - count, Vec::new()),
            Next::BackWith(_) => (depth - 1, Vec::new()),
            Next::Open(screen) => (depth, vec![screen]),
            Next::Replace(count, screen) => (depth - count, vec![screen]),
            Next::Jump(screens) => (1, screens),
        };
        self.forget_link_above(kept, cx);
        self.screens.truncate(kept);
        self.screens.extend(opened);
        self.awaited = None;
        self.pass(&Event::Shown, shared, cx);
        if let Some(key) = key {
            self.pass(&Event::Key(key), shared, cx);
        }
    }

    /// Closes all but the first `kept` screens, letting each save what it must.
    pub fn close_down_to(&mut self, kept: usize, shared: &mut S, cx: &mut Context) {
        self.forget_link_above(kept, cx);
        for mut screen in self.screens.split_off(kept) {
            screen.handle(&Event::Hidden, shared, cx);
        }
        self.pass(&Event::Shown, shared, cx);
    }

    /// Like [`close_down_to`](Self::close_down_to), for a change that the player did not ask for.
    pub fn interrupt(&mut self, kept: usize, shared: &mut S, cx: &mut Context) {
        self.close_down_to(kept, shared, cx);
        self.interrupted_at = cx.now();
    }

    pub fn draw(&self, shared: &S, frame: &mut Frame) {
        let first = self.screens.iter().rposition(|screen| !screen.is_dialog()).unwrap_or(0);
        for screen in &self.screens[first..] {
            frame.description = Description::default();
            screen.draw(shared, frame);
        }
        if self.awaited.is_some() {
            widgets::message(frame, LOADING_TOP, &common::LOADING, GOLD);
        }
        let shown = &mut frame.description;
        shown.interrupted_at = shown.interrupted_at.max(self.interrupted_at);
    }

    pub fn shows_extra(&self) -> bool {
        self.screens.last().is_some_and(|top| top.is_extra())
    }

    /// Like [`go`](Self::go), for where a link leads. A reload brings the link again for as long as
    /// the screen that it opens is open.
    pub fn open_link(&mut self, next: Next<S>, shared: &mut S, cx: &mut Context) {
        self.drop_link();
        if matches!(next, Next::Stay) {
            return cx.request(Effect::ForgetAddress);
        }
        self.go(next, shared, cx);
        self.linked = Some(self.screens.len() - 1);
    }

    /// For a link that is saved as it is followed, and so is used up at once, unless the player is
    /// first asked something with [`Next::Open`].
    pub fn open_saving_link(&mut self, next: Next<S>, shared: &mut S, cx: &mut Context) {
        let asks = matches!(next, Next::Open(_));
        self.open_link(next, shared, cx);
        if !asks {
            self.forget_link_above(0, cx);
        }
    }

    /// Fetches an extra game, which is given the link when it opens.
    pub fn open_extra_link(&mut self, extra: Extra, address: String, cx: &mut Context) {
        self.extra_link = Some((extra, address));
        self.fetch(extra, cx);
    }

    /// Makes way for a newer link, which has taken this one's place in the address bar.
    pub fn drop_link(&mut self) {
        (self.extra_link, self.linked) = (None, None);
    }

    fn forget_link_above(&mut self, kept: usize, cx: &mut Context) {
        if self.linked.take_if(|index| *index >= kept).is_some() {
            cx.request(Effect::ForgetAddress);
        }
    }

    fn fetch(&mut self, extra: Extra, cx: &mut Context) {
        self.awaited = Some(extra);
        cx.request(Effect::Load(extra));
    }

    /// Opens the game that was fetched, unless the player has gone elsewhere since.
    pub fn plug(&mut self, extra: Extra, start: impl FnOnce() -> Box<dyn Game>) {
        if self.awaited.take_if(|awaited| *awaited == extra).is_none() {
            return;
        }
        let address = self.extra_link.take_if(|(game, _)| *game == extra).map(|(_, link)| link);
        if address.is_some() {
            self.linked = Some(self.screens.len());
        }
        self.screens.push(Box::new(crate::extra::ExtraScreen { game: start(), address }));
    }
}

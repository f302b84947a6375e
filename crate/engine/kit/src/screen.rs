//! One screen of a game, and where it can lead. `S` is the state that the game's screens share.

use std::any::Any;

use crate::{Context, Event, Extra, Frame, Key};

pub trait Screen<S>: Any {
    /// The first event after the screen comes to the top is [`Event::Shown`].
    fn handle(&mut self, event: &Event, shared: &mut S, cx: &mut Context) -> Next<S>;

    fn draw(&self, shared: &S, frame: &mut Frame);

    /// Whether the screen beneath shows round it.
    fn is_dialog(&self) -> bool {
        false
    }

    fn is_extra(&self) -> bool {
        false
    }
}

/// Where to go after an event.
pub enum Next<S> {
    Stay,
    Open(Box<dyn Screen<S>>),
    /// Closes this many screens. Closing the first one quits the game.
    Close(usize),
    /// Closes this many screens and opens another.
    Replace(usize, Box<dyn Screen<S>>),
    /// Goes back, and presses a key on the screen beneath.
    BackWith(Key),
    /// Closes all but the first screen, and opens these above it.
    Jump(Vec<Box<dyn Screen<S>>>),
    /// Opens an extra game when its code has come.
    Fetch(Extra),
}

impl<S> Next<S> {
    pub const BACK: Self = Self::Close(1);
    /// Back to the first screen.
    pub const HOME: Self = Self::Jump(Vec::new());

    pub fn open(screen: impl Screen<S> + 'static) -> Self {
        Self::Open(Box::new(screen))
    }

    /// Opens a screen straight above the first.
    pub fn start(screen: impl Screen<S> + 'static) -> Self {
        Self::Jump(vec![Box::new(screen)])
    }
}

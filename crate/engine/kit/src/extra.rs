//! An extra game, as one screen in the main game's stack.

use crate::{Context, Effect, Event, Frame, Game, Next, Screen};

pub struct ExtraScreen {
    pub game: Box<dyn Game>,
    /// The link that it was opened for, until it has been told.
    pub address: Option<String>,
}

impl<S> Screen<S> for ExtraScreen {
    fn handle(&mut self, event: &Event, _: &mut S, cx: &mut Context) -> Next<S> {
        if !matches!(event, Event::Transport(_) | Event::Response(_)) {
            self.game.handle(event.clone(), cx);
        }
        if let Some(address) = self.address.take() {
            self.game.handle(Event::Address(address), cx);
        }
        if cx.intercept(&Effect::Quit) { Next::BACK } else { Next::Stay }
    }

    fn draw(&self, _: &S, frame: &mut Frame) {
        self.game.draw(frame);
    }

    fn is_extra(&self) -> bool {
        true
    }
}

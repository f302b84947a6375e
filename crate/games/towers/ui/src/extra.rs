//! One of the extra games, borrowing the handset.

use crate::screen::{Next, Screen, Ui};
use crate::store::Store;
use kit::{Effect, Event, Frame, Game};

pub struct Visitor {
    pub game: Box<dyn Game>,
    /// The link that it was opened for, until it has been told.
    pub address: Option<String>,
}

impl Screen for Visitor {
    fn handle(&mut self, event: &Event, ui: &mut Ui) -> Next {
        if !matches!(event, Event::Transport(_)) {
            self.game.handle(event.clone(), ui.cx);
        }
        if let Some(address) = self.address.take() {
            self.game.handle(Event::Address(address), ui.cx);
        }
        let mut asked = |wanted: fn(&Effect) -> bool| {
            let at = ui.cx.effects.iter().position(wanted);
            at.map(|at| ui.cx.effects.remove(at)).is_some()
        };
        let quits = asked(|effect| matches!(effect, Effect::Quit));
        if asked(|effect| matches!(effect, Effect::ToggleSound)) {
            ui.store.toggle_sound(ui.cx);
        }
        if quits { Next::Back } else { Next::Stay }
    }

    fn draw(&self, frame: &mut Frame, _: &Store) {
        self.game.draw(frame);
    }

    fn is_extra(&self) -> bool {
        true
    }
}

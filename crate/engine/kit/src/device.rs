//! Runs a game: recognises taps, passes events in, and repaints. The page and the tests share it.

use crate::{
    Button, Context, Description, Effect, Event, Frame, Game, Phase, Point, Pointer, SCREEN,
    palette,
};

pub struct Device<G> {
    pub game: G,
    pub cx: Context,
    pub frame: Frame,
    pressed: Option<Point>,
}

impl<G: Game> Device<G> {
    /// Send a first event, such as [`Event::Tick`], to get the first picture.
    pub fn new(game: G, cx: Context) -> Self {
        Self { game, cx, frame: Frame::default(), pressed: None }
    }

    /// Handles an event at the time `cx.env.now`, repaints, and returns what the game asks for.
    pub fn send(&mut self, event: Event) -> Vec<Effect> {
        let tap = match &event {
            Event::Pointer(pointer) => self.follow(*pointer),
            Event::Hidden => {
                self.pressed = None;
                None
            }
            _ => None,
        };
        self.game.handle(event, &mut self.cx);
        if let Some(tap) = tap {
            self.game.handle(tap, &mut self.cx);
        }
        self.repaint();
        std::mem::take(&mut self.cx.effects)
    }

    pub fn repaint(&mut self) {
        let frame = &mut self.frame;
        frame.env = self.cx.env.clone();
        frame.description = Description::default();
        frame.misfits.clear();
        frame.clip(SCREEN);
        frame.fill(SCREEN, palette::NIGHT);
        self.game.draw(frame);
        self.cx.toast.draw(frame, self.game.toast_top());
    }

    fn follow(&mut self, Pointer { phase, at, button, .. }: Pointer) -> Option<Event> {
        let start = self.pressed.take().filter(|start| start.is_near(at));
        match phase {
            Phase::Down if matches!(button, Button::Touch | Button::Left) => {
                self.pressed = Some(at)
            }
            Phase::Move => self.pressed = start,
            Phase::Up => {
                let item = self.frame.description.item_at(start?);
                return Some(item.map_or(Event::Tap(start?), |item| Event::Activate(item.id)));
            }
            Phase::Down | Phase::Cancel => {}
        }
        None
    }
}

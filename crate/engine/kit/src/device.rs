//! Runs a game: passes in the input that counts, and repaints. The page and the tests share it.

use crate::input::{Debounce, Recogniser, Scene};
use crate::{
    Context, Description, Effect, Event, Frame, Game, GestureKind, Key, Phase, Pointer, SCREEN,
    Source, palette,
};

/// The two clocks differ by less than this through rounding and drift alone.
const CLOCK_JITTER_MILLIS: u64 = 1000;
const TOAST_TOP: i32 = 60;

pub struct Device<G> {
    pub game: G,
    pub cx: Context,
    pub frame: Frame,
    /// How long the next input has waited to be handled. A slow phone must not make a double tap
    /// look like two.
    pub input_lag: u64,
    pub(crate) debounce: Debounce,
    recogniser: Recogniser,
    /// What the next [`Event::Slept`] will tell.
    slept: u64,
    is_mid_tick: bool,
}

impl<G: Game> Device<G> {
    /// Send a first event, such as [`Event::Tick`], to get the first picture.
    pub fn new(game: G, cx: Context) -> Self {
        let (debounce, recogniser) = Default::default();
        let frame = Frame::default();
        Self { game, cx, frame, input_lag: 0, debounce, recogniser, slept: 0, is_mid_tick: false }
    }

    /// Call it before an event, with the monotonic time since the last call and the phone's date.
    pub fn advance_clocks(&mut self, elapsed: u64, date: u64) {
        let env = &mut self.cx.env;
        env.now += elapsed;
        let leap = date.saturating_sub(env.date());
        if leap > CLOCK_JITTER_MILLIS {
            self.slept += leap;
        }
        env.date_offset = date.wrapping_sub(env.now) as i64;
    }

    /// Handles an event at the time `cx.env.now`, repaints, and returns what the game asks for.
    pub fn send(&mut self, event: Event) -> Vec<Effect> {
        let chosen = |device: &Self| match event {
            Event::Activate(id, _) => {
                device.frame.description.items.iter().find(|item| item.id == id).cloned()
            }
            _ => None,
        };
        let meant = chosen(self);
        self.finish_tick();
        // The tick may have put another item under the same id.
        let is_gone = meant.is_some_and(|meant| chosen(self).is_none_or(|now| !now.is(&meant)));
        let events = if is_gone { Vec::new() } else { self.admit(event) };
        self.run(events)
    }

    /// Sends a tick, but leaves the repainting to [`finish_tick`](Self::finish_tick). That way two
    /// animation frames can share the work.
    pub fn begin_tick(&mut self) -> Vec<Effect> {
        self.finish_tick();
        let events = self.admit(Event::Tick);
        self.is_mid_tick = true;
        self.deliver_all(events)
    }

    pub fn is_mid_tick(&self) -> bool {
        self.is_mid_tick
    }

    /// Any input does this first, so that it is judged by the screen that it will act on.
    pub fn finish_tick(&mut self) {
        if std::mem::take(&mut self.is_mid_tick) {
            self.repaint_unasked();
        }
    }

    /// What the game is to be told of an event.
    fn admit(&mut self, event: Event) -> Vec<Event> {
        let (time, shown) = (self.input_time(), &self.frame.description);
        let mut events = Vec::new();
        let counts = match event {
            Event::Key(key) => self.debounce.admits_key(key, shown, time),
            // Enter on a control that has the focus.
            Event::Activate(id, Source::Key) => {
                shown.selected().is_none_or(|item| item.id != id)
                    || self.debounce.admits_stroke(Key::Ok, shown, time)
            }
            Event::KeyUp(key) => {
                self.debounce.release(Some(key));
                true
            }
            Event::Typed(_) => {
                self.debounce.forget();
                true
            }
            Event::Tick => {
                events.extend(self.recogniser.tick(shown, time));
                true
            }
            Event::Hidden => {
                self.debounce.release(None);
                events.extend(self.recogniser.cancel());
                true
            }
            Event::Storage(problem) => {
                self.cx.env.storage_problem = problem;
                if let (Some(text), None) = (self.cx.once_saved.take(), problem) {
                    self.cx.tell(text);
                }
                true
            }
            _ => true,
        };
        events.extend(counts.then_some(event));
        events
    }

    /// Like [`send`](Self::send), for what a finger or a mouse does.
    pub fn point(&mut self, phase: Phase, pointer: Pointer) -> Vec<Effect> {
        self.finish_tick();
        let time = self.input_time();
        let scene = Scene { shown: &self.frame.description, debounce: &mut self.debounce, time };
        let events = self.recogniser.follow(phase, pointer, scene);
        self.run(events)
    }

    fn input_time(&mut self) -> u64 {
        self.cx.now().saturating_sub(std::mem::take(&mut self.input_lag))
    }

    fn run(&mut self, events: Vec<Event>) -> Vec<Effect> {
        let is_unasked = events.iter().all(|event| {
            event.source().is_none() && !matches!(event, Event::Scroll { .. } | Event::Typed(_))
        });
        let effects = self.deliver_all(events);
        if is_unasked {
            self.repaint_unasked();
        } else {
            self.repaint();
        }
        effects
    }

    fn deliver_all(&mut self, events: Vec<Event>) -> Vec<Effect> {
        if self.slept > 0 {
            let millis = std::mem::take(&mut self.slept);
            deliver(&mut self.game, Event::Slept { millis }, &mut self.cx);
        }
        for event in events {
            deliver(&mut self.game, event, &mut self.cx);
        }
        std::mem::take(&mut self.cx.effects)
    }

    fn repaint_unasked(&mut self) {
        let before = std::mem::take(&mut self.frame.description);
        self.repaint();
        self.debounce.note_change(&before, &self.frame.description, self.cx.now());
    }

    pub fn repaint(&mut self) {
        let frame = &mut self.frame;
        frame.env = self.cx.env.clone();
        frame.description = Description::default();
        frame.misfits.clear();
        frame.toast_top = TOAST_TOP;
        frame.clip(SCREEN);
        frame.fill(SCREEN, palette::NIGHT);
        self.game.draw(frame);
        self.cx.toast.draw(frame, frame.toast_top);
        if let Some(time) = self.recogniser.wake_time() {
            frame.wake_at(time);
        }
    }
}

/// Gives a game an event that is known to count.
fn deliver(game: &mut impl Game, event: Event, cx: &mut Context) {
    let begins_action = match &event {
        Event::Gesture(gesture) => matches!(gesture.kind, GestureKind::Press | GestureKind::Cancel),
        Event::Activate(_, source) => !source.points(),
        event => matches!(event, Event::Key(_)),
    };
    if begins_action {
        cx.toast.dismiss();
        cx.env.source = event.source().unwrap_or_default();
    }
    game.handle(event, cx);
}

//! Follows a press from down to up, and says what gesture it is.

use super::{Button, Debounce, Gesture, GestureKind, Phase, Pointer};
use crate::description::{Scroller, Target};
use crate::{Description, Event, Item, Point, Repeat};

pub const HOLD_MILLIS: u64 = 350;
const REPEAT_MILLIS: u64 = 85;
/// About one notch of a wheel, which always scrolls something.
const WHEEL_PX: i32 = 48;

#[derive(Clone, Copy, PartialEq, Eq)]
enum PressState {
    /// The second half of a double tap. It counts only if it turns into a drag.
    Bounced,
    Fresh,
    Held,
    /// On an item that repeats while held, next at this time.
    Repeating(u64),
    Dragging,
    /// Swiping a list, which stood like this when the swipe began.
    Scrolling(Scroller),
}

struct Press {
    state: PressState,
    /// Where it came down, and once it drags, where it was last.
    pointer: Pointer,
    from: Point,
    since: u64,
    /// The screen and the item that it came down on. It acts on nothing that takes their place.
    screen: String,
    item: Option<Item>,
}

#[derive(Default)]
pub struct Recogniser {
    press: Option<Press>,
    /// The wheel's turning that has not yet made a whole row.
    wheel: i32,
}

/// What a step of a gesture is judged against.
pub struct Scene<'a> {
    pub shown: &'a Description,
    pub debounce: &'a mut Debounce,
    pub time: u64,
}

fn gesture(kind: GestureKind, pointer: Pointer, shown: &Description) -> Event {
    let item = shown.item_at(pointer.at).map(|item| item.id);
    Event::Gesture(Gesture { kind, pointer, from: pointer.at, item })
}

impl Recogniser {
    pub fn follow(&mut self, phase: Phase, pointer: Pointer, scene: Scene) -> Vec<Event> {
        let shown = scene.shown;
        match (phase, &mut self.press) {
            (Phase::Down, _) => self.begin(pointer, scene),
            (Phase::Wheel(by), _) => self.turn_wheel(by, pointer, shown).into_iter().collect(),
            (Phase::Move, None) if pointer.button != Button::Touch => {
                vec![gesture(GestureKind::Hover, pointer, shown)]
            }
            (Phase::Move, Some(press)) if press.screen == shown.screen => {
                press.slide(pointer, shown)
            }
            (Phase::Move, _) => Vec::new(),
            (Phase::Up, _) => {
                self.press.take().map_or(Vec::new(), |press| press.lift(pointer, scene))
            }
            (Phase::Cancel, _) => self.cancel().into_iter().collect(),
        }
    }

    pub fn cancel(&mut self) -> Option<Event> {
        let press = self.press.take()?;
        let was_told = !matches!(press.state, PressState::Bounced | PressState::Scrolling(_));
        was_told.then(|| press.event(GestureKind::Cancel))
    }

    /// When a press that rests becomes a hold, or repeats.
    pub fn wake_time(&self) -> Option<u64> {
        let press = self.press.as_ref()?;
        match press.state {
            PressState::Fresh if press.pointer.button == Button::Touch || press.repeats() => {
                Some(press.since + HOLD_MILLIS)
            }
            PressState::Repeating(time) => Some(time),
            _ => None,
        }
    }

    pub fn tick(&mut self, shown: &Description, time: u64) -> Option<Event> {
        self.wake_time().filter(|&due| time >= due)?;
        let press = self.press.as_mut()?;
        if !press.is_on_target(shown) {
            return self.cancel();
        }
        if press.repeats() {
            press.state = PressState::Repeating(time + REPEAT_MILLIS);
            return Some(press.choice());
        }
        press.state = PressState::Held;
        Some(press.event(GestureKind::Hold))
    }

    fn begin(&mut self, pointer: Pointer, Scene { shown, debounce, time }: Scene) -> Vec<Event> {
        let mut events = Vec::from_iter(self.cancel());
        let is_meant = debounce.admits_press(pointer.at, shown, time);
        let target = shown.target(pointer.at);
        if matches!(target, Target::Overlay) {
            if is_meant {
                debounce.note_tap(pointer.at, shown, time);
                events.push(gesture(GestureKind::Cancel, pointer, shown));
            }
            // A list in a window scrolls from its gaps too.
            if shown.scroller_at(pointer.at).is_none() {
                return events;
            }
        }
        let counts = is_meant && !matches!(target, Target::Overlay);
        let press = self.press.insert(Press {
            state: if counts { PressState::Fresh } else { PressState::Bounced },
            pointer,
            from: pointer.at,
            since: time,
            screen: shown.screen.clone(),
            item: shown.item_at(pointer.at).cloned(),
        });
        events.extend(counts.then(|| press.event(GestureKind::Press)));
        events
    }

    fn turn_wheel(&mut self, by: Point, pointer: Pointer, shown: &Description) -> Option<Event> {
        let Some(list) = shown.scroller_at(pointer.at) else {
            return Some(gesture(GestureKind::Wheel(by), pointer, shown));
        };
        self.wheel += by.y;
        let pitch = list.pitch.min(WHEEL_PX);
        let rows = self.wheel / pitch;
        self.wheel %= pitch;
        // One notch never skips what has not been shown.
        let most = i32::from(list.visible);
        (rows != 0).then(|| list.scrolled(rows.max(-most).min(most)))
    }
}

impl Press {
    fn event(&self, kind: GestureKind) -> Event {
        let item = self.item.as_ref().map(|item| item.id);
        Event::Gesture(Gesture { kind, pointer: self.pointer, from: self.from, item })
    }

    fn choice(&self) -> Event {
        match &self.item {
            Some(item) => Event::Activate(item.id, self.pointer.source()),
            None => Event::Tap(self.from, self.pointer.source()),
        }
    }

    fn chooses(&self) -> bool {
        matches!(self.pointer.button, Button::Touch | Button::Left)
    }

    fn repeats(&self) -> bool {
        self.chooses() && self.item.as_ref().is_some_and(|item| item.repeat == Repeat::WhileHeld)
    }

    fn is_on_target(&self, shown: &Description) -> bool {
        self.screen == shown.screen
            && match (&self.item, shown.target(self.from)) {
                (Some(old), Target::Item(item)) => old.is(item),
                (Some(_), _) => false,
                // The press itself may have put a cursor or a window there.
                (None, _) => true,
            }
    }

    fn slide(&mut self, pointer: Pointer, shown: &Description) -> Vec<Event> {
        if pointer.button == Button::Both {
            self.pointer.button = Button::Both;
        }
        let mut events = Vec::new();
        match self.state {
            PressState::Dragging | PressState::Scrolling(_) => {}
            _ if self.from.is_near(pointer.at) => return events,
            state => {
                let list = shown.scroller_at(self.from);
                match (state, list) {
                    (PressState::Bounced, None) => events.push(self.event(GestureKind::Press)),
                    (PressState::Bounced, _) | (_, None) => {}
                    (_, Some(_)) => events.push(self.event(GestureKind::Cancel)),
                }
                self.state = list.map_or(PressState::Dragging, PressState::Scrolling);
            }
        }
        let last = std::mem::replace(&mut self.pointer.at, pointer.at);
        events.push(match self.state {
            PressState::Scrolling(list) => list.scrolled(list.rows_in(self.from, pointer.at)),
            _ => self
                .event(GestureKind::Drag(Point::new(pointer.at.x - last.x, pointer.at.y - last.y))),
        });
        events
    }

    fn lift(mut self, pointer: Pointer, Scene { shown, debounce, time }: Scene) -> Vec<Event> {
        match self.state {
            PressState::Bounced | PressState::Scrolling(_) => Vec::new(),
            PressState::Dragging if self.screen == shown.screen => {
                self.pointer.at = pointer.at;
                vec![self.event(GestureKind::Drop)]
            }
            PressState::Fresh | PressState::Held
                if self.from.is_near(pointer.at) && self.is_on_target(shown) =>
            {
                debounce.note_tap(self.from, shown, time);
                // By the clock, because the timer for a hold may have been late.
                let held = time >= self.since + HOLD_MILLIS;
                let mut events = vec![self.event(GestureKind::Release { held })];
                events.extend(self.chooses().then(|| self.choice()));
                events
            }
            _ => vec![self.event(GestureKind::Cancel)],
        }
    }
}

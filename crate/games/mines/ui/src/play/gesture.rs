//! Tells taps, holds, clicks and drags apart. Only a press that ends where it began can open a cell.

use kit::{Button, Event, Frame, Phase, Point, Pointer};

use super::moves::Intent;
use super::view::FIELD;
use crate::shared::Lift;

const HOLD_MILLIS: u64 = 350;
const DOUBLE_TAP_MILLIS: u64 = 300;

pub enum Gesture {
    Pan(i32, i32),
    /// A finger has rested long enough, and is still down.
    Hold(Point),
    Choose(Point, Intent),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Fresh,
    Held,
    /// It has had its effect, and lifting does nothing.
    Spent,
    Dragging,
}

#[derive(Clone, Copy)]
struct Press {
    stage: Stage,
    button: Button,
    /// Where it began, and once it drags, where it was last.
    at: Point,
    since: u64,
}

#[derive(Default)]
pub struct Gestures {
    press: Option<Press>,
    /// The tap that uncovered the field. If it bounces, the second one must not open a cell.
    uncovered_by: Option<Lift>,
}

impl Gestures {
    pub fn after(uncovered_by: Option<Lift>) -> Self {
        Self { press: None, uncovered_by }
    }

    pub fn handle(&mut self, event: &Event, now: u64) -> Option<Gesture> {
        match *event {
            Event::Pointer(pointer) if pointer.phase == Phase::Down => self.begin(pointer, now),
            Event::Pointer(Pointer { phase: Phase::Move, at, .. }) => self.drag(at),
            Event::Pointer(pointer) if pointer.phase == Phase::Up => self.lift(pointer, now),
            Event::Pointer(_) | Event::Hidden => {
                self.press = None;
                None
            }
            Event::Tick if now >= self.hold_time()? => {
                let press = self.press.as_mut()?;
                press.stage = Stage::Held;
                Some(Gesture::Hold(press.at))
            }
            _ => None,
        }
    }

    fn begin(&mut self, Pointer { at, button, .. }: Pointer, now: u64) -> Option<Gesture> {
        let bounces = |tap: Lift| now < tap.time + DOUBLE_TAP_MILLIS && tap.at.is_near(at);
        let stage =
            if self.uncovered_by.is_some_and(bounces) { Stage::Spent } else { Stage::Fresh };
        if button == Button::Right {
            self.press = None;
            return Some(Gesture::Choose(at, Intent::Flag));
        }
        self.press = FIELD.contains(at).then_some(Press { stage, button, at, since: now });
        None
    }

    fn drag(&mut self, to: Point) -> Option<Gesture> {
        let press = self.press.as_mut()?;
        if press.stage != Stage::Dragging && press.at.is_near(to) {
            return None;
        }
        press.stage = Stage::Dragging;
        let from = std::mem::replace(&mut press.at, to);
        Some(Gesture::Pan(to.x - from.x, to.y - from.y))
    }

    fn lift(&mut self, pointer: Pointer, now: u64) -> Option<Gesture> {
        let at = self.resting_at();
        let press = self.press.take()?;
        let intent = match press.button {
            // By the clock, because the timer for a hold may have been late.
            Button::Touch if now >= press.since + HOLD_MILLIS => Intent::Other,
            Button::Touch => Intent::Usual,
            Button::Left if !pointer.shift => Intent::Click,
            _ => Intent::Chord,
        };
        at.filter(|&at| at.is_near(pointer.at)).map(|at| Gesture::Choose(at, intent))
    }

    pub fn spend(&mut self) {
        if let Some(press) = &mut self.press {
            press.stage = Stage::Spent;
        }
    }

    pub fn is_down(&self) -> bool {
        self.press.is_some()
    }

    /// Where lifting now would choose.
    pub fn resting_at(&self) -> Option<Point> {
        let press = self.press?;
        matches!(press.stage, Stage::Fresh | Stage::Held).then_some(press.at)
    }

    fn hold_time(&self) -> Option<u64> {
        let press = self.press?;
        (press.stage == Stage::Fresh && press.button == Button::Touch)
            .then_some(press.since + HOLD_MILLIS)
    }

    pub fn remind(&self, frame: &mut Frame) {
        if let Some(time) = self.hold_time() {
            frame.wake_at(time);
        }
    }
}

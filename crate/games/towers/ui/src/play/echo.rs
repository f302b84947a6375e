//! The second half of a double press, which was meant for a screen that the first half has closed.
//!
//! Send Army lies where Skip will be, and its soft key becomes the earthquake's.

use kit::{Event, Key, Phase, Point, Pointer};

const DOUBLE_MILLIS: u64 = 350;
/// How far apart a finger lands twice.
const DOUBLE_PX: i32 = 16;

#[derive(Clone, Copy)]
enum Press {
    /// OK is left out: it lands on something harmless in every new screen.
    LeftSoft,
    Finger(Point),
}

impl Press {
    fn repeats(self, earlier: Self) -> bool {
        match (self, earlier) {
            (Self::LeftSoft, Self::LeftSoft) => true,
            (Self::Finger(a), Self::Finger(b)) => {
                (a.x - b.x).abs().max((a.y - b.y).abs()) <= DOUBLE_PX
            }
            _ => false,
        }
    }
}

#[derive(Default)]
pub struct Echo {
    /// Where the event before this one lifted a finger. A screen reader chooses without one.
    lift: Option<Point>,
    last: Option<(Press, u64)>,
    screen_has_changed: bool,
}

impl Echo {
    pub fn screen_changes(&mut self) {
        self.screen_has_changed = true;
    }

    /// Must see every event.
    pub fn is_echo(&mut self, event: &Event, now: u64) -> bool {
        let lift = self.lift.take();
        let press = match *event {
            Event::Key(Key::LeftSoft) => Some(Press::LeftSoft),
            Event::Key(_) => None,
            Event::Tap(_) | Event::Activate(_) => lift.map(Press::Finger),
            Event::Pointer(Pointer { phase: Phase::Up, at, .. }) => {
                self.lift = Some(at);
                return false;
            }
            _ => return false,
        };
        let earlier = std::mem::replace(&mut self.last, press.map(|press| (press, now)));
        let is_double = press.zip(earlier).is_some_and(|(press, (earlier, time))| {
            press.repeats(earlier) && now < time + DOUBLE_MILLIS
        });
        std::mem::take(&mut self.screen_has_changed) && is_double
    }
}

//! Drops a press that was meant for what the screen showed a moment ago.
//!
//! The second half of a double tap or press never acts on what the first half put under it. It
//! counts only on an item that [repeats](crate::Repeat), or on a neighbour that was there all
//! along. And no press counts just after a covered screen has come back, or items have moved,
//! without the player asking, nor on a [final](Item::is_final) item just after any other change
//! of screen that they did not ask for.

use crate::description::Target;
use crate::{Description, Item, Key, Keypad, Point, Repeat, Role};

/// From the end of a tap, or from a key's press, to the start of its double.
pub const DOUBLE_MILLIS: u64 = 350;
/// How far apart a finger lands twice.
const DOUBLE_PX: i32 = 16;
/// How long a player takes to see that the screen has changed.
const REACTION_MILLIS: u64 = 400;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Press {
    Key(Key),
    Tap(Point),
}

struct LastPress {
    press: Press,
    time: u64,
    /// The screen that it acted on.
    before: Description,
}

#[derive(Default)]
pub struct Debounce {
    last: Option<LastPress>,
    /// The keys that are down, each with the screen that it went down on.
    held: Vec<(Key, String)>,
    /// When items last moved by themselves.
    shifted_at: u64,
    /// The last screen that came by itself, and when.
    unasked: (String, u64),
}

impl Debounce {
    /// Whether a key that goes down, or auto-repeats, counts.
    pub fn admits_key(&mut self, key: Key, shown: &Description, time: u64) -> bool {
        if let Some((_, screen)) = self.held.iter().find(|(held, _)| *held == key) {
            return key.repeats() && *screen == shown.screen;
        }
        let counts = self.admits_stroke(key, shown, time);
        if counts && !key.is_soft() {
            self.held.push((key, shown.screen.clone()));
        }
        counts
    }

    /// Like [`admits_key`](Self::admits_key), for a press whose release will not be reported.
    pub fn admits_stroke(&mut self, key: Key, shown: &Description, time: u64) -> bool {
        let is_double = self.last.as_ref().is_some_and(|last| {
            last.press == Press::Key(key)
                && time < last.time + DOUBLE_MILLIS
                && !key_repeats(key, &last.before, shown)
        });
        let is_final = shown.items.iter().any(|item| item.is_final && chooses(key, item, shown));
        let counts = !is_double && !self.is_startled(shown, is_final, time);
        if counts {
            self.note(Press::Key(key), shown, time);
        }
        counts
    }

    /// `None` releases every key.
    pub fn release(&mut self, key: Option<Key>) {
        self.held.retain(|&(held, _)| key.is_some_and(|key| key != held));
    }

    /// Whether a finger or a button that comes down here counts.
    pub fn admits_press(&self, at: Point, shown: &Description, time: u64) -> bool {
        let is_final = shown.item_at(at).is_some_and(|item| item.is_final);
        match &self.last {
            _ if self.is_startled(shown, is_final, time) => false,
            &Some(LastPress { press: Press::Tap(first), time: then, ref before })
                if time < then + DOUBLE_MILLIS && first.distance(at) <= DOUBLE_PX =>
            {
                before.screen == shown.screen && tap_repeats(first, before, at, shown)
            }
            _ => true,
        }
    }

    /// Call it before the tap is handled.
    pub fn note_tap(&mut self, at: Point, shown: &Description, time: u64) {
        self.note(Press::Tap(at), shown, time);
    }

    /// Compares the items before and after an event that was not the player's.
    pub fn note_change(&mut self, before: &Description, shown: &Description, time: u64) {
        let has_moved = |item: &Item| {
            before.items.iter().any(|old| old.label == item.label && old.area != item.area)
                && !before.has(item)
        };
        if before.screen != shown.screen && !before.screen.is_empty() {
            self.unasked = (shown.screen.clone(), time);
        } else if before.items.len() != shown.items.len() && shown.items.iter().any(has_moved) {
            self.shifted_at = time;
        }
    }

    /// The next press is a new one, however soon it comes.
    pub fn forget(&mut self) {
        self.last = None;
    }

    fn note(&mut self, press: Press, shown: &Description, time: u64) {
        self.last = Some(LastPress { press, time, before: shown.clone() });
    }

    fn is_startled(&self, shown: &Description, is_final: bool, time: u64) -> bool {
        let came_at = if is_final && self.unasked.0 == shown.screen { self.unasked.1 } else { 0 };
        time < shown.interrupted_at.max(self.shifted_at).max(came_at) + REACTION_MILLIS
    }
}

/// A soft key chooses the item that it names, and a letter may be any item's shortcut.
fn chooses(key: Key, item: &Item, shown: &Description) -> bool {
    match key {
        Key::LeftSoft => shown.soft_keys[0].starts_with(&item.label),
        Key::RightSoft => shown.soft_keys[1].starts_with(&item.label),
        Key::Ok => item.selected,
        _ => matches!(key, Key::Letter(_)),
    }
}

fn key_repeats(key: Key, before: &Description, shown: &Description) -> bool {
    match key {
        _ if key.repeats() => true,
        _ if before.keypad == Keypad::Action && shown.keypad == Keypad::Action => !key.is_soft(),
        _ if before.screen != shown.screen => false,
        Key::Digit(_) => true,
        Key::Letter(_) => shown.items.iter().any(|item| matches!(item.role, Role::Field { .. })),
        Key::Ok => shown.selected().is_some_and(|item| {
            item.repeat != Repeat::Never && before.selected().is_some_and(|old| old.is(item))
        }),
        _ => false,
    }
}

fn tap_repeats(first: Point, before: &Description, second: Point, shown: &Description) -> bool {
    match (before.target(first), shown.target(second)) {
        (Target::Item(old), Target::Item(item)) if old.is(item) => item.repeat != Repeat::Never,
        (_, Target::Item(item)) if before.has(item) => {
            matches!(before.target(second), Target::Item(old) if old.is(item))
        }
        // A tap on a cell puts the cursor there, and a second one confirms it.
        (Target::Field, Target::Item(item)) => item.repeat != Repeat::Never,
        (Target::Field, Target::Field) => !first.is_near(second),
        _ => false,
    }
}

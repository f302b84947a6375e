//! Which keys are down, as the world's input.

use bots::Input;
use kit::Key;

const LEFT: [Key; 3] = [Key::Left, Key::Letter('a'), Key::Digit(4)];
const RIGHT: [Key; 3] = [Key::Right, Key::Letter('d'), Key::Digit(6)];
const DUCK: [Key; 3] = [Key::Down, Key::Letter('s'), Key::Digit(8)];
const JUMP: [Key; 4] = [Key::Up, Key::Letter('w'), Key::Letter('z'), Key::Digit(2)];
const FIRE: [Key; 3] = [Key::Ok, Key::Letter('x'), Key::Digit(5)];

/// Jump pressed within this many ticks of letting go of Fire is one thumb sliding across.
const SLIDE_TICKS: u8 = 3;

#[derive(Default)]
pub struct Controls {
    held: Vec<Key>,
    /// Pressed since the last tick, so that a tap between two ticks still counts.
    fresh: Vec<Key>,
    /// Counts down after Fire is let go, except while the thumb that slid off it holds Jump.
    slide: u8,
}

impl Controls {
    /// Returns whether this is a new press of a key that the game uses.
    pub fn press(&mut self, key: Key) -> bool {
        let new = input(&[key]) != Input::default() && !self.held.contains(&key);
        if new {
            self.held.push(key);
            self.fresh.push(key);
        }
        new
    }

    pub fn release(&mut self, key: Key) {
        if key == Key::Ok && self.held.contains(&key) {
            self.slide = SLIDE_TICKS;
        }
        self.held.retain(|&other| other != key);
    }

    /// The input for one tick.
    pub fn take(&mut self) -> Input {
        let mut keys = std::mem::take(&mut self.fresh);
        keys.extend(&self.held);
        let mut input = input(&keys);
        // One thumb works both keys, so it keeps firing through a jump that it slid onto.
        if self.slide > 0 && keys.contains(&Key::Up) {
            input.fire = true;
        } else {
            self.slide = self.slide.saturating_sub(1);
        }
        input
    }
}

fn input(keys: &[Key]) -> Input {
    let latest = |group: &[Key]| keys.iter().rposition(|key| group.contains(key));
    // A thumb that rolls from one arrow to the other means the newer one.
    let (left, right) = (latest(&LEFT), latest(&RIGHT));
    Input {
        left: left > right,
        right: right > left,
        jump: latest(&JUMP).is_some(),
        duck: latest(&DUCK).is_some(),
        fire: latest(&FIRE).is_some(),
    }
}

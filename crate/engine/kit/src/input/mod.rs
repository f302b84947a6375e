//! Turns what fingers, a mouse and keys do into what the player meant.
//!
//! [`Recogniser`] tells taps, holds, drags and swipes apart, and [`Debounce`] drops the presses
//! that were meant for a screen that has gone. All three games get their input through here.

mod debounce;
mod gesture;
mod recogniser;

pub use debounce::{DOUBLE_MILLIS, Debounce};
pub use gesture::{Button, Gesture, GestureKind, Phase, Pointer, Source};
pub use recogniser::{HOLD_MILLIS, Recogniser, Scene};

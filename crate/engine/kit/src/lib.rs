//! The engine: what every game on the handset is made of.
//!
//! A [`Game`] takes [`Event`]s, asks for [`Effect`]s and paints a [`Frame`]: 240×320 pixels with
//! a [`Description`] of what can be chosen among them. Taps, the accessible mirror and tests all
//! work from that one description. Nothing here touches a browser, so screens run under
//! `cargo test`.
//!
//! Start reading at `device.rs`, which runs a game. `input/` decides what the player meant,
//! `stack.rs` holds a game's [`Screen`]s, and `widgets/` gives them their shared look.
//!
//! While it handles an event, a game has a [`Context`]. Through that it keeps values (`storage.rs`),
//! asks its server ([`http`]), reaches the other phone ([`transport`]) and makes [`sound`]s.
//! `testing/` has a phone that runs a game natively.

// Lets the generated words name `kit::Text` here as they do in every other crate.
extern crate self as kit;

mod blit;
mod canvas;
mod context;
mod description;
mod device;
mod effect;
mod event;
mod extra;
pub mod font;
mod frame;
mod geometry;
pub mod http;
mod input;
pub mod palette;
mod push;
mod screen;
pub mod sound;
mod sprite;
mod stack;
mod storage;
pub mod synth;
#[cfg(feature = "testing")]
pub mod testing;
mod text;
pub mod transport;
pub mod widgets;

/// Words that all games share.
pub mod words {
    include!(concat!(env!("OUT_DIR"), "/words.rs"));
}

pub use canvas::{Canvas, Look};
pub use codec::File;
pub use context::{Context, Environment, Install, Platform, Preferences};
pub use description::{Description, Item, ItemId, Keypad, Repeat, Role, Scroller};
pub use device::Device;
pub use effect::{Effect, Extra};
pub use event::{Event, FileProblem, Key, ShareResult, StorageProblem};
pub use frame::{Align, Frame, Style};
pub use geometry::{HEIGHT, Point, Rect, SCREEN, WIDTH};
pub use input::{Button, DOUBLE_MILLIS, Gesture, GestureKind, HOLD_MILLIS, Phase, Pointer, Source};
pub use palette::Color;
pub use push::Push;
pub use screen::{Next, Screen};
pub use sprite::{Dye, Sprite};
pub use stack::Stack;
pub use storage::SetAside;
pub use text::{Language, Text, Value};

/// Anything that can hold the handset's screen and keys.
pub trait Game {
    fn handle(&mut self, event: Event, cx: &mut Context);

    /// Paints the whole screen. Called after every event.
    fn draw(&self, frame: &mut Frame);
}

//! Connects two phones, whatever their network: by WebRTC, the server's relay or a Bluetooth hub.
//!
//! [`Switchboard`] makes every decision and touches nothing: it takes an [`Input`] and the time,
//! and returns [`Action`]s. The `browser` module carries those out and reports what happened.

#[cfg(target_arch = "wasm32")]
mod browser;
mod call;
pub mod card;
mod hub;
mod io;
mod memory;
mod online;
pub mod outbox;
pub mod page;
mod pulse;
mod qr;
mod room;
mod session;
pub mod sheet;
mod swap;
mod switchboard;
mod words {
    include!(concat!(env!("OUT_DIR"), "/words.rs"));
}

pub use io::{Action, CallAction, CallInput, HubAction, HubInput, Id, Input, Millis, Site};
pub use io::{Slot, SocketAction, SocketInput};
pub use switchboard::Switchboard;

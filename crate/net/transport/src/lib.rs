//! Connects two phones, whatever their network: by WebRTC, the server's relay or a Bluetooth hub.
//! It is fetched on demand, and the game drives it through [`kit::transport`].
//!
//! Start at [`TransportManager`]. It makes every decision and does no I/O: it takes an [`Input`]
//! and the time, and returns [`Action`]s. The `browser` module carries those out and reports what
//! happened. Then read `session`, which tries three transports at once and picks the best:
//!
//! - `online` signals through a server's room, and falls back on its relay.
//! - `swap` has the players carry the WebRTC offer and answer themselves, as [`pairing_code`]s.
//! - `hub` takes a seat at a Bluetooth hub.
//!
//! Quick Match stands apart from those: `search` waits in the queue, and `stranger` only relays.

#[cfg(target_arch = "wasm32")]
pub mod browser;
mod heartbeat;
mod hub;
mod io;
mod manager;
mod online;
pub mod outbox;
pub mod pairing_code;
pub mod pairing_state;
pub mod pairing_view;
mod qr;
mod room;
mod rtc;
mod search;
mod session;
mod storage;
mod stranger;
mod swap;
mod words {
    include!(concat!(env!("OUT_DIR"), "/words.rs"));
}

pub use io::{Action, HubAction, HubInput, Id, Input, Millis, RtcAction, RtcInput, Site};
pub use io::{Slot, SocketAction, SocketInput};
pub use manager::TransportManager;

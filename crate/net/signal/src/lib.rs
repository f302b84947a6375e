//! The signalling protocol: the messages between a browser and the server or the Bluetooth hub.
//! Start at [`ToServer`] and [`FromServer`]; [`bluetooth`] has the hub's framing, and [`mail`]
//! what the server keeps for players who are apart. [`watch`] is for spectators. [`queue`] pairs strangers.
//!
//! Both seat two peers and pass on bytes that they do not read. A session with the server is
//! one binary WebSocket at [`PATH`]:
//!
//! 1. The browser sends [`ToServer::enter`] and receives [`FromServer::Seated`] or a [`Refusal`].
//! 2. Whenever a new connection completes the pair, both receive [`FromServer::PeerJoined`].
//! 3. [`ToServer::Relay`] comes out as [`FromServer::Relay`], or is dropped if nobody is there.

pub mod bluetooth;
mod code;
pub mod mail;
mod message;
pub mod queue;
pub mod watch;

pub use code::{Code, CodeError, InviteCode, RoomCode};
pub use message::{Door, FromServer, IceServer, Refusal, Seat, Secret, ToServer, Token, Welcome};

/// Raised whenever a message changes its meaning or its encoding.
pub const VERSION: u8 = 1;

/// Where the WebSocket is, relative to the site.
pub const PATH: &str = "signal";

/// The most bytes that one relayed message may carry.
pub const MAX_PAYLOAD: usize = 32 * 1024;

/// The longest encoded message: a full payload behind its tag and length.
pub const MAX_MESSAGE: usize = MAX_PAYLOAD + 4;

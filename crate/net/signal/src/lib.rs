//! What browsers say to the server and to the Bluetooth hub, with no I/O. Both ends share these
//! types, and the order of their variants and fields is the wire format.
//!
//! | For | Start at | Over |
//! |---|---|---|
//! | Two players in a room | [`ToServer`] and [`FromServer`] | a WebSocket, or [`bluetooth`] frames |
//! | Strangers who want an opponent | [`queue`] | the same WebSocket |
//! | Players who are apart | [`mail`] | HTTP |
//! | Spectators | [`watch`] | HTTP |
//!
//! A room seats two peers and passes on bytes that it does not read. A session with the server is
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
mod room;
pub mod watch;
mod wire;

use sha2::{Digest, Sha256};

pub use code::{Code, CodeError, InviteCode, RoomCode};
pub use message::{Door, FromServer, IceServer, Refusal, Seat, Secret, ToServer, Token, Welcome};
pub use room::RoomId;
pub use wire::Wire;

/// Raised whenever a message changes its meaning or its encoding.
pub const VERSION: u8 = 1;

/// Where the WebSocket is, relative to the site.
pub const PATH: &str = "signal";

/// The most bytes that one relayed message may carry.
pub const MAX_PAYLOAD: usize = 32 * 1024;

/// The longest encoded message: a full payload behind its tag and length.
pub const MAX_MESSAGE: usize = MAX_PAYLOAD + 4;

/// The first `N` bytes of SHA-256. The `purpose` keeps one kind of hash from passing for another.
fn hash<const N: usize>(purpose: &[u8], bytes: &[u8]) -> [u8; N] {
    let digest = Sha256::new().chain_update(purpose).chain_update(bytes).finalize();
    std::array::from_fn(|index| digest[index])
}

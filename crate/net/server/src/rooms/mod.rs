//! Live play: two players meet in a room, and the server passes their bytes on.
//!
//! Start at `session`, which is one player's WebSocket. A code leads to a `lobby`, which is found
//! in the `directory`. From a seat, the `relay` reaches the other one. The last two span the
//! cluster, if there is one.

mod abandoned;
mod directory;
mod ice;
mod lobby;
mod relay;
mod session;

pub use directory::Directory;
pub use lobby::Leases;
pub use relay::Relay;
pub use session::serve;

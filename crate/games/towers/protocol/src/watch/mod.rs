//! Spectators. Each player's [`Publisher`] sends the server a `log` of the match and a `card`, and
//! a [`Spectator`] plays the entries that both logs have. [`signal::watch`] has the server's part.

mod card;
mod log;
mod publisher;
mod spectator;

pub use card::Report;
pub use publisher::{Publisher, Visibility};
pub use spectator::{FeedStatus, Spectator};

//! Tower Battles between two phones.
//!
//! A [`Duel`] takes the player's commands, the link's messages and the time, and gives back what
//! to save and what to send. It touches no clock, socket or storage itself. `docs/protocol.md`
//! explains the conversation and `docs/formats.md` what is stored.
//!
//! ```
//! use towers_protocol::{Duel, Output, Stage};
//!
//! let mut host = Duel::host(towers::Settings::default(), [1; 32]);
//! let mut guest = Duel::guest([2; 32]);
//! host.link_up(0);
//! guest.link_up(0);
//! let carry = |from: &mut Duel, to: &mut Duel| {
//!     for output in from.poll(0) {
//!         if let Output::Send(bytes) = output {
//!             to.receive(&bytes, 0);
//!         }
//!     }
//! };
//! while guest.stage() != Stage::Playing {
//!     guest.accept();
//!     carry(&mut host, &mut guest);
//!     carry(&mut guest, &mut host);
//! }
//! assert_eq!(host.game().unwrap().hash(), guest.game().unwrap().hash());
//! ```

mod bout;
mod connection;
mod contact;
mod machine;
mod message;
mod secret;
mod status;
mod stream;
#[cfg(test)]
mod tests;
mod wire;

pub use machine::{CLAIM_AFTER, Duel};
pub use status::{Emote, Failure, Fault, Notice, Opponent, Output, Stage};

/// Milliseconds, on a clock that keeps running while the phone sleeps.
pub type Millis = u64;

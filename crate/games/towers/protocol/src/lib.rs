//! The protocol that keeps two phones in one match of Tower Battles, with no referee.
//!
//! Start at [`Duel`]. It takes the player's commands, the transport's messages and the time, and
//! returns what to save, send and show. It touches no clock, socket or storage itself.
//!
//! A live duel needs only the first three layers. Read them in this order.
//!
//! | Layer | Modules | Job |
//! |---|---|---|
//! | Duel | `duel`, from `duel::state` | Invitation, seed, rematch and failure |
//! | Match | `sync`, `commit`, `desync`, `claim` | Commit and reveal, battles, state hashes and endings |
//! | Connection | `connection`, `cipher`, `secret` | Key exchange, encryption, acks, resends and heartbeats |
//! | Mail | `mail`, `duel::mail`, `duel::sealed` | The same stream in letters, sealed reveals and the time limit |
//! | Strangers | `clocks`, `duel::quick` | Clocks that the other phone enforces, and anonymity |
//! | Rivals | `rival` | A nickname, a crest and the key that proves who has them |
//! | Spectators | `watch` | Publishing a match, and following one |
//!
//! `message` and `wire` define what is sent, `duel::save` what is stored, and `status` what the
//! screens are told. `docs/protocol.md` has the state diagram.
//!
//! The caller keeps one invariant: an [`Output::Save`] is stored before any [`Output::Send`] that
//! follows it goes out. Whatever the peer has seen is then in the save.
//!
//! ```
//! use towers_protocol::{Duel, DuelStage, Output};
//!
//! let mut host = Duel::host(towers::Settings::default(), [1; 32]);
//! let mut guest = Duel::guest([2; 32]);
//! host.connected(0);
//! guest.connected(0);
//! let carry = |from: &mut Duel, to: &mut Duel| {
//!     for output in from.poll(0) {
//!         if let Output::Send(bytes) = output {
//!             to.receive(&bytes, 0);
//!         }
//!     }
//! };
//! while guest.stage() != DuelStage::Playing {
//!     guest.accept();
//!     carry(&mut host, &mut guest);
//!     carry(&mut guest, &mut host);
//! }
//! assert_eq!(host.game().unwrap().hash(), guest.game().unwrap().hash());
//! ```

#![deny(missing_docs)]

mod cipher;
mod claim;
mod clocks;
mod commit;
mod connection;
mod desync;
mod duel;
mod mail;
mod message;
mod rival;
mod secret;
mod status;
mod sync;
#[cfg(test)]
mod tests;
mod watch;
mod wire;

pub use claim::CLAIM_AFTER;
pub use clocks::OVERTIME;
pub use desync::{Desync, Difference, Figure};
pub use duel::{Draw, Duel, Friendship, POOL, Posting, Room};
pub use mail::MOVE_LIMIT;
pub use message::Terms;
pub use rival::{Crest, Persona, Rival};
pub use status::{
    Circumstances, Claim, DuelStage, Emote, Failure, Fault, Notice, Opponent, Output, Pace,
    Summary, Turn,
};
pub use watch::{FeedStatus, Publisher, Report, Spectator, Visibility};

/// Milliseconds, on a clock that keeps running while the phone sleeps.
pub type Millis = u64;

//! People: the player's own nickname and crest, the score against each rival, and being told that
//! it is your move.
//!
//! `identity.rs` and `scores.rs` hold what is stored, and the calls that `online/archive.rs` makes
//! for every duel. `push.rs` keeps the mailboxes told of the browser's subscription.

mod crest;
mod crest_editor;
mod identity;
mod list;
mod nickname;
pub mod notifications;
mod persona;
pub mod push;
mod scores;

pub use crest::{CREST_PX, caption, crest, name, nameplate};
pub use list::Rivals;
pub use persona::PersonaScreen;

use crate::store::Store;
use crate::words::rivals as w;
use kit::{Context, Sprite, Text};
use towers::Seat;
use towers::replay::Nickname;
use towers_art::icons;
use towers_protocol::{Duel, Persona};

pub static HELP: [(&Sprite, Text); 4] = [
    (&icons::SHIELD, w::HELP_PERSONA),
    (&icons::CROWN, w::HELP_SCORE),
    (&icons::REPEAT, w::HELP_REMATCH),
    (&icons::BELL, w::HELP_NOTIFICATIONS),
];

/// How the other player appears, once that is known.
pub fn opponent(duel: &Duel) -> Option<Persona> {
    duel.rival().map(|rival| rival.persona.clone())
}

/// Both players' names by seat, for a replay.
pub fn names(duel: &Duel, store: &Store, cx: &mut Context) -> Option<[Nickname; 2]> {
    let (theirs, ours) = (opponent(duel)?.nickname, store.persona(cx).nickname);
    Some(if duel.seat() == Seat::First { [ours, theirs] } else { [theirs, ours] })
}

pub fn find_unreadable(cx: &Context, unreadable: &mut Vec<String>) {
    cx.read_series(identity::KEY, identity::read, unreadable);
    scores::find_unreadable(cx, unreadable);
}

/// Takes in a value from a backup. `None` if it is not of this module's, or cannot be read.
pub fn merge(key: &str, text: &str, cx: &mut Context) -> Option<()> {
    match key {
        identity::KEY => identity::merge(text, cx),
        push::KEY => Some(()),
        _ if key.starts_with(scores::PREFIX) => scores::merge(text, cx),
        _ => None,
    }
}

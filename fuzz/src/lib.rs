//! What the targets share. In a fuzzing build every hash of the protocol is zero, nothing is
//! encrypted and no checksum is checked, so packets and commitments are within the fuzzer's reach.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use towers::{Command, Race, Route};
use towers_protocol::{Duel, Emote};

/// Every version of the stored formats.
pub const VERSIONS: [u8; 2] = [1, 2];

/// A payload as the text of a save or a replay, without its name.
pub fn as_text(version: u8, payload: &[u8]) -> String {
    let bytes = [&payload.len().to_le_bytes()[..3], payload, &[0; 4]].concat();
    format!("{version}.{}", URL_SAFE_NO_PAD.encode(bytes))
}

/// Does one of the things that a player can do.
pub fn act(duel: &mut Duel, choice: u8) {
    let events = &mut Vec::new();
    let army = Command::Buy { race: Race::Wolf, count: 2, route: Route::ALL[0] };
    match choice % ACTIONS {
        0 => duel.accept(),
        1 => duel.next_round(),
        2 => _ = duel.command(army),
        3 => _ = duel.command(Command::Ready),
        4 => _ = duel.tick(events),
        5 => _ = duel.command(Command::Quake),
        6 => while duel.tick(events) {},
        7 => while duel.tick_opponent(events) {},
        8 => _ = duel.emote(Emote::Hello),
        9 => duel.claim(),
        10 => duel.resign(),
        11 => duel.rematch(),
        12 => duel.leave(),
        13 => duel.befriend(),
        _ => _ = duel.sends_late_plan(),
    }
}

pub const ACTIONS: u8 = 15;

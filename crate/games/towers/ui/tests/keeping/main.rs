//! No match is lost: reloads, absences, dishonest peers, versions, storage and replays.

mod absence;
mod apart;
mod backups;
mod cheating;
mod clocks;
mod desync;
mod endings;
mod invitations;
mod old_copies;
mod progress;
mod reloading;
mod replacing;
mod replays;
mod rivals;
mod samples;
mod storage;
#[path = "../support/mod.rs"]
mod support;
mod versions;
mod watching;
mod your_move;

use kit::transport::{TransportEvent, TransportKind, TransportRequest};
use kit::{Effect, Event, Key};
use support::{Pair, Phone, Player};
use towers_ui::TowerBattles;

/// A page that is reloaded is hidden first.
fn reload(phone: &mut Phone) {
    phone.send(Event::Hidden);
    kill(phone);
}

/// A tab that is killed gets no warning.
fn kill(phone: &mut Phone) {
    phone.reload(TowerBattles::new);
}

/// Starts the phone again on other storage than its own.
fn restart_with(phone: &mut Phone, storage: Vec<(String, String)>) {
    let now = phone.device.cx.now();
    *phone = Phone::with_storage(3, storage, TowerBattles::new);
    phone.device.cx.env.now = now;
}

fn hear(phone: &mut Phone, bytes: &[u8]) {
    phone.send(Event::Transport(TransportEvent::Message(bytes.into())));
}

/// In steps of a second, since a longer gap is taken for sleep.
fn wait_seconds(pair: &mut Pair, seconds: u32) {
    (0..seconds).for_each(|_| pair.wait(1000));
}

fn relink(pair: &mut Pair) {
    pair.unlink();
    pair.connect(TransportKind::WebRtc);
}

/// The secret and the seat with which the phone has asked to find the other.
fn meeting(phone: &Phone) -> Option<([u8; 32], bool)> {
    phone.effects.iter().find_map(|effect| match *effect {
        Effect::Transport(TransportRequest::Meet { secret, host }) => Some((secret, host)),
        _ => None,
    })
}

fn stored(phone: &Phone, key: &str) -> Option<String> {
    phone.device.cx.stored(key).map(String::from)
}

/// From the main menu. Each is "kind: verdict", for all pages. A match against a person is a
/// "Duel", whatever their made-up name.
fn shelf(phone: &mut Phone) -> Vec<String> {
    const KINDS: [&str; 4] = ["Computer", "Single Player", "Practice", "Challenge"];
    phone.choose_all(&["Extras", "Replays"]);
    let mut cards = Vec::new();
    while let Some(card) = phone.description().selected().filter(|item| !item.value.is_empty()) {
        let is_named = !KINDS.iter().any(|kind| card.label.starts_with(kind));
        let kind = if is_named { "Duel" } else { &card.label };
        cards.push(format!("{kind}: {}", card.value.split(' ').next().unwrap()));
        phone.press(Key::Down);
    }
    phone.press_all(&[Key::Down, Key::Down]);
    cards
}

/// From the list of replays.
fn leave_shelf(phone: &mut Phone) {
    phone.press_all(&[Key::RightSoft, Key::RightSoft]);
}

fn count_stored(phone: &Phone, prefix: &str) -> usize {
    phone.storage().iter().filter(|(key, _)| key.starts_with(prefix)).count()
}

fn resign(phone: &mut Phone) {
    phone.choose_all(&["Menu", "Exit", "Resign", "Main Menu"]);
}

fn save_for_later(phone: &mut Phone) {
    phone.choose_all(&["Menu", "Exit", "Save for Later"]);
}

/// From the first round of a solo game to the second.
fn survive_a_wave(phone: &mut Phone) {
    phone.choose("Ready");
    phone.finish_battle();
    phone.choose("Next Round");
}

/// From the viewer: the hash of the state that the match ends in.
fn state(phone: &Phone) -> String {
    let line = phone.description().lines.iter().find(|line| line.starts_with("State "));
    line.expect("a replay on the screen").clone()
}

/// Plays on from any phase of a duel until the host has won it, and compares the two copies.
fn finish_and_agree(pair: &mut Pair) {
    for _ in 0..20 {
        if pair.host.screen() == "result" && pair.guest.screen() == "result" {
            break;
        }
        pair.both(|phone| {
            if phone.screen() == "summary" {
                phone.choose("Next Round");
            }
        });
        if pair.host.screen() == "defence" {
            pair.host.buy("Wolf", 20);
        }
        pair.both(|phone| {
            if matches!(phone.screen(), "defence" | "offence") {
                phone.send_army();
            }
        });
        pair.finish_battle();
    }
    pair.host.assert_shows("Victory!");
    pair.guest.assert_shows("Defeat");
    pair.both(|phone| phone.choose("Watch Replay"));
    assert_eq!(state(&pair.host), state(&pair.guest));
}

/// A first round with a few attackers does not end the match, and a second with many does.
const BRIEF: &[(&str, u32)] =
    &[("Lives", 5), ("Money", 3000), ("Offence/Defence Spend Balance", 100)];

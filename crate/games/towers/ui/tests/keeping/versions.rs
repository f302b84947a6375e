//! Phones on different versions, and when an update is offered.

use crate::support::{SHORT, local, phone};
use crate::*;

const UPDATE_THIS: &str = "Update the game on this phone.";
const UPDATE_OTHER: &str = "The other phone has an older version.";

/// The start of a hello, which is the same in every version.
const OLDER: &[u8] = b"STB\x00\x00\x00\x00";
const NEWER: &[u8] = b"STB\xff\x00\x00\x00";

fn linked(steps: impl FnOnce(&mut Phone)) -> Phone {
    let mut phone = phone(1);
    steps(&mut phone);
    phone.send(Event::Transport(TransportEvent::Connected(TransportKind::Relay)));
    phone
}

fn host() -> Phone {
    linked(|phone| phone.choose_all(&["New Game", "Host Game"]))
}

fn guest() -> Phone {
    linked(|phone| phone.send(Event::Address("join=ABC123".into())))
}

fn offer_update(phone: &mut Phone) {
    phone.device.cx.env.platform.update_ready = true;
    phone.send(Event::Tick);
}

#[test]
fn host_and_guest_are_told_which_phone_should_update() {
    for new in [host, guest] {
        for (hello, advice) in [(NEWER, UPDATE_THIS), (OLDER, UPDATE_OTHER)] {
            let mut phone = new();
            hear(&mut phone, hello);
            phone.assert_shows(advice);
        }
    }
}

#[test]
fn a_guest_who_is_behind_can_update_on_the_spot_and_joins_again_after_it() {
    let mut phone = guest();
    hear(&mut phone, NEWER);
    assert!(phone.find("Update Game").is_none());
    offer_update(&mut phone);
    phone.screenshot("update-this");
    phone.choose("Update Game");
    assert!(phone.effects.contains(&Effect::Update));
    reload(&mut phone);
    assert!(phone.effects.contains(&Effect::Transport(TransportRequest::Join("ABC123".into()))));
}

#[test]
fn a_running_match_outlives_word_of_another_version() {
    let mut pair = Pair::playing(BRIEF);
    hear(&mut pair.host, NEWER);
    pair.host.assert_shows(UPDATE_THIS);
    hear(&mut pair.guest, OLDER);
    pair.guest.assert_shows(UPDATE_OTHER);
    finish_and_agree(&mut pair);
}

#[test]
fn an_update_is_offered_between_matches_and_never_in_one() {
    for mut phone in [local("Single Player", "Easy", SHORT), Pair::playing(SHORT).host] {
        offer_update(&mut phone);
        for step in ["Menu", "Exit", "Resign", "Main Menu"] {
            assert!(phone.description().playing && phone.find("Update Game").is_none());
            phone.choose(step);
        }
        assert!(!phone.effects.contains(&Effect::Update) && !phone.description().playing);
        phone.choose("Update Game");
        assert!(phone.effects.contains(&Effect::Update));
    }
}

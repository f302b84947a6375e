//! What a player is told when the other phone is dishonest or broken.

use crate::support::{RICH, phone};
use crate::*;
use kit::Key;

/// The guest commits to one plan, and then goes back to a copy of its storage to make another.
fn changed_plan(rules: &[(&str, u32)]) -> Pair {
    let mut pair = Pair::playing(rules);
    let backup = pair.guest.storage();
    pair.guest.buy("Wolf", 1);
    pair.guest.send_army();
    pair.deliver();
    pair.unlink();
    restart_with(&mut pair.guest, backup);
    pair.guest.buy("Orc", 1);
    pair.guest.send_army();
    relink(&mut pair);
    pair.host.send_army();
    pair.deliver();
    pair
}

#[test]
fn a_plan_changed_after_its_commitment_forfeits_and_both_are_told_why() {
    let mut pair = changed_plan(RICH);
    let deed = "changed a plan that it had committed to";
    pair.host.assert_shows(&format!("The other phone {deed}, so it forfeits the match."));
    pair.guest.assert_shows(&format!("It says that this one {deed}."));
    pair.host.screenshot("caught");
    pair.guest.screenshot("accused");

    kill(&mut pair.host);
    pair.host.assert_shows(deed);
    pair.host.choose("Main Menu");
    assert!(pair.host.find("Continue").is_none());
    assert_eq!(shelf(&mut pair.host), ["Duel: Won"]);
}

#[test]
fn a_stray_ok_does_not_close_the_message() {
    let mut pair = changed_plan(RICH);
    pair.host.press_all(&[Key::Ok, Key::RightSoft]);
    assert_eq!(pair.host.screen(), "stopped");
}

#[test]
fn the_planning_timer_stops_with_the_match() {
    let mut pair = Pair::playing(&[("Planning Timer", 30)]);
    let backup = pair.guest.storage();
    pair.guest.choose_all(&["Menu", "Emote", "Hello!"]);
    pair.deliver();
    restart_with(&mut pair.guest, backup);
    relink(&mut pair);
    assert_eq!(pair.guest.screen(), "stopped");
    wait_seconds(&mut pair, 31);
    assert!(!pair.guest.text().contains("Time is up"));
    assert_ne!(pair.guest.description().wake_in, Some(0));
}

#[test]
fn an_old_save_cannot_take_back_a_round() {
    let mut pair = Pair::playing(RICH);
    let backup = pair.guest.storage();
    pair.host.buy("Wolf", 1);
    pair.play_round();
    restart_with(&mut pair.guest, backup);
    relink(&mut pair);
    pair.guest.assert_shows("This save is out of date");
    pair.guest.screenshot("stale");
    pair.guest.choose("Main Menu");
    assert!(pair.guest.find("Continue").is_none());

    wait_seconds(&mut pair, 120);
    pair.host.choose_all(&["Menu", "Claim the Win"]);
    pair.host.assert_shows("Victory!");
}

#[test]
fn random_and_oversized_bytes_are_reported_and_change_nothing() {
    let mut pair = Pair::playing(BRIEF);
    let noise: [u8; 8192] = pair.host.device.cx.random();
    for length in [0, 1, 9, 40, 256, 257, noise.len()] {
        hear(&mut pair.host, &noise[..length]);
    }
    pair.host.assert_shows("A message that was not from your opponent was ignored.");
    finish_and_agree(&mut pair);
}

#[test]
fn a_recording_of_the_opponent_changes_nothing() {
    let mut pair = Pair::playing(BRIEF);
    pair.guest.send_army();
    let recording = pair.guest.effects.clone();
    pair.host.send_army();
    pair.finish_battle();
    pair.both(|phone| phone.choose("Next Round"));
    pair.guest.effects.extend(recording);
    pair.deliver();
    pair.host.assert_shows("is planning");
    finish_and_agree(&mut pair);
}

#[test]
fn a_stranger_who_reaches_the_host_is_turned_away_though_the_guest_is_gone() {
    let mut pair = Pair::playing(BRIEF);
    let guest = std::mem::replace(&mut pair.guest, phone(9));
    pair.guest.send(Event::Address("join=ABC123".into()));
    relink(&mut pair);
    pair.guest.assert_shows("Somebody has accepted this invitation.");
    pair.host.assert_shows("Someone else tried to join and was turned away.");
    pair.host.screenshot("stranger");

    pair.guest = guest;
    relink(&mut pair);
    finish_and_agree(&mut pair);
}

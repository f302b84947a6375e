//! Nothing is discarded before what replaces it exists.

use crate::support::{RICH, local, phone};
use crate::*;

fn with_a_saved_duel() -> (Phone, [u32; 5]) {
    let mut phone = Pair::playing(BRIEF).host;
    phone.build("Arrow Tower");
    let standing = phone.standing();
    save_for_later(&mut phone);
    (phone, standing)
}

#[test]
fn a_saved_duel_outlives_a_new_one_that_never_begins() {
    for way in ["Join Game", "Host Game"] {
        let (mut phone, standing) = with_a_saved_duel();
        phone.choose_all(&["New Game", way]);
        phone.press(Key::RightSoft);
        kill(&mut phone);
        phone.choose("Continue");
        assert_eq!(phone.standing(), standing, "after {way}");
    }
}

/// The guest has a saved duel, and has accepted an invitation that the host has not heard of.
fn accepting_another() -> (Pair, [u32; 5]) {
    let (mut guest, standing) = with_a_saved_duel();
    guest.effects.clear();
    guest.send(Event::Address("join=XYZ789".into()));
    let mut host = phone(9);
    host.choose_all(&["New Game", "Host Game"]);
    let mut pair = Pair { host, guest, is_connected: false };
    relink(&mut pair);
    pair.guest.choose("Accept");
    (pair, standing)
}

#[test]
fn a_saved_duel_outlives_an_accepted_invitation_whose_host_has_gone() {
    let (Pair { mut guest, .. }, standing) = accepting_another();
    kill(&mut guest);
    guest.press(Key::RightSoft);
    guest.choose("Continue");
    assert_eq!(guest.standing(), standing);
}

#[test]
fn a_saved_duel_goes_on_beside_a_new_one() {
    let (mut pair, standing) = accepting_another();
    pair.until(|phone| phone.screen() == "defence");
    save_for_later(&mut pair.guest);
    assert!(shelf(&mut pair.guest).is_empty());
    leave_shelf(&mut pair.guest);
    pair.guest.choose("My Games");
    pair.guest.press_all(&[Key::Down, Key::Ok]);
    assert_eq!(pair.guest.standing(), standing);
}

/// From the main menu and back to it.
fn best(phone: &mut Phone) -> String {
    phone.choose_all(&["New Game", "Single Player"]);
    let value = phone.item("Easy").value.clone();
    phone.press_all(&[Key::RightSoft, Key::RightSoft]);
    value
}

#[test]
fn starting_anew_counts_the_waves_survived_and_the_match_can_be_taken_up_again() {
    let mut phone = local("Single Player", "Easy", RICH);
    survive_a_wave(&mut phone);
    let standing = phone.standing();
    save_for_later(&mut phone);
    phone.choose_all(&["New Game", "Versus Computer", "Easy"]);
    phone.screenshot("unfinished-local");
    phone.choose("Start a New One");
    save_for_later(&mut phone);
    assert!(best(&mut phone).starts_with("Best 1/"));

    assert_eq!(shelf(&mut phone), ["Single Player: Unfinished"]);
    phone.choose("Single Player");
    phone.screenshot("shelf-unfinished");
    phone.choose("Continue");
    assert_eq!((phone.standing(), phone.data("round")), (standing, "2"));
    save_for_later(&mut phone);
    assert_eq!(shelf(&mut phone), ["Computer, Easy: Unfinished"]);
}

#[test]
fn a_result_under_custom_rules_is_kept_apart_from_the_default_one() {
    let mut phone = local("Single Player", "Easy", &[]);
    survive_a_wave(&mut phone);
    resign(&mut phone);
    phone.set_rules(RICH);
    assert!(best(&mut phone).ends_with(" waves"));
    phone.choose_all(&["New Game", "Single Player", "Easy"]);
    (0..2).for_each(|_| survive_a_wave(&mut phone));
    resign(&mut phone);
    assert!(best(&mut phone).starts_with("Best 2/"));

    // The spend balance stays changed, but has no part in a solo game.
    let default = towers::Settings::default();
    phone.set_rules(&[("Lives", default.lives), ("Money", default.money)]);
    kill(&mut phone);
    assert!(best(&mut phone).starts_with("Best 1/"));
}

/// From the main menu and back to it. With one life, the first wave ends the game.
fn lose_quickly(phone: &mut Phone, difficulty: &str) {
    phone.wait(60_000);
    phone.choose_all(&["New Game", "Single Player", difficulty]);
    phone.skip_tutorial();
    phone.choose("Ready");
    phone.finish_battle();
    phone.choose("Main Menu");
}

#[test]
fn a_hundred_replays_are_kept_besides_the_pinned_and_a_false_start_pushes_none_out() {
    let mut phone = phone(1);
    phone.set_rules(&[("Lives", 1)]);
    phone.choose_all(&["New Game", "Versus Computer", "Normal"]);
    resign(&mut phone);
    phone.choose_all(&["Extras", "Replays", "Pin: Computer, Normal"]);
    leave_shelf(&mut phone);
    phone.checks_fit = false;
    (0..101).for_each(|_| lose_quickly(&mut phone, "Easy"));
    for _ in 0..12 {
        phone.wait(60_000);
        phone.choose_all(&["New Game", "Versus Computer", "Hard"]);
        resign(&mut phone);
    }
    kill(&mut phone);
    let cards = shelf(&mut phone);
    let count = |name: &str| cards.iter().filter(|card| card.starts_with(name)).count();
    assert_eq!(cards[0], "Computer, Normal: Lost");
    assert_eq!((count("Single Player"), count("Computer, Hard"), cards.len()), (100, 10, 111));
    phone.screenshot("shelf-full");
    phone.choose("Scroll down");
    phone.assert_shows("8–14 / 111");
    assert!(phone.description().items.len() < 20);
}

#[test]
fn making_room_deletes_the_older_replays_and_never_a_pinned_one() {
    let mut phone = phone(1);
    for level in ["Easy", "Normal", "Hard"] {
        phone.wait(60_000);
        phone.choose_all(&["New Game", "Versus Computer", level]);
        resign(&mut phone);
    }
    phone.choose_all(&["Extras", "Replays"]);
    phone.press_all(&[Key::Down, Key::Down, Key::LeftSoft]);
    leave_shelf(&mut phone);
    for (choice, left) in [
        ("Delete the Older Half", &["Computer, Easy: Lost", "Computer, Hard: Lost"][..]),
        ("Delete Them All", &["Computer, Easy: Lost"]),
    ] {
        phone.choose_all(&["Settings", "Back Up and Restore", "Make Room"]);
        phone.screenshot(&format!("make-room-{}", left.len()));
        phone.choose_all(&[choice, "Back", "Back"]);
        assert_eq!(shelf(&mut phone), left);
        leave_shelf(&mut phone);
    }
}

#[test]
fn trying_a_replay_again_sets_no_best_and_leaves_the_replay() {
    let mut phone = local("Single Player", "Easy", RICH);
    survive_a_wave(&mut phone);
    resign(&mut phone);
    phone.choose_all(&["Extras", "Replays", "Single Player", "Menu", "Try From Here"]);
    phone.press(Key::Ok);
    kill(&mut phone);
    (0..2).for_each(|_| survive_a_wave(&mut phone));
    resign(&mut phone);
    assert!(best(&mut phone).starts_with("Best 1/"));
    assert_eq!(shelf(&mut phone).len(), 2);
}

#[test]
fn tries_that_are_given_up_push_out_only_each_other() {
    let mut phone = local("Single Player", "Easy", RICH);
    survive_a_wave(&mut phone);
    resign(&mut phone);
    phone.choose_all(&["Extras", "Replays"]);
    phone.checks_fit = false;
    for earlier in 0..22 {
        phone.wait(60_000);
        let newest = if earlier == 0 { "Single Player" } else { "Practice" };
        phone.choose_all(&[newest, "Next", "Menu", "Try From Here"]);
        phone.press(Key::Ok);
        assert_eq!(phone.data("round"), "2");
        resign(&mut phone);
        phone.choose_all(&["Extras", "Replays"]);
    }
    assert_eq!(count_stored(&phone, "towers.replay."), 1 + 20);
}

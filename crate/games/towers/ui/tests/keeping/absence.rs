//! The other phone goes quiet: Reconnecting, pairing again, and claiming the win.

use crate::*;
use kit::transport::Trouble;

fn can_claim(phone: &mut Phone) -> bool {
    phone.choose("Menu");
    let is_offered = phone.find("Claim the Win").is_some();
    phone.choose("Back");
    is_offered
}

fn apart_for(seconds: u32) -> Pair {
    let mut pair = Pair::playing(BRIEF);
    pair.unlink();
    wait_seconds(&mut pair, seconds);
    pair
}

#[test]
fn a_dropped_link_shows_as_reconnecting_until_one_of_any_kind_is_back() {
    let mut pair = apart_for(3);
    pair.host.assert_shows("Reconnecting");
    pair.host.assert_shows("You can claim the win in 117 s.");
    pair.host.screenshot("reconnecting");
    assert_eq!(pair.host.data("link"), "none");

    // Planning goes on meanwhile.
    pair.host.buy("Wolf", 9);
    pair.host.send_army();
    pair.host.screenshot("reconnecting-while-waiting");
    pair.connect(TransportKind::Bluetooth);
    assert!(!pair.host.text().contains("Reconnecting"));
    assert_eq!(pair.host.data("link"), "bluetooth");
    pair.guest.assert_shows("is ready");
    finish_and_agree(&mut pair);
}

#[test]
fn only_a_phone_with_neither_link_nor_server_is_told_to_pair_again() {
    let is_told = |phone: &Phone| phone.text().contains("choose Pair Again in the menu");
    let mut pair = Pair::playing(BRIEF);
    pair.host.send(Event::Transport(TransportEvent::Trouble(Trouble::NoServer)));
    wait_seconds(&mut pair, 5);
    assert!(!is_told(&pair.host));
    pair.unlink();
    wait_seconds(&mut pair, 5);
    assert!(is_told(&pair.host) && !is_told(&pair.guest));
    pair.host.screenshot("pair-again-tip");
    pair.connect(TransportKind::Relay);
    assert!(!is_told(&pair.host));
}

#[test]
fn a_frozen_phone_is_missed_though_its_link_stays_up() {
    let mut pair = Pair::playing(BRIEF);
    (0..9).for_each(|_| pair.host.wait(1000));
    pair.host.assert_shows("Reconnecting");
    pair.guest.wait(9000);
    pair.deliver();
    assert!(!pair.host.text().contains("Reconnecting"));
    finish_and_agree(&mut pair);
}

#[test]
fn the_win_can_be_claimed_after_two_minutes_and_the_absent_player_is_told() {
    let mut pair = apart_for(119);
    assert!(!can_claim(&mut pair.host));
    pair.wait(1000);
    pair.host.assert_shows("You can wait, or claim the win");
    pair.host.screenshot("claimable");
    pair.host.choose("Menu");
    pair.host.screenshot("claim-menu");
    pair.host.choose("Claim the Win");
    pair.host.assert_shows("Victory! The opponent forfeited the match.");
    pair.host.assert_shows("Keep the game open to tell them.");
    pair.host.screenshot("claimed");

    kill(&mut pair.guest);
    relink(&mut pair);
    pair.guest.assert_shows("You were away too long, and the opponent claimed the win.");
    pair.unlink();
    wait_seconds(&mut pair, 2);
    pair.host.assert_shows("The opponent is out of reach.");
    pair.both(|phone| phone.choose("Main Menu"));
    assert_eq!(shelf(&mut pair.host), ["Duel: Won"]);
    assert_eq!(shelf(&mut pair.guest), ["Duel: Lost"]);
}

#[test]
fn a_player_who_waits_instead_plays_on() {
    let mut pair = apart_for(200);
    assert!(can_claim(&mut pair.host));
    pair.connect(TransportKind::Relay);
    assert!(!can_claim(&mut pair.host));
    finish_and_agree(&mut pair);
}

#[test]
fn time_with_a_locked_screen_does_not_count_against_the_opponent() {
    let mut pair = apart_for(1);
    pair.host.send(Event::Hidden);
    pair.host.wait(600_000);
    pair.host.send(Event::Shown);
    assert!(!can_claim(&mut pair.host));
}

#[test]
fn two_claims_are_a_draw_among_the_replays_too() {
    let mut pair = apart_for(120);
    pair.both(|phone| phone.choose_all(&["Menu", "Claim the Win"]));
    relink(&mut pair);
    pair.both(|phone| {
        phone.assert_shows("Draw");
        phone.choose("Watch Replay");
        (0..8).for_each(|_| phone.wait(250));
        phone.assert_shows("The End\nDraw");
        phone.screenshot("replay-draw");
        phone.press(kit::Key::RightSoft);
        phone.choose("Main Menu");
        assert_eq!(shelf(phone), ["Duel: Draw"]);
    });
}

#[test]
fn a_duel_saved_for_later_comes_back_through_continue_and_pairing_again() {
    let mut pair = Pair::playing(BRIEF);
    pair.guest.build("Arrow Tower");
    let standing = pair.guest.standing();
    pair.guest.choose_all(&["Menu", "Exit", "Save for Later"]);
    pair.guest.assert_shows("After two minutes your opponent may claim the win.");
    pair.guest.screenshot("saved-for-later");
    assert!(pair.guest.effects.contains(&Effect::Transport(TransportRequest::Close)));
    pair.unlink();
    kill(&mut pair.guest);
    pair.guest.choose("Continue");
    assert_eq!(pair.guest.standing(), standing);

    wait_seconds(&mut pair, 3);
    pair.both(|phone| {
        phone.device.cx.env.platform.bluetooth = true;
        phone.choose_all(&["Menu", "Pair Again"]);
        phone.screenshot("pair-again");
        phone.choose("Swap Codes");
        assert!(phone.effects.contains(&Effect::Transport(TransportRequest::SwapCodes)));
    });
    pair.connect(TransportKind::WebRtc);
    finish_and_agree(&mut pair);
}

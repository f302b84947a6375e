//! Both phones and the shared replay name the same result, however a duel ends early.

use crate::support::{RICH, phone};
use crate::*;
use kit::transport::Trouble;
use towers::replay::Replay;

/// The link that the phone shares of its only replay.
fn link(phone: &Phone) -> String {
    let storage = phone.storage();
    let kept = storage.iter().find(|(key, _)| key.starts_with("towers.replay."));
    kept.expect("a replay").1.split_once(' ').unwrap().1.into()
}

fn in_battle() -> Pair {
    let mut pair = Pair::playing(RICH);
    pair.both(|phone| phone.buy("Orc", 8));
    pair.both(Phone::send_army);
    pair.until(|phone| phone.screen() == "battle");
    pair
}

fn assert_cannot_claim(phone: &mut Phone, reason: &str) {
    phone.assert_shows(reason);
    phone.choose("Menu");
    assert!(phone.find("Claim the Win").is_none());
    phone.choose("Back");
}

#[test]
fn one_who_returns_after_a_claim_cannot_claim_too_and_hears_of_it_from_the_menus() {
    let mut pair = Pair::playing(BRIEF);
    save_for_later(&mut pair.guest);
    pair.unlink();
    wait_seconds(&mut pair, 120);
    pair.host.choose_all(&["Menu", "Claim the Win", "Main Menu"]);
    pair.guest.choose("Continue");
    wait_seconds(&mut pair, 130);
    pair.guest.screenshot("no-claim-was-away");
    assert_cannot_claim(&mut pair.guest, "No claim: you were away too.");

    kill(&mut pair.host);
    relink(&mut pair);
    pair.guest.assert_shows("You were away too long");
    pair.guest.choose("Main Menu");
    assert_eq!(shelf(&mut pair.host), ["Duel: Won"]);
    assert_eq!(shelf(&mut pair.guest), ["Duel: Lost"]);
}

#[test]
fn a_reload_while_waiting_does_not_cost_the_claim() {
    let mut pair = Pair::playing(BRIEF);
    pair.unlink();
    wait_seconds(&mut pair, 60);
    reload(&mut pair.host);
    wait_seconds(&mut pair, 61);
    pair.host.choose_all(&["Menu", "Claim the Win"]);
    pair.host.assert_shows("Victory!");
}

#[test]
fn the_phone_that_is_offline_is_not_offered_the_win() {
    let mut pair = Pair::playing(BRIEF);
    pair.unlink();
    pair.guest.send(Event::Transport(TransportEvent::Trouble(Trouble::NoServer)));
    wait_seconds(&mut pair, 130);
    pair.guest.screenshot("no-claim-offline");
    assert_cannot_claim(&mut pair.guest, "No claim: no server answers you.");
    pair.guest.send(Event::Transport(TransportEvent::Recovered));
    assert_cannot_claim(&mut pair.guest, "No claim: you were away too.");
    pair.host.assert_shows("You can wait, or claim the win");
}

#[test]
fn a_draw_by_crossed_claims_opens_from_its_link_as_a_draw_though_both_had_left() {
    let mut pair = in_battle();
    pair.host.wait(500);
    pair.unlink();
    wait_seconds(&mut pair, 120);
    pair.both(|phone| phone.choose_all(&["Menu", "Claim the Win", "Main Menu"]));
    relink(&mut pair);
    wait_seconds(&mut pair, 3);
    for player in [&mut pair.host, &mut pair.guest] {
        assert_eq!(count_stored(player, "towers.duel"), 0);
        assert_eq!(shelf(player), ["Duel: Draw"]);
        let mut friend = phone(9);
        friend.send(Event::Address(link(player)));
        friend.until(|phone| phone.text().contains("The End\nDraw"));
    }
}

#[test]
fn after_a_resignation_in_battle_the_two_replays_are_the_same() {
    let mut pair = in_battle();
    (0..20).for_each(|_| pair.wait(100));
    (0..30).for_each(|_| pair.guest.wait(100));
    pair.host.choose_all(&["Menu", "Exit", "Resign"]);
    pair.until(|phone| phone.screen() == "result");
    let [host, guest] = [&pair.host, &pair.guest].map(|it| Replay::read(&link(it)).unwrap());
    assert!(host.record.rounds[0].turns[0].ticks > 0);
    assert_eq!((host.hash, host.record), (guest.hash, guest.record));
}

#[test]
fn a_resignation_is_kept_through_a_reload_and_resent_until_it_arrives() {
    let mut pair = Pair::playing(BRIEF);
    let (secret, _) = meeting(&pair.guest).unwrap();
    pair.unlink();
    resign(&mut pair.guest);
    kill(&mut pair.guest);
    pair.guest.effects.retain(|effect| matches!(effect, Effect::Transport(_)));
    pair.wait(1000);
    assert!(pair.guest.screen() == "main" && pair.guest.find("Continue").is_none());
    assert_eq!(meeting(&pair.guest), Some((secret, false)));

    relink(&mut pair);
    wait_seconds(&mut pair, 3);
    pair.host.assert_shows("The opponent resigned.");
    assert_eq!(count_stored(&pair.guest, "towers.duel"), 0);
    assert!(pair.guest.effects.contains(&Effect::Transport(TransportRequest::Close)));
}

#[test]
fn an_opponent_who_never_returns_is_given_up_after_a_week() {
    let mut pair = Pair::playing(BRIEF);
    pair.unlink();
    resign(&mut pair.guest);
    for (days, kept) in [(6, 1), (2, 0)] {
        pair.guest.wait(days * 24 * 3_600_000);
        kill(&mut pair.guest);
        pair.wait(1000);
        assert_eq!(count_stored(&pair.guest, "towers.duel"), kept);
    }
}

#[test]
fn a_page_that_stays_hidden_in_battle_counts_as_away() {
    for returns_in_time in [true, false] {
        let mut pair = in_battle();
        pair.guest.send(Event::Hidden);
        wait_seconds(&mut pair, 60);
        pair.host.assert_shows("You can claim the win in");
        if !returns_in_time {
            wait_seconds(&mut pair, 71);
            pair.host.choose_all(&["Menu", "Claim the Win"]);
        }
        pair.guest.send(Event::Shown);
        wait_seconds(&mut pair, 2);
        if returns_in_time {
            pair.finish_battle();
            assert_eq!([pair.host.screen(), pair.guest.screen()], ["summary"; 2]);
        } else {
            pair.guest.assert_shows("You were away too long");
        }
    }
}

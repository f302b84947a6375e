//! Quick Match: the wait, the offer, and a match against a stranger.

use crate::support::mail::{Server, online_phone};
use crate::support::strangers::*;
use crate::support::{Pair, Phone, Player, phone};
use kit::transport::{
    QueueEnd, QueueEvent, QueueRequest, TransportEvent, TransportRequest, Trouble,
};
use kit::{Event, Key};
use towers::Seat;
use towers_protocol::Draw;
use towers_ui::TowerBattles;

fn last_request(phone: &Phone) -> QueueRequest {
    let of_queue = |it| if let TransportRequest::Queue(it) = it { Some(it) } else { None };
    requests(phone).into_iter().filter_map(of_queue).next_back().expect("a request")
}

#[test]
fn it_is_offered_only_where_a_server_answers_and_its_row_moves_no_other() {
    let mut alone = phone(1);
    alone.choose("New Game");
    assert!(alone.find("Quick Match").is_none());

    let mut phone = online_phone(1);
    phone.choose("New Game");
    let before = phone.description().items.clone();
    assert!(phone.find("Quick Match").is_none());
    Server::default().serve(&mut phone);
    assert!(before.iter().all(|item| phone.description().items.contains(item)));
    phone.screenshot("quick-new-game");
    phone.press(Key::Up);
    assert_eq!(phone.selected(), "Quick Match");
    phone.press(Key::Ok);
    assert!(matches!(last_request(&phone), QueueRequest::Enter { .. }));
}

#[test]
fn the_wait_says_how_many_are_waiting_and_when_this_player_is_not() {
    let mut phone = waiting(1);
    phone.assert_shows("1 player is waiting: you.");
    phone.screenshot("quick-waiting");
    tell(&mut phone, QueueEvent::Waiting(3));
    phone.assert_shows("3 players are waiting");
    for trouble in [Trouble::NoServer, Trouble::ServerBusy] {
        tell(&mut phone, QueueEvent::Retrying(trouble));
        phone.assert_shows("Not in the queue");
    }
    phone.screenshot("quick-busy");
    phone.choose("Cancel");
    assert_eq!((phone.screen(), last_request(&phone)), ("main", QueueRequest::Leave));
    for end in [QueueEnd::SwitchedOff, QueueEnd::Replaced, QueueEnd::Version] {
        let mut phone = waiting(1);
        tell(&mut phone, QueueEvent::Ended(end));
        phone.assert_shows("Not in the queue");
    }
}

#[test]
fn both_are_invited_by_a_made_up_name() {
    for (host, them) in [(true, Seat::Second), (false, Seat::First)] {
        let mut phone = offered(host);
        assert_eq!(phone.screen(), "invite");
        phone.assert_shows(Draw(DRAW).persona(them).nickname());
        phone.wait(5000);
        phone.assert_shows("Accept within 15 s");
        phone.screenshot("quick-offer");
        phone.choose("Accept");
        assert_eq!(last_request(&phone), QueueRequest::Confirm { draw: DRAW });
        phone.screenshot("quick-accepted");
    }
}

#[test]
fn declining_leaves_the_queue_and_being_declined_does_not() {
    let mut phone = offered(true);
    phone.choose("Decline");
    assert_eq!((phone.screen(), last_request(&phone)), ("main", QueueRequest::Leave));

    let mut phone = offered(true);
    phone.choose("Accept");
    tell(&mut phone, QueueEvent::Waiting(1));
    assert_eq!(phone.screen(), "quick-match");
    phone.assert_shows("You are still in the queue.");
    tell(&mut phone, QueueEvent::Retrying(Trouble::NoServer));
    assert!(!phone.text().contains("still in the queue"));
}

#[test]
fn a_player_who_misses_the_offer_is_told_and_can_search_again() {
    let mut phone = offered(true);
    tell(&mut phone, QueueEvent::Ended(QueueEnd::NotConfirmed));
    phone.assert_shows("You did not accept in time");
    phone.screenshot("quick-missed");
    phone.choose("Search Again");
    assert!(matches!(last_request(&phone), QueueRequest::Enter { .. }));
}

#[test]
fn a_game_against_the_computer_steps_aside_and_loses_nothing() {
    let mut phone = waiting(1);
    phone.choose_all(&["Versus Computer", "Easy"]);
    phone.skip_tutorial();
    phone.build("Arrow Tower");
    let standing = phone.standing();

    tell(&mut phone, QueueEvent::Offer { draw: 1, host: true });
    // It was meant for the game.
    phone.press_again(Key::RightSoft);
    assert_eq!(phone.screen(), "invite");
    tell(&mut phone, QueueEvent::Waiting(1));
    assert_eq!((phone.screen(), phone.standing()), ("defence", standing));

    tell(&mut phone, QueueEvent::Offer { draw: 2, host: true });
    phone.choose("Accept");
    tell(&mut phone, QueueEvent::Paired(pass(true)));
    phone.choose_all(&["Cancel", "Continue"]);
    assert_eq!((phone.screen(), phone.standing()), ("defence", standing));
}

#[test]
fn leaving_that_game_leads_back_to_the_wait() {
    let mut phone = waiting(1);
    phone.choose_all(&["Versus Computer", "Easy", "Menu", "Exit", "Save for Later"]);
    assert_eq!(phone.screen(), "quick-match");
}

#[test]
fn an_invitation_from_a_friend_ends_the_search() {
    let mut phone = waiting(1);
    phone.send(Event::Address("join=ABC123".into()));
    assert_eq!(last_request(&phone), QueueRequest::Leave);
}

#[test]
fn a_stranger_who_confirms_and_never_comes_costs_only_a_short_wait() {
    let mut phone = paired(false);
    assert_eq!(phone.screen(), "starting");
    (0..16).for_each(|_| phone.wait(1000));
    assert_eq!(phone.screen(), "quick-match");
    assert!(matches!(last_request(&phone), QueueRequest::Enter { .. }));
}

#[test]
fn a_slow_player_sees_the_clock_and_has_the_plan_sent_even_after_a_reload() {
    let mut pair = Pair::strangers();
    pair.host.send_army();
    pair.guest.buy("Goblin", 3);
    pair.wait_seconds(40);
    pair.host.assert_shows("Their time: 50 s");
    pair.host.screenshot("quick-their-time");
    pair.guest.assert_shows("50 s");

    pair.unlink();
    pair.wait_seconds(1);
    pair.guest.send(Event::Hidden);
    pair.guest.device.cx.env.now += 19_000;
    pair.guest.reload(TowerBattles::new);
    (0..19).for_each(|_| pair.host.wait(1000));
    pair.relay();
    pair.wait_seconds(1);
    pair.guest.assert_shows("29 s");
    pair.wait_seconds(30);
    assert_eq!(pair.host.screen(), "battle");
}

#[test]
fn a_battle_goes_on_under_a_menu_when_the_pause_is_used_up() {
    let mut pair = Pair::strangers();
    pair.both(|phone| phone.checks_fit = false);
    pair.host.build("Arrow Tower");
    pair.host.buy("Goblin", 3);
    pair.both(Phone::send_army);
    pair.guest.choose("Menu");
    for _ in 0..150 {
        pair.wait(1000);
        assert_ne!(pair.host.screen(), "result");
        if pair.guest.screen() == "summary" {
            pair.guest.checks_fit = true;
            pair.wait(1000);
            return pair.guest.screenshot("quick-summary");
        }
    }
    panic!("the battle never ended");
}

#[test]
fn a_locked_phone_loses_on_time_and_says_so_when_it_is_back() {
    let mut pair = Pair::strangers();
    pair.host.send_army();
    pair.guest.send(Event::Hidden);
    pair.unlink();
    (0..100).for_each(|_| pair.host.wait(1000));
    pair.host.assert_shows("They lose in 20 s");
    pair.host.screenshot("quick-overtime");
    (0..21).for_each(|_| pair.host.wait(1000));
    pair.host.assert_shows("Victory! The opponent ran out of time.");
    pair.guest.wait(121_000);
    pair.guest.send(Event::Shown);
    pair.guest.assert_shows("Time is up");
    pair.relay();
    pair.until(|phone| phone.screen() == "result");
    assert_eq!(pair.guest.description().announcement[..27], *"Defeat You ran out of time.");
}

#[test]
fn a_hidden_page_that_keeps_running_loses_in_its_second_round() {
    let mut pair = Pair::strangers();
    pair.both(|phone| phone.checks_fit = false);
    pair.guest.send(Event::Hidden);
    pair.host.send_army();
    pair.wait_seconds(95);
    pair.host.choose("Next Round");
    pair.host.send_army();
    pair.wait_seconds(132);
    pair.host.assert_shows("The opponent ran out of time.");
}

#[test]
fn a_player_who_has_walked_away_is_asked_and_then_loses() {
    let mut pair = Pair::strangers();
    pair.both(|phone| phone.checks_fit = false);
    pair.host.send_army();
    pair.wait_seconds(93);
    pair.host.choose("Next Round");
    pair.host.send_army();
    pair.wait_seconds(100);
    pair.guest.checks_fit = true;
    pair.wait_seconds(1);
    pair.guest.assert_shows("Are you there?");
    pair.guest.screenshot("quick-are-you-there");
    pair.wait_seconds(30);
    pair.guest.assert_shows("You ran out of time.");
}

#[test]
fn only_the_relay_is_ever_asked_for_and_no_other_way_is_offered() {
    let mut pair = Pair::strangers();
    let by_relay = TransportRequest::MeetStranger(pass(true));
    let not_queue = |request: &TransportRequest| !matches!(request, TransportRequest::Queue(_));
    assert!(requests(&pair.host).into_iter().filter(not_queue).all(|it| it == by_relay));

    pair.unlink();
    pair.host.reload(TowerBattles::new);
    pair.host.send(Event::Transport(TransportEvent::Trouble(Trouble::NoServer)));
    pair.wait_seconds(10);
    pair.host.assert_shows("No server answers you.");
    pair.host.screenshot("quick-offline");
    assert!(!pair.host.text().contains("Pair Again"));
    pair.host.choose("Menu");
    assert!(pair.host.find("Pair Again").is_none());
    pair.host.choose("Exit");
    assert!(pair.host.find("Save for Later").is_none());
    pair.host.choose_all(&["Resign", "Main Menu"]);
    assert_eq!(requests(&pair.host), std::slice::from_ref(&by_relay));

    // The result is still owed.
    pair.host.reload(TowerBattles::new);
    assert_eq!(requests(&pair.host), [by_relay]);
}

#[test]
fn a_muted_strangers_emotes_do_not_show() {
    let mut pair = Pair::strangers();
    let is_heard = |pair: &mut Pair| {
        pair.wait_seconds(11);
        pair.guest.choose_all(&["Menu", "Emote"]);
        pair.guest.press(Key::Ok);
        pair.deliver();
        pair.host.text().contains("Hello")
    };
    assert!(is_heard(&mut pair));
    pair.host.choose_all(&["Menu", "Emote"]);
    pair.host.screenshot("quick-emotes");
    pair.host.choose("Mute Opponent");
    assert!(!is_heard(&mut pair));
}

#[test]
fn strangers_become_rivals_only_if_both_ask() {
    let mut pair = Pair::strangers();
    let has_rivals = |phone: &Phone| phone.storage().iter().any(|(key, _)| key.contains(".rival."));
    pair.guest.choose_all(&["Menu", "Exit", "Resign"]);
    pair.wait_seconds(2);
    pair.guest.choose("Add Rival");
    pair.wait_seconds(2);
    pair.host.assert_shows("would keep you as a rival");
    pair.host.screenshot("quick-result");
    assert!(!has_rivals(&pair.host) && !has_rivals(&pair.guest));
    pair.host.choose("Add Rival");
    pair.wait_seconds(2);
    pair.both(|phone| phone.assert_shows("You are rivals now."));
    assert!(has_rivals(&pair.host) && has_rivals(&pair.guest));
}

#[test]
fn when_the_stranger_has_left_the_result_offers_another() {
    let mut pair = Pair::strangers();
    pair.guest.choose_all(&["Menu", "Exit", "Resign", "Main Menu"]);
    pair.wait_seconds(2);
    pair.host.screenshot("quick-result-left");
    pair.host.choose("Search");
    assert_eq!(pair.host.screen(), "quick-match");
}

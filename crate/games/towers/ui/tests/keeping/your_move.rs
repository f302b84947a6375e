//! Being told that it is your move: the count for the title and the badge, and push messages.

use crate::support::mail::{Server, online_phone};
use crate::*;
use kit::testing::assert_double_taps_count_once;
use kit::{Install, Push};

const SERVER_KEY: [u8; 65] = [4; 65];

fn on(endpoint: &str) -> Event {
    Event::Push(Push::On { endpoint: endpoint.into(), key: SERVER_KEY.into() })
}

fn subscriptions(phone: &Phone) -> usize {
    phone.effects.iter().filter(|&it| *it == Effect::Subscribe { key: SERVER_KEY.into() }).count()
}

/// The guest has sent an army, and waits for a host who is away.
fn waiting(server: &mut Server) -> Pair {
    let (mut pair, _) = server.accepted(BRIEF);
    pair.guest.send(Event::Push(Push::Off));
    server.play(&mut pair.guest, 0);
    pair
}

fn host_moves(server: &mut Server, pair: &mut Pair) {
    server.reopen(&mut pair.host);
    server.play(&mut pair.host, 0);
}

#[test]
fn the_count_is_of_the_duels_that_wait_for_the_player() {
    let mut server = Server::default();
    let (mut pair, _) = server.accepted(BRIEF);
    assert_eq!([pair.host.data("moves"), pair.guest.data("moves")], ["", "1"]);
    server.play(&mut pair.guest, 0);
    server.choose(&mut pair.guest, &["Main Menu"]);
    assert_eq!(pair.guest.data("moves"), "");
    host_moves(&mut server, &mut pair);
    server.serve(&mut pair.guest);
    assert_eq!((pair.guest.screen(), pair.guest.data("moves")), ("main", "1"));

    let (Pair { mut guest, .. }, _) = Server::default().accepted(BRIEF);
    guest.choose_all(&["Menu", "Exit", "Resign"]);
    assert_eq!((guest.screen(), guest.data("moves")), ("result", ""));
}

#[test]
fn a_waiting_player_is_offered_notifications_and_the_opponents_move_sends_one() {
    let mut server = Server::default();
    let mut pair = waiting(&mut server);
    pair.guest.screenshot("notify-me");
    server.choose(&mut pair.guest, &["Notify Me"]);
    pair.guest.screenshot("notifications-off");
    assert_eq!(subscriptions(&pair.guest), 0);
    pair.guest.tap_item("Turn On");
    assert_eq!(subscriptions(&pair.guest), 1);
    pair.guest.send(on("guest"));
    pair.guest.screenshot("notifications-on");
    server.choose(&mut pair.guest, &["Back"]);
    assert!(pair.guest.screen() == "waiting" && pair.guest.find("Notify Me").is_none());
    host_moves(&mut server, &mut pair);
    assert_eq!(server.mail.pushed, ["guest"]);
}

#[test]
fn a_duel_with_no_screen_learns_of_the_subscription_even_if_the_game_was_closed_first() {
    let mut server = Server::default();
    let mut pair = waiting(&mut server);
    server.choose(&mut pair.guest, &["Main Menu"]);
    pair.guest.send(on("guest"));
    server.reopen(&mut pair.guest);
    pair.guest.send(on("guest"));
    server.serve(&mut pair.guest);
    host_moves(&mut server, &mut pair);
    assert_eq!(server.mail.pushed, ["guest"]);
}

#[test]
fn turning_them_off_takes_the_subscription_from_the_server() {
    let mut server = Server::default();
    let mut pair = waiting(&mut server);
    pair.guest.send(on("guest"));
    server.choose(&mut pair.guest, &["Main Menu", "Settings", "Notifications", "Turn Off"]);
    assert!(pair.guest.effects.contains(&Effect::Unsubscribe));
    pair.guest.send(Event::Push(Push::Off));
    server.serve(&mut pair.guest);
    host_moves(&mut server, &mut pair);
    assert!(server.mail.pushed.is_empty());
}

#[test]
fn a_subscription_that_the_server_cannot_use_is_renewed_once_and_then_reported() {
    let unusable = |letter: &str| on(&letter.repeat(signal::mail::MAX_PUSH_URL_BYTES + 1));
    let for_another_key =
        |endpoint: &str| Event::Push(Push::On { endpoint: endpoint.into(), key: vec![9] });
    for report in [unusable, for_another_key] {
        let mut server = Server::default();
        let phone = &mut waiting(&mut server).guest;
        for endpoint in ["a", "b"] {
            phone.send(report(endpoint));
            server.serve(phone);
            assert_eq!(subscriptions(phone), 1);
        }
        server.choose(phone, &["Main Menu", "Settings", "Notifications"]);
        phone.assert_shows("none will come");
    }
}

#[test]
fn the_page_says_why_there_can_be_none() {
    let cases: [(fn(&mut Phone), _); 6] = [
        (|_| {}, "has no push notifications"),
        (|it| it.device.cx.env.platform.secure = false, "plain HTTP"),
        (|it| it.device.cx.env.platform.install = Install::Apple, "Add to Home Screen"),
        (|it| it.send(Event::Push(Push::Denied)), "blocked"),
        (|it| it.send(Event::Push(Push::Failed)), "could not reach its push service"),
        (
            |it| {
                it.send(Event::Push(Push::Off));
                it.is_online = false;
            },
            "has not answered",
        ),
    ];
    for (index, (set_up, why)) in cases.into_iter().enumerate() {
        let mut phone = online_phone(1);
        set_up(&mut phone);
        Server::default().choose(&mut phone, &["Settings", "Notifications"]);
        phone.assert_shows(why);
        phone.screenshot(&format!("notifications-{index}"));
        assert_eq!(phone.find("Turn On").is_some(), why.contains("could not"));
    }
}

#[test]
fn double_taps_count_once() {
    let page = || {
        let mut phone = online_phone(1);
        phone.send(Event::Push(Push::Off));
        Server::default().choose(&mut phone, &["Settings", "Notifications"]);
        phone
    };
    assert!(assert_double_taps_count_once(&[&page], 0).contains("notifications"));
}

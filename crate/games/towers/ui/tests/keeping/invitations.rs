//! An invitation by mail waits for its guest, whatever either of them does with the link.

use crate::support::SHORT;
use crate::support::mail::*;
use crate::*;
use kit::StorageProblem;
use kit::transport::{Qr, Trouble};
use signal::mail::Request;

fn forgets_address(phone: &Phone) -> bool {
    phone.effects.contains(&Effect::ForgetAddress)
}

fn transport_requests(phone: &Phone) -> Vec<&TransportRequest> {
    let requests = phone.effects.iter().filter_map(|effect| match effect {
        Effect::Transport(request) => Some(request),
        _ => None,
    });
    requests.collect()
}

fn hosting() -> (Server, Phone, String) {
    let (mut server, mut host) = (Server::default(), online_phone(1));
    let link = server.invite(&mut host);
    (server, host, link)
}

#[track_caller]
fn opened(server: &mut Server, seed: u64, link: &str) -> Phone {
    let mut guest = online_phone(seed);
    server.follow(&mut guest, link);
    guest
}

#[test]
fn the_link_shows_after_one_post_that_follows_its_save_and_needs_no_transport() {
    let (mut server, mut host) = (Server::default(), online_phone(1));
    server.choose(&mut host, &["New Game"]);
    host.effects.clear();
    host.choose("Host Game");
    host.screenshot("lobby-posting");
    assert!(host.find("Invite link").is_none());
    let place = |wanted: fn(&Effect) -> bool| host.effects.iter().position(wanted).unwrap();
    let saved =
        place(|it| matches!(it, Effect::Store { key, .. } if key.starts_with("towers.duel")));
    assert!(saved < place(|it| matches!(it, Effect::Post(_))));

    server.log.clear();
    server.serve(&mut host);
    let link = invite_link(&host);
    assert!(matches!(server.log[..], [Request::Sync { .. }]));
    assert_eq!(transport_requests(&host), [&TransportRequest::Qr(link.clone())]);
    host.assert_shows("the link works for 7 days");

    let qr = Qr { width: 29, modules: (0..29 * 29).map(|at| at * at % 7 < 2).collect() };
    host.send(Event::Transport(TransportEvent::Qr { text: link, qr }));
    host.screenshot("lobby-mail");
    host.device.cx.env.platform.bluetooth = true;
    host.wait(0);
    host.screenshot("lobby-mail-bluetooth");
}

#[test]
fn the_hosts_own_link_leads_to_the_lobby_and_takes_no_seat() {
    let (mut server, mut host, link) = hosting();
    for leaves in [false, true] {
        if leaves {
            host.press(Key::RightSoft);
        }
        server.reopen(&mut host);
        server.follow(&mut host, &link);
        assert_eq!(invite_link(&host), link);
        host.assert_shows("This is your own invitation");
        assert!(forgets_address(&host));
    }
    assert_eq!(opened(&mut server, 2, &link).screen(), "invite");
}

#[test]
fn the_link_stays_in_the_address_and_opens_anywhere_until_it_is_accepted() {
    let (mut server, mut host, link) = hosting();
    let mut in_chat_app = opened(&mut server, 2, &link);
    in_chat_app.screenshot("invite-mail");
    in_chat_app.assert_shows("three days for each move");
    server.reopen(&mut in_chat_app);
    server.follow(&mut in_chat_app, &link);
    assert!(in_chat_app.screen() == "invite" && !forgets_address(&in_chat_app));

    let mut guest = opened(&mut server, 3, &link);
    assert!(transport_requests(&guest).is_empty() && !forgets_address(&guest));
    server.choose(&mut guest, &["Accept"]);
    assert!(guest.screen() == "defence" && forgets_address(&guest));
    server.serve(&mut host);
    assert_eq!(host.screen(), "defence");

    server.choose(&mut in_chat_app, &["Accept"]);
    in_chat_app.assert_shows("open the link there");
    server.choose(&mut in_chat_app, &["Back"]);
    assert_eq!(count_stored(&in_chat_app, "towers.duel"), 0);
    let mut latecomer = opened(&mut server, 4, &link);
    latecomer.assert_shows("Somebody has accepted this invitation");
    latecomer.screenshot("invite-taken");
}

#[test]
fn a_declined_invitation_leaves_the_address_and_stays_open() {
    let (mut server, _, link) = hosting();
    let mut guest = opened(&mut server, 2, &link);
    server.choose(&mut guest, &["Decline"]);
    assert!(forgets_address(&guest) && guest.find("My Games").is_none());
    server.follow(&mut guest, &link);
    assert_eq!(guest.screen(), "invite");
}

#[test]
fn leaving_the_lobby_keeps_the_link_for_seven_days() {
    let (mut server, mut host, link) = hosting();
    host.press(Key::RightSoft);
    host.assert_shows("The invitation waits in My Games");
    server.now += 7 * DAY - HOUR;
    assert_eq!(opened(&mut server, 2, &link).screen(), "invite");
    server.reopen(&mut host);
    server.choose(&mut host, &["My Games"]);
    assert!(host.item("Invitation").value.ends_with("1 h 0 min left"));
    server.choose(&mut host, &["Invitation", "Share Link", "Back"]);
    assert!(
        host.effects
            .iter()
            .any(|it| matches!(it, Effect::ShareMessage { url, .. } if *url == link))
    );

    server.now += HOUR;
    opened(&mut server, 2, &link).assert_shows("That invitation has expired");
    server.reopen(&mut host);
    server.choose(&mut host, &["Continue"]);
    host.assert_shows("Nobody accepted it");
    host.screenshot("invite-expired");
    server.choose(&mut host, &["Back"]);
    server.now += 7 * DAY;
    server.reopen(&mut host);
    assert_eq!(count_stored(&host, "towers.duel"), 0);
}

#[test]
fn a_withdrawal_reaches_the_server_once_it_answers() {
    let (mut server, mut host, link) = hosting();
    server.is_down = true;
    server.choose(&mut host, &["Withdraw"]);
    assert!(host.screen() == "main" && host.find("Continue").is_none());
    server.is_down = false;
    server.reopen(&mut host);
    opened(&mut server, 2, &link).assert_shows("The host withdrew the invitation");
    assert!(count_stored(&host, "towers.duel") == 0 && unanswered(&host).is_empty());
}

#[test]
fn the_matchs_own_link_opens_the_match_and_afterwards_its_replay() {
    let mut server = Server::default();
    let (mut pair, link) = server.accepted(SHORT);
    for phone in [&mut pair.guest, &mut pair.host] {
        server.reopen(phone);
        server.follow(phone, &link);
        assert_eq!(phone.screen(), "defence");
        save_for_later(phone);
        server.follow(phone, &link);
        assert_eq!(phone.screen(), "defence");
    }
    server.choose(&mut pair.guest, &["Menu", "Exit", "Resign", "Main Menu"]);
    server.serve(&mut pair.host);
    server.choose(&mut pair.host, &["Main Menu"]);
    for phone in [&mut pair.guest, &mut pair.host] {
        server.reopen(phone);
        server.follow(phone, &link);
        assert_eq!(phone.screen(), "replay");
        phone.assert_shows("You have played that match");
        server.reopen(phone);
        server.choose(phone, &["New Game", "Join Game"]);
        phone.send(Event::Typed(link.clone()));
        server.choose(phone, &["Join"]);
        phone.assert_shows("You have played that match");
    }
}

#[test]
fn a_rooms_link_is_known_to_its_host_during_its_match_and_afterwards() {
    let link = || Event::Address("join=ABC123".into());
    let Pair { mut host, .. } = Pair::invited(SHORT);
    kill(&mut host);
    host.send(link());
    assert_eq!(
        (host.screen(), transport_requests(&host)),
        ("lobby", vec![&TransportRequest::Host])
    );

    let mut pair = Pair::playing(SHORT);
    pair.both(|phone| {
        phone.send(link());
        assert!(phone.screen() == "defence" && !phone.text().contains("This match goes on"));
        save_for_later(phone);
        phone.send(link());
        assert_eq!(phone.screen(), "defence");
        resign(phone);
        phone.send(link());
        assert_eq!(phone.screen(), "replay");
    });
}

#[test]
fn a_code_is_typed_or_scanned_and_a_wrong_one_is_explained() {
    let (mut server, _, link) = hosting();
    let code = link.split('=').next_back().unwrap();
    let mut guest = online_phone(2);
    server.choose(&mut guest, &["New Game", "Join Game"]);
    (0..10).for_each(|_| guest.choose("W"));
    server.choose(&mut guest, &["Join"]);
    guest.assert_shows("No game has that code");
    guest.screenshot("join-long-code");

    server.is_down = true;
    guest.send(Event::Typed(format!(" {} {}", &code[..5], code[5..].to_lowercase())));
    server.choose(&mut guest, &["Join"]);
    guest.assert_shows("The server does not answer");
    server.is_down = false;
    guest.wait(1000);
    server.serve(&mut guest);
    server.choose(&mut guest, &["Decline", "New Game", "Join Game", "Scan QR"]);
    guest.send(Event::Transport(TransportEvent::Scanned(code.into())));
    server.serve(&mut guest);
    assert_eq!(guest.screen(), "invite");
}

#[test]
fn changing_the_pace_makes_a_new_link_and_keeps_one_that_was_sent() {
    let (mut server, mut host, unsent) = hosting();
    server.choose(&mut host, &["Pace: Any Time", "Copy Link"]);
    let sent = invite_link(&host);
    host.screenshot("lobby-live");
    server.choose(&mut host, &["Pace: Live"]);
    assert_eq!(host.selected(), "Pace: Any Time");
    opened(&mut server, 2, &unsent).assert_shows("withdrew");
    opened(&mut server, 2, &sent).assert_shows("Live: two minutes");
    opened(&mut server, 2, &invite_link(&host)).assert_shows("Any Time");
}

#[test]
fn the_lobby_is_a_room_wherever_an_invitation_could_not_be_kept() {
    let is_room = |phone: &Phone| {
        transport_requests(phone).contains(&&TransportRequest::Host)
            && phone.find("Pace: Live").is_some()
            && count_stored(phone, "towers.duel") == 0
    };
    let (mut server, mut host) = (Server { is_down: true, ..Server::default() }, online_phone(1));
    server.choose(&mut host, &["New Game", "Host Game"]);
    assert!(is_room(&host) && unanswered(&host).is_empty());
    server.choose(&mut host, &["Pace: Live"]);
    host.assert_shows("Any Time needs a server");
    server.is_down = false;
    server.choose(&mut host, &["Pace: Live", "Pace: Live"]);
    host.assert_shows("the link works for 7 d");

    let (mut server, mut host) = (Server::default(), online_phone(1));
    host.send(Event::Storage(Some(StorageProblem::Denied)));
    server.choose(&mut host, &["New Game", "Host Game"]);
    assert!(is_room(&host));
}

#[test]
fn the_link_goes_on_working_while_its_host_tries_another_way_of_pairing() {
    let (mut server, mut host, link) = hosting();
    host.device.cx.env.platform.bluetooth = true;
    host.wait(0);
    server.choose(&mut host, &["Bluetooth (needs a hub)"]);
    let asked = [&TransportRequest::Host, &TransportRequest::Bluetooth];
    assert!(transport_requests(&host).ends_with(&asked));
    host.send(Event::Transport(TransportEvent::Trouble(Trouble::BluetoothCancelled)));
    host.assert_shows("No Bluetooth hub was chosen");
    assert_eq!(invite_link(&host), link);

    server.choose(&mut host, &["Swap Codes"]);
    let mut guest = opened(&mut server, 2, &link);
    server.choose(&mut guest, &["Accept"]);
    server.serve(&mut host);
    assert_eq!(host.screen(), "defence");
    assert_eq!(meeting(&host).unwrap().0, meeting(&guest).unwrap().0);
}

#[test]
fn a_link_that_was_never_sent_is_withdrawn_when_a_match_begins_another_way() {
    for (choices, screen) in
        [(&["Swap Codes"][..], "stopped"), (&["Copy Link", "Swap Codes"], "invite")]
    {
        let (mut server, mut host, link) = hosting();
        server.choose(&mut host, choices);
        let mut pair = Pair { host, guest: online_phone(2), is_connected: false };
        pair.guest.choose_all(&["New Game", "Join Game", "Swap Codes"]);
        relink(&mut pair);
        pair.guest.choose("Accept");
        pair.until(|phone| phone.screen() == "defence");
        server.serve(&mut pair.host);
        assert_eq!(opened(&mut server, 3, &link).screen(), screen);
    }
}

/// The build opens this answer to find the code that an invitation needs.
#[test]
fn the_sample_answer_is_an_invitation() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/look.answer.bin");
    if std::env::var_os("UPDATE_GOLDEN").is_some() {
        let (mut server, _, link) = hosting();
        let Ok(signal::Code::Invite(code)) = link.parse() else { panic!("{link}") };
        let answer = server.mail.answer(&Request::Look { code }, server.now);
        std::fs::write(path, signal::mail::encode_answer(&answer)).unwrap();
    }
    let mut guest = online_phone(2);
    guest.send(Event::Address("join=K7M2QX4T9B".into()));
    let (id, body) = (unanswered(&guest)[0].id, std::fs::read(path).ok());
    guest.send(Event::Response(kit::http::Response { id, body, is_foreign: false }));
    assert_eq!(guest.screen(), "invite", "run this test with UPDATE_GOLDEN=1");
}

#[test]
fn an_acceptance_that_is_left_on_its_way_begins_the_match_all_the_same() {
    let (mut server, mut host, link) = hosting();
    let mut guest = opened(&mut server, 2, &link);
    server.is_down = true;
    server.choose(&mut guest, &["Accept"]);
    guest.assert_shows("The server does not answer");
    server.choose(&mut guest, &["Back"]);
    server.is_down = false;
    server.reopen(&mut guest);
    server.choose(&mut guest, &["Continue"]);
    server.serve(&mut host);
    assert_eq!([host.screen(), guest.screen()], ["defence"; 2]);
}

#[test]
fn an_old_copy_of_a_duel_asks_once_and_then_leaves_the_server_alone() {
    let mut server = Server::default();
    let (mut pair, _) = server.accepted(&[]);
    server.choose(&mut pair.guest, &["Menu", "Exit", "Save for Later"]);
    let mut copy = Phone::with_storage(3, pair.guest.storage(), TowerBattles::new);
    server.choose(&mut pair.guest, &["Continue"]);
    server.play(&mut pair.guest, 0);

    copy.is_online = true;
    server.log.clear();
    server.reopen(&mut copy);
    assert!(server.log.len() <= 4 && unanswered(&copy).is_empty(), "{}", server.log.len());
}

#[test]
fn the_lobby_says_when_the_server_has_gone_and_as_soon_as_it_is_back() {
    let (mut server, mut host, _) = hosting();
    for (is_down, text) in [(true, "The server does not answer"), (false, "the link works")] {
        server.is_down = is_down;
        host.wait(1000);
        server.serve(&mut host);
        host.assert_shows(text);
    }
}

#[test]
fn each_direction_of_the_joystick_reaches_every_button_of_the_lobby() {
    let (_, mut host, _) = hosting();
    host.press(Key::Down);
    assert!(host.selected().starts_with("Pace"));
    // The others are the link and Back.
    let count = host.labels().len() - 2;
    for key in [Key::Up, Key::Down, Key::Left, Key::Right] {
        let mut visited = std::collections::BTreeSet::new();
        for _ in 0..count {
            host.press(key);
            visited.insert(host.selected().to_owned());
        }
        assert_eq!(visited.len(), count);
    }
}

#[test]
fn a_guest_whose_acceptance_finds_no_server_can_go_back_and_keeps_the_duel() {
    let (mut server, mut guest) = (Server::default(), online_phone(2));
    let link = server.invite(&mut online_phone(1));
    server.follow(&mut guest, &link);
    guest.is_online = false;
    guest.choose("Accept");
    guest.until(|phone| phone.text().contains("The server does not answer."));
    assert_eq!(guest.screen(), "starting");
    guest.screenshot("starting-by-mail");
    guest.choose("Back");
    assert!(guest.find("My Games").is_some());
}

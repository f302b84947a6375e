//! The lobby, Join Game and the invitation.

use crate::support::{Pair, Phone, Player, RICH, SHORT, phone};
use kit::transport::{Invite, Qr, TransportEvent, TransportRequest, Trouble};
use kit::{Effect, Event, Key};

/// No code is wider.
const CODE: &str = "WWWWWW";
const URL: &str = "http://192.168.100.120:8080/#join=WWWWWW";

#[derive(Clone, Copy, Debug)]
enum Browser {
    Android,
    Iphone,
    PlainHttp,
}

fn open(browser: Browser, entry: &str) -> Phone {
    let mut phone = phone(1);
    let platform = &mut phone.device.cx.env.platform;
    platform.bluetooth = matches!(browser, Browser::Android);
    platform.secure = !matches!(browser, Browser::PlainHttp);
    phone.choose_all(&["New Game", entry]);
    phone
}

fn lobby(browser: Browser) -> Phone {
    let mut phone = open(browser, "Host Game");
    let qr = Qr { width: 29, modules: (0..29 * 29).map(|at| at * at % 7 < 2).collect() };
    let invite = Invite { code: CODE.into(), url: URL.into(), qr };
    phone.send(Event::Transport(TransportEvent::Invite(invite)));
    phone
}

fn last_request(phone: &Phone) -> &TransportRequest {
    let mut requests = phone.effects.iter().filter_map(|effect| match effect {
        Effect::Transport(request) => Some(request),
        _ => None,
    });
    requests.next_back().expect("a request")
}

#[test]
fn bluetooth_is_the_first_button_where_it_exists_and_missed_only_when_no_server_answers() {
    for (browser, note) in [
        (Browser::Android, "Bluetooth needs a hub, and iPhones lack it"),
        (Browser::Iphone, "No Bluetooth in this browser"),
        (Browser::PlainHttp, "need HTTPS"),
    ] {
        for mut phone in [lobby(browser), open(browser, "Join Game")] {
            assert_eq!(phone.text().contains("Bluetooth"), matches!(browser, Browser::Android));
            phone.screenshot(&format!("{}-{browser:?}-served", phone.screen()));
            phone.send(Event::Transport(TransportEvent::Trouble(Trouble::NoServer)));
            phone.assert_shows(note);
            phone.screenshot(&format!("{}-{browser:?}", phone.screen()));
            let first = phone.labels()[0].to_owned();
            phone.choose(&first);
            let asked = *last_request(&phone) == TransportRequest::Bluetooth;
            assert_eq!(asked, matches!(browser, Browser::Android), "{browser:?}");
        }
    }
}

#[test]
fn every_trouble_has_words_of_its_own_that_fit_both_pages() {
    use Trouble::*;
    let rooms = [NoServer, ServerBusy, Version, BadCode, NoSuchRoom, Expired, RoomFull, Replaced];
    let others = [
        TooManyGuesses,
        HostAway,
        NotLoaded,
        NoWebRtc,
        NoBluetooth,
        BluetoothCancelled,
        BluetoothFailed,
        HubFull,
        BluetoothSilent,
    ];
    for mut phone in [lobby(Browser::Android), open(Browser::Android, "Join Game")] {
        let mut said = vec![phone.description().announcement.clone()];
        for trouble in rooms.into_iter().chain(others) {
            phone.send(Event::Transport(TransportEvent::Trouble(trouble)));
            assert!(!said.contains(&phone.description().announcement), "{trouble:?}");
            said.push(phone.description().announcement.clone());
            phone.screenshot(&format!("{}-{trouble:?}", phone.screen()));
        }
        phone.send(Event::Transport(TransportEvent::SeatedAtHub));
        phone.assert_shows("Seated at the hub");
    }
}

#[test]
fn the_link_is_shared_and_copied_once_there_is_one() {
    let mut early = open(Browser::Iphone, "Host Game");
    early.screenshot("lobby-opening");
    early.choose("Copy Link");
    early.assert_shows("There is no link until a server answers");

    let mut phone = lobby(Browser::Iphone);
    phone.choose_all(&["Share Link", "Copy Link"]);
    assert!(
        phone.effects.iter().any(|it| matches!(it, Effect::ShareMessage { url, .. } if url == URL))
    );
    assert!(phone.effects.contains(&Effect::Copy { text: URL.into() }));
}

#[test]
fn joining_can_be_cancelled_but_not_by_a_double_tap() {
    let mut phone = open(Browser::Iphone, "Join Game");
    phone.choose_all(&["W", "M", "4", "W", "M", "Q", "Join"]);
    phone.press(Key::Ok);
    assert_eq!(last_request(&phone), &TransportRequest::Join("WM4WMQ".into()));
    assert_eq!(phone.screen(), "joining");
    phone.screenshot("joining");

    phone.choose("Cancel");
    assert_eq!(last_request(&phone), &TransportRequest::Prepare);
    assert_eq!(phone.item("Code").value, "WM4WMQ");
    phone.reload(towers_ui::TowerBattles::new);
    assert_eq!(phone.screen(), "main");
}

#[test]
fn the_guest_sees_the_hosts_rules_and_a_double_tap_on_accept_does_no_harm() {
    let mut pair = Pair::invited(SHORT);
    pair.guest.assert_shows("Lives 1\n");
    assert!(!pair.guest.text().contains("Refund"));
    pair.guest.assert_shows("Link: direct");
    pair.guest.screenshot("invite");
    pair.host.assert_shows("reading the invitation");
    pair.guest.press_all(&[Key::Ok, Key::Ok]);
    pair.guest.screenshot("starting");
    pair.until(|phone| phone.screen() == "defence");
}

#[test]
fn an_invitation_whose_room_has_ended_gives_way_to_join_game() {
    let mut pair = Pair::invited(SHORT);
    pair.guest.send(Event::Transport(TransportEvent::Trouble(Trouble::Expired)));
    pair.unlink();
    assert_eq!(pair.guest.screen(), "join");
    pair.guest.assert_shows("That invitation has expired");
}

#[test]
fn an_invitation_lists_no_rule_unless_the_host_has_changed_it() {
    let mut guest = Pair::invited(&[]).guest;
    guest.assert_shows("Standard rules\n");
    assert!(!guest.text().contains("Lives"));
    guest.screenshot("invite-standard");
}

#[test]
fn a_passing_trouble_gives_way_to_what_the_page_said_before() {
    let mut joining = phone(1);
    joining.send(Event::Address("join=ABC123".into()));
    for mut phone in [lobby(Browser::Iphone), open(Browser::Iphone, "Join Game"), joining] {
        let before = phone.text();
        for trouble in [Trouble::NoServer, Trouble::HostAway, Trouble::TooManyGuesses] {
            phone.send(Event::Transport(TransportEvent::Trouble(trouble)));
            assert_ne!(phone.text(), before);
            phone.send(Event::Transport(TransportEvent::Recovered));
            assert_eq!(phone.text(), before);
        }
        phone.send(Event::Transport(TransportEvent::Trouble(Trouble::Version)));
        phone.send(Event::Transport(TransportEvent::Recovered));
        phone.assert_shows("has another version");
    }
}

#[test]
fn a_cut_link_or_two_pasted_as_the_code_are_refused_with_the_reason() {
    let mut phone = open(Browser::Iphone, "Join Game");
    phone.send(Event::Typed("Play me: https://game.example/#join=K7M… now".into()));
    phone.choose("Join");
    phone.assert_shows("That link is cut short.");
    phone.send(Event::Typed("#join=K7M2QX or #join=ABC123".into()));
    phone.choose("Join");
    phone.assert_shows("more than one invitation");
    assert_eq!(last_request(&phone), &TransportRequest::Prepare);
}

#[test]
fn a_host_who_follows_another_invitation_withdraws_their_own() {
    let mut pair = Pair::invited(SHORT);
    pair.host.send(Event::Address("join=XYZ789".into()));
    pair.deliver();
    pair.guest.assert_shows("The host withdrew the invitation.");
}

#[test]
fn swapping_codes_is_offered_once_when_only_that_can_help_but_not_over_a_battle() {
    let swaps = |phone: &Phone| {
        let swap = Effect::Transport(TransportRequest::SwapCodes);
        phone.effects.iter().filter(|&effect| *effect == swap).count()
    };
    let mut pair = Pair::playing(RICH);
    pair.guest.buy("Wolf", 1);
    pair.both(Phone::send_army);
    pair.until(|phone| phone.find("Skip").is_some());
    pair.unlink();
    pair.both(|phone| phone.send(Event::Transport(TransportEvent::PairingNeeded)));
    // No army came at the guest, who has nothing to defend.
    assert_eq!((swaps(&pair.host), swaps(&pair.guest)), (0, 1));
    pair.host.choose("Skip");
    pair.until(|phone| swaps(phone) == 1);
    pair.wait(5000);
    assert_eq!((swaps(&pair.host), swaps(&pair.guest)), (1, 1));
}

//! The lobby, Join Game and the invitation.

use crate::support::{Pair, Phone, Player, SHORT, phone};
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
fn bluetooth_is_the_first_button_where_it_exists_and_explained_everywhere() {
    for (browser, note) in [
        (Browser::Android, "Bluetooth needs a hub, and iPhones lack it"),
        (Browser::Iphone, "No Bluetooth in this browser"),
        (Browser::PlainHttp, "need HTTPS"),
    ] {
        for mut phone in [lobby(browser), open(browser, "Join Game")] {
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
    let others =
        [NoWebRtc, NoBluetooth, BluetoothCancelled, BluetoothFailed, HubFull, BluetoothSilent];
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
    assert!(phone.effects.contains(&Effect::Share { url: URL.into() }));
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

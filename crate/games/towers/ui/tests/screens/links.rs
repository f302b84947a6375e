//! Links as chat and mail deliver them.

use crate::support::{Pair, Phone, Player, RICH, SHORT, phone};
use kit::transport::TransportRequest;
use kit::{Effect, Event, Extra, Key};

const REPLAY: &str = include_str!("../../../rules/samples/v1-duel.replay.txt");

fn opened(event: Event) -> Phone {
    let mut phone = phone(1);
    phone.choose_all(&["Extras", "Replays"]);
    phone.send(event);
    phone
}

fn deliveries(fragment: &str) -> [Event; 4] {
    let text = format!("Look (https://game.example/%23{fragment}), it is fun.");
    [
        Event::Address(format!("{fragment}).")),
        Event::Address(format!("utm_source=chat&{fragment}?fbclid=1")),
        Event::Address(format!(
            "https://game.example/?fbclid=1%23{}",
            fragment.replace('=', "%3D")
        )),
        Event::Edited { text, accepted: true },
    ]
}

#[test]
fn every_kind_of_link_opens_tapped_or_pasted_with_anything_stuck_to_it() {
    for (fragment, effect) in [
        ("join=k7m2qx", Effect::Transport(TransportRequest::Join("K7M2QX".into()))),
        ("mines=3x2:u30", Effect::Load(Extra::Mines)),
        ("bots=1.eJzzTSzgCtCL4HLNS-ECABXBAyo", Effect::Load(Extra::Bots)),
    ] {
        for event in deliveries(fragment) {
            assert!(opened(event.clone()).effects.contains(&effect), "{event:?}");
        }
    }
    for event in deliveries(&REPLAY.lines().skip(1).collect::<String>()) {
        assert_eq!(opened(event).screen(), "replay");
    }
}

#[test]
fn a_cut_link_is_called_cut() {
    for fragment in ["join=K7M…", "join=", "joi", "repla%E2%80%A6", "mines"] {
        opened(Event::Address(fragment.into())).assert_shows("That link is cut short.");
    }
}

#[test]
fn tracking_parameters_alone_are_no_link() {
    assert!(!opened(Event::Address("utm_source=chat".into())).text().contains("This link"));
}

pub fn replay_link() -> Event {
    Event::Address(REPLAY.lines().skip(1).collect())
}

fn is_used_up(phone: &Phone) -> bool {
    phone.effects.contains(&Effect::ForgetAddress)
}

#[test]
fn a_replay_link_is_kept_until_its_viewer_closes() {
    let mut phone = opened(replay_link());
    phone.choose("Menu");
    assert!(!is_used_up(&phone));
    phone.choose("Close Replay");
    assert!(is_used_up(&phone));
}

#[test]
fn a_rooms_link_is_kept_until_it_is_accepted() {
    let mut pair = Pair::invited(RICH);
    assert!(!is_used_up(&pair.guest));
    pair.guest.choose("Accept");
    assert!(is_used_up(&pair.guest));
}

#[test]
fn a_link_that_is_refused_is_used_up_at_once() {
    for fragment in ["join=K7", "replay=1.AAAA", "chess=e4", "top"] {
        assert!(is_used_up(&opened(Event::Address(fragment.into()))), "{fragment}");
    }
}

#[test]
fn a_link_opened_during_a_turn_waits_for_the_turn_to_end() {
    let host = &mut Pair::playing(RICH).host;
    host.effects.clear();
    host.send(replay_link());
    host.assert_shows("The link opens when you have finished it.");
    host.screenshot("link-in-turn");
    host.build("Arrow Tower");
    assert_eq!(host.screen(), "defence");
    host.send_army();
    assert_eq!((host.screen(), is_used_up(host)), ("replay", false));
}

#[test]
fn a_reload_returns_to_the_duel_after_practice_from_a_link_while_waiting() {
    for leaving in [&[][..], &["Menu", "Exit", "Save for Later"]] {
        let host = &mut Pair::playing(RICH).host;
        host.send_army();
        host.send(replay_link());
        host.choose_all(&["Menu", "Try From Here"]);
        host.press(Key::Ok);
        assert_eq!(host.screen(), "defence");
        host.choose_all(leaving);
        host.reload(towers_ui::TowerBattles::new);
        assert_eq!(host.screen(), "waiting");
    }
}

#[test]
fn an_invitation_waits_until_the_player_has_left_the_match_and_its_result() {
    let mut pair = Pair::playing(SHORT);
    let join = Effect::Transport(TransportRequest::Join("XYZ789".into()));
    pair.host.send(Event::Address("join=XYZ789".into()));
    pair.host.assert_shows("The invitation opens when");
    pair.host.screenshot("link-in-match");
    pair.host.buy("Wolf", 1);
    pair.both(Phone::send_army);
    pair.finish_battle();
    assert_eq!((pair.host.screen(), pair.host.effects.contains(&join)), ("result", false));
    pair.host.choose("Main Menu");
    assert!(pair.host.effects.contains(&join));
}

/// Names the link that it was given.
struct Echo(String);

impl kit::Game for Echo {
    fn handle(&mut self, event: Event, cx: &mut kit::Context) {
        match event {
            Event::Address(address) => self.0 = address,
            Event::Key(Key::RightSoft) => cx.request(Effect::Quit),
            _ => {}
        }
    }

    fn draw(&self, frame: &mut kit::Frame) {
        frame.screen(&self.0, &"Echo".into());
    }
}

#[test]
fn a_link_shows_that_its_game_is_loading_and_outlasts_a_failure() {
    let mut phone = phone(1);
    phone.send(Event::Address("mines=board".into()));
    phone.wait(60_000);
    phone.assert_shows("Loading…");
    phone.screenshot("link-loading");
    phone.send(Event::ExtraMissing);
    phone.wait(60_000);
    assert!(!phone.text().contains("Loading…"));

    phone.choose_all(&["Extras", "Mine Clearer"]);
    phone.device.game.plug(Extra::Mines, || Box::new(Echo(String::new())));
    phone.send(Event::Shown);
    assert_eq!((phone.screen(), is_used_up(&phone)), ("mines=board", false));
    phone.press(Key::RightSoft);
    assert!(is_used_up(&phone));
}

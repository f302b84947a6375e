//! Links as chat and mail deliver them.

use crate::support::{Phone, Player, phone};
use kit::transport::TransportRequest;
use kit::{Effect, Event, Extra};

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

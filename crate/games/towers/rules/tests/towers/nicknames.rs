//! Names as people type and paste them, and in replays.

use proptest::prelude::*;
use towers::replay::{Against, Nickname, NicknameError, Replay};
use towers::*;

fn read(text: &str) -> Result<String, NicknameError> {
    Nickname::new(text).map(|name| name.as_str().into())
}

#[test]
fn what_cannot_be_seen_makes_no_difference() {
    for text in [
        "Old Orc",
        "  Old \t Orc\r\n",
        "Old\u{a0}Orc",
        "\u{202a}Old Orc\u{202c}",
        "\u{feff}Old \u{200b} Or\u{ad}c\u{200e}",
        "Old\u{2028}\u{202e}Orc",
    ] {
        assert_eq!(read(text).as_deref(), Ok("Old Orc"), "{text:?}");
    }
}

#[test]
fn a_blank_long_or_unprintable_name_is_refused() {
    assert_eq!(read(&"ä".repeat(16)), Ok("ä".repeat(16)));
    assert_eq!(read(&"a".repeat(17)), Err(NicknameError::TooLong));
    for text in ["", " ", "\u{200b}", "\u{3164}\u{2800}", "\u{3000}"] {
        assert_eq!(read(text), Err(NicknameError::Empty), "{text:?}");
    }
    for text in ["\u{1b}[2J", "a\0", "a\u{1f}b", "\u{9b}31m"] {
        assert_eq!(read(text), Err(NicknameError::Unprintable), "{text:?}");
    }
}

#[test]
fn a_stored_name_is_checked_as_it_is_read() {
    assert_eq!(codec::decode::<Nickname>(&codec::encode(&"\u{1b}[2J")), None);
}

#[test]
fn a_replay_carries_the_names_or_none() {
    let game = Match::new(Setup::new(Settings::default(), Mode::Duel, 1)).unwrap();
    let nameless = Replay::new(&game, Seat::Second, Against::Person);
    let names = ["Väinö", "Жанна"].map(|name| Nickname::new(name).unwrap());
    let named = Replay { names: Some(names), ..nameless.clone() };
    for replay in [nameless, named] {
        assert_eq!(Replay::read(&replay.to_file()), Ok(replay));
    }
}

/// Also makes the sample of a new version, when `SAMPLES` gives the start of its path.
#[test]
fn a_stored_replay_still_names_its_players() {
    if let Ok(prefix) = std::env::var("SAMPLES") {
        let old = Replay::read(include_str!("../../samples/v1-duel.replay.txt")).unwrap();
        let names = Some(["Väinö", "Жанна"].map(|name| Nickname::new(name).unwrap()));
        std::fs::write(format!("{prefix}-named.replay.txt"), Replay { names, ..old }.to_file())
            .unwrap();
    }
    let sample = std::fs::read_to_string("samples/v2-named.replay.txt").unwrap();
    let replay = Replay::read(&sample).unwrap();
    assert_eq!(Seat::ALL.map(|seat| replay.name(seat)), [Some("Väinö"), Some("Жанна")]);
    assert!(replay.play().is_ok());
}

proptest! {
    /// A proof of identity covers the name, so both phones must arrive at the same bytes.
    #[test]
    fn a_tidy_name_stays_as_it_is(text in "[a ä\\t\u{200b}\u{202e}\u{fe0f}]{0,20}|\\PC{0,16}") {
        if let Ok(name) = Nickname::new(&text) {
            prop_assert_eq!(Nickname::new(name.as_str()), Ok(name));
        }
    }
}

//! The files in `samples` are a browser's storage, a key and its value on each line. They must
//! open in every later release.

use crate::*;
use kit::Key;

pub fn sample() -> Vec<(String, String)> {
    parse(include_str!("../../samples/v1.storage.txt"))
}

pub fn parse(sample: &str) -> Vec<(String, String)> {
    let lines = sample.lines();
    lines.filter_map(|line| line.split_once(' ')).map(|(key, it)| (key.into(), it.into())).collect()
}

/// Changed settings, a best result, a replay, and two matches with a half-made plan in round 2.
fn well_used_storage() -> Vec<(String, String)> {
    let mut pair = Pair::playing(BRIEF);
    pair.guest.buy("Goblin", 2);
    pair.play_round();
    let phone = &mut pair.host;
    phone.choose("Next Round");
    phone.build("Arrow Tower");
    phone.choose_all(&["Menu", "Exit", "Save for Later"]);

    phone.set_rules(&[("Lives", 99)]);
    phone.choose_all(&["New Game", "Single Player", "Easy", "Ready"]);
    phone.finish_battle();
    phone.choose_all(&[
        "Menu",
        "Exit",
        "Resign",
        "Main Menu",
        "New Game",
        "Versus Computer",
        "Easy",
    ]);
    phone.send_army();
    phone.finish_battle();
    phone.choose("Next Round");
    phone.build("Arrow Tower");
    phone.choose_all(&["Menu", "Exit", "Save for Later", "Settings", "Sound", "Back"]);
    phone.storage()
}

pub fn assert_holds_everything(storage: Vec<(String, String)>) {
    let mut phone = Phone::with_storage(1, storage, TowerBattles::new);
    assert!(!phone.text().contains("damaged"));
    assert!(!phone.device.cx.env.preferences.sound);
    phone.choose("Settings");
    assert_eq!(phone.item("Lives").value, "99");
    phone.choose_all(&["Back", "New Game", "Single Player"]);
    assert!(phone.item("Easy").value.starts_with("Best 1/"));
    phone.press_all(&[Key::RightSoft, Key::RightSoft]);

    phone.choose("My Games");
    let duel = phone.selected().to_owned();
    phone.press(Key::RightSoft);
    for kind in [&duel, "Solo or Computer"] {
        phone.choose_all(&["My Games", kind]);
        assert_eq!((phone.screen(), phone.data("round")), ("defence", "2"));
        let [.., defence] = phone.standing();
        phone.choose_all(&["Menu", "Undo"]);
        assert!(defence > 0 && phone.standing()[4] == 0);
        phone.choose_all(&["Menu", "Exit", "Save for Later"]);
    }
    assert_eq!(shelf(&mut phone), ["Single Player: Lost"]);
    phone.choose("Single Player");
    assert_eq!(phone.screen(), "replay");
}

#[test]
fn stored_settings_results_matches_and_replays_still_open() {
    assert_holds_everything(sample());
    assert_holds_everything(parse(include_str!("../../samples/v2.storage.txt")));
}

#[test]
fn a_well_used_phone_keeps_everything() {
    assert_holds_everything(well_used_storage());
}

/// Also makes the sample of a new version, when `SAMPLES` gives the start of its path. It is the
/// first sample saved again, so that its matches are under a released rulebook.
#[test]
fn what_is_written_today_reads_back() {
    let mut phone = Phone::with_storage(1, sample(), TowerBattles::new);
    for kind in ["Duel", "Solo or Computer"] {
        phone.choose_all(&["My Games", kind]);
        save_for_later(&mut phone);
    }
    phone.choose_all(&["Extras", "Replays", "Pin: Single Player"]);
    let mut storage = phone.storage();
    if let Ok(prefix) = std::env::var("SAMPLES") {
        storage.sort();
        let lines: Vec<_> = storage.iter().map(|(key, value)| format!("{key} {value}\n")).collect();
        std::fs::write(format!("{prefix}.storage.txt"), lines.concat()).unwrap();
    }
    assert_holds_everything(storage);
}

//! What is stored, and what happens when it cannot be read.

use kit::{Event, Key::*};

use crate::*;

/// What the first release wrote. Never regenerate it.
const VERSION_1: &str = include_str!("../../samples/v1-storage.txt");
/// The same values in version 2.
const VERSION_2: &str = include_str!("../../samples/v2-storage.txt");

fn stored(text: &str) -> Vec<(String, String)> {
    let entries = text.lines().map(|line| line.split_once(' ').unwrap());
    entries.map(|(key, value)| (key.into(), value.into())).collect()
}

#[test]
fn a_game_survives_a_reload_with_its_clock_cursor_and_flag_mode() {
    let mut phone = started("Profi");
    phone.press_all(&[Ok, Letter('m'), Up, Up, Up, Up, Up, Up, Ok]);
    phone.wait(7000);
    let before = phone.description().clone();
    phone.send(Event::Hidden);
    phone.wait(3_600_000);
    phone.reload(MineClearer::new);
    phone.choose("Continue");
    assert_eq!(phone.description().lines, before.lines);
    assert_eq!(cursor(&phone), label(2, 15));
    for item in before.items.iter().filter(|item| item.area.y < 200 || item.area.y > 276) {
        assert_eq!(phone.item(&item.label).value, item.value);
    }
}

#[test]
fn a_tab_that_is_killed_keeps_every_move() {
    let mut phone = example();
    phone.press_all(&[Down, Left, Left, LeftSoft]);
    phone.reload(MineClearer::new);
    phone.choose("Continue");
    assert_eq!((count(&phone, "covered"), cell(&phone, 4, 1)), (31, "flag"));
}

#[test]
fn storage_of_every_version_opens() {
    assert_opens(VERSION_1);
    assert_opens(VERSION_2);
}

fn assert_opens(sample: &str) {
    let mut phone = Phone::with_storage(1, stored(sample), MineClearer::new);
    letters(&mut phone, "s");
    phone.assert_shows("No Guessing Off\nHelp Mode On\nSmall Cells On");
    phone.press_all(&[RightSoft, Letter('n')]);
    phone.assert_shows("Custom 10×9, mines: 13");
    phone.press_all(&[RightSoft, Letter('t'), Digit(1)]);
    phone.assert_shows("1. AINO, 42 s");
    phone.press_all(&[RightSoft, Letter('p')]);
    for text in ["Semiprofi", "Time 017", "Mines left +039", "Flag Mode On", "Help 6 left"] {
        phone.assert_shows(text);
    }
    assert_eq!(cursor(&phone), label(7, 8));
}

#[test]
fn what_cannot_be_read_is_left_alone_and_reported_once() {
    let later = VERSION_2.replace("=2.", "=3.");
    let mut phone = Phone::with_storage(1, stored(&later), MineClearer::new);
    phone.assert_shows("damaged or from a newer version");
    phone.screenshot("unreadable");
    phone.choose("Play");
    win(&mut phone, 1000);
    for (key, value) in stored(&later) {
        assert_eq!(phone.device.cx.stored(&key), Some(value.as_str()));
    }
    phone.reload(MineClearer::new);
    assert!(!phone.text().contains("damaged"));
}

//! The nickname and the crest, in Settings.

use crate::support::{Phone, Player, phone};
use kit::testing::assert_double_taps_count_once;
use kit::{Event, Key};
use towers_ui::TowerBattles;

fn open() -> Phone {
    let mut phone = phone(1);
    phone.choose_all(&["Settings", "Nickname and Crest"]);
    phone
}

/// The name that is taken, or the reason for refusing it.
fn rename(phone: &mut Phone, typed: &str) -> Result<String, String> {
    phone.choose("Nickname");
    phone.send(Event::Typed(typed.into()));
    phone.choose("Done");
    if phone.screen() == "persona" {
        return Ok(phone.item("Nickname").value.clone());
    }
    let why = phone.description().announcement.clone();
    phone.screenshot("nickname-refused");
    phone.press(Key::RightSoft);
    Err(why)
}

fn lit_pixels(phone: &Phone) -> Vec<&str> {
    let items = phone.description().items.iter();
    items.filter(|item| item.value == "On").map(|item| item.label.as_str()).collect()
}

#[test]
fn the_made_up_name_and_every_change_outlive_a_reload() {
    let mut phone = open();
    phone.screenshot("persona");
    let shown =
        |phone: &Phone| ["Nickname", "Emblem", "Colour"].map(|it| phone.item(it).value.clone());
    for changes in [&[][..], &["Emblem: more", "Colour: less"]] {
        let before = shown(&phone);
        phone.choose_all(changes);
        let after = shown(&phone);
        assert_eq!([after[1] == before[1], after[2] == before[2]], [changes.is_empty(); 2]);
        phone.reload(TowerBattles::new);
        phone.choose_all(&["Settings", "Nickname and Crest"]);
        assert_eq!(shown(&phone), after);
    }
    for _ in 0..12 {
        phone.choose_all(&["Emblem: more", "Colour: more"]);
        phone.screenshot(&format!("emblem-{}", phone.item("Emblem").value));
    }
}

#[test]
fn a_name_is_taken_as_it_was_meant() {
    let mut phone = open();
    for (typed, taken) in [
        ("Va\u{308}ino\u{308}", "Väinö"),
        ("Nguye\u{302}\u{303}n", "Nguyễn"),
        ("Οδυσσέας", "Οδυσσέας"),
        ("  Жанна\u{a0} д’Арк\n", "Жанна д’Арк"),
        ("\u{202a}Łukasz\u{202c}\u{1b}", "Łukasz"),
        ("Ann ❤\u{fe0f}", "Ann ♥"),
        ("<b>{0}</b> %s", "<b>{0}</b> %s"),
        (&"e\u{301}".repeat(16), &"é".repeat(16)),
        (&"W".repeat(16), &"W".repeat(16)),
    ] {
        assert_eq!(rename(&mut phone, typed).as_deref(), Ok(taken));
    }
    phone.screenshot("persona-widest");
}

#[test]
fn a_name_that_cannot_be_shown_is_refused_with_the_reason() {
    let mut phone = open();
    let before = phone.storage();
    for (typed, why) in [
        (" \u{200b}\u{3164}", "at least one letter"),
        ("Seventeen letters", "at most 16"),
        ("Ann 🔥", "no emoji"),
        ("太郎", "cannot draw"),
    ] {
        assert!(rename(&mut phone, typed).is_err_and(|said| said.contains(why)), "{typed}");
    }
    assert_eq!(phone.storage(), before);
}

#[test]
fn a_name_can_be_spelt_with_the_joystick() {
    let mut phone = open();
    phone.press(Key::Ok);
    phone.screenshot("nickname");
    phone.press_all(&[Key::Up; 1]);
    phone.press_all(&[Key::Ok; 16]);
    phone.press_all(&[Key::Down, Key::Ok, Key::Right]);
    phone.press_all(&[Key::Down; 4]);
    phone.press_all(&[Key::Ok, Key::LeftSoft]);
    assert_eq!(phone.item("Nickname").value, "Ab");
}

#[test]
fn a_drawn_crest_is_kept_and_survives_a_look_at_the_emblems() {
    let mut phone = open();
    phone.choose("Draw a Crest");
    phone.screenshot("crest");
    if phone.find("Mirror: Off").is_some() {
        phone.choose("Mirror: Off");
    }
    phone.tap_item("Clear");
    phone.tap_item("Row 2, column 3");
    phone.tap_item("Mirror: On");
    phone.press_all(&[Key::Down, Key::Left, Key::Ok]);
    let drawn = ["Row 1, column 1", "Row 2, column 3", "Row 2, column 6"];
    assert_eq!(lit_pixels(&phone), drawn);
    phone.press(Key::LeftSoft);
    assert_eq!(phone.item("Emblem").value, "Own");

    phone.choose_all(&["Emblem: more", "Emblem: less", "Draw a Crest", "Clear"]);
    phone.press(Key::RightSoft);
    phone.choose("Draw a Crest");
    assert_eq!(lit_pixels(&phone), drawn);
}

#[test]
fn double_taps_count_once() {
    let visited = assert_double_taps_count_once(&[&open], 1);
    assert!(["persona", "nickname", "crest"].iter().all(|&screen| visited.contains(screen)));
}

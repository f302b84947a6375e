//! Nothing drawn or typed is lost, and nothing is stored unasked.

use super::*;
use crate::support::{Pair, RICH};
use towers_ui::TowerBattles;

fn reopen(phone: &mut Phone, name: &str) {
    phone.reload(TowerBattles::new);
    phone.choose_all(&["Extras", "Map Editor", name]);
}

fn edited(phone: &mut Phone, text: &str, accepted: bool) {
    phone.send(Event::Typed(text.into()));
    phone.send(Event::Edited { text: text.into(), accepted });
}

fn text_to_edit(phone: &Phone) -> (&str, u32) {
    let asked = phone.effects.iter().rev().find_map(|effect| match effect {
        Effect::EditText { text, line, .. } => Some((text.as_str(), *line)),
        _ => None,
    });
    asked.unwrap()
}

#[test]
fn half_a_stroke_survives_a_reload_a_link_and_another_map() {
    let mut phone = new_map();
    phone.touch(Phase::Down, middle((3, 0)));
    phone.touch(Phase::Move, middle((3, 4)));
    reopen(&mut phone, "My Map 1");
    assert_eq!(bends(&phone, "1-1"), "3,0 3,4");

    phone.send(link_to(coast()));
    phone.choose_all(&["Keep and Edit", "Back"]);
    assert_eq!(bends(&phone, "1-1"), "3,0 3,4");
    phone.choose("Back");
    assert_eq!(
        (&*phone.item("My Map 1").value, &*phone.item("Coast").value),
        ("Unfinished", "Ready")
    );
    phone.screenshot("maps-list");
}

#[test]
fn a_duel_that_steps_in_takes_nothing_away() {
    let mut pair = Pair::playing(RICH);
    pair.host.send_army();
    pair.deliver();
    pair.host.send(link_to(coast()));
    pair.host.choose("Keep and Edit");
    stroke(&mut pair.host, 0, &[(6, 1), (6, 3)]);
    pair.guest.buy("Goblin", 1);
    pair.guest.send_army();
    pair.until(|phone| matches!(phone.screen(), "battle" | "summary"));
    pair.host.choose_all(&["Menu", "Exit", "Save for Later", "Extras", "Map Editor", "Coast"]);
    assert_eq!(bends(&pair.host, "1-1"), "0,1 6,1 6,3");
}

#[test]
fn looking_stores_nothing() {
    let mut phone = new_map();
    let before = phone.storage();
    phone.choose_all(&["Back", "Surprise Me", "Another One"]);
    phone.screenshot("maps-surprise");
    phone.choose("Back");
    edited(&mut phone, &format!("Look: https://game.example/#{} !", coast().to_link()), true);
    phone.assert_shows("Coast");
    phone.choose("Back");
    edited(&mut phone, CROSSING, true);
    assert_eq!((phone.screen(), phone.storage()), ("map-preview", before));
}

#[test]
fn what_is_no_map_is_refused_with_the_reason() {
    let (mut phone, link) = (at_the_list(), coast().to_link());
    let damaged = [&link[..30], "x", &link[31..]].concat();
    let two = format!("#{link} #{}", Map::surprise(1).to_link());
    for (text, why) in [
        ("Dear diary", "not a Tower Battles map"),
        ("", "not a Tower Battles map"),
        (&link[..50], "cut short"),
        (&damaged, "damaged"),
        (&two, "more than one map"),
        (&link.replace("=1.", "=9."), "newer version"),
        (&CROSSING.repeat(200), "at most 16 kB"),
    ] {
        open_file(&mut phone, text);
        assert_eq!(phone.screen(), "maps");
        phone.assert_shows(why);
    }
}

#[test]
fn a_name_a_theme_and_comments_reach_the_file_and_the_link() {
    let mut phone = editing();
    phone.choose_all(&["More", "Theme: more", "Rename"]);
    phone.send(Event::Typed("No. #1".into()));
    phone.choose("Done");
    phone.assert_shows("without #");
    phone.send(Event::Typed(" <b>Järvi {0} ".into()));
    phone.choose_all(&["Done", "Share Link"]);
    phone.screenshot("maps-page");
    let Some(Effect::Share { url }) = phone.effects.last().cloned() else { panic!("no link") };
    phone.choose("Help");
    phone.screenshot("maps-help");
    phone.choose_all(&["Back", "Back"]);
    let file = file_of(&mut phone);
    assert_eq!(file, CROSSING.replace("Crossing", "<b>Järvi {0}").replace("snow", "volcano"));
    assert_eq!(Map::from_link(&url).unwrap(), Map::parse(&file).unwrap());
}

#[test]
fn typing_with_a_mistake_waits_through_a_reload_with_the_caret_on_its_line() {
    let mut phone = editing();
    phone.choose_all(&["More", "Edit as Text"]);
    assert_eq!(text_to_edit(&phone), (CROSSING, 1));
    let typo = CROSSING.replace("fortress", "fortres");
    phone.send(Event::Typed(typo.clone()));
    reopen(&mut phone, "Crossing");
    phone.assert_shows("Line 4: A line starts with");
    phone.screenshot("maps-typing");
    phone.choose("Continue Typing");
    assert_eq!(text_to_edit(&phone), (&*typo, 4));

    let mended = CROSSING.replace("13,2 9,2", "9,0");
    edited(&mut phone, &mended, false);
    phone.choose("Back");
    assert_eq!(phone.screen(), "maps");
    phone.choose_all(&["Crossing", "Continue Typing"]);
    let mended = format!("# After https://game.example/#{}\n{mended}", coast().to_link());
    edited(&mut phone, &mended, true);
    assert_eq!(bends(&phone, "2-1"), "9,0 9,6 5,6 5,12");
    phone.choose("Undo");
    assert_eq!(bends(&phone, "2-1"), "13,2 9,2 9,6 5,6 5,12");
}

#[test]
fn an_emptied_text_leaves_the_map_as_it_was() {
    let mut phone = editing();
    phone.choose_all(&["More", "Edit as Text"]);
    edited(&mut phone, " \n", true);
    phone.choose("Back");
    assert_eq!(file_of(&mut phone), CROSSING);
}

#[test]
fn the_thirty_first_map_is_refused_until_one_is_deleted() {
    let mut phone = at_the_list();
    phone.checks_fit = false;
    for _ in 0..30 {
        phone.choose_all(&["New Map", "Cursor", "Back"]);
    }
    phone.checks_fit = true;
    let full = phone.storage();
    phone.choose("New Map");
    phone.assert_shows("There is room for 30 maps. Delete one first.");
    phone.choose_all(&["Surprise Me", "Keep and Edit"]);
    phone.assert_shows("There is room for 30 maps.");
    assert_eq!(phone.storage(), full);
    phone.choose_all(&["Back", "My Map 7", "More", "Delete", "Delete"]);
    phone.assert_shows("29 of 30 maps");
    assert!(phone.find("My Map 7").is_none());
}

fn restore(phone: &mut Phone, from: &Phone) {
    for (key, value) in from.storage() {
        phone.device.cx.set_aside(1, &key, value);
    }
    phone.send(Event::SetAside);
    assert!(phone.device.cx.waiting_to_merge("").is_empty());
    phone.reload(TowerBattles::new);
    phone.choose_all(&["Extras", "Map Editor"]);
}

#[test]
fn a_backup_keeps_both_versions_of_a_map_and_adds_nothing_twice() {
    let (mut phone, mut other) = (editing(), editing());
    restore(&mut phone, &other);
    phone.assert_shows("1 of 30 maps");
    other.choose_all(&["More", "Theme: more", "Play"]);
    for _ in 0..2 {
        restore(&mut phone, &other);
        phone.assert_shows("2 of 30 maps");
    }
}

#[test]
fn a_damaged_map_is_reported_and_left_untouched() {
    let damaged = ("towers.map.1800000000000".to_owned(), "draft=9.AAAA".to_owned());
    let mut phone = Phone::with_storage(1, vec![damaged.clone()], TowerBattles::new);
    phone.choose_all(&["Extras", "Map Editor", "New Map", "More", "Back", "Back"]);
    phone.assert_shows("damaged or from a newer version");
    assert!(phone.storage().contains(&damaged) && phone.find("My Map 1").is_some());
}

/// Also makes the sample of a new version, when `SAMPLES` gives the start of its path.
#[test]
fn the_maps_of_version_1_open() {
    if let Ok(prefix) = std::env::var("SAMPLES") {
        let mut phone = editing();
        phone.choose_all(&["More", "Play", "Back", "Back", "Back", "New Map"]);
        stroke(&mut phone, 0, &[(3, 0), (3, 4)]);
        phone.choose("More");
        phone.send(Event::Typed("name: Half".into()));
        let maps = phone.storage().into_iter().filter(|(key, _)| key.contains("map"));
        let lines: String = maps.map(|(key, value)| format!("{key} {value}\n")).collect();
        std::fs::write(format!("{prefix}.maps.txt"), lines).unwrap();
    }
    let sample = std::fs::read_to_string("samples/v1.maps.txt").unwrap();
    let values = sample.lines().filter_map(|line| line.split_once(' '));
    let storage = values.map(|(key, value)| (key.into(), value.into())).collect();
    let mut phone = Phone::with_storage(1, storage, TowerBattles::new);
    phone.choose("New Game");
    assert_eq!(phone.item("Map").value, "Crossing");
    phone.choose_all(&["Back", "Extras", "Map Editor", "Crossing"]);
    assert_eq!(file_of(&mut phone), CROSSING);
    phone.choose_all(&["Back", "My Map 1", "Continue Typing"]);
    assert_eq!(text_to_edit(&phone).0, "name: Half");
    phone.choose_all(&["Discard Typing", "Back"]);
    assert_eq!(bends(&phone, "1-1"), "3,0 3,4");
}

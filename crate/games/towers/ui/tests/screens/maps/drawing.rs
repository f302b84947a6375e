//! Drawing by finger, joystick, keyboard and screen reader.

use super::*;
use kit::Key::{self, Down, Left, Right, Up};
use proptest::prelude::*;

fn assert_is_the_crossing(phone: &mut Phone) {
    phone.assert_shows("The map is ready");
    let (drawn, wanted) = (Map::parse(&file_of(phone)).unwrap(), Map::parse(CROSSING).unwrap());
    assert_eq!(drawn.plan().routes, wanted.plan().routes);
}

fn walk(phone: &mut Phone, legs: &[(Key, usize)]) {
    legs.iter().for_each(|&(key, times)| phone.press_all(&vec![key; times]));
}

#[test]
fn an_unsteady_finger_draws_a_map_in_four_strokes() {
    let mut phone = at_the_list();
    phone.screenshot("maps-empty");
    phone.tap_item("New Map");
    phone.screenshot("maps-new");
    stroke(&mut phone, 12, &[(0, 2), (9, 2), (9, 6), (5, 6), (5, 12)]);
    phone.assert_shows("Route 1-2: start on route 1-1");
    phone.screenshot("maps-fork");
    stroke(&mut phone, 12, &[(5, 9), (8, 9), (8, 13)]);
    stroke(&mut phone, 12, &[(13, 2), (9, 2)]);
    phone.assert_shows("Tap the end to follow route 1-1");
    phone.screenshot("maps-join");
    phone.tap(middle((9, 2)));
    stroke(&mut phone, 12, &[(5, 9), (8, 9), (8, 12)]);
    phone.screenshot("maps-drawn");
    assert_is_the_crossing(&mut phone);
}

#[test]
fn a_tap_on_each_bend_draws_it_too() {
    let mut phone = new_map();
    let first = [(0, 2), (9, 2), (9, 6), (5, 6), (6, 13)];
    let others = [(5, 9), (8, 9), (8, 12), (13, 2), (9, 2), (9, 2), (5, 9), (8, 9), (8, 12)];
    first.into_iter().chain(others).for_each(|cell| phone.tap(middle(cell)));
    assert_is_the_crossing(&mut phone);
}

#[test]
fn the_joystick_draws_with_the_pen_down_and_ends_on_try() {
    let mut phone = new_map();
    walk(&mut phone, &[(Left, 2), (Down, 2), (Key::Ok, 1), (Right, 10), (Left, 1), (Down, 4)]);
    phone.screenshot("maps-pen");
    walk(&mut phone, &[(Left, 4), (Down, 6)]);
    walk(&mut phone, &[(Right, 5), (Down, 7), (Key::Ok, 1), (Right, 3), (Down, 3)]);
    walk(&mut phone, &[(Right, 2), (Down, 2), (Key::Ok, 1), (Left, 4), (Key::Ok, 1)]);
    walk(&mut phone, &[(Key::Ok, 1), (Left, 4), (Key::Ok, 1)]);
    assert_eq!(phone.selected(), "Try");
    phone.screenshot("maps-on-try");
    assert_is_the_crossing(&mut phone);
}

#[test]
fn a_screen_reader_hears_the_cursor_the_routes_and_their_state() {
    let mut phone = new_map();
    phone.choose("Cursor");
    walk(&mut phone, &[(Down, 3)]);
    assert!(phone.description().announcement.starts_with("2,3, route 1-1. The arrows draw"));
    assert_eq!((bends(&phone, "1-1"), &*phone.item("1-1").value), ("2,0 2,3", "Unfinished"));
    walk(&mut phone, &[(Right, 3), (Down, 9)]);
    assert_eq!(phone.item("1-1").value, "Ready");
}

#[test]
fn going_back_rubs_out_and_undo_takes_back_a_whole_stroke() {
    let mut phone = new_map();
    stroke(&mut phone, 0, &[(3, 0), (3, 8), (3, 5)]);
    assert_eq!(bends(&phone, "1-1"), "3,0 3,5");
    stroke(&mut phone, 0, &[(3, 3), (7, 3)]);
    assert_eq!(bends(&phone, "1-1"), "3,0 3,3 7,3");
    phone.choose("Undo");
    assert_eq!(bends(&phone, "1-1"), "3,0 3,5");
    phone.press(Key::Erase);
    assert_eq!(bends(&phone, "1-1"), "3,0 3,4");
    phone.press_all(&[Key::Undo; 3]);
    assert_eq!(bends(&phone, "1-1"), "");
    phone.assert_shows("nothing to undo");
}

#[test]
fn a_stray_touch_leaves_a_finished_route_alone() {
    let mut phone = editing();
    phone.tap(middle((11, 9)));
    phone.assert_shows("This route is finished");
    stroke(&mut phone, 0, &[(11, 9), (11, 5)]);
    assert_is_the_crossing(&mut phone);
}

#[test]
fn the_routes_follow_the_fortress_and_one_undo_brings_all_back() {
    let mut phone = editing();
    phone.tap_item("Fort");
    phone.drag(middle((6, 12)), Point::new(170, 200));
    phone.assert_shows("Fortress at 8,9");
    phone.screenshot("maps-fortress");
    assert!(Map::parse(&file_of(&mut phone)).is_ok());
    phone.press(Key::Digit(5));
    walk(&mut phone, &[(Right, 5), (Down, 9), (Up, 1)]);
    phone.assert_shows("Fortress at 10,11");
    phone.press_all(&[Key::Undo, Key::Undo, Key::Ok]);
    assert_is_the_crossing(&mut phone);
}

#[test]
fn try_says_what_is_wrong_and_the_field_shows_where() {
    let mut phone = new_map();
    phone.choose("Try");
    phone.assert_shows("Route 1-1 has not been drawn.");
    stroke(&mut phone, 0, &[(0, 10), (5, 10), (5, 12)]);
    phone.assert_shows("Route 1-1 is too short. It needs 12 cells or more.");
    assert_eq!(phone.item("1-1").value, "Has a mistake");
    phone.screenshot("maps-too-short");

    let marked = |phone: &Phone| {
        crate::layout::pixels(phone, towers_art::cell_area(Cell::new(0, 10)).inset(-2, -2))
    };
    let wrong = marked(&phone);
    stroke(&mut phone, 0, &[(3, 10), (3, 5), (5, 5), (5, 12)]);
    phone.choose("1-1");
    phone.tap(middle((5, 12)));
    assert_eq!(phone.item("1-1").value, "Ready");
    assert!(marked(&phone) != wrong);
}

#[test]
fn every_mistake_has_words_that_fit_wherever_it_is_told() {
    let way = "0,2 9,2 9,6 5,6 5,9 8,9 8,12";
    let laps = format!("0,2 {}8,2 8,12", "12,2 12,9 1,9 1,2 ".repeat(3));
    for (old, new, words) in [
        ("name:", "title:", "Line 2: A line starts with name:"),
        ("name: Crossing", "theme: snow", "Line 3: Line 2 has given this already."),
        ("Crossing", "Crossing of the twenty rivers", "at most 24 visible characters"),
        ("Crossing", "J\u{fffd}rvi", "saved as UTF-8"),
        ("snow", "moon", "The themes are"),
        ("fortress: 5,12", "", "The fortress needs a line"),
        ("fortress: 5,12", "fortress: 255,0", "The fortress must fit"),
        (way, "0,2 9", "Line 6: A cell is a column and a row"),
        (way, "0,2 200,2", "Route 1-2 leaves the field at 200,2."),
        (way, "0,2 12,2 12,11 10,10", "from 12,11 to 10,10"),
        (way, "0,2 12,2 8,2 8,12", "turns back on itself at 12,2"),
        (way, "1,2 8,2 8,12", "must start on the field's edge"),
        (way, "13,10 8,10 8,12", "must start at 0,2, where route 1-1 does"),
        (way, "0,2 12,2 12,12 8,12", "must end in gate 2 at 8,12"),
        (way, "0,2 6,2 6,13 10,13 10,9 8,9 8,12", "runs through the fortress at 6,12"),
        (way, &laps, "is too long"),
        ("13,2 9,2", "0,2 9,2", "Entry 2 needs a cell of its own"),
    ] {
        let mut phone = at_the_list();
        open_file(&mut phone, &CROSSING.replacen(old, new, 1));
        phone.assert_shows(words);
        phone.screenshot(&format!("maps-mistake-{}", words.len()));
        phone.choose("Keep and Mend");
        if phone.screen() == "map-editor" {
            phone.screenshot(&format!("maps-mending-{}", words.len()));
            phone.choose_all(&["Try", "More"]);
        }
        phone.assert_shows(words.trim_start_matches("Line 6: "));
    }
}

#[test]
fn the_oddest_valid_maps_are_painted_with_their_lanes_apart() {
    for (name, text) in [
        ("shortest", include_str!("../../../../rules/samples/shortest.map.txt")),
        ("longest", include_str!("../../../../rules/samples/longest.map.txt")),
        ("laps", include_str!("../../../../rules/samples/laps.map.txt")),
    ] {
        let mut phone = at_the_list();
        open_file(&mut phone, text);
        phone.choose("Keep and Edit");
        if name == "longest" {
            phone.assert_golden("lanes");
        }
        phone.choose_all(&["More", "Play", "Versus Computer", "Easy"]);
        phone.skip_tutorial();
        phone.drag_tower("Arrow Tower", Cell::new(10, 10));
        phone.assert_shows("Built: Arrow Tower");
        phone.buy("Goblin", 3);
        phone.screenshot(&format!("maps-{name}-offence"));
        phone.send_army();
        (0..30).for_each(|_| phone.wait(100));
        phone.screenshot(&format!("maps-{name}-battle"));
        phone.finish_battle();
        assert_eq!(phone.screen(), "summary");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_is_scribbled_is_stored_and_can_be_undone(
        moves in prop::collection::vec((0..16u8, -20..260, 0..261i32, -20..260, -20..340), 80),
    ) {
        let mut phone = editing();
        for (kind, x, y, to_x, to_y) in moves {
            let from = Point::new(x, y.max(23));
            match kind {
                0..5 => phone.drag(from, Point::new(to_x, to_y)),
                5..8 => phone.tap(from),
                8..10 => phone.press(Key::Digit(1 + y as u8 % 5)),
                10 => phone.press(Key::Erase),
                11 if phone.selected() == "Cursor" => phone.press(Key::Ok),
                _ => phone.press([Up, Down, Left, Right][y as usize % 4]),
            }
        }
        let file = file_of(&mut phone);
        let mut other = Phone::with_storage(1, phone.storage(), towers_ui::TowerBattles::new);
        other.choose_all(&["Extras", "Map Editor", "Crossing"]);
        prop_assert_eq!(file_of(&mut other), file);
        phone.checks_fit = false;
        phone.press_all(&[Key::Undo; 80]);
        prop_assert_eq!(file_of(&mut phone), CROSSING);
    }
}

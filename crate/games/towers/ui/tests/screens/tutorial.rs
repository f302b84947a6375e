//! The first minute, and the tutorial.

use crate::support::{Phone, Player, local, phone};
use kit::{Effect, Key};
use towers::{Cell, MapKind};
use towers_art::cell_area;

fn between<'a>(text: &'a str, before: &str, after: &str) -> Option<&'a str> {
    Some(text.split_once(before)?.1.split_once(after)?.0)
}

/// Does by finger what the advice on the screen says.
fn obey(phone: &mut Phone) {
    let text = phone.description().lines.join("\n");
    if let Some(tower) = between(&text, "Drag the ", " from the bar") {
        let number =
            |before, after| between(&text, before, after).unwrap().parse::<u8>().unwrap() - 1;
        let cell = Cell::new(number("square is at column ", ","), number(", row ", "."));
        assert!(
            phone
                .description()
                .overlays
                .iter()
                .all(|(area, _)| !area.contains(cell_area(cell).centre()))
        );
        return phone.drag_tower(tower, cell);
    }
    let buttons = [
        "Offence",
        "Defence",
        "Ready",
        "the Goblin",
        "Max",
        "Purchase",
        "Fix the Balance",
        "Send Army",
    ];
    let is_named = |button: &&str| {
        ["choose", "Choose", "Press"].iter().any(|verb| text.contains(&format!("{verb} {button}")))
    };
    let button =
        buttons.into_iter().find(is_named).unwrap_or_else(|| panic!("no advice in:\n{text}"));
    phone.tap_item(button.trim_start_matches("the "));
}

/// Returns the number of gestures.
fn follow_to_battle(phone: &mut Phone, screenshots: Option<&str>) -> usize {
    for gestures in 0..20 {
        if !matches!(phone.screen(), "defence" | "offence" | "army") {
            return gestures;
        }
        if let Some(name) = screenshots {
            phone.screenshot(&format!("{name}-{gestures}"));
        }
        phone.effects.clear();
        obey(phone);
        assert!(
            !phone.effects.contains(&Effect::Sound(kit::sound::REFUSE.to_vec())),
            "{}",
            phone.text()
        );
    }
    panic!("the tutorial does not end:\n{}", phone.text());
}

fn newcomer(seed: u64) -> Phone {
    let mut phone = phone(seed);
    phone.tap_item("New Game");
    assert_eq!(phone.selected(), "Learn to Play");
    phone.screenshot("new-game-newcomer");
    phone.tap_item("Learn to Play");
    phone
}

#[test]
fn a_newcomer_is_led_to_the_first_battle_and_through_the_second_round() {
    let mut phone = newcomer(1);
    assert!(2 + follow_to_battle(&mut phone, Some("tutorial")) <= 14);
    phone.until(|phone| phone.screen() == "battle");
    phone.assert_shows("Towers fire by themselves");
    phone.screenshot("tutorial-battle");
    phone.finish_battle();
    phone.choose_all(&["Next Round", "Arrow Tower"]);
    phone.assert_shows("half your cash");
    phone.screenshot("tutorial-second-defence");
    phone.choose("Offence");
    phone.assert_shows("Send the rest");
    phone.screenshot("tutorial-second-offence");
    phone.pass_to_round(3);
    phone.choose_all(&["Menu", "Exit", "Save for Later", "New Game"]);
    assert_eq!(phone.find("Learn to Play"), None);
}

#[test]
fn no_step_is_refused_on_any_map_or_with_any_money() {
    for (map, money) in (0..MapKind::COUNT).zip([600, 100, 200, 300, 400, 900, 5000, 50_000]) {
        let mut phone = phone(1);
        phone.set_rules(&[("Money", money)]);
        phone.choose("New Game");
        phone.press_all(&vec![Key::Right; map]);
        phone.tap_item("Learn to Play");
        follow_to_battle(&mut phone, None);
    }
}

#[test]
fn one_who_began_with_single_player_is_still_taught_offence() {
    let mut phone = phone(1);
    ["New Game", "Single Player", "Easy"].into_iter().for_each(|label| phone.tap_item(label));
    follow_to_battle(&mut phone, Some("tutorial-solo"));
    phone.finish_battle();
    phone.choose("Next Round");
    assert_eq!(phone.find("Skip Tutorial"), None);
    phone.choose_all(&["Menu", "Exit", "Save for Later", "New Game", "Versus Computer", "Easy"]);
    if phone.find("Start a New One").is_some() {
        phone.choose("Start a New One");
    }
    phone.tap_item("Arrow Tower");
    follow_to_battle(&mut phone, None);
    assert!(phone.standing()[3] > 0);
}

#[test]
fn keys_get_their_own_advice_and_a_skipped_tutorial_can_be_had_again_from_help() {
    let mut phone = local("Single Player", "Easy", &[]);
    phone.choose_all(&["Menu", "Exit", "Save for Later", "Help", "Tutorial"]);
    if phone.find("Start a New One").is_some() {
        phone.choose("Start a New One");
    }
    phone.assert_shows("and put it on the green square");
    phone.choose_all(&["Menu", "Skip Tutorial"]);
    assert_eq!((phone.screen(), phone.find("Skip Tutorial")), ("defence", None));
}

/// A later round as the tutorial describes it, with no skill beyond that.
fn play_as_taught(phone: &mut Phone, towers: &mut Vec<Cell>) {
    if phone.find("Not Now").is_some() {
        phone.press(Key::Ok);
    }
    let map = towers::Map::built_in(MapKind::Meadow);
    let mut sites: Vec<_> = Cell::all().filter(|&cell| map.is_buildable(cell)).collect();
    sites.sort_by_key(|cell| cell.centre().distance_squared(Cell::new(7, 7).centre()));
    let keep = phone.standing()[2] / 2;
    for turn in 0..12 {
        if phone.standing()[2] <= keep {
            break;
        }
        if turn % 2 == 0 {
            let site = *sites.iter().find(|site| !towers.contains(site)).unwrap();
            phone.drag_tower(["Arrow Tower", "Cannon"][towers.len() % 2], site);
            towers.push(site);
        } else {
            phone.tap_cell(towers[(turn + towers.len()) * 7 % towers.len()]);
            phone.press(Key::Ok);
            if phone.find("Target").is_some() {
                phone.choose("Back");
            }
        }
    }
    phone.choose("Offence");
    ["Goblin", "Upgrade", "Upgrade", "Max"].into_iter().for_each(|label| phone.tap_item(label));
    let mut routes = Vec::new();
    for field in ["Entry", "Destination"].repeat(2) {
        phone.tap_item(field);
        routes.push(
            between(&phone.text(), ", towers ", "\n").map(|count| count.parse::<u32>().unwrap()),
        );
    }
    let safest = (0..4).min_by_key(|&route| routes[route]).unwrap();
    ["Entry", "Destination"].repeat(2)[..=safest].iter().for_each(|field| phone.tap_item(field));
    for label in ["Purchase", "Back", "Send Army", "Fix the Balance", "Send Army"] {
        if phone.find(label).is_some() {
            phone.choose(label);
        }
    }
}

#[test]
#[ignore = "plays 20 whole matches"]
fn one_who_does_as_the_tutorial_says_beats_easy() {
    let wins = (1..=20).filter(|&seed| {
        let mut phone = newcomer(seed);
        phone.checks_fit = false;
        follow_to_battle(&mut phone, None);
        let mut towers = Vec::new();
        phone.finish_battle();
        while phone.screen() == "summary" {
            phone.choose("Next Round");
            phone.skip_tutorial();
            play_as_taught(&mut phone, &mut towers);
            phone.finish_battle();
        }
        phone.text().contains("Victory!")
    });
    let wins = wins.count();
    println!("{wins} wins of 20");
    assert!(wins >= 16);
}

#[test]
fn a_finger_that_ends_on_the_green_square_builds_there() {
    let mut phone = newcomer(1);
    let text = phone.description().lines.join("\n");
    let number = |before, after| between(&text, before, after).unwrap().parse::<u8>().unwrap();
    let (column, row) = (number("square is at column ", ","), number(", row ", "."));
    let square = Cell::new(column - 1, row - 1);
    phone.drag(phone.item("Cannon").area.centre(), cell_area(square).centre());
    phone.tap_cell(square);
    phone.assert_shows("Cannon Lv 1");
    phone.assert_shows("(0 last round)");
}

#[test]
fn the_coach_asks_for_the_tower_that_is_lacking() {
    let mut phone = newcomer(1);
    let cell = crate::defence::free_cells().next().unwrap();
    phone.drag_tower("Arrow Tower", cell);
    phone.assert_shows("Drag the Cannon");
}

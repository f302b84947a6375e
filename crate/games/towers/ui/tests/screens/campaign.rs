//! The campaign's map, its briefings and results, and missions as matches.

use crate::support::{Phone, Player, local, phone};
use kit::testing::assert_double_taps_count_once;
use kit::{Key, Point};
use towers::{Cell, Mission};
use towers_ui::TowerBattles;

/// Each mission's name and file, in order.
fn missions() -> Vec<(String, Mission)> {
    let files = std::fs::read_dir("../rules/missions").unwrap().map(|file| file.unwrap().path());
    let mut files: Vec<_> = files.collect();
    files.sort();
    let read = |file: &std::path::PathBuf| {
        let (_, name) = file.file_stem().unwrap().to_str().unwrap().split_once('-').unwrap();
        (name.into(), Mission::parse(&std::fs::read_to_string(file).unwrap()).unwrap())
    };
    files.iter().map(read).collect()
}

/// On the campaign's map, with a star from each of the first missions.
pub fn having_won(count: usize) -> Phone {
    type Progress = (Vec<()>, Vec<(String, u8)>);
    const FORMAT: codec::Format<Progress> = codec::Format::new("progress", &[codec::decode]);
    let stars = missions().into_iter().take(count).map(|(name, _)| (name, 1)).collect();
    let storage = vec![("towers.progress".into(), FORMAT.write(&(Vec::new(), stars)))];
    let mut phone = Phone::with_storage(1, storage, TowerBattles::new);
    phone.choose_all(&["Challenges", "Campaign"]);
    phone
}

/// The title has no number, which a new mission would change.
pub fn playing(title: &str) -> Phone {
    let mut phone = having_won(missions().len());
    let label = phone.labels().into_iter().find(|it| it.ends_with(title)).expect(title).to_owned();
    phone.choose_all(&[&label, "Play"]);
    phone
}

fn finish_round(phone: &mut Phone) {
    let checks_fit = std::mem::replace(&mut phone.checks_fit, false);
    phone.until(|phone| phone.screen() == "battle" || phone.find("Skip").is_some());
    phone.choose("Skip");
    phone.until(|phone| matches!(phone.screen(), "summary" | "mission-result"));
    phone.checks_fit = checks_fit;
    phone.wait(0);
}

fn attack(phone: &mut Phone, entry_and_destination: &[&str]) {
    phone.tap_item("Goblin");
    phone.tap_item("Max");
    entry_and_destination.iter().for_each(|field| phone.tap_item(field));
    phone.tap_item("Purchase");
    phone.send_army();
    finish_round(phone);
}

#[test]
fn the_first_mission_is_won_by_thumb_and_its_stars_are_kept() {
    let mut phone = phone(1);
    for label in ["Challenges", "Campaign", "1. First Watch"] {
        phone.tap_item(label);
    }
    phone.assert_shows("Hold out for 3 waves.");
    phone.assert_shows("A star: Lose no life");
    phone.tap_item("Play");
    assert!(phone.find("Skip Tutorial").is_none() && phone.find("Cannon").is_none());
    for cells in [&[(4, 8), (6, 8), (7, 8)][..], &[(9, 8)], &[(6, 6)]] {
        cells.iter().for_each(|&(x, y)| phone.drag_tower("Arrow Tower", Cell::new(x, y)));
        phone.tap_item("Ready");
        finish_round(&mut phone);
        if phone.screen() == "summary" {
            phone.assert_shows(if phone.data("round") == "1" { "Wave of 4" } else { "Wave of 5" });
            phone.tap_item("Next Round");
        }
    }
    phone.assert_shows("Victory! Stars: 2 of 3");
    phone.assert_shows("Not earned: Spend at most $200. $250");
    phone.screenshot("mission-won");
    phone.tap_item("Next Mission");
    phone.assert_shows("2. The Crowd");

    phone.reload(TowerBattles::new);
    phone.choose_all(&["Challenges", "Campaign"]);
    assert_eq!(phone.item("1. First Watch").value, "Stars: 2 of 3");
    assert_eq!(phone.selected(), "2. The Crowd");
    phone.choose_all(&["1. First Watch", "Play", "Menu", "Exit", "Resign", "Campaign"]);
    assert_eq!(phone.item("1. First Watch").value, "Stars: 2 of 3");
    phone.choose_all(&["Back", "Challenges", "Record"]);
    phone.assert_shows("Stars: 2/");
    phone.assert_shows("Wins: 0");
}

#[test]
fn two_missions_without_a_star_are_open() {
    let mut phone = having_won(3);
    phone.assert_golden("campaign");
    assert_eq!(phone.item("5. Over the Wall").value, "Stars: 0 of 3");
    assert_eq!(phone.item("6. King Gribble").value, "Locked");
    phone.choose("6. King Gribble");
    assert_eq!(phone.screen(), "campaign");
    phone.assert_shows("Win an earlier mission");
}

#[test]
fn a_break_has_no_defence_and_a_loss_gives_the_hint() {
    let mut phone = playing("The Back Door");
    phone.assert_shows("Take 4 ♥ in one attack.");
    assert_eq!(phone.labels(), ["Menu", "Send Army", "Goblin", "Undo"]);
    phone.choose("Menu");
    assert!(phone.find("Defence").is_none());
    phone.choose("Goal");
    phone.assert_shows("★ Get 6 attackers through");
    phone.choose("Back");

    phone.choose("Goblin");
    phone.assert_shows("Towers on this route: 4");
    assert!(!phone.text().contains("Income +"));
    phone.screenshot("siege");
    phone.choose("Back");
    attack(&mut phone, &[]);
    phone.assert_shows("You took 0 of 4 lives.");
    phone.assert_shows("Hint: Nearly all the towers stand on the left.");
    phone.choose("Watch Replay");
    assert_eq!(phone.screen(), "replay");
    phone.press(Key::RightSoft);
    phone.choose("Try Again");
    attack(&mut phone, &["Entry", "Destination"]);
    phone.assert_shows("Victory!");
}

#[test]
fn an_opponent_is_named_in_the_match_and_keeps_to_its_style() {
    let mut phone = playing("King Gribble");
    phone.choose("Offence");
    phone.assert_shows("King Gribble");
    phone.screenshot("named-opponent");
    phone.send_army();
    finish_round(&mut phone);
    phone.assert_shows("× Goblin");
    phone.assert_shows(": Arrow Tower");
}

#[test]
fn continue_opens_a_mission_when_nothing_else_waits() {
    let mut phone = playing("The Back Door");
    phone.choose_all(&["Menu", "Exit", "Save for Later", "Back", "Continue"]);
    phone.assert_shows("Take 4 ♥");
}

#[test]
fn a_mission_is_resumed_and_leaves_the_ordinary_match_alone() {
    let mut phone = local("Single Player", "Easy", &[]);
    phone.build("Cannon");
    phone.choose_all(&["Menu", "Exit", "Save for Later", "Challenges", "Campaign"]);
    phone.choose_all(&["1. First Watch", "Play"]);
    phone.build("Arrow Tower");
    phone.reload(TowerBattles::new);
    assert_eq!(phone.standing(), [10, 0, 100, 0, 50]);

    phone.choose_all(&["Menu", "Exit", "Save for Later", "2. The Crowd"]);
    phone.assert_shows("moves to Replays, and earns no stars");
    phone.screenshot("briefing-shelves");
    phone.choose_all(&["Back", "1. First Watch", "Continue"]);
    assert_eq!(phone.standing(), [10, 0, 100, 0, 50]);
    phone.choose_all(&["Menu", "Exit", "Save for Later", "Back", "My Games"]);
    phone.screenshot("my-games-mission");
    phone.choose_all(&["Campaign", "Menu", "Exit"]);
    phone.screenshot("exit-restart");
    phone.choose("Restart");
    assert_eq!(phone.standing(), [10, 0, 150, 0, 0]);

    phone.choose_all(&["Menu", "Exit", "Resign", "Campaign", "Back", "Continue"]);
    assert_eq!(phone.standing(), [20, 0, 500, 0, 100]);
}

/// The test phone fails on any text that lacks room.
#[test]
fn every_mission_has_room_for_its_words_and_each_opponent_a_face() {
    let (missions, mut phone) = (missions(), having_won(usize::MAX));
    let titles: Vec<String> = phone.labels().into_iter().map(String::from).collect();
    assert_eq!(titles.len(), missions.len() + 1);
    phone.screenshot("campaign-won");
    for (title, (name, mission)) in titles.iter().zip(&missions) {
        let has_face = towers_art::portrait(&mut Default::default(), &mission.portrait, 0, 0, 1);
        assert_eq!(has_face, mission.opponent.is_some(), "{name}");
        phone.tap_item(title);
        phone.screenshot(&format!("brief-{name}"));
        phone.choose_all(&["Play", "Menu", "Goal", "Back", "Menu", "Exit", "Resign"]);
        phone.screenshot(&format!("hint-{name}"));
        phone.choose("Campaign");
    }
}

#[test]
fn no_two_missions_share_a_place_and_the_joystick_reaches_them_all() {
    let mut phone = having_won(0);
    phone.checks_fit = false;
    let items = phone.description().items.clone();
    for (index, item) in items.iter().enumerate() {
        assert!(item.label == "Back" || towers_art::ISLAND.intersection(item.area) == item.area);
        for other in &items[..index] {
            let Point { x, y } = other.area.centre();
            assert!(!item.area.inset(-10, -10).contains(Point::new(x, y)), "{}", item.label);
        }
    }
    for title in items.iter().map(|item| &item.label).skip(1).take(missions().len() - 1) {
        let here = phone.selected().to_owned();
        let leads_there = [Key::Right, Key::Left, Key::Up, Key::Down].into_iter().any(|key| {
            phone.choose(&here);
            if phone.screen() == "mission" {
                phone.choose("Back");
            }
            phone.press(key);
            phone.selected() == title
        });
        assert!(leads_there, "no key leads from {here} to {title}");
    }
}

#[test]
fn a_double_tap_counts_once() {
    let result = || {
        let mut phone = playing("The Back Door");
        phone.choose_all(&["Menu", "Exit", "Resign"]);
        phone
    };
    let menu = || {
        let mut phone = playing("The Back Door");
        phone.choose("Menu");
        phone
    };
    let visited = assert_double_taps_count_once(&[&|| having_won(0), &result, &menu], 1);
    for screen in ["campaign", "mission", "mission-result", "goal", "offence"] {
        assert!(visited.contains(screen), "{screen}");
    }
}

#[test]
fn a_mission_without_earthquakes_offers_none() {
    let mut phone = playing("The Crowd");
    phone.choose("Ready");
    phone.screenshot("no-quakes");
    assert_eq!(phone.labels(), ["Menu", "Upgrade", "Build", "Speed", "Skip"]);
}

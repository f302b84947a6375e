//! Stars, wins and a mission in progress: in storage, in backups, and merged from two phones.

use crate::backups::{back_up, restore};
use crate::support::{SHORT, phone};
use crate::*;
use towers::Cell;

const SAMPLE: &str = "samples/v2.progress.txt";

fn win_a_duel() -> Phone {
    let mut pair = Pair::playing(SHORT);
    pair.host.buy("Wolf", 1);
    pair.play_round();
    pair.host.choose("Main Menu");
    pair.host
}

/// Wins the first mission, and leaves the second as it begins.
fn campaign(phone: &mut Phone) {
    phone.checks_fit = false;
    phone.choose_all(&["Challenges", "Campaign", "1. First Watch", "Play"]);
    for x in [4, 6, 7] {
        phone.drag_tower("Arrow Tower", Cell::new(x, 8));
    }
    while phone.screen() != "mission-result" {
        phone.choose_all(&["Ready", "Skip"]);
        phone.until(|phone| matches!(phone.screen(), "summary" | "mission-result"));
        if phone.screen() == "summary" {
            phone.choose("Next Round");
        }
    }
    phone.choose_all(&["Next Mission", "Play", "Menu", "Exit", "Save for Later", "Back"]);
}

fn assert_has_it_all(phone: &mut Phone) {
    phone.choose_all(&["Challenges", "Record"]);
    phone.assert_shows("Wins: 1\n");
    phone.assert_shows("Meadow: People 1");
    phone.choose_all(&["Back", "Campaign"]);
    assert_ne!(phone.item("1. First Watch").value, "Stars: 0 of 3");
    phone.choose_all(&["2. The Crowd", "Continue"]);
    assert_eq!(phone.screen(), "defence");
}

#[test]
fn two_phones_progress_is_merged_and_nothing_counts_twice() {
    let (mut duellist, mut campaigner) = (win_a_duel(), phone(3));
    campaign(&mut campaigner);
    let files = [back_up(&mut campaigner), back_up(&mut duellist)];
    for file in files.iter().chain(&files) {
        assert!(restore(&mut duellist, file).starts_with("Restored."));
    }
    assert_has_it_all(&mut duellist);
}

#[test]
fn a_mission_that_has_ended_does_not_come_back_from_a_backup() {
    let mut phone = phone(3);
    campaign(&mut phone);
    let file = back_up(&mut phone);
    phone.choose_all(&["Challenges", "Campaign", "2. The Crowd", "Continue"]);
    phone.choose_all(&["Menu", "Exit", "Resign", "Campaign", "Back"]);
    restore(&mut phone, &file);
    phone.choose_all(&["Challenges", "Campaign"]);
    assert_eq!(phone.item("2. The Crowd").value, "Stars: 0 of 3");
}

#[test]
fn progress_that_cannot_be_read_is_not_written_over() {
    let later = |key: &str| (key.to_string(), "progress=9.AAAA".to_string());
    let storage = vec![later("towers.progress"), later("towers.challenge.mission")];
    let mut phone = Phone::with_storage(1, storage.clone(), TowerBattles::new);
    phone.assert_shows("damaged or from a newer version");
    campaign(&mut phone);
    assert!(storage.iter().all(|value| phone.storage().contains(value)));
}

/// `SAMPLES` gives the start of the path of a new version's sample.
#[test]
fn what_is_written_today_and_the_sample_both_open() {
    let mut phone = win_a_duel();
    campaign(&mut phone);
    let is_wanted = |key: &str| key == "towers.progress" || key.starts_with("towers.challenge.");
    let today = phone.storage().into_iter().filter(|(key, _)| is_wanted(key));
    let today: String = today.map(|(key, value)| format!("{key} {value}\n")).collect();
    if let Ok(prefix) = std::env::var("SAMPLES") {
        std::fs::write(format!("{prefix}.progress.txt"), &today).unwrap();
    }
    for text in [today, std::fs::read_to_string(SAMPLE).unwrap()] {
        assert_has_it_all(&mut Phone::with_storage(1, samples::parse(&text), TowerBattles::new));
    }
}

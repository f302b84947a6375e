//! Stars, wins and a mission in progress: in storage, in backups, and merged from two phones.

use crate::backups::{back_up, restore};
use crate::support::mail::Server;
use crate::support::{SHORT, local, phone};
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

/// From the main menu and back to it.
fn delete_unpinned(phone: &mut Phone) {
    phone.choose_all(&["Settings", "Back Up and Restore", "Make Room", "Delete Them All"]);
    phone.choose_all(&["Back", "Back"]);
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

#[test]
fn a_mission_that_gives_way_to_another_is_pinned_among_the_replays() {
    let mut phone = phone(3);
    campaign(&mut phone);
    phone.choose_all(&["Challenges", "Campaign", "1. First Watch", "Play"]);
    phone.choose_all(&["Menu", "Exit", "Save for Later", "Back"]);
    delete_unpinned(&mut phone);
    assert_eq!(shelf(&mut phone), ["Challenge: Unfinished"]);
}

#[test]
fn making_room_keeps_the_wins_that_only_the_replays_told_of() {
    let mut phone = win_a_duel();
    let mut storage = phone.storage();
    storage.retain(|(key, _)| key != "towers.progress");
    restart_with(&mut phone, storage);
    delete_unpinned(&mut phone);
    phone.choose_all(&["Challenges", "Record"]);
    phone.assert_shows("Wins: 1\n");
}

#[test]
fn a_win_by_a_claim_is_taken_back_if_the_opponents_claim_came_first() {
    let (mut server, mut pair) = (Server::default(), Pair::playing(BRIEF));
    pair.both(|phone| {
        phone.is_online = true;
        server.reopen(phone);
    });
    relink(&mut pair);
    pair.both(|phone| server.serve(phone));
    pair.unlink();
    wait_seconds(&mut pair, 121);
    pair.both(|phone| phone.choose_all(&["Menu", "Claim the Win"]));
    pair.guest.assert_shows("Victory!");
    for _ in 0..3 {
        pair.both(|phone| server.serve(phone));
    }
    pair.guest.assert_shows("Defeat");
    for (phone, wins) in [(&mut pair.host, "Wins: 1\n"), (&mut pair.guest, "Wins: 0\n")] {
        phone.choose_all(&["Main Menu", "Challenges", "Record"]);
        phone.assert_shows(wins);
    }
}

#[test]
fn a_pinned_match_stays_pinned_when_it_is_played_on() {
    for way_out in [save_for_later, resign] {
        let mut phone = local("Single Player", "Easy", &[]);
        save_for_later(&mut phone);
        let start_another = |phone: &mut Phone| {
            phone.choose_all(&["New Game", "Versus Computer", "Easy"]);
            if phone.screen() == "unfinished" {
                phone.choose("Start a New One");
            }
            resign(phone);
        };
        start_another(&mut phone);
        phone.choose_all(&["Extras", "Replays", "Pin: Single Player", "Single Player", "Continue"]);
        reload(&mut phone);
        way_out(&mut phone);
        start_another(&mut phone);
        delete_unpinned(&mut phone);
        assert!(matches!(&shelf(&mut phone)[..], [only] if only.starts_with("Single Player")));
    }
}

//! What today is, what counts for a streak, and that clocks and merges lose nothing.

use crate::*;

const NEXT_TUESDAY: &str = "2027-01-19";

fn won_on(days: &[&str]) -> Phone {
    let mut phone = phone_on(days[0]);
    for day in days {
        set_clock(&mut phone, date(day), 12);
        open_daily(&mut phone);
        win(&mut phone, date(day));
    }
    phone
}

fn assert_streak(phone: &mut Phone, day: &str, streak: u32) {
    set_clock(phone, date(day), 12);
    open_daily(phone);
    phone.assert_shows(&format!("Days in a row: {streak}"));
}

fn back_up(phone: &mut Phone) -> Vec<u8> {
    go_home(phone);
    phone.choose_all(&["Settings", "Back Up and Restore", "Back Up"]);
    let file = phone.effects.iter().rev().find_map(|effect| match effect {
        Effect::SaveFile { bytes, .. } => Some(bytes.clone()),
        _ => None,
    });
    file.unwrap()
}

fn restore(phone: &mut Phone, file: &[u8]) {
    go_home(phone);
    phone.choose_all(&["Settings", "Back Up and Restore", "Restore"]);
    phone.send(Event::FileOpened(Ok(kit::File::new("backup.txt", file))));
    phone.assert_shows("Restored.");
}

#[test]
fn today_turns_at_the_phones_own_midnight() {
    for (zone, hour, shown) in [(0, 23, "12"), (2, 21, "12"), (2, 22, "13"), (-8, 7, "11")] {
        let mut phone = phone(1);
        phone.device.cx.env.zone_offset = (zone * HOUR) as i32;
        set_clock(&mut phone, date(TUESDAY), hour);
        open_daily(&mut phone);
        phone.assert_shows(&format!("{shown} January 2027"));
    }
}

#[test]
fn a_try_that_begins_before_midnight_counts_and_one_that_begins_after_does_not() {
    for (is_in_time, streak) in [(true, 1), (false, 0)] {
        let mut phone = phone_on(TUESDAY);
        open_daily(&mut phone);
        set_clock(&mut phone, date(TUESDAY), if is_in_time { 23 } else { 24 });
        begin(&mut phone);
        set_clock(&mut phone, date(TUESDAY), 25);
        win_from_planning(&mut phone, date(TUESDAY));
        phone.assert_shows(&format!("Days in a row: {streak}"));
        assert_eq!(phone.text().contains("adds no streak"), !is_in_time);
    }
}

#[test]
fn a_link_from_a_zone_ahead_opens_and_counts_for_its_day() {
    let link = share(&mut won_on(&[TUESDAY]));
    let mut behind = phone_on("2027-01-11");
    open_link(&mut behind, &link);
    behind.assert_shows("12 January 2027");
    win(&mut behind, date(TUESDAY));
    behind.choose("Calendar");
    assert!(behind.item("12 January 2027").value.starts_with("Won on its day"));
    assert_streak(&mut behind, TUESDAY, 1);
}

#[test]
fn a_missed_day_ends_a_streak_and_a_wrong_clock_does_not() {
    let mut phone = won_on(&["2027-01-11", TUESDAY]);
    assert_streak(&mut phone, "2027-01-13", 2);
    assert_streak(&mut phone, "2027-01-14", 0);
    assert_streak(&mut phone, "1970-01-01", 0);
    assert_streak(&mut phone, "2099-01-01", 0);
    assert_streak(&mut phone, "2027-01-11", 2);
    assert_streak(&mut phone, "2027-01-13", 2);
}

#[test]
fn two_phones_days_make_one_streak() {
    let (mut one, mut other) = (won_on(&[TUESDAY, "2027-01-14"]), won_on(&["2027-01-13"]));
    let file = back_up(&mut other);
    restore(&mut one, &file);
    let merged = one.storage().into_iter().find(|(key, _)| key == "towers.tries");
    restore(&mut one, &file);
    assert!(one.storage().contains(&merged.unwrap()));
    assert_streak(&mut one, "2027-01-14", 3);
}

#[test]
fn of_two_phones_only_the_earlier_had_the_first_try() {
    let mut earlier = phone_on(TUESDAY);
    set_clock(&mut earlier, date(TUESDAY), 8);
    open_daily(&mut earlier);
    lose(&mut earlier);
    let mut later = won_on(&[TUESDAY]);
    let files = [back_up(&mut later), back_up(&mut earlier)];
    for (phone, file) in [&mut earlier, &mut later].into_iter().zip(files) {
        restore(phone, &file);
        assert_streak(phone, TUESDAY, 1);
        phone.assert_shows("Your best (Try 2)");
        phone.assert_shows("Your first try: Lost, 0");
    }
}

#[test]
fn a_backup_from_before_gives_no_first_try_back() {
    let mut phone = phone_on(TUESDAY);
    let file = back_up(&mut phone);
    open_daily(&mut phone);
    lose(&mut phone);
    restore(&mut phone, &file);
    open_daily(&mut phone);
    win(&mut phone, date(TUESDAY));
    phone.assert_shows("Your best (Try 2)");
}

#[test]
fn a_damaged_log_is_told_of_and_never_written_over() {
    let damaged = ("towers.tries".to_owned(), "tries=9.AAAA".to_owned());
    let mut phone = Phone::with_storage(1, vec![damaged.clone()], TowerBattles::new);
    set_clock(&mut phone, date(TUESDAY), 12);
    phone.choose_all(&["Challenges", "The Daily"]);
    phone.assert_shows("Some saved data is damaged");
    await_page(&mut phone);
    phone.wait(10_000);
    win(&mut phone, date(TUESDAY));
    assert_streak(&mut phone, TUESDAY, 1);
    assert!(phone.storage().contains(&damaged));
}

#[test]
fn version_1_of_what_is_stored_opens() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/v1.tries.txt");
    let sample = std::fs::read_to_string(path).unwrap();
    let storage = sample.lines().filter_map(|line| line.split_once(' '));
    let storage = storage.map(|(key, value)| (key.into(), value.into())).collect();
    let mut phone = Phone::with_storage(1, storage, TowerBattles::new);
    assert_streak(&mut phone, TUESDAY, 1);
    phone.choose_all(&["Watch", "Your best"]);
    assert_eq!(phone.screen(), "replay");
    reload(&mut phone);
    assert_streak(&mut phone, NEXT_TUESDAY, 0);
    phone.choose("Continue");
    win_from_planning(&mut phone, date(NEXT_TUESDAY));
    phone.assert_shows("Your best (First try)");
    go_home(&mut phone);
    phone.choose_all(&["Challenges", "Break My Fortress"]);
    phone.assert_shows("Friend's: Coast");
}

#[test]
fn a_try_that_is_put_off_for_days_does_not_count_for_its_day() {
    for (days, streaks) in [(1, "1, longest 1"), (2, "0, longest 0")] {
        let day = date("2027-01-12");
        let mut phone = phone_on("2027-01-12");
        open_daily(&mut phone);
        begin(&mut phone);
        set_clock(&mut phone, day.plus(days).unwrap(), 12);
        win_from_planning(&mut phone, day);
        go_home(&mut phone);
        phone.choose_all(&["Challenges", "Record"]);
        phone.assert_shows(streaks);
    }
}

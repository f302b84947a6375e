//! Merging what a backup has left aside, and setting the phone's clock.

use kit::Key::*;
use mines::{Rank, Scores};

use crate::*;

fn restore(phone: &mut Phone, backup: &[(String, String)]) {
    backup.iter().for_each(|(key, value)| phone.device.cx.set_aside(1, key, value.clone()));
    phone.reload(MineClearer::new);
}

fn with_scores(entries: &[(&str, u32)]) -> Vec<(String, String)> {
    let mut scores = Scores::default();
    for &(name, seconds) in entries {
        scores.enter(Rank::Beginner, name, seconds);
    }
    vec![("mines.scores".into(), Scores::FORMAT.write(&scores))]
}

#[test]
fn top_tens_are_united_and_a_shared_entry_counts_once() {
    let here = with_scores(&[("AINO", 20), ("EINO", 40)]);
    let backup = with_scores(&[("AINO", 20), ("OTSO", 30), ("OTSO", 30)]);
    let mut phone = Phone::with_storage(1, here, MineClearer::new);
    restore(&mut phone, &backup);
    restore(&mut phone, &backup);
    assert_eq!(
        phone.storage(),
        with_scores(&[("AINO", 20), ("OTSO", 30), ("OTSO", 30), ("EINO", 40)])
    );
}

#[test]
fn a_restored_game_waits_until_the_one_under_way_has_ended() {
    let mut other = started("Profi");
    other.press(Ok);
    let mut phone = example();
    let ours = saved_game(&phone);
    restore(&mut phone, &other.storage());
    assert_eq!(saved_game(&phone), ours);

    phone.choose("Continue");
    phone.choose(&label(0, 1));
    assert!(saved_game(&phone).is_over());
    phone.reload(MineClearer::new);
    assert_eq!(saved_game(&phone), saved_game(&other));
    assert!(phone.device.cx.waiting_to_merge("").is_empty());
}

#[test]
fn an_older_copy_of_the_game_under_way_replaces_nothing() {
    let mut phone = example();
    let backup = phone.storage();
    phone.wait(3000);
    phone.press_all(&[Down, Left, Left, LeftSoft]);
    let later = saved_game(&phone);
    restore(&mut phone, &backup);
    assert_eq!(saved_game(&phone), later);
    assert!(phone.device.cx.waiting_to_merge("").is_empty());
}

#[test]
fn setting_the_phones_clock_adds_no_time() {
    let mut phone = example();
    phone.wait(2000);
    phone.move_date(3_600_000);
    phone.wait(1000);
    phone.move_date(-7_200_000);
    phone.assert_shows("Time 003");
}

//! The joystick, Help and double taps.

use crate::*;
use kit::Key;

#[test]
fn the_joystick_reaches_an_earlier_month_and_no_later_day() {
    let mut phone = phone_on(TUESDAY);
    open_daily(&mut phone);
    assert_eq!(phone.selected(), "Play");
    phone.press_all(&[Key::Right, Key::Ok, Key::Right, Key::Down]);
    assert_eq!(phone.selected(), "12 January 2027");
    phone.press_all(&[Key::Up, Key::Up, Key::Left, Key::Ok]);
    await_page(&mut phone);
    phone.assert_shows("28 December 2026");
    phone.press(Key::Ok);
    assert_eq!(phone.screen(), "defence");
}

#[test]
fn help_says_what_a_link_cannot_prove() {
    let mut phone = phone(1);
    phone.choose_all(&["Help", "The Daily"]);
    phone.assert_shows("It cannot check who played, or on which try.");
    phone.screenshot("help");
}

#[test]
fn a_double_tap_counts_once() {
    let played = {
        let mut phone = phone_on(TUESDAY);
        open_daily(&mut phone);
        lose(&mut phone);
        open_link(&mut phone, include_str!("../../../rules/samples/v1.fortress.txt"));
        phone.storage()
    };
    let at = |path: &[&str]| {
        let mut phone = Phone::with_storage(1, played.clone(), TowerBattles::new);
        phone.checks_fit = false;
        set_clock(&mut phone, date("2027-01-02"), 12);
        for label in path {
            phone.choose(label);
            await_page(&mut phone);
        }
        phone
    };
    let list = ["Challenges", "Break My Fortress"];
    let sharing = || {
        let mut phone = fortress::resigned(&["Arrow Tower"]);
        phone.choose("Share");
        phone
    };
    let scored = || {
        let mut phone = at(&list);
        phone.press(Key::Ok);
        await_page(&mut phone);
        lose(&mut phone);
        phone
    };
    let watching = || {
        let mut phone = scored();
        phone.choose("Watch");
        phone
    };
    let visited = kit::testing::assert_double_taps_count_once(
        &[
            &|| at(&["Challenges", "The Daily"]),
            &|| at(&["Challenges", "The Daily", "Calendar"]),
            &|| at(&list),
            &sharing,
            &scored,
            &watching,
        ],
        0,
    );
    assert_eq!(
        Vec::from_iter(visited),
        ["calendar", "daily", "fortresses", "score", "share", "watch-try"]
    );
}

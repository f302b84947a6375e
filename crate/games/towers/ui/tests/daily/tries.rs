//! The first try, later ones, and what each leaves behind.

use crate::*;

#[test]
fn every_day_of_a_week_can_be_won_by_thumb_and_makes_a_streak() {
    let mut phone = phone_on("2027-01-11");
    for offset in 0..7 {
        let day = date("2027-01-11").plus(offset).unwrap();
        set_clock(&mut phone, day, 7);
        open_daily(&mut phone);
        phone.assert_shows(&format!("Par: {}", Daily::make(day).finish().par()));
        phone.assert_shows(&format!("Days in a row: {offset}"));
        phone.screenshot(&format!("daily-{offset}"));
        let points = win(&mut phone, day);
        phone.assert_shows(&format!("Your best (First try): {points}"));
        phone.screenshot(&format!("score-{offset}"));
    }
    assert!(share(&mut phone).contains("🔥7"));
    phone.choose("Calendar");
    phone.assert_shows("Streak 7, longest 7");
    assert_eq!(phone.item("11 January 2027").value, "Won on its day, Made the par");
    assert!(phone.find("18 January 2027").is_none());
    phone.screenshot("calendar");
    go_home(&mut phone);
    phone.choose_all(&["Challenges", "Record"]);
    phone.assert_shows("Daily streak: 7, longest 7");
    phone.screenshot("record");
}

#[test]
fn the_briefing_of_every_day_for_eight_weeks_fits_in_both_languages() {
    let mut phone = phone_on("2027-01-01");
    for offset in 0..56 {
        set_clock(&mut phone, date("2027-01-01").plus(offset).unwrap(), 12);
        phone.checks_fit = false;
        open_daily(&mut phone);
        phone.checks_fit = true;
        phone.wait(0);
        phone.assert_shows("A life scores 100.");
    }
}

#[test]
fn the_waves_to_come_can_be_looked_up_during_a_try() {
    let mut phone = phone_on("2027-01-17");
    open_daily(&mut phone);
    begin(&mut phone);
    reload(&mut phone);
    phone.choose_all(&["Menu", "Goal"]);
    phone.assert_shows("First try.");
    phone.assert_shows("Wave 5: ");
    phone.screenshot("goal");
}

#[test]
fn a_reload_or_leaving_goes_on_with_the_same_first_try() {
    let mut phone = phone_on(TUESDAY);
    open_daily(&mut phone);
    begin(&mut phone);
    reload(&mut phone);
    assert_eq!(phone.screen(), "offence");
    phone.choose_all(&["Menu", "Exit", "Save for Later"]);
    await_page(&mut phone);
    phone.assert_shows("Your first try: Under way");
    phone.choose("Watch");
    phone.assert_shows("Play a try to its end first");
    assert!(phone.find("Play").is_none());
    phone.choose("Continue");
    let points = win_from_planning(&mut phone, date(TUESDAY));
    phone.assert_shows(&format!("Your best (First try): {points}"));
}

#[test]
fn a_reload_in_a_battle_that_goes_badly_comes_back_to_it() {
    let mut phone = phone_on(TUESDAY);
    open_daily(&mut phone);
    begin(&mut phone);
    let start = Match::new(Daily::make(date(TUESDAY)).finish().setup().clone()).unwrap();
    let race = start.open_races(Seat::First).next().unwrap();
    order(&mut phone, Command::Buy { race, count: 1, route: Route::ALL[0] });
    phone.send_army();
    reload(&mut phone);
    finish_round(&mut phone);
    phone.assert_shows("Your best (First try): Lost");
}

#[test]
fn resigning_restarting_or_playing_another_day_uses_the_first_try_up() {
    let ways: [&dyn Fn(&mut Phone); 3] = [
        &|phone| {
            phone.choose_all(&["Menu", "Exit", "Resign"]);
            phone.until(|phone| phone.screen() == "score");
            phone.assert_shows("Your first try: Given up");
            phone.choose("Share");
            phone.assert_shows("to have a score to share");
            begin(phone);
        },
        &|phone| {
            phone.choose_all(&["Menu", "Exit", "Restart"]);
        },
        &|phone| {
            for (day, button) in [("7 January 2027", "Play"), ("12 January 2027", "Try Again")] {
                phone.choose_all(&["Menu", "Exit", "Save for Later", "Calendar", day]);
                await_page(phone);
                phone.choose(button);
                phone.assert_shows("Another try is unfinished");
                phone.screenshot("give-up");
                phone.choose("Play This One");
            }
        },
    ];
    for give_up in ways {
        let mut phone = phone_on(TUESDAY);
        open_daily(&mut phone);
        begin(&mut phone);
        give_up(&mut phone);
        let points = win_from_planning(&mut phone, date(TUESDAY));
        phone.assert_shows(&format!("Your best (Try 2): {points}"));
        phone.assert_shows("Your first try: Lost, 0");
        assert!(share(&mut phone).contains("Try 2."));
    }
}

#[test]
fn a_worse_try_keeps_the_best_and_the_par_can_then_be_watched() {
    let mut phone = phone_on(TUESDAY);
    open_daily(&mut phone);
    let points = win(&mut phone, date(TUESDAY));
    lose(&mut phone);
    phone.screenshot("score-lost");
    phone.assert_shows(&format!("Your best (First try): {points}"));
    phone.choose_all(&["Watch", "Par"]);
    assert_eq!(phone.screen(), "replay");
}

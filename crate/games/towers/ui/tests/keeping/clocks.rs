//! The planning and pause timers, against reloads, sleep and a clock that is set.

use crate::support::{RICH, local};
use crate::*;

const HOUR: i64 = 3_600_000;
const TIMED: &[(&str, u32)] = &[("Planning Timer", 30)];

#[track_caller]
fn assert_seconds_left(phone: &Phone, seconds: u32) {
    assert!(phone.description().lines.contains(&format!("{seconds} s")), "{}", phone.text());
}

#[test]
fn setting_the_clock_moves_no_planning_timer_and_brings_no_claim_nearer() {
    let mut pair = Pair::playing(TIMED);
    pair.unlink();
    wait_seconds(&mut pair, 5);
    let before = pair.host.text();
    assert!(before.contains("claim the win in 115 s"));
    pair.host.move_date(-3 * HOUR);
    assert_eq!(pair.host.text(), before);
    // A leap ahead looks like sleep, during which the opponent may have claimed.
    pair.host.move_date(HOUR);
    assert_seconds_left(&pair.host, 25);
    pair.host.assert_shows("No claim: you were away too.");
}

#[test]
fn a_phone_whose_monotonic_clock_stopped_in_sleep_accepts_a_fair_claim() {
    let mut pair = Pair::playing(BRIEF);
    wait_seconds(&mut pair, 3);
    pair.host.send(Event::Transport(TransportEvent::Disconnected));
    (0..125).for_each(|_| pair.host.wait(1000));
    pair.host.choose_all(&["Menu", "Claim the Win"]);
    pair.guest.move_date(125_000);
    relink(&mut pair);
    pair.until(|phone| phone.screen() == "result");
    pair.guest.assert_shows("You were away too long");
}

#[test]
fn a_reload_gives_no_planning_time_back() {
    let mut pair = Pair::playing(TIMED);
    let mut alone = local("Single Player", "Easy", TIMED);
    wait_seconds(&mut pair, 12);
    alone.wait(12_000);
    for phone in [&mut pair.host, &mut alone] {
        kill(phone);
        assert_seconds_left(phone, 18);
    }
    survive_a_wave(&mut alone);
    assert!(alone.description().lines.iter().any(|line| ["39 s", "40 s"].contains(&line.as_str())));
}

#[test]
fn a_reload_gives_no_pause_back() {
    let mut phone = local("Single Player", "Easy", &[("Pause Timer", 10)]);
    phone.choose("Ready");
    phone.press(Key::Down);
    phone.until(|phone| phone.text().contains("Paused 4 s"));
    kill(&mut phone);
    phone.press(Key::Down);
    phone.assert_shows("Paused 4 s");
}

#[test]
fn alone_the_planning_timer_stops_under_help_and_while_the_page_is_hidden() {
    let mut phone = local("Single Player", "Easy", TIMED);
    phone.wait(5000);
    phone.choose_all(&["Menu", "Help"]);
    phone.wait(60_000);
    phone.press(Key::RightSoft);
    assert_seconds_left(&phone, 25);
    phone.send(Event::Hidden);
    phone.wait(60_000);
    phone.move_date(HOUR);
    phone.wait(60_000);
    phone.send(Event::Shown);
    assert_seconds_left(&phone, 25);
}

#[test]
fn when_time_is_up_the_towers_stay_and_the_attackers_bought_for_them_are_named() {
    let mut pair = Pair::playing(TIMED);
    (0..2).for_each(|_| pair.host.build("Arrow Tower"));
    let [.., defence] = pair.host.standing();
    wait_seconds(&mut pair, 29);
    assert_seconds_left(&pair.host, 1);
    pair.wait(1000);
    let [.., offence, defence_after] = pair.host.standing();
    assert!(defence_after == defence && offence > 0);
    pair.host.assert_shows("changed to keep the spend balance.\nAttackers added: ");
    pair.host.assert_shows(&format!("Offence: from $0 to ${offence}"));
    pair.host.screenshot("time-up");
    pair.guest.assert_shows("Time is up: your plan was sent.");
    pair.finish_battle();
}

#[test]
fn a_replay_is_dated_by_the_phones_clock() {
    let mut phone = local("Single Player", "Easy", RICH);
    phone.move_date(-5 * HOUR);
    resign(&mut phone);
    phone.move_date(2 * HOUR);
    shelf(&mut phone);
    assert!(phone.item("Single Player").value.ends_with("· 2 h"));
}

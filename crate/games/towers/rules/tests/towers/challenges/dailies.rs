use std::collections::HashSet;

use towers::challenge::{Attempt, Daily, Score, Theme, solve};
use towers::replay::{Against, Replay};
use towers::{Command, Match, Route, Seat};

use super::{assert_pinned, date, play};

const FIRST_DAY: &str = "2026-12-28";
/// What the browser's benchmark shows to fit in a second on a slow phone.
const MOST_WORK: u32 = 4_000_000;

/// Checks each day, and gives a digest of all their setups and solutions, and the costliest day.
fn check_days(days: i32) -> String {
    let (mut seen, mut digest, mut costliest) = (HashSet::new(), 0_u64, (0, date(FIRST_DAY)));
    for day in (0..days).map(|offset| date(FIRST_DAY).plus(offset).unwrap()) {
        let mut job = Daily::make(day);
        let daily = job.finish();
        let text = Replay::new(&daily.solution, Seat::First, Against::Waves).to_text();
        let replayed = Replay::read(&text).unwrap().play().unwrap();
        assert_eq!(Score::of(&replayed), Score { won: true, points: daily.par() }, "{day}");
        assert_eq!(Score::of(&play(daily.setup(), &[])), Score::default(), "{day} is won idly");
        // Without the seed and the map, which would make any two differ.
        assert!(seen.insert(codec::encode(&daily.setup().scenario)), "{day} has been before");
        assert!(job.spent() <= MOST_WORK, "{day} takes {} of work", job.spent());
        costliest = costliest.max((job.spent(), day));
        // The replay's own bytes would change with its format.
        let pinned = (daily.setup(), Attempt::of(&daily.solution, 1));
        for byte in codec::encode(&pinned) {
            digest = (digest ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }
    format!("{days} days from {FIRST_DAY}\ndigest {digest:016x}\ncostliest {}\n", costliest.1)
}

#[test]
fn four_weeks_are_winnable_different_not_won_idly_and_unchanged() {
    assert_pinned("dailies-28.txt", &check_days(28));
}

#[test]
#[ignore = "takes about half a minute"]
fn a_thousand_days_are_winnable_different_not_won_idly_and_unchanged() {
    assert_pinned("dailies-1000.txt", &check_days(1000));
}

#[test]
fn a_day_is_the_same_however_the_work_is_sliced() {
    for day in [date("2027-01-03"), date("2027-01-05")] {
        let (mut job, mut slices) = (Daily::make(day), 0);
        let sliced = loop {
            let before = job.spent();
            let result = job.run(20_000);
            assert!(job.spent() - before < 25_000, "a slice ran on");
            slices += 1;
            if let Some(daily) = result {
                break daily;
            }
        };
        assert!(slices > 10);
        assert_eq!(sliced.solution.record(), Daily::make(day).finish().solution.record());
    }
}

#[test]
fn the_ends_of_the_calendar_have_dailies() {
    for day in ["1970-01-01", "9999-12-31"] {
        assert!(Score::of(&Daily::make(date(day)).finish().solution).won);
    }
}

#[test]
fn some_armies_of_one_race_win_an_attack_but_most_do_not() {
    let days = (0..14).map(|offset| date(FIRST_DAY).plus(offset).unwrap());
    for day in days.filter(|&day| Theme::of(day).is_attack()) {
        let daily = Daily::make(day).finish();
        let game = Match::new(daily.setup().clone()).unwrap();
        let mut wins = Vec::new();
        for race in game.open_races(Seat::First) {
            for route in Route::ALL {
                let army = Command::Buy { race, count: game.max_amount(Seat::First, race), route };
                wins.push(Score::of(&play(daily.setup(), &[army])).won);
            }
        }
        let count = wins.iter().filter(|&&won| won).count();
        assert!((1..=wins.len() / 2).contains(&count), "{day}: {count} of {}", wins.len());
    }
}

#[test]
fn the_search_holds_a_daily_with_only_the_money_that_a_player_has() {
    let daily = Daily::make(date(FIRST_DAY)).finish();
    assert!(Score::of(&solve(daily.setup(), 1_000_000).unwrap()).won);
}

//! A Daily's or a fortress's link, whose moves are played to check its score.
#![no_main]

use std::sync::LazyLock;

use towers::Setup;
use towers::challenge::{Attempt, Daily, Date, Link, Subject};

/// One week stands for every date, since making a day is too slow to do for each input.
static WEEK: LazyLock<Vec<Setup>> = LazyLock::new(|| {
    let monday: Date = "2026-12-28".parse().unwrap();
    (0..7).map(|day| Daily::make(monday.plus(day).unwrap()).finish().setup().clone()).collect()
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    _ = Link::read(&String::from_utf8_lossy(input));
    for name in Link::NAMES {
        let Ok(link) = Link::read(&format!("{name}={}", fuzz::as_text(1, input))) else { continue };
        assert_eq!(Link::read(&link.to_text()).as_ref(), Ok(&link));
        let setup = match &link.subject {
            Subject::Daily(date) => WEEK[date.weekday()].clone(),
            Subject::Fortress(fortress) => fortress.setup(),
        };
        if let Ok(game) = link.attempt.check(&setup).finish() {
            assert_eq!(Attempt::of(&game, link.attempt.number), Some(link.attempt));
        }
    }
});

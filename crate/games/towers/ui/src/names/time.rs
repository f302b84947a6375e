//! A duel's pace, and the time that it leaves.

use crate::words::apart as w;
use kit::{Text, fill};
use towers_protocol::Pace;

pub fn pace(pace: Pace) -> Text {
    if pace == Pace::AnyTime { w::ANY_TIME } else { w::LIVE }
}

/// In its two largest units. A minute that has begun counts.
pub fn time_left(millis: u64) -> Text {
    let minutes = millis.div_ceil(60_000).min(u32::MAX.into()) as u32;
    match (minutes / (24 * 60), minutes / 60 % 24, minutes % 60) {
        (0, 0, minutes) => fill!(w::MINUTES, minutes),
        (0, hours, minutes) => fill!(w::HOURS, hours, minutes),
        (days @ 2.., 0, _) => fill!(w::WHOLE_DAYS, days),
        (days, hours, _) => fill!(w::DAYS, days, hours),
    }
}

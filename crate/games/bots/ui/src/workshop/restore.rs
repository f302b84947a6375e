//! Merges the levels and times that a backup has left aside, losing nothing of either side.

use kit::{Context, SetAside};

use super::project::{self, PLACES};
use crate::records::{self, Record};

/// What cannot be read or finds no room stays aside for the next start.
pub fn merge(cx: &mut Context) {
    let all = cx.waiting_to_merge("bots.");
    for found in &all {
        let merged = match found.key.rsplit_once('.') {
            Some(("bots.level", place)) => merge_level(found, place, &all, cx),
            Some(("bots.best", number)) => merge_campaign_time(number, &found.value, cx),
            Some(("bots", "preview")) => Some(()),
            _ => None,
        };
        if merged.is_some() {
            found.finish(cx);
        }
    }
}

fn merge_campaign_time(number: &str, text: &str, cx: &mut Context) -> Option<()> {
    let index = number.parse::<usize>().ok()?.checked_sub(1)?;
    Record::Campaign(index).submit(records::read(text)?, cx);
    Some(())
}

/// A level that differs from all that are here, or has other text typed for it, is added.
fn merge_level(level: &SetAside, from: &str, all: &[SetAside], cx: &mut Context) -> Option<()> {
    let [typing, base, time, timed] = ["typing", "typing-base", "best.own", "timed"]
        .map(|name| level.sibling(&format!("bots.{name}.{from}"), all));
    let is_same = |&(place, text): &(u16, &str)| {
        let both_typed = typing.zip(cx.stored(&format!("bots.typing.{place}")));
        text == level.value && both_typed.is_none_or(|(theirs, ours)| theirs.value == ours)
    };
    let same = project::stored(cx).find(is_same).map(|(place, _)| place);
    let is_free = |place: &u16| cx.stored(&project::key(*place)).is_none();
    let place = same.or_else(|| (0..PLACES).find(is_free))?;

    cx.store(&project::key(place), level.value.clone());
    let key_here = |found: &SetAside| format!("{}{place}", found.key.trim_end_matches(from));
    // The second of each pair means nothing without the first.
    for pair in [[typing, base], [time, timed]] {
        if pair[0].is_some_and(|first| cx.stored(&key_here(first)).is_none()) {
            pair.iter().flatten().for_each(|found| cx.store(&key_here(found), found.value.clone()));
        }
    }
    if let (Some(ticks), None) = (time.and_then(|time| records::read(&time.value)), timed) {
        Record::Own(place).submit(ticks, cx);
    }
    [typing, base, time, timed].into_iter().flatten().for_each(|found| found.finish(cx));
    Some(())
}

//! Walks a game's screens, and taps every item both once and twice.

use super::Phone;
use crate::{Description, Game, Item, Key, Keypad, Point, Repeat};
use std::collections::{BTreeSet, VecDeque};

/// From a double tap's first half to its second.
const GAP_MILLIS: u64 = 120;

/// Goes by taps from each start to every screen within `depth` of it. On each, a double tap on an
/// item, and a double press of OK or a soft key, must end as a single one does, unless the item is
/// marked as repeating. Returns the names of the screens that were tried.
pub fn assert_double_taps_count_once<G: Game>(
    starts: &[&dyn Fn() -> Phone<G>],
    depth: usize,
) -> BTreeSet<String> {
    let mut seen: BTreeSet<_> =
        starts.iter().map(|start| identity(start().description())).collect();
    let mut paths: VecDeque<_> = starts.iter().map(|start| (start, Vec::new())).collect();
    while let Some((start, path)) = paths.pop_front() {
        let arrive = || {
            let mut phone = start();
            phone.checks_fit = false;
            path.iter().for_each(|&at| phone.tap(at));
            phone.wait(500);
            phone
        };
        let here = arrive().description().clone();
        for item in here.items.iter().filter(|item| item.repeat == Repeat::Never) {
            let Some(at) = exposed_point(&here, item) else { continue };
            let what = format!("`{}` on `{}`", item.label, here.screen);
            let after = compare(&arrive, &|phone| phone.tap_again(at), &what);
            if path.len() < depth && seen.insert(identity(&after)) {
                paths.push_back((start, [&path[..], &[at]].concat()));
            }
        }
        let ok_repeats = here.selected().is_some_and(|item| item.repeat != Repeat::Never)
            || here.keypad == Keypad::Action;
        for key in
            [Key::LeftSoft, Key::RightSoft].into_iter().chain((!ok_repeats).then_some(Key::Ok))
        {
            let what = format!("{key:?} on `{}`", here.screen);
            compare(&arrive, &|phone| phone.press_again(key), &what);
        }
    }
    seen.into_iter().map(|(screen, _)| screen).collect()
}

/// Screens that differ only in their numbers count as one.
fn identity(shown: &Description) -> (String, BTreeSet<String>) {
    let labels = shown.items.iter().map(|item| item.label.replace(|c: char| c.is_numeric(), ""));
    (shown.screen.clone(), labels.collect())
}

/// A place where a finger meets the item, and not another that lies over it.
fn exposed_point(shown: &Description, item: &Item) -> Option<Point> {
    let area = item.area;
    [area.centre(), Point::new(area.x + 2, area.y + 2)]
        .into_iter()
        .find(|&at| shown.item_at(at) == Some(item))
}

fn compare<G: Game>(
    arrive: &dyn Fn() -> Phone<G>,
    act: &dyn Fn(&mut Phone<G>),
    what: &str,
) -> Description {
    let (mut once, mut twice) = (arrive(), arrive());
    for phone in [&mut once, &mut twice] {
        act(phone);
        phone.wait(GAP_MILLIS);
    }
    act(&mut twice);
    assert_eq!(twice.description(), once.description(), "a double press of {what}");
    assert_eq!(twice.effects, once.effects, "a double press of {what}");
    assert!(twice.device.frame.pixels() == once.device.frame.pixels(), "a double press of {what}");
    once.description().clone()
}

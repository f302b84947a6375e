//! Merging what a backup has left aside.

use bots_ui::BotKiller;

use crate::Phone;

const A: &str = "Name A\nMap\nP....X\nEnd\n";
const B: &str = "Name B\nMap\nP..X\nEnd\n";

/// Times are in the first release's spelling, which is `1` and the ticks.
fn merged(here: &[(&str, &str)], backup: &[(&str, &str)]) -> Phone {
    let storage = here.iter().map(|&(key, value)| (key.into(), value.into())).collect();
    let mut phone = Phone::with_storage(1, storage, BotKiller::new);
    // Restoring twice must add nothing.
    for batch in [1, 2] {
        backup.iter().for_each(|&(key, value)| phone.device.cx.set_aside(batch, key, value.into()));
        phone.reload(BotKiller::new);
    }
    phone
}

fn time_of(phone: &Phone, key: &str) -> Option<u32> {
    let text = phone.device.cx.stored(key)?;
    text[2..]
        .parse()
        .ok()
        .or(codec::Format::new("bots-best", &[|_| None, codec::decode]).read(text).ok())
}

#[test]
fn levels_of_both_sides_are_kept_once_each_with_their_own_times_and_typing() {
    let phone = merged(
        &[("bots.level.0", A), ("bots.best.own.0", "1 500")],
        &[
            ("bots.level.0", B),
            ("bots.best.own.0", "1 90"),
            ("bots.typing.0", "Name Bee"),
            ("bots.level.11", A),
            ("bots.best.own.11", "1 400"),
        ],
    );
    let cx = &phone.device.cx;
    assert_eq!([0, 1, 2].map(|n| cx.stored(&format!("bots.level.{n}"))), [Some(A), Some(B), None]);
    assert_eq!(time_of(&phone, "bots.best.own.0"), Some(400));
    assert_eq!(time_of(&phone, "bots.best.own.1"), Some(90));
    assert_eq!((cx.stored("bots.typing.0"), cx.stored("bots.typing.1")), (None, Some("Name Bee")));
    assert!(cx.waiting_to_merge("").is_empty());
}

#[test]
fn a_level_with_other_typing_on_each_side_is_kept_twice() {
    let side = |typed| [("bots.level.0", A), ("bots.typing.0", typed)];
    let phone = merged(&side("one"), &side("two"));
    let typed = [0, 1, 2].map(|n| phone.device.cx.stored(&format!("bots.typing.{n}")));
    assert_eq!(typed, [Some("one"), Some("two"), None]);
}

#[test]
fn the_faster_campaign_time_wins_and_an_unreadable_one_waits() {
    let phone = merged(
        &[("bots.best.1", "1 100"), ("bots.best.2", "1 300")],
        &[("bots.best.1", "1 200"), ("bots.best.2", "1 250"), ("bots.best.3", "bots-best=9.AAAA")],
    );
    let times = [1, 2, 3].map(|n| time_of(&phone, &format!("bots.best.{n}")));
    assert_eq!(times, [Some(100), Some(250), None]);
    assert_eq!(phone.device.cx.waiting_to_merge("bots.best.3").len(), 2);
}

use std::fs;

use bots::{Input, Recording};
use bots_ui::BotKiller;
use kit::{Effect, Event, Key, Keypad};

use crate::{Phone, last_request, linked_to, phone, quietly, run};

fn first_level() -> Phone {
    let mut phone = phone();
    phone.choose("Play");
    phone.choose("1. First steps");
    phone
}

/// Holds fire and right, after `dawdle` ticks of ducking.
fn win_first_level(phone: &mut Phone, dawdle: u32) {
    phone.press(Key::Down);
    run(phone, dawdle);
    phone.send(Event::Key(Key::Ok));
    phone.send(Event::Key(Key::Right));
    run(phone, 300);
    assert_eq!(phone.screen(), "bots-won");
}

fn let_go(phone: &mut Phone) {
    [Key::Ok, Key::Right].into_iter().for_each(|key| phone.send(Event::KeyUp(key)));
}

/// Jump and fire are the keyboard's, so that no change of keys is taken for a sliding thumb.
fn keys(input: Input) -> [(Key, bool); 5] {
    [
        (Key::Left, input.left),
        (Key::Right, input.right),
        (Key::Down, input.duck),
        (Key::Letter('z'), input.jump),
        (Key::Letter('x'), input.fire),
    ]
}

fn sounds(phone: &mut Phone) -> usize {
    phone.effects.drain(..).filter(|effect| matches!(effect, Effect::Sound(_))).count()
}

#[test]
fn the_recorded_wins_play_through_the_whole_campaign_by_key() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../rules/tests/bots/wins");
    let mut wins: Vec<_> = fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).collect();
    wins.sort();
    let mut phone = first_level();
    for (number, path) in (1..).zip(wins) {
        phone.screenshot(&format!("bots-level-{number:02}"));
        let recording: Recording = fs::read_to_string(path).unwrap().parse().unwrap();
        let (mut before, middle) = (Input::default(), recording.inputs().count() / 2 + 7);
        // The clock waits for a first key, and a recording may begin with none.
        if recording.inputs().next() == Some(before) {
            phone.press(Key::Down);
        }
        for (tick, input) in recording.inputs().chain([Input::default()]).enumerate() {
            for ((key, down), (_, was_down)) in keys(input).into_iter().zip(keys(before)) {
                if down != was_down {
                    quietly(&mut phone, if down { Event::Key(key) } else { Event::KeyUp(key) });
                }
            }
            before = input;
            phone.device.cx.env.now += 20;
            quietly(&mut phone, Event::Tick);
            if tick == middle {
                phone.screenshot(&format!("bots-fight-{number:02}"));
            }
        }
        run(&mut phone, 60);
        assert_eq!(phone.screen(), "bots-won", "level {number}");
        phone.screenshot("bots-won");
        phone.press(Key::Ok);
    }
    phone.assert_shows("12 of 12 won");
    phone.screenshot("bots-levels-won");
}

#[test]
fn the_best_time_is_kept_over_a_reload_and_only_a_better_one_replaces_it() {
    let mut phone = first_level();
    let mut times = Vec::new();
    for (dawdle, record) in [(200, true), (400, false), (0, true)] {
        win_first_level(&mut phone, dawdle);
        assert_eq!(phone.text().contains("New best time"), record);
        let_go(&mut phone);
        phone.reload(BotKiller::new);
        phone.choose("Play");
        assert!(phone.item("2. Spring cleaning").selected);
        times.push(phone.item("1. First steps").value.clone());
        phone.choose("1. First steps");
    }
    assert!(times[0] == times[1] && times[1] != times[2], "{times:?}");
}

#[test]
fn stored_times_of_version_1_are_read_and_unknown_ones_are_left_alone() {
    let stored = [
        ("bots.best.1", "bots-best=3.fast"),
        ("bots.best.2", "1 512"),
        ("bots.best.3", "bots-best=2.AgAAgQT_LCEQ"),
    ];
    let storage = stored.map(|(key, value)| (key.to_owned(), value.to_owned())).to_vec();
    let mut phone = Phone::with_storage(1, storage.clone(), BotKiller::new);
    phone.choose("Play");
    phone.screenshot("bots-levels");
    assert_eq!(phone.item("2. Spring cleaning").value, "10.24 s");
    assert_eq!(phone.item("3. Wake-up call").value, "10.26 s");
    phone.choose("1. First steps");
    win_first_level(&mut phone, 0);
    assert_eq!(phone.storage(), storage);
}

#[test]
fn a_key_still_held_from_the_fight_does_not_dismiss_the_result() {
    let mut phone = first_level();
    win_first_level(&mut phone, 0);
    phone.send(Event::Key(Key::Ok));
    assert_eq!(phone.screen(), "bots-won");
    let_go(&mut phone);
    phone.press(Key::Ok);
    phone.assert_shows("2. Spring cleaning");
}

#[test]
fn hiding_the_page_pauses_and_lets_go_of_the_keys() {
    let mut phone = first_level();
    assert_eq!(phone.description().keypad, Keypad::Action);
    phone.send(Event::Key(Key::Right));
    run(&mut phone, 5);
    phone.send(Event::Hidden);
    run(&mut phone, 500);
    phone.send(Event::Shown);
    assert_eq!(phone.screen(), "bots-paused");
    phone.screenshot("bots-paused");
    phone.choose("Resume");
    assert_eq!(phone.screen(), "bots-ready");
    phone.press(Key::Down);
    run(&mut phone, 500);
    phone.assert_shows("Hearts: 5. Bots left: 2.");
}

#[test]
fn a_tap_shorter_than_a_tick_still_fires_and_restart_is_instant() {
    let mut phone = first_level();
    phone.press(Key::Ok);
    run(&mut phone, 24);
    phone.screenshot("bots-blast");
    run(&mut phone, 50);
    phone.assert_shows("Bots left: 1");
    phone.press(Key::LeftSoft);
    phone.assert_shows("Bots left: 2");
}

#[test]
fn a_thumb_that_slides_from_fire_to_jump_keeps_firing() {
    let shots_heard = |gap| {
        let mut phone = linked_to("Map\nP.#X\nEnd");
        phone.press(Key::Ok);
        run(&mut phone, gap);
        phone.send(Event::Key(Key::Up));
        run(&mut phone, 10);
        sounds(&mut phone);
        run(&mut phone, 60);
        sounds(&mut phone)
    };
    assert_eq!((shots_heard(1), shots_heard(10)), (4, 0));
}

#[test]
fn after_a_loss_any_game_key_starts_again() {
    let mut phone = linked_to("Name Ouch\nMap\n.......\nP..^..X\nEnd\nBot 5,5,0\nBotPath 5,3");
    phone.send(Event::Key(Key::Right));
    run(&mut phone, 100);
    assert_eq!(phone.screen(), "bots-lost");
    assert!(!phone.description().animating);
    phone.screenshot("bots-lost");
    phone.press(Key::Up);
    phone.assert_shows("Hearts: 5");
    assert_eq!(phone.screen(), "bots-play");
}

#[test]
fn a_stalled_page_does_not_play_on_unseen() {
    let mut phone = linked_to("Map\nP..^..X\nEnd");
    phone.send(Event::Key(Key::Right));
    phone.wait(10_000);
    assert_eq!(phone.screen(), "bots-play");
}

#[test]
fn a_map_larger_than_the_screen_can_be_played() {
    let mut phone = linked_to(&format!("Map\nP{}X\nEnd", "=".repeat(60)));
    phone.send(Event::Key(Key::Right));
    run(&mut phone, 300);
    phone.screenshot("bots-wide");
    run(&mut phone, 400);
    assert_eq!(phone.screen(), "bots-won");
}

#[test]
fn the_guide_names_every_bot_and_back_leaves_the_game() {
    let mut phone = phone();
    phone.screenshot("bots-title");
    phone.choose("How to Play");
    for (page, words) in ["Duck", "Blocker drone", "Freeze ray", "Girder"].into_iter().enumerate() {
        phone.assert_shows(words);
        phone.screenshot(&format!("bots-guide-{page}"));
        phone.choose("Next");
    }
    phone.press_all(&[Key::RightSoft, Key::RightSoft]);
    assert_eq!(last_request(&phone), &Effect::Quit);
}

#[test]
fn a_menu_that_is_left_alone_comes_to_rest() {
    let mut phone = phone();
    assert!(phone.description().wake_in.is_some());
    phone.wait(30_000);
    assert_eq!(phone.description().wake_in, None);
    phone.press(Key::Down);
    assert!(phone.description().wake_in.is_some());
}

#[test]
fn a_swipe_turns_the_pages_of_the_guide() {
    let mut phone = phone();
    phone.press_all(&[Key::Down, Key::Down, Key::Ok]);
    let (first, middle) = (phone.text(), kit::Point::new(120, 150));
    phone.drag(middle, kit::Point::new(50, 150));
    assert_ne!(phone.text(), first);
    phone.drag(middle, kit::Point::new(120, 220));
    assert_eq!(phone.text(), first);
}

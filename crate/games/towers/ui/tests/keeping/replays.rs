//! Keeping, watching and passing on replays.

use crate::support::{RICH, SHORT, local, phone};
use crate::*;
use kit::{FileProblem, Key, Point, ShareResult};
use towers::replay::Replay;
use towers::{Match, Seat};

/// A whole duel of many rounds.
const SAMPLE: &str = include_str!("../../../rules/samples/v1-duel.replay.txt");

/// What follows the `#`.
pub fn sample_link() -> String {
    Replay::read(SAMPLE).unwrap().to_text()
}

fn sample_match() -> Match {
    Replay::read(SAMPLE).unwrap().play().unwrap()
}

fn watching(link: &str) -> Phone {
    let mut phone = phone(4);
    phone.send(Event::Address(link.into()));
    phone
}

fn round(phone: &Phone) -> u32 {
    let line = phone.description().lines.iter().find_map(|line| line.strip_prefix("Round "));
    line.and_then(|line| line.split('/').next()?.parse().ok()).expect("a round on the screen")
}

fn has_ended(phone: &Phone) -> bool {
    phone.text().contains("The End")
}

/// The guest's phone, watching a duel that the host has just won.
fn lost_duel() -> Phone {
    let mut pair = Pair::playing(SHORT);
    pair.host.buy("Wolf", 1);
    pair.play_round();
    pair.guest.choose("Watch Replay");
    pair.guest
}

#[test]
fn every_kind_of_match_is_kept_with_the_newest_first() {
    let mut phone = lost_duel();
    phone.press(Key::RightSoft);
    phone.choose("Main Menu");
    for mode in ["Single Player", "Versus Computer"] {
        phone.wait(2 * 3_600_000);
        phone.choose_all(&["New Game", mode, "Normal", "Menu", "Exit", "Resign", "Main Menu"]);
    }
    kill(&mut phone);
    assert_eq!(shelf(&mut phone), ["Computer, Normal: Lost", "Single Player: Lost", "Duel: Lost"]);
    let opponent = phone.description().items[4].label.clone();
    assert_eq!(phone.item(&opponent).value, "Lost · Meadow · Rounds: 1 · 4 h");
    phone.screenshot("shelf");
    phone.choose(&opponent);
    phone.assert_shows("Defender: You");
    phone.until(has_ended);
    phone.assert_shows(&format!("Winner: {opponent}"));
}

#[test]
fn a_replay_plays_every_round_by_itself_to_the_recorded_end() {
    let (mut phone, end) = (watching(&sample_link()), sample_match());
    assert_eq!(state(&phone), format!("State {:016x}", end.hash()));
    phone.choose_all(&["Speed", "Speed"]);
    let mut rounds = vec![1];
    while !has_ended(&phone) {
        // Past the test phone's check of every language, which makes a long replay slow.
        phone.device.cx.env.now += 250;
        phone.device.send(Event::Tick);
        rounds.push(round(&phone));
    }
    rounds.dedup();
    assert_eq!(rounds, Vec::from_iter(1..=end.round()));
    assert_eq!(phone.standing()[..2], Seat::ALL.map(|seat| end.player(seat).lives));
    phone.wait(5000);
    assert!(!phone.description().animating);
    phone.screenshot("replay-end");
    phone.choose("Play");
    assert_eq!(round(&phone), 1);
}

#[test]
fn pause_holds_the_battle_and_speed_hurries_it() {
    let frames_in_round = |presses: usize| {
        let mut phone = watching(&sample_link());
        (0..presses).for_each(|_| phone.choose("Speed"));
        let mut frames = 0u32;
        while round(&phone) == 1 {
            phone.wait(250);
            frames += 1;
        }
        frames
    };
    let usual = frames_in_round(0);
    assert_eq!([frames_in_round(1), frames_in_round(2)], [usual.div_ceil(2), usual.div_ceil(4)]);

    let mut phone = watching(&sample_link());
    phone.choose("Pause");
    (0..usual).for_each(|_| phone.wait(250));
    assert!(round(&phone) == 1 && !phone.description().animating);
    phone.choose("Play");
    (0..usual).for_each(|_| phone.wait(250));
    assert_eq!(round(&phone), 2);
}

#[test]
fn any_round_is_reached_by_the_list_the_keys_or_the_timeline() {
    let (mut phone, end) = (watching(&sample_link()), sample_match());
    let last = end.round();
    phone.choose("Menu");
    phone.screenshot("replay-menu");
    phone.choose("Go to Round");
    phone.screenshot("replay-rounds");
    phone.choose(&format!("Round {last}"));
    let lives_before = end.history()[last as usize - 2].map(|report| report.lives);
    assert_eq!((round(&phone), &phone.standing()[..2]), (last, &lives_before[..]));
    (0..30).for_each(|_| phone.wait(200));
    phone.screenshot("replay");

    phone.choose("Previous");
    assert_eq!(round(&phone), last - 1);
    phone.press_all(&[Key::Down, Key::Down]);
    assert_eq!(round(&phone), 1);
    phone.tap(Point { x: 178, y: 276 });
    assert_eq!(round(&phone), last);
}

#[test]
fn a_round_looks_the_same_by_whatever_way_it_is_reached() {
    let record = Replay::read(SAMPLE).unwrap().record;
    let mut phone = watching(&sample_link());
    for round in [3, 1, 5, 4, 6, 2] {
        phone.choose_all(&["Menu", "Go to Round", &format!("Round {round}")]);
        let game = Match::replay_to(&record, round).unwrap();
        let purse = game.player(Seat::First).purse;
        assert_eq!(phone.standing()[2..], [purse.cash, purse.offence, purse.defence]);
        (0..4).for_each(|_| phone.wait(250));
    }
}

#[test]
fn either_side_can_be_watched() {
    let mut phone = watching(&sample_link());
    phone.choose("Previous");
    let [ours, theirs, ..] = phone.standing();
    phone.assert_shows("Defender: Host");
    let picture = phone.device.frame.pixels()[240 * 60..240 * 240].to_vec();
    phone.choose("Swap Fields");
    phone.assert_shows("Defender: Guest");
    assert_eq!(phone.standing()[..2], [theirs, ours]);
    assert!(phone.device.frame.pixels()[240 * 60..240 * 240] != picture);
}

#[test]
fn a_shared_link_opens_the_same_match_on_a_phone_with_no_server() {
    let mut own = lost_duel();
    own.choose_all(&["Menu", "Share Link"]);
    let Some(Effect::Share { url }) = own.effects.pop() else { panic!("nothing was shared") };
    own.send(Event::Shared(ShareResult::Copied));
    own.assert_shows("Link copied");

    let mut other = watching(url.strip_prefix("https://game.example/#").unwrap());
    assert_eq!(state(&other), state(&own));
    let [host, guest] = Replay::read(&url).unwrap().names.unwrap();
    other.assert_shows(&format!("Defender: {}", guest.as_str()));
    other.until(has_ended);
    other.assert_shows(&format!("Winner: {}", host.as_str()));
    assert!(!other.effects.iter().any(|effect| matches!(effect, Effect::Transport(_))));

    let mut other = phone(5);
    other.choose_all(&["Extras", "Replays", "Paste a Link"]);
    other.send(Event::Edited { text: format!("Look!\r\n{url}\r\n"), accepted: true });
    assert_eq!(state(&other), state(&own));
}

#[test]
fn a_saved_file_opens_again_even_after_notepad() {
    let mut own = lost_duel();
    own.choose_all(&["Menu", "Save as File"]);
    let Some(Effect::SaveFile { name, bytes }) = own.effects.pop() else { panic!("no file") };
    assert_eq!(name, format!("tower-battles-{}.txt", &state(&own)[6..12]));
    let windows = format!("\u{feff}{}", String::from_utf8_lossy(&bytes).replace('\n', "\r\n"));
    let utf_16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [bytes, windows.into_bytes(), utf_16] {
        let mut other = phone(5);
        other.choose_all(&["Extras", "Replays"]);
        other.screenshot("shelf-empty");
        other.choose("Open a File");
        assert!(matches!(other.effects.pop(), Some(Effect::OpenFile { .. })));
        other.send(Event::FileOpened(Ok(kit::File::new(&name, file))));
        assert_eq!(state(&other), state(&own));
    }
}

#[test]
fn a_link_or_a_file_that_cannot_be_opened_says_why() {
    let link = sample_link();
    let doctored = Replay { hash: 0, ..Replay::read(SAMPLE).unwrap() };
    for (text, why) in [
        (link[..link.len() / 2].into(), "The end of that replay is missing."),
        (link.replace("=2.", "=3."), "A newer version made that replay."),
        (link.to_lowercase().replacen(&link[9..13].to_lowercase(), &link[9..13], 1), "damaged"),
        (doctored.to_text(), "The moves in that replay break the rules."),
        (format!("{link} {}", doctored.to_text()), "That holds more than one replay."),
        ("replay=".into(), "The end of that replay is missing."),
    ] {
        let phone = watching(&text);
        assert_eq!(phone.screen(), "main");
        phone.assert_shows(why);
    }
    let mut phone = phone(5);
    phone.choose_all(&["Extras", "Replays"]);
    phone.send(Event::FileOpened(Err(FileProblem::TooLarge)));
    phone.assert_shows("That file is too large.");
    phone.send(Event::FileOpened(Ok(kit::File::new("photo", [0xff; 1000]))));
    phone.assert_shows("That is not a Tower Battles replay.");
}

#[test]
fn a_link_opened_during_a_match_leaves_the_match_as_it_was() {
    let mut phone = local("Single Player", "Easy", RICH);
    phone.build("Arrow Tower");
    let standing = phone.standing();
    phone.send(Event::Address(sample_link()));
    phone.choose_all(&["Menu", "Close Replay"]);
    assert_eq!((phone.screen(), phone.standing()), ("defence", standing));
}

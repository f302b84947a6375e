//! Seeing both fields, the summary, the result's review, Try From Here and Help.

use crate::layout::count;
use crate::support::{Pair, Phone, Player, RICH, SHORT, local, phone};
use kit::palette::{LIME, RED};
use kit::{Effect, Event, Key, Rect};
use towers::replay::{Against, Replay};
use towers::{
    Card, Command, Computer, Difficulty, Fork, Match, Mode, Race, Route, Rulebook, Seat, Settings,
    Setup,
};

/// 40 CSS pixels where the canvas is smallest in a window of 360×640.
const THUMB_PX: i32 = 30;

#[track_caller]
fn assert_fits_a_thumb(phone: &Phone) {
    for item in &phone.description().items {
        assert!(item.area.w.min(item.area.h) >= THUMB_PX, "{} on {}", item.label, phone.screen());
    }
}

/// The guest's wolves reach the host's fortress long before the host's orcs reach theirs.
fn race() -> Pair {
    let mut pair = Pair::playing(RICH);
    pair.host.buy("Orc", 3);
    pair.guest.buy("Wolf", 2);
    pair.both(Phone::send_army);
    pair.until(|phone| phone.screen() == "battle");
    pair
}

#[track_caller]
fn wait_for(pair: &mut Pair, done: impl Fn(&Pair) -> bool) {
    let happened = (0..1500).any(|_| {
        pair.wait(100);
        done(pair)
    });
    assert!(happened, "{}\n\n{}", pair.host.text(), pair.guest.text());
}

fn shows(phone: &Phone, text: &str) -> bool {
    phone.text().contains(text)
}

/// Easy against Normal, with both attacking in every round.
fn between_computers(rounds: u32) -> Match {
    let mut game = Match::new(Setup::new(Settings::default(), Mode::Duel, 5)).unwrap();
    while game.outcome().is_none() && game.round() <= rounds {
        for seat in Seat::ALL {
            let mut computer = Computer::new(Difficulty::ALL[seat.index()], 5);
            let plan =
                std::iter::repeat_with(|| computer.think(&game, seat, 1000)).flatten().next();
            plan.unwrap().into_iter().for_each(|command| game.apply(seat, command).unwrap());
        }
        fight(&mut game);
    }
    game
}

fn fight(game: &mut Match) {
    for seat in Seat::ALL {
        while game.is_running(seat) {
            game.tick(seat, &mut Vec::new());
        }
    }
    game.settle().unwrap();
}

fn open_replay(phone: &mut Phone, game: &Match) {
    let replay = Replay::new(game, Seat::First, Against::Person);
    phone.send(Event::Address(replay.to_text()));
    assert_eq!(phone.screen(), "replay");
}

fn go_to_round(phone: &mut Phone, round: u32) {
    phone.choose("Pause");
    (1..round).for_each(|_| phone.choose("Next"));
}

/// A phone that has taken the first seat of `game`, in the round that it has reached.
fn taken_over(game: &Match) -> Phone {
    let mut phone = phone(1);
    open_replay(&mut phone, game);
    go_to_round(&mut phone, game.round());
    phone.choose_all(&["Try From Here", "Take the Seat: Host"]);
    phone.skip_tutorial();
    phone
}

#[test]
fn the_miniature_moves_and_a_tap_or_a_key_swaps_the_fields() {
    let mut pair = race();
    let area = pair.host.item("Swap Fields").area;
    let miniature = |pair: &Pair| crate::layout::pixels(&pair.host, area);
    let before = miniature(&pair);
    (0..40).for_each(|_| pair.wait(100));
    assert_ne!(miniature(&pair), before);
    let host = &mut pair.host;
    assert_fits_a_thumb(host);
    host.assert_shows("Attackers left: 2");
    host.tap(area.centre());
    host.assert_shows("Your army attacks");
    host.assert_shows("Attackers left: 3");
    host.screenshot("watch");
    host.press(Key::Digit(0));
    host.assert_shows("Attackers left: 2");
}

#[test]
fn a_hit_on_the_field_that_is_not_shown_is_seen_heard_and_spoken() {
    let mut pair = race();
    pair.host.choose("Swap Fields");
    let edge = Rect { w: 2, ..pair.host.item("Swap Fields").area };
    assert_eq!(count(&pair.host, edge, RED) + count(&pair.guest, edge, LIME), 0);
    wait_for(&mut pair, |pair| pair.host.standing()[0] < 99);
    assert!(count(&pair.host, edge, RED) > 100);
    assert_eq!(pair.host.description().announcement, "Your fortress is hit. Lives: 98");
    assert!(pair.host.effects.iter().rev().take(3).any(|it| matches!(it, Effect::Vibrate { .. })));
    pair.host.screenshot("hit");
    wait_for(&mut pair, |pair| pair.guest.standing()[1] < 99);
    assert!(count(&pair.guest, edge, LIME) > 100);
}

#[test]
fn when_one_field_is_clear_the_other_is_shown_and_no_button_moves() {
    let mut pair = race();
    let places =
        |phone: &Phone| ["Menu", "Speed", "Skip", "Swap Fields"].map(|it| phone.item(it).area);
    let before = places(&pair.host);
    pair.guest.choose("Swap Fields");
    wait_for(&mut pair, |pair| {
        shows(&pair.host, "Your army attacks") && !shows(&pair.guest, "Your army attacks")
    });
    pair.both(|phone| phone.assert_shows("Attackers left: 3"));
    assert_eq!(places(&pair.host), before);
    assert_fits_a_thumb(&pair.host);
    pair.host.screenshot("watching");
}

#[test]
fn the_summary_lists_both_armies_and_what_got_in() {
    let mut pair = race();
    pair.finish_battle();
    pair.both(|phone| {
        phone.assert_shows("3 × Orc Lv 1, Entry 1 to destination 1: 3 got in");
        phone.assert_shows("2 × Wolf Lv 1, Entry 1 to destination 1: 2 got in");
        assert_fits_a_thumb(phone);
    });
    pair.host.assert_shows("Your army: Killed 0 · Got in 3");
    pair.guest.assert_shows("Their army: Killed 0 · Got in 3");
    pair.host.screenshot("summary-duel");
}

#[test]
fn falls_are_counted_apart_from_kills_in_the_battle_and_in_the_summary() {
    let mut pair = race();
    (0..20).for_each(|_| pair.wait(100));
    pair.guest.choose("Quake");
    wait_for(&mut pair, |pair| shows(&pair.guest, "Killed 0 · Quake took "));
    pair.finish_battle();
    let tally = |phone: &Phone, who: &str| {
        phone.description().lines.iter().find_map(|line| line.strip_prefix(who)).unwrap().to_owned()
    };
    assert!(tally(&pair.guest, "Their army: ").starts_with("Killed 0 · Quake took "));
    assert_eq!(tally(&pair.guest, "Their army: "), tally(&pair.host, "Your army: "));
}

#[test]
fn the_summarys_cash_adds_up_to_the_top_bars() {
    for rounds in [0, 1, 4] {
        let mut phone = taken_over(&between_computers(rounds));
        phone.build("Arrow Tower");
        phone.buy("Goblin", 2);
        phone.send_army();
        phone.finish_battle();
        let lines = &phone.description().lines;
        let first = lines.iter().position(|line| line.starts_with("Cash before")).unwrap();
        let last = lines.iter().position(|line| line.starts_with("Your cash now")).unwrap();
        let amount = |line: &String| {
            let (name, digits) = line.split_once('$').unwrap();
            digits.parse::<i64>().unwrap() * if name.ends_with('–') { -1 } else { 1 }
        };
        let sum: i64 = lines[first..last].iter().map(amount).sum();
        assert_eq!([sum, sum], [amount(&lines[last]), phone.standing()[2].into()]);
        phone.assert_shows("Round income +$");
        phone.assert_shows("Army –$");
        phone.screenshot(&format!("summary-{rounds}"));
    }
}

#[test]
fn the_summary_pages_through_a_long_army() {
    let settings = Settings { money: 1000, lives: 99, spend_balance: 100, ..Settings::default() };
    let mut game = Match::new(Setup::new(settings, Mode::Duel, 5)).unwrap();
    for race in [Race::Goblin, Race::Wolf] {
        for route in Route::ALL {
            game.apply(Seat::First, Command::Buy { race, count: 1, route }).unwrap();
        }
    }
    while game.offer().is_none() {
        Seat::ALL.into_iter().for_each(|seat| game.apply(seat, Command::Ready).unwrap());
        fight(&mut game);
    }
    let mut phone = taken_over(&game);
    phone.choose_all(&["Menu", "Repeat Last Army"]);
    phone.send_army();
    phone.finish_battle();
    assert_eq!(phone.item("More").value, "1/2");
    phone.screenshot("summary-long");
    let first_page = crate::layout::pixels(&phone, Rect::new(0, 36, 240, 46));
    phone.choose("More");
    assert_ne!(crate::layout::pixels(&phone, Rect::new(0, 36, 240, 46)), first_page);
    phone.choose("Opponent's towers");
    phone.screenshot("summary-towers");
    phone.choose("Report");
    assert_eq!(phone.item("More").value, "2/2");
}

#[test]
fn the_summary_names_the_card_that_each_player_took() {
    let mut pair = Pair::playing(RICH);
    pair.pass_to_round(2);
    pair.host.press(Key::Ok);
    let card = pair.host.item("Cards").value.clone();
    pair.play_round();
    pair.host.assert_shows(&format!("You: {card}\nThey: no card"));
    pair.guest.assert_shows(&format!("You: no card\nThey: {card}"));
}

#[test]
fn show_my_attack_plays_the_round_again_and_returns_to_the_summary() {
    let mut pair = race();
    pair.finish_battle();
    let (host, lives) = (&mut pair.host, 99);
    let standing = host.standing();
    host.choose("Show My Attack");
    assert_eq!((host.screen(), host.standing()[1]), ("my-attack", lives));
    (0..60).for_each(|_| host.wait(100));
    assert_fits_a_thumb(host);
    host.screenshot("my-attack");
    host.until(|phone| shows(phone, "Got in 3"));
    let back = host.item("Back").area.centre();
    host.until(|phone| phone.screen() == "summary");
    // It came too late for Back, and lands on Next Round.
    host.tap(back);
    assert_eq!((host.screen(), host.standing()), ("summary", standing));
}

#[test]
fn the_result_opens_the_last_rounds_summary() {
    let mut pair = Pair::playing(SHORT);
    pair.host.buy("Wolf", 2);
    pair.play_round();
    let host = &mut pair.host;
    host.press_all(&[Key::Up, Key::Up, Key::Ok]);
    assert_eq!(host.screen(), "last-round");
    host.assert_shows("2 × Wolf Lv 1, Entry 1 to destination 1: 2 got in");
    assert_fits_a_thumb(host);
    host.choose("Show My Attack");
    host.until(|phone| phone.screen() == "last-round");
    host.choose("Back");
    assert_eq!(host.screen(), "result");
}

#[test]
fn after_a_resignation_the_last_round_is_the_last_that_was_fought() {
    let mut phone = taken_over(&between_computers(3));
    phone.choose_all(&["Menu", "Exit", "Resign", "Last Round"]);
    phone.assert_shows("Round 3 is over");
    phone.screenshot("last-round-resigned");
    phone.press(Key::RightSoft);
    assert_eq!(phone.screen(), "result");
}

#[test]
fn the_result_has_charts_the_deciding_round_and_advice_that_can_be_tried() {
    let mut pair = Pair::playing(&[("Lives", 3), ("Offence/Defence Spend Balance", 100)]);
    for wolves in [1, 2] {
        pair.guest.buy("Wolf", wolves);
        pair.play_round();
        pair.both(|phone| {
            if phone.screen() == "summary" {
                phone.choose("Next Round");
            }
        });
    }
    pair.until(|phone| !shows(phone, "Looking for a better move"));
    pair.guest.assert_shows("Round 2 decided it: you lost 0♥, they 2♥");
    pair.guest.assert_shows("3 of yours got in, most often the Wolf (3).");
    let host = &mut pair.host;
    host.assert_shows("Lives by round, You: 3, 2, 0");
    host.assert_shows("Round 2 decided it: you lost 2♥, they 0♥");
    host.assert_shows("would have let in 0, not 2.");
    assert!(!host.description().animating);
    assert_fits_a_thumb(host);
    host.screenshot("result-duel");
    host.choose("Try Again");
    assert_eq!((host.screen(), host.data("round"), host.standing()[0]), ("defence", "2", 2));
}

#[test]
fn the_one_who_resigns_sees_the_result_and_shares_a_link_to_the_match() {
    let mut pair = Pair::playing(SHORT);
    let mut alone = taken_over(&between_computers(6));
    for phone in [&mut pair.host, &mut alone] {
        phone.choose_all(&["Menu", "Exit", "Resign"]);
        assert_eq!(phone.screen(), "result");
        phone.assert_shows("You resigned.");
    }
    pair.until(|phone| phone.screen() == "result");
    pair.guest.assert_shows("The opponent resigned.");
    alone.until(|phone| !phone.description().animating);
    alone.screenshot("result-resigned");

    for secure in [true, false] {
        alone.device.cx.env.platform.secure = secure;
        alone.effects.clear();
        alone.choose_all(&["Share", "The Replay"]);
        let url = alone.effects.iter().find_map(|effect| match effect {
            Effect::Share { url } if secure => Some(url),
            Effect::Copy { text } if !secure => Some(text),
            _ => None,
        });
        let shared = Replay::read(url.unwrap()).unwrap().play().unwrap();
        assert_eq!(shared.outcome().unwrap().winner, Some(Seat::Second));
    }
}

#[test]
fn try_from_here_takes_either_seat_in_any_round() {
    let game = between_computers(4);
    for (round, seat, name) in
        [(1, Seat::First, "Host"), (3, Seat::Second, "Guest"), (4, Seat::First, "Host")]
    {
        let mut phone = phone(1);
        open_replay(&mut phone, &game);
        go_to_round(&mut phone, round);
        phone.screenshot("replay-paused");
        phone.choose_all(&["Menu", "Try From Here", "Computer"]);
        assert_eq!(phone.item("Computer").value, "Hard");
        phone.screenshot("replay-try");
        phone.choose(&format!("Take the Seat: {name}"));
        phone.skip_tutorial();
        let reports = |seat: Seat| game.history()[round as usize - 1][seat.index()];
        let lives = |seat| reports(seat).lives + reports(seat).leaks;
        let expected = [lives(seat), lives(seat.other()), reports(seat).opening_cash];
        assert_eq!(phone.standing()[..3], expected);
        assert_eq!(phone.data("round"), round.to_string());
        phone.send_army();
        phone.finish_battle();
    }
}

#[test]
fn try_from_here_asks_before_it_replaces_an_unfinished_match() {
    let mut phone = local("Versus Computer", "Easy", &[]);
    phone.build("Cannon");
    let standing = phone.standing();
    phone.choose_all(&["Menu", "Exit", "Save for Later"]);
    open_replay(&mut phone, &between_computers(1));
    phone.choose_all(&["Menu", "Try From Here", "Take the Seat: Guest"]);
    assert_eq!(phone.screen(), "unfinished");
    phone.press(Key::RightSoft);
    assert_eq!(phone.screen(), "replay");
    phone.press(Key::RightSoft);
    phone.choose("Continue");
    assert_eq!(phone.standing(), standing);
}

#[test]
fn a_try_survives_a_reload_and_leaves_the_replay_and_the_best_result_alone() {
    let mut phone = local("Single Player", "Easy", &[("Lives", 1)]);
    phone.choose("Ready");
    phone.finish_battle();
    phone.until(|phone| !phone.description().animating);
    phone.screenshot("result-solo");
    phone.choose("Try Again");
    for tower in ["Arrow Tower", "Cannon"].repeat(3) {
        phone.build(tower);
    }
    phone.reload(towers_ui::TowerBattles::new);
    phone.choose("Ready");
    (0..60).for_each(|_| phone.wait(100));
    assert_fits_a_thumb(&phone);
    phone.screenshot("battle-solo");
    phone.finish_battle();
    phone.screenshot("summary-solo");
    assert_eq!(phone.screen(), "summary");
    phone.choose_all(&["Menu", "Exit", "Resign"]);
    assert!(!shows(&phone, "A new best!"));
    phone.choose_all(&["Main Menu", "Extras", "Replays"]);
    assert!(phone.find("Single Player").is_some() && phone.find("Practice").is_some());
}

#[test]
fn the_summary_names_a_waves_boss() {
    let settings = Settings { lives: 99, ..Settings::default() };
    let mut game = Match::new(Setup::new(settings, Mode::Solo(Difficulty::Easy), 1)).unwrap();
    while !game.wave().unwrap().rows().iter().any(|row| row.boss) {
        game.apply(Seat::First, Command::Ready).unwrap();
        fight(&mut game);
    }
    let mut phone = phone(1);
    phone.send(Event::Address(Replay::new(&game, Seat::First, Against::Waves).to_text()));
    go_to_round(&mut phone, game.round());
    phone.choose_all(&["Try From Here", "Take the Seat: Player"]);
    phone.skip_tutorial();
    phone.choose("Ready");
    phone.finish_battle();
    phone.assert_shows("(boss) Lv ");
}

/// The text of every page, from the first until they come round.
fn read_help(phone: &mut Phone, screenshots: &str) -> String {
    phone.choose("How to Play");
    let (first, mut all) = (phone.text(), String::new());
    for page in 0.. {
        all += &phone.text();
        phone.screenshot(&format!("{screenshots}-{page:02}"));
        phone.choose("Next");
        if phone.text() == first {
            break;
        }
    }
    all
}

#[test]
fn help_has_every_race_fork_and_card_with_the_rulebooks_numbers() {
    let mut phone = phone(1);
    phone.choose("Help");
    let (help, rules) = (read_help(&mut phone, "help"), Rulebook::latest());
    let names = Race::ALL.iter().map(|it| format!("{it:?}"));
    let names = names
        .chain(Fork::ALL.map(|it| format!("{it:?}")))
        .chain(Card::ALL.map(|it| format!("{it:?}")));
    for name in names {
        assert!(help.contains(&name.replace("IceA", "Ice A")), "{name}");
    }
    assert_eq!(help.matches("Answer with").count(), Race::COUNT);
    assert!(help.contains(&format!("Armour {}", rules.race(Race::Orc, 4).armour)));
    assert!(help.contains(&format!("a Goblin ${}", rules.race(Race::Goblin, 1).income)));
}

#[test]
fn help_in_a_match_of_the_first_rulebook_describes_that_rulebook() {
    let setup = Setup { rules: 1, ..Setup::new(Settings::default(), Mode::Duel, 1) };
    let mut phone = taken_over(&Match::new(setup).unwrap());
    phone.choose_all(&["Menu", "Help"]);
    let help = read_help(&mut phone, "old-help");
    let golem = Rulebook::version(1).unwrap().race(Race::Golem, 4);
    assert!(help.contains(&format!("Health {}", golem.health)));
    assert!(
        ["Shaman", "Ballista", "cards", "Armour"].iter().all(|new| !help.contains(new)),
        "{help}"
    );
}

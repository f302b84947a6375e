use crate::support::{Phone, Player, local, phone};
use kit::{Effect, Event, Extra, Install, Key, Keypad, Language};
use towers::{Race, Rulebook, TowerKind};

fn move_to(phone: &mut Phone, label: &str) {
    while phone.selected() != label {
        phone.press(Key::Down);
    }
}

#[test]
fn the_main_menu_leads_to_every_way_of_playing() {
    let mut phone = phone(1);
    assert_eq!(
        phone.labels(),
        ["New Game", "Challenges", "Settings", "Help", "Extras", "Install", "Quit"]
    );
    phone.screenshot("main");
    phone.press(Key::Ok);
    assert_eq!(phone.screen(), "new-game");
    assert_eq!(phone.labels()[..4], ["Host Game", "Join Game", "Single Player", "Versus Computer"]);
    phone.screenshot("new-game");
    for hint in
        ["Enter the code", "Hold your fortress", "Hard also builds", "A guided duel", "Every route"]
    {
        phone.press(Key::Down);
        phone.assert_shows(hint);
    }
    for tactics in [
        "lanes",
        "Switchbacks",
        "ring",
        "causeway",
        "trails",
        "straight",
        "loops",
        "Surprise",
        "middle",
    ] {
        phone.press(Key::Right);
        phone.assert_shows(tactics);
    }
    for (entry, screen) in
        [("Single Player", "single-player"), ("Versus Computer", "versus-computer")]
    {
        phone.choose(entry);
        assert_eq!(phone.screen(), screen);
        assert_eq!(phone.labels()[..3], ["Easy", "Normal", "Hard"]);
        phone.screenshot(screen);
        phone.press(Key::RightSoft);
    }
    phone.press(Key::RightSoft);
    assert_eq!(phone.screen(), "main");
}

#[test]
fn a_tap_chooses_the_item_under_it() {
    let mut phone = phone(1);
    phone.tap(phone.item("Settings").area.centre());
    assert_eq!(phone.screen(), "settings");
    phone.tap(phone.item("Back").area.centre());
    assert_eq!(phone.screen(), "main");
}

#[test]
fn quit_asks_to_close_and_otherwise_switches_the_screen_off() {
    let mut phone = phone(1);
    phone.choose("Quit");
    assert!(phone.effects.contains(&Effect::Quit));
    assert_eq!(phone.screen(), "off");
    phone.press(Key::Ok);
    assert_eq!(phone.screen(), "main");
}

#[test]
fn extras_are_fetched_when_chosen_and_a_failure_is_told() {
    let mut phone = phone(1);
    phone.choose("Extras");
    phone.screenshot("extras");
    phone.choose("Bot Killer");
    assert!(phone.effects.contains(&Effect::Load(Extra::Bots)));
    phone.send(Event::ExtraMissing);
    phone.assert_shows("could not be loaded");
}

#[test]
fn install_says_what_this_phone_needs() {
    for (install, secure, advice) in [
        (Install::Apple, true, "In Safari, tap Share"),
        (Install::Manual, true, "browser's menu"),
        (Install::Manual, false, "need HTTPS"),
    ] {
        let mut phone = phone(1);
        let platform = &mut phone.device.cx.env.platform;
        (platform.install, platform.secure) = (install, secure);
        phone.choose("Install");
        phone.assert_shows(advice);
    }
}

#[test]
fn settings_list_every_rule_and_end_with_back() {
    let mut phone = phone(1);
    phone.choose("Settings");
    let mut visited = Vec::new();
    while visited.last().is_none_or(|last| last != "Back") {
        assert!(visited.len() < 30, "{visited:?}");
        visited.push(phone.selected().to_string());
        phone.screenshot(&format!("settings-{}", (visited.len() - 1) / 11));
        phone.press(Key::Down);
    }
    assert_eq!(visited[..2], ["Sound", "Language"]);
    for name in [
        "Lives",
        "Offence/Defence Spend Balance",
        "Money",
        "Sale Refund",
        "Round Limit",
        "Round Income",
        "Army Time Limit",
        "Default Interval",
        "Crack Capacity",
        "Earthquakes",
    ] {
        assert!(visited.iter().any(|row| row == name), "{name}");
    }
    phone.press_all(&[Key::Up, Key::Ok]);
    assert_eq!(phone.screen(), "main");
}

#[test]
fn a_setting_is_stepped_or_typed_and_holds_for_the_next_match() {
    let mut phone = phone(1);
    phone.choose("Settings");
    move_to(&mut phone, "Lives");
    phone.press(Key::Right);
    assert_eq!(phone.item("Lives").value, "21");
    phone.press(Key::Ok);
    assert_eq!(phone.description().keypad, Keypad::Digits);
    phone.type_number(7);
    assert_eq!(phone.description().keypad, Keypad::Joystick);
    phone.choose_all(&["Back", "New Game", "Versus Computer", "Easy"]);
    assert_eq!(phone.standing()[..2], [7, 7]);
}

#[test]
fn a_setting_out_of_range_is_refused_with_the_range() {
    let mut phone = phone(1);
    phone.choose_all(&["Settings", "Offence/Defence Spend Balance"]);
    phone.type_number(54);
    phone.assert_shows("from 55 to 100");
    phone.press(Key::RightSoft);
    assert_eq!(phone.item("Offence/Defence Spend Balance").value, "70%");
}

#[test]
fn every_setting_fits_at_both_ends_of_its_range() {
    let mut phone = phone(1);
    phone.choose("Settings");
    move_to(&mut phone, "Lives");
    let first = [towers::Setting::Lives, towers::Setting::SpendBalance];
    let rest = towers::Setting::ALL.into_iter().filter(|setting| !first.contains(setting));
    for setting in first.into_iter().chain(rest) {
        let mut ends = Vec::new();
        for key in [Key::Left, Key::Right] {
            phone.checks_fit = false;
            let range = setting.range();
            phone.press_all(&vec![key; ((range.max - range.min) / range.step) as usize]);
            phone.checks_fit = true;
            phone.wait(0);
            ends.push(phone.text());
        }
        assert_ne!(ends[0], ends[1], "{setting:?}");
        phone.press(Key::Down);
    }
}

#[test]
fn the_language_is_chosen_in_settings_and_kept() {
    let mut phone = phone(1);
    phone.choose_all(&["Settings", "Language"]);
    let between = Language::all().skip(1).take_while(|language| language.code() != "fi");
    between.for_each(|_| phone.press(Key::Ok));
    assert_eq!(phone.description().title, "Asetukset");
    phone.device.cx.env.preferences.language = Language::default();
    phone.reload(towers_ui::TowerBattles::new);
    assert_eq!(phone.selected(), "Uusi peli");
}

#[test]
fn with_sound_off_nothing_is_played() {
    let is_heard = |phone: &mut Phone| {
        phone.effects.clear();
        phone.press(Key::Down);
        phone.effects.iter().any(|effect| matches!(effect, Effect::Sound(_)))
    };
    let mut phone = local("Single Player", "Easy", &[]);
    phone.choose_all(&["Menu", "Settings"]);
    assert!(is_heard(&mut phone));
    phone.choose("Sound");
    assert!(!is_heard(&mut phone));
}

#[test]
fn help_has_a_page_for_each_tower_and_race_with_the_rules_own_numbers() {
    let (mut phone, rules) = (phone(1), Rulebook::latest());
    phone.choose("Help");
    phone.screenshot("help");
    phone.choose("How to Play");
    phone.screenshot("help-rules");
    for (name, text) in [
        ("help-growth", "income"),
        ("help-bar", "Your cash."),
        ("help-controls", "On a keyboard"),
        ("help-duels", "three days"),
        ("help-quick-match", "stranger"),
        ("help-rivals", "nickname and crest"),
        ("help-spectators", "anyone to watch"),
    ] {
        phone.press(Key::Right);
        phone.assert_shows(text);
        phone.screenshot(name);
    }
    for kind in TowerKind::ALL {
        phone.press(Key::Right);
        phone.assert_shows(&format!("Lv 3: Damage {},", rules.tower(kind, 3).damage));
        phone.press(Key::Right);
        for stats in kind.forks().map(|fork| rules.fork(fork).unwrap()) {
            phone.assert_shows(&format!("Damage {},", stats.damage));
        }
    }
    phone.screenshot("help-tower");
    for race in Race::ALL {
        phone.press(Key::Right);
        phone.assert_shows(&format!("Lv 2: Health {},", rules.race(race, 2).health));
    }
    phone.screenshot("help-race");
}

#[test]
fn a_link_that_means_nothing_is_refused() {
    let mut phone = phone(1);
    phone.send(Event::Address("chess=e4".into()));
    phone.assert_shows("not one that the game knows");
}

#[test]
fn a_number_with_too_many_digits_is_refused_and_not_cut_down() {
    let mut phone = phone(1);
    phone.choose_all(&["Settings", "Lives"]);
    phone.type_number(10_505);
    phone.assert_shows("1 to 99");
    phone.type_number(7);
    assert_eq!(phone.item("Lives").value, "7");
}

#[test]
fn a_time_is_typed_in_the_seconds_that_its_row_shows() {
    use Key::{Digit, Letter};
    let mut phone = phone(1);
    phone.choose("Settings");
    for (keys, shown) in [
        (&[Digit(2)][..], "2.0 s"),
        (&[Digit(0), Digit(4)], "0.4 s"),
        (&[Digit(1), Digit(5)], "1.5 s"),
        (&[Digit(1), Letter('.'), Digit(2)], "1.2 s"),
        (&[Letter('.'), Digit(3)], "0.3 s"),
    ] {
        phone.choose("Default Interval");
        phone.press_all(&[keys, &[Key::Ok]].concat());
        assert_eq!(phone.item("Default Interval").value, shown);
    }
    phone.choose("Default Interval");
    phone.type_number(6);
    phone.assert_shows("from 0.1 s to 2.0 s");
}

#[test]
fn default_rules_asks_first() {
    let mut phone = phone(1);
    phone.set_rules(&[("Lives", 7)]);
    phone.choose_all(&["Settings", "Default Rules"]);
    phone.screenshot("default-rules");
    phone.press(Key::Ok);
    assert_eq!(phone.item("Lives").value, "7");
    phone.choose_all(&["Default Rules", "Restore Defaults"]);
    assert_eq!(phone.item("Lives").value, "20");
}

#[test]
fn no_row_of_the_main_menu_moves_when_an_update_comes_or_the_game_is_installed() {
    for install in [Install::Manual, Install::Installed] {
        let mut phone = phone(1);
        phone.device.cx.env.platform.install = install;
        phone.send(Event::Shown);
        phone.press(Key::Up);
        let before = phone.description().items.clone();
        let platform = &mut phone.device.cx.env.platform;
        (platform.install, platform.update_ready) = (Install::Installed, true);
        phone.wait(0);
        assert_eq!(phone.description().items[..before.len()], before);
        assert_eq!(phone.labels()[before.len()..], ["Update Game"]);
        phone.screenshot("main-update");
    }
}

#[test]
fn a_swipe_turns_the_pages_of_help() {
    let mut phone = phone(1);
    phone.choose_all(&["Help", "How to Play"]);
    let (first, middle) = (phone.text(), kit::Point::new(120, 150));
    phone.drag(middle, kit::Point::new(50, 150));
    assert_ne!(phone.text(), first);
    phone.drag(middle, kit::Point::new(120, 220));
    assert_eq!(phone.text(), first);
}

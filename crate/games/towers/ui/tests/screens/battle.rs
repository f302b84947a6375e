use crate::support::{Pair, Phone, Player, RICH, local};
use kit::Key::{self, Down, LeftSoft, RightSoft, Up};
use kit::Point;

/// The host's field is under a long attack, and has one tower.
fn besieged(rules: &[(&str, u32)]) -> Pair {
    let mut pair = Pair::playing(&[RICH, rules].concat());
    pair.host.build("Arrow Tower");
    pair.host.buy("Orc", 5);
    pair.guest.buy("Orc", 10);
    pair.both(Phone::send_army);
    pair.until(|phone| phone.screen() == "battle");
    (0..2).for_each(|_| pair.wait(200));
    pair
}

fn moves(phone: &mut Phone) -> bool {
    let field = |phone: &Phone| phone.device.frame.pixels()[240 * 40..240 * 261].to_vec();
    phone.wait(2000);
    let before = field(phone);
    (0..10).for_each(|_| phone.wait(100));
    field(phone) != before
}

#[test]
fn one_key_opens_the_tower_list_and_the_field_waits_until_the_tower_is_placed() {
    let phone = &mut besieged(&[]).host;
    assert!(moves(phone));
    let spent = phone.standing()[4];
    phone.press(Down);
    assert!(!moves(phone) && !phone.description().animating);
    phone.screenshot("battle-build");
    phone.press_all(&[Key::Ok; 3]);
    assert!(phone.standing()[4] > spent);
    assert!(moves(phone));
}

#[test]
fn one_key_picks_a_tower_to_upgrade_and_its_damage_is_shown() {
    let phone = &mut besieged(&[]).host;
    (0..150).for_each(|_| phone.wait(100));
    phone.screenshot("battle");
    let spent = phone.standing()[4];
    phone.press_all(&[Up, Key::Ok, Key::Ok]);
    phone.assert_shows("Damage dealt: ");
    phone.assert_shows(" this round)");
    assert!(!phone.text().contains("Damage dealt: 0 "));
    phone.press(Key::Ok);
    assert!(phone.standing()[4] > spent && phone.find("Quake").is_some());
}

#[test]
fn the_earthquake_shakes_the_screen_until_none_is_left() {
    let phone = &mut besieged(&[("Earthquakes", 1)]).host;
    phone.press(LeftSoft);
    phone.wait(50);
    assert_ne!(phone.description().shake, Point::default());
    phone.press(LeftSoft);
    phone.assert_shows("You have no earthquakes left.");
}

#[test]
fn reduced_motion_keeps_the_screen_still() {
    let phone = &mut besieged(&[]).host;
    phone.device.cx.env.platform.reduced_motion = true;
    phone.press(LeftSoft);
    phone.wait(50);
    assert_eq!(phone.item("Quake").value, "1 left");
    assert_eq!(phone.description().shake, Point::default());
}

#[test]
fn each_speed_halves_the_time_of_a_battle() {
    let frames = [0, 1, 2].map(|presses| {
        let mut phone = local("Single Player", "Easy", &[]);
        phone.choose("Ready");
        (0..presses).for_each(|_| phone.choose("Speed"));
        let start = phone.device.cx.now();
        phone.until(|phone| phone.text().contains("Attackers left: 0"));
        (phone.device.cx.now() - start) / 100
    });
    assert!(frames[0].abs_diff(2 * frames[1]) <= 2, "{frames:?}");
    assert!(frames[1].abs_diff(2 * frames[2]) <= 2, "{frames:?}");
}

#[test]
fn the_pause_timer_lets_the_battle_go_on_under_a_menu() {
    let phone = &mut besieged(&[("Pause Timer", 5)]).host;
    phone.press(Down);
    phone.assert_shows("Paused 5 s");
    assert!(!moves(phone));
    phone.until(|phone| phone.text().contains("No pause left"));
    assert!(moves(phone));
}

#[test]
fn building_and_quaking_at_different_speeds_ends_in_one_summary() {
    let mut pair = besieged(&[]);
    pair.host.choose_all(&["Speed", "Speed"]);
    for keys in [&[LeftSoft][..], &[Down, Key::Ok, Key::Ok, Key::Ok], &[RightSoft, RightSoft]] {
        (0..15).for_each(|_| pair.wait(100));
        pair.both(|phone| phone.press_all(keys));
    }
    pair.finish_battle();
    let line = |phone: &Phone, who: &str| {
        phone.description().lines.iter().find_map(|line| line.strip_prefix(who)).unwrap().to_owned()
    };
    assert_eq!(line(&pair.host, "Your army: "), line(&pair.guest, "Their army: "));
    assert_eq!(line(&pair.guest, "Your army: "), line(&pair.host, "Their army: "));
    assert!(line(&pair.guest, "Their army: ").contains("Quake took "));
}

#[test]
fn the_hint_offers_an_upgrade_only_over_the_players_own_towers() {
    let phone = &mut besieged(&[]).host;
    phone.tap_item("Swap Fields");
    phone.assert_shows("Tap the small field for your towers.");
    phone.tap_item("Swap Fields");
    phone.assert_shows("Tap a tower to upgrade it.");
}

#[test]
fn a_screen_reader_hears_what_the_defender_does() {
    let phone = &mut besieged(&[]).host;
    for (keys, news) in [
        (&[Down, Key::Ok, Key::Ok, Key::Ok][..], "Built: Arrow Tower"),
        (&[Up, Key::Ok, Key::Ok, Key::Ok], "Arrow Tower Lv 2"),
        (&[LeftSoft], "Quake: 1 left"),
    ] {
        phone.wait(500);
        phone.press_all(keys);
        phone.wait(100);
        assert!(phone.find("Skip").is_some());
        assert!(phone.description().announcement.contains(news), "{}", phone.text());
    }
}

#[test]
fn skip_is_gone_well_before_another_button_takes_its_place() {
    for (lives, next) in [(99, "summary"), (1, "result")] {
        let mut phone = local("Single Player", "Easy", &[("Lives", lives)]);
        phone.choose_all(&["Ready", "Skip"]);
        let skip = phone.item("Skip").area.centre();
        phone.until(|phone| phone.find("Skip").is_none());
        phone.screenshot("battle-over");
        for _ in 0..7 {
            phone.wait(100);
            phone.tap(skip);
            assert_eq!(phone.screen(), "battle");
        }
        phone.wait(100);
        assert_eq!(phone.screen(), next);
    }
}

#[test]
fn a_late_press_for_build_or_quake_does_not_open_what_has_taken_its_place() {
    for late in ["Build", "Quake", "the soft key"] {
        let mut pair = Pair::playing(RICH);
        pair.host.buy("Orc", 3);
        pair.guest.buy("Wolf", 1);
        pair.both(Phone::send_army);
        let host = &mut pair.host;
        let place = host.find(late).map(|item| item.area.centre());
        host.until(|phone| phone.find("Emote").is_some());
        let labels = host.labels().join(" ");
        host.effects.clear();
        match place {
            Some(place) => host.tap_again(place),
            None => host.press_again(LeftSoft),
        }
        assert_eq!(host.labels().join(" "), labels, "{late}");
        assert!(
            !host.effects.iter().any(|effect| matches!(effect, kit::Effect::Load(_))),
            "{late}"
        );
    }
}

#[test]
fn the_buttons_work_from_the_moment_that_the_players_own_field_is_clear() {
    let mut pair = Pair::playing(RICH);
    pair.host.buy("Orc", 3);
    pair.guest.buy("Wolf", 1);
    pair.both(Phone::send_army);
    pair.host.until(|phone| phone.text().contains("Attackers left: 0"));
    pair.host.tap_item("Menu");
    (0..10).for_each(|_| pair.wait(100));
    assert_eq!(pair.host.screen(), "menu");
}

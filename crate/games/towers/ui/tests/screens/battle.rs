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
    pair.wait(200);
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

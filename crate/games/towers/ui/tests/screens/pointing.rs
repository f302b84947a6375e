//! Planning with a finger or a mouse.

use crate::defence::free_cells;
use crate::layout::count;
use crate::support::{Pair, Phone, Player, RICH, below, local};
use kit::{Button, Key, Phase, Point, Pointer, palette};
use towers::{Cell, LEVELS, MapKind, Race, Route, Rulebook, TowerKind};
use towers_art::{FIELD, cell_area};

fn planning() -> Phone {
    local("Versus Computer", "Easy", RICH)
}

fn site(n: usize) -> Cell {
    free_cells().skip(60).step_by(3).nth(n).unwrap()
}

fn price(kind: TowerKind, level: u8) -> u32 {
    Rulebook::latest().tower(kind, level).price
}

fn buying(race: &str) -> Phone {
    let mut phone = planning();
    phone.tap_item("Offence");
    phone.tap_item(race);
    phone
}

fn number(phone: &Phone, label: &str) -> u32 {
    phone.item(label).value.parse().unwrap()
}

#[test]
fn a_dragged_tower_hangs_above_the_finger_with_its_figures_and_is_paid_for_when_dropped() {
    let (mut phone, cell) = (planning(), site(0));
    let stats = Rulebook::latest().tower(TowerKind::Cannon, 1);
    assert_eq!(phone.item("Cannon").value, format!("${}", stats.price));
    phone.touch(Phase::Down, phone.item("Cannon").area.centre());
    phone.touch(Phase::Move, below(cell));
    phone.screenshot("drag");
    assert!(phone.selected().starts_with(&format!("Column {}, row {}", cell.x + 1, cell.y + 1)));
    phone.assert_shows(&format!("Damage {}, Range", stats.damage));
    let rim = cell_area(cell).centre();
    assert_eq!(
        count(&phone, kit::Rect::new(rim.x, rim.y - stats.range as i32, 1, 1), palette::WHITE),
        1
    );
    assert_eq!(phone.standing()[4], 0);
    phone.touch(Phase::Up, below(cell));
    phone.assert_shows("Built: Cannon");
    assert_eq!(phone.standing()[4], stats.price);
    phone.screenshot("dropped");
}

#[test]
fn a_drop_on_a_bad_cell_or_back_on_the_bar_costs_nothing() {
    let mut phone = planning();
    phone.drag_tower("Flak", site(0));
    let before = phone.standing();
    let map = towers::Map::built_in(MapKind::Meadow);
    let road = map.path(Route::ALL[0]).cells().nth(12).unwrap();
    for (cell, why) in
        [(road, "on the road"), (site(0), "a tower there"), (map.fortress(), "on the fortress")]
    {
        phone.drag_tower("Cannon", cell);
        phone.assert_shows(why);
    }
    phone.drag(phone.item("Cannon").area.centre(), phone.item("Sniper").area.centre());
    phone.touch(Phase::Down, phone.item("Cannon").area.centre());
    phone.touch(Phase::Move, below(site(1)));
    phone.touch(Phase::Cancel, below(site(1)));
    assert_eq!(phone.standing(), before);
}

#[test]
fn a_tower_can_be_dragged_to_each_corner_of_the_field() {
    let mut phone = planning();
    for (x, y) in [(0, 0), (13, 0), (0, 13), (13, 13)] {
        phone.drag_tower("Arrow Tower", Cell::new(x, y));
    }
    assert_eq!(phone.standing()[4], 4 * price(TowerKind::Arrow, 1));
}

#[test]
fn a_finger_never_sees_the_regions() {
    let mut phone = planning();
    phone.drag_tower("Arrow Tower", site(0));
    let corner = cell_area(Cell::new(0, 12));
    let grass = count(&phone, corner, palette::GRASS);
    for tool in ["Cannon", "Upgrade", "Sell"] {
        phone.tap_item(tool);
        assert!(!phone.text().contains("egion") && count(&phone, corner, palette::GRASS) == grass);
    }
    phone.press(Key::Left);
    phone.assert_shows("Region");
    assert_ne!(count(&phone, corner, palette::GRASS), grass);
}

#[test]
fn a_new_tower_gets_no_red_cross() {
    let mut phone = planning();
    phone.choose("Flak");
    phone.press_all(&[Key::Ok; 2]);
    let cursor = phone.description().selected().unwrap().area.inset(-2, -2);
    assert_eq!(count(&phone, cursor, palette::RED), 0);
    phone.screenshot("built-by-keys");
}

#[test]
fn a_tap_on_a_tower_offers_upgrade_targeting_and_sale_with_their_prices() {
    let mut phone = planning();
    phone.drag_tower("Cannon", site(0));
    phone.tap_cell(site(0));
    phone.screenshot("inspector");
    let spent = price(TowerKind::Cannon, 1) + price(TowerKind::Cannon, 2);
    assert_eq!(phone.item("Upgrade").value, format!("${}", price(TowerKind::Cannon, 2)));
    phone.tap_item("Target");
    assert_eq!(phone.item("Target").value, "Last");
    phone.tap_item("Upgrade");
    assert_eq!(phone.standing()[4], spent);
    phone.tap_cell(site(0));
    assert_eq!(phone.item("Sell").value, format!("${}", spent * 3 / 4));
    phone.tap_item("Sell");
    assert_eq!(phone.standing()[4], spent - spent * 3 / 4);
}

#[test]
fn each_tower_shows_both_forks_and_takes_either_also_in_battle() {
    let rules = Rulebook::latest();
    let mut pair = Pair::playing(&[RICH, &[("Money", 30_000)]].concat());
    pair.pass_to_round(rules.tower_level_opens(LEVELS));
    let names = ["Arrow Tower", "Cannon", "Flak", "Frost Tower", "Sniper", "Tesla Coil"];
    for (n, name) in names.repeat(2).into_iter().enumerate() {
        pair.host.drag_tower(name, site(n));
        for _ in 2..LEVELS {
            pair.host.tap_cell(site(n));
            pair.host.tap_item("Upgrade");
            pair.host.hover(cell_area(site(n)).centre());
        }
    }
    for side in [0, 1] {
        for (n, kind) in TowerKind::ALL.into_iter().enumerate() {
            let (phone, fork) = (&mut pair.host, kind.forks()[side]);
            let (name, spent) = (format!("{fork:?}"), phone.standing()[4]);
            phone.tap_cell(site(6 * side + n));
            phone.screenshot(&format!("fork-{side}-{n}"));
            let lower = |fork| {
                let (old, new) = (rules.tower(kind, LEVELS - 1), rules.fork(fork).unwrap());
                new.damage < old.damage
                    || new.range < old.range
                    || (1..old.blast).contains(&new.blast)
                    || new.shots_per_minute() < old.shots_per_minute()
            };
            let windows = &phone.description().overlays;
            let is_red = windows.iter().any(|&(area, _)| count(phone, area, palette::ROSE) > 0);
            assert_eq!(is_red, kind.forks().into_iter().any(lower), "{kind:?}");
            phone.tap_item(&name);
            assert_eq!(phone.standing()[4] - spent, rules.fork(fork).unwrap().price);
            phone.tap_cell(site(6 * side + n));
            phone.assert_shows(&format!("{name} Lv {LEVELS}"));
            phone.screenshot(&format!("fork-taken-{side}"));
            phone.tap_item("Back");
            phone.hover(cell_area(site(6 * side + n)).centre());
            assert!(side == 1 || phone.text().contains(&format!("{name} Lv {LEVELS}")));
        }
        if side == 0 {
            pair.guest.buy("Orc", 1);
            pair.both(Phone::send_army);
            pair.until(|phone| phone.screen() == "battle" || phone.screen() == "waiting");
        }
    }
}

#[test]
fn undo_and_repeat_are_on_the_bar() {
    let mut pair = Pair::playing(RICH);
    let start = pair.host.standing();
    pair.host.drag_tower("Cannon", site(0));
    pair.host.tap_item("Offence");
    pair.host.tap_item("Undo");
    pair.host.assert_shows("Undone: Cannon");
    assert_eq!(pair.host.standing(), start);
    pair.host.buy("Wolf", 2);
    let cost = pair.host.standing()[3];
    pair.pass_to_round(2);
    pair.host.tap_item("Offence");
    assert_eq!(pair.host.item("Repeat").value, format!("${cost}"));
    pair.host.screenshot("offence-round-2");
    pair.host.tap_item("Repeat");
    assert_eq!(pair.host.standing()[3], 2 * cost);
}

#[test]
fn the_amount_grows_by_five_to_the_most_and_by_a_held_arrow_that_stops_there() {
    let mut phone = buying("Goblin");
    let most = number(&phone, "Max");
    for expected in [5, 10] {
        phone.tap_item("+5");
        assert_eq!(number(&phone, "Amount"), most.min(expected));
    }
    for (arrow, end) in [("Amount: less", 1), ("Amount: more", most)] {
        phone.touch(Phase::Down, phone.item(arrow).area.centre());
        (0..60).for_each(|_| phone.wait(100));
        phone.touch(Phase::Up, phone.item(arrow).area.centre());
        assert_eq!(number(&phone, "Amount"), end);
    }
    phone.tap_item("Amount: less");
    phone.tap_item("Max");
    phone.tap_item("Purchase");
    phone.assert_shows(&format!("Bought {most} × Goblin"));
}

#[test]
fn every_route_is_chosen_on_a_map_that_nothing_covers() {
    let mut phone = buying("Goblin");
    let is_clear = |area: kit::Rect| area.intersection(FIELD.inset(0, 1)).h == 0;
    assert!(phone.description().overlays.is_empty());
    assert!(phone.description().items.iter().all(|item| is_clear(item.area)));
    let map = towers::Map::built_in(MapKind::Meadow);
    for route in Route::ALL.into_iter().rev() {
        phone.tap_cell(map.entries()[usize::from(route.entry)]);
        phone.tap_cell(map.plan().gates()[usize::from(route.destination)]);
        let shown = [number(&phone, "Entry"), number(&phone, "Destination")];
        assert_eq!(shown, [route.entry, route.destination].map(|end| u32::from(end) + 1));
    }
}

#[test]
fn a_race_upgrade_shows_its_price_and_effect_before_a_second_tap_pays() {
    let mut pair = Pair::playing(RICH);
    let rules = Rulebook::latest();
    pair.pass_to_round(rules.race_opens(Race::Orc, 2));
    let (phone, price) = (&mut pair.host, rules.race(Race::Orc, 2).upgrade_price);
    ["Offence", "Orc", "Upgrade"].into_iter().for_each(|label| phone.tap_item(label));
    phone.assert_shows(&format!("Lv 2: ${price}\nHealth "));
    phone.screenshot("race-upgrade-by-finger");
    assert_eq!(phone.standing()[3], 0);
    phone.tap_item("Upgrade");
    assert_eq!(phone.standing()[3], price);
}

#[test]
fn an_enemy_tower_shows_its_level_and_a_route_its_gold_and_the_towers_that_cover_it() {
    let mut pair = Pair::playing(RICH);
    let (near, far) = (Cell::new(3, 1), Cell::new(10, 1));
    for (tower, cell) in [
        ("Cannon", near),
        ("Flak", Cell::new(1, 1)),
        ("Arrow Tower", far),
        ("Tesla Coil", Cell::new(12, 1)),
    ] {
        pair.guest.drag_tower(tower, cell);
    }
    pair.pass_to_round(2);
    let phone = &mut pair.host;
    phone.tap_item("Offence");
    phone.tap_cell(near);
    assert!(phone.description().announcement.starts_with("Cannon Lv 1, Damage"));
    phone.screenshot("scout");
    phone.tap_item("Goblin");
    // Flak cannot shoot at a walker.
    phone.assert_shows(", towers 1");
    phone.tap_item("Entry");
    phone.assert_shows(", towers 2");
    phone.screenshot("route");

    phone.choose_all(&["Back", "Menu", "Opponent's Defence"]);
    phone.press(Key::Right);
    assert!(phone.description().announcement.starts_with("Cannon Lv 1"));
    phone.screenshot("enemy-defence-by-keys");
}

#[test]
fn a_mouse_previews_by_hovering_and_has_number_keys_and_undo() {
    let mut phone = planning();
    phone.hover(phone.item("Sniper").area.centre());
    phone.assert_shows(&format!(
        "Damage {},",
        Rulebook::latest().tower(TowerKind::Sniper, 1).damage
    ));
    phone.screenshot("hover");
    phone.press(Key::Digit(2));
    let at = cell_area(site(0)).centre();
    phone.hover(at);
    assert!(!phone.text().contains("Region"));
    phone.click(Pointer::new(at, Button::Left));
    assert_eq!(phone.standing()[4], price(TowerKind::Cannon, 1));
    phone.press(Key::Undo);
    assert_eq!(phone.standing()[4], 0);
    phone.press(Key::LeftSoft);
    phone.hover(phone.item("Orc").area.centre());
    phone.assert_shows("Orc Lv 1");
    phone.press(Key::Digit(2));
    phone.assert_shows("Wolf Lv 1");
    assert_eq!(phone.selected(), "Amount");
}

#[test]
fn the_army_list_scrolls_by_swipe_and_wheel() {
    let mut phone = planning();
    phone.tap_item("Offence");
    for race in ["Goblin", "Wolf", "Orc"] {
        for labels in [&[race, "Purchase"][..], &[race, "Entry", "Purchase"]] {
            labels.iter().for_each(|label| phone.tap_item(label));
        }
    }
    phone.tap_item("Send Army");
    let in_view = |phone: &Phone| {
        let rows = phone.description().items.iter().filter(|item| item.label.contains('×'));
        rows.map(|row| row.area.h > 0).collect::<Vec<_>>()
    };
    assert_eq!(in_view(&phone), [true, true, true, true, false, false]);
    phone.drag(Point::new(100, 150), Point::new(100, 60));
    assert_eq!(in_view(&phone), [false, false, true, true, true, true]);
    phone.screenshot("army-scrolled");
    phone.point(Phase::Wheel(Point::new(0, -32)), Pointer::new(Point::new(100, 100), Button::Left));
    assert_eq!(in_view(&phone), [false, true, true, true, true, false]);
}

#[test]
fn wait_stops_at_zero_and_one_undo_takes_back_a_held_arrow() {
    let mut phone = planning();
    phone.buy("Goblin", 2);
    phone.choose("Send Army");
    for label in ["Wait", "Wait: less", "Wait: less"] {
        phone.tap_item(label);
        assert_eq!(phone.item("Wait").value, "0.0 s");
    }
    phone.touch(Phase::Down, phone.item("Wait: more").area.centre());
    (0..13).for_each(|_| phone.wait(100));
    phone.touch(Phase::Up, phone.item("Wait: more").area.centre());
    assert_eq!(phone.item("Wait").value, "1.0 s");
    phone.press(Key::Undo);
    assert_eq!(phone.item("Wait").value, "0.0 s");
}

#[test]
fn with_every_race_open_each_planning_control_is_thirty_pixels_a_side() {
    let rules = Rulebook::latest();
    let mut pair = Pair::playing(RICH);
    pair.host.drag_tower("Cannon", site(0));
    pair.pass_to_round(Race::ALL.map(|race| rules.race_opens(race, 1)).into_iter().max().unwrap());
    let phone = &mut pair.host;
    let check = |phone: &Phone| {
        for item in &phone.description().items {
            let square = kit::Rect { w: 30, h: 30, ..item.area };
            let corners = [(0, 0), (29, 0), (0, 29), (29, 29)]
                .map(|(x, y)| Point::new(square.x + x, square.y + y));
            assert!(
                corners.iter().all(|&at| phone.description().item_at(at) == Some(item)),
                "{item:?}"
            );
        }
    };
    phone.tap_item("Arrow Tower");
    check(phone);
    phone.tap_cell(site(0));
    check(phone);
    for label in ["Back", "Offence", "Sapper", "Purchase", "Send Army"] {
        phone.tap_item(label);
        phone.screenshot(&format!("late-{label}"));
        check(phone);
    }
}

#[test]
fn late_in_a_match_every_race_rises_to_the_top_and_its_figures_fit() {
    let mut pair = Pair::playing(&[RICH, &[("Money", 50_000)]].concat());
    pair.pass_to_round(30);
    let phone = &mut pair.host;
    phone.choose("Offence");
    for name in Race::ALL.map(|race| format!("{race:?}")) {
        for _ in 0..LEVELS {
            phone.choose_all(&[&name, "Max", "Upgrade", "Upgrade"]);
        }
        phone.assert_shows("already at its highest level");
        phone.choose("Back");
        phone.assert_shows(&format!("{name} Lv {LEVELS}"));
    }
    phone.screenshot("late-races");
}

#[test]
fn a_route_shows_the_gold_that_its_attackers_then_bring_home() {
    let mut pair = Pair::playing(RICH);
    let phone = &mut pair.host;
    ["Offence", "Wolf", "Destination"].into_iter().for_each(|label| phone.tap_item(label));
    let text = phone.text();
    let gold: u32 =
        text.split_once("gold $").unwrap().1.split(',').next().unwrap().parse().unwrap();
    phone.tap_item("Purchase");
    let text = phone.text();
    let income: u32 =
        text.split_once("Income $").unwrap().1.split(' ').next().unwrap().parse().unwrap();
    let cash = phone.standing()[2];
    pair.pass_to_round(2);
    assert!(gold > 0);
    assert_eq!(pair.host.standing()[2], cash + gold + income);
}

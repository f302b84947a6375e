use crate::support::{Phone, Player, RICH, local};
use kit::Key::{self, Down, Left, LeftSoft, Right, RightSoft, Up};
use towers::{Cell, MapKind, Rulebook, TowerKind};

fn planning(rules: &[(&str, u32)]) -> Phone {
    local("Versus Computer", "Easy", rules)
}

fn price(level: u8) -> u32 {
    Rulebook::latest().tower(TowerKind::Arrow, level).price
}

pub fn free_cells() -> impl Iterator<Item = Cell> {
    Cell::all().filter(|&cell| towers::Map::built_in(MapKind::Meadow).is_buildable(cell))
}

fn place(phone: &Phone) -> &str {
    phone.selected().split(':').next().unwrap()
}

#[test]
fn the_bar_has_menu_upgrade_and_sell_and_then_the_towers_with_their_numbers() {
    let mut phone = planning(&[]);
    phone.screenshot("defence");
    phone.press_all(&[Left; 3]);
    for name in ["Menu", "Upgrade", "Sell"] {
        assert_eq!(phone.selected(), name);
        phone.press(Right);
    }
    for kind in TowerKind::ALL {
        let stats = Rulebook::latest().tower(kind, 1);
        phone.assert_shows(&format!("Damage {}, Range ", stats.damage));
        phone.assert_shows(&format!("Shots/min {}", stats.shots_per_minute()));
        phone.assert_shows(match stats.reach {
            towers::Reach::Ground => "Ground\n",
            towers::Reach::Air => "Air\n",
            towers::Reach::Both => "Ground+air\n",
        });
        phone.press(Right);
    }
    for name in ["Offence", "Undo", "Menu"] {
        assert_eq!(phone.selected(), name);
        phone.press(Right);
    }
}

#[test]
fn the_nine_regions_are_five_four_and_five_cells_a_side() {
    let mut phone = planning(&[]);
    phone.press(Key::Ok);
    assert_eq!(phone.selected(), "Region 5 of 9");
    phone.screenshot("regions");
    phone.press_all(&[Up, Left]);
    for (region, first, last) in [(1, 1, 5), (5, 6, 9), (9, 10, 14)] {
        assert_eq!(phone.selected(), format!("Region {region} of 9"));
        phone.press(Key::Ok);
        phone.press_all(&[Up, Left].repeat(6));
        assert_eq!(place(&phone), format!("Column {first}, row {first}"));
        phone.press_all(&[Down, Right].repeat(6));
        assert_eq!(place(&phone), format!("Column {last}, row {last}"));
        phone.press_all(&[RightSoft, Down, Right]);
    }
}

#[test]
fn a_tower_is_paid_for_on_placing_so_cancelling_costs_nothing() {
    let mut phone = planning(&[]);
    let before = phone.standing();
    phone.press_all(&[Key::Ok, Key::Ok]);
    phone.screenshot("placing");
    phone.press_all(&[RightSoft, RightSoft]);
    assert_eq!((phone.selected(), phone.standing()), ("Arrow Tower", before));
    phone.press_all(&[Key::Ok; 3]);
    assert_eq!(phone.standing()[2..], [before[2] - price(1), 0, price(1)]);
}

#[test]
fn a_tower_that_cannot_be_had_is_refused_before_choosing_a_place() {
    for (rules, why) in [
        (&[("Money", 100)][..], "Not enough money"),
        (&[("Money", 150), ("Offence/Defence Spend Balance", 55)], "Spend balance: only $82 more"),
    ] {
        let mut phone = planning(rules);
        phone.choose("Tesla Coil");
        phone.assert_shows(why);
        assert_eq!(phone.selected(), "Tesla Coil");
    }
}

#[test]
fn a_first_tap_moves_the_cursor_and_only_a_second_builds() {
    let mut phone = planning(&[]);
    let [here, there] = [30, 31].map(|n| free_cells().nth(n).unwrap());
    phone.tap_cell(here);
    phone.tap_cell(there);
    assert_eq!(place(&phone), format!("Column {}, row {}", there.x + 1, there.y + 1));
    assert_eq!(phone.standing()[4], 0);
    phone.tap_cell(there);
    assert_eq!(phone.standing()[4], price(1));
    phone.tap_cell(there);
    phone.assert_shows("Now: Lv 1");
    assert_eq!(phone.standing()[4], price(1));
}

#[test]
fn the_road_is_refused_in_words() {
    let mut phone = planning(&[]);
    let map = towers::Map::built_in(MapKind::Meadow);
    let road = Cell::all().find(|&cell| map.is_road(cell)).unwrap();
    phone.tap_cell(road);
    phone.tap_cell(road);
    phone.assert_shows("A tower cannot stand on the road.");
    phone.screenshot("refusal");
}

#[test]
fn upgrade_shows_the_tower_now_and_upgraded_until_it_can_go_no_higher() {
    let mut phone = local("Versus Computer", "Easy", &[]);
    phone.pass_to_round(Rulebook::latest().tower_level_opens(towers::LEVELS - 1));
    phone.build("Arrow Tower");
    phone.choose("Upgrade");
    phone.press(Key::Ok);
    for level in 1..towers::LEVELS - 1 {
        phone.press(Key::Ok);
        phone.assert_shows(&format!("Now: Lv {level}"));
        phone.assert_shows(&format!("Lv {}: ${}", level + 1, price(level + 1)));
        phone.screenshot("update");
        phone.press(Key::Ok);
    }
    assert_eq!(phone.standing()[4], (1..towers::LEVELS).map(price).sum());
    phone.press_all(&[Key::Ok, Key::Ok]);
    phone.assert_shows("opens in round");
}

#[test]
fn every_tower_is_given_each_targeting_in_turn() {
    let mut phone = planning(RICH);
    for tower in ["Arrow Tower", "Cannon", "Flak", "Frost Tower", "Sniper", "Tesla Coil"] {
        phone.build(tower);
        phone.choose("Upgrade");
        phone.press_all(&[Key::Ok, Key::Ok]);
        for targeting in ["Last", "Strongest", "Nearest", "First"] {
            phone.press(LeftSoft);
            assert_eq!(phone.item("Target").value, targeting);
        }
        phone.press_all(&[RightSoft; 3]);
    }
}

#[test]
fn building_and_selling_stay_active_for_the_next_cell() {
    let mut phone = planning(&[]);
    let cash = phone.standing()[2];
    let twice_on_each = |phone: &mut Phone| {
        for cell in free_cells().skip(40).take(3) {
            phone.tap_cell(cell);
            phone.tap_cell(cell);
        }
    };
    twice_on_each(&mut phone);
    assert_eq!(phone.standing()[2], cash - 3 * price(1));
    phone.choose("Sell");
    twice_on_each(&mut phone);
    phone.assert_shows(&format!("Sold for ${}", price(1) * 3 / 4));
    assert_eq!(phone.standing()[2], cash - 3 * (price(1) - price(1) * 3 / 4));
}

#[test]
fn upgrade_and_sell_need_a_tower() {
    let mut phone = planning(&[]);
    for tool in ["Upgrade", "Sell"] {
        phone.choose(tool);
        phone.assert_shows("You have no towers yet.");
    }
}

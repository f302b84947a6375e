use crate::support::{Phone, Player, RICH, local};
use kit::Key::{self, Down, Left, LeftSoft, Right, RightSoft, Up};
use kit::{Keypad, Rect, palette};
use towers::{Race, RaceStats, Rulebook};

fn offence(rules: &[(&str, u32)]) -> Phone {
    let mut phone = local("Versus Computer", "Easy", rules);
    phone.press(LeftSoft);
    phone
}

fn goblin(level: u8) -> &'static RaceStats {
    Rulebook::latest().race(Race::Goblin, level)
}

fn rows(phone: &Phone) -> Vec<&str> {
    phone.labels().into_iter().filter(|label| label.contains('×')).collect()
}

fn has_red(phone: &Phone, area: Rect) -> bool {
    crate::layout::count(phone, area, palette::RED) > 0
}

#[test]
fn the_bar_has_menu_and_send_army_and_then_the_races_with_their_numbers() {
    let mut phone = offence(&[]);
    phone.screenshot("offence");
    phone.press_all(&[Left; 2]);
    for name in ["Menu", "Send Army"] {
        assert_eq!(phone.selected(), name);
        phone.press(Right);
    }
    let rules = Rulebook::latest();
    for race in Race::ALL {
        if let round @ 2.. = rules.race_opens(race, 1) {
            assert_eq!(phone.item(&format!("{race:?}")).value, format!("Opens in round {round}"));
            continue;
        }
        let RaceStats { health, speed, price, layer, .. } = Rulebook::latest().race(race, 1);
        phone.assert_shows(&format!("{race:?} Lv 1\n{layer:?}"));
        phone.assert_shows(&format!("Health {health}, Speed {speed}, Price ${price}"));
        phone.press(Right);
    }
}

#[test]
fn the_purchase_window_opens_on_amount_with_every_field_at_one() {
    let mut phone = offence(&[]);
    phone.press(Key::Ok);
    assert_eq!(phone.selected(), "Amount");
    for field in ["Amount", "Entry", "Destination"] {
        assert_eq!(phone.item(field).value, "1");
    }
    phone.screenshot("purchase");
}

#[test]
fn a_first_ok_edits_a_field_by_digits_or_scrolling_and_a_second_stores_it() {
    let mut phone = offence(RICH);
    phone.press_all(&[Key::Ok, Key::Ok]);
    assert_eq!(phone.description().keypad, Keypad::Digits);
    phone.press_all(&[Key::Digit(1), Key::Digit(2), Up, Up, Down, Key::Ok]);
    assert_eq!(phone.description().keypad, Keypad::Joystick);
    phone.press_all(&[Down, Key::Ok, Up, Key::Ok]);
    assert_eq!([&phone.item("Amount").value, &phone.item("Entry").value], ["13", "2"]);
    phone.press_all(&[Down, Down, Key::Ok]);
    assert_eq!(phone.standing()[3], 13 * goblin(1).price);
    phone.choose("Send Army");
    assert!(phone.item("13 × Goblin").value.starts_with("Entry 2 to destination 1"));
}

#[test]
fn an_amount_over_fifty_is_refused() {
    let mut phone = offence(RICH);
    phone.press_all(&[Key::Ok, Key::Ok]);
    phone.type_number(51);
    phone.assert_shows("from 1 to 50");
}

#[test]
fn the_cost_is_of_the_whole_purchase_and_red_when_it_is_forbidden() {
    let mut phone = offence(&[("Money", 100)]);
    phone.press(Key::Ok);
    let cost = phone.item("Purchase").area;
    let over_balance = 70 / goblin(1).price + 1;
    for (amount, why) in [(2, ""), (over_balance, "Spend balance"), (8, "Not enough money")] {
        phone.choose("Amount");
        phone.type_number(amount);
        phone.assert_shows(&format!("Cost ${}\n{why}", amount * goblin(1).price));
        assert_eq!(has_red(&phone, cost), !why.is_empty());
    }
    phone.choose("Purchase");
    assert_eq!(phone.standing()[3], 0);
}

#[test]
fn an_amount_past_a_byte_does_not_look_affordable() {
    let mut phone = offence(&[]);
    phone.press(Key::Ok);
    let cost = phone.item("Purchase").area;
    phone.press_all(&[Key::Ok, Key::Digit(2), Key::Digit(5), Key::Digit(7)]);
    assert!(has_red(&phone, cost));
    phone.screenshot("purchase-too-many");
}

#[test]
fn up_goes_to_upgrade_whose_window_shows_the_change_and_down_leaves() {
    let mut phone = offence(&[]);
    phone.pass_to_round(Rulebook::latest().race_opens(Race::Goblin, 2));
    phone.press(LeftSoft);
    let round = phone.data("round").parse().unwrap();
    let health =
        |level| Rulebook::latest().recruit(Race::Goblin, level, round, towers::Cards::NONE).health;
    phone.press(Up);
    assert_eq!(phone.selected(), "Upgrade");
    phone.assert_shows(&format!("Lv 2: ${}", goblin(2).upgrade_price));
    phone.assert_shows(&format!("Health {}→{}", health(1), health(2)));
    phone.screenshot("race-upgrade");
    phone.press(Down);
    assert_eq!((phone.selected(), phone.find("Amount")), ("Goblin", None));
    phone.press_all(&[Up, Key::Ok]);
    phone.assert_shows("Goblin Lv 2");
    assert_eq!(phone.standing()[3], goblin(2).upgrade_price);
}

#[test]
fn a_race_cannot_be_upgraded_before_its_round() {
    let mut phone = offence(&[("Money", 50_000)]);
    phone.press(Up);
    let lines = &phone.description().lines;
    assert_eq!(lines.iter().filter(|line| line.contains("pens in round")).count(), 1);
    phone.press(Key::Ok);
    phone.assert_shows("opens in round");
    assert_eq!(phone.standing()[3], 0);
}

#[test]
fn the_army_list_groups_like_attackers_and_draws_their_paths_in_red() {
    let mut phone = offence(RICH);
    for (race, amount) in [("Goblin", 2), ("Goblin", 3), ("Orc", 4)] {
        phone.buy(race, amount);
    }
    phone.choose("Send Army");
    assert_eq!((phone.screen(), rows(&phone)), ("army", vec!["5 × Goblin", "4 × Orc"]));
    assert!(has_red(&phone, phone.item("4 × Orc").area.column(200, 36)));
    phone.screenshot("army");
    phone.press(RightSoft);
    assert_eq!(phone.screen(), "offence");
}

#[test]
fn remove_takes_out_one_attacker_and_returns_its_price() {
    let mut phone = offence(RICH);
    phone.buy("Goblin", 3);
    phone.choose_all(&["Send Army", "Remove"]);
    assert_eq!(rows(&phone), ["2 × Goblin"]);
    assert_eq!(phone.standing()[2..4], [9000 - 2 * goblin(1).price, 2 * goblin(1).price]);
}

#[test]
fn rows_are_reordered_and_timed_in_the_list() {
    let mut phone = offence(RICH);
    for race in ["Goblin", "Wolf", "Orc"] {
        phone.buy(race, 12);
    }
    phone.choose_all(&["Send Army", "12 × Orc", "Earlier", "Wait"]);
    phone.press_all(&[Key::Digit(2), Key::Letter('.'), Key::Digit(5), Key::Ok]);
    phone.choose("Gap");
    phone.press_all(&[Key::Digit(0), Key::Digit(7), Up, Key::Ok]);
    assert_eq!(rows(&phone)[1..], ["12 × Orc", "12 × Wolf"]);
    assert!(phone.item("12 × Orc").value.ends_with("wait 2.5 s, gap 0.8 s"));
}

#[test]
fn an_unbalanced_plan_is_not_sent_and_the_list_says_what_is_missing() {
    let mut phone = offence(&[]);
    phone.buy("Goblin", 7);
    phone.choose_all(&["Send Army", "Send Army"]);
    assert_eq!(phone.screen(), "army");
    phone.assert_shows(&format!("spend ${} more on defence", 3 * goblin(1).price));
    phone.choose("Cancel");
    phone.press(LeftSoft);
    phone.build("Cannon");
    phone.choose_all(&["Menu", "Offence", "Send Army"]);
    phone.assert_shows("You could still build $");
}

#[test]
fn max_is_zero_once_the_army_is_full() {
    let mut phone = offence(&[("Offence/Defence Spend Balance", 100)]);
    phone.choose_all(&["Goblin", "Max", "Purchase", "Goblin"]);
    assert_eq!(phone.item("Max").value, "0");
}

#[test]
fn a_big_race_with_a_trait_shows_the_room_that_it_takes() {
    let mut phone = offence(&[("Lives", 99), ("Offence/Defence Spend Balance", 100)]);
    phone.pass_to_round(3);
    phone.choose_all(&["Offence", "Slime"]);
    phone.assert_shows("Splits in");
    phone.assert_shows("Places: 2");
    phone.screenshot("purchase-slime");
}

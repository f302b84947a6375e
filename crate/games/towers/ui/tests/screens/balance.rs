//! The spend balance warns while buying, and never leaves a plan that cannot be sent.

use crate::defence::free_cells;
use crate::support::{Phone, Player, local};
use proptest::prelude::*;
use proptest::sample::select;
use towers::{Race, Rulebook, TowerKind};

const WARNING: &str = "Leaves too little for defence";

#[test]
fn a_purchase_that_leaves_too_little_for_any_tower_is_warned_of_and_then_corrected() {
    let rules = Rulebook::latest();
    let goblin = rules.race(Race::Goblin, 1).price;
    let cheapest = TowerKind::ALL.map(|kind| rules.tower(kind, 1).price).into_iter().min().unwrap();
    // What is left after these goblins is just too little for a tower.
    let count = 100_u32.div_ceil(goblin).min(2 * cheapest / goblin);
    let mut phone = local("Versus Computer", "Easy", &[("Money", count * goblin + cheapest - 1)]);
    phone.choose_all(&["Offence", "Goblin"]);
    assert!(!phone.text().contains(WARNING));
    phone.type_number(count);
    phone.assert_shows(WARNING);
    phone.screenshot("balance-warning");
    phone.choose_all(&["Purchase", "Send Army"]);
    phone.assert_shows("more on defence");
    phone.screenshot("balance-correction");
    phone.tap_item("Fix the Balance");
    phone.assert_shows("Balance fixed: ");
    phone.tap_item("Send Army");
    assert_ne!(phone.screen(), "army");
}

#[test]
fn the_top_bar_says_how_much_the_other_side_needs() {
    let mut phone = local("Versus Computer", "Easy", &[]);
    phone.build("Cannon");
    phone.choose("Offence");
    let spent = phone.standing()[4];
    phone.assert_shows(&format!("Spend ${}–$", (spent * 100).div_ceil(70) - spent));
}

fn spend(phone: &mut Phone, step: usize, label: &str) {
    let is_race = ["Goblin", "Wolf", "Orc"].contains(&label);
    if (phone.screen() == "offence") != is_race {
        phone.press(kit::Key::LeftSoft);
    }
    if is_race {
        phone.choose_all(&[
            label,
            if step.is_multiple_of(2) { "Max" } else { "Amount: more" },
            "Purchase",
        ]);
        if phone.find("Purchase").is_some() {
            phone.choose("Back");
        }
    } else {
        phone.drag_tower(label, free_cells().nth(60 + step).unwrap());
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 16,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_is_bought_one_tap_makes_it_sendable(
        money in 100..1200_u32,
        labels in prop::collection::vec(select(&["Goblin", "Wolf", "Orc", "Cannon", "Flak", "Tesla Coil"][..]), 1..7),
    ) {
        let mut phone = local("Versus Computer", "Easy", &[("Money", money)]);
        for (step, label) in labels.into_iter().enumerate() {
            spend(&mut phone, step, label);
        }
        if phone.screen() == "defence" {
            phone.choose("Offence");
        }
        phone.choose("Send Army");
        if phone.find("Fix the Balance").is_some() {
            phone.tap_item("Fix the Balance");
        }
        phone.tap_item("Send Army");
        prop_assert_ne!(phone.screen(), "army");
    }
}

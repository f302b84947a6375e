//! Mending a plan that breaks the spend balance. `properties` shows that it always can be.

use towers::{Race::*, TowerKind::*, *};

use crate::scene::*;

fn planned(money: u32, plan: &[Command]) -> Match {
    let mut game = duel(Settings { money, spend_balance: 70, ..rich() });
    give(&mut game, DEFENDER, plan);
    game
}

fn correction(game: &Match) -> (Remedy, u32, Vec<Command>) {
    let Correction { remedy, amount, steps } = game.correction(DEFENDER).unwrap();
    (remedy, amount, steps)
}

#[test]
fn a_plan_that_can_be_sent_needs_nothing() {
    let game = planned(600, &[build(Arrow, HAIRPIN), buy(Orc, 2, LEFT)]);
    assert_eq!(game.correction(DEFENDER), None);
    assert_eq!(game.closing_steps(DEFENDER), [Command::Ready]);
}

#[test]
fn a_little_too_much_offence_loses_the_cheapest_attacker_that_is_enough() {
    // $50 of defence carries $116 of offence, and this is $123.
    let game = planned(600, &[build(Arrow, HAIRPIN), buy(Golem, 3, LEFT), buy(Goblin, 2, LEFT)]);
    assert_eq!(correction(&game), (Remedy::Dismiss, 9, vec![Command::Remove { row: 1 }]));
}

#[test]
fn too_little_offence_gets_more_attackers_on_the_armys_route() {
    let game = planned(600, &[build(Cannon, HAIRPIN), buy(Orc, 2, RIGHT)]);
    assert_eq!(correction(&game), (Remedy::Buy(Side::Offence), 11, vec![buy(Wolf, 1, RIGHT)]));
}

#[test]
fn an_army_with_no_defence_gets_a_tower_beside_the_road() {
    let game = planned(600, &[buy(Golem, 3, LEFT)]);
    let (remedy, amount, steps) = correction(&game);
    let [Command::Build { kind: Arrow, cell }] = steps[..] else { panic!("{steps:?}") };
    assert_eq!((remedy, amount), (Remedy::Buy(Side::Defence), 50));
    assert!(Cell::all().any(|road| game.map().is_road(road) && road.is_beside(cell)));
}

#[test]
fn when_time_is_up_the_last_tower_goes_and_the_steps_after_it_stay() {
    let (first, orcs) = (build(Arrow, HAIRPIN), buy(Orc, 2, LEFT));
    let aim = |cell| Command::Target { cell, targeting: Targeting::Last };
    let mut game =
        planned(600, &[first, build(Tesla, GATEPOST), aim(GATEPOST), orcs, aim(HAIRPIN)]);
    let steps = game.closing_steps(DEFENDER);
    give(&mut game, DEFENDER, &steps);
    assert_eq!(game.plan(DEFENDER), [first, orcs, aim(HAIRPIN), Command::Ready]);
}

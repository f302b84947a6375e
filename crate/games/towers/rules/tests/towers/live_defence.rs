//! Buying and upgrading while a battle runs.

use towers::{Race::*, TowerKind::*, *};

use crate::scene::*;

#[test]
fn a_tower_built_or_upgraded_in_battle_is_charged_and_fights_at_once() {
    let mut game = battle(&[], &[buy(Golem, 1, LEFT)]);
    run_ticks(&mut game, 20);
    give(&mut game, DEFENDER, &[build(Arrow, GATEPOST), Command::Upgrade { cell: GATEPOST }]);
    assert_eq!(purse(&game, DEFENDER).cash, 50_000 - tower(Arrow, 1).price - tower(Arrow, 2).price);
    assert!(step(&mut game).iter().any(is_shot));
    run_to(&mut game, is_hit);
    assert_eq!(attackers(&game)[0].health, race(Golem, 1).health - tower(Arrow, 2).damage);
}

#[test]
fn a_purchase_in_battle_must_leave_the_exact_balance() {
    let mut game = duel(Settings { money: 5000, ..Settings::default() });
    let plan = [build(Arrow, HAIRPIN), buy(Golem, 2, LEFT)];
    start(&mut game, &plan, &plan);
    let Purse { offence, defence, .. } = purse(&game, DEFENDER);
    let allowed = offence * 70 / 30 - defence;
    assert_eq!(game.allowance(DEFENDER, Side::Defence), allowed);
    let refusal =
        Refusal::OverBalance { side: Side::Defence, price: tower(Tesla, 1).price, allowed };
    assert_eq!(game.apply(DEFENDER, build(Tesla, GATEPOST)), Err(refusal));
    give(&mut game, DEFENDER, &[build(Arrow, GATEPOST)]);
}

#[test]
fn a_purchase_in_battle_needs_the_cash() {
    let mut game = duel(Settings { money: 100, ..rich() });
    start(&mut game, &[], &[buy(Orc, 1, LEFT)]);
    let refusal = game.apply(DEFENDER, build(Tesla, HAIRPIN));
    assert!(matches!(refusal, Err(Refusal::NotEnoughMoney { cash: 100, .. })));
}

#[test]
fn selling_and_the_army_wait_for_the_next_round() {
    let mut game = battle(&[build(Arrow, HAIRPIN)], &[buy(Orc, 1, LEFT)]);
    let upgrade_race = Command::UpgradeRace { race: Orc };
    for command in [Command::Sell { cell: HAIRPIN }, buy(Orc, 1, LEFT), upgrade_race, Command::Undo]
    {
        assert_eq!(game.apply(DEFENDER, command), Err(Refusal::OnlyWhilePlanning));
    }
}

#[test]
fn a_field_that_is_clear_takes_no_more_commands() {
    let mut game = battle(&[], &[buy(Orc, 1, LEFT)]);
    assert_eq!(game.apply(ATTACKER, build(Arrow, HAIRPIN)), Err(Refusal::OnlyInBattle));
}

#[test]
fn one_field_stands_still_while_the_other_runs() {
    let mut game = battle(&[buy(Orc, 1, LEFT)], &[buy(Orc, 1, LEFT)]);
    let before = game.player(DEFENDER).clone();
    run_out(&mut game, ATTACKER);
    assert_eq!((game.field(DEFENDER).tick(), game.player(DEFENDER)), (0, &before));
}

//! Lasting income, relief, hardening, and the account of a round.

use towers::{Race::*, TowerKind::*, *};

use super::*;

#[test]
fn each_attacker_sent_adds_to_the_income_of_every_later_round() {
    let (mut game, each) = (duel(rich()), rules().race(Goblin, 1).income);
    give(&mut game, ATTACKER, &[buy(Goblin, 4, LEFT), Command::Remove { row: 0 }]);
    assert_eq!((game.army_income(ATTACKER), game.player(ATTACKER).income), (3 * each, 0));
    let armies = [&[][..], &[], &[buy(Goblin, 2, LEFT)]];
    let paid = armies.map(|army| play_round(&mut game, &[], army)[1].income.sending);
    assert_eq!(paid, [3 * each, 3 * each, 5 * each]);
    assert_eq!(game.player(DEFENDER).income, 0);
}

#[test]
fn each_lost_life_pays_relief_once() {
    let mut game = duel(rich());
    play_round(&mut game, &[], &[buy(Wolf, 2, LEFT)]);
    play_round(&mut game, &[], &[]);
    assert!(rules().relief(1) > 0);
    assert_eq!(purse(&game, DEFENDER).cash, 50_000 + 2 * rules().relief(1));
}

#[test]
fn relief_pays_for_no_more_lives_than_the_player_is_behind() {
    let mut game = duel(rich());
    let [behind, ahead] = play_round(&mut game, &[buy(Wolf, 2, LEFT)], &[buy(Wolf, 5, LEFT)]);
    assert_eq!((behind.leaks, behind.income.relief), (5, 3 * rules().relief(1)));
    assert_eq!((ahead.leaks, ahead.income.relief), (2, 0));
}

#[test]
fn attackers_harden_from_round_to_round() {
    let (mut game, mut before) = (duel(rich()), 0);
    for _ in 0..12 {
        let shown = game.recruit(ATTACKER, Orc, 1).health;
        start(&mut game, &[], &[buy(Orc, 1, LEFT)]);
        step(&mut game);
        assert!(attackers(&game)[0].health == shown && shown > before);
        before = shown;
        finish_round(&mut game);
    }
}

#[test]
fn a_report_tells_what_became_of_each_row() {
    let mut game = staged(0, &[placed(Flak, 3, HAIRPIN)], &[]);
    start(
        &mut game,
        &[],
        &[buy(Orc, 2, RIGHT), buy(Bat, 1, LEFT), buy(Wolf, 1, LEFT), time(2, 50, 1)],
    );
    step(&mut game);
    give(&mut game, DEFENDER, &[Command::Quake]);
    finish_round(&mut game);
    let told = |it: &RowReport| (it.row.race, it.row.route, [it.killed, it.fell, it.leaked]);
    assert_eq!(
        game.army_report(1, ATTACKER).iter().map(told).collect::<Vec<_>>(),
        [(Orc, RIGHT, [0, 2, 0]), (Bat, LEFT, [1, 0, 0]), (Wolf, LEFT, [0, 0, 1])]
    );
    for (round, seat) in [(1, DEFENDER), (0, ATTACKER), (2, ATTACKER)] {
        assert_eq!(game.army_report(round, seat), []);
    }
}

#[test]
fn the_last_round_pays_no_income() {
    let mut game = duel(Settings { round_limit: 1, round_income: 200, ..rich() });
    let reports = play_round(&mut game, &[], &[buy(Goblin, 1, LEFT)]);
    assert_eq!(reports.map(|report| report.income), [Income::default(); 2]);
}

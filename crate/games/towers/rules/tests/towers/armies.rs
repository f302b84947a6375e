//! Buying, ordering and timing attackers.

use towers::{Race::*, *};

use crate::scene::*;

fn rows(game: &Match) -> Vec<(Race, u8, u32)> {
    game.player(ATTACKER).army.rows().iter().map(|row| (row.race, row.level, row.count)).collect()
}

/// Who appears, and after how many tenths of a second.
fn appearances(settings: Settings, offence: &[Command]) -> Vec<(Race, u32)> {
    let mut game = duel(settings);
    start(&mut game, &[], offence);
    let mut seen = Vec::new();
    while !game.field(DEFENDER).is_done() {
        let tenths = game.field(DEFENDER).tick() * 10 / TICKS_PER_SECOND;
        step(&mut game);
        let new = attackers(&game).into_iter().filter(|it| usize::from(it.id) >= seen.len());
        let new: Vec<_> = new.map(|attacker| (attacker.race, tenths)).collect();
        seen.extend(new);
    }
    seen
}

#[test]
fn each_race_has_the_health_speed_price_and_layer_of_its_table() {
    for &kind in first_rules().races() {
        let (stats, mut game) = (race(kind, 1), battle(&[], &[buy(kind, 2, LEFT)]));
        assert_eq!(purse(&game, ATTACKER).offence, 2 * stats.price);
        run_ticks(&mut game, 3 * TICKS_PER_SECOND);
        let first = &attackers(&game)[0];
        assert_eq!((first.health, first.travelled()), (stats.health, 3 * stats.speed));
        assert_eq!(first.layer == Layer::Air, [Bat, Dragon].contains(&kind));
    }
}

#[test]
fn an_upgraded_race_is_bought_at_its_new_level_while_earlier_buys_keep_theirs() {
    let upgrade = Command::UpgradeRace { race: Orc };
    let mut game =
        battle(&[], &[buy(Orc, 1, LEFT), upgrade, buy(Orc, 1, LEFT), buy(Wolf, 1, LEFT)]);
    let paid = race(Orc, 1).price + race(Orc, 2).upgrade_price + race(Orc, 2).price;
    assert_eq!(purse(&game, ATTACKER).offence, paid + race(Wolf, 1).price);
    run_ticks(&mut game, 60);
    let health: Vec<u32> = attackers(&game).iter().map(|attacker| attacker.health).collect();
    assert_eq!(health, [race(Orc, 1).health, race(Orc, 2).health, race(Wolf, 1).health]);

    finish_round(&mut game);
    give(&mut game, ATTACKER, &[buy(Orc, 1, LEFT), upgrade, upgrade]);
    assert_eq!(rows(&game), [(Orc, 2, 1)]);
    assert_eq!(game.apply(ATTACKER, upgrade), Err(Refusal::TopLevel));
    assert_eq!(game.player(DEFENDER).race_level(Orc), 1);
}

#[test]
fn a_purchase_is_one_to_fifty_and_an_army_at_most_five_hundred() {
    let mut game = duel(rich());
    for count in [0, 51] {
        assert_eq!(game.apply(ATTACKER, buy(Goblin, count, LEFT)), Err(Refusal::BadAmount));
    }
    assert_eq!(game.max_amount(ATTACKER, Goblin), 50);
    give(&mut game, ATTACKER, &[buy(Goblin, 50, LEFT); 9]);
    give(&mut game, ATTACKER, &[buy(Wolf, 47, LEFT)]);
    assert_eq!(game.apply(ATTACKER, buy(Bat, 4, LEFT)), Err(Refusal::ArmyFull { room: 3 }));
    assert_eq!(game.max_amount(ATTACKER, Bat), 3);
    give(&mut game, ATTACKER, &[buy(Bat, 3, LEFT), Command::Ready]);
}

#[test]
fn like_attackers_share_a_row() {
    let mut game = duel(rich());
    give(&mut game, ATTACKER, &[buy(Orc, 2, LEFT), buy(Orc, 1, RIGHT), buy(Orc, 3, LEFT)]);
    assert_eq!(rows(&game), [(Orc, 1, 5), (Orc, 1, 1)]);
}

#[test]
fn removing_an_attacker_returns_the_price_that_was_paid() {
    let mut game = duel(rich());
    give(&mut game, ATTACKER, &[buy(Orc, 2, LEFT), Command::UpgradeRace { race: Orc }]);
    give(&mut game, ATTACKER, &[Command::Remove { row: 0 }]);
    assert_eq!(rows(&game), [(Orc, 1, 1)]);
    give(&mut game, ATTACKER, &[Command::Remove { row: 0 }]);
    let (purse, upgrade) = (purse(&game, ATTACKER), race(Orc, 2).upgrade_price);
    assert_eq!((purse.offence, purse.cash), (upgrade, 50_000 - upgrade));
    assert_eq!(game.apply(ATTACKER, Command::Remove { row: 0 }), Err(Refusal::NoSuchRow));
}

#[test]
fn attackers_appear_in_the_order_and_at_the_times_that_the_buyer_set() {
    let settings = Settings { default_interval: 5, ..rich() };
    let bought = [buy(Orc, 2, LEFT), buy(Wolf, 2, RIGHT)];
    assert_eq!(appearances(settings, &bought), [(Orc, 0), (Orc, 5), (Wolf, 10), (Wolf, 15)]);
    let timed =
        [&bought[..], &[Command::MoveRow { row: 1, to: 0 }, time(0, 7, 1), time(1, 30, 12)]];
    assert_eq!(
        appearances(settings, &timed.concat()),
        [(Wolf, 7), (Wolf, 8), (Orc, 50), (Orc, 62)]
    );
}

#[test]
fn at_the_time_limit_the_rest_follow_at_the_default_interval() {
    let settings = Settings { army_time_limit: 5, default_interval: 3, ..rich() };
    let offence = [buy(Orc, 4, LEFT), buy(Wolf, 2, LEFT), time(0, 0, 20), time(1, 600, 1)];
    let times: Vec<u32> = appearances(settings, &offence).iter().map(|(_, time)| *time).collect();
    assert_eq!(times, [0, 20, 40, 50, 53, 56]);
}

#[test]
fn no_timing_puts_two_attackers_on_the_same_instant() {
    let mut game = duel(rich());
    give(&mut game, ATTACKER, &[buy(Orc, 2, LEFT)]);
    for timing in [time(0, 0, 0), time(0, 0, MAX_INTERVAL + 1), time(0, MAX_DELAY + 1, 1)] {
        assert_eq!(game.apply(ATTACKER, timing), Err(Refusal::BadTiming));
    }
}

#[test]
fn the_last_army_is_repeated_with_its_timing_at_the_present_levels() {
    let mut game = duel(rich());
    assert_eq!(game.apply(ATTACKER, Command::RepeatArmy), Err(Refusal::NoLastArmy));
    play_round(&mut game, &[], &[buy(Bat, 2, RIGHT), buy(Orc, 3, LEFT), time(1, 15, 2)]);
    play_round(&mut game, &[], &[Command::UpgradeRace { race: Orc }]);
    let before = purse(&game, ATTACKER).offence;
    give(&mut game, ATTACKER, &[Command::RepeatArmy]);
    let orcs = Row { delay: 15, interval: 2, ..Row::new(Orc, 2, LEFT, 3) };
    assert_eq!((rows(&game)[0], game.player(ATTACKER).army.rows()[1]), ((Bat, 1, 2), orcs));
    assert_eq!(
        purse(&game, ATTACKER).offence - before,
        2 * race(Bat, 1).price + 3 * race(Orc, 2).price
    );
}

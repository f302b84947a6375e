//! Income, the spend balance, selling and undoing.

use towers::{Race::*, TowerKind::*, *};

use crate::scene::*;

fn with_money(money: u32) -> Match {
    duel(Settings { money, ..Settings::default() })
}

fn arrows(count: u8) -> Vec<Command> {
    (0..count).map(|y| build(Arrow, Cell::new(0, y))).collect()
}

#[test]
fn a_bounty_is_paid_on_the_tick_of_the_kill() {
    let mut game = battle(&[build(Sniper, HAIRPIN)], &[buy(Goblin, 2, LEFT)]);
    let before = purse(&game, DEFENDER).cash;
    run_to(&mut game, |event| matches!(event, Event::Killed { .. }));
    assert_eq!(purse(&game, DEFENDER).cash, before + race(Goblin, 1).bounty);
    let report = finish_round(&mut game)[0];
    assert_eq!((report.kills, report.bounty), (2, 2 * race(Goblin, 1).bounty));
}

#[test]
fn gold_on_the_route_is_taken_once_and_paid_when_the_round_is_settled() {
    for walker in [Wolf, Bat] {
        let mut game = battle(&[], &[buy(walker, 3, LEFT)]);
        let on_route =
            |pile: &&GoldPile| game.map().path(LEFT).cells().any(|cell| cell == pile.cell);
        let piles = game.field(DEFENDER).gold().to_vec();
        let due: u32 = piles.iter().filter(on_route).map(|pile| pile.value).sum();
        let left = piles.len() - piles.iter().filter(on_route).count();
        assert!(due > 0 && left > 0);

        let before = purse(&game, ATTACKER).cash;
        run_out(&mut game, DEFENDER);
        assert_eq!(
            (purse(&game, ATTACKER).cash, game.field(DEFENDER).gold().len()),
            (before, left)
        );
        assert_eq!(finish_round(&mut game).map(|report| report.gold), [0, due]);
        assert_eq!(purse(&game, ATTACKER).cash, before + due);
    }
}

#[test]
fn gold_is_kept_when_its_taker_dies() {
    let mut game = battle(&[], &[buy(Goblin, 1, LEFT)]);
    run_to(&mut game, |event| matches!(event, Event::GoldTaken { .. }));
    give(&mut game, DEFENDER, &[build(Sniper, Cell::new(3, 5))]);
    let [defender, attacker] = finish_round(&mut game);
    assert_eq!(defender.kills, 1);
    assert!(attacker.gold > 0);
}

#[test]
fn gold_is_laid_anew_alike_on_both_fields_and_grows_with_depth_and_round() {
    let mut game = duel(rich());
    let mut rounds: Vec<Vec<GoldPile>> = Vec::new();
    for _ in 0..12 {
        let piles = game.field(DEFENDER).gold().to_vec();
        assert_eq!(piles, game.field(ATTACKER).gold());
        assert!(piles.iter().all(|pile| game.map().is_road(pile.cell)));
        let value_at = |cell| piles.iter().find(|pile| pile.cell == cell).map(|pile| pile.value);
        let along: Vec<u32> = game.map().path(LEFT).cells().filter_map(value_at).collect();
        assert!(along.is_sorted() && along.first() < along.last(), "{along:?}");
        for earlier in rounds.iter().flatten() {
            assert!(value_at(earlier.cell).is_none_or(|value| value > earlier.value));
        }
        rounds.push(piles);
        play_round(&mut game, &[], &[buy(Wolf, 1, LEFT)]);
    }
    let cells = |round: usize| rounds[round].iter().map(|pile| pile.cell).collect::<Vec<_>>();
    assert_ne!(cells(0), cells(1));
}

#[test]
fn round_income_comes_from_the_second_round_on() {
    for round_income in [0, 130] {
        let mut game = duel(Settings { money: 500, round_income, ..rich() });
        for round in 0..3 {
            assert_eq!(
                Seat::ALL.map(|seat| purse(&game, seat).cash),
                [500 + round * round_income; 2]
            );
            play_round(&mut game, &[], &[]);
        }
    }
}

#[test]
fn nothing_is_bought_without_the_cash() {
    let mut game = duel(Settings { money: 100, ..rich() });
    let price = tower(Tesla, 1).price;
    let refusal = Refusal::NotEnoughMoney { price, cash: 100 };
    assert_eq!(game.apply(DEFENDER, build(Tesla, HAIRPIN)), Err(refusal));
    assert_eq!(u32::from(game.max_amount(DEFENDER, Orc)), 100 / race(Orc, 1).price);
}

#[test]
fn while_planning_a_side_may_reach_its_share_of_spending_and_cash() {
    assert_eq!(tower(Arrow, 1).price, 50);
    let mut game = with_money(500);
    give(&mut game, DEFENDER, &arrows(7));
    let refusal = |price| Err(Refusal::OverBalance { side: Side::Defence, price, allowed: 0 });
    assert_eq!(game.apply(DEFENDER, build(Arrow, HAIRPIN)), refusal(50));
    let upgrade = Command::Upgrade { cell: Cell::new(0, 0) };
    assert_eq!(game.apply(DEFENDER, upgrade), refusal(tower(Arrow, 2).price));
    assert_eq!(game.allowance(DEFENDER, Side::Offence), 150);

    let most = game.max_amount(ATTACKER, Orc);
    assert_eq!(u32::from(most), 350 / race(Orc, 1).price);
    let too_many = game.check(ATTACKER, &buy(Orc, most + 1, LEFT));
    assert!(matches!(
        too_many,
        Err(Refusal::OverBalance { side: Side::Offence, allowed: 350, .. })
    ));
}

#[test]
fn sending_needs_the_exact_balance_and_says_what_is_missing() {
    let mut game = with_money(1000);
    assert_eq!(game.check(DEFENDER, &Command::Ready), Ok(()), "two zeros are balanced");
    give(&mut game, DEFENDER, &arrows(7));
    let missing = |side, missing| Err(Refusal::Unbalanced { side, missing });
    assert_eq!(game.apply(DEFENDER, Command::Ready), missing(Side::Offence, 150));
    let price = race(Goblin, 1).price;
    let short = 149 / price;
    give(&mut game, DEFENDER, &[buy(Goblin, short as u8, LEFT)]);
    assert_eq!(game.apply(DEFENDER, Command::Ready), missing(Side::Offence, 150 - short * price));
    give(&mut game, DEFENDER, &[buy(Goblin, 1, LEFT), Command::Ready]);

    give(&mut game, ATTACKER, &[buy(Goblin, 7, LEFT)]);
    assert_eq!(game.apply(ATTACKER, Command::Ready), missing(Side::Defence, 3 * price));
}

#[test]
fn upgrades_count_on_their_side() {
    let mut game = duel(rich());
    let upgrades = [Command::Upgrade { cell: HAIRPIN }, Command::UpgradeRace { race: Bat }];
    give(&mut game, DEFENDER, &[build(Frost, HAIRPIN)]);
    give(&mut game, DEFENDER, &upgrades);
    let Purse { cash, offence, defence, .. } = purse(&game, DEFENDER);
    assert_eq!(defence, tower(Frost, 1).price + tower(Frost, 2).price);
    assert_eq!((offence, cash), (race(Bat, 2).upgrade_price, 50_000 - offence - defence));
}

#[test]
fn selling_returns_its_share_of_tower_and_upgrades_rounded_down() {
    let mut game = duel(Settings { refund: 32, ..rich() });
    give(&mut game, DEFENDER, &[build(Tesla, HAIRPIN), Command::Upgrade { cell: HAIRPIN }]);
    let spent = tower(Tesla, 1).price + tower(Tesla, 2).price;
    assert!(spent * 32 % 100 >= 50, "rounding to the nearest would differ");
    give(&mut game, DEFENDER, &[Command::Sell { cell: HAIRPIN }]);
    let lost = spent - spent * 32 / 100;
    let Purse { cash, defence, .. } = purse(&game, DEFENDER);
    assert_eq!((cash, defence), (50_000 - lost, lost));
    assert_eq!(game.apply(DEFENDER, Command::Sell { cell: HAIRPIN }), Err(Refusal::NoTower));
}

#[test]
fn undo_steps_back_through_everything_to_the_start_of_the_round() {
    let mut game = duel(rich());
    play_round(&mut game, &[build(Arrow, HAIRPIN), buy(Wolf, 2, LEFT)], &[buy(Orc, 1, LEFT)]);
    let steps = [
        Command::Upgrade { cell: HAIRPIN },
        Command::Target { cell: HAIRPIN, targeting: Targeting::Last },
        Command::Sell { cell: HAIRPIN },
        build(Tesla, HAIRPIN),
        Command::UpgradeRace { race: Wolf },
        Command::RepeatArmy,
        buy(Bat, 3, RIGHT),
        time(1, 20, 9),
        Command::MoveRow { row: 1, to: 0 },
        Command::Remove { row: 0 },
    ];
    let state =
        |game: &Match| (game.player(DEFENDER).clone(), game.field(DEFENDER).towers().to_vec());
    let mut states = Vec::new();
    for step in steps {
        states.push(state(&game));
        give(&mut game, DEFENDER, &[step]);
        assert_ne!(states.last(), Some(&state(&game)));
    }
    while let Some(before) = states.pop() {
        give(&mut game, DEFENDER, &[Command::Undo]);
        assert_eq!(state(&game), before);
    }
    assert_eq!(game.apply(DEFENDER, Command::Undo), Err(Refusal::NothingToUndo));
}

#[test]
fn a_sent_plan_cannot_be_undone() {
    let mut game = duel(rich());
    give(&mut game, DEFENDER, &[build(Arrow, HAIRPIN), Command::Ready]);
    assert_eq!(game.apply(DEFENDER, Command::Undo), Err(Refusal::AlreadyReady));
}

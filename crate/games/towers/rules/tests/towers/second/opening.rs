//! What each rulebook offers, and in which round.

use towers::{Race::*, TowerKind::*, *};

use super::*;

fn free_spending() -> Match {
    duel(Settings { spend_balance: 100, round_income: 1000, ..Settings::default() })
}

#[test]
fn the_first_round_offers_few_races_and_affords_a_modest_plan() {
    let mut game = duel(Settings::default());
    let open: Vec<Race> = game.open_races(DEFENDER).collect();
    assert!((2..=3).contains(&open.len()) && game.offer().is_none());
    let towers =
        [build(Arrow, HAIRPIN), build(Arrow, GATEPOST), Command::Upgrade { cell: HAIRPIN }];
    give(&mut game, DEFENDER, &towers);
    give(&mut game, DEFENDER, &[buy(open[0], 5, LEFT), buy(open[1], 3, LEFT), Command::Ready]);
}

#[test]
fn each_race_and_level_opens_in_its_round_and_says_so_before() {
    for race in Race::ALL {
        let mut game = duel(rich());
        for level in 1..=LEVELS {
            let round = rules().race_opens(race, level);
            let command =
                if level == 1 { buy(race, 1, LEFT) } else { Command::UpgradeRace { race } };
            while game.round() < round {
                assert_eq!(game.apply(ATTACKER, command), Err(Refusal::Locked { round }));
                assert!(level > 1 || game.max_amount(ATTACKER, race) == 0);
                play_round(&mut game, &[], &[]);
            }
            give(&mut game, ATTACKER, &[command]);
        }
    }
}

#[test]
fn each_tower_level_opens_in_its_round() {
    let mut game = duel(rich());
    give(&mut game, DEFENDER, &[build(Arrow, HAIRPIN)]);
    for level in 2..=LEVELS {
        let (round, upgrade) =
            (rules().tower_level_opens(level), game.upgrades(DEFENDER, HAIRPIN)[0]);
        while game.round() < round {
            assert_eq!(game.apply(DEFENDER, upgrade), Err(Refusal::Locked { round }));
            play_round(&mut game, &[], &[]);
        }
        give(&mut game, DEFENDER, &[upgrade]);
    }
    assert!(game.round() > 1 && game.upgrades(DEFENDER, HAIRPIN).is_empty());
}

#[test]
fn an_army_has_limited_room_of_which_large_races_take_more() {
    let mut game = free_spending();
    let first = game.army_limit(ATTACKER);
    give(&mut game, ATTACKER, &[buy(Goblin, first as u8, LEFT)]);
    assert_eq!(game.apply(ATTACKER, buy(Goblin, 1, LEFT)), Err(Refusal::ArmyFull { room: 0 }));

    pass_to(&mut game, rules().race_opens(Golem, 1).max(2));
    let (limit, size) = (game.army_limit(ATTACKER), rules().race(Golem, 1).size);
    assert!(limit > first && size > 1);
    assert_eq!(u32::from(game.max_amount(ATTACKER, Golem)), limit / size);
    give(&mut game, ATTACKER, &[buy(Golem, (limit / size) as u8, LEFT)]);
    for command in [buy(Golem, 1, LEFT), Command::RepeatArmy] {
        assert_eq!(game.apply(ATTACKER, command), Err(Refusal::ArmyFull { room: limit % size }));
    }
}

#[test]
fn only_more_starting_money_than_usual_makes_armies_larger() {
    let usual = Settings::default().money;
    let limit = |money| duel(Settings { money, ..rich() }).army_limit(ATTACKER);
    assert_eq!(limit(100), limit(usual));
    assert!(limit(2 * usual) > limit(usual) && limit(50_000) <= MAX_ARMY);
}

#[test]
fn the_first_rulebook_refuses_all_that_came_after_it() {
    let mut game = crate::scene::duel(rich());
    let (cell, upgrade) = (HAIRPIN, Command::Upgrade { cell: HAIRPIN });
    give(&mut game, DEFENDER, &[build(Arrow, cell), upgrade, upgrade]);
    for _ in 0..6 {
        let races = [Shaman, Slime, Sapper].into_iter();
        let commands = races.flat_map(|race| [buy(race, 1, LEFT), Command::UpgradeRace { race }]);
        for command in commands.chain([Command::Specialise { cell, fork: Fork::Volley }]) {
            assert_eq!(game.apply(DEFENDER, command), Err(Refusal::NotInRules));
        }
        assert_eq!(game.offer(), None);
        play_round(&mut game, &[], &[]);
    }

    let first = game.record().setup;
    for setup in [
        Setup { settings: Settings { map: MapKind::Swamp, ..rich() }, ..first.clone() },
        Setup { map: Some(game.map().clone()), ..first.clone() },
        Setup { scenario: Some(Scenario::new(Goal::Win)), ..first },
    ] {
        assert_eq!(Match::new(setup).err(), Some(SetupError::NotInRules(1)));
    }
}

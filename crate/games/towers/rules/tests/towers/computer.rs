//! The computer opponent plays fair, in slices, and with some sense.

use proptest::prelude::*;
use towers::{Difficulty::*, Race::*, TowerKind::*, *};

use crate::properties::any_settings;
use crate::scene::*;

fn plan(strength: Difficulty, game: &Match, seat: Seat) -> Vec<Command> {
    Computer::new(strength, 3).think(game, seat, u32::MAX).unwrap()
}

fn after_rounds(rounds: u32) -> Match {
    let mut game = duel(Settings { lives: 99, ..Settings::default() });
    let mut computers = [1, 2].map(|seed| Computer::new(Hard, seed));
    (0..rounds).for_each(|_| computer_round(&mut game, &mut computers));
    game
}

/// The army that Hard sends at a defence that it has seen.
fn army_against(defence: &[Command]) -> Vec<Row> {
    let mut game = duel(Settings { money: 2000, ..rich() });
    play_round(&mut game, defence, &[]);
    let plan = plan(Hard, &game, ATTACKER);
    give(&mut game, ATTACKER, &plan);
    game.player(ATTACKER).army.rows().to_vec()
}

fn beside_the_crossing(kind: TowerKind) -> Vec<Command> {
    (2..11).flat_map(|x| [6, 5].map(|y| build(kind, Cell::new(x, y)))).collect()
}

#[test]
fn it_cannot_see_the_plan_that_the_opponent_is_making() {
    let game = after_rounds(2);
    for strength in Difficulty::ALL {
        let mut planned = game.clone();
        give(&mut planned, DEFENDER, &plan(Normal, &game, DEFENDER));
        assert!(planned.plan(DEFENDER).len() > 2);
        assert_eq!(plan(strength, &planned, ATTACKER), plan(strength, &game, ATTACKER));
    }
}

#[test]
fn slices_of_any_size_give_the_same_plan_within_the_budget() {
    let game = after_rounds(4);
    let whole = plan(Hard, &game, ATTACKER);
    for slice in [7, 1000] {
        let mut computer = Computer::new(Hard, 3);
        let (calls, sliced) =
            (1..).find_map(|call| Some((call, computer.think(&game, ATTACKER, slice)?))).unwrap();
        assert_eq!(sliced, whole);
        assert!((2..=Computer::SEARCH_TICKS * 3 / 2 / slice).contains(&calls), "{calls}");
    }
}

#[test]
fn a_new_computer_carries_on_a_restored_match_as_the_old_one_would() {
    let mut restored = Match::replay(&after_rounds(3).record()).unwrap();
    computer_round(&mut restored, &mut [1, 2].map(|seed| Computer::new(Hard, seed)));
    assert_eq!(restored.record(), after_rounds(4).record());
}

#[test]
fn it_has_nothing_to_plan_once_ready() {
    let mut game = duel(rich());
    give(&mut game, ATTACKER, &[Command::Ready]);
    assert_eq!(Computer::new(Hard, 1).think(&game, ATTACKER, u32::MAX), None);
}

#[test]
fn hard_flies_over_cannons_and_walks_under_flak() {
    for (kind, layer) in [(Cannon, Layer::Air), (Flak, Layer::Ground)] {
        let army = army_against(&beside_the_crossing(kind));
        assert_eq!(race(army[0].race, 1).layer, layer);
    }
}

#[test]
fn hard_goes_round_a_guarded_entry() {
    for (entry, columns) in [(1, [0, 1, 3, 4]), (0, [9, 10, 12, 13])] {
        let cells = columns.into_iter().flat_map(|x| [0, 1].map(|y| Cell::new(x, y)));
        let towers = cells.flat_map(|cell| {
            [build(Arrow, cell), Command::Upgrade { cell }, Command::Upgrade { cell }]
        });
        assert_eq!(army_against(&towers.collect::<Vec<_>>())[0].route.entry, entry);
    }
}

#[test]
fn hard_builds_against_what_it_sees_coming_and_quakes_at_the_gate() {
    for (coming, quakes) in [(Bat, 0), (Orc, 2)] {
        let mut game = duel(Settings { money: 300, ..rich() });
        start(&mut game, &[], &[buy(coming, 16, LEFT), time(0, 0, 2)]);
        let computer = Computer::new(Hard, 1);
        while !game.field(DEFENDER).is_done() {
            let command = computer.react(&game, DEFENDER);
            give(&mut game, DEFENDER, command.as_slice());
            assert!(command.is_none() || computer.react(&game, DEFENDER).is_none());
            step(&mut game);
        }
        let towers = game.field(DEFENDER).towers();
        assert!(towers.iter().any(|tower| tower.damage_dealt > 0));
        assert!(towers.iter().all(|tower| tower.stats.reach.covers(race(coming, 1).layer)));
        assert!(2 - game.player(DEFENDER).quakes_left <= quakes);
    }

    let mut game = duel(Settings { money: 100, lives: 10, ..rich() });
    start(&mut game, &[build(Flak, HAIRPIN)], &[buy(Goblin, 8, LEFT)]);
    while !game.field(DEFENDER).is_done() {
        let command = Computer::new(Hard, 1).react(&game, DEFENDER);
        give(&mut game, DEFENDER, command.as_slice());
        step(&mut game);
    }
    assert!(game.field(DEFENDER).tally().falls >= 5);
}

#[test]
fn a_habit_limits_what_it_buys() {
    let habits = [Habit::OnlyTower(Frost), Habit::OnlyRace(Golem), Habit::NeverAttack];
    for habit in habits {
        let mut game = duel(Settings { lives: 99, ..Settings::default() });
        let mut computers = [Computer::new(Hard, 1).with_habit(habit), Computer::new(Easy, 2)];
        (0..4).for_each(|_| computer_round(&mut game, &mut computers));
        let towers = game.field(Seat::First).towers();
        let army = &game.player(Seat::First).last_army;
        assert!(!towers.is_empty());
        assert_eq!(towers.iter().all(|it| it.kind == Frost), habit == habits[0]);
        assert!(habit != habits[1] || army.rows().iter().all(|row| row.race == Golem));
        assert_eq!(army.size() == 0, habit == Habit::NeverAttack);
    }
}

proptest! {
    #![proptest_config(crate::properties::config(24))]

    #[test]
    fn its_commands_are_accepted_under_any_settings(settings in any_settings(), seed: u64) {
        let is_in_first = first_rules().maps().contains(&settings.map);
        let rules = if is_in_first && seed % 3 > 0 { 1 } else { RULES_VERSION };
        let mut game = Match::new(Setup { rules, ..Setup::new(settings, Mode::Duel, seed) }).unwrap();
        let other = Difficulty::ALL[seed as usize % 2];
        let mut computers = [Computer::new(Hard, seed), Computer::new(other, !seed)];
        while game.phase() != Phase::Over && game.round() <= 3 {
            computer_round(&mut game, &mut computers);
        }
    }
}

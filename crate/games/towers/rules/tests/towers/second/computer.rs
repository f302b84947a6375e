//! The computer uses what the second rulebook adds, and knows no more than a player would.

use towers::{Difficulty::*, Race::*, TowerKind::*, *};

use super::*;
use crate::scene::computer_round;

fn hard() -> [Computer; 2] {
    [1, 2].map(|seed| Computer::new(Hard, seed))
}

fn whole_match(map: MapKind) -> Match {
    let mut game = duel(Settings { map, ..Settings::default() });
    while game.phase() != Phase::Over {
        computer_round(&mut game, &mut hard());
    }
    game
}

fn plan(game: &Match, seat: Seat) -> Vec<Command> {
    Computer::new(Hard, 3).think(game, seat, u32::MAX).unwrap()
}

#[test]
fn hard_takes_cards_and_forks_and_sends_mixed_armies_of_every_race() {
    let games = MapKind::ALL.map(whole_match);
    let mut armies: Vec<&[RowReport]> = Vec::new();
    for (game, seat) in games.iter().flat_map(|game| Seat::ALL.map(|seat| (game, seat))) {
        assert!(game.player(seat).cards.iter().count() >= 2);
        armies.extend((1..=game.round()).map(|round| game.army_report(round, seat)));
    }
    for race in Race::ALL {
        assert!(armies.iter().copied().flatten().any(|it| it.row.race == race), "{race:?}");
    }
    assert!(armies.iter().filter(|rows| rows.len() > 1).count() > armies.len() / 3);
    let towers = || games.iter().flat_map(|game| game.field(DEFENDER).towers());
    assert!(towers().filter(|it| it.fork.is_some()).count() >= games.len());
}

#[test]
fn it_cannot_see_the_card_that_the_opponent_is_taking() {
    let mut game = duel(Settings { lives: 99, ..Settings::default() });
    for _ in 0..8 {
        for card in game.offer().into_iter().flatten() {
            let mut taken = game.clone();
            give(&mut taken, DEFENDER, &[Command::TakeCard { card }]);
            assert_eq!(plan(&taken, ATTACKER), plan(&game, ATTACKER), "{card:?}");
        }
        computer_round(&mut game, &mut hard());
    }
}

#[test]
fn in_battle_it_cannot_see_those_who_have_yet_to_appear() {
    let commands_before = |hidden: Race| {
        let army = [buy(Orc, 3, LEFT), buy(hidden, 40, RIGHT), time(1, 150, 1)];
        let mut game = early(&[], &[], &army);
        while game.field(DEFENDER).tick() < 15 * TICKS_PER_SECOND && game.is_running(DEFENDER) {
            let command = Computer::new(Hard, 1).react(&game, DEFENDER);
            give(&mut game, DEFENDER, command.as_slice());
            step(&mut game);
        }
        game.battle_commands(DEFENDER).to_vec()
    };
    assert!(!commands_before(Bat).is_empty());
    assert_eq!(commands_before(Bat), commands_before(Golem));
}

#[test]
fn hard_keeps_its_money_when_nothing_would_get_in() {
    let mut game = early(&[forked(Fork::Ballista, HAIRPIN)], &[], &pack(Goblin, 2));
    while game.is_running(DEFENDER) {
        assert_eq!(Computer::new(Hard, 1).react(&game, DEFENDER), None);
        step(&mut game);
    }
    assert_eq!(game.field(DEFENDER).tally().kills, 2);
}

#[test]
fn it_takes_over_either_seat_in_any_round_even_from_a_plan_half_made() {
    let mut game = duel(Settings::default());
    let mut players = [1, 2].map(|seed| Computer::new(Easy, seed));
    while game.phase() != Phase::Over {
        for (seat, strength) in Seat::ALL.into_iter().flat_map(|it| [(it, Normal), (it, Hard)]) {
            let mut taken_over = game.clone();
            let begun = players[seat.index()].think(&game, seat, u32::MAX).unwrap();
            give(&mut taken_over, seat, &begun[..begun.len() / 2]);
            let rest = Computer::new(strength, 9).think(&taken_over, seat, u32::MAX).unwrap();
            give(&mut taken_over, seat, &rest);
            assert!(taken_over.player(seat).ready);
        }
        computer_round(&mut game, &mut players);
    }
}

#[test]
fn it_buys_only_what_a_scenario_allows() {
    let allowed_races = Some(vec![Dragon]);
    let start = Start { allowed_towers: vec![Sniper], allowed_races, ..Start::default() };
    let scenario = Scenario { starts: [start.clone(), start], ..Scenario::new(Goal::Win) };
    let setup = Setup { scenario: Some(scenario), ..setup(Settings::default(), Mode::Duel, 1) };
    let mut game = Match::new(setup).unwrap();
    computer_round(&mut game, &mut hard());
    assert_eq!(game.field(DEFENDER).towers()[0].kind, Sniper);
    assert_eq!(game.army_report(1, DEFENDER)[0].row.race, Dragon);
}

#[test]
fn hard_saves_lives_by_aiming_at_the_healers_behind_giants() {
    let leaks = |towers: usize, aims: bool| {
        let map = Map::built_in(MapKind::Meadow);
        let road: Vec<Cell> = map.path(LEFT).cells().collect();
        let by_road =
            |cell: &Cell| map.is_buildable(*cell) && road.iter().any(|it| it.is_beside(*cell));
        let cells = Cell::all().filter(by_road).skip(8).take(towers);
        let towers: Vec<_> = cells.map(|cell| placed(Arrow, 3, cell)).collect();
        let army = [buy(Golem, 3, LEFT), time(0, 0, 1), buy(Shaman, 2, LEFT), time(1, 20, 1)];
        let mut game = early(&towers, &[], &army);
        while game.is_running(DEFENDER) {
            let command = Computer::new(Hard, 1).react(&game, DEFENDER);
            let aim = command.filter(|it| aims && matches!(it, Command::Target { .. }));
            give(&mut game, DEFENDER, aim.as_slice());
            step(&mut game);
        }
        game.field(DEFENDER).tally().leaks
    };
    let [fixed, aimed] = [false, true].map(|aims| [2, 3, 4, 5].map(|towers| leaks(towers, aims)));
    assert!(aimed.iter().sum::<u32>() < fixed.iter().sum(), "{aimed:?} against {fixed:?}");
}

#[test]
fn hard_rushes_or_outlasts_a_player_who_never_builds_in_battle() {
    let offence_percent = |opponent: Difficulty, seed: u64| {
        let mut game = duel(Settings { lives: 99, ..Settings::default() });
        for _ in 0..8 {
            computer_round(&mut game, &mut [Computer::new(Hard, seed), Computer::new(opponent, 9)]);
        }
        let purse = game.player(Seat::First).purse;
        purse.offence * 100 / (purse.offence + purse.defence + purse.cash)
    };
    let shares: Vec<_> = (1..=8).map(|seed| offence_percent(Normal, seed)).collect();
    assert!(shares.iter().any(|&it| it > 45) && shares.iter().any(|&it| it < 35), "{shares:?}");
    assert!((40..=55).contains(&offence_percent(Hard, 1)));
}

#[test]
fn normal_never_sends_healers_or_sappers_alone() {
    for map in MapKind::ALL {
        let mut game = duel(Settings { map, ..Settings::default() });
        while game.phase() != Phase::Over && game.round() <= 10 {
            let round = game.round();
            computer_round(&mut game, &mut [1, 2].map(|seed| Computer::new(Normal, seed)));
            let mut rows = Seat::ALL.iter().flat_map(|&seat| game.army_report(round, seat));
            assert!(rows.all(|it| !matches!(it.row.race, Shaman | Sapper)), "{map:?}, {round}");
        }
    }
}

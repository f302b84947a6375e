use super::*;
use towers::{Cell, Command, Computer, Difficulty, Mode, Race, Route, Settings, Setup, TowerKind};

/// Under the first rulebook, whose numbers never change.
fn duel() -> Match {
    let settings = Settings { spend_balance: 100, ..Settings::default() };
    Match::new(Setup { rules: 1, ..Setup::new(settings, Mode::Duel, 3) }).unwrap()
}

fn play_round(game: &mut Match, plans: [&[Command]; 2]) {
    for seat in Seat::ALL {
        for &command in plans[seat.index()].iter().filter(|&&it| it != Command::Ready) {
            game.apply(seat, command).unwrap();
        }
        game.apply(seat, Command::Ready).unwrap();
    }
    for seat in Seat::ALL {
        while game.is_running(seat) {
            game.tick(seat, &mut Vec::new());
        }
    }
    game.settle().unwrap();
}

fn buy(race: Race, count: u8, route: usize) -> Command {
    Command::Buy { race, count, route: Route::ALL[route] }
}

fn build(kind: TowerKind, x: u8, y: u8) -> Command {
    Command::Build { kind, cell: Cell::new(x, y) }
}

fn searched(game: &Match, seat: Seat, round: u32) -> Search {
    let mut search = Search::new(game, seat, round).unwrap();
    while !search.is_done() {
        search.step();
    }
    search
}

fn between_computers(seed: u64) -> Match {
    let settings = Settings { round_limit: 6, ..Settings::default() };
    let mut game = Match::new(Setup::new(settings, Mode::Duel, seed)).unwrap();
    while game.outcome().is_none() {
        let plans = Seat::ALL.map(|seat| {
            let mut computer = Computer::new(Difficulty::ALL[seat.index()], seed);
            std::iter::repeat_with(|| computer.think(&game, seat, 1000)).flatten().next().unwrap()
        });
        play_round(&mut game, [&plans[0], &plans[1]]);
    }
    game
}

#[test]
fn the_worst_round_is_where_a_player_fell_furthest_behind() {
    let mut game = duel();
    for (first, second) in [(1, 2), (6, 7), (1, 4), (3, 1)] {
        play_round(&mut game, [&[buy(Race::Goblin, first, 0)], &[buy(Race::Goblin, second, 0)]]);
    }
    assert_eq!(lives_lost(&game, Seat::First), [2, 7, 4, 1]);
    assert_eq!(Seat::ALL.map(|seat| worst_round(&game, seat)), [Some(3), Some(4)]);
    assert_eq!(worst_round(&duel(), Seat::First), None);
}

#[test]
fn flyers_over_a_defence_of_cannons_are_found_and_answered() {
    let mut game = duel();
    let cannons = Vec::from_iter((2..8).map(|x| build(TowerKind::Cannon, x, 6)));
    play_round(&mut game, [&cannons, &[buy(Race::Bat, 6, 0)]]);
    let gap = Gap { leaks: 6, all: 6, able: 0, towers: 6 };
    assert_eq!(findings(&game, Seat::First)[0], Finding::Flyers(gap));
    assert_eq!(
        findings(&game, Seat::Second)[0],
        Finding::BestRace { race: Race::Bat, leaks: 6, all: 6 }
    );

    // No cash was left, so only a tower in place of a cannon can help.
    let tip = searched(&game, Seat::First, 1).tip().unwrap();
    let Change::Build { kind, instead_of: Some((TowerKind::Cannon, _)), .. } = tip.change else {
        panic!("{tip:?}")
    };
    assert!(game.rules().tower(kind, 1).reach.covers(towers::Layer::Air) && tip.after < 6);
}

#[test]
fn an_open_route_and_the_gold_given_away_on_it_are_found() {
    let mut game = duel();
    play_round(&mut game, [&[build(TowerKind::Arrow, 0, 5)], &[buy(Race::Orc, 3, 3)]]);
    let given = game.history()[0][1].gold;
    let gap = Gap { leaks: 3, all: 3, able: 0, towers: 1 };
    let expected = [Finding::Route(Route::ALL[3], gap), Finding::Gold { given, taken: 0 }];
    assert_eq!(findings(&game, Seat::First), expected);
}

#[test]
fn an_army_sent_into_the_towers_is_shown_the_open_route() {
    let mut game = duel();
    let towers = [3, 5, 6, 8].map(|y| build(TowerKind::Arrow, 0, y));
    play_round(&mut game, [&towers, &[buy(Race::Goblin, 3, 0)]]);
    let tip = searched(&game, Seat::Second, 1).tip().unwrap();
    assert!(
        matches!(tip, Tip { change: Change::Reroute(route), before: 0, after: 3 } if route.entry == 1)
    );
}

#[test]
fn a_round_that_nothing_would_improve_has_no_tip() {
    let mut game = duel();
    play_round(&mut game, [&[buy(Race::Wolf, 2, 0)], &[]]);
    assert_eq!(searched(&game, Seat::First, 1).tip(), None);
}

#[test]
fn every_tip_is_a_legal_plan_that_does_what_it_says() {
    let mut checked = 0;
    for seed in 0..3 {
        let game = between_computers(seed);
        for seat in Seat::ALL {
            let Some(round) = worst_round(&game, seat) else { continue };
            let search = searched(&game, seat, round);
            let Some(tip) = search.tip().filter(|tip| tip.change != Change::Quake) else {
                continue;
            };
            let plans =
                search.planned().map(|it| Seat::ALL.map(|seat| it.plan(seat).to_vec())).unwrap();
            let mut again =
                Match::replay(&rewind(&game.record(), round, Seat::First).unwrap()).unwrap();
            play_round(&mut again, [&plans[0], &plans[1]]);
            let defender = if let Change::Reroute(_) = tip.change { seat.other() } else { seat };
            let leaks = |game: &Match| game.history()[round as usize - 1][defender.index()].leaks;
            assert_eq!((leaks(&game), leaks(&again)), (tip.before, tip.after), "{seed} {tip:?}");
            checked += 1;
        }
    }
    assert!(checked >= 2);
}

#[test]
fn the_second_seat_moves_to_the_first_with_all_that_it_had() {
    let game = between_computers(1);
    for round in 1..=game.round() {
        let [kept, swapped] = Seat::ALL
            .map(|seat| Match::replay(&rewind(&game.record(), round, seat).unwrap()).unwrap());
        assert_eq!((swapped.round(), swapped.offer()), (round, kept.offer()));
        for seat in Seat::ALL {
            assert_eq!(swapped.player(seat), kept.player(seat.other()));
            assert_eq!(swapped.field(seat).towers(), kept.field(seat.other()).towers());
        }
    }
}

#[test]
fn a_race_is_answered_with_a_tower_that_the_player_lacked() {
    use TowerKind::{Arrow, Frost, Tesla};
    for (owned, expected) in [
        (&[Frost][..], Answer::Build(Arrow)),
        (&[Arrow], Answer::Build(Tesla)),
        (&[Arrow, Tesla], Answer::More),
    ] {
        let settings = Settings { spend_balance: 100, money: 2000, ..Settings::default() };
        let mut game = Match::new(Setup::new(settings, Mode::Duel, 3)).unwrap();
        let towers = Vec::from_iter((0..).zip(owned).map(|(y, &kind)| build(kind, 0, y)));
        play_round(&mut game, [&towers, &[0, 1, 2, 3].map(|route| buy(Race::Wolf, 4, route))]);
        let found = findings(&game, Seat::First)[0];
        assert!(matches!(found, Finding::Race { answer, .. } if answer == expected), "{found:?}");
    }
}

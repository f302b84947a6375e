//! Matches with a start, waves and a goal of their own.

use towers::{Race::*, TowerKind::*, *};

use super::*;

const SOLO: Mode = Mode::Solo(Difficulty::Easy);

fn begin(mode: Mode, scenario: Scenario) -> Result<Match, SetupError> {
    Match::new(Setup { scenario: Some(scenario), ..setup(Settings::default(), mode, 1) })
}

fn starting(first: Start) -> Scenario {
    Scenario { starts: [first, Start::default()], ..Scenario::new(Goal::Win) }
}

fn send(game: &mut Match, plan: &[Command]) {
    give(game, Seat::First, &[plan, &[Command::Ready]].concat());
    finish_round(game);
}

#[test]
fn a_seat_starts_with_what_the_scenario_gives_it() {
    let towers = vec![forked(Fork::Beam, HAIRPIN), placed(Arrow, 2, GATEPOST)];
    let (money, lives, race_levels) = (Some(40), Some(3), vec![(Wolf, 3)]);
    let start = Start { money, lives, towers: towers.clone(), race_levels, ..Start::default() };
    let game = begin(Mode::Duel, starting(start)).unwrap();
    let [first, second] = Seat::ALL.map(|seat| game.player(seat));
    assert_eq!((first.purse.cash, first.lives, first.race_level(Wolf)), (40, 3, 3));
    assert_eq!((second.purse.cash, second.lives), (Settings::default().money, 20));
    assert_eq!(game.known_towers(DEFENDER).iter().map(Placed::from).collect::<Vec<_>>(), towers);
}

#[test]
fn given_towers_count_on_neither_side_and_sell_for_nothing() {
    let start = Start { towers: vec![placed(Tesla, 3, HAIRPIN)], ..Start::default() };
    let mut game = begin(Mode::Duel, starting(start)).unwrap();
    let before = purse(&game, DEFENDER);
    give(&mut game, DEFENDER, &[Command::Sell { cell: HAIRPIN }, Command::Ready]);
    assert_eq!((purse(&game, DEFENDER), before.defence), (before, 0));
}

#[test]
fn only_the_allowed_towers_and_races_can_be_bought() {
    let (allowed_towers, allowed_races) = (vec![Frost], Some(vec![Sapper]));
    let start = Start { allowed_towers, allowed_races, ..Start::default() };
    let mut game = begin(Mode::Duel, starting(start)).unwrap();
    for command in [build(Arrow, HAIRPIN), buy(Goblin, 1, LEFT)] {
        assert_eq!(game.apply(Seat::First, command), Err(Refusal::NotInRules));
        give(&mut game, Seat::Second, &[command]);
    }
    give(&mut game, Seat::First, &[build(Frost, HAIRPIN), buy(Sapper, 1, LEFT)]);
}

#[test]
fn skipped_rounds_open_harden_and_enlarge_as_played_ones_do() {
    let mut played = duel(Settings::default());
    pass_to(&mut played, 4);
    let skipped =
        begin(Mode::Duel, Scenario { skipped_rounds: 3, ..Scenario::new(Goal::Win) }).unwrap();
    let state = |game: &Match| {
        let waits =
            Race::ALL.map(|it| game.race_opens(ATTACKER, it).unwrap().saturating_sub(game.round()));
        (
            waits,
            game.recruit(ATTACKER, Orc, 1),
            game.army_limit(ATTACKER),
            game.field(DEFENDER).gold().to_vec(),
        )
    };
    assert_eq!((skipped.round(), state(&skipped)), (1, state(&played)));
}

#[test]
fn cards_can_be_left_out() {
    let mut game =
        begin(Mode::Duel, Scenario { offers_cards: false, ..Scenario::new(Goal::Win) }).unwrap();
    while game.phase() != Phase::Over {
        assert_eq!(game.offer(), None);
        play_round(&mut game, &[], &[]);
    }
}

#[test]
fn scripted_waves_come_first_and_holding_out_wins() {
    let waves = vec![vec![Row::new(Bat, 2, RIGHT, 1)]];
    let scenario = Scenario { waves: waves.clone(), ..Scenario::new(Goal::Hold { rounds: 2 }) };
    let mut game = begin(SOLO, scenario).unwrap();
    assert_eq!((game.wave().unwrap().rows(), game.last_round()), (&waves[0][..], 2));
    send(&mut game, &[]);
    assert!(game.wave().unwrap().size() > 1);
    send(&mut game, &[]);
    assert_eq!(
        game.outcome(),
        Some(Outcome { winner: Some(Seat::First), ending: Ending::Survived })
    );
}

#[test]
fn a_defence_is_broken_by_taking_its_lives_in_time_with_no_spend_balance() {
    let mut scenario = Scenario::new(Goal::Break { rounds: 2 });
    scenario.starts[1].lives = Some(3);
    for (wolves, winner, ending) in
        [(2, Seat::First, Ending::OutOfLives), (1, Seat::Second, Ending::Survived)]
    {
        let mut game = begin(Mode::Duel, scenario.clone()).unwrap();
        assert_eq!(game.apply(Seat::Second, build(Arrow, HAIRPIN)), Err(Refusal::AlreadyReady));
        (0..2).for_each(|_| send(&mut game, &[buy(Wolf, wolves, LEFT)]));
        assert_eq!(game.outcome(), Some(Outcome { winner: Some(winner), ending }));
        assert_eq!(Match::replay(&game.record()).unwrap().hash(), game.hash());
    }
}

#[test]
fn a_defence_that_is_to_be_broken_takes_no_orders_in_battle() {
    let mut game = begin(Mode::Duel, Scenario::new(Goal::Break { rounds: 1 })).unwrap();
    give(&mut game, Seat::First, &[buy(Orc, 2, LEFT), Command::Ready]);
    game.tick(Seat::Second, &mut Vec::new());
    for command in [build(Arrow, HAIRPIN), Command::Quake] {
        assert_eq!(game.apply(Seat::Second, command), Err(Refusal::NotInRules));
    }
}

#[test]
fn the_longest_scenario_overflows_nothing() {
    for (mode, offence) in [(Mode::Duel, &pack(Golem, 3)[..]), (Mode::Solo(Difficulty::Hard), &[])]
    {
        let all = rules().deck().fold(Cards::NONE, Cards::with);
        let towers = (0..).zip(forks()).map(|(y, it)| forked(it, Cell::new(0, y))).collect();
        let race_levels = vec![(Golem, LEVELS)];
        let start =
            Start { money: Some(50_000), towers, race_levels, cards: all, ..Start::default() };
        let scenario = Scenario { skipped_rounds: MAX_ROUNDS, ..starting(start) };
        let settings = Settings { round_limit: MAX_ROUNDS, lives: 1, ..rich() };
        let mut game =
            Match::new(Setup { scenario: Some(scenario), ..setup(settings, mode, 1) }).unwrap();
        if mode == Mode::Duel {
            pass_to(&mut game, MAX_ROUNDS);
            give(&mut game, Seat::Second, &[Command::Ready]);
        }
        send(&mut game, offence);
        assert_eq!(game.phase(), Phase::Over);
    }
}

#[test]
fn an_unsound_scenario_is_refused_with_its_cause() {
    use ScenarioFault::*;
    let with = |start| (Mode::Duel, starting(start));
    let towers = |towers: &[Placed]| with(Start { towers: towers.into(), ..Start::default() });
    let wave = |rows| (SOLO, Scenario { waves: vec![rows], ..Scenario::new(Goal::Win) });
    let (road, orcs) = (Cell::new(2, 2), Row::new(Orc, 1, LEFT, 300));
    for ((mode, scenario), fault) in [
        ((Mode::Duel, Scenario::new(Goal::Hold { rounds: 3 })), WrongMode),
        ((SOLO, Scenario::new(Goal::Break { rounds: 3 })), WrongMode),
        ((Mode::Duel, wave(vec![orcs]).1), WrongMode),
        ((SOLO, Scenario::new(Goal::Hold { rounds: 0 })), BadRounds),
        ((SOLO, Scenario { skipped_rounds: u32::MAX, ..Scenario::new(Goal::Win) }), BadRounds),
        (with(Start { lives: Some(0), ..Start::default() }), BadStart),
        (with(Start { money: Some(u32::MAX), ..Start::default() }), BadStart),
        (with(Start { race_levels: vec![(Orc, 5)], ..Start::default() }), NotInRules),
        (towers(&[placed(Arrow, 1, road)]), BadCell(road)),
        (towers(&[placed(Arrow, 1, HAIRPIN); 2]), BadCell(HAIRPIN)),
        (towers(&[placed(Arrow, LEVELS, HAIRPIN)]), BadTower(HAIRPIN)),
        (towers(&[Placed { kind: Arrow, ..forked(Fork::Net, HAIRPIN) }]), BadTower(HAIRPIN)),
        (wave(vec![]), BadWave(1)),
        (wave(vec![orcs; 2]), BadWave(1)),
        (wave(vec![Row { interval: 0, ..orcs }]), BadWave(1)),
        (wave(vec![Row { route: Route::new(2, 0), ..orcs }]), BadWave(1)),
    ] {
        assert_eq!(begin(mode, scenario).err(), Some(SetupError::Scenario(fault)));
    }
}

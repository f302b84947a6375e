//! Single Player's waves and bosses.

use towers::*;

use super::*;

/// Every wave of a game, with its attackers' stats. A wave's routes are left in.
pub fn all_waves(
    rules: &Rulebook,
    difficulty: Difficulty,
    seed: u64,
) -> Vec<Vec<(Row, RaceStats)>> {
    let wave = |round| {
        let scenario = Scenario { skipped_rounds: round - 1, ..Scenario::new(Goal::Win) };
        let usual = setup(rich(), Mode::Solo(difficulty), seed);
        let setup = Setup { rules: rules.version, scenario: Some(scenario), ..usual };
        let game = Match::new(setup).unwrap();
        let rows = game.wave().unwrap().rows().iter();
        rows.map(|row| (*row, rules.recruit_row(row, round, Cards::NONE))).collect()
    };
    (1..=rules.solo_rounds(difficulty)).map(wave).collect()
}

pub fn health(wave: &[(Row, RaceStats)]) -> u32 {
    wave.iter().map(|(row, stats)| row.count * stats.health).sum()
}

#[test]
fn waves_are_alike_in_every_game_but_for_their_routes() {
    let [one, other] = [1, 2].map(|seed| all_waves(rules(), Difficulty::Normal, seed).concat());
    let unrouted = |it: &(Row, RaceStats)| Row { route: LEFT, ..it.0 };
    assert!(one != other && one.iter().map(unrouted).eq(other.iter().map(unrouted)));
}

#[test]
fn waves_grow_with_round_and_difficulty_and_bring_every_race() {
    let mut easier = 0;
    for difficulty in Difficulty::ALL {
        let waves = all_waves(rules(), difficulty, 1);
        let health: Vec<u32> = waves.iter().map(|wave| health(wave)).collect();
        let plain = waves.iter().zip(&health).filter(|(wave, _)| !wave[0].0.boss);
        let plain: Vec<u32> = plain.map(|(_, health)| *health).collect();
        // A wave of fast or flying races has less health than its neighbours.
        assert!(plain.windows(5).all(|it| it[0] < it[4]), "{health:?}");
        let first_ten: u32 = health[..10].iter().sum();
        assert!(first_ten > easier);
        easier = first_ten;
        assert!(Race::ALL.iter().all(|&race| waves.concat().iter().any(|it| it.0.race == race)));
    }
}

#[test]
fn bosses_lead_some_waves_and_always_the_last() {
    for difficulty in Difficulty::ALL {
        let waves = all_waves(rules(), difficulty, 1);
        let led: Vec<_> = waves.iter().filter(|wave| wave[0].0.boss).collect();
        assert!(
            led.len() >= 2 && led.len() < waves.len() / 2 && led.last().copied() == waves.last()
        );
        for wave in led {
            assert!(wave[1..].iter().all(|(row, _)| !row.boss && row.route == wave[0].0.route));
        }
    }
}

#[test]
fn a_boss_is_a_crowned_giant_that_still_costs_one_life() {
    let boss = Row { boss: true, ..Row::new(Race::Orc, 1, LEFT, 1) };
    let scenario = Scenario { waves: vec![vec![boss]], ..Scenario::new(Goal::Win) };
    let solo = setup(rich(), Mode::Solo(Difficulty::Easy), 1);
    let mut game = Match::new(Setup { scenario: Some(scenario), ..solo }).unwrap();
    give(&mut game, DEFENDER, &[Command::Ready]);
    step(&mut game);
    let (giant, orc) = (&attackers(&game)[0], rules().race(Race::Orc, 1));
    assert!(giant.crowned && giant.health > 3 * orc.health && giant.stats.bounty > 3 * orc.bounty);
    assert_eq!(finish_round(&mut game)[0].lives, 98);
}

#[test]
fn a_solo_game_offers_no_card_that_needs_an_army() {
    let mut offered = Vec::new();
    for seed in 0..20 {
        let mut game = Match::new(setup(rich(), Mode::Solo(Difficulty::Easy), seed)).unwrap();
        while game.offer().is_none() {
            give(&mut game, DEFENDER, &[Command::Ready]);
            finish_round(&mut game);
        }
        offered.extend(game.offer().unwrap());
    }
    assert!(!offered.into_iter().any(Card::is_offensive));
}

/// The waves that are cleared with no life lost by all the starting money in one kind of tower, on
/// the best cells, and nothing bought later.
fn waves_held_by_one_build(kind: TowerKind, map: MapKind) -> usize {
    let settings = Settings { map, ..Settings::default() };
    let mut game = Match::new(setup(settings, Mode::Solo(Difficulty::Normal), 1)).unwrap();
    let (map, range) = (game.map().clone(), rules().tower(kind, 1).range);
    let roads: Vec<Cell> = Route::ALL.iter().flat_map(|&route| map.path(route).cells()).collect();
    let mut cells: Vec<Cell> = Cell::all().collect();
    cells.sort_by_key(|cell| {
        roads.iter().filter(|it| it.centre().is_within(range, cell.centre())).count()
    });
    cells.iter().rev().for_each(|&cell| _ = game.apply(DEFENDER, build(kind, cell)));
    let is_held = |_: &u32| {
        give(&mut game, DEFENDER, &[Command::Ready]);
        finish_round(&mut game)[0].leaks == 0
    };
    (1..).take_while(is_held).count()
}

#[test]
fn no_first_build_of_one_tower_holds_more_than_three_normal_waves() {
    for &map in rules().maps() {
        let held =
            Vec::from_iter(rules().towers().iter().map(|&kind| waves_held_by_one_build(kind, map)));
        assert!((1..=3).contains(held.iter().max().unwrap()), "{map:?}: {held:?}");
    }
}

use towers::challenge::{Fortress, Score, solve};
use towers::replay::Replay;
use towers::{
    Cell, Difficulty, Fork, Goal, LEVELS, Map, MapKind, Match, Mode, Placed, Scenario, Seat,
    Settings, Setup, Targeting,
};

use crate::second::{forks, setup};

/// A match on a map of its own, with top towers on so many of the cells beside its roads.
pub fn built_up(towers: usize, forks: &[Fork]) -> Match {
    let mut plan = Map::built_in(MapKind::Coast).plan().clone();
    plan.name = "Mine".into();
    let map = Map::try_from(plan).unwrap();
    let is_by_road = |cell: Cell| Cell::all().any(|road| map.is_road(road) && road.is_beside(cell));
    let cells = Cell::all().filter(|&cell| map.is_buildable(cell) && is_by_road(cell));
    let tower = |(cell, &fork): (Cell, &Fork)| Placed {
        kind: fork.kind(),
        cell,
        level: LEVELS,
        fork: Some(fork),
        targeting: Targeting::First,
    };
    let mut scenario = Scenario::new(Goal::Win);
    scenario.starts[0].towers = cells.zip(forks.iter().cycle()).map(tower).take(towers).collect();
    let plain = setup(Settings::default(), Mode::Solo(Difficulty::Easy), 1);
    Match::new(Setup { map: Some(map), scenario: Some(scenario), ..plain }).unwrap()
}

pub fn tuned(game: &Match) -> (Fortress, bool) {
    Fortress::of(game, Seat::First).unwrap().tune().finish()
}

#[test]
fn a_fortress_has_the_towers_and_the_map_that_the_match_ended_with() {
    let game = built_up(6, &forks());
    let siege = Match::new(tuned(&game).0.setup()).unwrap();
    let placed = |game: &Match, seat| -> Vec<Placed> {
        game.field(seat).towers().iter().map(Placed::from).collect()
    };
    assert_eq!(placed(&siege, Seat::Second), placed(&game, Seat::First));
    assert_eq!(siege.map(), game.map());
}

#[test]
fn a_stronger_fortress_meets_harder_attackers_and_can_still_be_broken() {
    let [weak, strong] = [3, 24].map(|towers| tuned(&built_up(towers, &forks())));
    assert!(weak.0.round < strong.0.round && weak.0.budget < strong.0.budget);
    for (fortress, is_breakable) in [weak, strong] {
        assert!(is_breakable);
        assert!(Score::of(&solve(&fortress.setup(), 300_000).unwrap()).won);
        assert!(!Score::of(&super::play(&fortress.setup(), &[])).won);
    }
}

#[test]
fn one_that_nothing_gets_through_is_not_called_breakable() {
    assert!(!tuned(&built_up(200, &[Fork::Slayer])).1);
}

#[test]
fn one_that_only_just_enough_get_through_in_the_last_round_is_called_breakable() {
    let (fortress, is_breakable) = tuned(&built_up(39, &[Fork::Slayer]));
    assert!(fortress.round == towers::MAX_ROUNDS && is_breakable);
}

#[test]
fn a_match_without_towers_has_no_fortress() {
    assert_eq!(Fortress::of(&built_up(0, &forks()), Seat::First), None);
}

#[test]
fn a_match_of_the_first_rulebook_has_a_fortress_too() {
    let replay = Replay::read(include_str!("../../../samples/v1-duel.replay.txt")).unwrap();
    let (fortress, is_breakable) = tuned(&replay.play().unwrap());
    assert!(is_breakable && fortress.setup().validate().is_ok());
}

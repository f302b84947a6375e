//! Stored replays of the second rulebook. They pin its numbers and version 2 of the format.
//!
//! `UPDATE_DOCS=1` records them anew, but only until the rulebook is released.

use towers::replay::{Against, Replay};
use towers::*;

use super::*;
use crate::scene::computer_round;

/// Raise this with the release of a rulebook.
const RELEASED_RULES: u16 = 2;

fn stored(name: &str, play: fn() -> Replay) -> Match {
    let path = format!("{}/samples/v2-{name}.replay.txt", env!("CARGO_MANIFEST_DIR"));
    if RELEASED_RULES < rules().version && std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, play().to_file()).unwrap();
    }
    let replay = Replay::read(&std::fs::read_to_string(path).unwrap()).unwrap();
    replay.play().expect("a rulebook must not change under a stored match")
}

fn computers(mode: Mode, map: MapKind, against: Against) -> Replay {
    let mut game = Match::new(setup(Settings { map, ..Settings::default() }, mode, 2)).unwrap();
    let mut players = vec![Computer::new(Difficulty::Hard, 1)];
    players.extend(game.setup().has_opponent().then(|| Computer::new(Difficulty::Hard, 2)));
    while game.phase() != Phase::Over {
        computer_round(&mut game, &mut players);
    }
    Replay::new(&game, Seat::First, against)
}

/// On a map of its own, every race meets every fork: on one field with all the cards in play, and
/// on the other with none.
fn everything() -> Replay {
    let plan = MapPlan { name: "Jää".into(), ..Map::built_in(MapKind::Ruins).plan().clone() };
    let map = Map::try_from(plan).unwrap();
    let by_road =
        |cell: &Cell| map.is_buildable(*cell) && map.is_road(Cell::new(cell.x, cell.y + 1));
    let cells = Cell::all().filter(by_road);
    let towers: Vec<Placed> =
        Fork::ALL.into_iter().zip(cells).map(|(it, at)| forked(it, at)).collect();
    let starts = [false, true].map(|is_offensive| {
        let cards = rules().deck().filter(|card| card.is_offensive() == is_offensive);
        Start {
            towers: towers.clone(),
            cards: cards.fold(Cards::NONE, Cards::with),
            ..Start::default()
        }
    });
    let scenario = Scenario { starts, skipped_rounds: 12, ..Scenario::new(Goal::Win) };
    let own = Setup { map: Some(map), scenario: Some(scenario), ..setup(rich(), Mode::Duel, 2) };
    let mut game = Match::new(own).unwrap();
    for (round, route) in Route::ALL.into_iter().enumerate() {
        let upgrades = Race::ALL.map(|race| Command::UpgradeRace { race });
        let mut plan = if round == 0 { Vec::new() } else { upgrades.to_vec() };
        plan.extend(Race::ALL.map(|race| buy(race, 2, route)));
        play_round(&mut game, &plan, &plan);
    }
    Replay::new(&game, Seat::First, Against::Person)
}

#[test]
fn a_stored_duel_still_leads_to_its_recorded_state() {
    let game = stored("duel", || computers(Mode::Duel, MapKind::Forest, Against::Person));
    assert_eq!((game.setup().rules, game.phase()), (2, Phase::Over));
    assert!(game.history().iter().flatten().any(|report| report.card.is_some()));
}

#[test]
fn a_stored_solo_game_still_leads_to_its_recorded_state() {
    let game =
        stored("solo", || computers(Mode::Solo(Difficulty::Easy), MapKind::Coast, Against::Waves));
    assert!((1..game.round()).any(|round| game.army_report(round, Seat::Second)[0].row.boss));
}

#[test]
fn a_stored_scenario_on_its_own_map_still_leads_to_its_recorded_state() {
    let game = stored("scenario", everything);
    assert_eq!((game.map().plan().name.as_str(), game.history().len()), ("Jää", 4));
    assert_eq!(game.field(DEFENDER).towers().len(), Fork::COUNT);
}

#[test]
fn the_roads_of_its_maps_never_change() {
    let plans = rules().maps().iter().map(|&kind| rules().map(kind).plan());
    let cells = plans.flat_map(|plan| plan.routes.concat());
    let numbers = cells.flat_map(|cell| [cell.x, cell.y].map(u64::from));
    assert_eq!(crate::rulebook::fingerprint(numbers), "cf74f4d65b4e3835");
}

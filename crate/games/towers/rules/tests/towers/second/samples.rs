//! Stored replays of each rulebook from the second on. They pin its numbers and the format.
//!
//! `UPDATE_DOCS=1` records those that are missing, and never writes over one.

use towers::replay::{Against, Replay};
use towers::*;

use super::*;
use crate::scene::computer_round;

/// Each rulebook's match, with its version.
fn stored(name: &str, play: fn(u16) -> Replay) -> impl Iterator<Item = (u16, Match)> {
    (2..=RULES_VERSION).map(move |version| {
        let path = format!("{}/samples/v{version}-{name}.replay.txt", env!("CARGO_MANIFEST_DIR"));
        if std::env::var_os("UPDATE_DOCS").is_some() && !std::fs::exists(&path).unwrap() {
            std::fs::write(&path, play(version).to_file()).unwrap();
        }
        let file = std::fs::read_to_string(path).expect("UPDATE_DOCS=1 records a new rulebook");
        let game = Replay::read(&file).unwrap().play();
        (version, game.expect("a rulebook must not change under a stored match"))
    })
}

fn computers(rules: u16, mode: Mode, map: MapKind, against: Against) -> Replay {
    let usual = setup(Settings { map, ..Settings::default() }, mode, 2);
    let mut game = Match::new(Setup { rules, ..usual }).unwrap();
    let mut players = vec![Computer::new(Difficulty::Hard, 1)];
    players.extend(game.setup().has_opponent().then(|| Computer::new(Difficulty::Hard, 2)));
    while game.phase() != Phase::Over {
        computer_round(&mut game, &mut players);
    }
    Replay::new(&game, Seat::First, against)
}

/// On a map of its own, every race meets every fork: on one field with all the cards in play, and
/// on the other with none.
fn everything(version: u16) -> Replay {
    let rules = Rulebook::version(version).unwrap();
    let forks = rules.towers().iter().flat_map(|kind| kind.forks());
    let plan = MapPlan { name: "Jää".into(), ..Map::built_in(MapKind::Ruins).plan().clone() };
    let map = Map::try_from(plan).unwrap();
    let by_road =
        |cell: &Cell| map.is_buildable(*cell) && map.is_road(Cell::new(cell.x, cell.y + 1));
    let cells = Cell::all().filter(by_road);
    let towers: Vec<Placed> = forks.zip(cells).map(|(it, at)| forked(it, at)).collect();
    let starts = [false, true].map(|is_offensive| {
        let cards = rules.deck().filter(|card| card.is_offensive() == is_offensive);
        Start {
            towers: towers.clone(),
            cards: cards.fold(Cards::NONE, Cards::with),
            ..Start::default()
        }
    });
    let scenario = Scenario { starts, skipped_rounds: 12, ..Scenario::new(Goal::Win) };
    let own = Setup { map: Some(map), scenario: Some(scenario), ..setup(rich(), Mode::Duel, 2) };
    let mut game = Match::new(Setup { rules: version, ..own }).unwrap();
    for (round, route) in Route::ALL.into_iter().enumerate() {
        let upgrades = rules.races().iter().map(|&race| Command::UpgradeRace { race });
        let mut plan = if round == 0 { Vec::new() } else { upgrades.collect() };
        plan.extend(rules.races().iter().map(|&race| buy(race, 2, route)));
        play_round(&mut game, &plan, &plan);
    }
    Replay::new(&game, Seat::First, Against::Person)
}

#[test]
fn a_stored_duel_still_leads_to_its_recorded_state() {
    let play = |version| computers(version, Mode::Duel, MapKind::Forest, Against::Person);
    for (version, game) in stored("duel", play) {
        assert_eq!((game.setup().rules, game.phase()), (version, Phase::Over));
        assert!(game.history().iter().flatten().any(|report| report.card.is_some()));
    }
}

#[test]
fn a_stored_solo_game_still_leads_to_its_recorded_state() {
    let play =
        |version| computers(version, Mode::Solo(Difficulty::Easy), MapKind::Coast, Against::Waves);
    for (_, game) in stored("solo", play) {
        assert!((1..game.round()).any(|round| game.army_report(round, Seat::Second)[0].row.boss));
    }
}

#[test]
fn a_stored_scenario_on_its_own_map_still_leads_to_its_recorded_state() {
    for (_, game) in stored("scenario", everything) {
        assert_eq!((game.map().plan().name.as_str(), game.history().len()), ("Jää", 4));
        assert_eq!(game.field(DEFENDER).towers().len(), 2 * game.rules().towers().len());
    }
}

#[test]
fn the_roads_of_its_maps_never_change() {
    let plans = rules().maps().iter().map(|&kind| Map::built_in(kind).plan());
    let cells = plans.flat_map(|plan| plan.routes.concat());
    let numbers = cells.flat_map(|cell| [cell.x, cell.y].map(u64::from));
    assert_eq!(crate::rulebook::fingerprint(numbers), "cf74f4d65b4e3835");
}

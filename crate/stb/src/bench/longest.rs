//! The longest match that can be left unfinished, for the browser's benchmark of opening a save.

use towers::replay::{Against, Replay};
use towers::{Cell, Command, MAX_ROUNDS, Match, Mode, Race, Route, Seat, Setting, Settings, Setup};
use towers::{Fork, LEVELS};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/longest.replay.txt");

/// Each round, both players grow their defence as far as they may and send a few attackers.
fn plan(game: &Match) -> Vec<Command> {
    let cells = Cell::all().filter(|&cell| game.map().is_buildable(cell)).step_by(2);
    let towers = cells.zip(Fork::ALL.into_iter().cycle()).flat_map(|(cell, fork)| {
        let build = Command::Build { kind: fork.kind(), cell };
        let upgrades = (2..LEVELS).map(move |_| Command::Upgrade { cell });
        [build].into_iter().chain(upgrades).chain([Command::Specialise { cell, fork }])
    });
    let army = Route::ALL.map(|route| Command::Buy { race: Race::Goblin, count: 2, route });
    army.into_iter().chain(towers).collect()
}

/// `WRITE_LONGEST=1 cargo test -p stb longest` writes the file.
#[test]
fn the_committed_replay_has_played_all_rounds_but_the_last() {
    if std::env::var_os("WRITE_LONGEST").is_some() {
        let most = |setting: Setting| setting.range().max;
        let settings = Settings {
            lives: most(Setting::Lives),
            money: most(Setting::Money),
            round_income: most(Setting::RoundIncome),
            spend_balance: most(Setting::SpendBalance),
            round_limit: MAX_ROUNDS,
            ..Settings::default()
        };
        let mut game = Match::new(Setup::new(settings, Mode::Duel, 1)).unwrap();
        for _ in 1..MAX_ROUNDS {
            for seat in Seat::ALL {
                plan(&game).into_iter().for_each(|command| _ = game.apply(seat, command));
                game.apply(seat, Command::Ready).unwrap();
            }
            while game.settle().is_none() {
                Seat::ALL.into_iter().for_each(|seat| game.tick(seat, &mut Vec::new()));
            }
        }
        std::fs::write(FILE, Replay::new(&game, Seat::First, Against::Person).to_file()).unwrap();
    }
    let game = Replay::read(&std::fs::read_to_string(FILE).unwrap()).unwrap().play().unwrap();
    assert_eq!((game.history().len(), game.outcome()), (98, None));
    assert_eq!(Match::resume(&game.record(), &game.checkpoint()).unwrap().hash(), game.hash());
}

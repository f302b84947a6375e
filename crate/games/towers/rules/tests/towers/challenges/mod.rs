//! The Daily, fortresses to break, and the links that carry their scores.

mod dailies;
mod dates;
mod fortresses;
mod links;

use towers::challenge::Date;
use towers::{Command, Match, Phase, Seat, Setup};

fn date(text: &str) -> Date {
    text.parse().unwrap()
}

/// Gives the commands in the first round, and nothing but Ready from then on.
fn play(setup: &Setup, commands: &[Command]) -> Match {
    let mut game = Match::new(setup.clone()).unwrap();
    commands.iter().for_each(|&command| game.apply(Seat::First, command).unwrap());
    while game.phase() != Phase::Over {
        game.apply(Seat::First, Command::Ready).unwrap();
        while game.settle().is_none() {
            Seat::ALL.into_iter().for_each(|seat| game.tick(seat, &mut Vec::new()));
        }
    }
    game
}

/// Compares with a file in `samples`.
fn assert_pinned(name: &str, text: &str) {
    let path = format!("{}/samples/{name}", env!("CARGO_MANIFEST_DIR"));
    assert_eq!(text, std::fs::read_to_string(path).unwrap(), "a released {name} must not change");
}

//! `stb replay`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{anyhow, ensure};
use codec::{File, MAX_TEXT, ReadError};
use serde_json::{Value, json};
use towers::replay::{Against, Replay};
use towers::{Concession, Ending, Match, Mode, Report, Seat};

use crate::input;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  stb replay match.txt\n  echo \"$LINK\" | stb replay - --json")]
pub struct Args {
    /// A file saved by the game or holding a replay link; - reads standard input
    file: PathBuf,
    /// Print one JSON object instead of a table
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (replay, game) = input::open(&args.file, MAX_TEXT, check)?;
    let mut out = io::stdout().lock();
    if args.json {
        writeln!(out, "{}", to_json(&replay, &game))?;
    } else {
        write_table(&mut out, &replay, &game)?;
    }
    Ok(())
}

fn check(file: File) -> anyhow::Result<(Replay, Match)> {
    ensure!(file.bytes.len() <= MAX_TEXT, "it is larger than 4 MiB, which no replay is");
    let replay = Replay::read(&file.text).map_err(|error| match error {
        ReadError::NotRecognised | ReadError::TooLarge => {
            anyhow!("this is not a Tower Battles replay")
        }
        other => other.into(),
    })?;
    let game = replay.play().map_err(|error| match Match::replay(&replay.record) {
        // The rules can name the round and the command.
        Err(cause) => anyhow::Error::new(cause).context(error),
        Ok(_) => error.into(),
    })?;
    Ok((replay, game))
}

/// The columns of the table, which are also the keys in JSON.
fn columns(report: &Report) -> [(&'static str, u32); 10] {
    [
        ("sent", report.sent),
        ("kills", report.kills),
        ("falls", report.falls),
        ("leaks", report.leaks),
        ("bounty", report.bounty),
        ("gold", report.gold),
        ("lives", report.lives),
        ("cash", report.cash),
        ("offence", report.offence),
        ("defence", report.defence),
    ]
}

fn write_table(out: &mut impl Write, replay: &Replay, game: &Match) -> io::Result<()> {
    let setup = game.setup();
    let against = match (opponent(replay), difficulty(replay)) {
        ("person", _) => "a person".to_owned(),
        (_, None) => "a standing defence".to_owned(),
        (opponent, Some(difficulty)) => format!("the {opponent} ({difficulty})"),
    };
    let map = match &setup.map {
        Some(own) => format!("a map of its own, {:?}", own.plan().name),
        None => format!("{:?}", setup.settings.map),
    };
    writeln!(out, "Player {} against {against} on {map}", number(replay.seat))?;
    for seat in Seat::ALL {
        if let Some(name) = replay.name(seat) {
            writeln!(out, "Player {} is {name}", number(seat))?;
        }
    }
    writeln!(out, "Rules {}, seed {:016x}\n", setup.rules, setup.seed)?;
    let headings = columns(&Report::default()).map(|(name, _)| format!("{name:>8}")).concat();
    writeln!(out, "round player{headings}")?;
    for (round, reports) in (1..).zip(game.history()) {
        for &seat in players(game) {
            let cells = columns(&reports[seat.index()]).map(|(_, value)| format!("{value:>8}"));
            writeln!(out, "{round:>5}{:>7}{}", number(seat), cells.concat())?;
        }
    }
    let verdict = match game.outcome() {
        None => format!("Unfinished in round {}", game.round()),
        Some(outcome) => {
            let result = match outcome.winner {
                None => "A draw".to_owned(),
                Some(seat) if players(game).contains(&seat) => {
                    format!("Player {} wins", number(seat))
                }
                Some(_) => "The waves win".to_owned(),
            };
            let reason = match (outcome.winner, outcome.ending) {
                (None, Ending::Conceded(Concession::Resigned)) => "both resigned",
                (None, Ending::Conceded(Concession::Forfeited)) => "both claimed the win",
                (_, Ending::Survived) if setup.mode == Mode::Duel => "the defence held",
                (_, other) => ending(other).1,
            };
            format!("{result} in round {}: {reason}", game.round())
        }
    };
    writeln!(out, "\n{verdict}.\nEvery command is legal. State hash {:016x}", game.hash())
}

fn to_json(replay: &Replay, game: &Match) -> Value {
    let round = |(round, reports): (u32, &[Report; 2])| {
        let player = |seat: &Seat| Value::from_iter(columns(&reports[seat.index()]));
        json!({ "round": round, "players": Value::from_iter(players(game).iter().map(player)) })
    };
    let (setup, outcome) = (game.setup(), game.outcome());
    json!({
        "rules": setup.rules,
        // As text, because many readers of JSON round large numbers.
        "seed": format!("{:016x}", setup.seed),
        "hash": format!("{:016x}", game.hash()),
        "settings": setup.settings,
        "player": number(replay.seat),
        "names": replay.names,
        "against": opponent(replay),
        "difficulty": difficulty(replay),
        "rounds": Value::from_iter((1..).zip(game.history()).map(round)),
        "finished": outcome.is_some(),
        "winner": outcome.and_then(|outcome| outcome.winner).map(number),
        "ending": outcome.map(|outcome| ending(outcome.ending).0),
    })
}

fn players(game: &Match) -> &'static [Seat] {
    if game.setup().mode == Mode::Duel { &Seat::ALL } else { &[Seat::First] }
}

fn number(seat: Seat) -> usize {
    seat.index() + 1
}

fn opponent(replay: &Replay) -> &'static str {
    match replay.against {
        Against::Person => "person",
        Against::Computer(_) => "computer",
        Against::Waves => "waves",
    }
}

fn difficulty(replay: &Replay) -> Option<String> {
    match (replay.against, replay.record.setup.mode) {
        (Against::Computer(level), _) | (_, Mode::Solo(level)) => {
            Some(format!("{level:?}").to_lowercase())
        }
        _ => None,
    }
}

/// A name for programs and words for people.
fn ending(ending: Ending) -> (&'static str, &'static str) {
    match ending {
        Ending::OutOfLives => ("out_of_lives", "the loser ran out of lives"),
        Ending::BothOut => ("both_out", "both ran out of lives, so leaks decided"),
        Ending::RoundLimit => ("round_limit", "the rounds ran out, so leaks decided"),
        Ending::Survived => ("survived", "every wave was survived"),
        Ending::Conceded(Concession::Resigned) => ("resigned", "the loser resigned"),
        Ending::Conceded(Concession::Forfeited) => ("forfeited", "the loser left or cheated"),
    }
}

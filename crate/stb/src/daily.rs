//! `stb daily`

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::anyhow;
use codec::{File, ReadError};
use serde_json::{Value, json};
use towers::Seat;
use towers::challenge::{Attempt, Daily, Date, Link, MAX_LINK_BYTES, Subject, Theme};
use towers::replay::{Against, Replay};

use crate::input;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  stb daily --date 2027-01-31 --json\n  echo \"$LINK\" | stb daily --check -"
)]
pub struct Args {
    /// The day; today in UTC if left out
    #[arg(long, value_name = "YYYY-MM-DD")]
    date: Option<Date>,
    /// Replay the score in a shared Daily or fortress link instead; - reads standard input
    #[arg(long, value_name = "FILE", conflicts_with = "date")]
    check: Option<PathBuf>,
    /// Print one JSON object instead of lines
    #[arg(long)]
    json: bool,
}

type Facts = Vec<(&'static str, Value)>;

pub fn run(args: Args) -> anyhow::Result<()> {
    let facts = match (args.check, args.date) {
        (Some(path), _) => input::open(&path, MAX_LINK_BYTES, check)?,
        (None, Some(date)) => describe(date),
        (None, None) => describe(Date::at(SystemTime::UNIX_EPOCH.elapsed()?.as_millis() as u64)),
    };
    let mut out = io::stdout().lock();
    if args.json {
        writeln!(out, "{}", Value::from_iter(facts))?;
        return Ok(());
    }
    for (name, value) in facts {
        match value {
            Value::String(text) => writeln!(out, "{name:<9}{text}")?,
            Value::Number(_) | Value::Bool(_) => writeln!(out, "{name:<9}{value}")?,
            _ => {}
        }
    }
    Ok(())
}

fn describe(date: Date) -> Facts {
    let mut job = Daily::make(date);
    let daily = job.finish();
    let (game, theme) = (&daily.solution, Theme::of(date));
    let starts = game.setup().scenario.as_ref().map(|scenario| &scenario.starts);
    let lives = starts.and_then(|it| it[1].lives).unwrap_or(game.settings().lives);
    let plans = Attempt::of(game, 1).into_iter().flat_map(|it| it.rounds).map(|(plan, _)| plan);
    vec![
        ("date", date.to_string().into()),
        ("theme", format!("{theme:?}").to_lowercase().into()),
        ("goal", if theme.is_attack() { "break" } else { "hold" }.into()),
        ("map", format!("{:?}", Daily::map(date)).to_lowercase().into()),
        ("rounds", game.last_round().into()),
        ("money", game.history()[0][0].opening_cash.into()),
        ("lives", lives.into()),
        ("par", daily.par().into()),
        ("work", job.spent().into()),
        ("plans", json!(plans.collect::<Vec<_>>())),
        ("solution", Replay::new(game, Seat::First, Against::Waves).to_text().into()),
    ]
}

fn check(file: File) -> anyhow::Result<Facts> {
    let read = match file.bytes.len() {
        0..=MAX_LINK_BYTES => Link::read(&file.text),
        _ => Err(ReadError::TooLarge),
    };
    let Link { subject, attempt, .. } = read.map_err(|error| match error {
        ReadError::NotRecognised => anyhow!("it has no link to a Daily or a fortress"),
        ReadError::TooLarge => anyhow!("it is larger than 64 KiB, which no link is"),
        ReadError::Inconsistent => anyhow!("its fortress breaks the rules"),
        other => other.into(),
    })?;
    let (mut facts, setup) = match subject {
        Subject::Daily(date) => {
            let daily = Daily::make(date).finish();
            let facts = vec![("date", date.to_string().into()), ("par", daily.par().into())];
            (facts, daily.setup().clone())
        }
        Subject::Fortress(fortress) => (vec![("money", fortress.budget.into())], fortress.setup()),
    };
    let game = attempt.check(&setup).finish();
    let game = game.map_err(|_| anyhow!("its moves do not earn the score that it claims"))?;
    facts.extend([
        ("won", attempt.score.won.into()),
        ("score", attempt.score.points.into()),
        ("replay", Replay::new(&game, Seat::First, Against::Waves).to_text().into()),
    ]);
    Ok(facts)
}

//! `stb arena`: measures the balance of Tower Battles by playing strategies against each other.

mod pairing;
mod report;
mod strategy;

use std::io::Write;

use indicatif::ProgressBar;
use rayon::prelude::*;

use pairing::Pairing;
use report::Report;

#[derive(clap::Args)]
pub struct Args {
    /// Matches to play in each pairing
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    matches: u32,
    /// The same seed gives the same figures
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print one JSON object instead of the table
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let pairings = Pairing::all();
    let progress = ProgressBar::new(pairings.len() as u64 * u64::from(args.matches));
    let mut results = Vec::new();
    for pairing in pairings {
        let bouts = (0..args.matches).into_par_iter().map(|number| pairing.play(args.seed, number));
        results.push((pairing, bouts.inspect(|_| progress.inc(1)).collect::<anyhow::Result<_>>()?));
    }
    progress.finish_and_clear();

    let report = Report::new(&results);
    let text = if args.json { serde_json::to_string(&report)? + "\n" } else { report.to_string() };
    Ok(std::io::stdout().write_all(text.as_bytes())?)
}

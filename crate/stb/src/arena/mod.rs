//! `stb arena`: measures the balance of Tower Battles by playing strategies against each other.
//!
//! Each [`Part`] is one experiment, and [`Report`] gathers their figures. `play.rs` plays one match.

mod cards;
mod evolution;
mod genes;
mod mirror;
mod opening;
mod pairing;
mod plain;
mod play;
mod recipe;
mod report;
mod statistics;
mod strategy;
mod table;

use std::io::Write;

use anyhow::Context;
use clap::ValueEnum;
use indicatif::ProgressBar;
use towers::{RULES_VERSION, Rulebook};

pub use opening::worst_army;
use play::Arena;
use report::Report;

#[derive(clap::Args)]
pub struct Args {
    /// Matches to play in each pairing; the search for recipes grows with it
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    matches: u32,
    /// The same seed gives the same figures
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The version of the rulebook to measure
    #[arg(long, default_value_t = RULES_VERSION)]
    rules: u16,
    /// Run only these parts, separated by commas
    #[arg(long, value_delimiter = ',', value_name = "PARTS")]
    only: Vec<Part>,
    /// Print one JSON object instead of the table
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Part {
    /// Hard against itself: how matches go, and which forks are taken
    Mirror,
    /// Each strength against the one below, and plain scripts against Hard
    Ladder,
    /// Hard held to one tower, one race or no attack, against Hard
    SingleMinded,
    /// Single Player
    Waves,
    /// Every first-round army against a plain defence
    Opening,
    /// Hard against itself with cards drawn by lot
    Cards,
    /// An evolutionary search for the blind script that does best against Hard
    Recipes,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let version = args.rules;
    let rules = Rulebook::version(version).with_context(|| {
        format!("there is no rulebook {version}: this release has 1 to {RULES_VERSION}")
    })?;
    let progress = ProgressBar::no_length();
    let arena = Arena { version, rules, seed: args.seed, matches: args.matches, progress };
    let parts = if args.only.is_empty() { Part::value_variants() } else { &args.only };
    let report = Report::measure(&arena, parts)?;
    arena.progress.finish_and_clear();

    let text = if args.json { serde_json::to_string(&report)? + "\n" } else { report.to_string() };
    Ok(std::io::stdout().write_all(text.as_bytes())?)
}

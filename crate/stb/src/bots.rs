//! `stb bots`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use bots::{Input, Level, MAX_FILE_BYTES, Outcome, Recording, TICKS_PER_SECOND, World};
use serde_json::{Value, json};

use crate::input;

const TICKS_PER_DAY: i64 = 24 * 60 * 60 * TICKS_PER_SECOND as i64;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  stb bots check level.txt\n  stb bots run level.txt --ticks 500 --json"
)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
    /// Print one JSON object
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Check a level file, and explain its first mistake
    Check {
        /// The level's file, or one holding its link; - reads standard input
        file: PathBuf,
    },
    /// Run a level without a screen, and report on its bots
    Run {
        /// The level's file, or one holding its link; - reads standard input
        file: PathBuf,
        /// How long to run, at 50 ticks a second; at most a day
        #[arg(long, default_value_t = 500, value_parser = clap::value_parser!(u32).range(..=TICKS_PER_DAY))]
        ticks: u32,
        /// Keys to play, as lines like "12 right fire"; without it the player is idle
        #[arg(long, value_name = "FILE")]
        input: Option<PathBuf>,
    },
}

pub fn run(args: Args) -> Result<()> {
    let (json, text) = match args.action {
        Action::Check { file } => describe_level(&read_level(&file)?),
        Action::Run { file, ticks, input } => {
            let mut world = World::new(&read_level(&file)?);
            let recording = input.as_deref().map(read_recording).transpose()?.unwrap_or_default();
            let inputs = recording.inputs().chain(std::iter::repeat(Input::default()));
            for input in inputs.take(ticks as usize) {
                world.step(input);
            }
            describe_world(&world)
        }
    };
    let report = if args.json { json.to_string() } else { text } + "\n";
    Ok(std::io::stdout().write_all(report.as_bytes())?)
}

fn read_level(path: &Path) -> Result<Level> {
    input::open(path, MAX_FILE_BYTES, |file| Ok(bots::link::level_in(&file)?.parse()?))
}

fn read_recording(path: &Path) -> Result<Recording> {
    input::open(path, MAX_FILE_BYTES, |file| {
        ensure!(file.bytes.len() <= MAX_FILE_BYTES, bots::Problem::TooLarge);
        Ok(file.text.parse()?)
    })
}

fn describe_level(level: &Level) -> (Value, String) {
    let (name, bots) = (&level.name, level.bots.len());
    let (width, height) = (level.map.width(), level.map.height());
    (
        json!({ "valid": true, "name": name, "width": width, "height": height, "bots": bots }),
        format!("Valid. Name: {name:?}; map: {width}x{height}; bots: {bots}"),
    )
}

fn describe_world(world: &World) -> (Value, String) {
    let outcome = match world.outcome() {
        None => "playing",
        Some(Outcome::Won) => "won",
        Some(Outcome::Lost) => "lost",
    };
    let (player, ticks) = (world.player(), world.ticks());
    let mut text = format!("After {ticks} ticks: {outcome}; player's armour {}", player.armour);
    text += "\nkind   x16  armour   shots  frozen";
    let mut bots = Vec::new();
    for bot in world.bots() {
        let (kind, &bots::Bot { x, armour, shots, frozen, .. }) = (bot.plan.kind as u8, bot);
        text += &format!("\n{kind:>4}{x:>6}{armour:>8}{shots:>8}{frozen:>8}");
        bots.push(
            json!({ "kind": kind, "x16": x, "armour": armour, "shots": shots, "frozen": frozen }),
        );
    }
    let player = json!({ "x16": player.x, "y16": player.y, "armour": player.armour });
    (json!({ "ticks": ticks, "outcome": outcome, "player": player, "bots": bots }), text)
}

//! `stb mines`

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use clap::value_parser;
use mines::format::{self, Masking};
use mines::{Generator, Size};
use serde_json::json;

use crate::input;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Show a board's size, mines and 3BV, and whether it can be cleared without a guess
    Inspect(Inspect),
    /// Print boards that never need a guess, as plain Tatham game IDs, one a line
    Generate(Generate),
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  stb mines inspect board.mbf --json")]
struct Inspect {
    /// A board as text, MBF, a link or a Tatham game ID; - reads standard input
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  stb mines generate --width 9 --height 9 --mines 10 --seed 7")]
struct Generate {
    /// Columns, 1 to 255
    #[arg(long, default_value_t = 30, value_parser = value_parser!(u8).range(1..))]
    width: u8,
    /// Rows, 1 to 255
    #[arg(long, default_value_t = 16, value_parser = value_parser!(u8).range(1..))]
    height: u8,
    /// Mines on each board
    #[arg(long, default_value_t = 99)]
    mines: usize,
    /// The same seed gives the same boards
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many boards to print
    #[arg(long, default_value_t = 1)]
    count: u32,
    /// Print one JSON object, with the IDs under "boards"
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match args.command {
        Command::Inspect(args) => inspect(&args, &mut out),
        Command::Generate(args) => generate(&args, &mut out),
    }?;
    Ok(out.flush()?)
}

fn inspect(args: &Inspect, out: &mut impl Write) -> anyhow::Result<()> {
    let board = input::open(&args.file, format::MAX_BYTES, |file| Ok(format::read_file(&file)?))?;
    let Size { width, height } = board.size();
    let (mines, bbbv) = (board.mine_count(), board.bbbv());
    let verdict = board.first().map(|first| (first, mines::no_guess(&board, first)));
    if args.json {
        let mut report = json!({ "width": width, "height": height, "mines": mines, "bbbv": bbbv });
        if let Some((_, no_guess)) = verdict {
            report["no_guess"] = no_guess.into();
        }
        writeln!(out, "{report}")?;
        return Ok(());
    }
    writeln!(out, "Size: {width}×{height}\nMines: {mines}\n3BV: {bbbv}")?;
    if let Some((first, no_guess)) = verdict {
        let answer = match no_guess {
            Some(true) => "needs no guess",
            Some(false) => "needs a guess",
            None => "too tangled to tell whether it needs a guess",
        };
        writeln!(out, "From x={}, y={}: {answer}", first.x, first.y)?;
    }
    Ok(())
}

fn generate(args: &Generate, out: &mut impl Write) -> anyhow::Result<()> {
    let mut generator = Generator::new(Size::new(args.width, args.height), args.mines, args.seed)?;
    let ids = (0..args.count)
        .map(|_| generator.next_board().map(|board| format::to_id(&board, Masking::Plain)));
    if args.json {
        writeln!(out, "{}", json!({ "boards": ids.collect::<Result<Vec<_>, _>>()? }))?;
    } else {
        for id in ids {
            writeln!(out, "{}", id?)?;
        }
    }
    Ok(())
}

//! The `stb` command: the server, and the tools for replays, boards, levels and balance.
//!
//! Start at [`Command`]. Each subcommand is a module with its `Args` and a `run`, and reads its
//! files through [`input::open`].

mod arena;
mod bench;
mod bots;
mod completions;
mod daily;
mod input;
mod maps;
mod mines;
mod replay;
mod serve;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

#[derive(Parser)]
#[command(name = "stb", version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the game to phones, and introduce them to each other
    Serve(Box<serve::Args>),
    /// Check a replay of Tower Battles and print it round by round
    Replay(replay::Args),
    /// Print a date's Daily with its par and a solution, or check a shared score
    Daily(daily::Args),
    /// Measure the balance of Tower Battles by playing strategies against each other
    Arena(arena::Args),
    /// Time the heaviest battle of Tower Battles, and the computer opponent
    Bench(bench::Args),
    /// Check maps of Tower Battles, and make new ones
    Maps(maps::Args),
    /// Inspect and generate Mine Clearer boards
    Mines(mines::Args),
    /// Check and run Bot Killer levels
    Bots(bots::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
}

fn main() -> ExitCode {
    let parser =
        Cli::command().mut_subcommand("serve", |it| it.mut_args(serve::ignore_empty_variable));
    let cli = Cli::from_arg_matches(&parser.get_matches()).unwrap_or_else(|error| error.exit());
    let outcome = match cli.command {
        Command::Serve(args) => serve::run(*args),
        Command::Replay(args) => replay::run(args),
        Command::Daily(args) => daily::run(args),
        Command::Arena(args) => arena::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Maps(args) => maps::run(args),
        Command::Mines(args) => mines::run(args),
        Command::Bots(args) => bots::run(args),
        Command::Completions(args) => completions::run(args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // A reader such as `head` has all it wants.
        Err(error) if error.downcast_ref().map(io::Error::kind) == Some(ErrorKind::BrokenPipe) => {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("stb: {error:#}");
            ExitCode::FAILURE
        }
    }
}

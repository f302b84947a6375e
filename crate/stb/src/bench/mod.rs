//! `stb bench`: times the battle simulation and the computer opponent.

mod heaviest;
#[cfg(test)]
mod longest;

use std::hint::black_box;
use std::io::Write;
use std::time::Instant;

use serde::Serialize;
use towers::{
    Computer, Difficulty, MAX_ARMY, Match, Mode, Phase, Seat, Settings, Setup, TICKS_PER_SECOND,
};

/// Each figure is the median of this many runs.
const RUNS: usize = 9;

#[derive(clap::Args)]
pub struct Args {
    /// Print one JSON object instead of the table
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Figures {
    /// The heaviest battle's length over the time that simulating both of its fields takes.
    heavy_realtime_factor: f64,
    heavy_battle_seconds: f64,
    tenfold_cost_ratio: f64,
    tick_microseconds_500: f64,
    tick_microseconds_50: f64,
    /// The slowest plan in a match of Hard against itself on the default settings.
    hard_plan_milliseconds: f64,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let heavy = heaviest::battle(MAX_ARMY)?;
    let (heavy_battle_seconds, simulated_in) = time_battle(&heavy);
    let (full, tenth) = (time_tick(heavy), time_tick(heaviest::battle(MAX_ARMY / 10)?));
    let figures = Figures {
        heavy_realtime_factor: heavy_battle_seconds / simulated_in,
        heavy_battle_seconds,
        tenfold_cost_ratio: full / tenth,
        tick_microseconds_500: full * 1e6,
        tick_microseconds_50: tenth * 1e6,
        hard_plan_milliseconds: time_slowest_plan()? * 1e3,
    };

    let mut out = std::io::stdout();
    if args.json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&figures)?)?);
    }
    for (name, value, unit) in [
        ("Heaviest battle", figures.heavy_battle_seconds, "s"),
        ("  simulated at", figures.heavy_realtime_factor, "times real time"),
        ("A tick with 500 attackers", figures.tick_microseconds_500, "µs"),
        ("A tick with 50 attackers", figures.tick_microseconds_50, "µs"),
        ("  ratio", figures.tenfold_cost_ratio, "to 1"),
        ("Hard's slowest plan", figures.hard_plan_milliseconds, "ms"),
    ] {
        writeln!(out, "{name:<26}{value:>8.1} {unit}")?;
    }
    Ok(())
}

/// The median number of seconds that `work` takes on a fresh copy of the match.
fn time(game: &Match, mut work: impl FnMut(&mut Match)) -> f64 {
    let mut seconds = [(); RUNS].map(|()| {
        let mut copy = game.clone();
        let start = Instant::now();
        work(black_box(&mut copy));
        start.elapsed().as_secs_f64()
    });
    seconds.sort_by(f64::total_cmp);
    seconds[RUNS / 2]
}

/// The battle's length, and how long it takes to simulate, in seconds.
fn time_battle(game: &Match) -> (f64, f64) {
    let (mut events, mut ticks) = (Vec::new(), 0);
    let seconds = time(game, |game| {
        while !game.can_settle() {
            Seat::ALL.into_iter().for_each(|seat| game.tick(seat, &mut events));
            events.clear();
        }
        ticks = game.field(Seat::First).tick();
    });
    (f64::from(ticks) / f64::from(TICKS_PER_SECOND), seconds)
}

/// The mean tick of one field in the three seconds after its last attacker has appeared.
fn time_tick(mut game: Match) -> f64 {
    const TICKS: u32 = 3 * TICKS_PER_SECOND;
    let mut events = Vec::new();
    let mut tick = |game: &mut Match| {
        game.tick(Seat::First, &mut events);
        events.clear();
    };
    while game.field(Seat::First).attackers().len()
        < game.field(Seat::First).attackers_left() as usize
    {
        tick(&mut game);
    }
    time(&game, |game| (0..TICKS).for_each(|_| tick(game))) / f64::from(TICKS)
}

fn time_slowest_plan() -> anyhow::Result<f64> {
    let mut game = Match::new(Setup::new(Settings::default(), Mode::Duel, 1))?;
    let mut slowest: f64 = 0.0;
    while game.phase() != Phase::Over {
        for (seed, seat) in (0..).zip(Seat::ALL) {
            let (mut computer, mut plan) = (Computer::new(Difficulty::Hard, seed), None);
            slowest = slowest.max(time(&game, |game| plan = computer.think(game, seat, u32::MAX)));
            plan.into_iter().flatten().try_for_each(|command| game.apply(seat, command))?;
        }
        while game.settle().is_none() {
            Seat::ALL.into_iter().for_each(|seat| game.tick(seat, &mut Vec::new()));
        }
    }
    Ok(slowest)
}

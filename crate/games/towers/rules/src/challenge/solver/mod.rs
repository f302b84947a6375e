//! Searches for good play in a Hold or a Break, by trying plans in the simulation.
//!
//! It plays by the same commands as a player, so whatever it finds is a replay.

pub(super) mod attack;
mod defence;
mod sites;
mod trial;

pub(super) use sites::{Pressure, Sites};
pub(super) use trial::{fight, try_exactly, try_quickly};

use super::Score;
use super::job::{Job, Meter};
use crate::dice::{Dice, Purpose};
use crate::{Command, Match, Mode, Phase, Seat, Setup, SetupError};

/// A walker this many pixels from the gate is worth an earthquake.
const QUAKE_DISTANCE: u32 = 12;

/// Plays the first seat of a solo game or a Break to its end, as well as it can with about this
/// much work. A million units take about 15 ms. It may lose.
///
/// It takes no cards, and in battle uses only earthquakes.
pub fn solve(setup: &Setup, work: u32) -> Result<Match, SetupError> {
    let game = Match::new(setup.clone())?;
    Ok(Job::new(async move |meter| best_play(&game, work, &meter).await).finish())
}

/// Plays whole matches for as long as the work allows another, and at least one.
pub(super) async fn best_play(start: &Match, work: u32, meter: &Meter) -> Match {
    let (began, mut best) = (meter.spent(), start.clone());
    let mut dice = Dice::new(start.setup().seed, Purpose::Solver, 0);
    let sites = Sites::new(start, meter).await;
    for pass in 1.. {
        let mut game = start.clone();
        while game.phase() == Phase::Planning {
            game = match game.setup().mode {
                Mode::Solo(_) => defence::plan(game, &sites, pass > 1, &mut dice, meter).await,
                Mode::Duel => attack::plan(&game, work / game.last_round(), &mut dice, meter).await,
            };
            let is_sent = game.apply(Seat::First, Command::Ready).is_ok();
            if !is_sent || fight(&mut game, &mut quake, meter).await.is_none() {
                break;
            }
        }
        if pass == 1 || rank(&game) > rank(&best) {
            best = game;
        }
        let spent = meter.spent() - began;
        if spent + spent / pass >= work {
            break;
        }
    }
    best
}

/// A win, then lives or leaks, then the earlier round of a Break, then the money that is left.
fn rank(game: &Match) -> (bool, u32, i64, u32) {
    let (score, round) = (Score::of(game), i64::from(game.round()));
    (score.won, Score::lives(game), if score.won { -round } else { round }, score.points)
}

fn quake(game: &Match) -> Option<Command> {
    let field = game.field(Seat::First);
    let is_due = game.player(Seat::First).quakes_left > 0
        && field.cracks().iter().all(|crack| crack.room == 0)
        && field.leading_walker().is_some_and(|it| it.pixels_left() <= QUAKE_DISTANCE);
    is_due.then_some(Command::Quake)
}

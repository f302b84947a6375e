//! The arena's figures, as JSON and as a table.

use std::fmt;

use serde::Serialize;
use towers::{Race, TICKS_PER_SECOND, TowerKind};

use super::pairing::{Bout, EASY, HARD, NORMAL, Pairing};
use super::strategy::Strategy;

#[derive(Serialize)]
struct Line {
    player: String,
    opponent: String,
    wins: usize,
    draws: usize,
    losses: usize,
    median_rounds: f64,
}

#[derive(Serialize)]
struct Share {
    name: String,
    share: f64,
}

#[derive(Serialize)]
pub struct Report {
    hard_beats_normal: f64,
    normal_beats_easy: f64,
    easy_beats_idle: f64,
    first_seat_share: f64,
    best_single_minded_share: f64,
    least_used_share: f64,
    round_limit_share: f64,
    median_rounds: f64,
    median_battle_seconds: f64,
    /// Each tower's and race's share of its side's spending in Hard's wins.
    spending: Vec<Share>,
    pairings: Vec<Line>,
}

fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}

fn median(values: impl Iterator<Item = u32>) -> f64 {
    let mut values: Vec<u32> = values.collect();
    values.sort_unstable();
    match values.len() {
        0 => 0.0,
        len => f64::from(values[(len - 1) / 2] + values[len / 2]) / 2.0,
    }
}

fn count(bouts: &[Bout], won: Option<bool>) -> usize {
    bouts.iter().filter(|bout| bout.won == won).count()
}

fn spending(results: &[(Pairing, Vec<Bout>)]) -> Vec<Share> {
    let winners =
        || results.iter().flat_map(|(_, bouts)| bouts).filter_map(|bout| bout.hard_winner);
    let towers = TowerKind::ALL.map(|kind| {
        (format!("{kind:?}"), winners().map(|it| it.towers[kind.index()]).sum::<u64>())
    });
    let races = Race::ALL
        .map(|race| (format!("{race:?}"), winners().map(|it| it.races[race.index()]).sum::<u64>()));
    let mut shares = Vec::new();
    for side in [towers.to_vec(), races.to_vec()] {
        let total = side.iter().map(|(_, spent)| spent).sum::<u64>().max(1) as f64;
        shares.extend(
            side.into_iter().map(|(name, spent)| Share { name, share: spent as f64 / total }),
        );
    }
    shares
}

impl Report {
    pub fn new(results: &[(Pairing, Vec<Bout>)]) -> Self {
        let bouts = |wanted: Pairing| {
            results
                .iter()
                .find(|(pairing, _)| *pairing == wanted)
                .map_or(&[][..], |(_, bouts)| bouts)
        };
        let win_share = |pairing| share(count(bouts(pairing), Some(true)), bouts(pairing).len());
        let mirror = bouts(Pairing::Duel(HARD, HARD));
        let spending = spending(results);
        let line = |(pairing, bouts): &(Pairing, Vec<Bout>)| {
            let (player, opponent) = pairing.names();
            let [wins, draws, losses] =
                [Some(true), None, Some(false)].map(|won| count(bouts, won));
            let median_rounds = median(bouts.iter().map(|bout| bout.rounds));
            Line { player, opponent, wins, draws, losses, median_rounds }
        };
        let battle_ticks = mirror.iter().flat_map(|bout| bout.battle_ticks.iter().copied());
        Self {
            hard_beats_normal: win_share(Pairing::Duel(HARD, NORMAL)),
            normal_beats_easy: win_share(Pairing::Duel(NORMAL, EASY)),
            easy_beats_idle: win_share(Pairing::Duel(EASY, Strategy::Idle)),
            first_seat_share: share(count(mirror, Some(true)), mirror.len() - count(mirror, None)),
            best_single_minded_share: Pairing::single_minded().map(win_share).fold(0.0, f64::max),
            least_used_share: spending.iter().map(|it| it.share).fold(1.0, f64::min),
            round_limit_share: share(
                mirror.iter().filter(|it| it.hit_round_limit).count(),
                mirror.len(),
            ),
            median_rounds: median(mirror.iter().map(|bout| bout.rounds)),
            median_battle_seconds: median(battle_ticks) / f64::from(TICKS_PER_SECOND),
            spending,
            pairings: results.iter().map(line).collect(),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{:<20}{:<14} Wins  Draws  Losses  Median rounds", "Player", "Opponent")?;
        for Line { player, opponent, wins, draws, losses, median_rounds } in &self.pairings {
            writeln!(
                f,
                "{player:<20}{opponent:<14}{wins:>5}{draws:>7}{losses:>8}{median_rounds:>15}"
            )?;
        }
        writeln!(f, "\nShare of its side's spending in Hard's wins")?;
        for Share { name, share } in &self.spending {
            writeln!(f, "{name:<8}{:>6.1} %", share * 100.0)?;
        }
        writeln!(f)?;
        for (name, share) in [
            ("Hard beats Normal", self.hard_beats_normal),
            ("Normal beats Easy", self.normal_beats_easy),
            ("Easy beats Idle", self.easy_beats_idle),
            ("Best single-minded strategy beats Hard", self.best_single_minded_share),
            ("Least used tower or race", self.least_used_share),
            ("Mirror matches won by the first seat", self.first_seat_share),
            ("Mirror matches that reach the round limit", self.round_limit_share),
        ] {
            writeln!(f, "{name:<42}{:>6.1} %", share * 100.0)?;
        }
        writeln!(f, "{:<42}{:>6.1} rounds", "Median mirror match", self.median_rounds)?;
        writeln!(f, "{:<42}{:>6.1} s", "Median battle in them", self.median_battle_seconds)
    }
}

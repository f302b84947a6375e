//! The report as text.

use std::fmt::{Display, Formatter, Result};

use super::report::{Line, Report};
use super::statistics::Share;

impl Display for Report {
    fn fmt(&self, f: &mut Formatter) -> Result {
        writeln!(f, "Rulebook {}", self.rules)?;
        let head = format!("{:<20}{:<14} Wins  Draws  Losses  Median rounds", "Player", "Opponent");
        section(f, &head, &self.pairings, |line| {
            let Line { player, opponent, wins, draws, losses, median_rounds } = line;
            format!("{player:<20}{opponent:<14}{wins:>5}{draws:>7}{losses:>8}{median_rounds:>15}")
        })?;
        let named = |it: &Share| percent(&it.name, it.share);
        section(f, "Share of its side's spending in Hard's wins", &self.spending, named)?;
        let forks = self.mirror.as_ref().map_or(&[][..], |it| &it.forks);
        section(f, "Share of its tower's top levels in mirror matches", forks, named)?;
        section(f, "Wins of the only player with a card", &self.cards, |it| {
            format!("{} of {}", percent(&it.name, it.win_share), it.matches)
        })?;
        section(f, "Most lives lost in the first round", &self.openings, |it| {
            format!("{:<12}{:>3} to {}", format!("{:?}", it.map), it.leaks, it.army)
        })?;
        section(f, "Wins of the best blind recipe against Hard", &self.recipes, |it| {
            percent(&format!("{:?}", it.map), it.win_share)
        })?;
        section(f, "Summary", &self.summary(), |(name, figure)| format!("{name:<46}{figure}"))
    }
}

impl Report {
    fn summary(&self) -> Vec<(&'static str, String)> {
        let mirror = self.mirror.as_ref();
        let shares = [
            ("Hard beats Normal", self.hard_beats_normal),
            ("Normal beats Easy", self.normal_beats_easy),
            ("Easy beats Idle", self.easy_beats_idle),
            ("Best single-minded strategy beats Hard", self.best_single_minded_share),
            ("Best blind recipe beats Hard", self.best_recipe_share),
            ("Least used tower or race", self.least_used_share),
            ("Least taken fork", mirror.and_then(|it| it.least_fork_share)),
            ("Mirror matches won by the first seat", mirror.map(|it| it.first_seat_share)),
            ("Mirror matches that reach the round limit", mirror.map(|it| it.round_limit_share)),
            ("Mirror matches won from five lives behind", mirror.map(|it| it.comeback_share)),
            ("Their rounds in which no life is lost", mirror.map(|it| it.quiet_round_share)),
            ("Loser's lives that go in the last round", mirror.map(|it| it.last_round_share)),
        ];
        let shares = shares.map(|(name, share)| (name, share.map(|it| it * 100.0), "%"));
        let others = [
            ("Median mirror match", mirror.map(|it| it.median_rounds), "rounds"),
            ("Median battle in them", mirror.map(|it| it.median_battle_seconds), "s"),
            ("Worst first round", self.worst_opening_leaks.map(f64::from), "lives"),
        ];
        let line = |(name, value, unit): (_, Option<f64>, _)| {
            value.map(|value| (name, format!("{value:>6.1} {unit}")))
        };
        shares.into_iter().chain(others).filter_map(line).collect()
    }
}

/// A heading and a line an item, or nothing if there are no items.
fn section<T>(f: &mut Formatter, head: &str, items: &[T], line: impl Fn(&T) -> String) -> Result {
    if !items.is_empty() {
        writeln!(f, "\n{head}")?;
    }
    items.iter().try_for_each(|item| writeln!(f, "{}", line(item)))
}

fn percent(name: &str, share: f64) -> String {
    format!("{name:<12}{:>6.1} %", share * 100.0)
}

//! How matches between equals go: Hard against Hard.

use serde::Serialize;
use towers::{Fork, Rulebook, Settings, TICKS_PER_SECOND, TowerKind};

use super::play::Played;
use super::statistics::{Share, least, median, share_of, shares};

/// A match won from this many lives behind, after any round, is a comeback.
const COMEBACK_LIVES: u32 = 5;

#[derive(Serialize)]
pub struct Mirror {
    pub first_seat_share: f64,
    pub round_limit_share: f64,
    pub median_rounds: f64,
    pub median_battle_seconds: f64,
    pub quiet_round_share: f64,
    pub last_round_share: f64,
    pub comeback_share: f64,
    pub least_fork_share: Option<f64>,
    /// Each fork's share of the towers of its kind that reached the top level.
    pub forks: Vec<Share>,
}

impl Mirror {
    pub fn new(rules: &Rulebook, matches: &[Played]) -> Self {
        let Settings { lives, round_limit, .. } = Settings::default();
        let lengths = || matches.iter().map(|it| it.rounds.len() as u32);
        let rounds = matches.iter().flat_map(|it| &it.rounds);
        let battle_ticks = matches.iter().flat_map(|it| it.battle_ticks.iter().copied());
        let last_losses = matches.iter().filter_map(|it| last_loss(it, lives));
        let forks = fork_shares(rules, matches);
        Self {
            first_seat_share: share_of(matches.iter().filter_map(|it| Some(it.winner? == 0))),
            round_limit_share: share_of(lengths().map(|rounds| rounds == round_limit)),
            median_rounds: median(lengths()),
            median_battle_seconds: median(battle_ticks) / f64::from(TICKS_PER_SECOND),
            quiet_round_share: share_of(rounds.map(|[a, b]| a.leaks + b.leaks == 0)),
            last_round_share: median(last_losses) / f64::from(lives),
            comeback_share: share_of(matches.iter().map(is_comeback)),
            least_fork_share: least(&forks),
            forks,
        }
    }
}

/// The lives that the loser lost in the last round.
fn last_loss(played: &Played, starting_lives: u32) -> Option<u32> {
    let loser = 1 - played.winner?;
    let mut lives = played.rounds.iter().rev().map(|round| round[loser].lives);
    let left = lives.next()?;
    Some(lives.next().unwrap_or(starting_lives) - left)
}

fn is_comeback(played: &Played) -> bool {
    played.winner.is_some_and(|winner| {
        played.rounds.iter().any(|it| it[winner].lives + COMEBACK_LIVES <= it[1 - winner].lives)
    })
}

fn fork_shares(rules: &Rulebook, matches: &[Played]) -> Vec<Share> {
    let taken = || matches.iter().flat_map(|it| &it.purchases).flat_map(|it| &it.forks);
    let count = |fork: Fork| (format!("{fork:?}"), taken().filter(|&&it| it == fork).count());
    let of_kind = |kind: TowerKind| {
        shares(kind.forks().into_iter().filter(|&it| rules.fork(it).is_some()).map(count).collect())
    };
    TowerKind::ALL.into_iter().flat_map(of_kind).collect()
}

#[cfg(test)]
mod tests {
    use towers::Report;

    use super::*;

    /// A match in which the players lose so many lives each round.
    fn played(winner: usize, leaks: &[[u32; 2]]) -> Played {
        let mut lives = [Settings::default().lives; 2];
        let round = |leaks: &[u32; 2]| {
            [0, 1].map(|it| {
                lives[it] = lives[it].saturating_sub(leaks[it]);
                Report { leaks: leaks[it], lives: lives[it], ..Report::default() }
            })
        };
        let rounds = leaks.iter().map(round).collect();
        Played { winner: Some(winner), rounds, battle_ticks: vec![], purchases: Default::default() }
    }

    #[test]
    fn quiet_rounds_last_rounds_and_comebacks_are_counted_from_the_lives_lost() {
        let matches = [
            played(0, &[[5, 0], [0, 0], [0, 14], [0, 30]]),
            played(1, &[[0, 4], [0, 0], [20, 0]]),
            played(1, &[[18, 0], [1, 0], [1, 0]]),
        ];
        let mirror = Mirror::new(Rulebook::latest(), &matches);
        assert_eq!(mirror.quiet_round_share, 2.0 / 10.0);
        assert_eq!(mirror.last_round_share, 6.0 / 20.0);
        assert_eq!(mirror.comeback_share, 1.0 / 3.0);
    }
}

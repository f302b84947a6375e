//! Playing one match to its end, and what is counted of it.

use indicatif::ProgressBar;
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;
use towers::{
    Cards, Fork, MapKind, Match, Mode, Phase, Race, Report, Rulebook, Seat, Settings, Setup,
    TowerKind,
};

use super::strategy::{Contestant, Strategy};

/// What every experiment shares.
pub struct Arena {
    pub version: u16,
    pub rules: &'static Rulebook,
    pub seed: u64,
    /// Matches in a pairing.
    pub matches: u32,
    pub progress: ProgressBar,
}

/// What one player bought in a match.
#[derive(Default)]
pub struct Purchases {
    /// The money that went to each kind of tower and each race, upgrades included.
    pub towers: [usize; TowerKind::COUNT],
    pub races: [usize; Race::COUNT],
    pub forks: Vec<Fork>,
    pub cards: Cards,
}

/// A finished match. Its arrays are in the order in which the players were named, whatever their seats.
pub struct Played {
    /// `None` is a draw.
    pub winner: Option<usize>,
    pub rounds: Vec<[Report; 2]>,
    /// The length of each round's longer battle, in ticks.
    pub battle_ticks: Vec<u32>,
    pub purchases: [Purchases; 2],
}

impl Arena {
    pub fn setup(&self, map: MapKind, mode: Mode, seed: u64) -> Setup {
        let settings = Settings { map, ..Settings::default() };
        Setup { rules: self.version, ..Setup::new(settings, mode, seed) }
    }

    /// Plays the matches with these numbers, each of which has seeds of its own.
    ///
    /// They go through the maps in turn, and unlike duellists swap seats after each turn.
    pub fn series(
        &self,
        mode: Mode,
        players: [Strategy; 2],
        maps: &[MapKind],
        numbers: std::ops::Range<u32>,
    ) -> anyhow::Result<Vec<Played>> {
        self.progress.inc_length(numbers.len() as u64);
        let one = |number: u32| {
            let (lap, map) = (number as usize / maps.len(), maps[number as usize % maps.len()]);
            let mut seats = Seat::ALL;
            if mode == Mode::Duel && players[0] != players[1] && lap % 2 == 1 {
                seats.reverse();
            }
            let mut seeds = Pcg64Mcg::seed_from_u64(self.seed ^ u64::from(number) << 32);
            let game = Match::new(self.setup(map, mode, seeds.next_u64()))?;
            let enter = |it: usize| Contestant::new(players[it], seats[it], seeds.next_u64());
            let played = play(game, [0, 1].map(enter));
            self.progress.inc(1);
            played
        };
        numbers.into_par_iter().map(one).collect()
    }
}

fn play(mut game: Match, mut players: [Contestant; 2]) -> anyhow::Result<Played> {
    let seats = players.each_ref().map(|player| player.seat);
    let mut purchases = <[Purchases; 2]>::default();
    let (mut events, mut rounds, mut battle_ticks) = (Vec::new(), Vec::new(), Vec::new());
    while game.phase() != Phase::Over {
        for (player, purchases) in players.iter_mut().zip(&mut purchases) {
            player.plan(&mut game)?;
            purchases.add_army(&game, player.seat);
        }
        for player in &players {
            while !game.field(player.seat).is_done() {
                if let Some(command) = player.react(&game) {
                    game.apply(player.seat, command)?;
                }
                game.tick(player.seat, &mut events);
                events.clear();
            }
        }
        battle_ticks.push(game.field(Seat::First).tick().max(game.field(Seat::Second).tick()));
        let Some(reports) = game.settle() else { anyhow::bail!("a strategy did not get ready") };
        rounds.push(seats.map(|seat| reports[seat.index()]));
    }
    for (purchases, seat) in purchases.iter_mut().zip(seats) {
        purchases.add_lasting(&game, seat);
    }
    let winner = game.outcome().and_then(|outcome| outcome.winner);
    let winner = seats.iter().position(|&seat| Some(seat) == winner);
    Ok(Played { winner, rounds, battle_ticks, purchases })
}

impl Purchases {
    fn add_army(&mut self, game: &Match, seat: Seat) {
        for row in game.player(seat).army.rows() {
            let price = game.recruit(seat, row.race, row.level).price * row.count;
            self.races[row.race.index()] += price as usize;
        }
    }

    /// Towers that were sold do not count.
    fn add_lasting(&mut self, game: &Match, seat: Seat) {
        for tower in game.field(seat).towers() {
            self.towers[tower.kind.index()] += tower.spent as usize;
            self.forks.extend(tower.fork);
        }
        for &race in game.rules().races() {
            for level in 2..=game.player(seat).race_level(race) {
                self.races[race.index()] += game.rules().race(race, level).upgrade_price as usize;
            }
        }
        self.cards = game.player(seat).cards;
    }
}

#[cfg(test)]
impl Arena {
    pub fn for_test(version: u16, matches: u32) -> Self {
        let rules = Rulebook::version(version).unwrap();
        Self { version, rules, seed: 1, matches, progress: ProgressBar::hidden() }
    }
}

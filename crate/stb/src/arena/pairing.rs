//! Who meets whom, and what is counted of their matches.

use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64Mcg;
use towers::{Difficulty, Habit, MapKind, Mode, Race, Seat, Settings, Setup, TowerKind};

use super::strategy::{Spending, Strategy, play};

pub const EASY: Strategy = Strategy::Computer(Difficulty::Easy, Habit::Free);
pub const NORMAL: Strategy = Strategy::Computer(Difficulty::Normal, Habit::Free);
pub const HARD: Strategy = Strategy::Computer(Difficulty::Hard, Habit::Free);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pairing {
    Duel(Strategy, Strategy),
    Solo(Strategy, Difficulty),
}

/// One match, seen by the pairing's first strategy.
pub struct Bout {
    /// `None` is a draw.
    pub won: Option<bool>,
    pub rounds: u32,
    pub hit_round_limit: bool,
    pub battle_ticks: Vec<u32>,
    /// What the winner bought, if that was the unrestricted Hard in a duel.
    pub hard_winner: Option<Spending>,
}

impl Pairing {
    pub fn all() -> Vec<Self> {
        let ladder = [(HARD, HARD), (HARD, NORMAL), (NORMAL, EASY), (EASY, Strategy::Idle)];
        let scripted = [Strategy::Rush, Strategy::Turtle, Strategy::Climb].map(|it| (it, HARD));
        let duels = ladder.into_iter().chain(scripted).map(|(a, b)| Self::Duel(a, b));
        let solos = [Strategy::Turtle, HARD]
            .into_iter()
            .flat_map(|player| Difficulty::ALL.map(|waves| Self::Solo(player, waves)));
        duels.chain(Self::single_minded()).chain(solos).collect()
    }

    pub fn single_minded() -> impl Iterator<Item = Self> {
        let habits = TowerKind::ALL.map(Habit::OnlyTower).into_iter();
        let habits = habits
            .chain(Race::ALL.map(Habit::OnlyRace).into_iter().take(6))
            .chain([Habit::NeverAttack]);
        habits.map(|habit| Self::Duel(Strategy::Computer(Difficulty::Hard, habit), HARD))
    }

    pub fn names(self) -> (String, String) {
        match self {
            Self::Duel(player, opponent) => (player.to_string(), opponent.to_string()),
            Self::Solo(player, waves) => (player.to_string(), format!("{waves:?} waves")),
        }
    }

    /// Matches go through the maps in turn. Unlike strategies swap seats after each turn.
    pub fn play(self, seed: u64, number: u32) -> anyhow::Result<Bout> {
        let mut seeds = Pcg64Mcg::seed_from_u64(seed ^ u64::from(number) << 32);
        let (lap, map) = (number as usize / MapKind::COUNT, number as usize % MapKind::COUNT);
        let (mode, mut strategies) = match self {
            Self::Duel(player, opponent) => (Mode::Duel, [player, opponent]),
            Self::Solo(player, waves) => (Mode::Solo(waves), [player, Strategy::Idle]),
        };
        let mut seat = Seat::First;
        if mode == Mode::Duel && strategies[0] != strategies[1] && lap % 2 == 1 {
            strategies.reverse();
            seat = Seat::Second;
        }
        let settings = Settings { map: MapKind::ALL[map % 4], ..Settings::default() };
        let setup = Setup { rules: 1, ..Setup::new(settings, mode, seeds.next_u64()) };
        let played = play(setup, strategies.map(|strategy| (strategy, seeds.next_u64())))?;

        let outcome = played.game.outcome();
        let winner = outcome.and_then(|outcome| outcome.winner);
        let hard_winner = winner.filter(|it| mode == Mode::Duel && strategies[it.index()] == HARD);
        Ok(Bout {
            won: winner.map(|winner| winner == seat),
            rounds: played.game.round(),
            hit_round_limit: mode == Mode::Duel && played.game.round() == settings.round_limit,
            battle_ticks: played.battle_ticks,
            hard_winner: hard_winner.map(|winner| played.spending[winner.index()]),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wins(pairing: Pairing, matches: u32) -> u32 {
        let won = |number: &u32| pairing.play(1, *number).unwrap().won == Some(true);
        (0..matches).filter(won).count() as u32
    }

    #[test]
    fn easy_always_beats_an_idle_player() {
        assert_eq!(wins(Pairing::Duel(EASY, Strategy::Idle), 200), 200);
    }

    #[test]
    fn each_strength_beats_the_one_below() {
        for (stronger, weaker) in [(HARD, NORMAL), (NORMAL, EASY)] {
            assert!(wins(Pairing::Duel(stronger, weaker), 24) >= 18, "{stronger}");
        }
    }

    #[test]
    fn a_plain_defence_survives_the_easy_waves_but_not_the_hard_ones() {
        let survivals = |waves| wins(Pairing::Solo(Strategy::Turtle, waves), 24);
        assert_eq!((survivals(Difficulty::Easy), survivals(Difficulty::Hard)), (24, 0));
    }
}

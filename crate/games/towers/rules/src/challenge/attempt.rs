//! One player's try at a challenge, and what it scores.

use codec::ReadError;
use serde::{Deserialize, Serialize};

use super::job::{Job, Meter};
use super::solver::fight;
use crate::{Command, Ending, Match, Mode, Phase, Seat, Setup, Stamped};

/// For a life that is kept, or in an attack for one that is taken. A dollar that is left scores 1.
pub const LIFE_POINTS: u32 = 100;

/// The order is from worse to better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Score {
    pub won: bool,
    pub points: u32,
}

impl Score {
    /// The lives that count: those kept in a defence, or in an attack all who got in.
    pub fn lives(game: &Match) -> u32 {
        match game.setup().mode {
            Mode::Solo(_) => game.player(Seat::First).lives,
            Mode::Duel => game.player(Seat::Second).leaks,
        }
    }

    /// Money counts only in a win, or doing nothing would score.
    pub fn of(game: &Match) -> Self {
        let won = game.outcome().is_some_and(|outcome| outcome.winner == Some(Seat::First));
        let cash = if won { game.player(Seat::First).purse.cash } else { 0 };
        Self { won, points: Self::lives(game) * LIFE_POINTS + cash }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attempt {
    /// Which try it was, from 1. Nothing can check this.
    pub number: u32,
    pub score: Score,
    /// Each round's plan, and the commands given in its battle.
    pub rounds: Vec<(Vec<Command>, Vec<Stamped>)>,
}

impl Attempt {
    /// `None` unless the match was played to its end.
    pub fn of(game: &Match, number: u32) -> Option<Self> {
        game.outcome().filter(|outcome| !matches!(outcome.ending, Ending::Conceded(_)))?;
        let turns = game.record().rounds.into_iter().map(|round| {
            let [own, _] = round.turns;
            (own.plan, own.battle)
        });
        Some(Self { number, score: Score::of(game), rounds: turns.collect() })
    }

    /// Plays the moves, which must keep the rules, end the match and earn exactly the score.
    pub fn check(&self, setup: &Setup) -> Job<Result<Match, ReadError>> {
        let (attempt, setup) = (self.clone(), setup.clone());
        Job::new(async move |meter| {
            let game = attempt.play(setup, &meter).await;
            let is_true = |game: &Match| attempt.number > 0 && Score::of(game) == attempt.score;
            game.filter(is_true).ok_or(ReadError::Inconsistent)
        })
    }

    pub(super) async fn play(&self, setup: Setup, meter: &Meter) -> Option<Match> {
        let mut game = Match::new(setup).ok()?;
        for (plan, battle) in &self.rounds {
            for &command in plan {
                game.belongs_in_plan(Seat::First, command).then_some(())?;
                game.apply(Seat::First, command).ok()?;
                meter.charge(game.field(Seat::First).towers().len() as u32 + 1).await;
            }
            let mut due = battle.iter().peekable();
            let mut command = |game: &Match| {
                due.next_if(|it| it.tick == game.field(Seat::First).tick()).map(|it| it.command)
            };
            fight(&mut game, &mut command, meter).await?;
            due.next().is_none().then_some(())?;
        }
        (game.phase() == Phase::Over).then_some(game)
    }
}

//! A match as the commands that made it, and the checked way back from them.

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::{Concession, Ending, Match, Outcome, Phase, Seat, Setup, SetupError};
use crate::command::{Command, Refusal};
use crate::field::Event;

/// A battle command, given when the defender's field had run `tick` ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamped {
    pub tick: u32,
    pub command: Command,
}

/// One seat's part in one round.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
    /// Without undone steps. A finished plan ends in [`Command::Ready`].
    pub plan: Vec<Command>,
    pub battle: Vec<Stamped>,
    /// How far the seat's field ran.
    pub ticks: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoundRecord {
    /// By [`Seat::index`].
    pub turns: [Turn; 2],
    /// Only a record's last round can be unsettled.
    pub settled: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub setup: Setup,
    pub rounds: Vec<RoundRecord>,
    /// Who gave up, after all that `rounds` holds.
    pub concession: Option<(Conceder, Concession)>,
}

/// Both, when two resignations or two claims of the win have crossed, which is a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Conceder {
    First,
    Second,
    Both,
}

impl From<Seat> for Conceder {
    fn from(seat: Seat) -> Self {
        if seat == Seat::First { Self::First } else { Self::Second }
    }
}

impl Conceder {
    pub fn winner(self) -> Option<Seat> {
        match self {
            Self::First => Some(Seat::Second),
            Self::Second => Some(Seat::First),
            Self::Both => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum ReplayError {
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("in round {round}, a command of player {} is refused: {refusal}", .seat.index() + 1)]
    Refused { round: u32, seat: Seat, refusal: Refusal },
    #[error("in round {round}, the ticks of player {} do not fit the battle", .seat.index() + 1)]
    BadTicks { round: u32, seat: Seat },
    #[error("round {round} does not follow from the rounds before it")]
    BadRound { round: u32 },
}

impl Match {
    /// All that has happened, down to a half-made plan or a half-run battle.
    pub fn record(&self) -> Record {
        let mut rounds = self.settled.clone();
        if rounds.len() < self.round as usize {
            rounds.push(self.round_record(false));
        }
        let concession = match self.outcome {
            Some(Outcome { winner, ending: Ending::Conceded(how) }) => {
                Some((winner.map_or(Conceder::Both, |winner| winner.other().into()), how))
            }
            _ => None,
        };
        Record { setup: self.setup.clone(), rounds, concession }
    }

    /// Restores a match, putting every command through the players' check.
    ///
    /// The rules bound the work: rounds, commands and ticks past their limits are errors.
    pub fn replay(record: &Record) -> Result<Self, ReplayError> {
        let mut game = Self::new(record.setup.clone())?;
        game.replay_rest(1, &record.rounds, record.concession)?;
        Ok(game)
    }

    /// The match with the plans of `round` made and no tick run, for a viewer to [`Self::follow`].
    pub fn replay_to(record: &Record, round: u32) -> Result<Self, ReplayError> {
        let rounds = record.rounds.get(..round as usize).and_then(<[_]>::split_last);
        let (wanted, earlier) = rounds.ok_or(ReplayError::BadRound { round })?;
        let mut game = Self::new(record.setup.clone())?;
        game.replay_rest(1, earlier, None)?;
        game.replay_plans(round, wanted)?;
        Ok(game)
    }

    /// Gives the turn's commands that are due, then runs a tick. `false` says that the turn is over.
    pub fn follow(
        &mut self,
        seat: Seat,
        turn: &Turn,
        events: &mut Vec<Event>,
    ) -> Result<bool, ReplayError> {
        let (round, now) = (self.round, self.field(seat).tick());
        let next = |game: &Self| turn.battle.get(game.battle_commands(seat).len()).copied();
        let in_battle = self.phase() == Phase::Battle;
        while let Some(due) = next(self).filter(|next| in_battle && next.tick == now) {
            self.replay_command(seat, due.command)?;
        }
        if now < turn.ticks && self.is_running(seat) {
            self.tick(seat, events);
            Ok(true)
        } else if now == turn.ticks && next(self).is_none() {
            Ok(false)
        } else {
            Err(ReplayError::BadTicks { round, seat })
        }
    }

    /// For plans that come from outside. Undo would let one run on without limit, and a step after
    /// Ready would pass for a battle command.
    pub fn belongs_in_plan(&self, seat: Seat, command: Command) -> bool {
        command != Command::Undo && !self.player(seat).ready
    }

    pub(super) fn round_record(&self, settled: bool) -> RoundRecord {
        let turn = |seat| Turn {
            plan: self.plan(seat).to_vec(),
            battle: self.battle_commands(seat).to_vec(),
            ticks: self.field(seat).tick(),
        };
        RoundRecord { turns: Seat::ALL.map(turn), settled }
    }

    /// Plays `rounds`, of which the first is numbered `first`.
    pub(super) fn replay_rest(
        &mut self,
        first: u32,
        rounds: &[RoundRecord],
        concession: Option<(Conceder, Concession)>,
    ) -> Result<(), ReplayError> {
        let mut events = Vec::new();
        for (round, recorded) in (first..).zip(rounds) {
            self.replay_plans(round, recorded)?;
            for seat in Seat::ALL {
                while self.follow(seat, &recorded.turns[seat.index()], &mut events)? {
                    events.clear();
                }
            }
            if recorded.settled {
                self.settle().ok_or(ReplayError::BadRound { round })?;
            }
        }
        if let Some((who, how)) = concession {
            self.concede(who, how);
        }
        Ok(())
    }

    fn replay_plans(&mut self, round: u32, recorded: &RoundRecord) -> Result<(), ReplayError> {
        if round > self.round {
            self.go_on();
        }
        if round != self.round {
            return Err(ReplayError::BadRound { round });
        }
        for seat in Seat::ALL {
            for &command in &recorded.turns[seat.index()].plan {
                if !self.belongs_in_plan(seat, command) {
                    return Err(ReplayError::BadRound { round });
                }
                self.replay_command(seat, command)?;
            }
        }
        Ok(())
    }

    fn replay_command(&mut self, seat: Seat, command: Command) -> Result<(), ReplayError> {
        let round = self.round;
        self.apply(seat, command).map_err(|refusal| ReplayError::Refused { round, seat, refusal })
    }
}

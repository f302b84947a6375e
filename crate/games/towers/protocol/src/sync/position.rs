//! How far a phone had got when it ended a match early.
//!
//! Each phone runs the two fields at its own pace, so the two records differ at that moment. Both
//! are cut back to the position of the phone that stopped, and the replays are then the same.

use serde::{Deserialize, Serialize};
use towers::{Command, Record, RoundRecord, Turn};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    /// How many rounds are settled.
    pub rounds: u32,
    /// The ticks and the commands of each seat, if the next battle has begun.
    pub battle: Option<[(u32, u32); 2]>,
}

impl Position {
    pub fn of(record: &Record) -> Self {
        let rounds = record.rounds.iter().filter(|round| round.settled).count();
        let is_fought = |round: &&RoundRecord| {
            round.turns.iter().all(|turn| turn.plan.last() == Some(&Command::Ready))
        };
        let reach = |turn: &Turn| (turn.ticks, turn.battle.len() as u32);
        let battle = record.rounds.get(rounds).filter(is_fought);
        Self {
            rounds: rounds as u32,
            battle: battle.map(|round| round.turns.each_ref().map(reach)),
        }
    }

    /// As far as both have got.
    pub fn common(self, other: Self) -> Self {
        if self.rounds != other.rounds {
            return if self.rounds < other.rounds { self } else { other };
        }
        let battle = self.battle.zip(other.battle).map(|(a, b)| [a[0].min(b[0]), a[1].min(b[1])]);
        Self { battle, ..self }
    }

    /// Drops all that came later, a plan that was never revealed included.
    pub fn cut(self, record: &mut Record) {
        let rounds = self.rounds as usize;
        record.rounds.truncate(rounds + usize::from(self.battle.is_some()));
        if let (Some(round), Some(battle)) = (record.rounds.get_mut(rounds), self.battle) {
            round.settled = false;
            for (turn, (ticks, commands)) in round.turns.iter_mut().zip(battle) {
                turn.ticks = ticks;
                turn.battle.truncate(commands as usize);
            }
        }
    }
}

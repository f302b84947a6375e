//! What a finished match has to teach: the round that decided it, where the lives went, and a
//! better move. This is analysis alone; `play/advice.rs` puts it on the screen.

mod findings;
mod search;
#[cfg(test)]
mod tests;

#[cfg(test)]
pub use findings::Gap;
pub use findings::{Answer, Finding, findings};
pub use search::{Change, Search, Tip};

use towers::{Match, Record, Seat};

/// The lives that a seat lost in each settled round.
pub fn lives_lost(game: &Match, seat: Seat) -> Vec<u32> {
    let mut lives = starting_lives(game, seat);
    let after = game.history().iter().map(|reports| reports[seat.index()].lives);
    after.map(|after| std::mem::replace(&mut lives, after) - after).collect()
}

pub fn starting_lives(game: &Match, seat: Seat) -> u32 {
    let given = game.setup().scenario.as_ref().and_then(|it| it.starts[seat.index()].lives);
    given.unwrap_or(game.settings().lives)
}

/// The round in which `loser` fell furthest behind, and of equal ones the earliest. `None` if no
/// round cost that seat more lives than the other.
pub fn worst_round(game: &Match, loser: Seat) -> Option<u32> {
    let rounds =
        (1..).zip(lives_lost(game, loser).into_iter().zip(lives_lost(game, loser.other())));
    let swings = rounds.filter(|(_, (lost, taken))| lost > taken);
    swings.min_by_key(|(_, (lost, taken))| u32::MAX - (lost - taken)).map(|(round, _)| round)
}

/// Whether a player can take `seat` and play on from the first seat. The seats of a duel are
/// alike, but those of a solo game or a scenario are not.
pub fn can_take(record: &Record, seat: Seat) -> bool {
    seat == Seat::First || record.setup.has_opponent() && record.setup.scenario.is_none()
}

/// The record of the match as `round` began, before any plan, with `first` moved to the first seat.
pub fn rewind(record: &Record, round: u32, first: Seat) -> Option<Record> {
    let mut rounds = record.rounds.get(..(round as usize).checked_sub(1)?)?.to_vec();
    if first == Seat::Second {
        rounds.iter_mut().for_each(|round| round.turns.reverse());
    }
    // Where the round is the first endless one, this tells that the game goes on.
    rounds.push(Default::default());
    Some(Record { setup: record.setup.clone(), rounds, concession: None })
}

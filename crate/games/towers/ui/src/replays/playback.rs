//! A place in a recorded match, which moves on by ticks and jumps by rounds.

use codec::ReadError;
use towers::replay::Replay;
use towers::{Event, Match, Seat, TICKS_PER_SECOND, Turn};

/// The breath after each battle.
const REST_TICKS: u32 = TICKS_PER_SECOND;

pub struct Playback {
    pub replay: Replay,
    /// The match where its record ends, as this device computes it.
    pub end: Match,
    pub game: Match,
    /// Each round reached so far, so that a jump does not play the match again from its start.
    starts: Vec<Match>,
    /// Since the round's battle began. It runs on through the rest that follows.
    tick: u32,
}

impl Playback {
    pub fn new(replay: Replay) -> Result<Self, ReadError> {
        let end = replay.play()?;
        // A sound record lacks its first round only if nothing has happened.
        let game = Match::replay_to(&replay.record, 1).unwrap_or_else(|_| end.clone());
        Ok(Self { replay, end, starts: vec![game.clone()], game, tick: 0 })
    }

    pub fn rounds(&self) -> u32 {
        self.end.round()
    }

    /// Goes to the start of a round's battle.
    pub fn jump(&mut self, round: u32) {
        let known = self.starts.len() as u32;
        if round <= known || self.game.round() < known {
            (self.game, self.tick) = (self.starts[round.min(known) as usize - 1].clone(), 0);
        }
        for _ in known..round {
            self.begin_next_round();
            self.starts.push(self.game.clone());
        }
    }

    fn begin_next_round(&mut self) {
        while !self.is_round_over() {
            self.step(&mut Default::default());
        }
        self.game.settle();
        self.game.go_on();
        self.tick = 0;
        let Some(turns) = turns(&self.replay, &self.game) else { return };
        for seat in Seat::ALL {
            for &command in &turns[seat.index()].plan {
                // The whole record has been checked, so nothing in it can be refused.
                _ = self.game.apply(seat, command);
            }
        }
    }

    /// Runs both fields for a tick, and adds what happened on each to `events`.
    pub fn step(&mut self, events: &mut [Vec<Event>; 2]) {
        if let Some(turns) = turns(&self.replay, &self.game) {
            for seat in Seat::ALL {
                _ = self.game.follow(seat, &turns[seat.index()], &mut events[seat.index()]);
            }
        }
        self.tick += 1;
    }

    /// Ticks into this round, and ticks in all of it.
    pub fn progress(&self) -> (u32, u32) {
        let turns = turns(&self.replay, &self.game);
        let battle = turns.map_or(0, |[first, second]| first.ticks.max(second.ticks));
        (self.tick.min(battle + REST_TICKS), battle + REST_TICKS)
    }

    pub fn is_round_over(&self) -> bool {
        let (tick, length) = self.progress();
        tick == length
    }

    pub fn has_ended(&self) -> bool {
        self.is_round_over() && self.game.round() == self.rounds()
    }
}

fn turns<'a>(replay: &'a Replay, game: &Match) -> Option<&'a [Turn; 2]> {
    replay.record.rounds.get(game.round() as usize - 1).map(|round| &round.turns)
}

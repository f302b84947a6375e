//! A place in a recorded match, which moves on by ticks and jumps by rounds.

use duel::ReadError;
use duel::replay::Replay;
use towers::{Event, Match, Seat, TICKS_PER_SECOND};

/// The breath after each battle.
const REST_TICKS: u32 = TICKS_PER_SECOND;

pub struct Playback {
    pub replay: Replay,
    /// The match where its record ends, as this device computes it.
    pub end: Match,
    pub game: Match,
    /// Since the round's battle began. It runs on through the rest that follows.
    tick: u32,
}

impl Playback {
    pub fn new(replay: Replay) -> Result<Self, ReadError> {
        let end = replay.play()?;
        let mut playback = Self { replay, game: end.clone(), end, tick: 0 };
        playback.jump(1);
        Ok(playback)
    }

    pub fn rounds(&self) -> u32 {
        self.end.round()
    }

    /// Goes to the start of a round's battle.
    pub fn jump(&mut self, round: u32) {
        // Only a round in which nothing has happened can be missing from a sound record.
        self.game =
            Match::replay_to(&self.replay.record, round).unwrap_or_else(|_| self.end.clone());
        self.tick = 0;
    }

    /// Runs both fields for a tick, and adds what happened on `side` to `events`.
    pub fn step(&mut self, side: Seat, events: &mut Vec<Event>) {
        if let Some(round) = self.replay.record.rounds.get(self.game.round() as usize - 1) {
            // The whole record has been checked, so neither can fail.
            _ = self.game.follow(side, &round.turns[side.index()], events);
            let other = side.other();
            _ = self.game.follow(other, &round.turns[other.index()], &mut Vec::new());
        }
        self.tick += 1;
    }

    /// Ticks into this round, and ticks in all of it.
    pub fn progress(&self) -> (u32, u32) {
        let round = self.replay.record.rounds.get(self.game.round() as usize - 1);
        let battle = round.map_or(0, |round| round.turns[0].ticks.max(round.turns[1].ticks));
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

//! A place in a recorded match, which moves on by ticks and jumps by rounds.

use codec::ReadError;
use towers::replay::{Against, Replay};
use towers::{Event, Match, Phase, Seat, TICKS_PER_SECOND, Turn};

/// The breath after each battle.
const REST_TICKS: u32 = TICKS_PER_SECOND;

pub struct Playback {
    pub replay: Replay,
    /// The match where its record ends, as this device computes it.
    pub end: Match,
    pub game: Match,
    /// The match is still being played, and [`Self::grow`] brings more of it.
    pub is_live: bool,
    /// Each round reached so far, so that a jump does not play the match again from its start.
    starts: Vec<Match>,
    /// Since the round's battle began. It runs on through the rest that follows.
    tick: u32,
}

impl Playback {
    pub fn new(replay: Replay) -> Result<Self, ReadError> {
        let end = replay.play()?;
        Ok(Self::of(replay, end))
    }

    /// For a match between two others, which has been checked already.
    pub fn live(end: &Match) -> Self {
        Self {
            is_live: true,
            ..Self::of(Replay::new(end, Seat::First, Against::Person), end.clone())
        }
    }

    fn of(replay: Replay, end: Match) -> Self {
        // A sound record lacks its first round only if nothing has happened.
        let game = Match::replay_to(&replay.record, 1).unwrap_or_else(|_| end.clone());
        Self { replay, end, is_live: false, starts: vec![game.clone()], game, tick: 0 }
    }

    /// Takes a later state of the same match.
    pub fn grow(&mut self, end: &Match) {
        (self.replay.record, self.replay.hash, self.end) = (end.record(), end.hash(), end.clone());
        for game in self.starts.iter_mut().chain([&mut self.game]) {
            if game.phase() == Phase::Planning {
                make_plans(&self.replay, game);
            }
        }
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
        make_plans(&self.replay, &mut self.game);
    }

    /// Runs both fields for a tick, and adds what happened on each to `events`.
    pub fn step(&mut self, events: &mut [Vec<Event>; 2]) {
        if self.is_round_over() {
            return;
        }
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
        let may_go_on = self.is_live && self.game.round() as usize > self.end.history().len();
        let length = battle + if may_go_on { 0 } else { REST_TICKS };
        (self.tick.min(length), length)
    }

    pub fn is_round_over(&self) -> bool {
        let (tick, length) = self.progress();
        tick == length
    }

    pub fn has_ended(&self) -> bool {
        self.is_round_over() && self.game.round() == self.rounds()
    }
}

fn make_plans(replay: &Replay, game: &mut Match) {
    let Some(turns) = turns(replay, game) else { return };
    for seat in Seat::ALL {
        for &command in &turns[seat.index()].plan {
            // The whole record has been checked, so nothing in it can be refused.
            _ = game.apply(seat, command);
        }
    }
}

fn turns<'a>(replay: &'a Replay, game: &Match) -> Option<&'a [Turn; 2]> {
    replay.record.rounds.get(game.round() as usize - 1).map(|round| &round.turns)
}

//! A match as a log for spectators, and back.
//!
//! The two phones run the fields at their own pace, so a log is cut into steps that do not depend
//! on it: the setup, then for each round its plans, its seconds and its settling. One honest log is
//! then always the start of the other. A round enters with its first second, which a phone has only
//! once both players have begun the battle, so a log never holds a plan that is still secret.

use serde::{Deserialize, Serialize};
use signal::watch::push_entry;
use towers::{
    Command, Conceder, Concession, Match, Mode, Phase, RoundRecord, Seat, Setup, SetupError,
    Stamped, TICKS_PER_SECOND,
};

use crate::Failure;
use crate::sync::Position;
use crate::wire::{decode, decode_versioned, encode, encode_versioned};

/// Everything after the setup. Pairs are by seat.
#[derive(Serialize, Deserialize)]
enum Entry {
    Plans([Vec<Command>; 2]),
    /// Both fields run for a second, or until they are clear.
    Second([Vec<Stamped>; 2]),
    Settled,
    /// Both fields run to these ticks, and the match ends early.
    Conceded {
        ticks: [u32; 2],
        commands: [Vec<Stamped>; 2],
        who: Conceder,
        how: Concession,
    },
    /// Follows the last round's settling or a concession, and checks all that came before: the
    /// state hash, and the one part of a result which that leaves out.
    End(u64, Option<Concession>),
}

/// Why a log cannot be followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogError {
    Newer,
    Older,
    Damaged,
}

/// Plays a log as it comes, through the same checks as a player's commands.
pub struct Reader {
    pub game: Match,
    /// Of this round's battle.
    seconds: u32,
    /// The state hash has come, and is that of `game`.
    pub has_ended: bool,
}

/// How many whole seconds of this round's battle have run on both fields.
pub fn seconds(game: &Match) -> u32 {
    if !Seat::ALL.iter().all(|&seat| game.player(seat).ready) {
        return 0;
    }
    let fields = Seat::ALL.map(|seat| game.field(seat));
    let slowest = fields.iter().filter(|field| !field.is_done()).map(|field| field.tick()).min();
    slowest.map_or(length(fields.map(|field| field.tick())), |tick| tick / TICKS_PER_SECOND)
}

/// The seconds that a whole battle is cut into.
fn length(ticks: [u32; 2]) -> u32 {
    ticks[0].max(ticks[1]) / TICKS_PER_SECOND + 1
}

/// `is_final` says that nothing from the other phone can change the match's result any more.
pub fn write(game: &Match, is_final: bool) -> Vec<u8> {
    let (record, mut log) = (game.record(), Vec::new());
    push_entry(&mut log, &encode_versioned(&record.setup));
    let mut push = |entry: Entry| push_entry(&mut log, &encode(&entry));
    let Position { rounds: settled, battle } = Position::of(&record);
    let concession = record.concession.filter(|_| is_final);
    let mut rest = Default::default();
    for round in record.rounds.iter().take(settled as usize + usize::from(battle.is_some())) {
        let ticks = round.turns.each_ref().map(|turn| turn.ticks);
        let seconds = if round.settled { length(ticks) } else { seconds(game) };
        if seconds > 0 || concession.is_some() {
            push(Entry::Plans(round.turns.each_ref().map(|turn| turn.plan.clone())));
        }
        (0..seconds).for_each(|second| push(Entry::Second(commands(round, second, second + 1))));
        if round.settled {
            push(Entry::Settled);
        } else {
            rest = (ticks, commands(round, seconds, u32::MAX));
        }
    }
    if let (Some((who, how)), (ticks, commands)) = (concession, rest) {
        push(Entry::Conceded { ticks, commands, who, how });
    }
    if is_final {
        push(Entry::End(game.hash(), concession.map(|(_, how)| how)));
    }
    log
}

/// Those given from one second of the battle up to another.
fn commands(round: &RoundRecord, from: u32, to: u32) -> [Vec<Stamped>; 2] {
    let is_within = |command: &Stamped| (from..to).contains(&(command.tick / TICKS_PER_SECOND));
    round.turns.each_ref().map(|turn| turn.battle.iter().copied().filter(is_within).collect())
}

impl Reader {
    /// Begins with a log's first entry.
    pub fn new(entry: &[u8]) -> Result<Self, LogError> {
        let setup: Setup = decode_versioned(entry).map_err(|failure| match failure {
            Failure::UpdateThisPhone => LogError::Newer,
            Failure::UpdateOtherPhone => LogError::Older,
            _ => LogError::Damaged,
        })?;
        let is_duel = setup.mode == Mode::Duel && setup.scenario.is_none();
        match Match::new(setup) {
            Ok(game) if is_duel => Ok(Self { game, seconds: 0, has_ended: false }),
            Err(SetupError::UnknownRules(_)) => Err(LogError::Newer),
            _ => Err(LogError::Damaged),
        }
    }

    /// After `None` the match is in a state that never was, and must not be shown.
    pub fn read(&mut self, entry: &[u8]) -> Option<()> {
        match (decode(entry)?, self.game.phase()) {
            (Entry::Plans(plans), Phase::Planning) => {
                for seat in Seat::ALL {
                    for &command in &plans[seat.index()] {
                        self.game.belongs_in_plan(seat, command).then_some(())?;
                        self.game.apply(seat, command).ok()?;
                    }
                }
                (self.game.phase() == Phase::Battle).then_some(())?;
            }
            (Entry::Second(commands), Phase::Battle) => {
                self.seconds += 1;
                self.run([self.seconds.saturating_mul(TICKS_PER_SECOND); 2], &commands)?;
            }
            (Entry::Settled, Phase::Battle) => {
                self.game.settle()?;
                self.seconds = 0;
            }
            (Entry::Conceded { ticks, commands, who, how }, Phase::Planning | Phase::Battle) => {
                self.run(ticks, &commands)?;
                self.game.concede(who, how);
            }
            (Entry::End(hash, how), Phase::Over) => {
                let conceded = self.game.record().concession.map(|(_, how)| how);
                self.has_ended = ((hash, how) == (self.game.hash(), conceded)).then_some(true)?;
            }
            _ => return None,
        }
        Some(())
    }

    fn run(&mut self, until: [u32; 2], commands: &[Vec<Stamped>; 2]) -> Option<()> {
        for seat in Seat::ALL {
            let until = until[seat.index()];
            for &Stamped { tick, command } in &commands[seat.index()] {
                self.run_field(seat, tick.min(until));
                (self.game.is_running(seat) && self.game.field(seat).tick() == tick)
                    .then_some(())?;
                self.game.apply(seat, command).ok()?;
            }
            self.run_field(seat, until);
        }
        Some(())
    }

    fn run_field(&mut self, seat: Seat, until: u32) {
        let mut events = Vec::new();
        while self.game.is_running(seat) && self.game.field(seat).tick() < until {
            self.game.tick(seat, &mut events);
            events.clear();
        }
    }
}

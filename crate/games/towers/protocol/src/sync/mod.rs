//! Keeps one match the same on both phones: the exchange of each round, and the ways to end early.
//!
//! It knows nothing of the connection. Each step returns the messages that it gives rise to.

mod ending;
mod order;
mod position;

use serde::{Deserialize, Serialize};
use towers::{Command, Event, MAX_BATTLE_COMMANDS, Match, Phase, Refusal, Seat, Stamped};

use crate::Fault;
use crate::clocks::Task;
use crate::commit::{CommitContext, Identity};
use crate::message::{Message, Move, Stop};
use crate::secret::{Digest, Secret};
pub use order::StopOrder;
pub use position::Position;

/// A battle's commands, its end, its check and the next commitment. Progress reports replace each other.
const MAX_QUEUED_MOVES: usize = MAX_BATTLE_COMMANDS + 3;

#[derive(Clone)]
pub struct MatchSync {
    pub game: Match,
    pub exchange: Exchange,
    pub order: StopOrder,
    us: Identity,
}

/// All that must be saved of a match beside its record.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Exchange {
    pub match_number: u32,
    pub in_summary: bool,
    awaited: Awaited,
    /// The opponent's moves that our copy of their field has not reached yet.
    queue: Vec<Move>,
    /// The tick of our field that the opponent was last told of.
    reported_tick: u32,
    they_left: bool,
    /// By seat.
    stops: [Option<Stop>; 2],
}

/// The opponent's next step in the round.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Awaited {
    #[default]
    Commit,
    Reveal(Digest),
    Battle,
    /// Their field is clear. The round is settled when ours is.
    OurField,
    Check(u64),
}

impl MatchSync {
    pub fn new(game: Match, match_number: u32, us: Identity) -> Self {
        Self::resume(game, Exchange { match_number, ..Exchange::default() }, us)
    }

    pub fn resume(game: Match, exchange: Exchange, us: Identity) -> Self {
        Self { game, exchange, order: StopOrder::default(), us }
    }

    pub fn command(&mut self, command: Command) -> Result<Vec<Message>, Refusal> {
        let (me, in_battle) = (self.us.seat, self.game.phase() == Phase::Battle);
        self.game.apply(me, command)?;
        let mut messages = Vec::from_iter(self.leave_summary());
        if in_battle {
            let tick = self.game.field(me).tick();
            messages.push(Message::Move(Move::Act(Stamped { tick, command })));
        } else if command == Command::Ready {
            let context = self.context(me);
            let commitment =
                context.commitment(&self.us, &context.salt(&self.us), self.game.plan(me));
            messages.push(Message::Move(Move::Commit(commitment)));
            messages.extend(self.reveal_if_both_committed());
        }
        Ok(messages)
    }

    pub fn leave_summary(&mut self) -> Option<Message> {
        std::mem::take(&mut self.exchange.in_summary).then_some(Message::Planning)
    }

    /// Runs our field for a tick. `None` says that it had none to run.
    pub fn tick(&mut self, events: &mut Vec<Event>) -> Option<Vec<Message>> {
        self.game.is_running(self.us.seat).then(|| {
            self.game.tick(self.us.seat, events);
            let messages = [self.report_if_done(), self.settle_if_both_done()];
            messages.into_iter().flatten().collect()
        })
    }

    /// Runs the opponent's field for a tick, if they have. Follow it with [`Self::catch_up`].
    pub fn tick_opponent(&mut self, events: &mut Vec<Event>) -> bool {
        let runs = self.game.is_running(self.them()) && self.backlog() > 0;
        if runs {
            self.game.tick(self.them(), events);
        }
        runs
    }

    /// How many ticks the opponent has played that our copy of their field has not.
    pub fn backlog(&self) -> u32 {
        let reached = self.exchange.queue.iter().filter_map(tick_of).max();
        reached.map_or(0, |tick| tick.saturating_sub(self.game.field(self.them()).tick()))
    }

    /// How far our field has run, if that is news.
    pub fn report_progress(&mut self) -> Option<Message> {
        let tick = self.game.field(self.us.seat).tick();
        (self.game.is_running(self.us.seat) && tick > self.exchange.reported_tick).then(|| {
            self.exchange.reported_tick = tick;
            Message::Move(Move::Progress(tick))
        })
    }

    pub fn receive(&mut self, next: Move) -> Result<Vec<Message>, Fault> {
        if self.has_stopped(self.them()) {
            return Err(Fault::OutOfTurn);
        }
        // It was on its way when we stopped.
        if self.has_stopped(self.us.seat) {
            return Ok(Vec::new());
        }
        let queue = &mut self.exchange.queue;
        if let Some(&Move::Progress(tick)) = queue.last()
            && tick_of(&next) >= Some(tick)
        {
            queue.pop();
        }
        // A plan is revealed only after our commitment, by when nothing of the last round is queued.
        if matches!(next, Move::Reveal { .. }) && !queue.is_empty() {
            return Err(Fault::OutOfTurn);
        }
        if queue.len() >= MAX_QUEUED_MOVES {
            return Err(Fault::Oversized);
        }
        queue.push(next);
        self.catch_up()
    }

    /// Applies the opponent's moves that are due, and settles the round when it is time.
    pub fn catch_up(&mut self) -> Result<Vec<Message>, Fault> {
        let (them, mut messages) = (self.them(), Vec::new());
        loop {
            messages.extend(self.settle_if_both_done());
            let Some(next) = self.exchange.queue.first() else {
                self.resign_for_them_if_left();
                return Ok(messages);
            };
            let is_ahead = tick_of(next) > Some(self.game.field(them).tick());
            if is_ahead && self.game.is_running(them) {
                return Ok(messages);
            }
            let next = self.exchange.queue.remove(0);
            messages.extend(self.apply(next)?);
        }
    }

    /// Applies one of the opponent's moves, and returns our answer to it.
    fn apply(&mut self, next: Move) -> Result<Option<Message>, Fault> {
        let field = self.game.field(self.them());
        let (now, is_done) = (field.tick(), field.is_done());
        match (self.exchange.awaited, next) {
            (Awaited::Commit, Move::Commit(commitment)) if self.game.outcome().is_none() => {
                self.exchange.awaited = Awaited::Reveal(commitment);
                return Ok(self.reveal_if_both_committed());
            }
            (Awaited::Reveal(commitment), Move::Reveal { salt, plan }) if self.awaits_reveal() => {
                self.apply_revealed_plan(commitment, &salt, &plan)?;
                self.exchange.awaited = Awaited::Battle;
                self.exchange.reported_tick = 0;
                // With no army against it, our field is clear from the start.
                return Ok(self.report_if_done());
            }
            (Awaited::Battle, Move::Act(Stamped { tick, command })) if tick == now => {
                self.game.apply(self.them(), command).map_err(|_| Fault::Illegal)?;
            }
            (Awaited::Battle, Move::Progress(tick)) if tick == now && !is_done => {}
            (Awaited::Battle, Move::Done(tick)) if tick == now && is_done => {
                self.exchange.awaited = Awaited::OurField;
            }
            // On their phone the battle ended sooner or later than on ours.
            (Awaited::Battle, other) if tick_of(&other) >= Some(now) => {
                return Err(Fault::DifferentState);
            }
            (Awaited::Check(ours), Move::Check(theirs)) if ours == theirs => {
                self.exchange.awaited = Awaited::Commit;
            }
            (Awaited::Check(_), Move::Check(_)) => return Err(Fault::DifferentState),
            _ => return Err(Fault::OutOfTurn),
        }
        Ok(None)
    }

    fn reveal_if_both_committed(&self) -> Option<Message> {
        self.awaits_reveal().then(|| self.reveal())
    }

    /// Our reveal, from our commitment until the battle begins.
    pub fn sealed_plan(&self) -> Option<Message> {
        let is_waiting =
            self.game.phase() == Phase::Planning && self.game.player(self.us.seat).ready;
        is_waiting.then(|| self.reveal())
    }

    fn reveal(&self) -> Message {
        let salt = self.context(self.us.seat).salt(&self.us);
        Message::Move(Move::Reveal { salt, plan: self.game.plan(self.us.seat).to_vec() })
    }

    /// What the match is waiting for this phone to do.
    pub fn our_task(&self) -> Option<Task> {
        let me = self.us.seat;
        if !self.game.player(me).ready {
            Some(Task::Plan { round: self.game.round() })
        } else if self.game.is_running(me) {
            Some(Task::Battle { ticks: self.game.field(me).tick() })
        } else {
            self.can_settle().then_some(Task::Settle)
        }
    }

    /// What it is waiting for the opponent to do.
    pub fn their_task(&self) -> Option<Task> {
        match self.exchange.awaited {
            Awaited::Commit => Some(Task::Plan { round: self.game.round() }),
            Awaited::Reveal(_) => self.awaits_reveal().then_some(Task::Reveal),
            Awaited::Battle if !self.can_settle() => {
                Some(Task::Battle { ticks: self.game.field(self.them()).tick() + self.backlog() })
            }
            Awaited::Battle | Awaited::OurField => None,
            Awaited::Check(_) => Some(Task::Settle),
        }
    }

    /// The opponent has finished their battle, and our copy of it has not.
    fn can_settle(&self) -> bool {
        self.exchange.queue.iter().any(|step| matches!(step, Move::Done(_)))
    }

    /// Both have committed, so an honest opponent's reveal is on its way.
    pub fn awaits_reveal(&self) -> bool {
        matches!(self.exchange.awaited, Awaited::Reveal(_)) && self.game.player(self.us.seat).ready
    }

    fn apply_revealed_plan(
        &mut self,
        commitment: Digest,
        salt: &Secret,
        plan: &[Command],
    ) -> Result<(), Fault> {
        let them = self.them();
        if self.context(them).commitment(&self.us, salt, plan) != commitment {
            return Err(Fault::BrokenCommitment);
        }
        for &command in plan {
            if !self.game.belongs_in_plan(them, command) {
                return Err(Fault::Illegal);
            }
            self.game.apply(them, command).map_err(|_| Fault::Illegal)?;
        }
        if self.game.player(them).ready { Ok(()) } else { Err(Fault::Illegal) }
    }

    fn report_if_done(&self) -> Option<Message> {
        let field = self.game.field(self.us.seat);
        field.is_done().then(|| Message::Move(Move::Done(field.tick())))
    }

    fn settle_if_both_done(&mut self) -> Option<Message> {
        if self.exchange.awaited != Awaited::OurField {
            return None;
        }
        self.game.settle()?;
        let hash = self.game.hash();
        self.exchange.awaited = Awaited::Check(hash);
        self.exchange.in_summary = true;
        Some(Message::Move(Move::Check(hash)))
    }

    fn them(&self) -> Seat {
        self.us.seat.other()
    }

    fn context(&self, seat: Seat) -> CommitContext {
        CommitContext { match_number: self.exchange.match_number, round: self.game.round(), seat }
    }
}

fn tick_of(step: &Move) -> Option<u32> {
    match *step {
        Move::Act(Stamped { tick, .. }) | Move::Progress(tick) | Move::Done(tick) => Some(tick),
        Move::Commit(_) | Move::Reveal { .. } | Move::Check(_) => None,
    }
}

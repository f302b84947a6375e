//! One match between the two phones: the exchange of each round, and the ways to end early.

use serde::{Deserialize, Serialize};
use towers::{
    Command, Concession, Ending, Event, MAX_BATTLE_COMMANDS, Match, Outcome, Phase, Refusal, Seat,
    Stamped,
};

use crate::Fault;
use crate::connection::Connection;
use crate::message::{Message, Move, Occasion, Stop};
use crate::secret::{Digest, Secret};

/// A battle's commands, its end, its check and the next commitment. Marks replace each other.
const MAX_WAITING_MOVES: usize = MAX_BATTLE_COMMANDS + 3;

#[derive(Clone)]
pub struct Bout {
    pub game: Match,
    pub exchange: Exchange,
}

/// All that must be saved of a bout beside its record.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Exchange {
    pub number: u32,
    pub in_summary: bool,
    awaited: Awaited,
    /// The opponent's moves that our copy of their field has not reached yet.
    waiting: Vec<Move>,
    /// The tick of our field that the opponent was last told of.
    told: u32,
    /// The opponent has said goodbye.
    is_deserted: bool,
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

impl Bout {
    pub fn new(game: Match, number: u32) -> Self {
        Self { game, exchange: Exchange { number, ..Exchange::default() } }
    }

    pub fn command(&mut self, link: &mut Connection, command: Command) -> Result<(), Refusal> {
        let (me, in_battle) = (link.seat(), self.game.phase() == Phase::Battle);
        self.game.apply(me, command)?;
        link.is_unsaved = true;
        self.leave_summary(link);
        if in_battle {
            let tick = self.game.field(me).tick();
            link.say(Message::Move(Move::Act(Stamped { tick, command })));
        } else if command == Command::Ready {
            let occasion = self.occasion(me);
            let commitment = occasion.commitment(link, &occasion.salt(link), self.game.plan(me));
            link.say(Message::Move(Move::Commit(commitment)));
            self.reveal_if_both_committed(link);
        }
        Ok(())
    }

    pub fn leave_summary(&mut self, link: &mut Connection) {
        if std::mem::take(&mut self.exchange.in_summary) {
            link.say(Message::Planning);
        }
    }

    /// Runs our field for a tick, if it has one to run.
    pub fn tick(&mut self, link: &mut Connection, events: &mut Vec<Event>) -> bool {
        let runs = self.game.is_running(link.seat());
        if runs {
            self.game.tick(link.seat(), events);
            self.end_our_battle_if_done(link);
        }
        runs
    }

    /// Runs the opponent's field for a tick, if they have. Follow it with [`Self::catch_up`].
    pub fn tick_opponent(&mut self, them: Seat, events: &mut Vec<Event>) -> bool {
        let runs = self.game.is_running(them) && self.backlog(them) > 0;
        if runs {
            self.game.tick(them, events);
        }
        runs
    }

    /// How many ticks the opponent has played that our copy of their field has not.
    pub fn backlog(&self, them: Seat) -> u32 {
        let reached = self.exchange.waiting.iter().filter_map(tick_of).max();
        reached.map_or(0, |tick| tick.saturating_sub(self.game.field(them).tick()))
    }

    /// Tells the opponent how far our field has run, if that is news.
    pub fn mark_progress(&mut self, link: &mut Connection) {
        let tick = self.game.field(link.seat()).tick();
        if self.game.is_running(link.seat()) && tick > self.exchange.told {
            self.exchange.told = tick;
            link.say(Message::Move(Move::Through(tick)));
        }
    }

    pub fn receive(&mut self, link: &mut Connection, next: Move) -> Result<(), Fault> {
        let Exchange { waiting, stops, .. } = &mut self.exchange;
        match (stops[link.seat().index()], stops[link.seat().other().index()]) {
            (_, Some(_)) => return Err(Fault::OutOfTurn),
            // It was on its way when we stopped.
            (Some(_), None) => return Ok(()),
            (None, None) => {}
        }
        if let Some(&Move::Through(mark)) = waiting.last()
            && tick_of(&next) >= Some(mark)
        {
            waiting.pop();
        }
        // A plan is revealed only after our commitment, by when nothing of the last round waits.
        if matches!(next, Move::Reveal { .. }) && !waiting.is_empty() {
            return Err(Fault::OutOfTurn);
        }
        if waiting.len() >= MAX_WAITING_MOVES {
            return Err(Fault::Oversized);
        }
        waiting.push(next);
        self.catch_up(link)
    }

    /// Carries out the opponent's moves that are due, and settles the round when it is time.
    pub fn catch_up(&mut self, link: &mut Connection) -> Result<(), Fault> {
        let them = link.seat().other();
        loop {
            self.settle_if_both_done(link);
            let Some(next) = self.exchange.waiting.first() else {
                if self.exchange.is_deserted {
                    self.resign_if_deserted(them);
                }
                return Ok(());
            };
            let is_ahead = tick_of(next) > Some(self.game.field(them).tick());
            if is_ahead && self.game.is_running(them) {
                return Ok(());
            }
            let next = self.exchange.waiting.remove(0);
            self.carry_out(link, next)?;
        }
    }

    fn carry_out(&mut self, link: &mut Connection, next: Move) -> Result<(), Fault> {
        let them = link.seat().other();
        let field = self.game.field(them);
        let (now, is_done) = (field.tick(), field.is_done());
        match (self.exchange.awaited, next) {
            (Awaited::Commit, Move::Commit(commitment)) if self.game.outcome().is_none() => {
                self.exchange.awaited = Awaited::Reveal(commitment);
                self.reveal_if_both_committed(link);
            }
            (Awaited::Reveal(commitment), Move::Reveal { salt, plan })
                if self.game.player(link.seat()).ready =>
            {
                self.open_plan(link, commitment, &salt, &plan)?;
                self.exchange.awaited = Awaited::Battle;
                self.exchange.told = 0;
                self.end_our_battle_if_done(link);
            }
            (Awaited::Battle, Move::Act(Stamped { tick, command })) if tick == now => {
                self.game.apply(them, command).map_err(|_| Fault::Illegal)?;
            }
            (Awaited::Battle, Move::Through(tick)) if tick == now && !is_done => {}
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
        Ok(())
    }

    fn reveal_if_both_committed(&mut self, link: &mut Connection) {
        if self.awaits_reveal(link.seat()) {
            let salt = self.occasion(link.seat()).salt(link);
            let plan = self.game.plan(link.seat()).to_vec();
            link.say(Message::Move(Move::Reveal { salt, plan }));
        }
    }

    /// Both have committed, so an honest opponent's plan is on its way.
    pub fn awaits_reveal(&self, me: Seat) -> bool {
        matches!(self.exchange.awaited, Awaited::Reveal(_)) && self.game.player(me).ready
    }

    fn open_plan(
        &mut self,
        link: &Connection,
        commitment: Digest,
        salt: &Secret,
        plan: &[Command],
    ) -> Result<(), Fault> {
        let them = link.seat().other();
        if self.occasion(them).commitment(link, salt, plan) != commitment {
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

    fn end_our_battle_if_done(&mut self, link: &mut Connection) {
        let field = self.game.field(link.seat());
        if field.is_done() {
            link.say(Message::Move(Move::Done(field.tick())));
            self.settle_if_both_done(link);
        }
    }

    fn settle_if_both_done(&mut self, link: &mut Connection) {
        if self.exchange.awaited == Awaited::OurField && self.game.settle().is_some() {
            let hash = self.game.hash();
            self.exchange.awaited = Awaited::Check(hash);
            self.exchange.in_summary = true;
            link.say(Message::Move(Move::Check(hash)));
        }
    }

    /// Whether the opponent's phone has shown, by a stop or its last check, that it is finished.
    pub fn is_over_for(&self, them: Seat) -> bool {
        let has_stopped = |seat: Seat| self.exchange.stops[seat.index()].is_some();
        let has_checked = self.game.outcome().is_some() && self.exchange.awaited == Awaited::Commit;
        has_stopped(them) || (has_checked && !has_stopped(them.other()))
    }

    pub fn stop(&mut self, seat: Seat, stop: Stop) {
        self.exchange.stops[seat.index()] = Some(stop);
        self.exchange.waiting.clear();
        self.exchange.in_summary = false;
        match stop {
            Stop::Resign => self.game.concede(seat, Concession::Resigned),
            Stop::Claim => self.game.concede(seat.other(), Concession::Forfeited),
        }
    }

    /// Counts a goodbye as resigning, unless the moves that came before it may yet end the match.
    pub fn resign_if_deserted(&mut self, them: Seat) {
        self.exchange.is_deserted = true;
        if self.outcome().is_none() && self.exchange.waiting.is_empty() {
            self.stop(them, Stop::Resign);
        }
    }

    /// The same on both phones once all is delivered, in whatever order each learnt of it.
    ///
    /// A stop outranks the battle's own result, since whoever stopped never saw that.
    pub fn outcome(&self) -> Option<Outcome> {
        use {Concession::*, Seat::*, Stop::*};
        let (winner, how) = match self.exchange.stops {
            [None, None] => return self.game.outcome(),
            [Some(Resign), Some(Resign)] => (None, Resigned),
            [Some(Claim), Some(Claim)] => (None, Forfeited),
            [Some(Resign), _] => (Some(Second), Resigned),
            [_, Some(Resign)] => (Some(First), Resigned),
            [Some(Claim), None] => (Some(First), Forfeited),
            [None, Some(Claim)] => (Some(Second), Forfeited),
        };
        Some(Outcome { winner, ending: Ending::Conceded(how) })
    }

    fn occasion(&self, seat: Seat) -> Occasion {
        Occasion { bout: self.exchange.number, round: self.game.round(), seat }
    }
}

fn tick_of(step: &Move) -> Option<u32> {
    match *step {
        Move::Act(Stamped { tick, .. }) | Move::Through(tick) | Move::Done(tick) => Some(tick),
        Move::Commit(_) | Move::Reveal { .. } | Move::Check(_) => None,
    }
}

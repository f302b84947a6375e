//! How a round begins, runs and is settled, and how a match ends.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::{Match, Mode, Phase, Seat};
use crate::field::{Event, Field, lay_gold};
use crate::waves::wave;

/// One seat's round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// The size of the army that this seat sent.
    pub sent: u32,
    /// Attackers that this seat's towers killed.
    pub kills: u32,
    /// Attackers that fell into this seat's cracks.
    pub falls: u32,
    /// Attackers that reached this seat's fortress.
    pub leaks: u32,
    pub bounty: u32,
    /// What this seat's attackers picked up on the other field.
    pub gold: u32,
    pub lives: u32,
    /// After bounty and gold, before the next round's income.
    pub cash: u32,
    /// The match's totals so far.
    pub offence: u32,
    pub defence: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Concession {
    /// The player chose to leave.
    Resigned,
    /// The player stayed away too long or broke the rules.
    Forfeited,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The loser's lives ran out.
    OutOfLives,
    /// Both ran out in one round, and the attackers that got through decided.
    BothOut,
    /// The last round was played, and the attackers that got through decided.
    RoundLimit,
    /// The solo player outlasted every wave.
    Survived,
    Conceded(Concession),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` is a draw. A lost solo game is won by the second seat.
    pub winner: Option<Seat>,
    pub ending: Ending,
}

impl Match {
    /// Runs the seat's field for one tick and appends what happened to `events`.
    ///
    /// It touches nothing of the other seat's, so the two fields may run in any interleaving.
    /// Outside a battle, or on a field that is done, it does nothing.
    pub fn tick(&mut self, seat: Seat, events: &mut Vec<Event>) {
        if self.phase() != Phase::Battle {
            return;
        }
        let super::Camp { player, field, .. } = &mut self.camps[seat.index()];
        let before = field.tally();
        field.advance(events);
        let leaks = field.tally().leaks - before.leaks;
        player.purse.cash += field.tally().bounty - before.bounty;
        player.leaks += leaks;
        player.lives = player.lives.saturating_sub(leaks);
    }

    /// A battle is on, and no attacker is left on either field.
    pub fn can_settle(&self) -> bool {
        self.phase() == Phase::Battle && self.camps.iter().all(|camp| camp.field.is_done())
    }

    /// Pays the gold, then ends the match or begins the next round.
    ///
    /// Gives the round's reports by [`Seat::index`], or `None` unless [`Self::can_settle`].
    pub fn settle(&mut self) -> Option<[Report; 2]> {
        if !self.can_settle() {
            return None;
        }
        let reports = Seat::ALL.map(|seat| self.pay_and_report(seat));
        self.history.push(reports);
        self.past_armies.push(Seat::ALL.map(|seat| self.player(seat).army.clone()));
        self.settled.push(self.round_record(true));
        self.outcome = self.judge();
        if self.outcome.is_none() {
            self.begin_round();
        }
        Some(reports)
    }

    /// Ends the match in the other seat's favour, in any phase, unless it is over already.
    pub fn concede(&mut self, seat: Seat, how: Concession) {
        let ending = Ending::Conceded(how);
        self.outcome.get_or_insert(Outcome { winner: Some(seat.other()), ending });
    }

    pub(super) fn begin_round(&mut self) {
        self.round += 1;
        let super::Setup { settings, mode, seed, .. } = self.setup;
        let (rules, map, round) = (self.rules, self.map(), self.round);
        let gold = if mode == Mode::Duel { lay_gold(rules, map, seed, round) } else { Vec::new() };
        for camp in &mut self.camps {
            let player = &mut camp.player;
            player.ready = false;
            if round > 1 {
                player.purse.cash += settings.round_income;
            }
            if player.army.size() > 0 {
                player.last_army = std::mem::take(&mut player.army);
            }
            camp.field =
                Field::new(rules, map, std::mem::take(&mut camp.field.towers), gold.clone());
            camp.opening = (player.clone(), camp.field.towers.clone());
            camp.plan.clear();
            camp.battle.clear();
        }
        if let Mode::Solo(difficulty) = mode {
            let waves = &mut self.camps[Seat::Second.index()].player;
            waves.army = wave(rules, difficulty, round, seed);
            waves.ready = true;
        }
    }

    pub(super) fn begin_battle(&mut self) {
        let [first, second] = &mut self.camps;
        first.field.start_battle(&second.player.army, &self.setup.settings);
        second.field.start_battle(&first.player.army, &self.setup.settings);
    }

    fn pay_and_report(&mut self, seat: Seat) -> Report {
        let (tally, gold) = (self.field(seat).tally(), self.field(seat.other()).tally().gold);
        let player = &mut self.camps[seat.index()].player;
        player.purse.cash += gold;
        Report {
            sent: player.army.size(),
            kills: tally.kills,
            falls: tally.falls,
            leaks: tally.leaks,
            bounty: tally.bounty,
            gold,
            lives: player.lives,
            cash: player.purse.cash,
            offence: player.purse.offence,
            defence: player.purse.defence,
        }
    }

    fn judge(&self) -> Option<Outcome> {
        let [first, second] = Seat::ALL.map(|seat| self.player(seat));
        let fewer_leaks = match first.leaks.cmp(&second.leaks) {
            Ordering::Less => Some(Seat::First),
            Ordering::Equal => None,
            Ordering::Greater => Some(Seat::Second),
        };
        let (winner, ending) = match (first.lives, second.lives) {
            (0, 0) => (fewer_leaks, Ending::BothOut),
            (0, _) => (Some(Seat::Second), Ending::OutOfLives),
            (_, 0) => (Some(Seat::First), Ending::OutOfLives),
            _ if self.round < self.last_round() => return None,
            _ if self.setup.mode == Mode::Duel => (fewer_leaks, Ending::RoundLimit),
            _ => (Some(Seat::First), Ending::Survived),
        };
        Some(Outcome { winner, ending })
    }
}

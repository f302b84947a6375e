//! How a round begins, runs and is settled, and how a match ends.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::{Conceder, Match, Mode, Phase, Report, Seat};
use crate::field::{Event, Field, lay_gold};
use crate::waves::wave;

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
    /// The solo player outlasted every wave, or a defence that was to be broken held.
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
        field.advance(1, events);
        let leaks = field.tally().leaks - before.leaks;
        player.purse.cash += field.tally().bounty - before.bounty;
        player.leaks += leaks;
        player.lives = player.lives.saturating_sub(leaks);
    }

    /// A battle is on, and no attacker is left on either field.
    pub fn can_settle(&self) -> bool {
        self.phase() == Phase::Battle && self.camps.iter().all(|camp| camp.field.is_done())
    }

    /// Pays the gold and the income, then ends the match or begins the next round.
    ///
    /// Gives the round's reports by [`Seat::index`], or `None` unless [`Self::can_settle`].
    pub fn settle(&mut self) -> Option<[Report; 2]> {
        if !self.can_settle() {
            return None;
        }
        self.outcome = self.judge();
        let reports = Seat::ALL.map(|seat| self.pay_and_report(seat));
        self.history.push(reports);
        let sent =
            |seat| (self.player(seat).army.clone(), self.field(seat.other()).rows().to_vec());
        self.past_armies.push(Seat::ALL.map(sent));
        self.settled.push(self.round_record(true));
        if self.outcome.is_none() {
            self.begin_round();
        }
        Some(reports)
    }

    /// Ends the match in the other seat's favour, in any phase, unless it is over already.
    /// A game that has gone on past its last wave stays won.
    pub fn concede(&mut self, who: impl Into<Conceder>, how: Concession) {
        let ending = Ending::Conceded(how);
        let winner = if self.is_endless() { Some(Seat::First) } else { who.into().winner() };
        self.outcome.get_or_insert(Outcome { winner, ending });
    }

    pub(super) fn begin_round(&mut self) {
        self.round += 1;
        let (rules, round) = (self.rules, self.table_round());
        let (map, seed) = (self.setup.map(), self.setup.seed);
        let is_duel = self.setup.mode == Mode::Duel;
        let gold = if is_duel { lay_gold(rules, map, seed, round) } else { Vec::new() };
        for camp in &mut self.camps {
            let player = &mut camp.player;
            player.ready = false;
            if player.army.size() > 0 {
                player.last_army = std::mem::take(&mut player.army);
            }
            let towers = std::mem::take(&mut camp.field.towers);
            camp.field = Field::new(rules, map, towers, gold.clone(), player.cards);
            camp.opening = (player.clone(), camp.field.towers.clone());
            camp.plan.clear();
            camp.battle.clear();
        }
        let second = &mut self.camps[Seat::Second.index()].player;
        second.ready = !self.setup.has_opponent();
        if let Mode::Solo(difficulty) = self.setup.mode {
            let scripted = self.setup.scenario.as_ref().and_then(|it| it.wave(self.round));
            second.army = scripted.unwrap_or_else(|| wave(rules, difficulty, round, seed));
        }
    }

    pub(super) fn begin_battle(&mut self) {
        let (settings, round) = (&self.setup.settings, self.table_round());
        let [first, second] = &mut self.camps;
        first.field.start_battle(&second.player.army, settings, round, second.player.cards);
        second.field.start_battle(&first.player.army, settings, round, first.player.cards);
    }

    fn judge(&self) -> Option<Outcome> {
        let [first, second] = Seat::ALL.map(|seat| self.player(seat));
        let fewer_leaks = match first.leaks.cmp(&second.leaks) {
            Ordering::Less => Some(Seat::First),
            Ordering::Equal => None,
            Ordering::Greater => Some(Seat::Second),
        };
        let (winner, ending) = match (first.lives, second.lives) {
            (0, _) if self.is_endless() => (Some(Seat::First), Ending::Survived),
            (0, 0) => (fewer_leaks, Ending::BothOut),
            (0, _) => (Some(Seat::Second), Ending::OutOfLives),
            (_, 0) => (Some(Seat::First), Ending::OutOfLives),
            _ if self.round < self.last_round() => return None,
            _ if self.setup.has_opponent() => (fewer_leaks, Ending::RoundLimit),
            _ if self.setup.mode == Mode::Duel => (Some(Seat::Second), Ending::Survived),
            _ => (Some(Seat::First), Ending::Survived),
        };
        Some(Outcome { winner, ending })
    }
}

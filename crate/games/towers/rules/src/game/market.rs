//! What a player can buy in this round, and for how much.

use super::commands::require;
use super::{Match, Mode, Phase, Seat, Start};
use crate::army::{MAX_PURCHASE, Row};
use crate::cards::{self, Card};
use crate::command::{Command, Refusal};
use crate::field::Tower;
use crate::geometry::Cell;
use crate::kinds::{Fork, LEVELS, Race, TowerKind};
use crate::purse::Side;
use crate::rulebook::{RaceStats, TowerStats};

impl Match {
    /// What a purchase would cost and the side it counts on, whether or not it is allowed.
    pub fn price(&self, seat: Seat, command: &Command) -> Option<(Side, u32)> {
        let (rules, player) = (self.rules, self.player(seat));
        let defence = |stats: &TowerStats| {
            let [discount, _] = match self.phase() {
                Phase::Battle => rules.card_if_held(player.cards, Card::Militia),
                _ => [0; 2],
            };
            (Side::Defence, stats.price * (100 - discount) / 100)
        };
        Some(match *command {
            Command::Build { kind, .. } => defence(rules.tower(kind, 1)),
            Command::Upgrade { cell } => {
                let tower = self.field(seat).tower_at(cell).filter(|tower| tower.level < LEVELS)?;
                defence(rules.tower(tower.kind, tower.level + 1))
            }
            Command::Specialise { fork, .. } => defence(rules.fork(fork)?),
            Command::Buy { race, count, .. } => {
                (Side::Offence, rules.race(race, player.race_level(race)).price * u32::from(count))
            }
            Command::UpgradeRace { race } if player.race_level(race) < LEVELS => {
                (Side::Offence, rules.race(race, player.race_level(race) + 1).upgrade_price)
            }
            Command::RepeatArmy => {
                let price = |row: Row| rules.race(row.race, row.level).price * row.count;
                (Side::Offence, player.repeated_rows().map(price).sum())
            }
            _ => return None,
        })
    }

    /// What selling one of the seat's towers would return.
    pub fn refund(&self, seat: Seat, tower: &Tower) -> u32 {
        let is_full = self.player(seat).cards.has(Card::Salvage);
        if is_full { tower.spent } else { tower.spent * self.settings().refund / 100 }
    }

    /// The most that cash and spend balance let the seat spend on a side now.
    pub fn allowance(&self, seat: Seat, side: Side) -> u32 {
        let purse = &self.player(seat).purse;
        match (self.phase(), side) {
            (Phase::Planning, Side::Offence) if self.setup.mode != Mode::Duel => 0,
            (Phase::Planning, _) => purse.planning_allowance(side),
            (Phase::Battle, Side::Defence) => purse.battle_allowance(),
            _ => 0,
        }
    }

    /// The rulebook must have the tower, and a scenario must allow it.
    pub fn may_build(&self, seat: Seat, kind: TowerKind) -> bool {
        self.rules.towers().contains(&kind)
            && self.start(seat).is_none_or(|start| start.allowed_towers.contains(&kind))
    }

    /// What a tower would be for this seat, with its cards: see [`crate::Field::tower_stats`].
    pub fn tower_stats(
        &self,
        seat: Seat,
        kind: TowerKind,
        level: u8,
        fork: Option<Fork>,
        cell: Option<Cell>,
    ) -> TowerStats {
        self.field(seat).tower_stats(kind, level, fork, cell)
    }

    /// The commands that would raise a tower, allowed yet or not: one, its two forks, or none.
    pub fn upgrades(&self, seat: Seat, cell: Cell) -> Vec<Command> {
        match self.field(seat).tower_at(cell) {
            Some(tower) if tower.level == LEVELS - 1 && self.rules.has_forks() => {
                tower.kind.forks().map(|fork| Command::Specialise { cell, fork }).into()
            }
            Some(tower) if tower.level < LEVELS => vec![Command::Upgrade { cell }],
            _ => Vec::new(),
        }
    }

    /// The first round in which the seat can buy a race, or `None` if it never can.
    pub fn race_opens(&self, seat: Seat, race: Race) -> Option<u32> {
        match self.start(seat).and_then(|start| start.allowed_races.as_ref()) {
            Some(allowed) => allowed.contains(&race).then_some(1),
            None if !self.rules.races().contains(&race) => None,
            None => Some(self.round_at(self.rules.race_opens(race, 1))),
        }
    }

    /// The races that the seat can buy in this round.
    pub fn open_races(&self, seat: Seat) -> impl Iterator<Item = Race> {
        Race::ALL.into_iter().filter(move |&race| self.check_race(seat, race).is_ok())
    }

    /// A race as it would march for this seat in this round: hardened, and with the seat's cards.
    pub fn recruit(&self, seat: Seat, race: Race, level: u8) -> RaceStats {
        self.rules.recruit(race, level, self.table_round(), self.player(seat).cards)
    }

    /// The places in the seat's army in this round. An attacker takes [`RaceStats::size`] of them.
    pub fn army_limit(&self, seat: Seat) -> u32 {
        let money = self.start(seat).and_then(|it| it.money).unwrap_or(self.settings().money);
        self.rules.army_limit(self.table_round(), money, self.player(seat).cards)
    }

    /// The places that are still free.
    pub fn army_room(&self, seat: Seat) -> u32 {
        let taken = self.player(seat).army.rows().iter().map(|row| self.places(row)).sum();
        self.army_limit(seat).saturating_sub(taken)
    }

    /// What sending the seat's army adds to the income of every later round.
    pub fn army_income(&self, seat: Seat) -> u32 {
        let income = |row: &Row| row.count * self.rules.race(row.race, row.level).income;
        self.player(seat).army.rows().iter().map(income).sum()
    }

    /// The most attackers of a race that one purchase can have now.
    pub fn max_amount(&self, seat: Seat, race: Race) -> u8 {
        let stats = self.rules.race(race, self.player(seat).race_level(race));
        let affordable = self.allowance(seat, Side::Offence) / stats.price;
        let most = affordable.min(self.army_room(seat) / stats.size).min(MAX_PURCHASE.into());
        self.check_race(seat, race).map_or(0, |()| most as u8)
    }

    /// The cards of which each player may take one in this round.
    pub fn offer(&self) -> Option<[Card; 3]> {
        let scenario = self.setup.scenario.as_ref();
        if scenario.is_some_and(|it| !it.offers_cards) {
            return None;
        }
        let is_given =
            |card| scenario.is_some_and(|it| it.starts.iter().any(|it| it.cards.has(card)));
        let is_usable = |card: Card| self.setup.mode == Mode::Duel || !card.is_offensive();
        cards::offer(self.rules, self.setup.seed, self.round, |it| is_usable(it) && !is_given(it))
    }

    /// The card that the seat's plan takes in this round.
    pub fn taken_card(&self, seat: Seat) -> Option<Card> {
        let camp = self.camp(seat);
        camp.player.cards.iter().find(|&card| !camp.opening.0.cards.has(card))
    }

    pub(super) fn places(&self, row: &Row) -> u32 {
        row.count * self.rules.race(row.race, row.level).size
    }

    pub(super) fn check_race(&self, seat: Seat, race: Race) -> Result<(), Refusal> {
        let round = self.race_opens(seat, race).ok_or(Refusal::NotInRules)?;
        require(round <= self.round, Refusal::Locked { round })
    }

    /// Refuses what the rulebook opens in a later round.
    pub(super) fn check_open(&self, table_round: u32) -> Result<(), Refusal> {
        let round = self.round_at(table_round);
        require(round <= self.round, Refusal::Locked { round })
    }

    /// The match's first round that has reached a round of the rulebook's tables.
    fn round_at(&self, table_round: u32) -> u32 {
        (table_round + self.round).saturating_sub(self.table_round()).max(1)
    }

    fn start(&self, seat: Seat) -> Option<&Start> {
        self.setup.scenario.as_ref().map(|scenario| &scenario.starts[seat.index()])
    }
}

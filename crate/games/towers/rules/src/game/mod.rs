//! A match from setup to outcome.

mod commands;
mod hash;
mod record;
mod rounds;
mod setup;

pub use record::{Record, ReplayError, RoundRecord, Stamped, Turn};
pub use rounds::{Concession, Ending, Outcome, Report};
pub use setup::{Mode, Seat, Setup, SetupError};

use crate::army::{Army, MAX_ARMY, MAX_PURCHASE};
use crate::command::Command;
use crate::field::{Field, Tower};
use crate::kinds::Race;
use crate::map::Map;
use crate::player::Player;
use crate::purse::Side;
use crate::rulebook::Rulebook;
use crate::settings::Settings;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Planning,
    /// From when both are ready until [`Match::settle`].
    Battle,
    Over,
}

/// Everything that belongs to one seat.
#[derive(Clone, Debug)]
struct Camp {
    player: Player,
    field: Field,
    /// The player and the towers as this round began: what Undo returns to and the opponent knows.
    opening: (Player, Vec<Tower>),
    plan: Vec<Command>,
    battle: Vec<Stamped>,
}

#[derive(Clone, Debug)]
pub struct Match {
    setup: Setup,
    rules: &'static Rulebook,
    round: u32,
    camps: [Camp; 2],
    settled: Vec<RoundRecord>,
    history: Vec<[Report; 2]>,
    past_armies: Vec<[Army; 2]>,
    outcome: Option<Outcome>,
}

impl Match {
    pub fn new(setup: Setup) -> Result<Self, SetupError> {
        let rules = Rulebook::version(setup.rules).ok_or(SetupError::UnknownRules(setup.rules))?;
        let settings = &setup.settings;
        settings.validate().map_err(SetupError::OutOfRange)?;
        let balance = if setup.mode == Mode::Duel { settings.spend_balance } else { 100 };
        let player = Player::new(settings, balance);
        let camp = Camp {
            opening: (player.clone(), Vec::new()),
            player,
            field: Field::new(rules, rules.map(settings.map), Vec::new(), Vec::new()),
            plan: Vec::new(),
            battle: Vec::new(),
        };
        let mut game = Self {
            setup,
            rules,
            round: 0,
            camps: [camp.clone(), camp],
            settled: Vec::new(),
            history: Vec::new(),
            past_armies: Vec::new(),
            outcome: None,
        };
        game.begin_round();
        Ok(game)
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn settings(&self) -> &Settings {
        &self.setup.settings
    }

    pub fn rules(&self) -> &'static Rulebook {
        self.rules
    }

    pub fn map(&self) -> &'static Map {
        self.rules.map(self.settings().map)
    }

    pub fn phase(&self) -> Phase {
        if self.outcome.is_some() {
            Phase::Over
        } else if self.camps.iter().all(|camp| camp.player.ready) {
            Phase::Battle
        } else {
            Phase::Planning
        }
    }

    /// Whether the battle on a seat's field has begun and not ended.
    pub fn is_running(&self, seat: Seat) -> bool {
        self.phase() == Phase::Battle && !self.field(seat).is_done()
    }

    /// From 1.
    pub fn round(&self) -> u32 {
        self.round
    }

    /// The round limit of a duel, or the number of waves in a solo game.
    pub fn last_round(&self) -> u32 {
        match self.setup.mode {
            Mode::Duel => self.settings().round_limit,
            Mode::Solo(difficulty) => self.rules.solo_rounds(difficulty),
        }
    }

    /// Shows the seat's plan. Before a battle, show the opponent through [`Self::known_towers`].
    pub fn player(&self, seat: Seat) -> &Player {
        &self.camp(seat).player
    }

    /// The field that the seat defends.
    pub fn field(&self, seat: Seat) -> &Field {
        &self.camp(seat).field
    }

    /// The seat's towers as they stood after the previous round.
    pub fn known_towers(&self, seat: Seat) -> &[Tower] {
        &self.camp(seat).opening.1
    }

    /// The seat's steps in this round without the undone ones, ending in `Ready` once it is.
    pub fn plan(&self, seat: Seat) -> &[Command] {
        &self.camp(seat).plan
    }

    /// What the seat has commanded in this round's battle.
    pub fn battle_commands(&self, seat: Seat) -> &[Stamped] {
        &self.camp(seat).battle
    }

    /// The reports of each settled round, indexed by [`Seat::index`].
    pub fn history(&self) -> &[[Report; 2]] {
        &self.history
    }

    /// The armies that the seat sent in the settled rounds, oldest first.
    pub(crate) fn past_armies(&self, seat: Seat) -> impl Iterator<Item = &Army> {
        self.past_armies.iter().map(move |armies| &armies[seat.index()])
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// In a solo game, this round's wave with its routes.
    pub fn wave(&self) -> Option<&Army> {
        (self.setup.mode != Mode::Duel).then(|| &self.player(Seat::Second).army)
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

    /// The most attackers of a race that one purchase can have now.
    pub fn max_amount(&self, seat: Seat, race: Race) -> u8 {
        let player = self.player(seat);
        let price = self.rules.race(race, player.race_level(race)).price;
        let affordable = self.allowance(seat, Side::Offence) / price;
        affordable.min(MAX_ARMY - player.army.size()).min(MAX_PURCHASE.into()) as u8
    }

    /// What selling the tower would return.
    pub fn refund(&self, tower: &Tower) -> u32 {
        tower.spent * self.settings().refund / 100
    }

    fn camp(&self, seat: Seat) -> &Camp {
        &self.camps[seat.index()]
    }
}

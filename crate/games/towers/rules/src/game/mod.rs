//! A match from setup to outcome.
//!
//! [`Match`] is one type, and each file here adds one job to it. A round goes through `commands`,
//! which `market` prices, and then `rounds` and `report`. `record` plays a match again.

mod checkpoint;
mod commands;
mod correction;
mod endless;
mod hash;
mod market;
mod record;
mod report;
mod rounds;
mod scenario;
mod setup;

pub use correction::{Correction, Remedy};
pub use record::{Conceder, Record, ReplayError, RoundRecord, Stamped, Turn};
pub use report::{Income, Report};
pub use rounds::{Concession, Ending, Outcome};
pub use scenario::{Goal, MAX_ROUNDS, MAX_WAVE_ROWS, Placed, Scenario, ScenarioFault, Start};
pub use setup::{Mode, Seat, Setup, SetupError};

use crate::army::Army;
use crate::cards::Cards;
use crate::command::Command;
use crate::field::{Field, RowReport, Tower};
use crate::map::Map;
use crate::player::Player;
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

impl Camp {
    fn new(setup: &Setup, rules: &'static Rulebook, seat: Seat) -> Self {
        let balance = if setup.has_opponent() { setup.settings.spend_balance } else { 100 };
        let mut player = Player::new(&setup.settings, balance);
        let mut field = Field::new(rules, setup.map(), Vec::new(), Vec::new(), Cards::NONE);
        if let Some(scenario) = &setup.scenario {
            scenario.starts[seat.index()].equip(&mut player, &mut field);
        }
        let opening = (player.clone(), Vec::new());
        Self { player, field, opening, plan: Vec::new(), battle: Vec::new() }
    }
}

#[derive(Clone, Debug)]
pub struct Match {
    setup: Setup,
    rules: &'static Rulebook,
    round: u32,
    camps: [Camp; 2],
    settled: Vec<RoundRecord>,
    history: Vec<[Report; 2]>,
    /// By the seat that sent them.
    past_armies: Vec<[(Army, Vec<RowReport>); 2]>,
    outcome: Option<Outcome>,
}

impl Match {
    pub fn new(setup: Setup) -> Result<Self, SetupError> {
        let rules = setup.validate()?;
        let camps = Seat::ALL.map(|seat| Camp::new(&setup, rules, seat));
        let mut game = Self {
            setup,
            rules,
            round: 0,
            camps,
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

    pub fn map(&self) -> &Map {
        self.setup.map()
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

    /// The round by which the rulebook's tables are read. Only a scenario makes it differ.
    pub fn table_round(&self) -> u32 {
        self.round + self.setup.scenario.as_ref().map_or(0, |it| it.skipped_rounds)
    }

    /// The round limit of a duel, or the number of waves in a solo game.
    pub fn last_round(&self) -> u32 {
        match (self.setup.goal(), self.setup.mode) {
            (Some(Goal::Hold { rounds } | Goal::Break { rounds }), _) => rounds,
            (_, Mode::Duel) => self.settings().round_limit,
            _ if self.is_endless() => MAX_ROUNDS,
            (_, Mode::Solo(difficulty)) => self.rules.solo_rounds(difficulty),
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

    /// The seat's towers as they stood after the last round that was settled.
    pub fn known_towers(&self, seat: Seat) -> &[Tower] {
        let has_ended_the_match = self.history.len() == self.round as usize;
        if has_ended_the_match { self.field(seat).towers() } else { &self.camp(seat).opening.1 }
    }

    /// The seat's cards as its opponent knows them: this round's is secret until the battle.
    pub fn known_cards(&self, seat: Seat) -> Cards {
        let camp = self.camp(seat);
        if self.camps.iter().all(|it| it.player.ready) {
            camp.player.cards
        } else {
            camp.opening.0.cards
        }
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

    /// What both seats commanded in the settled rounds, oldest first.
    pub(crate) fn settled_rounds(&self) -> &[RoundRecord] {
        &self.settled
    }

    /// The armies that the seat sent in the settled rounds, oldest first.
    pub(crate) fn past_armies(&self, seat: Seat) -> impl Iterator<Item = &Army> {
        self.past_armies.iter().map(move |armies| &armies[seat.index()].0)
    }

    /// The army that the seat sent in a settled round, and what became of each row.
    pub fn army_report(&self, round: u32, seat: Seat) -> &[RowReport] {
        let armies = self.past_armies.get((round as usize).wrapping_sub(1));
        armies.map_or(&[], |armies| &armies[seat.index()].1)
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// In a solo game, this round's wave with its routes.
    pub fn wave(&self) -> Option<&Army> {
        (self.setup.mode != Mode::Duel).then(|| &self.player(Seat::Second).army)
    }

    fn camp(&self, seat: Seat) -> &Camp {
        &self.camps[seat.index()]
    }
}

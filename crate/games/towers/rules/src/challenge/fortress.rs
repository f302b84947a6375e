//! Break My Fortress: the defence that a match ended with, as a challenge of one attack.

use codec::ReadError;
use serde::{Deserialize, Serialize};

use super::job::{Job, Meter};
use super::solver::{attack, try_exactly, try_quickly};
use super::{RULES, SETTINGS, Subject};
use crate::{
    Card, Cards, Goal, LEVELS, MAX_ROUNDS, Map, MapKind, Match, Mode, Placed, Row, Rulebook,
    Scenario, Seat, Settings, Setup,
};

/// The budget sets the size of the army, and so bounds the work of checking an attack.
const BUDGETS: std::ops::RangeInclusive<u32> = 400..=1500;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fortress {
    rules: u16,
    built_in: MapKind,
    own_map: Option<Map>,
    towers: Vec<Placed>,
    cards: Cards,
    pub budget: u32,
    /// How many attackers must get in.
    pub lives: u32,
    /// The attackers are as hard as in this round of a duel.
    pub round: u32,
}

impl Fortress {
    /// `None` if the seat has no towers. It needs [`Self::tune`] to be a fair challenge.
    pub fn of(game: &Match, seat: Seat) -> Option<Self> {
        let rules = Rulebook::version(game.setup().rules.max(RULES))?;
        let mut towers: Vec<Placed> = game.field(seat).towers().iter().map(Placed::from).collect();
        let mut worth = 0;
        for tower in &mut towers {
            worth +=
                (1..=tower.level).map(|level| rules.tower(tower.kind, level).price).sum::<u32>();
            if tower.level == LEVELS {
                // The first rulebook has no forks.
                tower.fork.get_or_insert(tower.kind.forks()[0]);
            }
        }
        let budget = (worth / 3 / 50 * 50).clamp(*BUDGETS.start(), *BUDGETS.end());
        let changes_battle = |card: &Card| {
            use Card::*;
            matches!(card, Moat | Outposts | Battery | Grapeshot | IceArrows)
        };
        let cards = game.player(seat).cards.iter().filter(changes_battle);
        (!towers.is_empty()).then(|| Self {
            rules: rules.version,
            built_in: game.settings().map,
            own_map: game.setup().map.clone(),
            towers,
            cards: cards.fold(Cards::NONE, Cards::with),
            budget,
            lives: 3 + budget / 500,
            round: 1,
        })
    }

    pub fn setup(&self) -> Setup {
        let mut scenario = Scenario::new(Goal::Break { rounds: 1 });
        (scenario.offers_cards, scenario.skipped_rounds) = (false, self.round.wrapping_sub(1));
        let [attacker, defender] = &mut scenario.starts;
        let rules = Rulebook::version(self.rules);
        let races = rules.map_or(&[][..], Rulebook::races);
        attacker.money = Some(self.budget);
        attacker.allowed_races = Some(races.into());
        attacker.race_levels = races.iter().map(|&race| (race, LEVELS)).collect();
        attacker.allowed_towers.clear();
        (defender.lives, defender.cards) = (Some(self.lives), self.cards);
        defender.towers.clone_from(&self.towers);
        defender.allowed_towers = rules.map_or(&[][..], Rulebook::towers).into();
        Setup {
            rules: self.rules,
            settings: Settings { map: self.built_in, ..SETTINGS },
            mode: Mode::Duel,
            seed: Subject::Fortress(self.clone()).id(),
            map: self.own_map.clone(),
            scenario: Some(scenario),
        }
    }

    pub(super) fn validate(&self) -> Result<(), ReadError> {
        Rulebook::version(self.rules).ok_or(ReadError::Newer)?;
        let is_sound = BUDGETS.contains(&self.budget)
            && !self.towers.is_empty()
            && self.setup().validate().is_ok();
        if is_sound { Ok(()) } else { Err(ReadError::Inconsistent) }
    }

    /// Finds the first round in which some army of one race gets in twice as many as are needed,
    /// so that a strong fortress meets hard attackers. Says too whether that army really wins.
    pub fn tune(mut self) -> Job<(Self, bool)> {
        Job::new(async move |meter| {
            let Some(game) = self.in_round(MAX_ROUNDS) else { return (self, false) };
            let (mut lowest, mut champion) = (MAX_ROUNDS + 1, None);
            for army in attack::plain_armies(&game) {
                // Most armies fail in the round before the best so far, and then need no bisection.
                let (mut low, mut round) = (1, lowest - 1);
                while low < lowest {
                    if self.is_overrun(round, &army, &meter).await {
                        (lowest, champion) = (round, Some(army.clone()));
                    } else {
                        low = round + 1;
                    }
                    round = (low + lowest) / 2;
                }
            }
            self.round = lowest.min(MAX_ROUNDS);
            // With no such army, any may still get enough in.
            for army in champion.map_or_else(|| attack::plain_armies(&game), |army| vec![army]) {
                let Some(plan) = self.plan(self.round, &army) else { continue };
                if try_exactly(&plan, &meter).await.tally().leaks >= self.lives {
                    return (self, true);
                }
            }
            (self, false)
        })
    }

    async fn is_overrun(&self, round: u32, army: &[Row], meter: &Meter) -> bool {
        let Some(plan) = self.plan(round, army) else { return false };
        try_quickly(&plan, meter).await.tally().leaks >= 2 * self.lives
    }

    fn plan(&self, round: u32, army: &[Row]) -> Option<Match> {
        attack::buy(&self.in_round(round)?, army)
    }

    fn in_round(&self, round: u32) -> Option<Match> {
        Match::new(Self { round, ..self.clone() }.setup()).ok()
    }
}

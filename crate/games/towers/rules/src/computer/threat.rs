//! What a defender expects to face, from what any player in that seat has seen.

use super::column::{Column, PACKED, SPREAD};
use super::estimate::Estimator;
use super::roads::{AHEAD, LANES, PerLane, Roads};
use crate::cards::{Card, Cards};
use crate::field::Field;
use crate::game::{Match, Seat};
use crate::geometry::CELL_PX;
use crate::kinds::Race;
use crate::map::Route;
use crate::rulebook::RaceStats;

/// The weight of a race, route or spacing that never comes, where the latest army weighs 1.
const RACE_PRIOR: f32 = 0.6;
const ROUTE_PRIOR: f32 = 1.2;
const SPACING_PRIOR: f32 = 0.5;
/// The part of an army's weight that is left after a round.
const MEMORY: f32 = 0.5;
/// It expects an army that costs a part of its own wealth, and a little more.
const ARMIES_PER_FORTUNE: u32 = 7;
const LEAST_ARMY_PRICE: u32 = 200;

#[derive(Clone, Debug)]
pub(super) struct Threat {
    pub estimator: Estimator,
    /// For each column, how likely it is on each lane. Armies that may come one day are on the
    /// whole routes, and one that is known to be coming is on the lanes [`AHEAD`].
    pub weights: Vec<PerLane>,
    /// Pixels beyond which towers do not see the attackers.
    pub sight: u32,
}

impl Threat {
    /// Any race by any route, with most weight on what the opponent has sent lately.
    pub fn expected(game: &Match, defender: Seat, wealth: u32) -> Self {
        let (rules, round, attacker) = (game.rules(), game.table_round(), defender.other());
        let cards = game.known_cards(attacker);
        let (mut races, mut routes, mut spacings) = ([0.0; Race::COUNT], [0.0; AHEAD], [0.0; 2]);
        let (mut level, mut support) = (1, 0.0);
        for army in game.past_armies(attacker) {
            let weights = races.iter_mut().chain(&mut routes).chain(&mut spacings);
            weights.for_each(|weight| *weight *= MEMORY);
            let is_supported = army.rows().iter().any(|it| rules.race(it.race, 1).is_support());
            support = (support + f32::from(u8::from(is_supported))) / 2.0;
            for row in army.rows() {
                let weight = row.count as f32 / army.size() as f32;
                races[row.race.index()] += weight;
                routes[row.route.index()] += weight;
                spacings[usize::from(row.interval > SPREAD / 2)] += weight;
                level = level.max(row.level);
            }
        }

        let roads = Roads::new(game.map(), [0; AHEAD]);
        let estimator = Estimator { rules, roads, columns: Vec::new() };
        let mut threat = Self { estimator, weights: Vec::new(), sight: sight(game, cards) };
        let room = rules.army_limit(round, game.settings().money, cards);
        let money = wealth / ARMIES_PER_FORTUNE + LEAST_ARMY_PRICE;
        for &race in rules.races() {
            let stats = rules.recruit(race, level, round, cards);
            // Towers last, so it also thinks of the races that open next round.
            let is_likely = !stats.is_support() && rules.race_opens(race, 1) <= round + 1;
            if !is_likely && races[race.index()] < RACE_PRIOR {
                continue;
            }
            let count = (money / stats.price).min(room / stats.size).max(1);
            for (interval, seen) in [PACKED, SPREAD].into_iter().zip(spacings) {
                let weight = (RACE_PRIOR + races[race.index()]) * (SPACING_PRIOR + seen);
                let on = |lane| routes.get(lane).map_or(0.0, |it| weight * (ROUTE_PRIOR + it));
                threat.estimator.columns.push(Column { stats, count, interval, support });
                threat.weights.push(std::array::from_fn(on));
            }
        }
        threat
    }

    /// Adds the wave of a solo game, which is shown in advance.
    pub fn with_wave(mut self, game: &Match) -> Self {
        for row in game.wave().map_or(&[][..], |wave| wave.rows()) {
            let stats = game.rules().recruit_row(row, game.table_round(), Cards::NONE);
            self.add_known(stats, row.count, row.interval, row.route);
        }
        self
    }

    /// Adds the attackers now on the field, on the road that most of them have yet to walk.
    pub fn with_present(mut self, field: &Field) -> Self {
        let mut travelled = [(0, 0); AHEAD];
        for (index, report) in field.rows().iter().enumerate() {
            let (row, mut count, mut health, mut stats) = (report.row, 0, 0, None);
            for attacker in field.attackers().filter(|it| it.row == index) {
                (count, health, stats) =
                    (count + 1, health + attacker.health, Some(attacker.stats));
                let (sum, walkers) = &mut travelled[row.route.index()];
                (*sum, *walkers) = (*sum + attacker.travelled(), *walkers + 1);
            }
            if let Some(stats) = stats {
                let stats = RaceStats { health: health / count, ..stats };
                self.add_known(stats, count, row.interval, row.route);
            }
        }
        let travelled = travelled.map(|(sum, count)| sum / u32::max(count, 1));
        self.estimator.roads = Roads::new(field.map(), travelled);
        self
    }

    fn add_known(&mut self, stats: RaceStats, count: u32, interval: u8, route: Route) {
        let mut weights = [0.0; LANES];
        weights[AHEAD + route.index()] = 1.0;
        self.estimator.columns.push(Column { stats, count, interval, support: 0.0 });
        self.weights.push(weights);
    }
}

/// How far towers see the attackers of a player with these cards.
pub(super) fn sight(game: &Match, cards: Cards) -> u32 {
    match game.rules().card_if_held(cards, Card::Smoke) {
        [0, _] => u32::MAX,
        [cells, _] => cells * CELL_PX as u32,
    }
}

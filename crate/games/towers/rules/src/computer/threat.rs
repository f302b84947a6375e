//! What a defender expects to face, from what any player in that seat has seen.

use super::estimate::{Column, PACKED, SPREAD};
use super::roads::Roads;
use crate::cards::Cards;
use crate::field::Field;
use crate::game::{Match, Seat};
use crate::kinds::Race;
use crate::map::Route;

/// Each race starts with `FIRST_GUESS` of weight, and each army seen shares out `EVIDENCE`.
const FIRST_GUESS: u32 = 6;
const EVIDENCE: u32 = 48;
/// The percentage of a weight that is left after a round.
const MEMORY: u32 = 80;
/// The weight that a race keeps even if it never comes.
const PRIOR: u32 = 2;

#[derive(Clone, Debug)]
pub(super) struct Threat {
    pub round: u32,
    pub roads: Roads,
    /// Each with a weight for how likely it is.
    pub columns: Vec<(Column, u32)>,
}

impl Threat {
    /// Any race by any route, with most weight on what the opponent has sent lately.
    pub fn expected(game: &Match, defender: Seat, army_price: u32) -> Self {
        let roads = Roads::guarding_gold(game.map());
        let mut columns = Vec::new();
        for row in game.wave().map_or(&[][..], |wave| wave.rows()) {
            let stats = game.rules().member(row, game.table_round(), Cards::NONE);
            let (route, count, interval) = (row.route, row.count, row.interval.into());
            columns.push((Column { stats, route, count, interval }, 8 * EVIDENCE));
        }

        let mut levels = [1; Race::COUNT];
        let mut evidence = [FIRST_GUESS; Race::COUNT];
        for army in game.past_armies(defender.other()) {
            evidence = evidence.map(|weight| weight * MEMORY / 100);
            for row in army.rows() {
                levels[row.race.index()] = row.level;
                evidence[row.race.index()] += EVIDENCE * row.count / army.size();
            }
        }
        for race in game.open_races(defender.other()) {
            let stats = game.recruit(defender.other(), race, levels[race.index()]);
            let count = (army_price / stats.price)
                .min(game.army_limit(defender.other()) / stats.size)
                .max(1);
            let weight = PRIOR + evidence[race.index()];
            for interval in [PACKED, SPREAD].map(u32::from) {
                let column = |route| (Column { stats, route, count, interval }, weight);
                columns.extend(Route::ALL.map(column));
            }
        }
        Self { round: game.table_round(), roads, columns }
    }

    /// The attackers now on the field, and the road that most of them have yet to walk.
    pub fn present(game: &Match, field: &Field) -> Self {
        let mut columns: Vec<(Column, u32)> = Vec::new();
        let mut travelled = [(0, 0); 4];
        for attacker in field.attackers() {
            let (stats, route) = (attacker.stats, attacker.route);
            let alike = |column: &Column| column.route == route && column.stats == stats;
            match columns.iter_mut().find(|(column, _)| alike(column)) {
                Some((column, _)) => column.count += 1,
                None => columns.push((Column { stats, route, count: 1, interval: 2 }, EVIDENCE)),
            }
            let (sum, count) = &mut travelled[route.index()];
            (*sum, *count) = (*sum + attacker.travelled(), *count + 1);
        }
        let travelled = travelled.map(|(sum, count)| sum / u32::max(count, 1));
        Self { round: game.table_round(), roads: Roads::ahead(field.map(), travelled), columns }
    }
}

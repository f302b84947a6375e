//! What a defender expects to face, from what any player in that seat has seen.

use super::estimate::{Column, Roads};
use crate::army::MAX_ARMY;
use crate::field::Field;
use crate::game::{Match, Seat};
use crate::kinds::Race;
use crate::map::Route;

/// Before any evidence each race has this weight; the latest army shares out `EVIDENCE`.
const PRIOR: u32 = 2;
const EVIDENCE: u32 = 48;

#[derive(Clone, Debug)]
pub(super) struct Threat {
    pub roads: Roads,
    /// Each with a weight for how likely it is.
    pub columns: Vec<(Column, u32)>,
}

impl Threat {
    /// Any race by any route, with most weight on what the opponent has sent lately.
    pub fn expected(game: &Match, defender: Seat, army_price: u32) -> Self {
        let roads = Roads::whole(game.map());
        let mut columns = Vec::new();
        for row in game.wave().map_or(&[][..], |wave| wave.rows()) {
            let stats = game.rules().race(row.race, row.level);
            let (route, count, interval) = (row.route, row.count, row.interval.into());
            columns.push((Column { stats, route, count, interval }, 8 * EVIDENCE));
        }

        let mut levels = [1; Race::COUNT];
        let mut evidence = [0; Race::COUNT];
        for army in game.past_armies(defender.other()) {
            evidence = evidence.map(|weight| weight * 3 / 4);
            for row in army.rows() {
                levels[row.race.index()] = row.level;
                evidence[row.race.index()] += EVIDENCE * row.count / army.size();
            }
        }
        for race in Race::ALL {
            let stats = game.rules().race(race, levels[race.index()]);
            let count = (army_price / stats.price).clamp(1, MAX_ARMY);
            let weight = PRIOR + evidence[race.index()];
            columns.extend(
                Route::ALL.map(|route| (Column { stats, route, count, interval: 2 }, weight)),
            );
        }
        Self { roads, columns }
    }

    /// The attackers now on the field, and the road that most of them have yet to walk.
    pub fn present(game: &Match, field: &Field) -> Self {
        let mut columns: Vec<(Column, u32)> = Vec::new();
        let mut travelled = [(0, 0); 4];
        for attacker in field.attackers() {
            let (stats, route) = (game.rules().race(attacker.race, attacker.level), attacker.route);
            let alike =
                |column: &Column| column.route == route && std::ptr::eq(column.stats, stats);
            match columns.iter_mut().find(|(column, _)| alike(column)) {
                Some((column, _)) => column.count += 1,
                None => columns.push((Column { stats, route, count: 1, interval: 2 }, EVIDENCE)),
            }
            let (sum, count) = &mut travelled[route.index()];
            (*sum, *count) = (*sum + attacker.travelled(), *count + 1);
        }
        let map = field.map();
        let of_route = Route::ALL.map(|route| {
            let (sum, count) = travelled[route.index()];
            map.roads_ahead(route, sum / u32::max(count, 1))
        });
        Self { roads: Roads { map, of_route }, columns }
    }
}

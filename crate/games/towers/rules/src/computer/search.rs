//! Trying armies against the expected defence in the real simulation.

use super::Computer;
use super::estimate::{PACKED, SPREAD};
use super::offence::Prospect;
use crate::army::{Army, MAX_ARMY, MAX_DELAY, Row};
use crate::cards::Cards;
use crate::field::{Event, Field, Tower};
use crate::game::{Match, Seat};
use crate::map::Route;
use crate::rulebook::Rulebook;
use crate::settings::Settings;

/// A tick counts once more against the budget for each this many attackers and towers.
const CROWD_PER_TICK: usize = 64;

/// A change to try on the best army so far.
#[derive(Clone, Copy)]
enum Idea {
    /// All the money on the prospect of this rank.
    AllIn(usize),
    /// Half of it on the prospect of this rank, timed to arrive together with the rest.
    Escort(usize),
    Reroute(u8, u8),
    Respace,
    /// Fewer may fetch as much gold, and save the rest for a later blow.
    Divide(u32),
}

const IDEAS: [Idea; 13] = {
    use Idea::*;
    [
        AllIn(0),
        AllIn(1),
        AllIn(2),
        AllIn(3),
        AllIn(4),
        Respace,
        Reroute(1, 0),
        Escort(0),
        Escort(1),
        Reroute(0, 1),
        Escort(2),
        Divide(2),
        Divide(3),
    ]
};

/// What results are worth to the attacker, in money.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stakes {
    pub life: u32,
    pub enemy_lives: u32,
    /// The spend balance forces this much out anyway.
    pub sunk: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Search {
    rules: &'static Rulebook,
    settings: Settings,
    round: u32,
    cards: Cards,
    empty_field: Field,
    prospects: Vec<Prospect>,
    stakes: Stakes,
    next_idea: usize,
    trial: Option<(Army, Field)>,
    best: Option<(Army, i64)>,
    ticks_left: u32,
    events: Vec<Event>,
}

impl Search {
    pub fn new(
        game: &Match,
        enemy: Seat,
        towers: Vec<Tower>,
        prospects: Vec<Prospect>,
        stakes: Stakes,
    ) -> Self {
        Self {
            rules: game.rules(),
            settings: *game.settings(),
            round: game.table_round(),
            cards: game.player(enemy.other()).cards,
            empty_field: Field::new(
                game.rules(),
                game.map(),
                towers,
                game.field(enemy).gold().to_vec(),
                game.known_cards(enemy),
            ),
            prospects,
            stakes,
            next_idea: 0,
            trial: None,
            best: None,
            ticks_left: Computer::SEARCH_TICKS,
            events: Vec::new(),
        }
    }

    /// Simulates about `ticks` ticks, and gives the best army once ideas or the budget run out.
    pub fn run(&mut self, ticks: &mut u32) -> Option<Army> {
        while self.ticks_left > 0 {
            let Some((_, field)) = &mut self.trial else {
                let Some(&idea) = IDEAS.get(self.next_idea) else { break };
                self.next_idea += 1;
                self.begin_trial(idea);
                continue;
            };
            while !field.is_done() && self.ticks_left > 0 {
                if *ticks == 0 {
                    return None;
                }
                field.advance(&mut self.events);
                self.events.clear();
                let cost =
                    1 + ((field.attackers().len() + field.towers().len()) / CROWD_PER_TICK) as u32;
                *ticks = ticks.saturating_sub(cost);
                self.ticks_left = self.ticks_left.saturating_sub(cost);
            }
            self.end_trial();
        }
        let untried = || Army { rows: self.prospects.iter().take(1).map(|it| it.row).collect() };
        Some(self.best.take().map_or_else(untried, |(army, _)| army))
    }

    fn begin_trial(&mut self, idea: Idea) {
        if let Some(rows) = self.rows_for(idea) {
            let (army, mut field) = (Army { rows }, self.empty_field.clone());
            field.start_battle(&army, &self.settings, self.round, self.cards);
            self.trial = Some((army, field));
        }
    }

    fn end_trial(&mut self) {
        let Some((army, field)) = self.trial.take().filter(|(_, field)| field.is_done()) else {
            return;
        };
        let (tally, Stakes { life, enemy_lives, sunk }) = (field.tally(), self.stakes);
        let price = |row: &Row| self.rules.race(row.race, row.level).price * row.count;
        let price: u32 = army.rows.iter().map(price).sum();
        // Leaks beyond the last life are a margin against what the defender may yet build.
        let lives = i64::from(tally.leaks.min(2 * enemy_lives + 5));
        let score = lives * i64::from(life) + i64::from(tally.gold)
            - i64::from(tally.bounty / 2 + price.max(sunk));
        if self.best.as_ref().is_none_or(|(_, best)| score > *best) {
            self.best = Some((army, score));
        }
    }

    fn rows_for(&self, idea: Idea) -> Option<Vec<Row>> {
        let prospect = |rank: usize| self.prospects.get(rank).map(|prospect| prospect.row);
        let best = || self.best.as_ref().map(|(army, _)| army.rows.iter().copied());
        Some(match idea {
            Idea::AllIn(rank) => vec![prospect(rank)?],
            Idea::Divide(by) => {
                best()?.map(|row| Row { count: row.count.div_ceil(by), ..row }).collect()
            }
            Idea::Reroute(entry, destination) => {
                let flip =
                    |old: Route| Route::new(old.entry ^ entry, old.destination ^ destination);
                best()?.map(|row| Row { route: flip(row.route), ..row }).collect()
            }
            Idea::Respace => best()?
                .map(|row| Row { interval: if row.interval == PACKED { SPREAD } else { 2 }, ..row })
                .collect(),
            Idea::Escort(rank) => {
                let race = best()?.next()?.race;
                let main = self.prospects.iter().find(|it| it.row.race == race)?.row;
                let escort = prospect(rank).filter(|escort| escort.race != race)?;
                self.together(main, Row { route: main.route, ..escort })?
            }
        })
    }

    /// Half of each row, the faster held back so that it catches up late in the route.
    fn together(&self, a: Row, b: Row) -> Option<Vec<Row>> {
        let speed = |row: &Row| self.rules.race(row.race, row.level).speed;
        let half = |row: Row| Row { count: row.count.min(MAX_ARMY) / 2, ..row };
        let (slow, fast) =
            if speed(&a) <= speed(&b) { (half(a), half(b)) } else { (half(b), half(a)) };
        let meeting_point = self.empty_field.map().path(slow.route).length() * 2 / 3;
        let head_start = meeting_point * 10 / speed(&slow) - meeting_point * 10 / speed(&fast);
        let delay = head_start.saturating_sub(slow.count * u32::from(slow.interval));
        let fast = Row { delay: delay.min(MAX_DELAY.into()) as u16, ..fast };
        (slow.count > 0 && fast.count > 0).then(|| vec![slow, fast])
    }
}

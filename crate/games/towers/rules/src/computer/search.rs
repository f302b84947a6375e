//! Hill climbing over armies, each tried against the expected defence in the simulation.
//!
//! Every race gets one trial alone. The best two are then changed a step at a time, and a change
//! that scores better is kept.

use super::Computer;
use super::column::{PACKED, SPREAD};
use super::offence::Barracks;
use super::trial;
use crate::army::{Army, MAX_DELAY, Row};
use crate::cards::Card;
use crate::field::{Attacker, Field};
use crate::kinds::Race;
use crate::map::Route;

/// An upgrade serves many armies, so only this part of its price is held against the first.
const UPGRADE_CHARGE: f32 = 0.35;
/// What a coin that the opponent gains costs: more than one, as it buys towers that last.
const ENEMY_COIN: f32 = 1.8;
/// The lives that it expects to lose itself in a round.
const USUAL_LOSS: u32 = 2;
/// An attacker that dies at the gate is worth this part of a life: the defence is only a guess.
const NEAR_MISS: f32 = 0.15;
/// An escort of fighters takes one in so many of the army's places, and of healers or sappers.
const FIGHTERS_PART: u32 = 3;
const SUPPORT_PART: u32 = 7;
/// A faster row is timed to catch up after this percentage of the route.
const MEETING_POINT: u32 = 55;

#[derive(Clone, Copy, Debug)]
enum Change {
    /// The same race, with all the money.
    Alone(Row),
    /// Some of the main race give way to another.
    Escort(Race),
    /// Entry and destination are flipped where these are 1.
    Reroute(u8, u8),
    Respace(u8),
    /// The main race a level lower, and the escorts a level higher.
    Demote,
    Promote,
    /// The last row goes first.
    Rotate,
    /// Fewer may fetch as much gold, and leave money for towers.
    Halve,
}

/// What results are worth to the attacker, in money.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stakes {
    pub life: f32,
    /// A coin of income in every later round.
    pub income: f32,
    /// The spend balance forces this much out anyway.
    pub sunk: u32,
}

#[derive(Clone, Debug)]
struct Candidate {
    rows: Vec<Row>,
    /// The race that takes whatever money and room the others leave.
    main: Race,
    score: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Search {
    pub barracks: Barracks,
    empty_field: Field,
    stakes: Stakes,
    /// Last first: each change, and the rank of the candidate to make it to.
    agenda: Vec<(usize, Change)>,
    /// The best army so far for each main race, the best first.
    candidates: Vec<Candidate>,
    trial: Option<(Candidate, Field)>,
    work_left: u32,
}

impl Search {
    pub fn new(barracks: Barracks, field: Field, prospects: &[Row], stakes: Stakes) -> Self {
        use Change::*;
        let is_support = |race| barracks.game.rules().race(race, 1).is_support();
        let mut agenda: Vec<_> = prospects.iter().map(|&row| (0, Alone(row))).collect();
        let supports = || barracks.races().filter(|&race| is_support(race)).map(Escort);
        agenda.extend(supports().map(|change| (1, change)));
        let changes = [Reroute(1, 0), Reroute(0, 1)].into_iter();
        let changes = changes.chain(barracks.races().map(Escort));
        let changes = changes.chain([Respace(PACKED), Respace(3), Respace(SPREAD + 1)]);
        agenda.extend(
            changes.chain([Rotate, Promote, Promote, Demote, Halve]).map(|change| (0, change)),
        );
        agenda.reverse();
        // If not even one trial ends in time, the estimate's favourite stands.
        let untried = |row: &Row| Candidate { rows: vec![*row], main: row.race, score: f32::MIN };
        let candidates = prospects.iter().take(1).map(untried).collect();
        let work_left = Computer::SEARCH_TICKS;
        Self { barracks, empty_field: field, stakes, agenda, candidates, trial: None, work_left }
    }

    /// Does about `ticks` ticks of work, and gives the best army once the agenda or the budget ends.
    pub fn run(&mut self, ticks: &mut u32) -> Option<Vec<Row>> {
        while self.work_left > 0 {
            let Some((_, field)) = &mut self.trial else {
                let Some((rank, change)) = self.agenda.pop() else { break };
                self.trial = self.changed(rank, change).map(|it| self.line_up(it));
                continue;
            };
            if *ticks == 0 {
                return None;
            }
            let work = trial::run(field, self.work_left.min(*ticks));
            (*ticks, self.work_left) =
                (ticks.saturating_sub(work), self.work_left.saturating_sub(work));
            if let Some((candidate, field)) = self.trial.take_if(|(_, field)| field.is_done()) {
                self.keep_if_better(Candidate {
                    score: self.score(&candidate.rows, &field),
                    ..candidate
                });
            }
        }
        Some(self.candidates.first().map_or(Vec::new(), |best| best.rows.clone()))
    }

    fn line_up(&self, candidate: Candidate) -> (Candidate, Field) {
        let (Barracks { game, seat, .. }, mut field) = (&self.barracks, self.empty_field.clone());
        let army = Army { rows: candidate.rows.clone() };
        field.start_battle(&army, game.settings(), game.table_round(), game.player(*seat).cards);
        (candidate, field)
    }

    fn keep_if_better(&mut self, new: Candidate) {
        self.candidates.retain(|old| old.main != new.main || old.score >= new.score);
        if self.candidates.iter().all(|old| old.main != new.main) {
            let place = self.candidates.partition_point(|old| old.score >= new.score);
            self.candidates.insert(place, new);
        }
    }

    fn score(&self, rows: &[Row], field: &Field) -> f32 {
        let (Barracks { game, seat, .. }, tally) = (&self.barracks, field.tally());
        let (rules, Stakes { life, income, sunk }) = (game.rules(), self.stakes);
        let (mut price, mut lasting, mut earned) = (0, 0, 0);
        for row in rows {
            let (attackers, upgrades) = self.barracks.prices(row);
            (price, lasting) = (price + attackers + upgrades, lasting + upgrades);
            earned += row.count * rules.race(row.race, row.level).income;
        }
        let near_miss = |it: &Attacker| {
            let progress = it.travelled() as f32 / it.length as f32;
            let squared = progress * progress;
            squared * squared * squared
        };
        let near_misses: f32 = field.army().iter().map(near_miss).sum::<f32>() - tally.leaks as f32;
        // Lives beyond the last are a margin against what the defender may yet build.
        let lives = tally.leaks.min(2 * game.player(seat.other()).lives + 5);
        let [plunder, _] = rules.card_if_held(game.player(*seat).cards, Card::Plunder);
        let enemy_lives = game.player(seat.other()).lives + USUAL_LOSS;
        let behind = (game.player(*seat).lives + tally.leaks).saturating_sub(enemy_lives);
        let enemy_gain = tally.bounty + tally.leaks.min(behind) * rules.relief(game.table_round());
        (lives as f32 + near_misses * NEAR_MISS) * life
            + (tally.gold + tally.leaks * plunder) as f32
            + earned as f32 * income
            + lasting as f32 * (1.0 - UPGRADE_CHARGE)
            - price.max(sunk) as f32
            - enemy_gain as f32 * ENEMY_COIN
    }

    /// `None` if the change cannot be afforded, or changes nothing.
    fn changed(&self, rank: usize, change: Change) -> Option<Candidate> {
        let (barracks, old) = (&self.barracks, self.candidates.get(rank)?);
        let (mut rows, main) = (old.rows.clone(), old.main);
        match change {
            Change::Alone(row) => {
                return Some(Candidate { rows: vec![row], main: row.race, ..*old });
            }
            Change::Escort(race) if rows.iter().any(|row| row.race == race) => return None,
            Change::Escort(race) => self.add_escort(&mut rows, race),
            Change::Rotate => rows.rotate_right(1),
            _ => {}
        }
        for row in &mut rows {
            let (route, mut level) = (row.route, row.level);
            match change {
                Change::Reroute(entry, destination) => {
                    row.route = Route::new(route.entry ^ entry, route.destination ^ destination);
                }
                Change::Respace(interval) => row.interval = interval,
                Change::Demote if row.race == main => level -= 1,
                Change::Promote if row.race != main => level += 1,
                _ => {}
            }
            if barracks.can_reach(row.race, level) {
                row.level = level;
            }
        }
        let index = rows.iter().position(|row| row.race == main)?;
        barracks.fill(&mut rows, index)?;
        if let Change::Halve = change {
            rows.iter_mut().for_each(|row| row.count = row.count.div_ceil(2));
        }
        self.synchronise(&mut rows);
        (rows != old.rows).then_some(Candidate { rows, ..*old })
    }

    /// The slower go first, so that all meet; but healers keep behind, out of the line of fire.
    fn add_escort(&self, rows: &mut Vec<Row>, race: Race) {
        let Barracks { game, seat, .. } = &self.barracks;
        let stats = |race| game.rules().race(race, 1);
        let places: u32 = rows.iter().map(|row| row.count * stats(row.race).size).sum();
        let part = if stats(race).is_support() { SUPPORT_PART } else { FIGHTERS_PART };
        let count = ((places + part / 2) / part / stats(race).size).max(1);
        let level = game.player(*seat).race_level(race);
        let leads = |row: &Row| stats(race).heal == 0 && stats(race).speed < stats(row.race).speed;
        let place = rows.iter().position(leads).unwrap_or(rows.len());
        rows.insert(place, Row { race, level, count, ..rows[0] });
    }

    /// Holds back each row that is faster than the one before it.
    fn synchronise(&self, rows: &mut [Row]) {
        let mut tenths_before = 0;
        for row in rows {
            let way = self.empty_field.map().path(row.route).length() * MEETING_POINT / 100;
            let tenths = way * 10 / self.barracks.game.rules().race(row.race, row.level).speed;
            row.delay = u32::saturating_sub(tenths_before, tenths).min(MAX_DELAY.into()) as u16;
            tenths_before = tenths.saturating_sub(row.count * u32::from(row.interval) / 2);
        }
    }
}

//! Reading a defence for its weak routes and types.

use super::estimate::Column;
use super::roads::{Cover, Roads};
use crate::army::Row;
use crate::cards::Cards;
use crate::field::Tower;
use crate::game::{Match, Seat};
use crate::kinds::{LEVELS, Race};
use crate::map::Route;
use crate::player::Player;
use crate::rulebook::Rulebook;

/// For each race, the percentage of its true promise that the buyer sees in it.
pub(super) type Liking = [u32; Race::COUNT];

/// An upgrade serves many armies, so only this percentage of its price is held against the first.
const CLIMB_CHARGE: u32 = 20;
/// One that only catches up with another race will soon be left behind again, so it counts more.
const CATCH_UP_CHARGE: u32 = 50;

/// The larger this is, the less it matters how many attackers an army has.
const WORTH_OF_FEW: u32 = 4;
/// Likewise for their speed, which leaves the defender less time to build.
const WORTH_OF_SLOW: u32 = 130;

/// A way to spend a whole budget on one race.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prospect {
    pub row: Row,
    /// Grows with the army's health and falls with the damage that it would take.
    pub promise: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Scout {
    rules: &'static Rulebook,
    round: u32,
    cards: Cards,
    room: u32,
    races: Vec<Race>,
    pub towers: Vec<Tower>,
    covers: Vec<Cover>,
    /// The gaps between attackers to choose from, in tenths of a second.
    intervals: Vec<u8>,
    liking: Liking,
}

impl Scout {
    pub fn new(
        game: &Match,
        seat: Seat,
        towers: Vec<Tower>,
        intervals: Vec<u8>,
        liking: Liking,
    ) -> Self {
        let roads = Roads::whole(game.map());
        let covers =
            towers.iter().map(|tower| roads.cover(tower.cell, tower.stats.range)).collect();
        let (rules, round, cards) = (game.rules(), game.table_round(), game.player(seat).cards);
        let (room, races) = (game.army_room(seat), game.open_races(seat).collect());
        Self { rules, round, cards, room, races, towers, covers, intervals, liking }
    }

    /// Each race that the budget can buy, on its best route, the most promising first.
    pub fn prospects(&self, player: &Player, budget: u32) -> Vec<Prospect> {
        let mut prospects: Vec<Prospect> = Vec::new();
        for &race in &self.races {
            if let Some(new) = self.prospect(race, player.race_level(race), budget) {
                let place = prospects.partition_point(|other| other.promise >= new.promise);
                prospects.insert(place, new);
            }
        }
        prospects
    }

    /// A race that upgrades for at most `limit` would make better than all that can be bought now.
    pub fn upgrade(&self, player: &Player, budget: u32, limit: u32) -> Option<Race> {
        let mut best = (self.prospects(player, budget).first().map_or(0, |it| it.promise), None);
        for &race in &self.races {
            let mut price = 0;
            for level in player.race_level(race) + 1..=LEVELS {
                if self.rules.race_opens(race, level) > self.round {
                    break;
                }
                price += self.rules.race(race, level).upgrade_price;
                let is_new_height = Race::ALL.iter().all(|&it| player.race_level(it) < level);
                let charged =
                    price * if is_new_height { CLIMB_CHARGE } else { CATCH_UP_CHARGE } / 100;
                let upgraded = self.prospect(race, level, budget.saturating_sub(charged));
                if let Some(upgraded) = upgraded.filter(|it| price <= limit && it.promise > best.0)
                {
                    best = (upgraded.promise, Some(race));
                }
            }
        }
        best.1
    }

    fn prospect(&self, race: Race, level: u8, budget: u32) -> Option<Prospect> {
        let stats = self.rules.recruit(race, level, self.round, self.cards);
        let count = (budget / stats.price).min(self.room / stats.size);
        let liking = u64::from(self.liking[race.index()]);
        if count == 0 || liking == 0 {
            return None;
        }
        let mut best: Option<Prospect> = None;
        for route in Route::ALL {
            for &interval in &self.intervals {
                let column = Column { stats, route, count, interval: interval.into() };
                let damage = column.toll(&self.towers, &self.covers).damage;
                // Each one through takes a life whatever its size, so numbers count for a little.
                let numbers = (count * 256).isqrt().isqrt() + WORTH_OF_FEW;
                let bonus = u64::from(numbers * (stats.speed + WORTH_OF_SLOW));
                let promise = u64::from(column.health()) * liking * bonus / u64::from(damage + 50);
                if best.is_none_or(|best| promise > best.promise) {
                    let row = Row { interval, ..Row::new(race, level, route, count) };
                    best = Some(Prospect { row, promise });
                }
            }
        }
        best
    }
}

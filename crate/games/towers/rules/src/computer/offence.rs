//! Reading a defence for its weak routes and races.

use super::column::Column;
use super::estimate::Estimator;
use super::roads::{AHEAD, Roads};
use super::threat::sight;
use crate::army::{MAX_PURCHASE, Row};
use crate::command::Command;
use crate::field::Tower;
use crate::game::{Match, Seat};
use crate::kinds::Race;
use crate::map::Route;
use crate::rulebook::TowerStats;

/// For each race, the part of its true promise that the buyer sees in it. At 0 it is never bought.
pub(super) type Liking = [f32; Race::COUNT];

/// What one seat can put into this round's army.
#[derive(Clone, Debug)]
pub(super) struct Barracks {
    pub game: Match,
    pub seat: Seat,
    pub budget: u32,
    pub liking: Liking,
}

impl Barracks {
    pub fn races(&self) -> impl Iterator<Item = Race> {
        self.game.open_races(self.seat).filter(|race| self.liking[race.index()] > 0.0)
    }

    pub fn level(&self, race: Race) -> u8 {
        self.game.player(self.seat).race_level(race)
    }

    /// The level is the race's own, or a higher one that is open in this round.
    pub fn can_reach(&self, race: Race, level: u8) -> bool {
        let opens = self.game.rules().opens.race_levels.get(usize::from(level).wrapping_sub(1));
        level == self.level(race)
            || level > self.level(race) && opens.is_some_and(|&it| it <= self.game.table_round())
    }

    /// What the row's attackers cost, and the upgrades that they need.
    pub fn prices(&self, row: &Row) -> (u32, u32) {
        let stats = |level| self.game.rules().race(row.race, level);
        let upgrades = (self.level(row.race)..row.level).map(|from| stats(from + 1).upgrade_price);
        (stats(row.level).price * row.count, upgrades.sum())
    }

    /// Gives one row all the money and room that the others leave, if that is enough for any.
    pub fn fill(&self, rows: &mut [Row], index: usize) -> Option<()> {
        let stats = |row: &Row| self.game.rules().race(row.race, row.level);
        let (mut money, mut room) = (self.budget, self.game.army_room(self.seat));
        rows[index].count = 0;
        for row in &*rows {
            let (price, upgrades) = self.prices(row);
            money = money.checked_sub(price + upgrades)?;
            room = room.checked_sub(stats(row).size * row.count)?;
        }
        let stats = stats(&rows[index]);
        rows[index].count = (money / stats.price).min(room / stats.size);
        (rows[index].count > 0).then_some(())
    }

    /// For each race, the best way to spend all on it alone: the most promising first.
    pub fn prospects(&self, towers: &[Tower], intervals: &[u8]) -> Vec<Row> {
        let (game, seat) = (&self.game, self.seat);
        let (mut rows, mut columns) = (Vec::new(), Vec::new());
        for race in self.races() {
            for level in (self.level(race)..).take_while(|&level| self.can_reach(race, level)) {
                let mut row = [Row::new(race, level, Route::default(), 0)];
                if self.fill(&mut row, 0).is_none() {
                    break;
                }
                let (stats, count) = (game.recruit(seat, race, level), row[0].count);
                for &interval in intervals {
                    rows.push(Row { interval, ..row[0] });
                    columns.push(Column { stats, count, interval, support: 0.0 });
                }
            }
        }
        let roads = Roads::new(game.map(), [0; AHEAD]);
        let estimator = Estimator { rules: game.rules(), roads, columns };
        let sight = sight(game, game.player(seat).cards);
        let post = |&Tower { cell, stats, .. }| {
            estimator.post(cell, TowerStats { range: stats.range.min(sight), ..stats })
        };
        let posts: Vec<_> = towers.iter().map(post).collect();
        let tolls = estimator.estimate(&posts.iter().collect::<Vec<_>>()).tolls;

        let mut best: Vec<(f32, Row)> = Vec::new();
        for ((row, column), toll) in rows.into_iter().zip(&estimator.columns).zip(&tolls) {
            for (route, danger) in Route::ALL.into_iter().zip(estimator.danger(column, toll)) {
                let promise = danger * self.liking[row.race.index()];
                best.retain(|old| old.1.race != row.race || old.0 >= promise);
                if best.iter().all(|old| old.1.race != row.race) {
                    let place = best.partition_point(|old| old.0 >= promise);
                    best.insert(place, (promise, Row { route, ..row }));
                }
            }
        }
        best.into_iter().map(|(_, row)| row).collect()
    }

    /// The commands that buy an army.
    pub fn orders(&self, rows: &[Row]) -> Vec<Command> {
        let (mut commands, most) = (Vec::new(), u32::from(MAX_PURCHASE));
        let first_row = self.game.player(self.seat).army.rows().len() as u8;
        for (row, &Row { race, level, route, count, delay, interval, .. }) in
            (first_row..).zip(rows)
        {
            commands.extend((self.level(race)..level).map(|_| Command::UpgradeRace { race }));
            for bought in (0..count).step_by(most as usize) {
                commands.push(Command::Buy {
                    race,
                    count: (count - bought).min(most) as u8,
                    route,
                });
            }
            commands.push(Command::TimeRow { row, delay, interval });
        }
        commands
    }
}

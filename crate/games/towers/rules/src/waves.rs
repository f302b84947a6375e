//! The armies of a solo game.

use crate::army::{Army, MAX_ARMY, Row};
use crate::cards::Cards;
use crate::dice::{Dice, Purpose};
use crate::kinds::{Difficulty, LEVELS};
use crate::map::Route;
use crate::rulebook::Rulebook;

/// Tenths of a second between the rows of a wave.
const ROW_PAUSE: u16 = 10;
/// More than a full army ever has. It keeps the sums of endless waves from overflowing.
const MOST_HEALTH: u32 = 40_000_000;

/// Who comes depends on the difficulty and the round alone; the seed draws only the routes.
pub(crate) fn wave(rules: &Rulebook, difficulty: Difficulty, round: u32, seed: u64) -> Army {
    let table = &rules.waves[difficulty.index()];
    let mut health = (1..round).fold(table.first_health, |health, _| {
        (health + health * table.growth_percent / 100 + table.added_health).min(MOST_HEALTH)
    });
    let level = (1 + (round - 1) / table.rounds_per_level).min(LEVELS.into()) as u8;
    let races = rules.wave_races[(round as usize - 1) % rules.wave_races.len()];
    let shares = races.len() as u32;
    let mut dice = Dice::new(seed, Purpose::WaveRoutes, round);
    let health_of = |row: &Row| {
        rules.recruit_row(row, round, Cards::NONE).health * rules.wave_weights[row.race.index()]
            / 100
    };
    let mut army = Army::default();

    let bosses = &rules.bosses;
    if bosses.every > 0 && round.is_multiple_of(bosses.every) {
        let race = bosses.races[(round / bosses.every - 1) as usize % bosses.races.len()];
        let boss = Row { boss: true, ..Row::new(race, level, dice.pick(&Route::ALL), 1) };
        let share = health * bosses.share_percent / 100;
        let count = (share / health_of(&boss)).clamp(1, MAX_ARMY / 10);
        health -= share;
        army.add(Row { count, interval: ROW_PAUSE as u8, ..boss });
    }
    // A boss's escort goes with it, and a healer or a sapper with the row before.
    let (escorted, room) = (army.rows.first().map(|boss| boss.route), MAX_ARMY - army.size());
    for &race in races {
        let drawn = dice.pick(&Route::ALL);
        let helped = army.rows.last().filter(|_| rules.race(race, level).is_support());
        let row = Row::new(race, level, escorted.or(helped.map(|it| it.route)).unwrap_or(drawn), 1);
        let count = (health / shares).div_ceil(health_of(&row)).min(room / shares);
        army.add(Row {
            count,
            delay: if army.rows.is_empty() { 0 } else { ROW_PAUSE },
            interval: (table.row_time / count).clamp(1, 10) as u8,
            ..row
        });
    }
    army
}

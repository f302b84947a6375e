//! The armies of a solo game.

use crate::army::{Army, MAX_ARMY, Row};
use crate::dice::{Dice, Purpose};
use crate::kinds::{Difficulty, LEVELS};
use crate::map::Route;
use crate::rulebook::Rulebook;

/// Tenths of a second between the rows of a wave.
const ROW_PAUSE: u16 = 10;

/// Who comes depends on the difficulty and the round alone; the seed draws only the routes.
pub(crate) fn wave(rules: &Rulebook, difficulty: Difficulty, round: u32, seed: u64) -> Army {
    let table = &rules.waves[difficulty.index()];
    let health = (1..round).fold(table.first_health, |health, _| {
        health + health * table.growth_percent / 100 + table.added_health
    });
    let level = (1 + (round - 1) / table.rounds_per_level).min(LEVELS.into()) as u8;
    let races = rules.wave_races[(round as usize - 1) % rules.wave_races.len()];
    let shares = races.len() as u32;
    let mut dice = Dice::new(seed, Purpose::WaveRoutes, round);
    let mut army = Army::default();
    for &race in races {
        let count =
            (health / shares).div_ceil(rules.race(race, level).health).min(MAX_ARMY / shares);
        army.add(Row {
            race,
            level,
            route: dice.pick(&Route::ALL),
            count,
            delay: if army.rows.is_empty() { 0 } else { ROW_PAUSE },
            interval: (table.row_time / count).clamp(1, 10) as u8,
        });
    }
    army
}

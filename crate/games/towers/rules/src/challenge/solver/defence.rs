//! Greedy building: whatever stops the most for its price, until the wave is held.

use super::sites::RANK_WORK;
use super::{Pressure, Sites, try_exactly, try_quickly};
use crate::challenge::daily::TOWERS;
use crate::challenge::job::Meter;
use crate::dice::Dice;
use crate::{Command, Field, Match, Seat, Tower};

/// How many of the busiest towers are tried a level higher.
const UPGRADES_TRIED: usize = 2;
/// The percentage by which a varied pass misjudges cells and purchases.
const VARIATION: u32 = 20;

/// The match with this round's purchases made.
pub async fn plan(
    mut game: Match,
    sites: &Sites,
    is_varied: bool,
    dice: &mut Dice,
    meter: &Meter,
) -> Match {
    let error = if is_varied { VARIATION } else { 0 };
    let mut battle = try_quickly(&game, meter).await;
    loop {
        let (before, pressure) = (danger(&battle), Pressure::after(&battle));
        if battle.tally().leaks == 0 && try_exactly(&game, meter).await.tally().leaks == 0 {
            return game;
        }
        let mut ideas = upgrades(&game, battle.towers());
        for kind in TOWERS.into_iter().filter(|&it| game.may_build(Seat::First, it)) {
            let cell = sites.best(&battle, kind, &pressure, error, dice);
            ideas.extend(cell.map(|cell| Command::Build { kind, cell }));
            meter.charge(RANK_WORK).await;
        }
        let (mut best, mut best_value) = (None, 0);
        for idea in ideas {
            let Some((_, price)) = game.price(Seat::First, &idea) else { continue };
            let mut plan = game.clone();
            if plan.apply(Seat::First, idea).is_ok() {
                let result = try_quickly(&plan, meter).await;
                let gain = before.saturating_sub(danger(&result));
                let value = gain * u64::from(dice.percent_within(error)) / u64::from(price.max(1));
                if value > best_value {
                    (best, best_value) = (Some((plan, result)), value);
                }
            }
        }
        let Some(better) = best else { return game };
        (game, battle) = better;
    }
}

fn upgrades(game: &Match, towers: &[Tower]) -> Vec<Command> {
    let allowed = |tower: &Tower| {
        let mut commands = game.upgrades(Seat::First, tower.cell);
        commands.retain(|command| game.check(Seat::First, command).is_ok());
        (tower.round_damage, commands)
    };
    let mut open: Vec<_> = towers.iter().map(allowed).filter(|it| !it.1.is_empty()).collect();
    let busiest = |_| Some(open.remove((0..open.len()).max_by_key(|&index| open[index].0)?).1);
    (0..UPGRADES_TRIED).filter_map(busiest).flatten().collect()
}

/// The health that got in, and a little for getting far, so that there is always a slope to follow.
fn danger(field: &Field) -> u64 {
    let mut danger = 0;
    for attacker in field.army() {
        let (full, left) = (u64::from(attacker.max_health), u64::from(attacker.health));
        danger += full * u64::from(attacker.travelled()) / u64::from(attacker.length) / 4;
        if attacker.way_left == 0 {
            danger += left + full / 2;
        }
    }
    danger
}

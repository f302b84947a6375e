//! Saved matches depend on the second rulebook for ever. If a pin fails, undo the change and make
//! it in a new version, as docs/extending.md describes. Never change the pin.

use towers::*;

use super::waves::all_waves;
use super::*;
use crate::rulebook::fingerprint;

fn pin(numbers: Vec<u32>) -> String {
    fingerprint(numbers.into_iter().map(u64::from))
}

fn power_numbers(power: Power) -> Vec<u32> {
    match power {
        Power::None => vec![0],
        Power::Volley { targets } => vec![1, targets],
        Power::Pierce => vec![2],
        Power::Burn { damage, ticks } => vec![3, damage, ticks],
        Power::Net { ticks } => vec![4, ticks],
        Power::Aura => vec![5],
        Power::Shatter { percent } => vec![6, percent],
        Power::Hunt { percent } => vec![7, percent],
        Power::Slay { percent } => vec![8, percent],
        Power::Chain { jumps, radius, percent } => vec![9, jumps, radius, percent],
        Power::Ramp { percent, most } => vec![10, percent, most],
    }
}

#[test]
fn the_second_towers_and_races_never_change() {
    let (rules, mut numbers) = (rules(), Vec::new());
    let levels = (1..LEVELS)
        .flat_map(|level| rules.towers().iter().map(move |&kind| rules.tower(kind, level)));
    for it in levels.chain(Fork::ALL.into_iter().filter_map(|fork| rules.fork(fork))) {
        numbers.extend([it.price, it.damage, it.range, it.reload, it.blast, it.slow]);
        numbers.extend([it.shot_speed, it.reach as u32]);
        numbers.extend(power_numbers(it.power));
    }
    for level in 1..=LEVELS {
        numbers.push(rules.tower_level_opens(level));
        for &race in rules.races() {
            let it = rules.race(race, level);
            numbers.extend([it.upgrade_price, it.price, it.health, it.speed, it.bounty]);
            numbers.extend([it.layer as u32, it.size, it.income, rules.race_opens(race, level)]);
            numbers.extend([it.armour, it.nimble.into(), it.heal, it.splits, it.jam]);
        }
    }
    let TraitTable { heal_radius, small_health, small_speed, jam_radius, jam_reload } =
        rules.traits;
    numbers.extend([heal_radius, small_health, small_speed, jam_radius, jam_reload]);
    numbers.extend([rules.shockwave.radius, rules.shockwave.percent, rules.slow_ticks]);
    assert_eq!(pin(numbers), "cbd008334e4fdab2");
}

#[test]
fn the_second_rounds_cards_and_maps_never_change() {
    let (rules, mut numbers) = (rules(), Vec::new());
    for card in rules.deck() {
        numbers.push(card.index() as u32);
        numbers.extend(rules.card(card));
    }
    let mut game = duel(Settings { round_limit: 31, map: MapKind::Meadow, ..rich() });
    for round in 1..=30 {
        numbers.extend([rules.health_percent(round), rules.relief(round)]);
        numbers.extend([600, 5000].map(|money| rules.army_limit(round, money, Cards::NONE)));
        numbers.extend(game.offer().into_iter().flatten().map(|card| card.index() as u32));
        numbers.extend(game.field(DEFENDER).gold().iter().map(|pile| pile.value));
        play_round(&mut game, &[], &[]);
    }
    for map in rules.maps().iter().map(|&kind| Map::built_in(kind)) {
        let roads = Route::ALL.into_iter().flat_map(|route| map.path(route).cells());
        numbers.extend(roads.chain([map.fortress()]).flat_map(|it| [it.x, it.y].map(u32::from)));
    }
    assert_eq!(pin(numbers), "5982be4a5e8d0d03");
}

#[test]
fn the_second_waves_never_change() {
    let mut numbers = Vec::new();
    for (row, stats) in
        Difficulty::ALL.into_iter().flat_map(|it| all_waves(rules(), it, 1).concat())
    {
        numbers.extend([row.race.index(), row.route.index()].map(|it| it as u32));
        numbers.extend([row.level.into(), row.count, row.delay.into(), row.interval.into()]);
        numbers.extend([stats.health, stats.speed, stats.bounty]);
    }
    assert_eq!(pin(numbers), "90f44471d884df72");
}

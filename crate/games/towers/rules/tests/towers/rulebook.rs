//! Saved matches depend on the first rulebook for ever. If a pin fails, undo the change and make it
//! in a new version, as docs/extending.md describes. Never change the pin.

use towers::{Race::*, TowerKind::*, *};

use crate::scene::*;

// Written out, because `ALL` may grow.
const TOWERS: [TowerKind; 6] = [Arrow, Cannon, Flak, Frost, Sniper, Tesla];
const RACES: [Race; 6] = [Goblin, Wolf, Orc, Golem, Bat, Dragon];
const MAPS: [MapKind; 4] = [MapKind::Meadow, MapKind::Desert, MapKind::Snow, MapKind::Volcano];

pub fn fingerprint(numbers: impl IntoIterator<Item = u64>) -> String {
    let mix = |sum: u64, number: u64| (sum.rotate_left(5) ^ number).wrapping_mul(0x0100_0000_01b3);
    format!("{:016x}", numbers.into_iter().fold(1, mix))
}

/// No default is used, as those may change.
fn first_version(map: MapKind, mode: Mode) -> Match {
    let settings = Settings {
        lives: 99,
        money: 50_000,
        spend_balance: 90,
        refund: 60,
        round_limit: 30,
        round_income: 1000,
        army_time_limit: 10,
        default_interval: 3,
        quake_capacity: 4,
        quake_uses: 3,
        map,
        planning_timer: 0,
        pause_timer: 0,
    };
    Match::new(Setup { rules: 1, ..Setup::new(settings, mode, 2008) }).unwrap()
}

/// Free cells that touch three road cells or more.
fn sites(game: &Match) -> Vec<Cell> {
    let map = game.map();
    let is_by_road = |cell: &Cell| {
        let near = |road: &Cell| map.is_road(*road) && road.centre().is_within(25, cell.centre());
        map.is_buildable(*cell) && Cell::all().filter(near).count() >= 3
    };
    Cell::all().filter(is_by_road).collect()
}

#[test]
fn the_first_tables_and_maps_never_change() {
    let (rules, mut numbers) = (Rulebook::version(1).unwrap(), Vec::new());
    for level in 1..=4 {
        for it in TOWERS.map(|kind| rules.tower(kind, level)) {
            numbers.extend([it.price, it.damage, it.range, it.reload, it.blast, it.slow]);
            numbers.extend([it.shot_speed, it.reach as u32]);
        }
        for it in RACES.map(|race| rules.race(race, level)) {
            numbers.extend([it.upgrade_price, it.price, it.health, it.speed]);
            numbers.extend([it.bounty, it.layer as u32]);
        }
    }
    for map in MAPS.map(Map::built_in) {
        let roads = Route::ALL.into_iter().flat_map(|route| map.path(route).cells());
        numbers.extend(roads.chain([map.fortress()]).flat_map(|it| [it.x, it.y].map(u32::from)));
    }
    assert_eq!(fingerprint(numbers.into_iter().map(u64::from)), "1996416e0ebe9a53");
}

#[test]
fn a_duel_under_the_first_rules_always_runs_the_same() {
    let mut hashes = Vec::new();
    for map in MAPS {
        let mut game = first_version(map, Mode::Duel);
        let cells: Vec<Cell> = sites(&game).into_iter().step_by(4).take(7).collect();
        for round in 0..4 {
            let mut plan = vec![build(Arrow, cells[6]), Command::Sell { cell: cells[6] }];
            for (index, (kind, race)) in TOWERS.into_iter().zip(RACES).enumerate() {
                let (cell, turn) = (cells[index], (index + round) % 4);
                plan.extend(match round {
                    0 => vec![build(kind, cell)],
                    _ => vec![Command::Upgrade { cell }, Command::UpgradeRace { race }],
                });
                plan.push(Command::Target { cell, targeting: Targeting::ALL[turn] });
                plan.extend([buy(race, 4, Route::ALL[turn]), time(index as u8, 9, 1 + turn as u8)]);
            }
            start(&mut game, &plan, &plan);
            run_ticks(&mut game, 200);
            if round < 3 {
                give(&mut game, DEFENDER, &[Command::Quake]);
            }
            while !game.field(DEFENDER).is_done() {
                run_ticks(&mut game, 50);
                hashes.push(game.hash());
            }
            finish_round(&mut game);
            hashes.push(game.hash());
        }
    }
    assert_eq!(fingerprint(hashes), "b0761bc21cbfb64c");
}

/// Plays a solo game behind a defence that nothing gets through. Gives the hash before each wave.
fn waves(mut game: Match) -> Vec<u64> {
    let (mut waves, mut sites) = (Vec::new(), sites(&game));
    for (cell, kind) in sites.drain(..48).zip(TOWERS.into_iter().cycle()) {
        let upgrade = Command::Upgrade { cell };
        give(&mut game, DEFENDER, &[build(kind, cell), upgrade, upgrade, upgrade]);
    }
    while game.phase() != Phase::Over {
        waves.push(game.hash());
        give(&mut game, DEFENDER, &[Command::Ready]);
        finish_round(&mut game);
    }
    assert_eq!(game.outcome().unwrap().ending, Ending::Survived);
    waves
}

#[test]
fn the_first_waves_never_change() {
    let games = Difficulty::ALL.map(|it| first_version(MapKind::Meadow, Mode::Solo(it)));
    assert_eq!(fingerprint(games.into_iter().flat_map(waves)), "c2dd3b2b64c3201a");
}

#[test]
fn the_first_state_hash_covers_the_same_settings_in_the_same_order() {
    let mut setup = first_version(MapKind::Snow, Mode::Duel).record().setup;
    (setup.settings.planning_timer, setup.settings.pause_timer) = (120, 40);
    assert_eq!(format!("{:016x}", Match::new(setup).unwrap().hash()), "903a12e5baae827f");
}

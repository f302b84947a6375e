//! The most lives that a first-round army can take from a plain defence whose owner only watches.

use rayon::prelude::*;
use serde::Serialize;
use towers::{
    Cell, Command, LEVELS, MAX_INTERVAL, MAX_PURCHASE, MapKind, Match, Mode, Race, Route, Row,
    Seat, Setup, Side, TowerKind,
};

use super::plain::{self, PLAIN_TOWERS};
use super::play::Arena;

const DEFENDER: Seat = Seat::First;
const ATTACKER: Seat = Seat::Second;
/// For a pair of rows: the first one's part of the money, in eighths, and the gaps and the second
/// row's wait, in tenths of a second. A single row is tried at every gap.
const EIGHTHS: [u32; 5] = [1, 2, 4, 6, 7];
const GAPS: [u8; 3] = [1, 4, 10];
const WAITS: [u16; 2] = [0, 40];

#[derive(Serialize)]
pub struct Opening {
    pub map: MapKind,
    pub leaks: u32,
    /// The first army found that takes so many.
    pub army: String,
}

/// A row of an army, before it is known how many the money buys.
#[derive(Clone, Copy)]
struct Order {
    race: Race,
    level: u8,
    route: Route,
    /// Of all that could be bought at this point.
    eighths: u32,
    delay: u16,
    interval: u8,
}

pub fn worst(arena: &Arena, map: MapKind) -> anyhow::Result<Opening> {
    let (leaks, army) = worst_army(arena.setup(map, Mode::Duel, arena.seed))?;
    Ok(Opening { map, leaks, army })
}

/// The most leaks in the first round of any duel, and the army that makes them.
pub fn worst_army(setup: Setup) -> anyhow::Result<(u32, String)> {
    let mut game = Match::new(setup)?;
    defend(&mut game)?;
    let armies = armies(&game);
    let leaks = |army: &Vec<Order>| {
        attack(&game, army).map_or(0, |fought| fought.field(DEFENDER).tally().leaks)
    };
    let leaks: Vec<u32> = armies.par_iter().map(leaks).collect();
    let worst = armies.iter().zip(leaks).rev().max_by_key(|(_, leaks)| *leaks);
    let Some((fought, leaks)) = worst.and_then(|(it, leaks)| Some((attack(&game, it)?, leaks)))
    else {
        anyhow::bail!("no first army can be bought");
    };
    Ok((leaks, describe(&fought)))
}

/// The plain towers for half the starting money, passing over those that would cost more.
fn defend(game: &mut Match) -> anyhow::Result<()> {
    let mut budget = game.settings().money / 2;
    for kind in PLAIN_TOWERS {
        let Some(left) = budget.checked_sub(game.rules().tower(kind, 1).price) else { continue };
        if let Some(build) = plain::build(game, DEFENDER, kind, |_, _| 1) {
            game.apply(DEFENDER, build)?;
            budget = left;
        }
    }
    let (race, route) = (Race::Goblin, Route::default());
    while game.player(DEFENDER).purse.shortfall().is_some() {
        game.apply(DEFENDER, Command::Buy { race, count: 1, route })?;
    }
    Ok(game.apply(DEFENDER, Command::Ready)?)
}

fn armies(game: &Match) -> Vec<Vec<Order>> {
    let mut rows = Vec::new();
    for (race, level) in
        game.open_races(ATTACKER).flat_map(|it| (1..=LEVELS).map(move |at| (it, at)))
    {
        let row = |route| Order { race, level, route, eighths: 8, delay: 0, interval: 1 };
        rows.extend(Route::ALL.map(row).into_iter().filter(|&it| attack(game, &[it]).is_some()));
    }
    let mut armies = Vec::new();
    for &first in &rows {
        armies.extend((1..=MAX_INTERVAL).map(|interval| vec![Order { interval, ..first }]));
        let is_other = |it: &&Order| (it.race, it.route) != (first.race, first.route);
        for &second in rows.iter().filter(is_other) {
            for (eighths, interval) in EIGHTHS.iter().flat_map(|&it| GAPS.map(|gap| (it, gap))) {
                let first = Order { eighths, interval, ..first };
                armies.extend(WAITS.map(|delay| vec![first, Order { delay, interval, ..second }]));
            }
        }
    }
    armies
}

/// The match once the army has crossed the defender's field, or `None` if it cannot be bought.
fn attack(game: &Match, army: &[Order]) -> Option<Match> {
    let mut game = game.clone();
    for (row, &Order { race, level, route, eighths, delay, interval }) in (0..).zip(army) {
        while game.player(ATTACKER).race_level(race) < level {
            game.apply(ATTACKER, Command::UpgradeRace { race }).ok()?;
        }
        let stats = game.recruit(ATTACKER, race, game.player(ATTACKER).race_level(race));
        let affordable = game.allowance(ATTACKER, Side::Offence) / stats.price;
        let wanted = (affordable.min(game.army_room(ATTACKER) / stats.size) * eighths).div_ceil(8);
        for bought in (0..wanted).step_by(MAX_PURCHASE.into()) {
            let count = (wanted - bought).min(MAX_PURCHASE.into()) as u8;
            game.apply(ATTACKER, Command::Buy { race, count, route }).ok()?;
        }
        game.apply(ATTACKER, Command::TimeRow { row, delay, interval }).ok()?;
    }
    // The spend balance asks for towers too. Where they stand does not matter here.
    let mut cells = Cell::all();
    while let Some((Side::Defence, missing)) = game.player(ATTACKER).purse.shortfall() {
        let (cell, cash) = (cells.next()?, game.player(ATTACKER).purse.cash);
        let price = |kind: &TowerKind| game.rules().tower(*kind, 1).price;
        let cheapest = TowerKind::ALL.into_iter().min_by_key(price)?;
        let closes = |kind: &_| (missing..=cash).contains(&price(kind));
        let kind = TowerKind::ALL.into_iter().find(closes).unwrap_or(cheapest);
        game.apply(ATTACKER, Command::Build { kind, cell }).ok();
    }
    game.apply(ATTACKER, Command::Ready).ok()?;
    let mut events = Vec::new();
    while game.is_running(DEFENDER) {
        game.tick(DEFENDER, &mut events);
        events.clear();
    }
    Some(game)
}

fn describe(game: &Match) -> String {
    let row = |it: &Row| {
        let (Route { entry, destination }, gap) = (it.route, f64::from(it.interval) / 10.0);
        let (count, race, level) = (it.count, it.race, it.level);
        format!(
            "{count} {race:?} level {level}, {} to {}, {gap} s apart",
            entry + 1,
            destination + 1
        )
    };
    game.player(ATTACKER).army.rows().iter().map(row).collect::<Vec<_>>().join("; ")
}

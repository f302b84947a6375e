//! Hill climbing over armies: each race alone on each route, then small changes to the best.

use super::{try_exactly, try_quickly};
use crate::challenge::LIFE_POINTS;
use crate::challenge::job::Meter;
use crate::dice::Dice;
use crate::{Command, Field, MAX_DELAY, MAX_PURCHASE, Match, Race, Route, Row, Seat};

/// How many armies, each led by another race, are worked on side by side.
const LEADERS: usize = 3;
const MOST_ROWS: usize = 3;
/// In tenths of a second.
const INTERVALS: [u8; 4] = [1, 3, 6, 10];
/// The points for an attacker that dies at the gate. They show the way while none gets in.
const NEAR_MISS: u32 = 40;

/// The first of the rows that has this race takes whatever money and room the others leave.
#[derive(Clone)]
struct Candidate {
    main: Race,
    rows: Vec<Row>,
    worth: u32,
}

/// The match with the best army that was found bought.
pub async fn plan(game: &Match, work: u32, dice: &mut Dice, meter: &Meter) -> Match {
    let (began, mut leaders) = (meter.spent(), Vec::new());
    for rows in plain_armies(game) {
        enter(game, rows[0].race, rows, &mut leaders, meter).await;
    }
    // The last part of the work goes to the exact trials.
    while !leaders.is_empty() && meter.spent() - began < work - work / 8 {
        let Candidate { main, mut rows, .. } =
            leaders[dice.below(leaders.len() as u32) as usize].clone();
        change(game, main, &mut rows, dice);
        enter(game, main, rows, &mut leaders, meter).await;
    }
    let (mut best, mut most) = (game.clone(), 0);
    for plan in leaders.iter().filter_map(|leader| buy(game, &leader.rows)) {
        let points = points(&plan, &try_exactly(&plan, meter).await);
        if points > most {
            (best, most) = (plan, points);
        }
    }
    best
}

/// What a player tries first: one race, on one route, with all the money.
pub fn plain_armies(game: &Match) -> Vec<Vec<Row>> {
    let interval = game.settings().default_interval as u8;
    let mut armies = Vec::new();
    for race in game.open_races(Seat::First) {
        for route in Route::ALL {
            let mut rows =
                vec![Row { interval, ..Row::new(race, top_level(game, race), route, 0) }];
            armies.extend(fill(game, race, &mut rows).map(|()| rows));
        }
    }
    armies
}

/// The match with an army bought, or as much of it as fits. Its rows have different races.
pub fn buy(game: &Match, rows: &[Row]) -> Option<Match> {
    let mut plan = game.clone();
    for (row, &Row { race, level, route, count, delay, interval, .. }) in (0..).zip(rows) {
        while plan.player(Seat::First).race_level(race) < level {
            plan.apply(Seat::First, Command::UpgradeRace { race }).ok()?;
        }
        let count = count.min(plan.max_amount(Seat::First, race).into()) as u8;
        plan.apply(Seat::First, Command::Buy { race, count, route }).ok()?;
        if (delay, u32::from(interval)) != (0, game.settings().default_interval) {
            plan.apply(Seat::First, Command::TimeRow { row, delay, interval }).ok()?;
        }
    }
    Some(plan)
}

/// Tries an army, and keeps it if it is its main race's best and among the leaders.
async fn enter(
    game: &Match,
    main: Race,
    mut rows: Vec<Row>,
    leaders: &mut Vec<Candidate>,
    meter: &Meter,
) {
    meter.charge(rows.len() as u32).await;
    let is_new = |rows: &[Row]| leaders.iter().all(|leader| leader.rows != rows);
    let filled = fill(game, main, &mut rows).filter(|()| is_new(&rows));
    let Some(plan) = filled.and_then(|()| buy(game, &rows)) else { return };
    let field = try_quickly(&plan, meter).await;
    let worth = points(&plan, &field) + near_misses(&field);
    leaders.retain(|old| old.main != main || old.worth > worth);
    if leaders.iter().all(|old| old.main != main) {
        let place = leaders.partition_point(|old| old.worth > worth);
        leaders.insert(place, Candidate { main, rows, worth });
        leaders.truncate(LEADERS);
    }
}

/// Lives count twice as much as in the score, so that it never saves its way to a loss.
fn points(plan: &Match, field: &Field) -> u32 {
    let tally = field.tally();
    2 * LIFE_POINTS * tally.leaks + tally.gold + plan.player(Seat::First).purse.cash
}

fn near_misses(field: &Field) -> u32 {
    let percents = field.army().iter().map(|it| it.travelled() * 100 / it.length);
    percents.map(|percent| NEAR_MISS * percent.pow(3) / 100_u32.pow(3)).sum()
}

fn change(game: &Match, main: Race, rows: &mut Vec<Row>, dice: &mut Dice) {
    let index = dice.below(rows.len() as u32) as usize;
    let (route, interval) = (dice.pick(&Route::ALL), dice.pick(&INTERVALS));
    match dice.below(10) {
        0..=2 => {
            let race = dice.pick(&game.open_races(Seat::First).collect::<Vec<_>>());
            if rows.len() == MOST_ROWS {
                rows.retain(|row| row.race == main || dice.below(2) == 0);
            }
            if rows.len() < MOST_ROWS && rows.iter().all(|row| row.race != race) {
                let (level, count) = (top_level(game, race), 1 + dice.below(3));
                let escort = Row { race, level, count, delay: 0, ..rows[0] };
                rows.insert(dice.below(rows.len() as u32 + 1) as usize, escort);
                synchronise(game, rows, dice);
            }
        }
        3 => rows.iter_mut().for_each(|row| row.interval = interval),
        4 => rows.iter_mut().for_each(|row| row.route = route),
        5 => rows[index].route = route,
        6 => rows[index].count += 1,
        7 => rows[index].count -= 1,
        8 => {
            rows.swap(0, index);
            synchronise(game, rows, dice);
        }
        _ => {
            let (row, own) = (&mut rows[index], game.player(Seat::First));
            row.level = dice.pick(&[own.race_level(row.race), top_level(game, row.race)]);
            row.interval = interval;
        }
    }
    rows.retain(|row| row.race == main || row.count > 0);
}

/// Holds back each row that is faster than the one before, to catch up with it somewhere on the way.
fn synchronise(game: &Match, rows: &mut [Row], dice: &mut Dice) {
    let (percent, mut before) = (dice.below(70), 0_u32);
    for row in rows {
        let way = game.map().path(row.route).length() * percent / 100;
        let tenths = way * 10 / game.rules().race(row.race, row.level).speed;
        row.delay = before.saturating_sub(tenths).min(MAX_DELAY.into()) as u16;
        before = tenths;
    }
}

/// Gives the main race the money and room that are left. `None` if that is not enough for one.
fn fill(game: &Match, main: Race, rows: &mut [Row]) -> Option<()> {
    let (rules, player) = (game.rules(), game.player(Seat::First));
    let (mut cash, mut room) = (player.purse.cash, game.army_room(Seat::First));
    for row in rows.iter() {
        for level in player.race_level(row.race) + 1..=row.level {
            cash = cash.checked_sub(rules.race(row.race, level).upgrade_price)?;
        }
        let count = if row.race == main { 0 } else { row.count };
        cash = cash.checked_sub(count * rules.race(row.race, row.level).price)?;
        room = room.checked_sub(count * rules.race(row.race, row.level).size)?;
    }
    let row = rows.iter_mut().find(|row| row.race == main)?;
    let stats = rules.race(main, row.level);
    row.count = (cash / stats.price).min(room / stats.size).min(MAX_PURCHASE.into());
    (row.count > 0).then_some(())
}

/// The highest level that is open, and whose upgrades take at most a quarter of the money.
fn top_level(game: &Match, race: Race) -> u8 {
    let (rules, player) = (game.rules(), game.player(Seat::First));
    let (mut level, mut price) = (player.race_level(race), 0);
    while level < crate::LEVELS {
        price += rules.race(race, level + 1).upgrade_price;
        let is_open = rules.opens.race_levels[usize::from(level)] <= game.table_round();
        if !is_open || price > player.purse.cash / 4 {
            break;
        }
        level += 1;
    }
    level
}

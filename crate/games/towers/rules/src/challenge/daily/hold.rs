//! The days on which waves are held: size the waves, hold them cheaply, and give a little more
//! money than that took.

use std::cmp::Reverse;

use super::{TOWERS, Theme, draw};
use crate::Race::*;
use crate::challenge::job::Meter;
use crate::challenge::solver::best_play;
use crate::challenge::{Attempt, Score};
use crate::dice::Dice;
use crate::{
    Card, Cards, Difficulty, Goal, Match, Mode, Placed, Race, Route, Row, Rulebook, Scenario, Seat,
    Setup, TowerKind,
};

/// From here on every tower level is open.
const SKIPPED_ROUNDS: u32 = 3;
/// The health that each wave is first tried with, weighted as in Single Player.
const HEALTH: [u32; 5] = [2400, 3900, 5600, 7400, 9400];
/// A wave is resized until holding it takes this much building, so that each asks for a decision
/// and none for all the money.
const LEAST_PRICE: u32 = 150;
const MOST_PRICE: u32 = 500;
/// The most rehearsals for a wave, and how many of them one choice of races gets.
const REHEARSALS: u32 = 10;
const SIZES: u32 = 2;
const SMALL_FRY: [Race; 4] = [Goblin, Wolf, Orc, Bat];
/// The player gets this percentage of what the search spent.
const MONEY_PERCENT: u32 = 115;
/// The search for the par gets what the rehearsals leave of this.
const WORK: u32 = 1_500_000;

/// The final setup, and the match that the search played.
pub async fn draft(
    theme: Theme,
    (mut setup, mut scenario): (Setup, Scenario),
    dice: &mut Dice,
    meter: &Meter,
) -> Option<(Setup, Match)> {
    let rounds = equip(theme, &mut scenario, dice);
    (setup.mode, setup.settings.quake_uses) = (Mode::Solo(Difficulty::Normal), 1);

    // Each wave is rehearsed alone, against the towers that held the ones before it.
    let mut rehearsal = Scenario { goal: Goal::Hold { rounds: 1 }, ..scenario.clone() };
    rehearsal.starts[0].money = Some(MOST_PRICE);
    let mut leaders = vec![Goblin, Wolf, Orc, Bat, Slime, Golem, Dragon];
    let mut plans = Vec::new();
    for round in 1..=rounds {
        let alone = Setup { scenario: Some(rehearsal.clone()), ..setup.clone() };
        let game = rehearse(theme, round, &leaders, alone, dice, meter).await?;
        let wave = game.wave()?.rows();
        let leader = wave.iter().find(|row| !row.boss)?.race;
        leaders.retain(|&race| race != leader);
        scenario.waves.push(wave.into());
        plans.push((game.plan(Seat::First).to_vec(), Vec::new()));
        rehearsal.starts[0].towers =
            game.field(Seat::First).towers().iter().map(Placed::from).collect();
        rehearsal.skipped_rounds += 1;
    }
    setup.scenario = Some(scenario);

    setup.settings.money = rounds * MOST_PRICE;
    let rehearsed = Attempt { number: 1, score: Score::default(), rounds: plans };
    let mut best = rehearsed.play(setup.clone(), meter).await?;
    (setup.settings.money, setup.settings.round_income) = budget(&best);
    let work = WORK.saturating_sub(meter.spent());
    if work > 0 {
        let other = best_play(&Match::new(setup.clone()).ok()?, work, meter).await;
        let rank =
            |game: &Match| (Score::lives(game), Reverse(game.player(Seat::First).purse.defence));
        best = std::cmp::max_by_key(other, best, rank);
        (setup.settings.money, setup.settings.round_income) = budget(&best);
    }
    Some((setup, best))
}

/// Sets all but the waves and the money, and gives the number of waves.
fn equip(theme: Theme, scenario: &mut Scenario, dice: &mut Dice) -> u32 {
    let (rounds, kinds) = match theme {
        Theme::Skirmish => (3, 3),
        Theme::Giants => (5, 4),
        _ => (4, 3),
    };
    let mut towers = vec![dice.pick(&[TowerKind::Arrow, TowerKind::Sniper, TowerKind::Flak])];
    let [own, waves] = &mut scenario.starts;
    if theme == Theme::Workshop {
        let card = dice.pick(&[Card::Outposts, Card::Battery, Card::Grapeshot, Card::IceArrows]);
        own.cards = Cards::NONE.with(card);
        match card {
            Card::Grapeshot => towers = vec![TowerKind::Cannon],
            Card::IceArrows => towers = vec![TowerKind::Arrow],
            _ => {}
        }
    } else if theme == Theme::Curse {
        use Card::*;
        waves.cards = Cards::NONE.with(dice.pick(&[Frenzy, Shields, Martyrs, Tunnels, Regrowth]));
    }
    own.allowed_towers = draw(&TOWERS, &towers, kinds, dice);
    (scenario.goal, scenario.skipped_rounds) = (Goal::Hold { rounds }, SKIPPED_ROUNDS);
    rounds
}

/// A match of one wave, in which the search let nobody in.
async fn rehearse(
    theme: Theme,
    round: u32,
    leaders: &[Race],
    mut setup: Setup,
    dice: &mut Dice,
    meter: &Meter,
) -> Option<Match> {
    let (rules, mut shape, mut held) = (Rulebook::version(setup.rules)?, Vec::new(), None);
    let mut health = HEALTH[round as usize - 1] * dice.percent_within(15) / 100;
    for count in 0..REHEARSALS {
        // Some waves are too hard for the day's towers at any size.
        if count % SIZES == 0 && held.is_none() {
            shape = draw_wave(theme, round, leaders, dice);
        }
        setup.scenario.as_mut()?.waves = vec![fill_wave(&shape, health, round, rules)];
        let game = best_play(&Match::new(setup.clone()).ok()?, 0, meter).await;
        let player = game.player(Seat::First);
        if player.leaks > 0 || player.quakes_left == 0 {
            health = health * 7 / 10;
        } else if player.purse.defence < LEAST_PRICE {
            (held, health) = (Some(game), health * 5 / 4);
        } else {
            return Some(game);
        }
    }
    held
}

/// A wave's rows, each with its percentage of the wave's health.
fn draw_wave(theme: Theme, round: u32, leaders: &[Race], dice: &mut Dice) -> Vec<(Row, u32)> {
    let leader = dice.pick(if round == 1 { &SMALL_FRY } else { leaders });
    let route = dice.pick(&Route::ALL);
    let row = |race| Row::new(race, 1 + round as u8 / 3, route, 1);
    if theme == Theme::Giants && matches!(round, 3 | 5) {
        let boss = dice.pick(if round == 3 { &[Orc, Slime][..] } else { &[Orc, Golem, Dragon] });
        vec![(Row { boss: true, ..row(boss) }, 50), (row(leader), 40)]
    } else if theme != Theme::Skirmish && round > 1 && dice.below(3) == 0 {
        vec![(row(leader), 70), (row(dice.pick(&[Shaman, Sapper])), 15)]
    } else {
        let others: Vec<Race> = SMALL_FRY.into_iter().filter(|&race| race != leader).collect();
        let route = Route::new(1 - route.entry, dice.below(2) as u8);
        vec![(row(leader), 65), (Row { route, ..row(dice.pick(&others)) }, 35)]
    }
}

fn fill_wave(shape: &[(Row, u32)], health: u32, round: u32, rules: &Rulebook) -> Vec<Row> {
    let fill = |&(row, percent): &(Row, u32)| {
        let each = rules.recruit_row(&row, SKIPPED_ROUNDS + round, Cards::NONE).health;
        let count = (health * percent / (each * rules.wave_weights[row.race.index()])).max(1);
        Row { count, interval: (60 / count).clamp(3, 12) as u8, ..row }
    };
    shape.iter().map(fill).collect()
}

/// The starting money and the round income with which the search's purchases can be made, and a
/// few more.
fn budget(game: &Match) -> (u32, u32) {
    let (mut needs, mut earned) = (Vec::new(), 0);
    for [report, _] in game.history() {
        needs.push((report.defence * MONEY_PERCENT / 100).saturating_sub(earned));
        earned += report.bounty + report.income.relief;
    }
    let growth = needs[needs.len() - 1].saturating_sub(needs[0]) / (needs.len() as u32 - 1).max(1);
    let income = (growth / 10 * 10).min(400);
    let lacking = (0..).zip(&needs).map(|(paid, need)| need.saturating_sub(paid * income));
    (lacking.fold(100, u32::max).next_multiple_of(10), income)
}

//! The days on which a defence is broken: build towers until hardly any plain army gets in, take
//! the last one back to leave a hole, and search for the best attack.

use super::{TOWERS, Theme, draw};
use crate::challenge::job::Meter;
use crate::challenge::solver::{Pressure, Sites, attack, try_exactly, try_quickly};
use crate::challenge::{Score, solver};
use crate::dice::Dice;
use crate::{
    Card, Cards, Field, Goal, LEVELS, Match, Placed, Race, Rulebook, Scenario, Seat, Setting,
    Setup, Targeting, TowerKind,
};

/// Towers are added until no plain army gets more than this percentage of its places in.
const LEAK_PERCENT: u32 = 35;
const FEWEST_LIVES: u32 = 3;
const FEWEST_TOWERS: usize = 5;
/// Slows do not stack, so more would only fill the field.
const MOST_FROSTS: usize = 2;
/// How far the builder misjudges cells, so that its towers are not all in one heap.
const SITE_ERROR: u32 = 35;
const WORK: u32 = 1_000_000;

/// The final setup, and the match that the search played.
pub async fn draft(
    theme: Theme,
    (mut setup, mut scenario): (Setup, Scenario),
    dice: &mut Dice,
    meter: &Meter,
) -> Option<(Setup, Match)> {
    let kinds = equip(theme, &mut scenario, Rulebook::version(setup.rules)?, dice);
    setup.scenario = Some(scenario);
    let mut game = Match::new(setup.clone()).ok()?;
    let sites = Sites::new(&game, meter).await;
    let most = game.army_limit(Seat::First) * LEAK_PERCENT / 100;
    let (mut armies, mut hole) = (attack::plain_armies(&game), None);
    while !armies.is_empty() {
        let army = armies.swap_remove(dice.below(armies.len() as u32) as usize);
        loop {
            let plan = attack::buy(&game, &army)?;
            let battle = try_quickly(&plan, meter).await;
            if battle.tally().leaks <= most {
                break;
            }
            let towers = &mut setup.scenario.as_mut()?.starts[1].towers;
            strengthen(towers, &battle, &kinds, &sites, dice)?;
            (game, hole) = (Match::new(setup.clone()).ok()?, Some(plan));
        }
    }

    let hole = hole?;
    let (mut setup, plain) = (hole.setup().clone(), try_exactly(&hole, meter).await.tally().leaks);
    (plain >= FEWEST_LIVES && hole.field(Seat::Second).towers().len() >= FEWEST_TOWERS)
        .then_some(())?;
    let best = solver::best_play(&Match::new(setup.clone()).ok()?, WORK, meter).await;
    // So the right race alone wins, and the par asks for more.
    let lives = (plain - 1).min(Score::lives(&best) / 2).max(FEWEST_LIVES);
    setup.scenario.as_mut()?.starts[1].lives = Some(lives);
    Some((setup, best))
}

/// Sets all but the defender's towers, and gives the kinds that it builds.
fn equip(
    theme: Theme,
    scenario: &mut Scenario,
    rules: &Rulebook,
    dice: &mut Dice,
) -> Vec<TowerKind> {
    use Card::*;
    let [attacker, defender] = &mut scenario.starts;
    let mut races = vec![dice.pick(&[Race::Shaman, Race::Sapper])];
    let (mut money, mut race_count, mut kind_count) = (400, 4, 3);
    scenario.skipped_rounds = 4;
    if theme == Theme::Ruse {
        let card =
            dice.pick(&[Frenzy, Shields, Champion, Gliders, Martyrs, Tunnels, Smoke, Regrowth]);
        races.extend((card == Gliders).then_some(Race::Goblin));
        (attacker.cards, race_count) = (Cards::NONE.with(card), 5);
    } else if theme == Theme::Citadel {
        defender.cards = Cards::NONE.with(dice.pick(&[Moat, Outposts, Battery]));
        attacker.cards = Cards::NONE.with(Horde);
        (money, race_count, kind_count) = (550, rules.races().len(), 5);
        scenario.skipped_rounds = 7;
    }
    let races = draw(rules.races(), &races, race_count, dice);
    attacker.race_levels = races.iter().map(|&race| (race, LEVELS)).collect();
    (attacker.money, attacker.allowed_races) = (Some(money), Some(races));
    defender.lives = Some(Setting::Lives.range().max);
    scenario.goal = Goal::Break { rounds: 1 };
    draw(&TOWERS, &[dice.pick(&[TowerKind::Arrow, TowerKind::Sniper])], kind_count, dice)
}

/// Upgrades a tower that took part in the battle, or builds one that would have.
fn strengthen(
    towers: &mut Vec<Placed>,
    battle: &Field,
    kinds: &[TowerKind],
    sites: &Sites,
    dice: &mut Dice,
) -> Option<()> {
    let is_worth_it = |&index: &usize| {
        let tower = &battle.towers()[index];
        tower.round_damage > 0 && tower.level < LEVELS
    };
    let busy: Vec<usize> = (0..towers.len()).filter(is_worth_it).collect();
    if !busy.is_empty() && dice.below(2) == 0 {
        let tower = &mut towers[dice.pick(&busy)];
        tower.level += 1;
        tower.fork = (tower.level == LEVELS).then(|| dice.pick(&tower.kind.forks()));
        return Some(());
    }
    let (pressure, first) = (Pressure::after(battle), dice.below(kinds.len() as u32) as usize);
    let frosts = towers.iter().filter(|tower| tower.kind == TowerKind::Frost).count();
    let in_turn = kinds.iter().copied().cycle().skip(first).take(kinds.len());
    let (kind, cell) = in_turn
        .filter(|&kind| kind != TowerKind::Frost || frosts < MOST_FROSTS)
        .find_map(|kind| Some((kind, sites.best(battle, kind, &pressure, SITE_ERROR, dice)?)))?;
    towers.push(Placed { kind, cell, level: 2, fork: None, targeting: Targeting::First });
    Some(())
}

//! The days on which waves are held: draw the waves, hold them cheaply, and give a little more
//! money than that took.

use super::{TOWERS, Theme, draw};
use crate::Race::*;
use crate::challenge::job::Meter;
use crate::challenge::solver::best_play;
use crate::dice::Dice;
use crate::{
    Card, Cards, Difficulty, Goal, Match, Mode, Race, Route, Row, Rulebook, Scenario, Setup,
    TowerKind,
};

/// From here on every tower level is open.
const SKIPPED_ROUNDS: u32 = 3;
/// The health of each wave, weighted as in Single Player.
const HEALTH: [u32; 5] = [2400, 3900, 5600, 7400, 9400];
/// The search has this much, so that money never stops it.
const PLENTY: u32 = 9000;
/// The player gets this percentage of what the search spent.
const MONEY_PERCENT: u32 = 115;
const WORK: u32 = 1_500_000;

/// The final setup, and the match that the search played.
pub async fn draft(
    theme: Theme,
    (mut setup, mut scenario): (Setup, Scenario),
    dice: &mut Dice,
    meter: &Meter,
) -> Option<(Setup, Match)> {
    let rules = Rulebook::version(setup.rules)?;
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
    scenario.goal = Goal::Hold { rounds };
    scenario.skipped_rounds = SKIPPED_ROUNDS;
    scenario.waves = draw_waves(theme, rounds, rules, dice);
    (setup.mode, setup.scenario) = (Mode::Solo(Difficulty::Normal), Some(scenario));
    (setup.settings.money, setup.settings.quake_uses) = (PLENTY, 1);

    let game = best_play(&Match::new(setup.clone()).ok()?, WORK, meter).await;
    (setup.settings.money, setup.settings.round_income) = budget(&game);
    Some((setup, game))
}

fn draw_waves(theme: Theme, rounds: u32, rules: &Rulebook, dice: &mut Dice) -> Vec<Vec<Row>> {
    let mut fighters = vec![Goblin, Wolf, Orc, Bat, Slime, Golem, Dragon];
    let mut waves = Vec::new();
    for (round, health) in (1..=rounds).zip(HEALTH) {
        // The first wave is of small fry, and no race leads two.
        let choice = if round == 1 { 4 } else { fighters.len() as u32 };
        let leader = fighters.remove(dice.below(choice) as usize);
        let (route, level) = (dice.pick(&Route::ALL), 1 + round as u8 / 3);
        let health = health * dice.percent_within(10) / 100;
        let row = |race: Race, route, boss, percent: u32| {
            let row = Row { boss, ..Row::new(race, level, route, 1) };
            let each = rules.member(&row, SKIPPED_ROUNDS + round, Cards::NONE).health;
            let count = (health * percent / (each * rules.wave_weights[race.index()])).max(1);
            Row { count, interval: (60 / count).clamp(3, 12) as u8, ..row }
        };
        let other_entry = Route::new(1 - route.entry, dice.below(2) as u8);
        let flank = |dice: &mut Dice| row(dice.pick(&fighters[..2]), other_entry, false, 35);
        waves.push(match dice.below(3) {
            _ if theme == Theme::Giants && round % 2 == 1 && round > 1 => {
                let boss = dice.pick(if round == 3 { &[Orc, Slime] } else { &[Golem, Dragon] });
                vec![row(boss, route, true, 50), row(leader, route, false, 40)]
            }
            0 if round > 1 && theme != Theme::Skirmish => {
                let helper = dice.pick(&[Shaman, Sapper]);
                vec![row(leader, route, false, 70), row(helper, route, false, 15)]
            }
            _ => vec![row(leader, route, false, 65), flank(dice)],
        });
    }
    waves
}

/// The starting money and the round income with which the search's purchases can be made, and a
/// few more.
fn budget(game: &Match) -> (u32, u32) {
    let (mut needs, mut earned) = (Vec::new(), 0);
    for [report, _] in game.history() {
        needs.push((report.defence * MONEY_PERCENT / 100).saturating_sub(earned));
        earned += report.bounty + report.income.total();
    }
    let growth = needs[needs.len() - 1].saturating_sub(needs[0]) / (needs.len() as u32 - 1).max(1);
    let income = (growth / 10 * 10).min(400);
    let lacking = (0..).zip(&needs).map(|(paid, need)| need.saturating_sub(paid * income));
    (lacking.fold(100, u32::max).next_multiple_of(10), income)
}

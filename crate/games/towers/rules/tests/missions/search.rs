//! The search that records the wins: many players try a mission, one after another.

use crate::players::{Recipe, Recording, play};
use towers::challenge::solve;
use towers::{Computer, Difficulty, Feat, Goal, Match, Mission};

const SOLVER_WORK: u32 = 10_000_000;
const COMPUTERS: u64 = 300;

/// The solver knows nothing of stars, so it is given a mission in which they are needed to win:
/// with less money, and with as many lives to take as must get through.
fn solved(mission: &Mission, percent: u32) -> Match {
    let mut setup = mission.setup.clone();
    let scenario = setup.scenario.as_mut().unwrap();
    let [own, enemy] = &mut scenario.starts;
    let money = own.money.unwrap_or(setup.settings.money);
    own.money = Some(money * percent / 100);
    for feat in mission.feats {
        match (feat, scenario.goal) {
            (Feat::Through(least), _) => enemy.lives = Some(least),
            (Feat::Spend(most), Goal::Break { rounds: 1 }) => own.money = own.money.min(Some(most)),
            (Feat::Quakes(most), _) => setup.settings.quake_uses = most,
            _ => {}
        }
    }
    play(mission, &mut Recording(&solve(&setup, SOLVER_WORK).unwrap().record()))
}

pub fn tries(mission: &Mission, hints: Vec<String>) -> impl Iterator<Item = Match> {
    let percents = if mission.opponent.is_none() { &[100, 90, 80, 70, 60, 50][..] } else { &[] };
    let solved = percents.iter().map(|&percent| solved(mission, percent));
    let hinted = hints.into_iter().map(|hint| play(mission, &mut Recipe::parse(&hint)));
    let computers =
        (0..COMPUTERS).map(|seed| play(mission, &mut Computer::new(Difficulty::Hard, seed)));
    hinted.chain(solved).chain(computers)
}

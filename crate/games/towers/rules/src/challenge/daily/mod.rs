//! The Daily: one challenge from a date, with a par found by search.
//!
//! It is winnable by construction. The attackers or the defence are drawn first, the search then
//! plays it, and only then are the money or the lives set so that its play wins.

mod assault;
mod hold;

use super::job::Job;
use super::{Attempt, Date, RULES, SETTINGS, Score};
use crate::dice::{Dice, Purpose};
use crate::kinds::listed;
use crate::{Goal, MapKind, Match, Mode, Scenario, Settings, Setup, TowerKind};

/// The maps and towers of rulebook 2, should later ones have more.
const MAPS: u32 = 8;
pub(super) const TOWERS: [TowerKind; 6] = {
    use TowerKind::*;
    [Arrow, Cannon, Flak, Frost, Sniper, Tesla]
};

listed! {
    /// The kind of challenge on each day of the week, from Monday.
    Theme {
        /// Hold three waves with three kinds of tower.
        Skirmish,
        /// Find the hole in a defence, with four races.
        Raid,
        /// Hold with a card that changes the towers.
        Workshop,
        /// Attack with a card that changes the army.
        Ruse,
        /// Hold against attackers who have such a card.
        Curse,
        /// Attack a great defence with every race.
        Citadel,
        /// Hold five waves, with bosses.
        Giants,
    }
}

impl Theme {
    pub const fn of(date: Date) -> Self {
        Self::ALL[date.weekday()]
    }

    pub const fn is_attack(self) -> bool {
        matches!(self, Self::Raid | Self::Ruse | Self::Citadel)
    }
}

#[derive(Clone, Debug)]
pub struct Daily {
    /// The search's win, from the day's setup. Its score is the par.
    pub solution: Match,
}

impl Daily {
    pub fn make(date: Date) -> Job<Self> {
        Job::new(async move |meter| {
            let (theme, seed) = (Theme::of(date), u64::from(date.number()));
            let mut draft = 0;
            loop {
                let dice = &mut Dice::new(scramble(seed), Purpose::Daily, draft);
                let blank = blank(date);
                let played = if theme.is_attack() {
                    assault::draft(theme, blank, dice, &meter).await
                } else {
                    hold::draft(theme, blank, dice, &meter).await
                };
                // The moves are played again from the final setup, which proves it.
                if let Some((setup, game)) = played
                    && let Some(attempt) = Attempt::of(&game, 1)
                    && let Some(solution) = attempt.play(setup, &meter).await
                    && Score::of(&solution).won
                {
                    return Self { solution };
                }
                draft += 1;
            }
        })
    }

    /// Eight maps against seven themes: a pairing comes back after eight weeks.
    pub const fn map(date: Date) -> MapKind {
        MapKind::ALL[(date.number() % MAPS) as usize]
    }

    pub fn setup(&self) -> &Setup {
        self.solution.setup()
    }

    pub fn par(&self) -> u32 {
        Score::of(&self.solution).points
    }
}

/// Neighbouring seeds would begin with alike numbers.
fn scramble(seed: u64) -> u64 {
    let spread = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    spread ^ spread >> 29
}

/// The day's map and seed. A draft gives it the mode and the scenario.
fn blank(date: Date) -> (Setup, Scenario) {
    let setup = Setup {
        rules: RULES,
        settings: Settings { map: Daily::map(date), ..SETTINGS },
        mode: Mode::Duel,
        seed: scramble(date.number().into()),
        map: None,
        scenario: None,
    };
    let mut scenario = Scenario { offers_cards: false, ..Scenario::new(Goal::Win) };
    scenario.starts.iter_mut().for_each(|start| start.allowed_towers.clear());
    (setup, scenario)
}

/// Adds items from `pool` at random until there are `count`, and gives them in the pool's order.
fn draw<T: Copy + PartialEq>(pool: &[T], first: &[T], count: usize, dice: &mut Dice) -> Vec<T> {
    let mut drawn = first.to_vec();
    let with =
        |drawn: &[T]| pool.iter().copied().filter(|it| drawn.contains(it)).collect::<Vec<T>>();
    while with(&drawn).len() < count {
        drawn.push(dice.pick(pool));
    }
    with(&drawn)
}

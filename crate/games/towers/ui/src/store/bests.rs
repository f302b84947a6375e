//! Best solo results. Only games played under the same rules compete.

use super::{SavedMatch, Store};
use kit::Context;
use serde::{Deserialize, Serialize};
use towers::{Difficulty, MapKind, Match, Mode, RULES_VERSION, Rulebook, Settings};

/// The most waves that a solo game has outlasted, and the most lives that one was won with.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Best {
    /// The version of the rulebook.
    pub rules: u16,
    pub settings: Settings,
    pub difficulty: Difficulty,
    /// Endless waves count too.
    pub waves: u32,
    /// 0 unless the game was won.
    pub lives: u32,
}

/// Leaves out the settings that cannot make a solo game easier.
fn solo_rules(settings: Settings) -> Settings {
    Settings { spend_balance: 0, round_limit: 0, planning_timer: 0, pause_timer: 0, ..settings }
}

impl Best {
    fn of(game: &Match) -> Option<Self> {
        let setup = game.setup();
        let (Mode::Solo(difficulty), None, None) = (setup.mode, &setup.map, &setup.scenario) else {
            return None;
        };
        let waves = game.history().iter().filter(|[report, _]| report.lives > 0).count() as u32;
        let last = game.history().get(game.rules().solo_rounds(difficulty) as usize - 1);
        let lives = last.map_or(0, |[report, _]| report.lives);
        Some(Self { rules: setup.rules, settings: setup.settings, difficulty, waves, lives })
    }

    /// The waves outlasted after the last.
    pub fn endless_waves(&self) -> u32 {
        let usual = Rulebook::version(self.rules).map(|rules| rules.solo_rounds(self.difficulty));
        usual.map_or(0, |usual| self.waves.saturating_sub(usual))
    }

    fn contest(&self) -> (u16, Settings, Difficulty) {
        (self.rules, solo_rules(self.settings), self.difficulty)
    }

    /// `true` if it beats the best so far.
    pub(super) fn enter(self, bests: &mut Vec<Self>) -> bool {
        let old = bests.iter().copied().find(|old| old.contest() == self.contest());
        let (waves, lives) = old.map_or((0, 0), |old| (old.waves, old.lives));
        let is_better = self.waves > waves || self.lives > lives;
        if is_better {
            bests.retain(|&best| Some(best) != old);
            bests.push(Self { waves: self.waves.max(waves), lives: self.lives.max(lives), ..self });
        }
        is_better
    }
}

impl Store {
    /// The best under the rules that are set now, or else one from an earlier rulebook.
    pub fn best(&self, map: MapKind, difficulty: Difficulty) -> Option<Best> {
        let settings = solo_rules(Settings { map, ..self.profile.settings });
        let is_shown = |best: &&Best| match best.rules {
            RULES_VERSION => best.contest() == (RULES_VERSION, settings, difficulty),
            _ => (best.settings.map, best.difficulty) == (map, difficulty),
        };
        let shown = self.profile.bests.iter().filter(is_shown);
        shown.max_by_key(|best| (best.rules, best.waves, best.lives)).copied()
    }

    /// `true` if the game has got further than any before it.
    pub fn offer_best(&mut self, saved: &SavedMatch, game: &Match, cx: &mut Context) -> bool {
        let result = Best::of(game).filter(|_| !saved.is_practice);
        let is_better = result.is_some_and(|result| result.enter(&mut self.profile.bests));
        if is_better {
            self.save_profile(cx);
        }
        is_better
    }
}

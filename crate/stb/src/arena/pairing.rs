//! Who meets whom in the table of results.

use towers::{Difficulty, Habit, Mode, Rulebook, TowerKind};

use super::Part;
use super::plain::Script;
use super::play::{Arena, Played};
use super::strategy::{EASY, HARD, NORMAL, Strategy};

pub const IDLE: Strategy = Strategy::Plain(Script::Idle);
const NEWCOMER: Strategy = Strategy::Plain(Script::Newcomer);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pairing {
    Duel(Strategy<'static>, Strategy<'static>),
    Solo(Strategy<'static>, Difficulty),
}

impl Pairing {
    pub fn of(part: Part, rules: &Rulebook) -> Vec<Self> {
        match part {
            Part::Mirror => vec![Self::Duel(HARD, HARD)],
            Part::Ladder => {
                let scripts = [Script::Rush, Script::Turtle, Script::Climb].map(Strategy::Plain);
                let ladder = [(HARD, NORMAL), (NORMAL, EASY), (EASY, IDLE)].into_iter();
                let pairs = ladder.chain([(NEWCOMER, EASY), (NEWCOMER, NORMAL)]);
                pairs.chain(scripts.map(|it| (it, HARD))).map(|(a, b)| Self::Duel(a, b)).collect()
            }
            Part::SingleMinded => {
                let towers = TowerKind::ALL.map(Habit::OnlyTower).into_iter();
                let races = rules.races().iter().map(|&race| Habit::OnlyRace(race));
                let held = |habit| Self::Duel(Strategy::Computer(Difficulty::Hard, habit), HARD);
                towers.chain(races).chain([Habit::NeverAttack]).map(held).collect()
            }
            Part::Waves => {
                let [lazy, plain] = [Script::OneBuild, Script::Turtle].map(Strategy::Plain);
                let all_waves = |player| Difficulty::ALL.map(|waves| Self::Solo(player, waves));
                [lazy, plain, HARD].into_iter().flat_map(all_waves).collect()
            }
            Part::Opening | Part::Cards | Part::Recipes => Vec::new(),
        }
    }

    pub fn names(self) -> (String, String) {
        match self {
            Self::Duel(player, opponent) => (player.to_string(), opponent.to_string()),
            Self::Solo(player, waves) => (player.to_string(), format!("{waves:?} waves")),
        }
    }

    pub fn mode_and_players(self) -> (Mode, [Strategy<'static>; 2]) {
        match self {
            Self::Duel(player, opponent) => (Mode::Duel, [player, opponent]),
            Self::Solo(player, waves) => (Mode::Solo(waves), [player, IDLE]),
        }
    }

    pub fn play(self, arena: &Arena) -> anyhow::Result<Vec<Played>> {
        let (mode, players) = self.mode_and_players();
        arena.series(mode, players, arena.rules.maps(), 0..arena.matches)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn play(pairing: Pairing, matches: u32) -> Vec<Played> {
        pairing.play(&Arena::for_test(towers::RULES_VERSION, matches)).unwrap()
    }

    fn wins(pairing: Pairing, matches: u32) -> usize {
        play(pairing, matches).iter().filter(|it| it.winner == Some(0)).count()
    }

    #[test]
    fn easy_always_beats_an_idle_player() {
        assert_eq!(wins(Pairing::Duel(EASY, IDLE), 200), 200);
    }

    #[test]
    fn a_newcomer_who_follows_the_tutorial_beats_easy() {
        assert!(wins(Pairing::Duel(NEWCOMER, EASY), 24) >= 21);
    }

    #[test]
    fn each_strength_beats_the_one_below() {
        for (stronger, weaker) in [(HARD, NORMAL), (NORMAL, EASY)] {
            assert!(wins(Pairing::Duel(stronger, weaker), 24) >= 18, "{stronger}");
        }
    }

    #[test]
    fn a_plain_defence_survives_the_easy_waves_but_hardly_ever_the_hard_ones() {
        let survivals = |waves| wins(Pairing::Solo(Strategy::Plain(Script::Turtle), waves), 24);
        assert_eq!(survivals(Difficulty::Easy), 24);
        assert!(survivals(Difficulty::Hard) <= 1);
    }

    #[test]
    fn one_build_does_not_survive_five_normal_waves() {
        let lazy = Pairing::Solo(Strategy::Plain(Script::OneBuild), Difficulty::Normal);
        assert!(play(lazy, 24).iter().all(|it| it.winner == Some(1) && it.rounds.len() <= 5));
    }
}

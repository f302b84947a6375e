//! Running the parts that were asked for, and gathering their figures.

use serde::Serialize;
use towers::{Mode, Rulebook, TowerKind};

use super::Part;
use super::cards::{self, CardRecord};
use super::evolution::{self, Champion};
use super::mirror::Mirror;
use super::opening::{self, Opening};
use super::pairing::{IDLE, Pairing};
use super::play::{Arena, Played, Purchases};
use super::statistics::{Share, least, median, share_of, shares};
use super::strategy::{EASY, HARD, NORMAL};

/// A pairing's record, seen by `player`.
#[derive(Serialize)]
pub struct Line {
    pub player: String,
    pub opponent: String,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    pub median_rounds: f64,
}

/// A figure of a part that did not run is `None`, and its list is empty.
#[derive(Serialize)]
pub struct Report {
    pub rules: u16,
    pub hard_beats_normal: Option<f64>,
    pub normal_beats_easy: Option<f64>,
    pub easy_beats_idle: Option<f64>,
    pub best_single_minded_share: Option<f64>,
    pub least_used_share: Option<f64>,
    pub worst_opening_leaks: Option<u32>,
    pub best_recipe_share: Option<f64>,
    #[serde(flatten)]
    pub mirror: Option<Mirror>,
    /// Each tower's and race's share of its side's spending in Hard's wins.
    pub spending: Vec<Share>,
    pub cards: Vec<CardRecord>,
    pub pairings: Vec<Line>,
    pub openings: Vec<Opening>,
    pub recipes: Vec<Champion>,
}

type Results = [(Pairing, Vec<Played>)];

impl Report {
    pub fn measure(arena: &Arena, parts: &[Part]) -> anyhow::Result<Self> {
        let rules = arena.rules;
        let mut results = Vec::new();
        for pairing in parts.iter().flat_map(|&part| Pairing::of(part, rules)) {
            results.push((pairing, pairing.play(arena)?));
        }
        let (mut openings, mut cards, mut recipes) = (Vec::new(), Vec::new(), Vec::new());
        if parts.contains(&Part::Opening) {
            let worst = rules.maps().iter().map(|&map| opening::worst(arena, map));
            openings = worst.collect::<anyhow::Result<_>>()?;
        }
        if parts.contains(&Part::Cards) {
            cards = cards::trial(arena)?;
        }
        if parts.contains(&Part::Recipes) {
            recipes = evolution::champions(arena)?;
        }

        let matches = |wanted| results.iter().find(|(it, _)| *it == wanted).map(|(_, it)| it);
        let win_share = |it| Some(share_of(matches(it)?.iter().map(|it| it.winner == Some(0))));
        let single_minded = Pairing::of(Part::SingleMinded, rules).into_iter();
        let spending = spending(rules, &results);
        Ok(Self {
            rules: arena.version,
            hard_beats_normal: win_share(Pairing::Duel(HARD, NORMAL)),
            normal_beats_easy: win_share(Pairing::Duel(NORMAL, EASY)),
            easy_beats_idle: win_share(Pairing::Duel(EASY, IDLE)),
            best_single_minded_share: single_minded.filter_map(win_share).reduce(f64::max),
            least_used_share: least(&spending),
            worst_opening_leaks: openings.iter().map(|it| it.leaks).max(),
            best_recipe_share: recipes.iter().map(|it| it.win_share).reduce(f64::max),
            mirror: matches(Pairing::Duel(HARD, HARD)).map(|it| Mirror::new(rules, it)),
            spending,
            cards,
            pairings: results.iter().map(|(pairing, played)| Line::new(*pairing, played)).collect(),
            openings,
            recipes,
        })
    }
}

impl Line {
    fn new(pairing: Pairing, played: &[Played]) -> Self {
        let (player, opponent) = pairing.names();
        let count = |winner| played.iter().filter(|it| it.winner == winner).count();
        let [wins, draws, losses] = [Some(0), None, Some(1)].map(count);
        let median_rounds = median(played.iter().map(|it| it.rounds.len() as u32));
        Self { player, opponent, wins, draws, losses, median_rounds }
    }
}

/// What the unrestricted Hard bought in the duels that it won.
fn spending(rules: &Rulebook, results: &Results) -> Vec<Share> {
    let mut winners: Vec<&Purchases> = Vec::new();
    for (pairing, played) in results {
        if let (Mode::Duel, players) = pairing.mode_and_players() {
            let wins = played.iter().filter_map(|it| Some((it, it.winner?)));
            let by_hard = wins.filter(|(_, winner)| players[*winner] == HARD);
            winners.extend(by_hard.map(|(played, winner)| &played.purchases[winner]));
        }
    }
    if winners.is_empty() {
        return Vec::new();
    }
    let towers = TowerKind::ALL
        .map(|kind| (format!("{kind:?}"), winners.iter().map(|it| it.towers[kind.index()]).sum()));
    let races = rules.races().iter();
    let races = races
        .map(|race| (format!("{race:?}"), winners.iter().map(|it| it.races[race.index()]).sum()));
    [towers.to_vec(), races.collect()].into_iter().flat_map(shares).collect()
}

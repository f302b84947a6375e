//! An evolutionary search for the recipe that does best against Hard on each map.
//!
//! One population evolves on all maps together, and then a copy of it on each map alone. Every
//! generation plays new seeds, so a lucky recipe does not last. The figure reported comes from
//! matches that had no part in choosing the recipe.

use rand_core::SeedableRng;
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;
use serde::Serialize;
use towers::{MapKind, Mode};

use super::genes::Breeder;
use super::play::{Arena, Played};
use super::recipe::Recipe;
use super::statistics::share_of;
use super::strategy::{HARD, Strategy};

const SURVIVORS: usize = 8;
const CHILDREN: usize = 16;
/// Matches that each recipe plays in a generation.
const TRIALS: u32 = 4;
/// There is a generation for each so many `--matches`: on all maps, and then on each.
const MATCHES_PER_SHARED_GENERATION: u32 = 5;
const MATCHES_PER_OWN_GENERATION: u32 = 16;
/// A match scores the lead in lives, those that Hard had to save by earthquake, and this for a win.
const WIN_SCORE: f64 = 10.0;
/// About the standard deviation of a match's score.
const SCORE_NOISE: f64 = 8.0;

#[derive(Serialize)]
pub struct Champion {
    pub map: MapKind,
    pub win_share: f64,
    pub recipe: Recipe,
}

#[derive(Clone)]
struct Candidate {
    recipe: Recipe,
    score: f64,
    matches: u32,
}

impl Candidate {
    fn new(recipe: Recipe) -> Self {
        Self { recipe, score: 0.0, matches: 0 }
    }

    /// The mean score less its standard error, so that a long record counts for more.
    fn fitness(&self) -> f64 {
        let matches = f64::from(self.matches);
        self.score / matches - SCORE_NOISE / matches.sqrt()
    }
}

struct Search<'a> {
    arena: &'a Arena,
    breeder: Breeder,
    /// The first match number, and so the first seeds, not used yet.
    next_match: u32,
}

pub fn champions(arena: &Arena) -> anyhow::Result<Vec<Champion>> {
    let (races, maps) = (arena.rules.races(), arena.rules.maps());
    let breeder = Breeder { random: Pcg64Mcg::seed_from_u64(arena.seed), races };
    let mut search = Search { arena, breeder, next_match: arena.matches };
    let styles = [(1, 40), (1, 55), (3, 40)];
    let plain = races
        .iter()
        .flat_map(|&race| styles.map(|(every, percent)| Recipe::plain(race, every, percent)));
    let random = (0..CHILDREN.min(arena.matches as usize)).map(|_| search.breeder.random_recipe());
    let founders = plain.chain(random).map(Candidate::new).collect();
    let shared = search.evolve(founders, maps, arena.matches / MATCHES_PER_SHARED_GENERATION)?;

    let champion = |&map: &MapKind| {
        let settlers = shared.iter().map(|it| Candidate::new(it.recipe.clone())).collect();
        let mut best =
            search.evolve(settlers, &[map], arena.matches / MATCHES_PER_OWN_GENERATION)?;
        // Successive halving picks one of the survivors.
        while best.len() > 1 {
            let matches = arena.matches / 2 / best.len() as u32;
            search.rank(&mut best, &[map], matches)?;
            best.truncate(best.len() / 2);
        }
        let recipe = best.swap_remove(0).recipe;
        let players = [Strategy::Recipe(&recipe), HARD];
        let played = arena.series(Mode::Duel, players, &[map], 0..arena.matches)?;
        let win_share = share_of(played.iter().map(|it| it.winner == Some(0)));
        Ok(Champion { map, win_share, recipe })
    };
    maps.iter().map(champion).collect()
}

impl Search<'_> {
    /// Gives the survivors of the last generation, the best first.
    fn evolve(
        &mut self,
        mut population: Vec<Candidate>,
        maps: &[MapKind],
        generations: u32,
    ) -> anyhow::Result<Vec<Candidate>> {
        for generation in 0..=generations {
            if generation > 0 {
                let children: Vec<_> = (0..CHILDREN).map(|_| self.child(&population)).collect();
                population.extend(children);
            }
            self.rank(&mut population, maps, TRIALS.min(self.arena.matches))?;
            population.truncate(SURVIVORS);
        }
        Ok(population)
    }

    fn child(&mut self, parents: &[Candidate]) -> Candidate {
        let breeder = &mut self.breeder;
        // The better of two draws, so that the fittest have most children.
        let count = parents.len() as u32;
        let [mother, father] =
            [(); 2].map(|()| &parents[breeder.below(count).min(breeder.below(count)) as usize]);
        let (mut recipe, stranger) = (mother.recipe.clone(), breeder.random_recipe());
        let (crossover, mutation) = (50 * breeder.below(2), 2 + breeder.below(10));
        breeder.mix(&mut recipe, &father.recipe, crossover);
        breeder.mix(&mut recipe, &stranger, mutation);
        Candidate::new(recipe)
    }

    /// Has all play the same new matches, and puts the fittest first.
    fn rank(
        &mut self,
        all: &mut [Candidate],
        maps: &[MapKind],
        matches: u32,
    ) -> anyhow::Result<()> {
        let (arena, numbers) = (self.arena, self.next_match..self.next_match + matches);
        self.next_match = numbers.end;
        all.par_iter_mut().try_for_each(|candidate| {
            let players = [Strategy::Recipe(&candidate.recipe), HARD];
            let played = arena.series(Mode::Duel, players, maps, numbers.clone())?;
            candidate.score += played.iter().map(score).sum::<f64>();
            candidate.matches += matches;
            anyhow::Ok(())
        })?;
        all.sort_by(|a, b| b.fitness().total_cmp(&a.fitness()));
        Ok(())
    }
}

fn score(played: &Played) -> f64 {
    let lead = played.rounds.last().map_or(0.0, |[a, b]| f64::from(a.lives) - f64::from(b.lives));
    let forced: u32 = played.rounds.iter().map(|[_, hard]| hard.falls).sum();
    lead + f64::from(forced) + if played.winner == Some(0) { WIN_SCORE } else { 0.0 }
}

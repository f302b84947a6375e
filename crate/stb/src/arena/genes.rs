//! Drawing a recipe at random, and mixing two. A mutation is a small share of a random recipe.

use rand_core::RngCore;
use rand_pcg::Pcg64Mcg;
use towers::{Race, Route, Targeting, TowerKind};

use super::recipe::{Recipe, Routes, RowOrder, Stage, TowerOrder};

pub struct Breeder {
    pub random: Pcg64Mcg,
    pub races: &'static [Race],
}

impl Breeder {
    pub fn below(&mut self, bound: u32) -> u32 {
        self.random.next_u32() % bound
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as u32) as usize]
    }

    pub fn random_recipe(&mut self) -> Recipe {
        Recipe {
            towers: std::array::from_fn(|_| self.tower()),
            first_towers: 2 + self.below(7),
            more_towers: self.below(5),
            builds_tall: self.pick(&[false, true]),
            forks: std::array::from_fn(|_| self.below(3)),
            targeting: std::array::from_fn(|_| self.pick(&Targeting::ALL)),
            stages: std::array::from_fn(|_| self.stage()),
            level_rounds: [4, 8, 14].map(|latest| 1 + self.below(latest)),
            cards: std::array::from_fn(|_| self.below(10)),
        }
    }

    fn tower(&mut self) -> TowerOrder {
        let route = Route::ALL.get(self.below(8) as usize).copied();
        TowerOrder { kind: self.pick(&TowerKind::ALL), route, third: self.below(5) }
    }

    fn stage(&mut self) -> Stage {
        let always = Routes::Always(self.pick(&Route::ALL));
        Stage {
            rounds: 1 + self.below(6),
            tower_percent: 30 + 5 * self.below(9),
            strike_every: self.pick(&[1, 1, 1, 2, 3, 4]),
            goblin_percent: self.pick(&[0, 0, 25, 50, 100]),
            rows: std::array::from_fn(|_| self.row()),
            routes: self.pick(&[always, always, Routes::InTurn, Routes::ByLot]),
        }
    }

    fn row(&mut self) -> RowOrder {
        RowOrder {
            race: self.pick(self.races),
            weight: self.pick(&[0, 0, 1, 2, 4, 8]),
            is_upgraded: self.pick(&[false, true, true]),
            detour: self.pick(&[0, 0, 0, 0, 1, 2, 3]),
            delay: self.pick(&[0, 0, 0, 15, 30, 60]),
            interval: self.pick(&[1, 1, 2, 3, 5, 8, 12]),
        }
    }

    /// Gives the recipe each gene of the donor with a chance of `percent`.
    pub fn mix(&mut self, recipe: &mut Recipe, donor: &Recipe, percent: u32) {
        let mut mixer = Mixer { breeder: self, percent };
        for (own, other) in recipe.towers.iter_mut().zip(donor.towers) {
            mixer.gene(&mut own.kind, other.kind);
            mixer.gene(&mut own.route, other.route);
            mixer.gene(&mut own.third, other.third);
        }
        mixer.gene(&mut recipe.first_towers, donor.first_towers);
        mixer.gene(&mut recipe.more_towers, donor.more_towers);
        mixer.gene(&mut recipe.builds_tall, donor.builds_tall);
        mixer.genes(&mut recipe.forks, &donor.forks);
        mixer.genes(&mut recipe.targeting, &donor.targeting);
        mixer.genes(&mut recipe.level_rounds, &donor.level_rounds);
        mixer.genes(&mut recipe.cards, &donor.cards);
        for (own, other) in recipe.stages.iter_mut().zip(donor.stages) {
            // A good army is a matter of genes that fit, so some changes take a whole row or stage.
            mixer.gene(own, other);
            mixer.gene(&mut own.rounds, other.rounds);
            mixer.gene(&mut own.tower_percent, other.tower_percent);
            mixer.gene(&mut own.strike_every, other.strike_every);
            mixer.gene(&mut own.goblin_percent, other.goblin_percent);
            mixer.gene(&mut own.routes, other.routes);
            for (own, other) in own.rows.iter_mut().zip(other.rows) {
                mixer.gene(own, other);
                mixer.gene(&mut own.race, other.race);
                mixer.gene(&mut own.weight, other.weight);
                mixer.gene(&mut own.is_upgraded, other.is_upgraded);
                mixer.gene(&mut own.detour, other.detour);
                mixer.gene(&mut own.delay, other.delay);
                mixer.gene(&mut own.interval, other.interval);
            }
        }
    }
}

struct Mixer<'a> {
    breeder: &'a mut Breeder,
    percent: u32,
}

impl Mixer<'_> {
    fn gene<T>(&mut self, own: &mut T, other: T) {
        if self.breeder.below(100) < self.percent {
            *own = other;
        }
    }

    fn genes<T: Copy>(&mut self, own: &mut [T], other: &[T]) {
        own.iter_mut().zip(other).for_each(|(own, &other)| self.gene(own, other));
    }
}

//! Changing a field's towers, and what their owner's cards make of them.

use super::{Field, Tower};
use crate::cards::{Card, Cards};
use crate::geometry::Cell;
use crate::kinds::{Fork, Reach, TowerKind};
use crate::rulebook::TowerStats;

impl Field {
    /// What a tower would be on this field. With no cell, cards about neighbours are left out.
    pub fn tower_stats(
        &self,
        kind: TowerKind,
        level: u8,
        fork: Option<Fork>,
        cell: Option<Cell>,
    ) -> TowerStats {
        let (rules, cards) = (self.rules, self.cards);
        let mut stats = *fork.and_then(|it| rules.fork(it)).unwrap_or(rules.tower(kind, level));
        if kind == TowerKind::Cannon && cards.has(Card::Grapeshot) {
            stats.reach = Reach::Both;
        }
        if kind == TowerKind::Arrow && cards.has(Card::IceArrows) {
            stats.slow = rules.card(Card::IceArrows)[0];
        }
        let Some(cell) = cell else { return stats };
        let neighbours = || self.towers.iter().filter(|tower| tower.cell.is_beside(cell));
        if cards.has(Card::Outposts) && neighbours().next().is_none() {
            stats.range += stats.range * rules.card(Card::Outposts)[0] / 100;
        }
        if cards.has(Card::Battery) && neighbours().any(|tower| tower.kind == kind) {
            stats.reload = (stats.reload * 100 / (100 + rules.card(Card::Battery)[0])).max(1);
        }
        stats
    }

    pub(crate) fn tower_mut(&mut self, cell: Cell) -> Option<&mut Tower> {
        self.towers.iter_mut().find(|tower| tower.cell == cell)
    }

    pub(crate) fn build(&mut self, kind: TowerKind, cell: Cell, price: u32) {
        let mut tower = Tower::new(&self.map, kind, cell, *self.rules.tower(kind, 1));
        tower.spent = price;
        self.towers.push(tower);
        self.refit();
    }

    pub(crate) fn upgrade(&mut self, cell: Cell, fork: Option<Fork>, price: u32) {
        if let Some(tower) = self.tower_mut(cell) {
            (tower.level, tower.fork, tower.spent) = (tower.level + 1, fork, tower.spent + price);
        }
        self.refit();
    }

    pub(crate) fn demolish(&mut self, cell: Cell) {
        self.towers.retain(|tower| tower.cell != cell);
        self.refit();
    }

    /// Tells the field which cards its owner holds.
    pub(crate) fn set_cards(&mut self, cards: Cards) {
        self.cards = cards;
        self.moat = self.rules.card_if_held(cards, Card::Moat);
        self.refit();
    }

    /// One tower can change its neighbours, so all are looked at again.
    fn refit(&mut self) {
        for index in 0..self.towers.len() {
            let Tower { kind, level, fork, cell, .. } = self.towers[index];
            let stats = self.tower_stats(kind, level, fork, Some(cell));
            self.towers[index].set_stats(stats, &self.map);
        }
    }
}

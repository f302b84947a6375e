//! Mending a plan that the spend balance does not let be sent.

use super::{Match, Phase, Seat};
use crate::army::Row;
use crate::command::Command;
use crate::geometry::Cell;
use crate::kinds::TowerKind;
use crate::map::Route;
use crate::purse::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// More attackers or race upgrades, or more towers or tower upgrades.
    Buy(Side),
    /// Fewer attackers.
    Dismiss,
    /// The latest steps that tipped the balance are undone, and the others kept.
    TakeBack,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Correction {
    pub remedy: Remedy,
    /// The money that it moves.
    pub amount: u32,
    /// To apply in order. `Ready` is then accepted.
    pub steps: Vec<Command>,
}

/// A copy of the match on which one remedy is tried.
struct Trial {
    game: Match,
    seat: Seat,
    steps: Vec<Command>,
}

impl Match {
    /// The remedy that moves the least money, or `None` if the plan needs none.
    pub fn correction(&self, seat: Seat) -> Option<Correction> {
        let (side, _) = self.player(seat).purse.shortfall()?;
        self.least_of(seat, &[Remedy::Buy(side), Remedy::Dismiss, Remedy::TakeBack])
    }

    /// What sends a player's plan when its time is up. It ends in `Ready`.
    ///
    /// Buying for the other side keeps the whole plan, so steps are left out only where that fails.
    pub fn time_up_steps(&self, seat: Seat) -> Vec<Command> {
        let light = self.player(seat).purse.shortfall().map(|(side, _)| side);
        match light.and_then(|side| self.least_of(seat, &[Remedy::Buy(side)])) {
            Some(purchase) => [purchase.steps, vec![Command::Ready]].concat(),
            None => self.closing_steps(seat),
        }
    }

    /// What sends the most of a plan, buying nothing. It ends in `Ready`.
    pub fn closing_steps(&self, seat: Seat) -> Vec<Command> {
        let correction = self.least_of(seat, &[Remedy::Dismiss, Remedy::TakeBack]);
        let mut steps = correction.map_or(Vec::new(), |correction| correction.steps);
        steps.push(Command::Ready);
        steps
    }

    /// The side that a purchase would leave short by more than buying for it can make up.
    pub fn left_short(&self, seat: Seat, purchase: Command) -> Option<Side> {
        let mut after = self.clone();
        after.apply(seat, purchase).ok()?;
        let (side, _) = after.player(seat).purse.shortfall()?;
        let (spent_on, _) = self.price(seat, &purchase)?;
        (side != spent_on).then_some(())?;
        let mut trial = Trial { game: after, seat, steps: Vec::new() };
        trial.repeat(side, |trial| trial.purchases(side));
        trial.shortfall().map(|(short, _)| short).filter(|&short| short == side)
    }

    /// The free cell from which a new tower covers most road, counting thinly held routes more.
    pub fn best_site(&self, seat: Seat, kind: TowerKind) -> Option<Cell> {
        let (map, field) = (self.map(), self.field(seat));
        let cover = |route, cell: Cell, range| {
            let roads = map.path(route).cells();
            roads.filter(|road| road.centre().is_within(range, cell.centre())).count()
        };
        let held = Route::ALL.map(|route| {
            field.towers().iter().map(|it| cover(route, it.cell, it.stats.range)).sum::<usize>()
        });
        let range = self.rules.tower(kind, 1).range;
        let worth = |&cell: &Cell| {
            let gain = |route: Route| 1000 * cover(route, cell, range) / (held[route.index()] + 8);
            Route::ALL.into_iter().map(gain).sum::<usize>()
        };
        let is_free = |&cell: &Cell| map.is_buildable(cell) && field.tower_at(cell).is_none();
        Cell::all().filter(is_free).max_by_key(worth)
    }

    fn least_of(&self, seat: Seat, remedies: &[Remedy]) -> Option<Correction> {
        let before = self.player(seat).purse;
        let (light, _) = before.shortfall().filter(|_| self.phase() == Phase::Planning)?;
        let correction = |&remedy: &Remedy| {
            let mut trial = Trial { game: self.clone(), seat, steps: Vec::new() };
            match remedy {
                Remedy::Buy(side) => trial.repeat(light, |trial| trial.purchases(side)),
                Remedy::Dismiss => trial.repeat(light, Trial::dismissals),
                Remedy::TakeBack => trial.take_back(light),
            }
            let after = trial.game.player(seat).purse;
            let amount =
                after.offence.abs_diff(before.offence) + after.defence.abs_diff(before.defence);
            after.shortfall().is_none().then_some(Correction { remedy, amount, steps: trial.steps })
        };
        remedies.iter().filter_map(correction).min_by_key(|correction| correction.amount)
    }
}

/// Steps to choose from, each with the money that it moves, and how much has to be moved.
type Choices = (Vec<(Command, u32)>, u32);

impl Trial {
    /// Takes the cheapest step that is enough or else the dearest, while `light` needs more.
    fn repeat(&mut self, light: Side, choices: impl Fn(&Self) -> Choices) {
        while self.shortfall().is_some_and(|(side, _)| side == light) {
            let (steps, needed) = choices(self);
            let allowed = steps.into_iter().filter(|it| self.game.check(self.seat, &it.0).is_ok());
            let best =
                allowed.min_by_key(|&(_, amount)| (amount < needed, amount.abs_diff(needed)));
            let Some((step, _)) = best else { return };
            self.give(step);
        }
    }

    fn purchases(&self, side: Side) -> Choices {
        let (game, seat) = (&self.game, self.seat);
        let missing = self.shortfall().map_or(0, |(_, missing)| missing);
        let mut steps = Vec::new();
        if side == Side::Defence {
            // A fork is too large a choice to make for the player.
            let towers = game.field(seat).towers().iter();
            steps.extend(towers.map(|tower| Command::Upgrade { cell: tower.cell }));
            steps.extend(self.plain_tower());
        } else {
            let route = game.player(seat).army.rows().last().map_or(Route::ALL[0], |row| row.route);
            for race in game.open_races(seat) {
                let price = game.rules.race(race, game.player(seat).race_level(race)).price;
                let count = missing.div_ceil(price).min(game.max_amount(seat, race).into()) as u8;
                steps.extend([Command::Buy { race, count, route }, Command::UpgradeRace { race }]);
            }
        }
        let priced = |step| Some((step, game.price(seat, &step)?.1));
        (steps.into_iter().filter_map(priced).collect(), missing)
    }

    /// The first kind that is allowed, on its best site.
    fn plain_tower(&self) -> Option<Command> {
        let kind = TowerKind::ALL.into_iter().find(|&kind| self.game.may_build(self.seat, kind))?;
        self.game.best_site(self.seat, kind).map(|cell| Command::Build { kind, cell })
    }

    fn dismissals(&self) -> Choices {
        let player = self.game.player(self.seat);
        let priced = |(row, it): (u8, &Row)| {
            (Command::Remove { row }, self.game.rules.race(it.race, it.level).price)
        };
        let excess = player.purse.excess(Side::Offence);
        ((0..).zip(player.army.rows()).filter(|_| excess > 0).map(priced).collect(), excess)
    }

    /// Leaves out one more of the tipping steps each time, from the end. If even that is not
    /// enough, the other steps go too: a round's opening can always be sent.
    fn take_back(&mut self, light: Side) {
        let (seat, whole) = (self.seat, self.game.plan(self.seat).to_vec());
        let mut wanted = whole.clone();
        while self.shortfall().is_some() && !wanted.is_empty() {
            let last = wanted.iter().rposition(|step| tips_from(light, step));
            wanted.remove(last.unwrap_or(wanted.len() - 1));
            self.game.rewind(seat);
            // A step that leant on one that is left out is refused, and so goes with it.
            wanted.retain(|&step| self.game.apply(seat, step).is_ok());
        }
        let shared = whole.iter().zip(&wanted).take_while(|(old, new)| old == new).count();
        self.steps = vec![Command::Undo; whole.len() - shared];
        self.steps.extend(&wanted[shared..]);
    }

    fn give(&mut self, step: Command) {
        self.steps.extend(self.game.apply(self.seat, step).is_ok().then_some(step));
    }

    fn shortfall(&self) -> Option<(Side, u32)> {
        self.game.player(self.seat).purse.shortfall()
    }
}

/// Whether a step leaves a side with a smaller share of the spending.
fn tips_from(side: Side, step: &Command) -> bool {
    use Command::*;
    match step {
        Build { .. } | Upgrade { .. } | Specialise { .. } | Remove { .. } => side == Side::Offence,
        Buy { .. } | UpgradeRace { .. } | RepeatArmy | Sell { .. } => side == Side::Defence,
        _ => false,
    }
}

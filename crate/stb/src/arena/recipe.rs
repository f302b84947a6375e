//! A blind script: it follows its genes, and never looks at the opponent's towers or armies.

use serde::Serialize;
use towers::{
    Card, Command, LEVELS, MAX_PURCHASE, Match, Race, Route, Seat, Side, Targeting, TowerKind,
};

use super::plain::{self, PLAIN_TOWERS};

#[derive(Clone, PartialEq, Eq, Serialize)]
pub struct Recipe {
    /// Built in this order, over and over.
    pub towers: [TowerOrder; 8],
    /// It builds this many towers, and so many more every two rounds, before it upgrades any.
    pub first_towers: u32,
    pub more_towers: u32,
    /// Whether it upgrades its highest tower first, or its lowest.
    pub builds_tall: bool,
    /// For each kind of tower: 0 takes the first fork, 1 the second, and 2 each in turn.
    pub forks: [u32; TowerKind::COUNT],
    /// What each kind of tower aims at.
    pub targeting: [Targeting; TowerKind::COUNT],
    /// Early, middle and late in the match.
    pub stages: [Stage; 3],
    /// The first round in which it buys each race level from the second up.
    pub level_rounds: [u32; LEVELS as usize - 1],
    /// How much it likes each card. It takes the best on offer, and passes if that has a 0.
    pub cards: [u32; Card::COUNT],
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub struct TowerOrder {
    pub kind: TowerKind,
    /// The route that counts most in placing it, if any.
    pub route: Option<Route>,
    /// The third of the road that counts most, if below 3.
    pub third: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Stage {
    /// How long it lasts. The last stage goes on to the end.
    pub rounds: u32,
    /// Of all the money that it has had, what should be in towers.
    pub tower_percent: u32,
    /// It sends its army every so many rounds. In the others it saves, but for a percentage of its
    /// money that goes on goblins.
    pub strike_every: u32,
    pub goblin_percent: u32,
    pub rows: [RowOrder; 3],
    pub routes: Routes,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub struct RowOrder {
    pub race: Race,
    /// Its part of the army, against the other rows' weights.
    pub weight: u32,
    pub is_upgraded: bool,
    /// How many places after the army's route its own comes in [`Route::ALL`].
    pub detour: u32,
    pub delay: u16,
    pub interval: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Routes {
    Always(Route),
    InTurn,
    ByLot,
}

impl Recipe {
    /// Plain towers for a share of the money, and one race, packed and upgraded as soon as can be.
    pub fn plain(race: Race, strike_every: u32, tower_percent: u32) -> Self {
        let row = RowOrder { race, weight: 0, is_upgraded: true, detour: 0, delay: 0, interval: 1 };
        let rows = [RowOrder { weight: 4, ..row }, row, row];
        let (rounds, routes) = (4, Routes::ByLot);
        let tower = |at: usize| TowerOrder { kind: PLAIN_TOWERS[at], route: None, third: 3 };
        Self {
            towers: std::array::from_fn(tower),
            first_towers: 5,
            more_towers: 1,
            builds_tall: false,
            forks: [2; TowerKind::COUNT],
            targeting: [Targeting::First; TowerKind::COUNT],
            stages: [Stage { rounds, tower_percent, strike_every, goblin_percent: 0, rows, routes };
                3],
            level_rounds: [1; LEVELS as usize - 1],
            cards: [1; Card::COUNT],
        }
    }

    /// `lot` is a random number for this round.
    pub fn follow(&self, game: &mut Match, seat: Seat, lot: usize) {
        let liking = |card: &Card| self.cards[card.index()];
        let best = game.offer().into_iter().flatten().max_by_key(liking);
        if let Some(card) = best.filter(|it| liking(it) > 0) {
            game.apply(seat, Command::TakeCard { card }).ok();
        }

        let (stage, round) = self.stage(game.round());
        let purse = game.player(seat).purse;
        let goal = (purse.cash + purse.offence + purse.defence) * stage.tower_percent / 100;
        while game.player(seat).purse.defence < goal && self.buy_tower(game, seat) {}

        let route = match stage.routes {
            Routes::Always(route) => route.index(),
            Routes::InTurn => game.round() as usize,
            Routes::ByLot => lot,
        };
        self.upgrade_races(game, seat, stage);
        let money = game.allowance(seat, Side::Offence);
        if round.is_multiple_of(stage.strike_every) {
            recruit(game, seat, &stage.rows, route, money);
        } else {
            let goblins = RowOrder { race: Race::Goblin, weight: 1, ..stage.rows[0] };
            recruit(game, seat, &[goblins], route, money * stage.goblin_percent / 100);
        }

        // A full army can leave money over, which the spend balance may then let into towers.
        while (matches!(game.player(seat).purse.shortfall(), Some((Side::Defence, _)))
            || game.army_room(seat) == 0 && self.has_spare_money(game, seat))
            && self.buy_tower(game, seat)
        {}
    }

    /// The stage that a round is in, and the round's number in it, from 1.
    fn stage(&self, mut round: u32) -> (&Stage, u32) {
        let [early @ .., last] = &self.stages;
        for stage in early {
            if round <= stage.rounds {
                return (stage, round);
            }
            round -= stage.rounds;
        }
        (last, round)
    }

    fn has_spare_money(&self, game: &Match, seat: Seat) -> bool {
        let price = self.next_tower(game, seat).and_then(|it| game.price(seat, &it));
        price.is_some_and(|(_, price)| price <= game.player(seat).purse.battle_allowance())
    }

    fn buy_tower(&self, game: &mut Match, seat: Seat) -> bool {
        let Some(command) = self.next_tower(game, seat) else { return false };
        let is_bought = game.apply(seat, command).is_ok();
        if let Command::Build { kind, cell } = command {
            game.apply(seat, Command::Target { cell, targeting: self.targeting[kind.index()] })
                .ok();
        }
        is_bought
    }

    fn next_tower(&self, game: &Match, seat: Seat) -> Option<Command> {
        let towers = game.field(seat).towers();
        let upgrades = towers.iter().enumerate().filter_map(|(index, tower)| {
            let gene = self.forks[tower.kind.index()] as usize;
            let fork = if gene < 2 { gene } else { index };
            let rank = if self.builds_tall { LEVELS - tower.level } else { tower.level };
            Some((rank, plain::open_upgrade(game, seat, tower.cell, fork)?))
        });
        let is_wide =
            towers.len() as u32 >= self.first_towers + self.more_towers * game.round() / 2;
        let upgrade = upgrades.filter(|_| is_wide).min_by_key(|(rank, _)| *rank);
        let order = self.towers[towers.len() % self.towers.len()];
        let worth = |route, percent: usize| {
            let double_if = |is_favoured: bool| 1 + usize::from(is_favoured);
            double_if(order.route == Some(route)) * double_if(order.third == percent as u32 / 34)
        };
        upgrade.map(|(_, command)| command).or_else(|| plain::build(game, seat, order.kind, worth))
    }

    fn upgrade_races(&self, game: &mut Match, seat: Seat, stage: &Stage) {
        for &RowOrder { race, .. } in stage.rows.iter().filter(|it| it.is_upgraded && it.weight > 0)
        {
            let is_due = |game: &Match| {
                let next =
                    self.level_rounds.get(usize::from(game.player(seat).race_level(race)) - 1);
                next.is_some_and(|&round| round <= game.round())
            };
            while is_due(game) && game.apply(seat, Command::UpgradeRace { race }).is_ok() {}
        }
    }
}

/// Shares out the money and the army's room by weight. Orcs stand in for a race that is not open yet.
fn recruit(game: &mut Match, seat: Seat, orders: &[RowOrder], route: usize, mut money: u32) {
    let mut weights: u32 = orders.iter().map(|order| order.weight).sum();
    for order in orders.iter().filter(|order| order.weight > 0) {
        let is_open = game.open_races(seat).any(|race| race == order.race);
        let race = if is_open { order.race } else { Race::Orc };
        let route = Route::ALL[(route + order.detour as usize) % Route::ALL.len()];
        let stats = game.recruit(seat, race, game.player(seat).race_level(race));
        let most = (money / stats.price).min(game.army_room(seat) / stats.size);
        let wanted = (most * order.weight).div_ceil(weights);
        weights -= order.weight;
        money -= wanted * stats.price;

        let row = game.player(seat).army.rows().len() as u8;
        for bought in (0..wanted).step_by(MAX_PURCHASE.into()) {
            let count = (wanted - bought).min(MAX_PURCHASE.into()) as u8;
            game.apply(seat, Command::Buy { race, count, route }).ok();
        }
        game.apply(seat, Command::TimeRow { row, delay: order.delay, interval: order.interval })
            .ok();
    }
}

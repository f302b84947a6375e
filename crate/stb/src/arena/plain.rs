//! A plain defence, and the simple scripts that are built on it.

use towers::{
    Cell, Command, LEVELS, Match, Race, Refusal, Route, Seat, Side, TowerKind, TowerKind::*,
};

/// The towers of a plain, sensible defence, in the order in which they are built.
pub const PLAIN_TOWERS: [TowerKind; 12] =
    [Arrow, Arrow, Cannon, Arrow, Flak, Frost, Sniper, Cannon, Arrow, Flak, Tesla, Sniper];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Script {
    /// Never buys anything.
    Idle,
    /// As many goblins as it may, every round, and a plain defence with the rest.
    Rush,
    /// As much plain defence as the spend balance allows, and orcs with the rest.
    Turtle,
    /// Saves for the top level of orcs before all else, and then sends all that it can.
    Climb,
    /// Keeps the plain defence that the starting money buys, and never adds to it.
    OneBuild,
    /// Does what the tutorial says, and no more.
    Newcomer,
}

impl Script {
    pub fn follow(self, game: &mut Match, seat: Seat) {
        match self {
            Self::Rush => {
                recruit(game, seat, Race::Goblin);
                fortify(game, seat);
            }
            Self::Turtle => {
                fortify(game, seat);
                recruit(game, seat, Race::Orc);
            }
            Self::Climb => {
                while game.apply(seat, Command::UpgradeRace { race: Race::Orc }).is_ok() {}
                if game.player(seat).race_level(Race::Orc) == LEVELS {
                    recruit(game, seat, Race::Orc);
                    fortify(game, seat);
                }
            }
            Self::Newcomer => follow_tutorial(game, seat),
            Self::OneBuild if game.round() == 1 => fortify(game, seat),
            Self::OneBuild | Self::Idle => {}
        }
    }
}

/// Meets the spend balance with plain towers if it can, and else as the game itself would.
pub fn get_ready(game: &mut Match, seat: Seat) -> anyhow::Result<()> {
    while matches!(game.player(seat).purse.shortfall(), Some((Side::Defence, _)))
        && buy_plain(game, seat)
    {}
    let steps = game.closing_steps(seat);
    Ok(steps.into_iter().try_for_each(|command| game.apply(seat, command))?)
}

/// The tutorial's first towers and goblins. After that: the first card, half of the cash on towers,
/// and the rest on one of the first three races, never upgraded, by the route with fewest towers.
fn follow_tutorial(game: &mut Match, seat: Seat) {
    if let Some([card, ..]) = game.offer() {
        game.apply(seat, Command::TakeCard { card }).ok();
    }
    if game.round() == 1 {
        for kind in [Cannon, Arrow, Tesla, Arrow] {
            build(game, seat, kind, |_, _| 1).and_then(|it| game.apply(seat, it).ok());
        }
    }
    let half = game.player(seat).purse.cash / 2;
    while game.round() > 1 && game.player(seat).purse.cash > half && buy_plain(game, seat) {}

    let guards = |route: &Route| {
        let road = || game.map().path(*route).cells().map(|cell| cell.centre());
        let towers = game.known_towers(seat.other()).iter();
        towers.filter(|it| road().any(|at| at.is_within(it.stats.range, it.cell.centre()))).count()
    };
    let route = Route::ALL.into_iter().min_by_key(guards).unwrap_or_default();
    send(game, seat, Race::ALL[(game.round() as usize - 1) % 3], route);
}

fn fortify(game: &mut Match, seat: Seat) {
    while buy_plain(game, seat) {}
}

/// Upgrades the race when that leaves half of the money, and sends it by the routes in turn.
fn recruit(game: &mut Match, seat: Seat, race: Race) {
    let upgrade = Command::UpgradeRace { race };
    let price = game.price(seat, &upgrade);
    if price.is_some_and(|(side, price)| price * 2 <= game.allowance(seat, side)) {
        game.apply(seat, upgrade).ok();
    }
    send(game, seat, race, Route::ALL[game.round() as usize % Route::ALL.len()]);
}

/// As many as it may.
fn send(game: &mut Match, seat: Seat, race: Race, route: Route) {
    while game.apply(seat, Command::Buy { race, count: game.max_amount(seat, race), route }).is_ok()
    {
    }
}

/// The next of the plain towers or, once all stand, an upgrade of the lowest. They take turns at
/// the forks. When none can be upgraded, the list starts over.
fn buy_plain(game: &mut Match, seat: Seat) -> bool {
    let towers = game.field(seat).towers();
    let lowest = towers.iter().enumerate().min_by_key(|(_, tower)| tower.level);
    let upgrade = lowest
        .filter(|_| towers.len() >= PLAIN_TOWERS.len())
        .and_then(|(index, tower)| open_upgrade(game, seat, tower.cell, index));
    let kind = PLAIN_TOWERS[towers.len() % PLAIN_TOWERS.len()];
    let command = upgrade.or_else(|| build(game, seat, kind, |_, _| 1));
    command.is_some_and(|command| game.apply(seat, command).is_ok())
}

/// The tower's next upgrade, if this round has one. An even `fork` takes the first of two.
pub fn open_upgrade(game: &Match, seat: Seat, cell: Cell, fork: usize) -> Option<Command> {
    let upgrades = game.upgrades(seat, cell);
    let upgrade = *upgrades.get(fork % upgrades.len().max(1))?;
    let is_locked = matches!(game.check(seat, &upgrade), Err(Refusal::Locked { .. }));
    (!is_locked).then_some(upgrade)
}

/// A tower on the free cell with most road in range. `worth` weighs a road cell by its route and
/// by the percentage of that route which lies behind it.
pub fn build(
    game: &Match,
    seat: Seat,
    kind: TowerKind,
    worth: impl Fn(Route, usize) -> usize,
) -> Option<Command> {
    let (map, range) = (game.map(), game.rules().tower(kind, 1).range);
    let mut roads = Vec::new();
    for route in Route::ALL {
        let cells = map.path(route).cells();
        let length = cells.len();
        roads.extend(
            cells.enumerate().map(|(at, it)| (it.centre(), worth(route, at * 100 / length))),
        );
    }
    let road_in_range = |cell: &Cell| -> usize {
        roads.iter().filter(|(at, _)| at.is_within(range, cell.centre())).map(|it| it.1).sum()
    };
    let is_free =
        |cell: &Cell| map.is_buildable(*cell) && game.field(seat).tower_at(*cell).is_none();
    Cell::all().filter(is_free).max_by_key(road_in_range).map(|cell| Command::Build { kind, cell })
}

//! The players of the arena, and how a match between two of them is played.

use std::fmt;

use towers::{
    Cell, Command, Computer, Difficulty, Habit, LEVELS, Match, Phase, Race, Route, Seat, Setup,
    Side, TowerKind,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    Computer(Difficulty, Habit),
    /// Never buys anything.
    Idle,
    /// As many goblins as the spend balance allows, every round, and a plain defence with the rest.
    Rush,
    /// As much plain defence as the spend balance allows, and orcs with the rest.
    Turtle,
    /// Saves for the top level of orcs before all else, and then sends all that it can.
    Climb,
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Computer(strength, Habit::Free) => write!(f, "{strength:?}"),
            Self::Computer(strength, Habit::OnlyTower(kind)) => {
                write!(f, "{strength:?}, only {kind:?}")
            }
            Self::Computer(strength, Habit::OnlyRace(race)) => {
                write!(f, "{strength:?}, only {race:?}")
            }
            Self::Computer(strength, Habit::NeverAttack) => write!(f, "{strength:?}, no attack"),
            scripted => write!(f, "{scripted:?}"),
        }
    }
}

/// What one seat paid for each kind of tower and each race, upgrades included.
#[derive(Clone, Copy, Default)]
pub struct Spending {
    pub towers: [u64; TowerKind::COUNT],
    pub races: [u64; Race::COUNT],
}

pub struct Played {
    pub game: Match,
    pub spending: [Spending; 2],
    /// The length of each round's longer battle, in ticks.
    pub battle_ticks: Vec<u32>,
}

/// Plays a match to its end. Each strategy comes with its own seed.
pub fn play(setup: Setup, players: [(Strategy, u64); 2]) -> anyhow::Result<Played> {
    let mut game = Match::new(setup)?;
    let mut computers = players.map(|(strategy, seed)| match strategy {
        Strategy::Computer(strength, habit) => {
            Some(Computer::new(strength, seed).with_habit(habit))
        }
        _ => None,
    });
    let mut spending = [Spending::default(); 2];
    let (mut events, mut battle_ticks) = (Vec::new(), Vec::new());
    while game.phase() != Phase::Over {
        for seat in Seat::ALL {
            if let Some(computer) = &mut computers[seat.index()] {
                for command in computer.think(&game, seat, u32::MAX).unwrap_or_default() {
                    game.apply(seat, command)?;
                }
            } else if !game.player(seat).ready {
                follow_script(&mut game, seat, players[seat.index()].0)?;
            }
            for row in game.player(seat).army.rows() {
                let price = game.rules().race(row.race, row.level).price * row.count;
                spending[seat.index()].races[row.race.index()] += u64::from(price);
            }
        }
        for seat in Seat::ALL {
            while !game.field(seat).is_done() {
                if let Some(command) =
                    computers[seat.index()].as_ref().and_then(|it| it.react(&game, seat))
                {
                    game.apply(seat, command)?;
                }
                game.tick(seat, &mut events);
                events.clear();
            }
        }
        battle_ticks.push(game.field(Seat::First).tick().max(game.field(Seat::Second).tick()));
        anyhow::ensure!(game.settle().is_some(), "a strategy did not get ready");
    }
    for seat in Seat::ALL {
        add_lasting_purchases(&game, seat, &mut spending[seat.index()]);
    }
    Ok(Played { game, spending, battle_ticks })
}

/// No strategy sells, so the towers left standing are all that were bought.
fn add_lasting_purchases(game: &Match, seat: Seat, spending: &mut Spending) {
    for tower in game.field(seat).towers() {
        spending.towers[tower.kind.index()] += u64::from(tower.spent);
    }
    for race in Race::ALL {
        for level in 2..=game.player(seat).race_level(race) {
            spending.races[race.index()] += u64::from(game.rules().race(race, level).upgrade_price);
        }
    }
}

fn follow_script(game: &mut Match, seat: Seat, strategy: Strategy) -> anyhow::Result<()> {
    let always = |_: &Match| true;
    let lacks_defence =
        |game: &Match| matches!(game.player(seat).purse.shortfall(), Some((Side::Defence, _)));
    match strategy {
        Strategy::Rush => {
            recruit(game, seat, Race::Goblin);
            fortify(game, seat, always);
        }
        Strategy::Turtle => {
            fortify(game, seat, always);
            recruit(game, seat, Race::Orc);
        }
        Strategy::Climb => {
            while game.apply(seat, Command::UpgradeRace { race: Race::Orc }).is_ok() {}
            if game.player(seat).race_level(Race::Orc) == LEVELS {
                recruit(game, seat, Race::Orc);
                fortify(game, seat, always);
            }
            fortify(game, seat, lacks_defence);
        }
        Strategy::Idle | Strategy::Computer(..) => {}
    }
    while lacks_defence(game) && game.apply(seat, Command::Remove { row: 0 }).is_ok() {}
    while game.apply(seat, Command::Ready).is_err() {
        game.apply(seat, Command::Undo)?;
    }
    Ok(())
}

fn fortify(game: &mut Match, seat: Seat, is_wanted: impl Fn(&Match) -> bool) {
    while is_wanted(game)
        && next_plain_purchase(game, seat).is_some_and(|command| game.apply(seat, command).is_ok())
    {
    }
}

/// Upgrades the race when that leaves half of the money, and sends the rest by the routes in turn.
fn recruit(game: &mut Match, seat: Seat, race: Race) {
    let upgrade = Command::UpgradeRace { race };
    if game
        .price(seat, &upgrade)
        .is_some_and(|(side, price)| price * 2 <= game.allowance(seat, side))
    {
        game.apply(seat, upgrade).ok();
    }
    let route = Route::ALL[game.round() as usize % Route::ALL.len()];
    while game.apply(seat, Command::Buy { race, count: game.max_amount(seat, race), route }).is_ok()
    {
    }
}

/// A plain, sensible defence: a fixed mix of towers where most road is near, then even upgrades.
fn next_plain_purchase(game: &Match, seat: Seat) -> Option<Command> {
    use TowerKind::*;
    const MIX: [TowerKind; 12] =
        [Arrow, Arrow, Cannon, Arrow, Flak, Frost, Sniper, Cannon, Arrow, Flak, Tesla, Sniper];
    let field = game.field(seat);
    let Some(&kind) = MIX.get(field.towers().len()) else {
        let lowest = field.towers().iter().min_by_key(|tower| tower.level)?;
        return Some(Command::Upgrade { cell: lowest.cell });
    };
    let range = game.rules().tower(kind, 1).range;
    let road_in_range = |cell: &Cell| {
        let roads = Route::ALL.into_iter().flat_map(|route| game.map().path(route).cells());
        roads.filter(|road| road.centre().is_within(range, cell.centre())).count()
    };
    let free =
        Cell::all().filter(|&cell| game.map().is_buildable(cell) && field.tower_at(cell).is_none());
    free.max_by_key(road_in_range).map(|cell| Command::Build { kind, cell })
}

//! The heaviest battle that the rules allow.

use towers::{
    Card, Cards, Cell, Command, Fork, Goal, LEVELS, MAX_PURCHASE, MAX_ROUNDS, Map, MapKind, Match,
    Mode, Placed, Race, Route, Scenario, Seat, Setting, Settings, Setup, Start, Targeting,
};

const ROUTE: Route = Route::new(0, 1);
/// The cards that add most work: more shots, more slowing and more healing.
const CARDS: [Card; 6] =
    [Card::Battery, Card::Grapeshot, Card::IceArrows, Card::Moat, Card::Martyrs, Card::Regrowth];

/// Both fields have a top-level tower on every free cell, and face `attackers` packed as tightly as
/// can be: armoured orcs, then the shamans who heal them.
///
/// The forks take turns, but a Blizzard stands in for the Slayer, which would thin out any army. The
/// attackers are as tough as in the last round that a match can have, and aiming at the strongest
/// spreads the damage, so that all are on the field at once.
pub fn battle(attackers: u32) -> anyhow::Result<Match> {
    let most = |setting: Setting| setting.range().max;
    let settings = Settings {
        money: most(Setting::Money),
        lives: most(Setting::Lives),
        spend_balance: most(Setting::SpendBalance),
        default_interval: Setting::DefaultInterval.range().min,
        ..Settings::default()
    };
    let map = long_map()?;
    let place = |(cell, fork): (Cell, Fork)| {
        let targeting = Targeting::Strongest;
        Placed { kind: fork.kind(), cell, level: LEVELS, fork: Some(fork), targeting }
    };
    let cells = Cell::all().filter(|&cell| map.is_buildable(cell));
    let forks =
        Fork::ALL.map(|fork| if fork == Fork::Slayer { Fork::Blizzard } else { fork }).into_iter();
    let start = Start {
        towers: cells.zip(forks.cycle()).map(place).collect(),
        race_levels: vec![(Race::Orc, LEVELS), (Race::Shaman, LEVELS)],
        cards: CARDS.into_iter().fold(Cards::NONE, Cards::with),
        ..Start::default()
    };
    let scenario = Scenario {
        starts: [start.clone(), start],
        skipped_rounds: MAX_ROUNDS - 1,
        ..Scenario::new(Goal::Win)
    };
    let setup =
        Setup { map: Some(map), scenario: Some(scenario), ..Setup::new(settings, Mode::Duel, 1) };
    let mut game = Match::new(setup)?;

    let count = (attackers / 10).min(MAX_PURCHASE.into()) as u8;
    let buy = |race| Command::Buy { race, count, route: ROUTE };
    let plan = [&[buy(Race::Orc); 8][..], &[buy(Race::Shaman); 2], &[Command::Ready]].concat();
    for seat in Seat::ALL {
        plan.iter().try_for_each(|&command| game.apply(seat, command))?;
    }
    Ok(game)
}

/// Snow, with its first entry moved so far back that 500 appear before the first of them gets in.
fn long_map() -> anyhow::Result<Map> {
    let mut plan = Map::built_in(MapKind::Snow).plan().clone();
    for route in &mut plan.routes[..2] {
        route.splice(..2, [Cell::new(0, 3), Cell::new(1, 3), Cell::new(1, 1)]);
    }
    Ok(Map::try_from(plan)?)
}

#[cfg(test)]
mod tests {
    use towers::MAX_ARMY;
    use towers::replay::{Against, Replay};

    use super::*;

    const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/heaviest.replay.txt");

    /// `WRITE_HEAVIEST=1 cargo test -p stb heaviest` writes the file.
    #[test]
    fn the_committed_replay_is_this_battle_and_has_the_whole_army_alive_at_once() {
        let mut game = battle(MAX_ARMY).unwrap();
        let mut most_alive = 0;
        while game.settle().is_none() {
            Seat::ALL.into_iter().for_each(|seat| game.tick(seat, &mut Vec::new()));
            most_alive = most_alive.max(game.field(Seat::First).attackers().len());
        }
        assert_eq!(most_alive, 500);

        let replay = Replay::new(&game, Seat::First, Against::Person);
        if std::env::var_os("WRITE_HEAVIEST").is_some() {
            std::fs::write(FILE, replay.to_file()).unwrap();
        }
        assert_eq!(Replay::read(&std::fs::read_to_string(FILE).unwrap()).unwrap(), replay);
    }
}

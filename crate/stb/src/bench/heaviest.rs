//! The heaviest battle that the settings allow.

use towers::{
    Cell, Command, LEVELS, MAX_PURCHASE, MapKind, Match, Mode, Race, Route, Seat, Setting,
    Settings, Setup, Targeting, TowerKind,
};

/// One tower in this many is a level 3 Frost, which is about all that the money allows.
const STRONG_EVERY: usize = 6;
/// One in this many is an Arrow, for its many shots. The rest are Frosts, for their many hits.
const ARROW_EVERY: usize = 2;

/// Both fields are full of towers and face `attackers` of the slowest and toughest race, packed
/// as tightly as can be on the longest route. Frost holds them there until all have appeared, and
/// aiming at the strongest spreads the damage, so that they last.
pub fn battle(attackers: u32) -> anyhow::Result<Match> {
    let most = |setting: Setting| setting.range().max;
    let settings = Settings {
        money: most(Setting::Money),
        lives: most(Setting::Lives),
        spend_balance: most(Setting::SpendBalance),
        default_interval: Setting::DefaultInterval.range().min,
        map: MapKind::Snow,
        ..Settings::default()
    };
    // The first rulebook, so that figures from different releases can be compared.
    let mut game = Match::new(Setup { rules: 1, ..Setup::new(settings, Mode::Duel, 1) })?;

    let mut plan = Vec::new();
    for (index, cell) in Cell::all().filter(|&cell| game.map().is_buildable(cell)).enumerate() {
        let kind = if index % ARROW_EVERY == 1 { TowerKind::Arrow } else { TowerKind::Frost };
        let targeting = Targeting::Strongest;
        plan.extend([Command::Build { kind, cell }, Command::Target { cell, targeting }]);
        if index % STRONG_EVERY == 0 {
            plan.extend([Command::Upgrade { cell }; 2]);
        }
    }
    let (race, route) = (Race::Golem, Route::new(0, 1));
    plan.extend((1..LEVELS).map(|_| Command::UpgradeRace { race }));
    let purchases = attackers / u32::from(MAX_PURCHASE);
    plan.extend((0..purchases).map(|_| Command::Buy { race, count: MAX_PURCHASE, route }));
    plan.push(Command::Ready);

    for seat in Seat::ALL {
        plan.iter().try_for_each(|&command| game.apply(seat, command))?;
    }
    Ok(game)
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

//! Saves as text. The files in `samples` must open in every later release.

use codec::ReadError;
use proptest::prelude::*;
use towers::replay::{Against, Replay};
use towers::{Computer, Difficulty, Match, Mode, Phase, Seat, Settings, Setup};

use super::faults::play;
use super::world::*;
use crate::{Duel, DuelStage};

const SAVES: [&str; 2] = [
    include_str!("../../samples/v1-host.save.txt"),
    include_str!("../../samples/v1-guest.save.txt"),
];

/// The same duel, saved again in version 2.
const SAVES_V2: [&str; 2] = [
    include_str!("../../samples/v2-host.save.txt"),
    include_str!("../../samples/v2-guest.save.txt"),
];

#[test]
fn stored_saves_of_a_battle_can_still_be_played_to_the_end() {
    [SAVES, SAVES_V2].into_iter().for_each(play_to_the_end);
}

fn play_to_the_end(saves: [&str; 2]) {
    let mut world = World::new(rich(), 1);
    for side in BOTH {
        world.phones[side].storage = Some(saves[side].into());
        world.restart(side);
        assert_eq!((world.game(side).round(), world.game(side).phase()), (3, Phase::Battle));
    }
    world.connect();
    play_until(&mut world, |world| {
        world.stages().iter().all(|it| matches!(it, DuelStage::Over(_)))
    });
    world.settle_down();
    world.assert_agreement();
}

#[test]
fn a_replay_is_not_taken_for_a_save() {
    let world = World::playing(rich());
    let replay = Replay::new(world.game(HOST), Seat::First, Against::Person);
    assert_eq!(Duel::restore(&replay.to_text()).err(), Some(ReadError::NotRecognised));
    assert_eq!(Replay::read(SAVES[HOST]), Err(ReadError::NotRecognised));
}

proptest! {
    #![proptest_config(super::seeded(256))]

    #[test]
    fn a_save_with_a_character_changed_or_its_end_cut_off_is_refused(
        place: prop::sample::Index,
        character in "[A-Za-z0-9_=. -]",
    ) {
        let save = SAVES[HOST].trim();
        let place = place.index(save.len());
        prop_assume!(!save[place..=place].eq_ignore_ascii_case(&character));
        let changed = [&save[..place], &character, &save[place + 1..]].concat();
        prop_assert!(Duel::restore(&changed).is_err());
        prop_assert!(Duel::restore(&save[..place]).is_err());
    }
}

fn play_until(world: &mut World, is_reached: impl Fn(&World) -> bool) {
    world.until(|world| {
        BOTH.into_iter().for_each(|side| play(world, side, 100));
        is_reached(world)
    });
}

fn unfinished_solo_game() -> Match {
    let setup = Setup::new(Settings::default(), Mode::Solo(Difficulty::Easy), 1);
    let (mut game, seat) = (Match::new(setup).unwrap(), Seat::First);
    let mut computer = Computer::new(Difficulty::Normal, 1);
    while (game.round(), game.field(seat).tick()) != (3, 100) {
        for command in computer.think(&game, seat, u32::MAX).into_iter().flatten() {
            game.apply(seat, command).unwrap();
        }
        game.tick(seat, &mut Vec::new());
        game.settle();
    }
    game
}

/// Also makes the samples of a new version, when `SAMPLES` gives the start of their paths.
#[test]
fn what_is_written_today_reads_back() {
    let keep = |name: &str, text: &str| {
        if let Ok(prefix) = std::env::var("SAMPLES") {
            std::fs::write(format!("{prefix}-{name}.txt"), text.trim().to_owned() + "\n").unwrap();
        }
    };
    let mut world = World::playing(Settings::default());
    play_until(&mut world, |world| {
        BOTH.map(|side| world.game(side)).iter().all(|game| {
            game.round() == 3 && Seat::ALL.iter().all(|&seat| game.field(seat).tick() > 0)
        })
    });
    for (side, name) in [(HOST, "host.save"), (GUEST, "guest.save")] {
        let save = world.duel(side).save();
        assert_eq!(Duel::restore(&save).unwrap().save(), save);
        // The first sample saved again, so that its match is under a released rulebook.
        keep(name, &Duel::restore(SAVES[side]).unwrap().save());
    }
    play_until(&mut world, |world| world.game(HOST).phase() == Phase::Over);
    for (game, against, name) in [
        (world.game(HOST), Against::Person, "duel.replay"),
        (&unfinished_solo_game(), Against::Waves, "solo-unfinished.replay"),
    ] {
        let file = Replay::new(game, Seat::First, against).to_file();
        assert_eq!(Replay::read(&file).unwrap().play().unwrap().record(), game.record());
        keep(name, &file);
    }
}

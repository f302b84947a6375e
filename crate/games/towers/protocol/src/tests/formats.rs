//! Saves and replays as text. The files in `samples` must open in every later release.

use proptest::prelude::*;
use towers::{Command, Computer, Difficulty, Match, Mode, Phase, Seat, Settings, Setup};

use super::faults::play;
use super::world::*;
use crate::replay::{Against, Replay};
use crate::{Duel, MAX_TEXT, ReadError, Stage};

const FINISHED: &str = include_str!("../../samples/v1-duel.replay.txt");
const UNFINISHED: &str = include_str!("../../samples/v1-solo-unfinished.replay.txt");
const SAVES: [&str; 2] = [
    include_str!("../../samples/v1-host.save.txt"),
    include_str!("../../samples/v1-guest.save.txt"),
];

fn sample() -> Replay {
    Replay::read(FINISHED).unwrap()
}

#[test]
fn stored_replays_still_lead_to_their_recorded_states() {
    assert_eq!(sample().against, Against::Person);
    assert_eq!(sample().play().unwrap().phase(), Phase::Over);
    let solo = Replay::read(UNFINISHED).unwrap().play().unwrap();
    assert_eq!((solo.round(), solo.field(Seat::First).tick()), (3, 100));
}

#[test]
fn stored_saves_of_a_battle_can_still_be_played_to_the_end() {
    let mut world = World::new(rich(), 1);
    for side in BOTH {
        world.phones[side].storage = Some(SAVES[side].into());
        world.restart(side);
        assert_eq!((world.game(side).round(), world.game(side).phase()), (3, Phase::Battle));
    }
    world.link();
    play_until(&mut world, |world| world.stages().iter().all(|it| matches!(it, Stage::Over(_))));
    world.settle_down();
    world.assert_agreement();
}

#[test]
fn a_replay_reads_the_same_however_it_was_saved_or_pasted() {
    let (line, file) = (sample().to_text(), sample().to_file());
    let forms = [
        format!("#{line}"),
        line.replace("replay=", ""),
        line.replace("replay=", "REPLAY="),
        format!("Look at this! <https://games.example/1.0/stb/#{line}> Next time I win."),
        format!("https://games.example/#{line}and no space"),
        format!("\u{feff}{}", file.replace('\n', "\r\n")),
        format!("Säästetty 1.2. replay = hyvä\n\n{}\n\n", file.replace('\n', " \n\n\t")),
        file.replace('\n', "\n> "),
    ];
    for form in forms {
        assert_eq!(Replay::read(&form), Ok(sample()), "{form}");
    }
}

#[test]
fn a_text_that_cannot_be_read_says_why() {
    let line = sample().to_text();
    let mut changed = line.clone().into_bytes();
    changed[40] = if changed[40] == b'A' { b'B' } else { b'A' };
    let cases = [
        (String::new(), ReadError::NotRecognised),
        ("1. Buy towers. 2. Win.".into(), ReadError::NotRecognised),
        (SAVES[HOST].into(), ReadError::NotRecognised),
        (line.replace("=1.", "=2."), ReadError::Newer),
        (crate::Format { marker: "replay=", version: 1 }.write(&[9_u8; 9]), ReadError::Newer),
        (line[..line.len() - 1].into(), ReadError::CutShort),
        (String::from_utf8(changed).unwrap(), ReadError::Damaged),
        (format!("{line}\n{UNFINISHED}"), ReadError::Several),
        (" ".repeat(MAX_TEXT) + &line, ReadError::TooLarge),
    ];
    for (text, error) in cases {
        assert_eq!(Replay::read(&text), Err(error));
    }
    assert_eq!(Duel::restore(&line).err(), Some(ReadError::NotRecognised));
}

#[test]
fn a_replay_that_was_doctored_does_not_play() {
    let refusal = |change: fn(&mut Replay)| {
        let mut replay = sample();
        change(&mut replay);
        Replay::read(&replay.to_text()).unwrap().play().err()
    };
    let inconsistent = Some(ReadError::Inconsistent);
    assert_eq!(refusal(|replay| replay.hash ^= 1), inconsistent);
    assert_eq!(refusal(|replay| replay.against = Against::Waves), inconsistent);
    assert_eq!(refusal(|replay| replay.record.setup.settings.money += 1), inconsistent);
    assert_eq!(refusal(|it| it.record.rounds[0].turns[0].plan[0] = Command::Quake), inconsistent);
    assert_eq!(refusal(|replay| replay.record.setup.rules = u16::MAX), Some(ReadError::Newer));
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
        keep(name, &save);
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

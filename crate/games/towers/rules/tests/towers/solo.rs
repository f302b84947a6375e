//! The single-player game.

use towers::{Race::*, TowerKind::*, *};

use crate::scene::*;

fn solo(settings: Settings, difficulty: Difficulty, seed: u64) -> Match {
    Match::new(Setup { rules: 1, ..Setup::new(settings, Mode::Solo(difficulty), seed) }).unwrap()
}

/// Plays with money enough to win, and gives every wave.
fn all_waves(difficulty: Difficulty, seed: u64) -> (Match, Vec<Vec<Row>>) {
    let mut game = solo(Settings { round_limit: 1, ..rich() }, difficulty, seed);
    let (mut computer, mut waves) = ([Computer::new(Difficulty::Normal, 0)], Vec::new());
    while game.phase() != Phase::Over {
        waves.push(game.wave().unwrap().rows().to_vec());
        computer_round(&mut game, &mut computer);
    }
    (game, waves)
}

fn health(wave: &[Row]) -> u32 {
    wave.iter().map(|row| row.count * race(row.race, row.level).health).sum()
}

#[test]
fn there_is_no_offence_and_so_no_spend_balance() {
    let mut game = solo(Settings { money: 100, ..Settings::default() }, Difficulty::Easy, 1);
    assert_eq!(game.apply(DEFENDER, buy(Goblin, 1, LEFT)), Err(Refusal::NoOffence));
    assert_eq!(game.apply(DEFENDER, Command::UpgradeRace { race: Orc }), Err(Refusal::NoOffence));
    give(&mut game, DEFENDER, &[build(Arrow, HAIRPIN), Command::Ready, build(Arrow, GATEPOST)]);
    assert_eq!((game.phase(), purse(&game, DEFENDER).cash), (Phase::Battle, 0));
}

#[test]
fn the_wave_that_comes_is_the_one_previewed() {
    let mut game = solo(rich(), Difficulty::Normal, 5);
    let preview = game.wave().unwrap().rows()[0];
    give(&mut game, DEFENDER, &[Command::Ready]);
    assert_eq!(game.field(DEFENDER).attackers_left(), preview.count);
    step(&mut game);
    assert_eq!(
        (attackers(&game)[0].race, attackers(&game)[0].route),
        (preview.race, preview.route)
    );
}

#[test]
fn waves_grow_alike_in_every_game_while_their_routes_are_drawn() {
    let [(_, one), (_, other)] = [1, 2].map(|seed| all_waves(Difficulty::Easy, seed));
    let unrouted = |waves: &[Vec<Row>]| {
        waves.concat().iter().map(|&row| Row { route: LEFT, ..row }).collect::<Vec<_>>()
    };
    assert_eq!(unrouted(&one), unrouted(&other));
    assert_ne!(one, other);
    assert!(one.iter().any(|wave| wave[0].route != one[0][0].route));
}

#[test]
fn waves_grow_with_round_and_difficulty_and_surviving_them_all_wins() {
    let mut easier = Vec::new();
    for difficulty in Difficulty::ALL {
        let (game, waves) = all_waves(difficulty, 1);
        assert_eq!(waves.len() as u32, first_rules().solo_rounds(difficulty));
        assert_eq!(
            game.outcome(),
            Some(Outcome { winner: Some(DEFENDER), ending: Ending::Survived })
        );
        let health: Vec<u32> = waves.iter().map(|wave| health(wave)).collect();
        assert!(health.is_sorted(), "{health:?}");
        assert!(easier.len() < health.len() && easier.iter().zip(&health).all(|(a, b)| a < b));
        easier = health;
    }
}

#[test]
fn a_player_who_builds_nothing_loses() {
    let mut game = solo(Settings::default(), Difficulty::Easy, 1);
    while game.phase() != Phase::Over {
        give(&mut game, DEFENDER, &[Command::Ready]);
        finish_round(&mut game);
    }
    assert_eq!(
        game.outcome(),
        Some(Outcome { winner: Some(ATTACKER), ending: Ending::OutOfLives })
    );
}

#[test]
fn the_hard_waves_can_be_beaten_on_every_map_with_the_default_settings() {
    for &map in first_rules().maps() {
        let wins = |seed| {
            let mut game = solo(Settings { map, ..Settings::default() }, Difficulty::Hard, seed);
            let mut computer = [Computer::new(Difficulty::Hard, seed)];
            while game.phase() != Phase::Over {
                computer_round(&mut game, &mut computer);
            }
            game.outcome().unwrap().winner == Some(DEFENDER)
        };
        assert!((0..6).any(wins), "{map:?}");
    }
}

//! Playing on after a solo game's last wave.

use super::*;
use towers::replay::{Against, Replay};

/// Rich enough to fill the field, and so to meet the largest waves that anyone can.
fn fortify(game: &mut Match) {
    let kinds = [TowerKind::Tesla, TowerKind::Cannon, TowerKind::Flak, TowerKind::Sniper];
    for (cell, kind) in Cell::all().zip(kinds.into_iter().cycle()) {
        _ = game.apply(DEFENDER, Command::Build { kind, cell });
        for upgrade in game.upgrades(DEFENDER, cell) {
            _ = game.apply(DEFENDER, upgrade);
        }
    }
}

fn play_on(game: &mut Match) {
    while game.outcome().is_none() {
        fortify(game);
        game.apply(DEFENDER, Command::Ready).unwrap();
        finish_round(game);
    }
}

fn won(difficulty: Difficulty) -> Match {
    let settings = Settings { lives: 99, money: 50_000, round_income: 1000, ..Settings::default() };
    let mut game = Match::new(setup(settings, Mode::Solo(difficulty), 1)).unwrap();
    play_on(&mut game);
    game
}

fn replayed(game: &Match) -> Match {
    Replay::read(&Replay::new(game, DEFENDER, Against::Waves).to_text()).unwrap().play().unwrap()
}

#[test]
fn going_on_pays_the_income_and_survives_a_save() {
    let mut game = won(Difficulty::Easy);
    let cash = game.player(DEFENDER).purse.cash;
    assert!(replayed(&game).can_go_on());
    game.go_on();
    assert_eq!((game.round(), game.player(DEFENDER).purse.cash), (11, cash + 1000));
    assert_eq!(replayed(&game).phase(), Phase::Planning);

    game.concede(DEFENDER, Concession::Resigned);
    assert_eq!(replayed(&game).outcome().unwrap().winner, Some(DEFENDER));
    assert!(!game.can_go_on());
}

#[test]
fn the_richest_defence_falls_in_the_end_and_keeps_its_win() {
    let mut game = won(Difficulty::Hard);
    game.go_on();
    play_on(&mut game);
    assert!(game.round() > 21 && game.player(DEFENDER).lives == 0, "wave {}", game.round());
    assert_eq!(game.outcome().unwrap().winner, Some(DEFENDER));
    assert!(!game.can_go_on());
}

#[test]
fn a_lost_game_cannot_go_on() {
    let mut game = Match::new(setup(Settings::default(), Mode::Solo(Difficulty::Hard), 1)).unwrap();
    while game.outcome().is_none() {
        game.apply(DEFENDER, Command::Ready).unwrap();
        finish_round(&mut game);
    }
    let mut record = game.record();
    record.rounds.push(RoundRecord::default());
    assert!(matches!(Match::replay(&record), Err(ReplayError::BadRound { .. })));
}

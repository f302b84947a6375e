//! Saving a match as its commands, and refusing records that the rules could not have made.

use towers::{Race::*, TowerKind::*, *};

use crate::scene::*;

/// A settled round with a command in battle, and half of the next round's plan.
fn sample() -> Match {
    let mut game = battle(&[build(Arrow, HAIRPIN)], &[buy(Orc, 6, LEFT)]);
    run_ticks(&mut game, 40);
    give(&mut game, DEFENDER, &[Command::Quake]);
    finish_round(&mut game);
    give(&mut game, ATTACKER, &[buy(Bat, 1, LEFT), buy(Wolf, 1, LEFT), Command::Undo]);
    game
}

fn replay_changed(change: impl Fn(&mut Vec<RoundRecord>)) -> Option<ReplayError> {
    let mut record = sample().record();
    change(&mut record.rounds);
    Match::replay(&record).err()
}

#[test]
fn a_record_stamps_battle_commands_and_drops_undone_steps() {
    let rounds = sample().record().rounds;
    assert_eq!(rounds[0].turns[0].battle, [Stamped { tick: 40, command: Command::Quake }]);
    assert_eq!(rounds[1].turns[1].plan, [buy(Bat, 1, LEFT)]);
    assert_eq!((rounds[0].settled, rounds[1].settled), (true, false));
}

#[test]
fn a_concession_is_recorded() {
    let mut game = sample();
    game.concede(DEFENDER, Concession::Forfeited);
    assert_eq!(Match::replay(&game.record()).unwrap().outcome(), game.outcome());
}

#[test]
fn a_viewer_starts_at_a_battle_and_follows_it_tick_by_tick() {
    let (game, mut events) = (sample(), Vec::new());
    let record = game.record();
    let mut viewed = Match::replay_to(&record, 1).unwrap();
    assert_eq!((viewed.phase(), viewed.field(DEFENDER).tick()), (Phase::Battle, 0));
    while viewed.follow(DEFENDER, &record.rounds[0].turns[0], &mut events).unwrap() {}
    assert_eq!(viewed.settle(), Some(game.history()[0]));
    for round in [0, 3] {
        assert_eq!(Match::replay_to(&record, round).err(), Some(ReplayError::BadRound { round }));
    }
}

#[test]
fn a_record_with_an_illegal_command_names_round_seat_and_reason() {
    let error =
        replay_changed(|rounds| rounds[1].turns[0].plan.push(build(Arrow, HAIRPIN))).unwrap();
    assert_eq!(
        error,
        ReplayError::Refused { round: 2, seat: DEFENDER, refusal: Refusal::Occupied }
    );
    assert_eq!(
        error.to_string(),
        "in round 2, a command of player 1 is refused: a tower stands there already"
    );
}

#[test]
fn ticks_that_do_not_fit_the_battle_are_refused() {
    let error = Some(ReplayError::BadTicks { round: 1, seat: DEFENDER });
    assert_eq!(replay_changed(|rounds| rounds[0].turns[0].ticks = u32::MAX), error);
    assert_eq!(replay_changed(|rounds| rounds[0].turns[0].ticks = 39), error);
    let backwards = Stamped { tick: 10, command: build(Arrow, GATEPOST) };
    assert_eq!(replay_changed(|rounds| rounds[0].turns[0].battle.push(backwards)), error);
}

#[test]
fn rounds_that_do_not_follow_are_refused() {
    let error = |round| Some(ReplayError::BadRound { round });
    assert_eq!(replay_changed(|rounds| rounds[0].settled = false), error(2));
    assert_eq!(replay_changed(|rounds| rounds[1].settled = true), error(2));
    assert_eq!(replay_changed(|rounds| rounds[0].turns[0].ticks -= 1), error(1));
    assert_eq!(replay_changed(|rounds| rounds[1].turns[1].plan.push(Command::Undo)), error(2));
    assert_eq!(replay_changed(|rounds| rounds[0].turns[1].plan.push(Command::Quake)), error(1));
}

#[test]
fn the_largest_round_is_a_few_kilobytes_and_can_still_be_sent() {
    let mut game = duel(rich());
    give(&mut game, DEFENDER, &[build(Arrow, HAIRPIN), buy(Orc, 1, LEFT)]);
    let longest = time(0, MAX_DELAY, MAX_INTERVAL);
    give(&mut game, DEFENDER, &[longest; MAX_PLAN_COMMANDS - 2]);
    assert_eq!(game.apply(DEFENDER, longest), Err(Refusal::TooManyCommands));
    start(&mut game, &[Command::Undo, longest], &[buy(Orc, 1, LEFT)]);

    let aim = Command::Target { cell: HAIRPIN, targeting: Targeting::Last };
    give(&mut game, DEFENDER, &[aim; MAX_BATTLE_COMMANDS]);
    assert_eq!(game.apply(DEFENDER, aim), Err(Refusal::TooManyCommands));
    assert!(postcard::to_allocvec(&game.record()).unwrap().len() < 6500);
}

#[test]
fn the_hash_tells_apart_matches_that_differ_in_little() {
    let mut hashes = Vec::new();
    for (cell, route, ticks) in
        [(HAIRPIN, LEFT, 50), (GATEPOST, LEFT, 50), (HAIRPIN, RIGHT, 50), (HAIRPIN, LEFT, 51)]
    {
        let mut game = battle(&[build(Arrow, cell)], &[buy(Orc, 2, route)]);
        run_ticks(&mut game, ticks);
        assert!(!hashes.contains(&game.hash()));
        hashes.push(game.hash());
    }
}

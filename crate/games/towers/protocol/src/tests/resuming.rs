//! Coming back from a save.

use towers::{Command, Refusal, Seat};

use super::rounds::finished_match;
use super::world::*;
use crate::{Duel, DuelStage, Failure, Opponent, Output};

#[test]
fn a_half_made_plan_survives_with_its_undo() {
    let mut world = World::playing(rich());
    world.shop(HOST, 5);
    world.step();
    let before = world.game(HOST).hash();
    world.restart(HOST);
    assert_eq!(world.game(HOST).hash(), before);
    world.command(HOST, Command::Undo);
    assert_eq!(world.game(HOST).player(Seat::First).army.size(), 0);
    assert_eq!(world.game(HOST).field(Seat::First).towers().len(), 1);
}

#[test]
fn a_commitment_is_saved_before_it_is_sent_and_cannot_be_taken_back() {
    let mut world = World::playing(rich());
    world.shop(HOST, 5);
    world.command(HOST, Command::Ready);
    let now = world.now;
    let outputs = world.duel(HOST).clone().poll(now);
    assert!(matches!(outputs[..], [Output::Save(_), Output::Send(_)]));

    world.poll(HOST, 1);
    world.restart(HOST);
    assert_eq!(world.duel(HOST).command(Command::Undo), Err(Refusal::AlreadyReady));
    world.connect();
    world.command(GUEST, Command::Ready);
    world.settle_down();
    world.finish_battle();
    world.assert_agreement();
}

#[test]
fn a_battle_carries_on_from_the_tick_reached_even_with_no_link() {
    let mut world = World::in_battle();
    world.disconnect();
    world.tick(HOST, 50);
    world.settle_down();
    world.restart(HOST);
    assert_eq!(world.game(HOST).field(Seat::First).tick(), 50);
}

#[test]
fn a_battle_is_saved_twice_a_second_and_an_idle_match_never() {
    let mut world = World::in_battle();
    world.settle_down();
    let mut duel = world.duel(HOST).clone();
    let mut saves = |ticks: bool, frames: std::ops::Range<u64>| {
        let outputs = frames.flat_map(|frame| {
            _ = ticks && duel.tick(&mut Vec::new());
            duel.poll(world.now + frame * 20)
        });
        outputs.filter(|output| matches!(output, Output::Save(_))).count()
    };
    assert_eq!(saves(false, 0..100), 0);
    assert_eq!(saves(true, 100..200), 4);
}

#[test]
fn both_may_reload_at_once_and_meet_by_the_same_secret() {
    let mut world = World::in_battle();
    let secret = world.duel(HOST).rendezvous();
    world.tick(GUEST, 20);
    world.command(GUEST, Command::Quake);
    world.step();
    for side in BOTH {
        world.restart(side);
        assert_eq!(world.duel(side).rendezvous(), secret);
    }
    world.connect();
    world.finish_battle();
    world.assert_agreement();
    assert_eq!(world.game(HOST).player(Seat::Second).quakes_left, rich().quake_uses - 1);
}

#[test]
fn the_summary_and_a_wish_for_a_rematch_survive() {
    let mut world = finished_match();
    world.duel(GUEST).rematch();
    world.settle_down();
    BOTH.into_iter().for_each(|side| world.restart(side));
    world.connect();
    world.settle_down();
    assert!(world.duel(HOST).in_summary());
    assert_eq!(world.duel(HOST).opponent(), Opponent::WantsRematch);
    world.duel(HOST).rematch();
    world.settle_down();
    assert_eq!(world.stages(), [DuelStage::Playing; 2]);
}

#[test]
fn a_link_that_keeps_coming_up_does_no_harm() {
    let mut world = World::in_battle();
    for _ in 0..50 {
        world.connect();
        world.tick(HOST, 1);
        world.step();
    }
    world.finish_battle();
    world.assert_agreement();
}

#[test]
fn a_tab_with_an_old_save_stops_without_harming_the_match_or_the_newer_save() {
    let mut world = World::playing(rich());
    let old_tab = Duel::restore(world.phones[HOST].storage.as_ref().unwrap()).unwrap();
    world.plan_both();
    world.settle_down();
    let newer = world.phones[HOST].storage.clone();

    world.phones[HOST].duel = old_tab;
    world.connect();
    world.wait(5_000);
    assert_eq!(world.stages(), [DuelStage::Failed(Failure::StaleSave), DuelStage::Playing]);
    assert_eq!(world.phones[HOST].storage, newer);

    world.restart(HOST);
    world.connect();
    world.finish_battle();
    world.assert_agreement();
}

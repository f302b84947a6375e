//! Two honest players on a good link.

use towers::{Command, Concession, Ending, Outcome, Phase, Refusal, Seat, Settings};

use super::world::*;
use crate::wire::encode;
use crate::{DuelStage, Emote, Notice, Opponent};

fn resignation(winner: Option<Seat>) -> DuelStage {
    DuelStage::Over(Outcome { winner, ending: Ending::Conceded(Concession::Resigned) })
}

/// The only round has been played, and the host has won it.
pub fn finished_match() -> World {
    let mut world = World::playing(Settings { round_limit: 1, ..rich() });
    world.plan_both();
    world.finish_battle();
    world
}

#[test]
fn a_plan_does_not_leave_the_phone_until_both_are_ready() {
    let mut world = World::playing(rich());
    world.shop(HOST, 5);
    world.command(HOST, Command::Ready);
    let plan = encode(&world.game(HOST).plan(Seat::First));
    let has_left = |world: &World| {
        world.packets(HOST).iter().any(|(_, plain)| plain.windows(plan.len()).any(|it| it == plan))
    };
    world.wait(30_000);
    assert!(!has_left(&world));
    assert_eq!(world.game(GUEST).plan(Seat::First), []);
    assert_eq!(world.duel(HOST).command(Command::Undo), Err(Refusal::AlreadyReady));

    world.command(GUEST, Command::Ready);
    world.settle_down();
    assert!(has_left(&world));
    assert_eq!(world.game(GUEST).player(Seat::First).army.size(), 5);
}

#[test]
fn the_opponents_doings_are_shown_through_a_round() {
    let mut world = World::playing(rich());
    let seen = |world: &mut World| {
        world.settle_down();
        world.duel(GUEST).opponent()
    };
    assert_eq!(seen(&mut world), Opponent::Planning);
    world.command(HOST, Command::Ready);
    assert_eq!(seen(&mut world), Opponent::Ready);
    world.shop(GUEST, 3);
    world.command(GUEST, Command::Ready);
    assert_eq!(seen(&mut world), Opponent::InBattle);
    world.skip(HOST);
    assert_eq!(seen(&mut world), Opponent::InSummary);
    assert!(world.duel(HOST).in_summary());
    world.duel(HOST).next_round();
    assert!(!world.duel(HOST).in_summary());
    assert_eq!(seen(&mut world), Opponent::Planning);
}

#[test]
fn a_round_with_no_armies_settles_by_itself() {
    let mut world = World::playing(rich());
    BOTH.into_iter().for_each(|side| world.command(side, Command::Ready));
    world.settle_down();
    assert_eq!(world.game(HOST).round(), 2);
    world.assert_agreement();
}

#[test]
fn the_opponents_field_can_be_watched_only_as_far_as_they_have_played() {
    let mut world = World::in_battle();
    assert!(!world.duel(GUEST).tick_opponent(&mut Vec::new()));
    world.tick(HOST, 40);
    world.settle_down();
    assert_eq!(world.duel(GUEST).opponent_backlog(), 40);

    let mut events = Vec::new();
    while world.duel(GUEST).tick_opponent(&mut events) {}
    assert_eq!(world.game(GUEST).field(Seat::First).tick(), 40);
    assert!(!events.is_empty());
}

#[test]
fn both_may_build_and_quake_at_their_own_speeds_and_still_agree() {
    let mut world = World::in_battle();
    for turn in 0..10 {
        for (side, speed) in [(HOST, 3), (GUEST, 6)] {
            world.tick(side, speed);
            world.command(side, if turn == 1 { Command::Quake } else { world.a_tower(side) });
            world.duel(side).tick_opponent(&mut Vec::new());
        }
        world.step();
    }
    world.finish_battle();
    world.assert_agreement();
    let turns = &world.game(HOST).record().rounds[0].turns;
    assert_eq!(turns.each_ref().map(|turn| turn.battle.len()), [10, 10]);
}

#[test]
fn one_may_send_the_next_army_while_the_other_still_watches_the_last() {
    let mut world = World::in_battle();
    world.tick(GUEST, u16::MAX.into());
    world.settle_down();
    world.skip(HOST);
    world.command(HOST, Command::Ready);
    world.settle_down();
    assert_eq!(world.game(GUEST).phase(), Phase::Battle);

    world.skip(GUEST);
    world.command(GUEST, Command::Ready);
    world.settle_down();
    assert_eq!(world.game(HOST).round(), 3);
    world.assert_agreement();
}

#[test]
fn a_rematch_needs_both_and_has_a_new_seed() {
    let mut world = finished_match();
    let outcome = Outcome { winner: Some(Seat::First), ending: Ending::RoundLimit };
    let seed = world.game(HOST).setup().seed;
    world.duel(GUEST).rematch();
    world.settle_down();
    assert_eq!(world.stages(), [DuelStage::Over(outcome); 2]);
    assert!(world.duel(GUEST).wants_rematch());
    assert_eq!(world.duel(HOST).opponent(), Opponent::WantsRematch);

    world.duel(HOST).rematch();
    world.settle_down();
    assert_eq!(world.stages(), [DuelStage::Playing; 2]);
    assert_eq!(world.duel(HOST).opponent(), Opponent::Planning);
    assert_ne!(world.game(HOST).setup().seed, seed);
    world.plan_both();
    world.finish_battle();
    world.assert_agreement();
}

#[test]
fn resigning_loses_at_once_on_both_phones() {
    let mut world = World::in_battle();
    world.tick(GUEST, 10);
    world.command(GUEST, Command::Quake);
    world.duel(HOST).resign();
    world.settle_down();
    assert_eq!(world.stages(), [resignation(Some(Seat::Second)); 2]);
    assert_eq!(world.duel(GUEST).command(Command::Quake), Err(Refusal::MatchOver));
}

#[test]
fn two_resignations_that_cross_are_a_draw() {
    let mut world = World::in_battle();
    BOTH.into_iter().for_each(|side| world.duel(side).resign());
    world.settle_down();
    assert_eq!(world.stages(), [resignation(None); 2]);
}

#[test]
fn resigning_before_seeing_the_end_counts_even_if_the_other_has_seen_it() {
    let mut world = World::playing(Settings { round_limit: 1, ..rich() });
    world.plan_both();
    world.tick(HOST, u16::MAX.into());
    world.settle_down();
    world.skip(GUEST);
    assert_eq!(world.game(GUEST).outcome().unwrap().winner, Some(Seat::First));
    world.duel(HOST).resign();
    world.settle_down();
    assert_eq!(world.stages(), [resignation(Some(Seat::Second)); 2]);
}

#[test]
fn leaving_after_the_last_battle_is_not_resigning_for_one_who_still_watches_it() {
    let mut world = World::playing(Settings { round_limit: 1, ..rich() });
    world.plan_both();
    world.tick(GUEST, u16::MAX.into());
    world.settle_down();
    world.skip(HOST);
    world.duel(HOST).leave();
    world.settle_down();
    assert!(world.duel(HOST).is_delivered());
    assert_eq!(world.duel(GUEST).opponent(), Opponent::Left);
    world.skip(GUEST);
    world.assert_agreement();
    assert_eq!(world.game(GUEST).outcome().unwrap().ending, Ending::RoundLimit);
}

#[test]
fn leaving_as_a_rematch_begins_does_not_leave_the_other_waiting() {
    let mut world = finished_match();
    world.duel(GUEST).rematch();
    world.settle_down();
    world.duel(HOST).rematch();
    world.duel(HOST).leave();
    world.settle_down();
    assert_eq!(world.stages()[GUEST], resignation(Some(Seat::Second)));
}

#[test]
fn emotes_are_limited_to_one_in_three_seconds() {
    let mut world = World::playing(rich());
    assert!(world.duel(HOST).emote(Emote::Hello));
    world.wait(2_900);
    assert!(!world.duel(HOST).emote(Emote::OhNo));
    world.step();
    assert!(world.duel(HOST).emote(Emote::WellPlayed));
    world.settle_down();
    assert_eq!(world.phones[GUEST].notices, [Emote::Hello, Emote::WellPlayed].map(Notice::Emote));
}

//! A player who goes away, and claiming the win for it.

use towers::{Concession, Ending, Outcome, Seat};

use super::world::*;
use crate::{CLAIM_AFTER, Claim, DuelStage, Opponent};

fn forfeit(winner: Option<Seat>) -> DuelStage {
    DuelStage::Over(Outcome { winner, ending: Ending::Conceded(Concession::Forfeited) })
}

#[test]
fn a_silent_opponent_is_away_even_if_the_link_says_nothing() {
    let mut world = World::playing(rich());
    world.wait(300_000);
    assert_eq!(world.duel(HOST).opponent(), Opponent::Planning);
    world.phones[GUEST].is_frozen = true;
    world.wait(10_000);
    assert!(matches!(world.duel(HOST).opponent(), Opponent::Away(10_000..)));
    world.phones[GUEST].is_frozen = false;
    world.settle_down();
    assert_eq!(world.duel(HOST).opponent(), Opponent::Planning);
}

#[test]
fn the_win_can_be_claimed_after_two_minutes_and_no_sooner() {
    let mut world = World::in_battle();
    world.disconnect();
    world.wait(CLAIM_AFTER - 3_000);
    world.duel(HOST).claim();
    assert_eq!(world.stages()[HOST], DuelStage::Playing);
    world.wait(3_000);
    assert!(world.duel(HOST).can_claim());
    world.duel(HOST).claim();
    assert_eq!(world.stages()[HOST], forfeit(Some(Seat::First)));
}

#[test]
fn one_who_waits_instead_can_play_on_an_hour_later() {
    let mut world = World::in_battle();
    world.disconnect();
    world.wait(3_600_000);
    world.connect();
    world.finish_battle();
    assert!(!world.duel(HOST).can_claim());
    world.assert_agreement();
}

#[test]
fn the_absent_player_learns_of_the_claim_however_it_comes_back() {
    let wake = |_: &mut World| {};
    let relink = |world: &mut World| {
        world.disconnect();
        world.connect();
    };
    let reload = |world: &mut World| {
        world.restart(GUEST);
        world.connect();
    };
    let ways: [fn(&mut World); 3] = [wake, relink, reload];
    for come_back in ways {
        let mut world = World::in_battle();
        world.phones[GUEST].is_frozen = true;
        world.wait(CLAIM_AFTER + 3_000);
        world.duel(HOST).claim();
        world.phones[GUEST].is_frozen = false;
        come_back(&mut world);
        world.wait(3_000);
        assert_eq!(world.stages(), [forfeit(Some(Seat::First)); 2]);
    }
}

#[test]
fn a_phone_cannot_claim_for_the_time_it_slept() {
    let mut world = World::in_battle();
    world.phones[HOST].is_frozen = true;
    world.disconnect();
    world.wait(10 * CLAIM_AFTER);
    world.phones[HOST].is_frozen = false;
    world.step();
    assert!(!world.duel(HOST).can_claim());
    assert!(world.duel(GUEST).can_claim());
}

#[test]
fn when_both_claim_for_the_same_outage_neither_wins() {
    let mut world = World::in_battle();
    world.disconnect();
    world.wait(CLAIM_AFTER);
    BOTH.into_iter().for_each(|side| world.duel(side).claim());
    world.connect();
    world.settle_down();
    assert_eq!(world.stages(), [forfeit(None); 2]);
}

#[test]
fn a_clock_that_is_set_back_stops_nothing() {
    let mut world = World::new(rich(), 1);
    world.now = 1_000_000;
    world.start();
    let mut duel = world.duel(HOST).clone();
    let beats = (0..100).filter(|step| !duel.poll(step * STEP).is_empty()).count();
    assert!(beats >= 4, "{beats}");
}

#[test]
fn whoever_comes_back_late_cannot_claim_what_the_other_may_have_claimed() {
    for reloads in [false, true] {
        let mut world = World::in_battle();
        world.phones[GUEST].is_frozen = true;
        world.disconnect();
        world.wait(CLAIM_AFTER);
        world.duel(HOST).claim();
        world.duel(HOST).leave();
        if reloads {
            world.restart(GUEST);
        }
        world.phones[GUEST].is_frozen = false;
        world.wait(5 * CLAIM_AFTER);
        assert_eq!(world.duel(GUEST).claim_status(), Claim::WasAway);
        world.connect();
        world.wait(3_000);
        assert_eq!(world.stages(), [forfeit(Some(Seat::First)); 2]);
    }
}

#[test]
fn a_wait_outlasts_a_killed_tab_and_ends_with_a_sign_of_life() {
    let mut world = World::in_battle();
    world.disconnect();
    world.wait(CLAIM_AFTER - 15_000);
    world.restart(HOST);
    world.wait(25_000);
    assert!(world.duel(HOST).can_claim());
    world.connect();
    world.wait(3_000);
    world.restart(HOST);
    world.step();
    assert!(!world.duel(HOST).can_claim());
}

#[test]
fn a_phone_that_has_lost_its_server_cannot_claim_but_one_that_had_none_can() {
    for had_server in [true, false] {
        let mut world = World::in_battle();
        world.phones[HOST].circumstances.lacks_server = !had_server;
        world.wait(5_000);
        world.disconnect();
        world.phones[HOST].circumstances.lacks_server = true;
        world.wait(2 * CLAIM_AFTER);
        let expected = if had_server { Claim::Offline } else { Claim::In(0) };
        assert_eq!(world.duel(HOST).claim_status(), expected);
    }
}

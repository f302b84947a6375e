//! The three days for a move, and endings that go by mail.

use signal::mail::Reply;
use towers::Seat;

use super::post::*;
use super::world::*;
use crate::message::{Message, Stop};
use crate::{CLAIM_AFTER, Claim, DuelStage, Failure, Fault, MOVE_LIMIT, Notice, Pace};

fn waiting_for_the_guest() -> World {
    let mut world = World::apart(rich());
    world.send_army(HOST);
    world
}

#[test]
fn the_win_can_be_claimed_after_three_days_and_reaches_the_absent_player() {
    let mut world = waiting_for_the_guest();
    world.now += MOVE_LIMIT - HOUR;
    world.open(HOST);
    assert_eq!(world.duel(HOST).claim_status(), Claim::In(HOUR));
    world.now += HOUR;
    world.step();
    assert_eq!(world.duel(HOST).claim_status(), Claim::Offline);
    world.sync(HOST);
    world.duel(HOST).claim();
    world.duel(HOST).leave();
    world.flush_mail(HOST);

    world.now += 9 * DAY;
    world.open(GUEST);
    assert_eq!(world.winners(), [Some(Seat::First); 2]);
    world.assert_agreement();
    world.open(HOST);
    assert!(!world.duel(HOST).owes_result());
}

#[test]
fn neither_two_minutes_nor_the_phones_clock_nor_ones_own_move_gives_a_claim() {
    let mut world = waiting_for_the_guest();
    world.wait(2 * CLAIM_AFTER);
    world.sync(HOST);
    let (now, mut duel) = (world.now, world.duel(HOST).clone());
    duel.observe(crate::Circumstances { date: 30 * DAY, ..Default::default() }, now);
    assert!(!duel.can_claim());
    world.now += 2 * MOVE_LIMIT;
    world.open(GUEST);
    assert!(!world.duel(GUEST).can_claim());
}

#[test]
fn a_late_move_that_arrives_before_the_claim_stands() {
    let mut world = waiting_for_the_guest();
    world.now += 2 * MOVE_LIMIT;
    world.visit(GUEST);
    world.open(HOST);
    assert!(!world.duel(HOST).can_claim());
}

#[test]
fn the_three_days_start_again_when_the_server_has_lost_the_move() {
    let mut world = waiting_for_the_guest();
    world.server.mailboxes.clear();
    world.now += 2 * MOVE_LIMIT;
    world.open(HOST);
    assert_eq!(world.duel(HOST).claim_status(), Claim::In(MOVE_LIMIT));
}

#[test]
fn a_claim_that_comes_too_soon_is_caught_by_mail_or_live() {
    for is_live in [false, true] {
        let mut world = waiting_for_the_guest();
        world.now += DAY;
        let position = world.duel(HOST).position();
        world.duel(HOST).connection().send(Message::Stop(Stop::Claim, position));
        if is_live {
            world.connect();
            world.settle_down();
        } else {
            BOTH.into_iter().for_each(|side| world.open(side));
        }
        assert_eq!(world.stages()[GUEST], DuelStage::Failed(Failure::Caught(Fault::FalseClaim)));
    }
}

#[test]
fn a_fair_claim_may_come_live() {
    let mut world = waiting_for_the_guest();
    world.now += MOVE_LIMIT;
    world.open(HOST);
    world.duel(HOST).claim();
    world.connect();
    world.settle_down();
    assert_eq!(world.winners(), [Some(Seat::First); 2]);
}

#[test]
fn a_move_from_a_later_version_asks_for_an_update_and_gives_no_claim() {
    let mut world = waiting_for_the_guest();
    world.visit(GUEST);
    world.now += 2 * MOVE_LIMIT;
    let request = world.request(HOST).unwrap();
    let mut answer = world.ask(&request);
    let Ok(Reply::Mail(mail)) = &mut answer else { panic!() };
    mail.letters[0].body[1] += 1;
    world.answer(HOST, &answer);
    assert_eq!(world.phones[HOST].notices, [Notice::UpdateThisPhone]);
    assert!(!world.duel(HOST).can_claim());
}

#[test]
fn of_two_resignations_the_first_to_reach_the_server_counts() {
    for (first, winner) in [(HOST, Seat::Second), (GUEST, Seat::First)] {
        let mut world = World::apart(rich());
        BOTH.into_iter().for_each(|side| world.duel(side).leave());
        [first, 1 - first].repeat(3).into_iter().for_each(|side| world.open(side));
        assert_eq!(world.winners(), [Some(winner); 2]);
        world.assert_agreement();
        assert!(world.phones.iter().all(|phone| !phone.duel.owes_result()));
    }
}

#[test]
fn they_are_a_draw_if_the_server_tells_each_phone_another_order() {
    let mut world = World::apart(rich());
    BOTH.into_iter().for_each(|side| world.duel(side).resign());
    let requests = BOTH.map(|side| world.request(side).unwrap());
    for (first, second) in [(HOST, GUEST), (GUEST, HOST)] {
        world.server.mailboxes.clear();
        world.ask(&requests[first]).unwrap();
        let answer = world.ask(&requests[second]);
        world.answer(second, &answer);
    }
    assert_eq!(world.winners(), [Some(Seat::First), Some(Seat::Second)]);
    BOTH.repeat(2).into_iter().for_each(|side| world.open(side));
    assert_eq!(world.winners(), [None; 2]);
    world.assert_agreement();
}

#[test]
fn a_live_match_with_a_mailbox_tells_a_claim_to_a_player_who_is_never_met_again() {
    let mut world = World::playing(rich());
    BOTH.into_iter().for_each(|side| world.duel(side).share_mailbox());
    world.settle_down();
    assert_eq!(world.duel(GUEST).pace(), Pace::Live);
    world.phones[GUEST].is_frozen = true;
    world.disconnect();
    world.wait(CLAIM_AFTER);
    world.duel(HOST).claim();
    world.flush_mail(HOST);
    world.open(GUEST);
    assert_eq!(world.winners(), [Some(Seat::First); 2]);
}

#[test]
fn a_live_invitation_gives_no_claim_before_the_two_have_met() {
    let mut world = World::invited(rich(), Pace::Live, 1);
    world.duel(GUEST).accept();
    world.open(GUEST);
    world.wait(2 * CLAIM_AFTER);
    assert!(world.stages()[GUEST] == DuelStage::Playing && !world.duel(GUEST).can_claim());
}

#[test]
fn a_player_who_has_left_gets_no_push_message() {
    for (has_left, pushed) in [(false, &["push 0"][..]), (true, &[])] {
        let mut world = World::apart(rich());
        world.duel(HOST).resign();
        if has_left {
            world.duel(HOST).leave();
        }
        world.flush_mail(HOST);
        world.server.pushed.clear();
        world.open(GUEST);
        world.duel(GUEST).rematch();
        world.flush_mail(GUEST);
        assert_eq!(world.server.pushed, pushed);
    }
}

//! Invitations that wait, and rounds between two phones that are never open together.

use signal::mail::{INVITATION_MILLIS, Reply, Request, Sealed};
use towers::{Command, Phase, Seat, Settings};

use super::post::*;
use super::world::*;
use crate::cipher::Cipher;
use crate::message::{Message, Move};
use crate::secret::Purpose;
use crate::wire::encode;
use crate::{Duel, DuelStage, Failure, Fault, MOVE_LIMIT, Notice, Pace, Summary, Turn};

fn invited() -> World {
    World::invited(rich(), Pace::AnyTime, 1)
}

fn sealed_in(request: Option<Request>) -> Vec<Sealed> {
    let Some(Request::Sync { post, .. }) = request else { panic!("{request:?}") };
    post.sealed
}

#[test]
fn a_guest_accepts_and_plans_the_first_round_with_the_host_away() {
    let mut world = invited();
    world.now += 6 * DAY;
    assert_eq!(world.stages(), [DuelStage::Waiting, DuelStage::Invited(rich())]);
    assert_eq!(world.duel(GUEST).rival().unwrap().persona.nickname(), "Host");
    assert!(world.request(GUEST).is_none() && world.phones[GUEST].storage.is_none());

    world.duel(GUEST).accept();
    world.flush_mail(GUEST);
    world.send_army(GUEST);
    assert_eq!(world.duel(GUEST).turn(), Turn::Theirs);
    assert_eq!(world.server.pushed, ["push 0"]);

    world.open(HOST);
    assert_eq!(world.game(HOST).setup(), world.game(GUEST).setup());
    assert_eq!(world.game(HOST).plan(Seat::Second), []);
    world.send_army(HOST);
    assert_eq!(world.game(HOST).phase(), Phase::Battle);
}

#[test]
fn a_round_takes_one_visit_from_each() {
    let mut world = World::invited(
        Settings { round_limit: 6, lives: 99, ..Settings::default() },
        Pace::AnyTime,
        1,
    );
    world.duel(GUEST).accept();
    world.visit(GUEST);
    for round in 1..=3 {
        for side in BOTH {
            world.now += 2 * DAY;
            world.visit(side);
        }
        assert!(world.game(GUEST).history().len() >= round);
    }
    while world.stages().contains(&DuelStage::Playing) {
        BOTH.into_iter().for_each(|side| world.visit(side));
    }
    world.assert_agreement();
    assert!(world.sent.iter().all(Vec::is_empty));
}

#[test]
fn only_the_first_to_accept_gets_the_seat() {
    let mut world = invited();
    let mut other = world.look().unwrap();
    other.accept();
    world.ask(&other.sync(None).unwrap().request).unwrap();
    world.duel(GUEST).accept();
    world.flush_mail(GUEST);
    assert_eq!(world.stages()[GUEST], DuelStage::Failed(Failure::SeatTaken));
}

#[test]
fn an_invitation_ends_when_it_is_withdrawn_or_a_week_old() {
    let mut world = invited();
    world.duel(HOST).leave();
    assert!(world.duel(HOST).owes_result());
    world.open(HOST);
    assert!(!world.duel(HOST).owes_result());
    world.duel(GUEST).accept();
    world.open(GUEST);
    assert_eq!(world.stages()[GUEST], DuelStage::Failed(Failure::HostLeft));

    let mut world = invited();
    assert_eq!(world.duel(HOST).summary().due, Some(INVITATION_MILLIS));
    world.now += INVITATION_MILLIS;
    world.duel(GUEST).accept();
    BOTH.into_iter().for_each(|side| world.open(side));
    assert_eq!(world.stages(), [DuelStage::Waiting, DuelStage::Failed(Failure::Expired)]);
    assert!(world.phones[HOST].duel.summary().is_overdue(world.now));
}

#[test]
fn an_acceptance_that_the_server_forgot_until_the_week_was_over_still_counts() {
    let mut world = invited();
    let backup = world.server.mailboxes.clone();
    world.duel(GUEST).accept();
    world.open(GUEST);
    world.server.mailboxes = backup;
    world.now += INVITATION_MILLIS;
    [HOST, GUEST, HOST].into_iter().for_each(|side| world.open(side));
    assert_eq!(world.stages(), [DuelStage::Playing; 2]);
}

#[test]
fn withdrawing_what_has_been_accepted_is_resigning() {
    let mut world = invited();
    world.duel(GUEST).accept();
    world.open(GUEST);
    world.duel(HOST).leave();
    BOTH.into_iter().for_each(|side| world.open(side));
    assert_eq!(world.winners(), [Some(Seat::Second); 2]);
}

#[test]
fn an_offer_that_is_damaged_or_from_a_later_version_is_refused() {
    let mut world = invited();
    let Some(Request::Sync { key, offer, .. }) = world.request(HOST) else { panic!() };
    let read = |offer: &[u8]| Duel::invited(key.code(), offer, 0, [1; 32]).err();
    assert_eq!(read(&offer), None);
    assert_eq!(read(&[&[0, 3], &offer[2..]].concat()), Some(Failure::UpdateThisPhone));
    for length in 0..offer.len() {
        assert_eq!(read(&offer[..length]), Some(Failure::Caught(Fault::Garbled)));
    }
}

#[test]
fn the_server_holds_no_plan_that_it_can_read() {
    let mut world = World::apart(rich());
    world.send_army(HOST);
    let plan = encode(&world.game(HOST).plan(Seat::First));
    let stored = world.server.mailboxes.values().next().unwrap().encode();
    assert!(!stored.windows(plan.len()).any(|window| window == plan));
}

#[test]
fn nothing_is_sealed_or_posted_while_both_are_present_and_play_goes_on_apart() {
    let mut world = World::apart(rich());
    assert_eq!(world.duel(HOST).rendezvous(), world.duel(GUEST).rendezvous());
    world.connect();
    world.settle_down();
    world.shop(HOST, 2);
    world.command(HOST, Command::Ready);
    world.settle_down();
    assert!(!world.duel(HOST).wants_sync());
    assert_eq!(sealed_in(world.request(HOST)), []);

    world.disconnect();
    world.flush_mail(HOST);
    world.open(GUEST);
    world.send_army(GUEST);
    assert_eq!(world.game(GUEST).phase(), Phase::Battle);
    world.connect();
    world.settle_down();
    world.finish_battle();
    world.assert_agreement();
    assert_eq!(world.game(HOST).round(), 2);
}

#[test]
fn a_dummy_that_is_sealed_to_see_the_others_plan_is_caught_even_if_play_goes_on_live() {
    for is_live in [false, true] {
        let mut world = World::apart(rich());
        world.send_army(HOST);
        let key = world.duel(GUEST).connection().key.unwrap();
        let dummy = Message::Move(Move::Reveal { salt: [0; 32], plan: vec![Command::Ready] });
        let body =
            Cipher::new(&key, Purpose::Sealed, Seat::Second).encrypt(&encode(&(1u32, dummy)));
        let mut request = world.request(GUEST).unwrap();
        let Request::Sync { post, .. } = &mut request else { panic!() };
        post.sealed = vec![Sealed { slot: 1, body }];
        assert!(matches!(world.ask(&request), Ok(Reply::Mail(mail)) if mail.sealed.len() == 1));

        if is_live {
            world.connect();
            world.settle_down();
        } else {
            world.sync(GUEST);
        }
        world.send_army(GUEST);
        world.settle_down();
        BOTH.into_iter().for_each(|side| world.open(side));
        let fault = Fault::BrokenCommitment;
        let expected = [Failure::Caught(fault), Failure::Accused(fault)];
        assert_eq!(world.stages(), expected.map(DuelStage::Failed));
    }
}

#[test]
fn a_changed_letter_is_not_read_and_holds_up_nothing_once_it_comes_whole() {
    let mut world = World::apart(rich());
    world.send_army(HOST);
    let request = world.request(GUEST).unwrap();
    let mut answer = world.ask(&request);
    let Ok(Reply::Mail(mail)) = &mut answer else { panic!() };
    *mail.letters[0].body.last_mut().unwrap() ^= 1;
    world.answer(GUEST, &answer);
    assert_eq!(world.phones[GUEST].notices, [Notice::Unreadable]);
    world.send_army(GUEST);
    assert_eq!(world.game(GUEST).phase(), Phase::Battle);
}

#[test]
fn a_lost_mailbox_is_filled_again_by_each_phone() {
    let mut world = World::apart(rich());
    world.send_army(HOST);
    world.server.mailboxes.clear();
    world.open(GUEST);
    world.send_army(GUEST);
    world.server.mailboxes.clear();
    [HOST, GUEST, HOST].into_iter().for_each(|side| world.open(side));
    assert_eq!(BOTH.map(|side| world.game(side).phase()), [Phase::Battle; 2]);
}

#[test]
fn an_old_save_stops_when_the_server_remembers_more() {
    let mut world = World::apart(rich());
    let backup = world.phones[HOST].storage.clone();
    world.send_army(HOST);
    world.phones[HOST].storage = backup;
    world.restart(HOST);
    world.sync(HOST);
    assert_eq!(world.stages()[HOST], DuelStage::Failed(Failure::StaleSave));
}

#[test]
fn a_rematch_takes_no_extra_visit() {
    let mut world = World::apart(rich());
    world.duel(HOST).resign();
    world.duel(HOST).rematch();
    BOTH.into_iter().for_each(|side| world.open(side));
    world.duel(GUEST).rematch();
    world.flush_mail(GUEST);
    world.send_army(GUEST);
    world.open(HOST);
    world.send_army(HOST);
    assert_eq!(world.game(HOST).phase(), Phase::Battle);
}

#[test]
fn a_save_says_whose_move_it_is_and_until_when_on_the_phones_own_clock() {
    let mut world = World::apart(rich());
    world.now += DAY;
    world.send_army(HOST);
    world.now += HOUR;
    world.open(GUEST);
    for (side, turn) in [(HOST, Turn::Theirs), (GUEST, Turn::Yours)] {
        let summary = Summary::read(world.phones[side].storage.as_ref().unwrap()).unwrap();
        assert_eq!((summary.turn, summary.round, summary.due), (turn, 1, Some(DAY + MOVE_LIMIT)));
        assert_eq!(summary, world.duel(side).summary());
    }
    let old = Summary::read(include_str!("../../samples/v1-host.save.txt")).unwrap();
    assert_eq!((old.round, old.pace, old.mailbox), (3, Pace::Live, None));
}

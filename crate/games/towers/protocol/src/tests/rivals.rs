//! Nicknames, crests, long-term keys, and rematches on other maps.

use std::collections::HashSet;

use towers::MapKind::{self, Coast, Desert, Meadow};

use super::post::*;
use super::world::*;
use crate::cipher::public_key;
use crate::message::Message;
use crate::rival::Introduction;
use crate::{Crest, DuelStage, Failure, Fault, Opponent, Persona, Rival};

const SECRETS: [[u8; 32]; 2] = [[11; 32], [22; 32]];
const NAMES: [&str; 2] = ["Host", "Väinö"];

fn introduce(world: &mut World) {
    for side in BOTH {
        world.duel(side).introduce(&persona(NAMES[side]), &SECRETS[side]);
    }
}

fn assert_both_known(world: &mut World) {
    for side in BOTH {
        world.restart(side);
        let expected =
            Rival { persona: persona(NAMES[1 - side]), key: Some(public_key(&SECRETS[1 - side])) };
        assert_eq!(world.duel(side).rival(), Some(&expected));
    }
}

#[test]
fn a_live_guest_sees_who_invites_and_is_named_only_on_accepting() {
    let mut world = World::new(rich(), 1);
    for _ in 0..20 {
        introduce(&mut world);
        world.step();
    }
    assert!(world.duel(GUEST).rival().is_some() && world.duel(HOST).rival().is_none());
    world.start();
    introduce(&mut world);
    world.settle_down();
    assert_both_known(&mut world);
}

#[test]
fn the_same_keys_are_proved_by_mail_and_an_offer_alone_proves_none() {
    let mut world = World::apart(rich());
    assert_eq!(world.duel(GUEST).rival().unwrap().key, None);
    introduce(&mut world);
    [HOST, GUEST, HOST].into_iter().for_each(|side| world.open(side));
    assert_both_known(&mut world);
}

#[test]
fn an_introduction_from_another_duel_is_refused() {
    let mut elsewhere = World::new(rich(), 2);
    elsewhere.start();
    let connection = elsewhere.duel(GUEST).connection();
    let (peer, us) = (connection.peer.unwrap(), connection.identity());
    let recorded = Introduction::new(&persona("Guest"), &SECRETS[GUEST], &peer, (&us.key, us.seat));

    let mut world = World::playing(rich());
    world.duel(GUEST).connection().send(Message::Introduce(recorded.unwrap()));
    world.settle_down();
    assert_eq!(world.stages()[HOST], DuelStage::Failed(Failure::Caught(Fault::Illegal)));
    assert_eq!(world.duel(HOST).rival(), None);
}

#[test]
fn neighbouring_seeds_make_up_many_names_and_every_crest() {
    let all: Vec<_> = (0..2000).map(Persona::made_up).collect();
    let names: HashSet<_> = all.iter().map(Persona::nickname).collect();
    let crests: HashSet<_> = all.iter().map(|it| (it.crest.rows, it.crest.colour)).collect();
    assert!(names.len() > 350, "{}", names.len());
    assert_eq!(crests.len(), Crest::EMBLEMS.len() * usize::from(Crest::COLOURS));
}

/// Runs the test once live and once by mail, after a resignation. It gets a way to deliver all.
fn after_a_resignation(test: fn(&mut World, fn(&mut World))) {
    let live: fn(&mut World) = |world| world.settle_down();
    let by_mail: fn(&mut World) =
        |world| [HOST, GUEST, HOST, GUEST].into_iter().for_each(|side| world.open(side));
    for (mut world, deliver) in [(World::playing(rich()), live), (World::apart(rich()), by_mail)] {
        world.duel(GUEST).resign();
        deliver(&mut world);
        test(&mut world, deliver);
    }
}

#[track_caller]
fn assert_is_asked(world: &mut World, side: usize, map: MapKind) {
    let duel = world.duel(side);
    assert!(matches!(duel.stage(), DuelStage::Over(_)) && !duel.wants_rematch());
    assert_eq!((duel.is_rematch_offered(), duel.rematch_map()), (true, Some(map)));
    assert!(world.duel(1 - side).wants_rematch());
    assert_ne!(world.duel(1 - side).opponent(), Opponent::WantsRematch);
}

#[track_caller]
fn assert_playing_on(world: &World, map: MapKind) {
    assert_eq!(world.stages(), [DuelStage::Playing; 2]);
    assert_eq!(world.game(HOST).settings().map, map);
    assert_eq!(world.game(HOST).setup(), world.game(GUEST).setup());
}

#[test]
fn a_rematch_on_another_map_is_seen_before_it_is_agreed_and_can_be_countered() {
    after_a_resignation(|world, deliver| {
        for (side, map) in [(HOST, Coast), (GUEST, Desert), (HOST, Meadow), (GUEST, Coast)] {
            world.duel(side).rematch_on(map);
            deliver(world);
            assert_is_asked(world, 1 - side, map);
        }
        world.duel(HOST).rematch();
        deliver(world);
        assert_playing_on(world, Coast);
    });
}

#[test]
fn of_crossed_requests_for_two_maps_the_hosts_stands_and_the_guest_is_asked_again() {
    after_a_resignation(|world, deliver| {
        world.duel(HOST).rematch_on(Desert);
        world.duel(GUEST).rematch();
        deliver(world);
        assert_is_asked(world, GUEST, Desert);
        world.duel(GUEST).rematch();
        deliver(world);
        assert_playing_on(world, Desert);
    });
}

#[test]
fn crossed_requests_for_one_map_agree() {
    after_a_resignation(|world, deliver| {
        BOTH.into_iter().for_each(|side| world.duel(side).rematch_on(Desert));
        deliver(world);
        assert_playing_on(world, Desert);
    });
}

#[test]
fn a_peer_cannot_change_the_map_after_asking() {
    let mut world = World::playing(rich());
    world.duel(GUEST).resign();
    world.duel(GUEST).rematch();
    let again = Message::Rematch { commitment: Default::default(), map: Coast, is_reply: true };
    world.duel(GUEST).connection().send(again);
    world.settle_down();
    assert_eq!(world.stages()[HOST], DuelStage::Failed(Failure::Caught(Fault::OutOfTurn)));
}

//! Nicknames, crests and long-term keys.

use std::collections::HashSet;

use super::post::*;
use super::world::*;
use crate::cipher::public_key;
use crate::message::Message;
use crate::rival::Introduction;
use crate::{Crest, DuelStage, Failure, Fault, Persona, Rival};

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

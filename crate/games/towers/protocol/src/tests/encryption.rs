//! What someone who listens on the transport can learn and do.

use std::collections::BTreeMap;

use towers::{Command, Seat};

use super::world::*;
use crate::wire::{Body, Packet, Segment};
use crate::wire::{Hello, MAX_PACKET, MAX_SEGMENT, VERSION, encode, encrypt};
use crate::{Duel, DuelStage, Notice};

#[test]
fn no_key_setting_or_plan_crosses_in_the_clear() {
    let mut world = World::in_battle();
    let key = world.duel(HOST).connection().key.unwrap();
    let plan = encode(&world.game(HOST).plan(Seat::First));
    let heard = world.sent.concat().concat();
    for secret in [&key[..], &encode(&rich()), &plan] {
        assert!(!heard.windows(secret.len()).any(|window| window == secret));
    }
}

#[test]
fn a_listener_who_repeats_the_handshake_does_not_get_the_key() {
    let mut world = World::playing(rich());
    let key = world.duel(HOST).connection().key;
    for (mut listener, from) in [(Duel::guest([9; 32]), HOST), (Duel::host(rich(), [9; 32]), GUEST)]
    {
        listener.connected(0);
        world.sent[from].iter().for_each(|bytes| listener.receive(bytes, 0));
        assert_ne!(listener.connection().key, key);
        assert_eq!(listener.stage(), DuelStage::Waiting);
    }
}

#[test]
fn a_public_key_that_would_give_a_known_secret_gets_no_seat() {
    let mut world = World::new(rich(), 1);
    world.duel(HOST).receive(&Hello::Knock([0; 32]).encode(VERSION), 0);
    assert_eq!(world.duel(HOST).connection().key, None);
    world.start();
    assert_eq!(world.phones[HOST].notices, [Notice::Unreadable]);
}

#[test]
fn no_nonce_serves_two_plaintexts_through_restored_backups() {
    let mut world = World::playing(rich());
    let backups = world.phones.each_ref().map(|phone| phone.storage.clone());
    for attackers in 1..5 {
        for side in BOTH {
            world.phones[side].storage.clone_from(&backups[side]);
            world.restart(side);
        }
        world.shop(HOST, attackers);
        world.command(HOST, Command::Ready);
        world.connect();
        world.wait(5_000);
    }
    let mut by_nonce = BTreeMap::new();
    for packet in world.sent[HOST].iter().filter(|bytes| Hello::split(bytes).is_none()) {
        assert_eq!(*by_nonce.entry(&packet[1..13]).or_insert(packet), packet);
    }
    assert!(by_nonce.len() > 5);
}

#[test]
fn the_longest_packet_fits_every_transport() {
    let (count, data) = (u32::MAX.into(), vec![0; MAX_SEGMENT]);
    let body = Body::Segment(Segment { ack: count, base: count, skip: 600, data });
    let packet = Packet { asks: true, serial: u32::MAX, echo: u32::MAX, body };
    assert!(encrypt(&encode(&packet), &[0; 32], Seat::First).len() <= MAX_PACKET);
}

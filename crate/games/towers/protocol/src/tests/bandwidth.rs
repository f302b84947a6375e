//! What a match costs on the link. Run with `--nocapture` to see the figures.

use towers::{Command, MAX_DELAY, MAX_PLAN_COMMANDS, Phase, Seat, Settings};

use super::faults::play;
use super::world::*;
use crate::message::{Message, Move};
use crate::wire::{Body, MAX_PACKET, Packet, Segment, decode};
use crate::{DuelStage, Opponent};

/// The part of the stream that a decrypted packet carried.
fn data(bytes: &[u8]) -> Vec<u8> {
    match postcard::from_bytes(bytes) {
        Ok(Packet { body: Body::Segment(Segment { data, .. }), .. }) => data,
        _ => Vec::new(),
    }
}

fn is_heartbeat_or_mark(bytes: &[u8]) -> bool {
    let data = data(bytes);
    data.is_empty()
        || matches!(decode(&data[2.min(data.len())..]), Some(Message::Move(Move::Progress(_))))
}

#[test]
fn a_round_costs_less_than_a_kilobyte_each_way() {
    let mut world = World::playing(Settings::default());
    let mut costs = Vec::new();
    while world.stages() == [DuelStage::Playing; 2] {
        let round = world.game(HOST).history().len();
        world.sent = Default::default();
        world.until(|world| {
            BOTH.into_iter().for_each(|side| play(world, side, 24));
            world.game(HOST).history().len() > round
        });
        for side in BOTH {
            // Each packet with data is acknowledged by one that is no longer than a heartbeat.
            let lengths = |side: usize| {
                let packets = world.packets(side).into_iter();
                packets.filter(|(_, plain)| !is_heartbeat_or_mark(plain)).map(|(length, _)| length)
            };
            costs.push(lengths(side).sum::<usize>() + 43 * lengths(1 - side).count());
        }
    }
    costs.sort();
    let (median, most) = (costs[costs.len() / 2], costs[costs.len() - 1]);
    println!("{} rounds: median {median} bytes each way, most {most}", costs.len() / 2);
    assert!(costs.len() >= 10 && median <= 1000);
}

#[test]
fn an_idle_link_carries_one_short_heartbeat_every_two_seconds() {
    let mut world = World::playing(rich());
    world.sent = Default::default();
    world.wait(60_000);
    assert_eq!(world.sent[HOST].len(), 30);
    assert!(world.sent[HOST].iter().all(|heartbeat| heartbeat.len() < 41));
}

/// Both phones send the longest plan there is over a radio that carries 200 bytes a second.
fn exchange_longest_plans(loss: u32) -> (World, u64) {
    let mut world = World::playing(rich());
    world.network = Network { loss, frame_time: 100, ..Network::default() };
    world.sent = Default::default();
    for side in BOTH {
        world.command(side, goblins(1));
        // No command is longer on the wire.
        let timing = Command::TimeRow { row: 0, delay: MAX_DELAY, interval: 1 };
        (1..MAX_PLAN_COMMANDS).for_each(|_| world.command(side, timing));
        world.command(side, Command::Ready);
    }
    let start = world.now;
    world.until(|world| {
        let is_away = matches!(world.duel(HOST).opponent(), Opponent::Away(_));
        assert!(loss > 0 || !is_away, "a busy link is taken for a broken one");
        BOTH.iter().all(|&side| world.game(side).phase() == Phase::Battle)
    });
    assert_eq!(world.game(HOST).plan(Seat::Second).len(), MAX_PLAN_COMMANDS + 1);
    let time = world.now - start;
    (world, time)
}

#[test]
fn the_longest_plan_crosses_a_slow_radio_with_nothing_sent_twice() {
    let (world, time) = exchange_longest_plans(0);
    let stream: usize = world.packets(HOST).iter().map(|(_, plain)| data(plain).len()).sum();
    println!(
        "{stream} bytes of stream, {} on the link, {time} ms",
        world.sent[HOST].concat().len()
    );
    assert!((5 * MAX_PLAN_COMMANDS..5 * MAX_PLAN_COMMANDS + 100).contains(&stream));
    assert!(world.sent[HOST].iter().all(|bytes| bytes.len() <= MAX_PACKET));
    assert!(time < 60_000);
}

#[test]
fn the_longest_plan_crosses_a_slow_radio_that_loses_a_tenth() {
    let (_, time) = exchange_longest_plans(10);
    assert!(time < 110_000, "{time}");
}

//! Whole matches between computer players, while the link and the phones keep failing.

use std::sync::Mutex;
use std::thread;

use proptest::prelude::*;
use towers::{Command, Computer, Difficulty, MapKind, Match, Phase, Settings, Targeting};

use super::world::*;
use crate::{Duel, DuelStage};

/// No match comes near this much virtual time unless it is stuck.
const PATIENCE: u64 = 24 * 3_600_000;

/// How a match is to be troubled. Chances are in thousandths of a step.
#[derive(Clone, Copy, Debug)]
struct Trouble {
    network: Network,
    outages: u32,
    restarts: u32,
}

/// What a reload must never take back: rounds, a committed plan, and battle commands.
fn commitments(duel: &Duel) -> Option<(usize, bool, usize)> {
    let (game, seat) = (duel.game()?, duel.seat());
    Some((game.history().len(), game.player(seat).ready, game.battle_commands(seat).len()))
}

/// Does a step's worth of what a player would, at a pace of the dice's choosing.
pub fn play(world: &mut World, side: usize, most_ticks: u32) {
    let (ticks, watched) = (world.below(most_ticks), world.below(most_ticks));
    let (whim, steps) = (world.below(100), world.below(20));
    let duel = world.duel(side);
    duel.accept();
    let Some(game) = duel.game() else { return };
    let seat = duel.seat();
    // Uneven pairs too, so that fortresses fall.
    let seed = game.setup().seed;
    let is_weak = seed % 4 == side as u64;
    let mut computer =
        Computer::new(if is_weak { Difficulty::Easy } else { Difficulty::Normal }, seed);
    if duel.in_summary() {
        return duel.next_round();
    }
    // A plan may be left half made, and is then finished from where it stands.
    for command in computer.think(game, seat, u32::MAX).into_iter().flatten().take(steps as usize) {
        duel.command(command).expect("the computer keeps the rules");
    }
    if let Some(tower) = duel.game().and_then(|game| game.field(seat).towers().first())
        && whim < 4
    {
        let targeting = Targeting::ALL[whim as usize];
        _ = duel.command(Command::Target { cell: tower.cell, targeting });
    }
    let mut events = Vec::new();
    for _ in 0..ticks {
        if let Some(command) = duel.game().and_then(|game| computer.react(game, seat)) {
            duel.command(command).expect("the computer keeps the rules");
        }
        if !duel.tick(&mut events) {
            break;
        }
    }
    _ = (0..watched).all(|_| duel.tick_opponent(&mut events));
}

/// Kills a phone before, while or after it carries out its outputs.
fn crash(world: &mut World, side: usize) {
    let outputs = world.below(4) as usize;
    world.poll(side, outputs);
    let before = commitments(world.duel(side));
    // What has left the phone arrives all the same.
    world.now += 2_000;
    world.deliver(1 - side);
    world.restart(side);
    if outputs > 0 {
        assert_eq!(commitments(world.duel(side)), before);
    }
}

fn play_match(settings: Settings, seed: u64, trouble: Trouble) -> World {
    let mut world = World::new(settings, seed);
    world.network = trouble.network;
    let is_finished = |world: &World| {
        world.phones.iter().all(|phone| {
            matches!(phone.duel.stage(), DuelStage::Over(_)) && phone.duel.is_delivered()
        })
    };
    while !is_finished(&world) {
        let stages = world.stages();
        let has_failed = stages.iter().any(|stage| matches!(stage, DuelStage::Failed(_)));
        assert!(!has_failed && world.now < PATIENCE, "seed {seed} stopped at {stages:?}");
        for side in BOTH {
            world.deliver(side);
            play(&mut world, side, 200);
            if world.below(1000) < trouble.restarts {
                crash(&mut world, side);
            }
        }
        if !world.is_connected && world.below(10) == 0 {
            world.connect();
        } else if world.is_connected && world.below(1000) < trouble.outages {
            world.faults.outages += 1;
            world.disconnect();
        }
        world.step();
    }
    world.assert_agreement();
    let replayed = Match::replay(&world.game(HOST).record()).expect("the record is sound");
    assert_eq!((replayed.phase(), replayed.hash()), (Phase::Over, world.game(GUEST).hash()));
    world
}

#[derive(Debug, Default)]
struct Totals {
    rounds: usize,
    battle_commands: usize,
    faults: Faults,
}

impl Totals {
    fn add(&mut self, world: &World) {
        self.faults.dropped += world.faults.dropped;
        self.faults.duplicated += world.faults.duplicated;
        self.faults.delayed += world.faults.delayed;
        self.faults.outages += world.faults.outages;
        self.faults.restarts += world.faults.restarts;
        for round in world.game(HOST).record().rounds {
            self.rounds += 1;
            self.battle_commands += round.turns.iter().map(|turn| turn.battle.len()).sum::<usize>();
        }
    }
}

fn simulate(matches: u64) {
    let network = Network { loss: 10, duplication: 10, longest_delay: 400, frame_time: 0 };
    let trouble = Trouble { network, outages: 4, restarts: 2 };
    let (totals, threads) = (Mutex::new(Totals::default()), thread::available_parallelism());
    let threads = threads.map_or(1, usize::from);
    let play_share = |first: usize| {
        for seed in (0..matches).skip(first).step_by(threads) {
            let map = MapKind::ALL[seed as usize % MapKind::COUNT];
            let world = play_match(Settings { map, ..Settings::default() }, seed, trouble);
            totals.lock().unwrap().add(&world);
        }
    };
    thread::scope(|scope| {
        (0..threads).for_each(|first| _ = scope.spawn(move || play_share(first)))
    });

    let totals = totals.into_inner().unwrap();
    println!("{matches} matches: {totals:?}");
    let Faults { dropped, duplicated, delayed, outages, restarts } = totals.faults;
    assert!([dropped, duplicated, delayed, outages, restarts].iter().all(|&n| n >= matches));
    assert!(totals.battle_commands as u64 >= matches);
}

#[test]
fn matches_finish_and_agree_through_drops_duplicates_delays_and_restarts() {
    simulate(20);
}

#[test]
#[ignore = "long: 300 matches, or as many as MATCHES says"]
fn many_matches_finish_and_agree_through_every_fault() {
    simulate(std::env::var("MATCHES").map_or(300, |count| count.parse().expect("a number")));
}

proptest! {
    #![proptest_config(super::seeded(48))]

    #[test]
    fn two_phones_end_in_the_same_state_however_bad_the_link(
        seed: u64,
        loss in 0..60u32,
        duplication in 0..60u32,
        longest_delay in 0..5_000u32,
        outages in 0..10u32,
        restarts in 0..5u32,
    ) {
        let network = Network { loss, duplication, longest_delay, frame_time: 0 };
        let settings = Settings { round_limit: 3, ..Settings::default() };
        play_match(settings, seed, Trouble { network, outages, restarts });
    }
}

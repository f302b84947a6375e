//! However a match ends early, both phones and its replay say the same.

use proptest::prelude::*;
use towers::replay::{Against, Replay};
use towers::{Seat, Settings};

use super::faults::play;
use super::rounds::finished_match;
use super::world::*;
use crate::{CLAIM_AFTER, DuelStage};

#[test]
fn a_resignation_is_owed_until_the_other_phone_has_it() {
    let mut world = World::in_battle();
    world.disconnect();
    world.duel(HOST).leave();
    world.settle_down();
    world.restart(HOST);
    assert!(world.duel(HOST).owes_result());
    world.connect();
    world.until(|world| !world.duel(HOST).owes_result());
    world.assert_agreement();
    world.step();
    world.restart(HOST);
    assert!(!world.duel(HOST).owes_result());
}

#[test]
fn nothing_is_owed_after_a_match_that_both_saw_to_its_end() {
    let mut world = finished_match();
    world.disconnect();
    world.duel(HOST).leave();
    assert!(!world.duel(HOST).owes_result());
}

proptest! {
    #![proptest_config(super::seeded(96))]

    #[test]
    fn endings_at_any_moment_give_one_result_and_one_replay(
        seed: u64,
        steps in 0..150u32,
        steps_apart in 0..20u32,
        deeds in [1..4u8, 0..4u8],
        leaves: [bool; 2],
        first in 0..2usize,
    ) {
        let mut world = World::new(Settings { round_limit: 3, ..Settings::default() }, seed);
        world.start();
        world.network = Network { loss: 10, duplication: 10, longest_delay: 400, frame_time: 0 };
        for step in 0..steps + steps_apart {
            if step == steps {
                world.disconnect();
            }
            BOTH.into_iter().for_each(|side| play(&mut world, side, 100));
            world.step();
        }
        world.disconnect();
        for _ in 0..CLAIM_AFTER / 1_000 {
            world.now += 1_000 - STEP;
            world.step();
        }
        for (side, deed) in [first, 1 - first].into_iter().zip(deeds) {
            match deed {
                0 => continue,
                1 => world.duel(side).resign(),
                _ => world.duel(side).claim(),
            }
            if leaves[side] {
                world.duel(side).leave();
            }
        }
        world.connect();
        world.until(|world| {
            BOTH.into_iter().for_each(|side| world.skip(side));
            for side in BOTH {
                // As the screens do, a phone that has left stays only while it owes the result.
                let duel = world.duel(side);
                world.phones[side].is_frozen = duel.has_left() && !duel.owes_result();
                world.poll(side, usize::MAX);
            }
            let [host, guest] = world.stages();
            host == guest && host != DuelStage::Playing && world.game(HOST).hash() == world.game(GUEST).hash()
        });
        world.wait(5_000);
        world.assert_agreement();
        let link = Replay::new(world.game(HOST), Seat::First, Against::Person).to_text();
        let outcome = Replay::read(&link).unwrap().play().unwrap().outcome().unwrap();
        prop_assert_eq!(world.stages()[GUEST], DuelStage::Over(outcome));
    }
}

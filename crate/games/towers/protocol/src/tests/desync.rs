//! The guest's copy of the match goes wrong, and both phones say how.

use towers::replay::Replay;
use towers::{Command, Seat, Targeting, TowerKind};

use super::world::*;
use crate::{Difference, Figure};

/// The guest's phone applies a battle command without sending it.
fn drifted(unsent: fn(&World) -> Command) -> World {
    let mut world = World::in_battle();
    world.tick(GUEST, 30);
    let command = unsent(&world);
    world.duel(GUEST).game_mut().apply(Seat::Second, command).unwrap();
    world
}

fn retarget(world: &World) -> Command {
    let cell = world.game(GUEST).field(Seat::Second).towers()[0].cell;
    Command::Target { cell, targeting: Targeting::Last }
}

fn differences(world: &mut World, side: usize) -> Vec<Difference> {
    let desync = world.duel(side).desync().expect("the match stopped on a desync");
    assert_eq!(desync.round, 1);
    desync.differences.expect("the other phone's figures came")
}

fn assert_mirrored(world: &mut World) -> Vec<Figure> {
    let (host, guest) = (differences(world, HOST), differences(world, GUEST));
    let mirror = |it: &Difference| Difference { here: it.there, there: it.here, ..*it };
    assert_eq!(host, guest.iter().map(mirror).collect::<Vec<_>>());
    assert!(host.iter().all(|it| it.seat == Seat::Second), "{host:?}");
    host.iter().map(|it| it.figure).collect()
}

#[test]
fn both_phones_name_the_figures_that_differ_and_no_others() {
    // It cannot shoot walkers, so it changes the guest's cash and not the battle.
    let mut world = drifted(|world| match world.a_tower(GUEST) {
        Command::Build { cell, .. } => Command::Build { kind: TowerKind::Flak, cell },
        other => other,
    });
    world.finish_battle();
    world.wait(3_000);
    let cash = |world: &World, side| world.game(side).history()[0][1].cash;
    let (here, there) = (cash(&world, HOST), cash(&world, GUEST));
    let expected = Difference { seat: Seat::Second, figure: Figure::Cash, here, there };
    assert!(differences(&mut world, HOST).contains(&expected));
    assert_eq!(assert_mirrored(&mut world), [Figure::Commands, Figure::Cash]);
}

#[test]
fn a_battle_that_ends_early_is_reported_while_the_other_field_still_runs() {
    let mut world = drifted(|_| Command::Quake);
    world.tick(HOST, 10);
    world.skip(GUEST);
    world.until(|world| {
        while world.duel(HOST).tick_opponent(&mut Vec::new()) {}
        world.duel(HOST).desync().is_some()
    });
    world.wait(3_000);
    assert!(assert_mirrored(&mut world).contains(&Figure::Commands));
}

#[test]
fn the_report_survives_lost_packets_and_a_reload_and_holds_the_replay() {
    let mut world = drifted(retarget);
    world.network.loss = 50;
    world.finish_battle();
    world.until(|world| {
        BOTH.map(|side| world.duel(side).desync())
            .iter()
            .all(|it| it.as_ref().is_some_and(|it| it.differences.is_some()))
    });
    world.step();
    let before = world.duel(HOST).desync().unwrap();
    world.restart(HOST);
    assert_eq!(world.duel(HOST).desync().as_ref(), Some(&before));

    let text = before.to_text(world.game(HOST), Seat::First);
    assert!(
        text.contains("round 1") && text.contains("Player 2, checksum of commands: "),
        "{text}"
    );
    assert_eq!(Replay::read(&text).unwrap().play().unwrap().hash(), world.game(HOST).hash());
}

#[test]
fn other_failures_have_no_report() {
    let mut world = World::new(rich(), 1);
    world.settle_down();
    world.duel(HOST).leave();
    world.settle_down();
    assert_eq!(world.duel(GUEST).desync(), None);
}

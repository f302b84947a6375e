//! Duels on a map that is not built in.

use towers::replay::{Against, Replay};
use towers::{Map, MapKind, MapPlan, Seat};

use super::world::*;
use crate::{Duel, DuelStage, Failure, Fault, Pace, Terms};

fn terms() -> Terms {
    let mut plan = Map::built_in(MapKind::Coast).plan().clone();
    plan.routes.rotate_left(2);
    let map = Map::try_from(MapPlan { name: "Mine".into(), ..plan }).unwrap();
    Terms { map: Some(map), ..rich().into() }
}

fn assert_both_play_on_it(world: &World) {
    for side in BOTH {
        assert_eq!(world.game(side).setup().map, terms().map);
    }
}

#[test]
fn the_guest_sees_the_map_before_accepting_and_it_lasts_through_restarts_and_a_rematch() {
    let mut world = World::new(rich(), 1);
    world.phones[HOST].duel = Duel::host(terms(), [7; 32]);
    world.connect();
    world.until(|world| matches!(world.stages()[GUEST], DuelStage::Invited(_)));
    assert_eq!(world.duel(GUEST).terms(), Some(&terms()));

    world.start();
    world.duel(HOST).resign();
    world.settle_down();
    let replay = Replay::new(world.game(GUEST), Seat::Second, Against::Person).to_text();
    assert_eq!(Replay::read(&replay).unwrap().record.setup.map, terms().map);

    BOTH.into_iter().for_each(|side| world.restart(side));
    world.connect();
    BOTH.into_iter().for_each(|side| world.duel(side).rematch());
    world.until(|world| world.stages() == [DuelStage::Playing; 2]);
    assert_both_play_on_it(&world);
}

#[test]
fn an_invitation_by_mail_carries_the_map() {
    let mut world = World::invited(terms(), Pace::AnyTime, 1);
    assert_eq!(world.duel(GUEST).terms(), Some(&terms()));
    world.duel(GUEST).accept();
    [GUEST, HOST, GUEST].into_iter().for_each(|side| world.open(side));
    assert_both_play_on_it(&world);
}

#[test]
fn a_map_under_a_rulebook_that_has_none_is_refused() {
    let mut world = World::new(rich(), 1);
    world.phones[HOST].duel = Duel::host(Terms { rules: 1, ..terms() }, [7; 32]);
    world.connect();
    world.until(|world| matches!(world.stages()[GUEST], DuelStage::Failed(_)));
    assert_eq!(world.stages()[GUEST], DuelStage::Failed(Failure::Caught(Fault::Illegal)));
}

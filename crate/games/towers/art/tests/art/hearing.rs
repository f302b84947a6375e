//! The battle's sounds.

use kit::{Context, Effect, Environment};
use towers::{Cell, Event, Point, Race, TowerKind};
use towers_art::Stage;

const LEAK: Event = Event::Leaked { race: Race::Orc, at: Point { x: 0, y: 0 } };

fn context() -> Context {
    Context::seeded(Environment::default(), Vec::new(), 1)
}

fn shot(kind: TowerKind) -> Event {
    Event::Shot { kind, from: Cell::new(0, 0) }
}

#[test]
fn every_tower_has_its_own_sound() {
    let (mut stage, mut cx) = (Stage::default(), context());
    for kind in TowerKind::ALL {
        cx.env.now += 1000;
        stage.sounds(&[shot(kind)], &mut cx);
        let (latest, earlier) = cx.effects.split_last().unwrap();
        assert!(earlier.len() == kind.index() && !earlier.contains(latest), "{kind:?}");
    }
}

#[test]
fn a_second_of_constant_fire_is_only_a_few_sounds() {
    let (mut stage, mut cx) = (Stage::default(), context());
    for _ in 0..250 {
        cx.env.now += 4;
        stage.sounds(&TowerKind::ALL.map(shot), &mut cx);
    }
    assert!((8..=17).contains(&cx.effects.len()), "{}", cx.effects.len());
}

#[test]
fn a_lost_life_is_heard_and_felt_through_the_din() {
    let (mut stage, mut cx) = (Stage::default(), context());
    stage.sounds(&[shot(TowerKind::Arrow)], &mut cx);
    stage.sounds(&[shot(TowerKind::Cannon), LEAK], &mut cx);
    assert!(matches!(cx.effects[1..], [Effect::Vibrate { .. }, Effect::Sound(_)]));
}

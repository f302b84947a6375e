//! The battle's sounds.

use crate::scenes::Scene;
use kit::{Context, Effect, Environment};
use towers::{Cell, Event, Field, Fork, MapKind, Point, Race, Seat, TowerKind};
use towers_art::BattleView;

const LEAK: Event = Event::Leaked { race: Race::Orc, at: Point { x: 0, y: 0 } };

fn context() -> Context {
    Context::seeded(Environment::default(), Vec::new(), 1)
}

fn field(scene: &Scene) -> &Field {
    scene.game.field(Seat::First)
}

fn shot(kind: TowerKind) -> Event {
    Event::Shot { kind, from: Cell::new(0, 0) }
}

#[test]
fn every_tower_fork_and_trait_has_its_own_sound() {
    let scene = Scene::staged(MapKind::Snow, &Fork::ALL.map(|it| (it.kind(), Some(it))), &[]);
    let forks =
        field(&scene).towers().iter().map(|it| Event::Shot { kind: it.kind, from: it.cell });
    let (at, tower) = (Point { x: 0, y: 0 }, Cell::new(0, 0));
    let traits = [
        Event::Blocked { at },
        Event::Healed { from: at, at },
        Event::Split { at },
        Event::Jammed { from: at, tower },
    ];
    let (mut view, mut cx) = (BattleView::default(), context());
    for event in TowerKind::ALL.map(shot).into_iter().chain(forks).chain(traits) {
        cx.env.now += 1000;
        view.sounds(&[event], field(&scene), &mut cx);
        let (latest, earlier) = cx.effects.split_last().unwrap();
        assert!(!earlier.contains(latest), "{event:?}");
    }
    assert_eq!(cx.effects.len(), TowerKind::COUNT + Fork::COUNT + traits.len());
}

#[test]
fn a_second_of_constant_fire_is_only_a_few_sounds() {
    let scene = Scene::new(MapKind::Meadow);
    let (mut view, mut cx) = (BattleView::default(), context());
    for _ in 0..250 {
        cx.env.now += 4;
        view.sounds(&TowerKind::ALL.map(shot), field(&scene), &mut cx);
    }
    assert!((8..=17).contains(&cx.effects.len()), "{}", cx.effects.len());
}

#[test]
fn a_lost_life_is_heard_and_felt_through_the_din() {
    let scene = Scene::new(MapKind::Meadow);
    let (mut view, mut cx) = (BattleView::default(), context());
    view.sounds(&[shot(TowerKind::Arrow)], field(&scene), &mut cx);
    view.sounds(&[shot(TowerKind::Cannon), LEAK], field(&scene), &mut cx);
    assert!(matches!(cx.effects[1..], [Effect::Vibrate { .. }, Effect::Sound(_)]));
}

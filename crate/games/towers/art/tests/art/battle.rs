//! The live field.

use crate::scenes::{Scene, assert_all_differ, bounds, color_at, differences, save, skirmish};
use kit::palette::{GOLD, INK, LIME, ROSE};
use kit::{Canvas, Point};
use towers::{Cell, Command, Event, MapKind, Race, Route, Seat, TowerKind};
use towers_art::FIELD;

/// One attacker against one tower by the road, on snow, where nothing has a bar's colours.
fn single_combat(race: Race, kind: TowerKind) -> Scene {
    let mut scene = Scene::new(MapKind::Snow);
    let map = scene.game.map();
    let road = map.path(Route::ALL[0]).cells().nth(14).unwrap();
    let near = |cell: &Cell| cell.x.abs_diff(road.x) <= 1 && cell.y.abs_diff(road.y) <= 1;
    let site = Cell::all().filter(near).filter(|&cell| map.is_buildable(cell)).last().unwrap();
    scene.build(kind, 1, site);
    scene.send(&[(race, 1, Route::ALL[0])]);
    scene
}

fn run_until(scene: &mut Scene, wanted: impl Fn(&Event) -> bool) {
    let seen = (0..3000).any(|_| scene.run(1).iter().any(&wanted));
    assert!(seen, "the event never came");
}

/// The length of the bar over the only attacker, which must be two rows thick.
fn bar_length(scene: &mut Scene) -> u32 {
    let canvas = scene.draw();
    let at = scene.game.field(Seat::First).attackers().next().unwrap().at;
    let (left, top) = (at.x + 1 - 10, FIELD.y + at.y - 15);
    let is_bar = |x: &i32| {
        let rows = (color_at(&canvas, *x, top), color_at(&canvas, *x, top + 1));
        [(LIME, INK), (GOLD, INK), (ROSE, INK)].contains(&rows)
    };
    assert_ne!(color_at(&canvas, left, top - 1), color_at(&canvas, left, top));
    assert_ne!(color_at(&canvas, left, top + 2), color_at(&canvas, left, top + 1));
    (left..left + 30).take_while(is_bar).count() as u32
}

#[test]
fn a_health_bar_is_21_pixels_when_full_and_shrinks_in_step_with_health() {
    let mut scene = single_combat(Race::Golem, TowerKind::Cannon);
    scene.run(40);
    assert_eq!(bar_length(&mut scene), 21);
    for _ in 0..3 {
        run_until(&mut scene, |event| matches!(event, Event::Hit { .. }));
        scene.run(10);
        let golem = scene.game.field(Seat::First).attackers().next().unwrap();
        let exact = 21.0 * f64::from(golem.health) / f64::from(golem.max_health);
        assert_eq!(f64::from(bar_length(&mut scene)), exact.ceil());
    }
}

#[test]
fn a_battle_stays_off_the_bars() {
    for map in MapKind::ALL {
        let mut scene = skirmish(map);
        for moment in 0..30 {
            scene.run(37);
            if moment == 3 {
                scene.game.apply(Seat::First, Command::Quake).unwrap();
            }
            let canvas = scene.draw();
            let painted = bounds(&differences(&canvas, &Canvas::default()));
            assert_eq!(painted, FIELD, "{map:?}");
            if moment == 9 {
                save(&canvas, &format!("battle-{map:?}"));
            }
        }
    }
}

#[test]
fn a_quake_shakes_the_screen_briefly_unless_motion_is_reduced() {
    for reduced_motion in [false, true] {
        let mut scene = single_combat(Race::Golem, TowerKind::Flak);
        scene.frame.env.platform.reduced_motion = reduced_motion;
        scene.run(60);
        scene.game.apply(Seat::First, Command::Quake).unwrap();
        scene.run(2);
        scene.draw();
        assert_eq!(scene.frame.description.shake == Point::default(), reduced_motion);
        scene.run(30);
        scene.draw();
        assert_eq!(scene.frame.description.shake, Point::default());
    }
}

#[test]
fn a_death_plays_out_and_then_the_view_asks_for_no_more_frames() {
    let mut scene = single_combat(Race::Goblin, TowerKind::Sniper);
    run_until(&mut scene, |event| matches!(event, Event::Killed { .. }));
    let dying = scene.draw();
    assert!(scene.frame.description.animating);
    scene.frame.env.now += 1000;
    assert!(differences(&scene.draw(), &dying).len() > 50);
    assert!(!scene.frame.description.animating);
}

#[test]
fn every_effect_shows_and_a_flood_of_them_cannot_hide_a_quake() {
    let (at, race) = (towers::Point { x: 0, y: 8 }, Race::Orc);
    let events = [
        Event::Hit { kind: TowerKind::Arrow, attacker: 0, at, damage: 1 },
        Event::Blast { kind: TowerKind::Cannon, at, radius: 22 },
        Event::Blast { kind: TowerKind::Frost, at, radius: 22 },
        Event::Killed { race, at, bounty: u32::MAX },
        Event::Leaked { race, at },
        Event::GoldTaken { cell: Cell::new(13, 13), value: 0 },
        Event::Fell { race, at },
        Event::Blocked { at },
        Event::Shrugged { at },
        Event::Healed { from: at, at },
        Event::Split { at },
        Event::Jammed { from: at, tower: Cell::new(1, 1) },
        Event::Arc { from: towers::Point { x: 20, y: 20 }, to: at },
        Event::Netted { at },
        Event::Shockwave { at, radius: 51 },
    ];
    let mut looks = Vec::new();
    for event in events {
        let mut scene = Scene::new(MapKind::Meadow);
        let empty = scene.draw();
        scene.view.absorb(&[event; 1000], 0);
        looks.push(scene.draw());
        assert!(scene.draw() != empty, "{event:?}");
        scene.view.absorb(&[Event::Quake { at }], 0);
        scene.draw();
        assert_ne!(scene.frame.description.shake, Point::default(), "{event:?}");
    }
    assert_all_differ(&looks, "effects");
}

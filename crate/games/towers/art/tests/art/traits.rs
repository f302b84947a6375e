//! Forks, cards, the states of attackers and towers, and the miniature.

use crate::scenes::{Scene, assert_all_differ, bounds, color_at, differences, save, sheet};
use kit::palette::{GOLD, GRASS, INK, LIME, NAVY, ROSE, WHITE};
use kit::{Canvas, Point, Rect};
use towers::{
    Attacker, Card, Command, Fork, Heading, LEVELS, MapKind, Race, Route, Seat, TowerKind,
};
use towers_art::{CARD_PX, FIELD, MINIATURE_PX, cell_area};

fn battle(forks: &[Fork], cards: &[Card], army: &[(Race, u8)]) -> Scene {
    let towers: Vec<_> = forks.iter().map(|&fork| (fork.kind(), Some(fork))).collect();
    let mut scene = Scene::staged(MapKind::Meadow, &towers, cards);
    scene.send(&Vec::from_iter(army.iter().map(|&(race, count)| (race, count, Route::ALL[0]))));
    scene
}

#[track_caller]
fn run_until(scene: &mut Scene, wanted: impl Fn(&towers::Field) -> bool) {
    while !wanted(scene.game.field(Seat::First)) {
        assert!(scene.game.is_running(Seat::First), "it never happened");
        scene.run(1);
    }
}

#[test]
fn every_fork_has_its_own_look_and_points_at_its_target() {
    let mut all = sheet(GRASS);
    let mut looks = Vec::new();
    for (row, fork) in (0..).zip(Fork::ALL) {
        let turn = Vec::from_iter((0..8).map(|eighth| {
            let mut canvas = sheet(GRASS);
            towers_art::fork(&mut canvas, fork, Heading(2 * eighth), 50, 50);
            towers_art::fork(
                &mut all,
                fork,
                Heading(2 * eighth),
                4 + 19 * i32::from(eighth),
                4 + 19 * row,
            );
            let painted = differences(&canvas, &sheet(GRASS));
            assert!(painted.into_iter().all(|at| Rect::new(50, 50, 17, 17).contains(at)));
            canvas
        }));
        assert_all_differ(&turn, &format!("{fork:?}"));
        looks.push(turn[0].clone());
    }
    for kind in TowerKind::ALL {
        let mut canvas = sheet(GRASS);
        towers_art::tower(&mut canvas, kind, LEVELS, Heading::UP, 50, 50);
        looks.push(canvas);
    }
    save(&all, "forks");
    assert_all_differ(&looks, "forks");
}

#[test]
fn every_card_has_its_own_picture() {
    let mut all = sheet(NAVY);
    let looks = Card::ALL.map(|card| {
        let (mut canvas, place) = (sheet(NAVY), card.index() as i32);
        towers_art::card(&mut canvas, card, 9, 9);
        towers_art::card(&mut all, card, 4 + place % 6 * 38, 4 + place / 6 * 38);
        assert_eq!(bounds(&differences(&canvas, &sheet(NAVY))), Rect::new(9, 9, CARD_PX, CARD_PX));
        canvas
    });
    save(&all, "cards");
    assert_all_differ(&looks, "cards");
}

/// Where the figure of the army's first attacker is painted.
fn corner(attacker: &Attacker) -> Point {
    Point::new(attacker.at.x - 9, FIELD.y + attacker.at.y - 13)
}

#[test]
fn every_state_of_an_attacker_shows_on_it() {
    type Case = (&'static str, &'static [Fork], &'static [Card], Race, fn(&Attacker) -> bool);
    let cases: [Case; 9] = [
        ("chilled", &[Fork::Blizzard], &[], Race::Golem, Attacker::is_slowed),
        ("brittle", &[Fork::Shatter], &[], Race::Golem, Attacker::is_brittle),
        ("burning", &[Fork::Firepot], &[], Race::Golem, Attacker::is_burning),
        ("netted", &[Fork::Net], &[], Race::Dragon, Attacker::is_netted),
        ("small", &[Fork::Slayer, Fork::Hunter], &[], Race::Slime, |it| it.small),
        ("frenzied", &[Fork::Volley; 3], &[Card::Frenzy], Race::Slime, Attacker::is_frenzied),
        ("shielded", &[], &[Card::Shields], Race::Orc, Attacker::has_shield),
        ("crowned", &[], &[Card::Champion, Card::Moat], Race::Orc, |it| it.crowned),
        ("gliding", &[], &[Card::Gliders], Race::Goblin, |_| true),
    ];
    for (name, forks, cards, race, is_in_state) in cases {
        let mut scene = battle(forks, cards, &[(race, 1)]);
        scene.frame.env.platform.reduced_motion = true;
        run_until(&mut scene, |field| field.tick() > 45 && field.attackers().any(is_in_state));
        scene.frame.env.now += 1000;
        let shown = scene.draw();
        save(&shown, &format!("state-{name}"));

        // Painting the plain figure over one in no state would change nothing but its shadow.
        let attacker = scene.game.field(Seat::First).attackers().next().unwrap();
        let (at, step) = (corner(attacker), attacker.travelled() / 4);
        let mut plain = Canvas::default();
        towers_art::terrain(&mut plain, scene.game.map());
        towers_art::towers(&mut plain, scene.game.field(Seat::First).towers());
        towers_art::attacker(&mut plain, race, 1, attacker.heading(), step, at.x, at.y);
        let square = Rect::new(at.x, at.y, 21, 21);
        let changed = differences(&shown, &plain).into_iter().filter(|&at| square.contains(at));
        assert!(changed.count() > 40, "{name}");
    }
}

#[test]
fn a_jammed_tower_loses_its_gold_until_it_works_again() {
    let mut scene = battle(&[Fork::Net], &[], &[(Race::Sapper, 1)]);
    let gold = |scene: &Scene| {
        let (mut canvas, towers) = (sheet(GRASS), scene.game.field(Seat::First).towers());
        towers_art::towers(&mut canvas, towers);
        let rim = cell_area(towers[0].cell).row(0, 12).column(0, 3);
        let painted = differences(&canvas, &sheet(GRASS)).into_iter();
        painted.filter(|&at| rim.contains(at) && color_at(&canvas, at.x, at.y) == GOLD).count()
    };
    let working = gold(&scene);
    run_until(&mut scene, |field| field.towers()[0].jammed > 0);
    scene.run(30);
    save(&scene.draw(), "state-jammed");
    assert!(working > 0 && gold(&scene) == 0);
    run_until(&mut scene, |field| field.towers()[0].jammed == 0);
    assert_eq!(gold(&scene), working);
}

#[test]
fn in_a_crowd_the_shortest_health_bar_is_whole() {
    let mut scene = Scene::new(MapKind::Snow);
    scene.build(TowerKind::Sniper, 1, towers::Cell::new(7, 2));
    let buy = Command::Buy { race: Race::Golem, count: 40, route: Route::ALL[0] };
    for command in [buy, Command::TimeRow { row: 0, delay: 0, interval: 1 }] {
        scene.game.apply(Seat::Second, command).unwrap();
    }
    scene.send(&[]);
    let is_weakest =
        |it: &Attacker| it.id == 0 && it.at.x > 120 && 3 * it.health < 2 * it.max_health;
    run_until(&mut scene, |field| field.attackers().any(is_weakest) && field.shots().is_empty());
    scene.frame.env.now += 1000;
    let canvas = scene.draw();
    save(&canvas, "crowd");
    let leader = scene.game.field(Seat::First).attackers().next().unwrap();
    let (at, length) = (corner(leader), (21 * leader.health).div_ceil(leader.max_health) as i32);
    let row = Vec::from_iter((-1..=length).map(|x| color_at(&canvas, at.x + x, at.y - 2)));
    let [INK, light @ .., INK] = &row[..] else { panic!("{row:?}") };
    assert!([LIME, GOLD, ROSE].iter().any(|color| light.iter().all(|it| it == color)), "{row:?}");
}

#[test]
fn the_miniature_keeps_to_its_square_and_shows_where_an_attacker_is() {
    let mut scene = battle(&[Fork::Net], &[], &[(Race::Wolf, 1)]);
    for _ in 0..8 {
        scene.run(25);
        let (mut canvas, field) = (sheet(GRASS), scene.game.field(Seat::First));
        towers_art::miniature(&mut canvas, field, false, 30, 40);
        let painted = differences(&canvas, &sheet(GRASS));
        assert_eq!(bounds(&painted), Rect::new(30, 40, MINIATURE_PX, MINIATURE_PX));
        let wolf = field.attackers().next().unwrap().at;
        let dot = painted.iter().find(|at| color_at(&canvas, at.x, at.y) == WHITE);
        assert_eq!(dot, Some(&Point::new(30 + wolf.x * 4 / 17, 40 + wolf.y * 4 / 17)));
    }
}

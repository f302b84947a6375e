//! The field, its routes and where towers may stand.

use towers::{Race::*, TowerKind::*, *};

use crate::scene::*;

#[test]
fn the_field_is_fourteen_cells_of_seventeen_pixels_a_side() {
    assert_eq!((Cell::all().count(), FIELD_PX), (196, 238));
    assert_eq!(Cell::new(13, 0).centre(), Point { x: 229, y: 8 });
}

#[test]
fn every_map_has_four_routes_along_the_grid_from_two_entries_to_two_gates() {
    for kind in MapKind::ALL {
        let map = Map::built_in(kind);
        assert_ne!(map.entries()[0], map.entries()[1]);
        for route in Route::ALL {
            let cells: Vec<Cell> = map.path(route).cells().collect();
            let (&gate, road) = cells.split_last().unwrap();
            assert_eq!(cells[0], map.entries()[usize::from(route.entry)], "{kind:?}");
            assert!([cells[0].x, cells[0].y].iter().any(|edge| [0, 13].contains(edge)));
            assert_eq!(gate, map.plan().gates()[usize::from(route.destination)], "{kind:?}");
            assert_eq!(road.last(), Some(&Cell::new(gate.x, gate.y - 1)));
            assert!(map.is_fortress(gate) && !road.iter().any(|&cell| map.is_fortress(cell)));
            assert!(
                cells
                    .windows(2)
                    .all(|it| it[0].x.abs_diff(it[1].x) + it[0].y.abs_diff(it[1].y) == 1)
            );
        }
    }
}

#[test]
fn walkers_and_flyers_follow_the_route_that_was_bought_on_the_chosen_map() {
    for (map, route) in
        MapKind::ALL.into_iter().flat_map(|map| Route::ALL.map(|route| (map, route)))
    {
        for race in [Wolf, Bat] {
            let setup = Setup::new(Settings { map, ..rich() }, Mode::Duel, 1);
            let mut game = Match::new(setup).unwrap();
            while game.check(ATTACKER, &buy(race, 1, route)).is_err() {
                play_round(&mut game, &[], &[]);
            }
            start(&mut game, &[], &[buy(race, 1, route)]);
            let mut visited = Vec::new();
            while !game.field(DEFENDER).is_done() {
                step(&mut game);
                let cell = |at: Point| Cell::new((at.x / CELL_PX) as u8, (at.y / CELL_PX) as u8);
                visited.extend(attackers(&game).iter().map(|attacker| cell(attacker.at)));
            }
            visited.dedup();
            assert_eq!(visited, Map::built_in(map).path(route).cells().collect::<Vec<_>>());
        }
    }
}

#[test]
fn there_is_no_third_entry_or_destination() {
    for route in [Route::new(2, 0), Route::new(0, 2)] {
        assert_eq!(duel(rich()).check(ATTACKER, &buy(Orc, 1, route)), Err(Refusal::NoSuchRoute));
    }
}

#[test]
fn a_tower_needs_a_free_cell_of_open_ground() {
    let mut game = duel(rich());
    give(&mut game, DEFENDER, &[build(Arrow, HAIRPIN)]);
    for (cell, refusal) in [
        (HAIRPIN, Refusal::Occupied),
        (Cell::new(3, 2), Refusal::OnRoad),
        (Cell::new(6, 13), Refusal::OnFortress),
        (Cell::new(14, 0), Refusal::OffField),
        (Cell::new(0, 14), Refusal::OffField),
    ] {
        assert_eq!(game.apply(DEFENDER, build(Cannon, cell)), Err(refusal));
    }
    give(&mut game, ATTACKER, &[build(Arrow, HAIRPIN)]);
}

#[test]
fn an_attacker_turns_a_step_at_a_time_starting_before_the_bend() {
    let mut game = battle(&[], &[buy(Wolf, 1, LEFT)]);
    let mut seen: Vec<(u8, Point)> = Vec::new();
    while !game.field(DEFENDER).is_done() {
        step(&mut game);
        seen.extend(attackers(&game).iter().map(|attacker| (attacker.heading().0, attacker.at)));
    }
    seen.dedup_by_key(|(heading, _)| *heading);
    let headings: Vec<u8> = seen.iter().map(|(heading, _)| *heading).collect();
    assert_eq!(headings[..13], [8, 7, 6, 5, 4, 5, 6, 7, 8, 9, 10, 11, 12]);
    assert!(headings.windows(2).all(|pair| [1, 15].contains(&pair[0].abs_diff(pair[1]))));
    let before_bend = Cell::new(2, 2).centre().y - seen[1].1.y;
    assert!((1..=8).contains(&before_bend), "{before_bend}");
}

#[test]
fn headings_are_the_nearest_of_sixteen_directions() {
    for degrees in 0..360 {
        let angle = f64::from(degrees).to_radians();
        let to = Point { x: (angle.sin() * 9000.0) as i32, y: (-angle.cos() * 9000.0) as i32 };
        let nearest = (f64::from(degrees) / 22.5).round() as u8 % 16;
        assert_eq!(Heading::between(Point::default(), to), Heading(nearest), "{degrees}");
    }
}

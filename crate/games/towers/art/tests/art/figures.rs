//! Towers and attackers, one at a time.

use crate::scenes::{assert_all_differ, bounds, differences, save, sheet};
use kit::palette::{DUNE, GRASS};
use kit::{Canvas, Rect};
use towers::{Heading, LEVELS, Race, TowerKind};

fn tower(kind: TowerKind, level: u8, heading: u8) -> Canvas {
    let mut canvas = sheet(GRASS);
    towers_art::tower(&mut canvas, kind, level, Heading(heading), 50, 50);
    canvas
}

fn attacker(race: Race, level: u8, heading: u8, step: u32) -> Canvas {
    let mut canvas = sheet(DUNE);
    towers_art::attacker(&mut canvas, race, level, Heading(heading), step, 50, 50);
    canvas
}

#[test]
fn towers_keep_to_their_17_pixels_and_the_greatest_fill_them() {
    let cell = Rect::new(50, 50, 17, 17);
    for kind in TowerKind::ALL {
        let mut painted = Vec::new();
        for heading in 0..16 {
            painted.extend(differences(&tower(kind, 1 + heading % LEVELS, heading), &sheet(GRASS)));
        }
        assert_eq!(bounds(&painted), cell, "{kind:?}");
    }
}

#[test]
fn attackers_fill_part_of_their_21_pixels() {
    let square = Rect::new(50, 50, 21, 21);
    let mut all = Vec::new();
    for race in Race::ALL {
        for heading in 0..16 {
            let painted = differences(&attacker(race, LEVELS, heading, 0), &sheet(DUNE));
            assert!((80..400).contains(&painted.len()), "{race:?} {heading}: {}", painted.len());
            all.extend(painted);
        }
    }
    assert_eq!(bounds(&all), square);
}

#[test]
fn every_kind_and_level_of_tower_has_its_own_look() {
    let mut canvas = sheet(GRASS);
    let mut looks = Vec::new();
    for (row, kind) in (0..).zip(TowerKind::ALL) {
        for level in 1..=LEVELS {
            looks.push(tower(kind, level, 4));
        }
        for heading in 0..16 {
            let (x, y) =
                (4 + 19 * i32::from(heading % 8), 4 + 19 * (2 * row + i32::from(heading / 8)));
            towers_art::tower(&mut canvas, kind, 1 + heading % LEVELS, Heading(heading), x, y);
        }
    }
    save(&canvas, "towers");
    assert_all_differ(&looks, "towers");
}

#[test]
fn every_race_and_level_has_its_own_look() {
    let mut canvas = sheet(DUNE);
    let mut looks = Vec::new();
    for (row, race) in (0..).zip(Race::ALL) {
        if row == 6 {
            save(&std::mem::replace(&mut canvas, sheet(DUNE)), "attackers");
        }
        for level in 1..=LEVELS {
            looks.push(attacker(race, level, 8, 0));
        }
        for column in 0..10 {
            let (x, y) = (4 + 23 * i32::from(column), 4 + row % 6 * 50);
            towers_art::attacker(&mut canvas, race, 1, Heading(column), 0, x, y);
            let (level, heading) =
                if column < 4 { (1, 4) } else { (column / 2, 8 + column % 2 * 4) };
            towers_art::attacker(
                &mut canvas,
                race,
                level,
                Heading(heading),
                column.into(),
                x,
                y + 23,
            );
        }
    }
    save(&canvas, "specialists");
    assert_all_differ(&looks, "attackers");
}

#[test]
fn a_barrel_shows_each_of_the_16_headings() {
    for kind in TowerKind::ALL {
        let turn: Vec<_> = (0..16).map(|heading| tower(kind, 2, heading)).collect();
        assert_all_differ(&turn, &format!("{kind:?}"));
    }
}

#[test]
fn a_barrel_points_along_its_heading() {
    // A level 1 platform is narrower than the cell, so only the barrel reaches its sides.
    for kind in TowerKind::ALL {
        let extent = |heading| bounds(&differences(&tower(kind, 1, heading), &sheet(GRASS)));
        assert!(extent(12).x < extent(4).x, "{kind:?}");
    }
}

#[test]
fn attackers_turn_through_a_bend_in_several_frames() {
    for race in Race::ALL {
        for start in [0, 4, 8, 12] {
            let mut turn: Vec<_> =
                (start..=start + 4).map(|heading| attacker(race, 1, heading, 0)).collect();
            turn.dedup();
            assert!(turn.len() >= 3, "{race:?} from {start}");
        }
    }
}

#[test]
fn attackers_move_their_limbs() {
    for race in Race::ALL {
        for heading in [0, 4, 8, 12] {
            let walk = [0, 1].map(|step| attacker(race, 1, heading, step));
            assert_all_differ(&walk, &format!("{race:?} {heading}"));
        }
    }
}

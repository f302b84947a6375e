use std::fs;

use bots::{Ammo, CAMPAIGN, Event, Kind, Level, Outcome, PLAYER_ARMOUR, World};

use crate::play;

fn levels() -> Vec<Level> {
    CAMPAIGN.iter().map(|text| text.parse().unwrap()).collect()
}

fn wins() -> Vec<String> {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/bots/wins")).unwrap();
    let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect()
}

#[test]
fn a_recording_wins_each_level_unhurt() {
    assert_eq!(wins().len(), CAMPAIGN.len());
    for (level, win) in levels().iter().zip(wins()) {
        let mut world = World::new(level);
        play(&mut world, &win);
        let result = (world.outcome(), world.player().armour);
        assert_eq!(result, (Some(Outcome::Won), PLAYER_ARMOUR), "{}", level.name);
    }
}

#[test]
fn holding_right_and_fire_wins_only_the_first_level() {
    for (index, level) in levels().iter().enumerate() {
        let mut world = World::new(level);
        play(&mut world, "15000 right fire");
        assert_eq!(world.outcome() == Some(Outcome::Won), index == 0, "{}", level.name);
    }
}

#[test]
fn the_first_level_needs_no_timing() {
    for wait in (0..400).step_by(7) {
        let mut world = World::new(&levels()[0]);
        play(&mut world, &format!("{wait}/{} fire/500 right fire", wait % 50));
        assert_eq!(world.outcome(), Some(Outcome::Won), "after waiting {wait}");
    }
}

#[test]
fn cold_feet_is_won_from_the_back_of_a_bot_that_the_gun_froze() {
    let (level, win) = (&levels()[8], &wins()[8]);
    let mut world = World::new(level);
    let (mut froze, mut stood_on_it) = (false, false);
    for input in win.parse::<bots::Recording>().unwrap().inputs() {
        froze |= world.step(input).contains(&Event::BotFrozen(0));
        stood_on_it |= world.player().grounded && world.player().y == world.bots()[0].y() - 16;
    }
    assert!(froze && stood_on_it);

    // Nothing else will do: the three rows above the floor are bare, and no bot is solid.
    let bare =
        |row| (1..14).all(|column| level.map.tile(bots::Cell::new(column, row)).symbol() == '.');
    assert!(bare(13) && bare(14) && level.map.find(bots::Tile::Spring).count() == 0);
    assert!(level.bots.iter().all(|bot| bot.kind != Kind::Blocker));
}

#[test]
fn the_levels_fill_one_screen_and_use_every_bot_and_bullet() {
    let levels = levels();
    assert!(levels.iter().all(|level| (level.map.width(), level.map.height()) == (15, 17)));
    let bots: Vec<_> = levels.iter().flat_map(|level| &level.bots).collect();
    assert!(Kind::ALL.iter().all(|&kind| bots.iter().any(|bot| bot.kind == kind)));
    assert!(Ammo::ALL.iter().all(|&ammo| bots.iter().any(|bot| bot.ammo() == Some(ammo))));
}

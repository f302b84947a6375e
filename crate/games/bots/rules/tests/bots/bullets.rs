use bots::{Event, Outcome, PLAYER_ARMOUR};

use crate::{corridor, play, start, track};

const HITS: [(u8, u8); 5] = [(3, 1), (4, 3), (5, 0), (6, 3), (7, 2)];

/// A gun in column 2 that fires once.
fn gun(bullet: u8) -> String {
    format!("Bot 5,2,0/BotClever 255/BotFire 255/BotSpeed 16/BotPath {bullet},30")
}

#[test]
fn the_players_weapons_count_one_two_and_three_against_armour() {
    for (pickups, left) in [("..", 9), ("G.", 8), ("R.", 7), ("GR", 7), ("RG", 7)] {
        let mut world = start(&format!("Map/P{pickups}...X/End/Bot 4,5,0/BotSpeed 0/BotArmour 10"));
        play(&mut world, "20 right/1 fire/20");
        assert_eq!(world.bots()[0].armour, left, "after {pickups}");
    }
}

#[test]
fn a_rocket_destroys_a_bot_with_less_armour_than_its_hits() {
    let mut world = start("Map/PR...X/End/Bot 0,4,0/BotSpeed 0");
    let events = play(&mut world, "10 right/1 fire/20");
    assert!(events.contains(&Event::BotDestroyed(0)) && events.contains(&Event::ExitOpened));
}

#[test]
fn each_bullet_type_counts_its_hits_against_the_player() {
    for (bullet, hits) in HITS {
        let mut world = corridor(10, &gun(bullet));
        play(&mut world, "50");
        assert_eq!(world.player().armour, PLAYER_ARMOUR - hits, "type {bullet}");
    }
}

#[test]
fn each_bullet_type_counts_its_hits_against_another_bot_which_shields_the_player() {
    for (bullet, hits) in HITS {
        let mut world = corridor(10, &format!("Bot 4,6,0/BotSpeed 0/BotArmour 9/{}", gun(bullet)));
        play(&mut world, "50");
        assert_eq!((world.bots()[0].armour, world.player().armour), (9 - hits, PLAYER_ARMOUR));
    }
}

#[test]
fn ducking_avoids_the_high_bullets_only() {
    for (bullet, hits) in [(3, 0), (4, 3), (6, 0), (7, 2)] {
        let mut world = corridor(10, &gun(bullet));
        play(&mut world, "50 duck");
        assert_eq!(world.player().armour, PLAYER_ARMOUR - hits, "type {bullet}");
    }
}

#[test]
fn the_freeze_ray_leaves_the_player_alone_and_flies_on() {
    let (mut shot_at, mut alone) = (corridor(6, &gun(5)), corridor(6, ""));
    play(&mut shot_at, "10/20 right");
    play(&mut alone, "10/20 right");
    assert_eq!(shot_at.player(), alone.player());
    let mut world = corridor(6, &format!("Bot 0,12,0/{}", gun(5)));
    assert!(play(&mut world, "20").contains(&Event::BotFrozen(0)));
}

#[test]
fn the_freeze_ray_stops_any_moving_bot_for_exactly_100_ticks() {
    for kind in 0..5 {
        let clever = if kind == 1 { 255 } else { 0 };
        let bot = format!("Bot {kind},6,0/BotSpeed 1/BotClever {clever}/{}", gun(5));
        let positions = track(&mut corridor(38, &bot), 200);
        assert_eq!(positions.last(), Some(&(96 + 100)), "kind {kind}");
    }
}

#[test]
fn a_frozen_bot_does_not_fire() {
    let mut world = corridor(38, &format!("Bot 5,6,0/BotClever 255/BotFire 1/{}", gun(5)));
    play(&mut world, "200");
    assert_eq!(world.bots()[0].shots, 100);
}

#[test]
fn the_fastest_bullet_stops_at_a_wall_and_at_the_first_target() {
    let fast = "Bot 5,0,0/BotClever 255/BotSpeed 255/BotPath 3,255/BotFire 255";
    let mut world = start(&format!("Map/...#..PX/End/{fast}"));
    play(&mut world, "5");
    assert_eq!((world.player().armour, world.bullets().len()), (PLAYER_ARMOUR, 0));
    let mut world = corridor(12, &format!("Bot 4,8,0/BotSpeed 0/Bot 4,4,0/BotSpeed 0/{fast}"));
    play(&mut world, "5");
    assert_eq!([world.bots()[0].armour, world.bots()[1].armour], [8, 7]);
}

#[test]
fn the_fastest_bot_meets_the_bullet_and_the_player_in_its_way() {
    let mut world = corridor(10, "Bot 0,2,0/BotClever 0/BotSpeed 255/BotArmour 5");
    play(&mut world, "1 fire");
    assert_eq!((world.bots()[0].armour, world.player().armour), (4, PLAYER_ARMOUR - 1));
}

#[test]
fn five_hits_lose_the_game_once() {
    let mut world = corridor(6, "Bot 5,2,0/BotFire 5");
    let events = play(&mut world, "200");
    assert_eq!(events.iter().filter(|&&event| event == Event::PlayerHurt).count(), 5);
    assert_eq!(world.outcome(), Some(Outcome::Lost));
}

#[test]
fn past_the_limit_of_bullets_the_oldest_burn_out() {
    let rows = format!("P{0}/.{0}/", ".".repeat(250) + "X");
    let gun = |row| format!("Bot 5,0,{row}/BotClever 255/BotSpeed 1/BotFire 1/BotPath 5,255/");
    let mut world = start(&format!("Map/{rows}End/{}{}", gun(0), gun(1)));
    play(&mut world, "2100");
    assert_eq!((world.bullets().len(), world.bullets()[0].x), (4096, 15 + 2048));
}

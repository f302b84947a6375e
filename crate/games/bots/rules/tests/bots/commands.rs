//! Each command, with each bot that it affects.

use bots::{Command, Event, Facing, Kind, Level, PLAYER_ARMOUR, WARNING_TICKS};

use crate::{corridor, corridor_text, play, start, track};

const PATROLLERS: [u8; 4] = [0, 2, 3, 4];

#[test]
fn speed_is_sixteenths_of_a_block_a_tick_for_every_moving_bot() {
    for kind in 0..5 {
        for speed in [0, 1, 7, 100] {
            let clever = if kind == 1 { 255 } else { 0 };
            let bot = format!("Bot {kind},2,0/BotClever {clever}/BotSpeed {speed}");
            let expected = [32 + speed, 32 + 2 * speed, 32 + 3 * speed];
            assert_eq!(track(&mut corridor(38, &bot), 3), expected, "{bot}");
        }
    }
}

#[test]
fn a_guns_speed_is_that_of_its_bullets() {
    let mut world = corridor(20, "Bot 5,2,0/BotClever 255/BotSpeed 7");
    play(&mut world, "1");
    let first = world.bullets()[0].x;
    assert_eq!(track(&mut world, 3), [32; 3]);
    assert_eq!(world.bullets()[0].x, first + 21);
}

#[test]
fn patrollers_reach_both_ends_of_their_path_and_turn_without_losing_speed() {
    for kind in PATROLLERS {
        let mut world = corridor(0, &format!("Bot {kind},6,0/BotClever 0/BotSpeed 8/BotPath 5,7"));
        assert_eq!(track(&mut world, 8), [104, 112, 104, 96, 88, 80, 88, 96], "kind {kind}");
        let mut world = corridor(0, &format!("Bot {kind},6,0/BotClever 0/BotSpeed 20/BotPath 5,7"));
        assert_eq!(track(&mut world, 1), [108], "kind {kind}");
    }
}

#[test]
fn a_wall_turns_a_bot_before_its_path_does() {
    let mut world = start("Map/P#...#X/End/Bot 4,2,0/BotSpeed 16/BotPath 0,255");
    assert_eq!(track(&mut world, 5), [48, 64, 48, 32, 48]);
}

#[test]
fn without_a_path_a_bot_keeps_to_its_floor_and_a_blocker_flies_wall_to_wall() {
    let level: Level = "Map\nP......X\n..#=#...\nEnd\nBot 0,3,0\nBot 4,3,0".parse().unwrap();
    assert_eq!([level.bots[0].path, level.bots[1].path], [[2, 4], [0, 7]]);
}

#[test]
fn a_cleaner_turns_at_each_block_with_a_chance_of_clever_in_256() {
    for (clever, expected) in [(0, 0..=0), (32, 220..=280), (128, 930..=1070), (255, 1980..=2000)] {
        let mut world = corridor(0, &format!("Bot 0,20,0/BotSpeed 4/BotClever {clever}"));
        let near_end = |bot: &bots::Bot| !(16..=608).contains(&bot.x);
        let (mut blocks, mut turns) = (0, 0);
        while blocks < 2000 {
            let before = world.bots()[0].clone();
            play(&mut world, "1");
            let bot = &world.bots()[0];
            let turned = bot.facing != before.facing;
            if before.x % 624 != 0 && bot.x % 624 != 0 {
                assert!(!turned || bot.x % 16 == 0, "turned inside a block");
                assert!(
                    bot.x % 16 != 0 || turned == before.is_about_to_turn() || near_end(&before)
                );
                blocks += i32::from(bot.x % 16 == 0);
                turns += i32::from(turned);
            }
        }
        assert!(expected.contains(&turns), "{turns} turns at {clever}");
    }
}

#[test]
fn a_chaser_wakes_at_exactly_clever_half_blocks_on_either_side() {
    for (player, step) in [(4, -2), (16, 2)] {
        assert_eq!(track(&mut corridor(player, "Bot 1,10,0/BotClever 12"), 1), [160 + step]);
        assert_eq!(track(&mut corridor(player, "Bot 1,10,0/BotClever 11"), 9), [160; 9]);
    }
}

#[test]
fn a_chaser_ignores_a_player_on_another_floor_but_not_one_who_jumps() {
    let mut world = start("Map/P.....X/#======/......./End/Bot 1,4,2/BotClever 255");
    assert_eq!(track(&mut world, 9), [64; 9]);
    let mut world = start("Map/......./......./P.....X/End/Bot 1,5,2/BotClever 255/BotSpeed 1");
    play(&mut world, "10 jump");
    assert_eq!((world.player().grounded, world.bots()[0].x), (false, 70));
}

#[test]
fn a_chaser_waits_at_its_bound() {
    let mut world = corridor(2, "Bot 1,10,0/BotClever 255/BotSpeed 13/BotPath 8,12");
    assert_eq!(track(&mut world, 6), [147, 134, 128, 128, 128, 128]);
}

#[test]
fn a_gun_opens_at_exactly_clever_half_blocks_and_turns_to_the_player() {
    for (player, facing) in [(4, Facing::Left), (16, Facing::Right)] {
        for (clever, shots) in [(12, 1), (11, 0)] {
            let mut world = corridor(player, &format!("Bot 5,10,0/BotClever {clever}"));
            play(&mut world, "30");
            assert_eq!(world.bots()[0].shots, shots);
            assert!(world.bullets().iter().all(|bullet| bullet.facing == facing));
        }
    }
}

#[test]
fn a_gun_gives_warning_before_its_first_shot() {
    let mut world = corridor(2, "Bot 5,10,0/BotClever 14");
    while !play(&mut world, "1 right").contains(&Event::BotAlerted(0)) {}
    play(&mut world, &(WARNING_TICKS - 2).to_string());
    assert_eq!(world.bots()[0].shots, 0);
    play(&mut world, "1");
    assert_eq!(world.bots()[0].shots, 1);
}

#[test]
fn a_guns_bullet_flies_the_blocks_that_its_path_gives() {
    for (reach, armour) in [(6, PLAYER_ARMOUR - 1), (5, PLAYER_ARMOUR), (0, PLAYER_ARMOUR)] {
        for player in [4, 16] {
            let gun = format!("Bot 5,10,0/BotClever 255/BotFire 255/BotPath 3,{reach}");
            let mut world = corridor(player, &gun);
            play(&mut world, "100");
            assert_eq!((world.player().armour, world.bullets().len()), (armour, 0), "{gun}");
        }
    }
}

#[test]
fn fire_is_the_ticks_between_shots_for_walkers_and_guns() {
    for kind in [2, 3, 5] {
        for fire in [0, 1, 30, 255] {
            let bot = format!("Bot {kind},2,0/BotClever 255/BotSpeed 0/BotFire {fire}");
            let mut world = corridor(38, &bot);
            let fired = |event: &Event| matches!(event, Event::BotFired(..));
            let ticks: Vec<_> =
                (0..600).filter(|_| play(&mut world, "1").iter().any(fired)).collect();
            assert_eq!(ticks, (0..600).step_by(fire.max(1)).collect::<Vec<_>>(), "{bot}");
            assert_eq!(world.bots()[0].shots as usize, ticks.len());
        }
    }
}

#[test]
fn walkers_hold_fire_at_a_player_behind_them_or_on_another_row() {
    for kind in [2, 3] {
        let behind = corridor(0, &format!("Bot {kind},5,0"));
        let above = start(&format!("Map/X....P/======/....../End/Bot {kind},0,2"));
        for mut world in [behind, above] {
            play(&mut world, "100");
            assert_eq!(world.bots()[0].shots, 0);
        }
    }
}

#[test]
fn armour_is_the_standard_hits_that_destroy_any_bot() {
    for kind in 0..6 {
        let mut world = corridor(0, &format!("Bot {kind},3,0/BotSpeed 0/BotArmour 3/BotFire 255"));
        for left in [2, 1, 0] {
            play(&mut world, "1 fire/20");
            assert_eq!(world.bots()[0].armour, left, "kind {kind}");
            assert_eq!(world.exit_is_open(), left == 0);
        }
    }
}

#[test]
fn a_command_that_a_bot_does_not_obey_changes_nothing() {
    for kind in Kind::ALL {
        for command in [Command::Clever, Command::Fire] {
            let run = |value: u8| {
                let bot = format!("Bot {},10,0/{} {value}", kind as u8, command.name());
                let mut world = corridor(14, &bot);
                (track(&mut world, 200), world.bots()[0].shots)
            };
            assert_eq!(run(1) != run(200), kind.obeys(command), "{kind:?} {command:?}");
        }
    }
}

#[test]
fn the_defaults_of_version_1_never_change() {
    let bots: String = (0..6).map(|kind| format!("Bot {kind},5,0/")).collect();
    let level: Level = corridor_text(0, &bots).parse().unwrap();
    let values = |bot: &bots::Placement| (bot.clever, bot.speed, bot.armour, bot.fire);
    assert_eq!(
        level.bots.iter().map(values).collect::<Vec<_>>(),
        [(16, 1, 1, 0), (10, 2, 2, 0), (0, 1, 3, 75), (0, 2, 5, 45), (0, 1, 8, 0), (10, 3, 4, 60)]
    );
    assert_eq!(level.bots[5].path, [3, 8]);
}

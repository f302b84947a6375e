//! The player among tiles and solid bots.

use bots::{Event, Outcome, PLAYER_ARMOUR, Tile};

use crate::{corridor, play, start, track};

const SKY: &str = "......./......./......./.......";

#[test]
fn a_jump_climbs_three_blocks_but_not_four() {
    for (height, climbed) in [(3, true), (4, false)] {
        let tower = "..#####/".repeat(height - 1);
        let mut world = start(&format!("Map/{SKY}/{tower}XP#####/End"));
        play(&mut world, "50 right jump");
        assert_eq!(world.player().x > 32, climbed);
    }
}

#[test]
fn a_jump_still_works_just_after_leaving_a_ledge() {
    for (late, jumps) in [(4, true), (8, false)] {
        let mut world = start(&format!("Map/P.....X/#....../{SKY}/End"));
        while world.player().grounded {
            play(&mut world, "1 right");
        }
        assert_eq!(play(&mut world, &format!("{late}/1 jump")).contains(&Event::Jumped), jumps);
    }
}

#[test]
fn a_jump_pressed_just_before_landing_is_kept() {
    let level = format!("Map/P.....X/{SKY}/End");
    let mut world = start(&level);
    let fall = (1..).find(|_| play(&mut world, "1").contains(&Event::Landed)).unwrap();
    for (early, jumps) in [(4, true), (10, false)] {
        let events = play(&mut start(&level), &format!("{}/1 jump/20", fall - early));
        assert_eq!(events.contains(&Event::Jumped), jumps);
    }
}

#[test]
fn a_head_that_clips_a_corner_slides_round_it() {
    let mut world = start(&format!("Map/{SKY}/.######/P.....X/End"));
    play(&mut world, "4 right/5");
    assert!(world.player().x > 3, "not under the corner");
    play(&mut world, "15 jump");
    assert!(world.player().y < 48);
}

#[test]
fn a_girder_lets_the_player_up_carries_them_and_lets_them_drop() {
    let mut world = start(&format!("Map/{SKY}/=======/P.....X/End"));
    play(&mut world, "1 jump/60");
    assert_eq!(world.player().y, 48);
    play(&mut world, "2 duck/1 duck jump/60");
    assert_eq!(world.player().y, 80);
}

#[test]
fn a_spring_throws_the_player_six_blocks_up() {
    let mut world = start(&format!("Map/{SKY}/=======/{SKY}/PS#...X/End"));
    play(&mut world, "100 right");
    assert_eq!(world.player().y, 48);
}

#[test]
fn spikes_end_the_game() {
    let mut world = start("Map/P.^.X/End");
    play(&mut world, "50 right");
    assert_eq!(world.outcome(), Some(Outcome::Lost));
}

#[test]
fn a_repair_kit_waits_until_it_is_needed() {
    let mut world = start("Map/PH..X/End/Bot 0,3,0/BotSpeed 0");
    play(&mut world, "30 right");
    assert_eq!(world.player().armour, PLAYER_ARMOUR - 1);
    play(&mut world, "30 left");
    assert_eq!((world.player().armour, world.map().find(Tile::Repair).count()), (PLAYER_ARMOUR, 0));
}

#[test]
fn the_exit_opens_only_when_every_bot_is_destroyed() {
    let mut world = start("Map/PX#./End/Bot 0,3,0");
    play(&mut world, "50 right fire");
    assert_eq!(world.outcome(), None);
    let mut world = start("Map/P..X./End/Bot 0,4,0/BotSpeed 0");
    play(&mut world, "50 right fire");
    assert_eq!(world.outcome(), Some(Outcome::Won));
}

#[test]
fn a_blocker_stops_the_player_without_harm() {
    let mut world = corridor(0, "Bot 4,3,0/BotSpeed 0");
    play(&mut world, "100 right");
    assert_eq!((world.player().x, world.player().armour), (35, PLAYER_ARMOUR));
}

#[test]
fn a_blocker_pushes_the_player_to_the_wall_and_turns_back() {
    let mut world = start("Map/X..P./End/Bot 4,1,0");
    assert_eq!(track(&mut world, 60).into_iter().max(), Some(54));
    assert_eq!((world.player().x, world.player().armour), (67, PLAYER_ARMOUR));
}

#[test]
fn a_blocker_carries_the_player() {
    let mut world = start("Map/P.....X/......./^^^^^^^/End/Bot 4,0,1");
    play(&mut world, "50");
    assert_eq!((world.player().y, world.player().x), (0, 50));
}

#[test]
fn a_blocker_turns_other_bots() {
    let mut world = corridor(0, "Bot 0,3,0/BotClever 0/BotSpeed 16/Bot 4,6,0/BotSpeed 0");
    assert_eq!(track(&mut world, 4), [64, 80, 64, 48]);
}

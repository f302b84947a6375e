use bots::{Cell, Kind, Level, Scenery, Tile};
use kit::{Button, Event, Key, Phase, Point, Pointer};

use crate::{Phone, block, kept, linked_to, new_level, phone, run};

fn level(phone: &Phone) -> Level {
    kept(phone).parse().unwrap()
}

fn count(phone: &Phone, tile: Tile) -> usize {
    level(phone).map.find(tile).count()
}

fn pick(phone: &mut Phone, tool: &str) {
    phone.press(Key::LeftSoft);
    phone.choose(tool);
}

/// A new level with one bot at column 7 of the floor, and its commands open.
fn inspecting(bot: &str) -> Phone {
    let mut phone = new_level();
    pick(&mut phone, bot);
    phone.tap(block(7, 15));
    assert_eq!(phone.screen(), "bots-editor");
    phone.tap(block(7, 15));
    phone
}

#[test]
fn a_quick_drag_paints_every_block_on_its_way_and_is_undone_as_one() {
    let mut phone = new_level();
    phone.press(Key::LeftSoft);
    phone.screenshot("bots-tools");
    phone.choose("Girder");
    phone.touch(Phase::Down, block(3, 12));
    phone.touch(Phase::Move, block(9, 12));
    phone.touch(Phase::Up, block(9, 12));
    assert_eq!(count(&phone, Tile::Girder), 7);
    phone.choose("Undo");
    assert_eq!(count(&phone, Tile::Girder), 0);
}

#[test]
fn a_touch_that_the_system_takes_over_paints_nothing() {
    let mut phone = new_level();
    let before = kept(&phone);
    phone.touch(Phase::Down, block(3, 12));
    phone.touch(Phase::Cancel, block(3, 12));
    assert_eq!(kept(&phone), before);
}

#[test]
fn the_joystick_alone_paints_places_a_bot_and_tries_the_level() {
    use Key::{Down, Left, LeftSoft, Ok, Right, Up};
    let mut phone = new_level();
    phone.press_all(&[Up, Ok, Down, Right]);
    phone.press_all(&[LeftSoft, Down, Down, Right, Right, Ok, Ok]);
    let built = level(&phone);
    assert!(built.map.is_wall(Cell::new(7, 14)));
    assert_eq!((built.bots[0].kind, built.bots[0].cell), (Kind::Cleaner, Cell::new(8, 15)));
    phone.press_all(&[Left, LeftSoft, Down, Down, Right, Ok]);
    phone.wait(kit::DOUBLE_MILLIS);
    phone.send(Event::Key(Ok));
    phone.send(Event::Key(Right));
    run(&mut phone, 300);
    phone.assert_shows("Your level can be won");
    phone.choose("Back to Editor");
    assert_eq!(phone.screen(), "bots-editor");
}

#[test]
fn a_refusal_stays_while_the_key_that_caused_it_is_held() {
    let mut phone = new_level();
    phone.tap(block(1, 15));
    (0..3).for_each(|_| phone.send(Event::Key(Key::Ok)));
    phone.assert_shows("A level needs its start");
}

#[test]
fn an_edit_that_would_break_the_level_says_why() {
    let mut phone = new_level();
    let before = kept(&phone);
    phone.tap(block(1, 15));
    phone.assert_shows("A level needs its start");
    phone.tap(block(13, 15));
    phone.assert_shows("A level needs its exit");
    pick(&mut phone, "Red walker");
    phone.tap(block(0, 15));
    phone.assert_shows("cannot be inside a wall");
    phone.screenshot("bots-refusal");
    assert_eq!(kept(&phone), before);
}

#[test]
fn each_command_is_explained_for_the_bot_that_it_describes() {
    let patrols = "Patrols from column 1 to column 13";
    let (none, idle) = ("BotClever has no effect", "BotFire has no effect");
    for (bot, [clever, speed, path, fire]) in [
        ("Cleaner droid", ["chance of 16 in 256", "Moves 1/16", patrols, idle]),
        ("Chasing droid", ["within 5 blocks", "6.2 blocks a second", "waits at either end", idle]),
        ("Red walker", [none, "Moves 1/16", patrols, "1.50 s"]),
        ("Blue walker", [none, "Moves 2/16", patrols, "0.90 s"]),
        ("Blocker drone", [none, "Moves 1/16", patrols, idle]),
        ("Gun placement", ["Opens and fires", "bullets fly 3/16", "Standard shot", "1.20 s"]),
    ] {
        let mut phone = inspecting(bot);
        phone.screenshot(&format!("bots-bot-{}", &bot[..3]));
        for words in [clever, speed, "Shots needed", path, "", fire, "Takes this bot out"] {
            phone.assert_shows(words);
            phone.press(Key::Down);
        }
    }
}

#[test]
fn values_are_stepped_or_typed_and_bad_ones_are_refused() {
    let mut phone = inspecting("Gun placement");
    phone.choose("BotPath: bullet: more");
    phone.choose("BotPath: bullet: more");
    phone.assert_shows("Freeze ray");
    phone.press_all(&[Key::Digit(9), Key::Ok]);
    phone.assert_shows("no bullet type 9");
    phone.press_all(&[Key::RightSoft, Key::RightSoft, Key::Down, Key::Down]);
    phone.press_all(&[2, 5, 6].map(Key::Digit));
    phone.wait(10_000);
    phone.screenshot("bots-number");
    phone.press(Key::Ok);
    phone.assert_shows("\"256\" is not a whole number");
    phone.press_all(&[Key::Erase, Key::Digit(5), Key::Ok, Key::Right]);
    assert!(kept(&phone).ends_with("Bot 5,7,15\nBotPath 5,8\nBotFire 255\n"));
}

#[test]
fn a_bot_is_dragged_to_another_block_but_not_into_a_wall() {
    let mut phone = inspecting("Red walker");
    phone.press(Key::RightSoft);
    for (from, to) in [(7, 3), (3, 0)] {
        phone.touch(Phase::Down, block(from, 15));
        phone.touch(Phase::Move, block(to, 15));
        phone.touch(Phase::Up, block(to, 15));
        assert_eq!(phone.screen(), "bots-editor");
        assert!(kept(&phone).ends_with("End\nBot 2,3,15\n"));
    }
    phone.assert_shows("cannot be inside a wall");
}

#[test]
fn the_scenery_is_changed_in_turn() {
    let mut phone = new_level();
    for scenery in [Scenery::Foundry, Scenery::ColdStore, Scenery::Core, Scenery::Hall] {
        pick(&mut phone, "Scenery");
        assert_eq!(level(&phone).scenery, scenery);
    }
    assert!(kept(&phone).starts_with("Name My level 1\nScenery 0\nMap"));
}

#[test]
fn a_bot_is_removed_by_its_menu_or_by_the_eraser() {
    let mut phone = inspecting("Blocker drone");
    phone.choose("Remove Bot");
    assert!(level(&phone).bots.is_empty());
    phone.choose("Undo");
    assert_eq!(level(&phone).bots.len(), 1);
    pick(&mut phone, "Eraser");
    phone.tap(block(7, 15));
    assert!(level(&phone).bots.is_empty());
}

#[test]
fn changing_a_path_or_a_range_changes_its_drawing() {
    for (bot, control) in [
        ("Red walker", "BotPath: to: less"),
        ("Chasing droid", "BotClever: less"),
        ("Gun placement", "BotClever: less"),
    ] {
        let mut phone = inspecting(bot);
        let picture = |phone: &Phone| phone.device.frame.pixels()[23 * 240..95 * 240].to_vec();
        let before = picture(&phone);
        phone.choose(control);
        assert!(picture(&phone) != before, "{bot}");
    }
}

#[test]
fn no_run_of_keys_and_touches_breaks_the_editor_or_the_level() {
    use Key::*;
    let keys = [Up, Down, Left, Right, Ok, Ok, LeftSoft, RightSoft, Digit(3), Erase];
    let mut phone = linked_to(bots::CAMPAIGN[10]);
    phone.press(RightSoft);
    phone.choose("Leave Level");
    phone.choose("Add to My Levels");
    phone.screenshot("bots-own-level");
    phone.choose("Edit");
    phone.screenshot("bots-editor");
    for _ in 0..400 {
        let [choice, x, y] = phone.device.cx.random();
        match keys.get(usize::from(choice % 14)) {
            _ if phone.screen() == "bots-level" => phone.choose("Edit"),
            Some(&key) => phone.press(key),
            None => phone.tap(kit::Point::new(x.into(), i32::from(y) * 5 / 4)),
        }
    }
    assert_ne!(level(&phone), bots::CAMPAIGN[10].parse().unwrap());
}

#[test]
fn a_large_map_scrolls_by_wheel_and_by_a_swipe_that_does_not_paint() {
    let rows = format!("{}\n", ".".repeat(45)).repeat(16);
    let text = format!("Name Wide\nMap\n{rows}P{}X\nEnd\n", ".".repeat(43));
    let mut phone = phone();
    phone.device.cx.store("bots.level.0", text);
    ["My Levels", "Wide", "Edit"].into_iter().for_each(|label| phone.choose(label));
    // Columns 15 to 29 are in view.
    let wheel = Phase::Wheel(Point::new(3 * 16, 0));
    phone.point(wheel, Pointer::new(block(5, 5), Button::Left));
    phone.tap(block(0, 5));
    assert!(level(&phone).map.is_wall(Cell::new(18, 5)));

    pick(&mut phone, "Cleaner droid");
    phone.drag(block(2, 8), block(12, 8));
    assert!(level(&phone).bots.is_empty());
    phone.tap(block(0, 8));
    assert_eq!(level(&phone).bots[0].cell, Cell::new(8, 8));
}

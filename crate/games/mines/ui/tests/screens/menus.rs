//! The menus, their shortcuts and the top tens.

use kit::{Effect, Event, Key::*};

use crate::*;

#[test]
fn every_page_of_the_title_opens_by_its_row_and_by_its_shortcut() {
    let mut phone = phone();
    phone.screenshot("title");
    for (row, shortcut, screen) in [
        ("New Game", 'n', "mines-modes"),
        ("Open Board", 'o', "mines-open"),
        ("Top Ten", 't', "mines-top-ten"),
        ("How to Play", 'i', "mines-guide"),
        ("Settings", 's', "mines-settings"),
        ("About", 'a', "mines-about"),
    ] {
        phone.choose(row);
        assert_eq!(phone.screen(), screen);
        phone.screenshot(screen);
        phone.choose("Back");
        phone.press(Letter(shortcut));
        assert_eq!(phone.screen(), screen);
        phone.press(RightSoft);
    }
    phone.press(RightSoft);
    assert_eq!(last_request(&phone), &Effect::Quit);
}

#[test]
fn the_guide_covers_every_way_to_play_and_about_credits_the_original() {
    let mut phone = phone();
    letters(&mut phone, "i");
    for (page, text) in
        [("guide-pointing", "Hold: set or remove a flag"), ("guide-keys", "H: help")]
    {
        phone.choose("Next");
        phone.assert_shows(text);
        phone.screenshot(page);
    }
    phone.press_all(&[RightSoft, Letter('a')]);
    phone.assert_shows("Theodorich Kopetzky");
}

#[test]
fn the_sound_switch_asks_the_handset() {
    let mut phone = phone();
    letters(&mut phone, "su");
    assert_eq!(last_request(&phone), &Effect::ToggleSound);
}

#[test]
fn a_hidden_title_does_not_keep_waking() {
    let mut phone = phone();
    assert!(phone.description().wake_in.is_some());
    phone.send(Event::Hidden);
    assert_eq!(phone.description().wake_in, None);
}

#[test]
fn a_custom_field_stays_within_its_limits_and_has_no_top_ten() {
    let mut phone = started("Custom");
    phone.screenshot("custom");
    phone.press_all(&[Left; 9]);
    phone.choose("Height: less");
    phone.choose("Mines: more");
    phone.assert_shows("5×8, mines: 6");
    phone.choose("Start");
    win(&mut phone, 1000);
    phone.assert_shows("This board has no top ten.");
    assert!(phone.find("Enter Name").is_none());
}

#[test]
fn a_win_shows_its_3bv_and_3bv_a_second() {
    let mut phone = linked_to(EXAMPLE);
    win(&mut phone, 12_000);
    for text in ["12.00 s", "3BV 15", "3BV/s 1.25", "This board has no top ten."] {
        phone.assert_shows(text);
    }
    phone.choose("View Board");
    phone.wait(5000);
    phone.assert_shows("Time 012");
    assert_eq!((count(&phone, "covered"), count(&phone, "flag")), (0, 8));
    phone.screenshot("cleared");
}

#[test]
fn winners_enter_names_which_are_there_after_a_reload() {
    let mut phone = started("Beginner");
    win(&mut phone, 42_000);
    phone.screenshot("won");
    phone.press_all(&[Ok, Ok, Right, Ok]);
    phone.screenshot("name");
    phone.press(LeftSoft);
    phone.assert_shows("1. AB, 42 s");

    for (name, millis) in [("  Väinö {0} <b>and more", 42_900), ("Aino", 7000), ("", 90_000)] {
        phone.press(RightSoft);
        phone.choose("New Game");
        win(&mut phone, millis);
        phone.choose("Enter Name");
        phone.send(Event::Typed(name.into()));
        phone.choose("Done");
    }
    phone.reload(MineClearer::new);
    phone.choose("Top Ten");
    phone.assert_shows("1. Aino, 7 s\n2. AB, 42 s\n3. Väinö {0} <b, 42 s\n4. Unknown sailor, 90 s");
    phone.screenshot("top-ten");
    phone.choose("Profi");
    phone.assert_shows("No captain");
}

#[test]
fn a_win_is_entered_at_once_and_can_be_named_after_an_interruption() {
    let mut phone = started("Beginner");
    win(&mut phone, 9000);
    phone.reload(MineClearer::new);
    letters(&mut phone, "t");
    phone.assert_shows("1. Unknown sailor, 9 s");
    phone.choose("Back");
    phone.choose("Continue");
    phone.wait(0);
    phone.choose("Enter Name");
    letters(&mut phone, "eino");
    phone.send(Event::Hidden);
    phone.reload(MineClearer::new);
    letters(&mut phone, "t");
    assert_eq!(phone.description().lines, ["1. EINO, 9 s"]);
}

#[test]
fn a_running_game_is_replaced_only_with_the_players_leave() {
    let mut phone = example();
    phone.press(Digit(3));
    phone.screenshot("replace");
    phone.wait(5000);
    phone.choose("Keep My Game");
    phone.assert_shows("Time 000");
    assert_eq!(count(&phone, "covered"), 32);
    phone.press(Digit(3));
    phone.choose("Start the New One");
    phone.assert_shows("Mines left +099");
}

#[test]
fn the_same_board_can_be_played_again_but_not_for_a_top_ten() {
    let mut phone = started("Beginner");
    letters(&mut phone, "r");
    phone.assert_shows("The mines are laid when you open the first cell.");
    phone.press(Ok);
    let board = saved_board(&phone);
    letters(&mut phone, "ry");
    assert_eq!((saved_board(&phone), cell(&phone, 3, 3)), (board, "start here"));
    phone.screenshot("again");
    win(&mut phone, 1000);
    assert!(phone.device.cx.stored("mines.scores").is_none());
}

#[test]
fn a_name_keeps_its_letters_and_one_that_cannot_be_drawn_is_pointed_out() {
    let mut phone = started("Beginner");
    win(&mut phone, 5000);
    phone.press(Key::Ok);
    phone.send(Event::Typed("塔 Łuk".into()));
    phone.assert_shows("cannot draw");
    phone.screenshot("name-without-glyph");
    phone.send(Event::Typed("Pen\u{303}a Ωμ Яна".into()));
    assert!(!phone.text().contains("cannot draw"));
    phone.choose("Done");
    phone.assert_shows("Peña Ωμ Яна");
    phone.screenshot("top-ten-alphabets");
}

#[test]
fn a_swipe_turns_the_pages_of_the_guide() {
    let mut phone = phone();
    letters(&mut phone, "i");
    let (first, middle) = (phone.text(), kit::Point::new(120, 150));
    phone.drag(middle, kit::Point::new(50, 150));
    assert_ne!(phone.text(), first);
    phone.drag(middle, kit::Point::new(120, 220));
    assert_eq!(phone.text(), first);
}

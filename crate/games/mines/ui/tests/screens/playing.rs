//! The game by joystick and keyboard, its clock and its help.

use kit::palette::{DEEP, RED};
use kit::{Effect, Event, Key, Key::*};
use mines::{Origin, Status};

use crate::*;

#[test]
fn the_screen_shows_the_time_the_signed_mines_left_and_the_helps() {
    let mut phone = started("Beginner");
    phone.screenshot("fresh");
    for text in ["Time 000", "Mines left +008", "Help Mode Off", "Help 7 left"] {
        phone.assert_shows(text);
    }
    phone.choose("Flag Mode");
    (0..9).for_each(|index| phone.choose(&label(index / 7, index % 7)));
    phone.assert_shows("Mines left -001");
}

#[test]
fn the_manuals_example_opens_17_cells_and_chords_beside_a_right_flag() {
    let mut phone = example();
    assert_eq!(count(&phone, "covered"), 49 - 17);
    phone.assert_shows("Cells opened: 17");
    phone.wait(60);
    phone.screenshot("spreading");
    phone.press_all(&[Down, Left, Left, LeftSoft, Ok]);
    assert_eq!(cell(&phone, 4, 1), "flag");
    phone.press_all(&[Down, Right, Ok]);
    assert_eq!((cell(&phone, 5, 1), cell(&phone, 6, 2)), ("1", "blank"));
    phone.wait(2000);
    phone.screenshot("example");
}

#[test]
fn a_chord_beside_a_wrong_flag_loses_and_shows_the_flag_and_the_mines() {
    let mut phone = example();
    phone.wait(1000);
    phone.press_all(&[Down, Right, Right, Letter('f'), Left, Ok]);
    assert_eq!([cell(&phone, 4, 5), cell(&phone, 3, 5)], ["wrong flag", "exploded mine"]);
    assert_eq!(count(&phone, "mine"), 7);
    phone.assert_shows("You hit a mine.");
    phone.wait(200);
    phone.screenshot("blast");

    phone.press(LeftSoft);
    assert_eq!(count(&phone, "mine"), 7, "a key meant for a flag must not start a new game");
    phone.wait(2000);
    phone.screenshot("lost");
    phone.press(LeftSoft);
    assert_eq!(count(&phone, "covered"), 49);
}

#[test]
fn in_flag_mode_ok_flags_and_the_left_soft_key_opens() {
    let mut phone = linked_to(EXAMPLE);
    phone.press_all(&[Letter('m'), Ok]);
    assert_eq!((cell(&phone, 3, 3), phone.description().soft_keys[0].as_str()), ("flag", "Open"));
    phone.press_all(&[Ok, LeftSoft]);
    assert_eq!(cell(&phone, 3, 3), "blank");
}

#[test]
fn a_number_keeps_its_covered_neighbours_down_while_ok_is_held() {
    let mut phone = example();
    phone.press_all(&[Down, Right]);
    phone.send(Event::Key(Ok));
    phone.wait(1000);
    phone.screenshot("pressed");
    assert!(pixels(&phone, 5, 5, DEEP) > 400 && pixels(&phone, 6, 6, DEEP) < 50);
    phone.send(Event::KeyUp(Ok));
    assert!(pixels(&phone, 5, 5, DEEP) < 50);
}

#[test]
fn the_clock_starts_with_the_first_cell_and_wakes_the_screen_each_second() {
    let mut phone = linked_to(EXAMPLE);
    phone.device.cx.env.platform.reduced_motion = true;
    phone.wait(9000);
    assert_eq!(phone.description().wake_in, None);
    phone.press(Ok);
    phone.wait(2300);
    phone.assert_shows("Time 002");
    assert_eq!((phone.description().wake_in, phone.description().animating), (Some(700), false));
}

#[test]
fn the_clock_stops_and_the_field_is_hidden_while_the_game_is_away() {
    let away_screen = |leave: Event, mut phone: Phone| {
        phone.wait(3000);
        phone.send(leave);
        phone.wait(60_000);
        phone.send(Event::Shown);
        assert_eq!(phone.screen(), "mines-paused");
        phone.screenshot("paused");
        let picture = phone.device.frame.pixels().to_vec();
        phone.choose("Resume");
        phone.assert_shows("Time 003");
        picture
    };
    let mut other = linked_to(EXAMPLE);
    other.choose(&label(0, 0));
    assert!(away_screen(Event::Hidden, example()) == away_screen(Event::Key(RightSoft), other));
}

#[test]
fn help_needs_its_mode_and_gives_seven_red_crosses_for_five_seconds_each() {
    let mut phone = example();
    phone.wait(900);
    letters(&mut phone, "h");
    phone.assert_shows("Switch help mode on first.");
    letters(&mut phone, "lh");
    phone.assert_shows("Time 005");
    phone.choose("Menu");
    phone.choose("Help");
    phone.choose("Help");
    phone.assert_shows("Help 4 left");
    phone.wait(900);
    phone.screenshot("helped");
    let crossed = |cell: &mines::Cell| crate::cell(&phone, cell.y, cell.x) == "safe";
    let cross = saved_game(&phone).size().cells().find(crossed).unwrap();
    assert!(pixels(&phone, cross.y, cross.x, RED) > 40);
    letters(&mut phone, "hhhhh");
    phone.assert_shows("All seven helps are used.");
    assert_eq!((count(&phone, "safe"), saved_game(&phone).seconds()), (7, 36));
}

#[test]
fn a_new_game_in_help_mode_starts_on_a_cross() {
    let mut phone = started("Profi");
    phone.press_all(&[Letter('l'), Digit(3)]);
    assert_eq!(phone.item(cursor(&phone)).value, "safe");
    phone.assert_shows("Help 6 left");
}

#[test]
fn help_after_the_game_blinks_the_screen() {
    let mut phone = example();
    phone.choose(&label(0, 1));
    phone.wait(5000);
    let corner = |phone: &Phone| phone.device.frame.pixels()[240 * 2];
    let usual = corner(&phone);
    letters(&mut phone, "h");
    assert_ne!(corner(&phone), usual);
    phone.wait(200);
    assert_eq!(corner(&phone), usual);
}

#[test]
fn the_view_follows_the_cursor_to_every_corner_of_a_large_field() {
    let mut phone = started("Profi");
    phone.press(Ok);
    for (key, corner) in [(Left, (8, 0)), (Up, (0, 0)), (Right, (0, 29)), (Down, (15, 29))] {
        phone.press_all(&[key; 30]);
        assert_eq!(cursor(&phone), label(corner.0, corner.1));
        assert!(phone.item(cursor(&phone)).area.w >= 24);
    }
    phone.wait(1000);
    phone.screenshot("corner");
}

#[test]
fn the_overview_is_steered_by_keys_and_opens_nothing() {
    let mut phone = started("Profi");
    phone.press_all(&[Letter('v'), Right, Right, Right, Right, Ok]);
    assert_eq!(cursor(&phone), label(8, 25));
    assert_eq!(saved_game(&phone).status(), Status::Ready);
}

#[test]
fn small_cells_show_a_whole_semiprofi_field() {
    let mut phone = started("Semiprofi");
    assert!(count(&phone, "covered") <= 100);
    letters(&mut phone, "z");
    assert_eq!(count(&phone, "covered"), 256);
    phone.press(Ok);
    let mines = mines_of(&saved_board(&phone));
    letters(&mut phone, "lhm");
    mines[10..20].iter().for_each(|mine| phone.choose(&label(mine.y, mine.x)));
    phone.wait(2000);
    phone.screenshot("small");
    letters(&mut phone, "m");
    phone.choose(&label(mines[0].y, mines[0].x));
    phone.wait(2000);
    phone.screenshot("small-lost");
}

#[test]
fn boards_need_no_guess_unless_classic_ones_are_chosen() {
    let mut phone = started("Beginner");
    assert!(matches!(saved_game(&phone).origin(), Origin::NoGuess(_)));
    letters(&mut phone, "n");
    phone.choose("No Guessing");
    phone.choose("Beginner");
    assert!(matches!(saved_game(&phone).origin(), Origin::Classic(_)));
}

#[test]
fn the_player_is_told_when_a_custom_field_is_too_dense_for_a_fair_board() {
    let mut phone = started("Custom");
    for _ in 0..3 {
        phone.press_all(&[Right; 50]);
        phone.press(Down);
    }
    phone.assert_shows("50×50, mines: 1500");
    phone.press_all(&[Ok, Ok]);
    phone.assert_shows("No board without guesses was found");
    phone.screenshot("too-dense");
    phone.press(RightSoft);
    phone.assert_shows("may need a guess");
}

#[test]
fn each_kind_of_move_has_its_own_sound_unless_sound_is_off() {
    let sounds = |on| {
        let mut phone = linked_to(EXAMPLE);
        phone.device.cx.env.preferences.sound = on;
        let keys: [&[Key]; 5] =
            [&[Ok], &[Right, Right, LeftSoft], &[LeftSoft], &[Ok], &[Letter('h')]];
        let heard = keys.map(|keys| {
            phone.press_all(keys);
            phone.effects.drain(..).rfind(|effect| matches!(effect, Effect::Sound(_)))
        });
        heard
            .into_iter()
            .flatten()
            .map(|sound| format!("{sound:?}"))
            .collect::<std::collections::BTreeSet<_>>()
    };
    assert_eq!((sounds(true).len(), sounds(false).len()), (5, 0));
}

#[test]
fn no_jumble_of_input_breaks_a_screen_or_the_save() {
    use kit::{Button, Phase, Point, Pointer, Source};
    let keys = [Up, Down, Left, Right, Ok, Ok, Ok, LeftSoft, RightSoft, Erase, Digit(1), Digit(3)];
    let mut screens = std::collections::BTreeSet::new();
    for seed in 0..4 {
        let mut phone = Phone::new(seed, MineClearer::new);
        for _ in 0..500 {
            let [kind, a, b, c] = phone.device.cx.random().map(usize::from);
            let items = &phone.description().items;
            let event = match kind % 16 {
                0..4 => Event::Key(keys[a % keys.len()]),
                4..6 => Event::Key(Letter(char::from(b'a' + a as u8 % 26))),
                6..9 => Event::Activate(items[a % items.len()].id, Source::Mirror),
                9..14 => {
                    let at = Point::new(a as i32 - 8, b as i32 * 4 / 3 - 8);
                    let button = [Button::Touch, Button::Left, Button::Right][c / 4 % 3];
                    let phase = [Phase::Down, Phase::Move, Phase::Up, Phase::Cancel][c % 4];
                    phone.point(phase, Pointer { shift: c > 200, ..Pointer::new(at, button) });
                    Event::Tick
                }
                14 => [Event::Hidden, Event::Shown, Event::Address("mines=3x2:u30".into())][a % 3]
                    .clone(),
                _ => Event::Tick,
            };
            phone.device.cx.env.now += b as u64;
            phone.send(event);
            screens.insert(phone.screen().to_owned());
        }
        phone.reload(MineClearer::new);
        assert!(!phone.text().contains("damaged"));
    }
    assert!(screens.len() >= 10, "{screens:?}");
}

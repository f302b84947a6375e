//! The game by touch and by mouse.

use kit::palette::DEEP;
use kit::{Button, Event, Phase, Point, Pointer};
use mines::Status;

use crate::*;

fn click(phone: &mut Phone, button: Button, shift: bool, row: u8, column: u8) {
    let at = middle(phone, row, column);
    phone.click(Pointer { shift, ..Pointer::new(at, button) });
}

fn hold(phone: &mut Phone, at: Point) {
    phone.touch(Phase::Down, at);
    phone.wait(400);
    phone.touch(Phase::Up, at);
}

#[test]
fn a_tap_opens_a_hold_flags_and_a_tap_on_a_number_chords() {
    let mut phone = linked_to(EXAMPLE);
    phone.tap(middle(&phone, 3, 3));
    let mine = middle(&phone, 4, 1);
    phone.touch(Phase::Down, mine);
    assert!(phone.description().wake_in.is_some_and(|wait| wait <= 350));
    phone.wait(350);
    assert_eq!(cell(&phone, 4, 1), "flag", "the flag goes up before the finger does");
    phone.touch(Phase::Up, mine);
    phone.tap(mine);
    assert_eq!(cell(&phone, 4, 1), "flag");
    phone.tap(middle(&phone, 5, 2));
    assert_eq!(cell(&phone, 5, 1), "1");
    hold(&mut phone, mine);
    assert_eq!(cell(&phone, 4, 1), "covered");
}

#[test]
fn a_hold_flags_even_if_its_timer_never_fires() {
    let mut phone = example();
    let mine = middle(&phone, 4, 1);
    phone.touch(Phase::Down, mine);
    phone.device.cx.env.now += 400;
    phone.touch(Phase::Up, mine);
    assert_eq!(cell(&phone, 4, 1), "flag");
}

#[test]
fn flag_mode_swaps_tap_and_hold() {
    let mut phone = example();
    phone.tap(phone.item("Flag Mode").area.centre());
    phone.tap(middle(&phone, 4, 1));
    let safe = middle(&phone, 0, 0);
    hold(&mut phone, safe);
    assert_eq!([cell(&phone, 4, 1), cell(&phone, 0, 0)], ["flag", "1"]);
}

#[test]
fn a_drag_a_cancelled_touch_or_an_app_switch_never_opens_a_cell() {
    let interruptions: [fn(&mut Phone, Point); 4] = [
        |phone, at| phone.touch(Phase::Move, Point::new(at.x + 9, at.y)),
        |phone, at| phone.touch(Phase::Cancel, at),
        |phone, _| [Event::Hidden, Event::Shown].into_iter().for_each(|event| phone.send(event)),
        |phone, at| phone.touch(Phase::Up, Point::new(at.x + 40, at.y)),
    ];
    for (interrupt, holding) in interruptions.into_iter().flat_map(|f| [(f, false), (f, true)]) {
        let mut phone = linked_to(EXAMPLE);
        if holding {
            phone.choose("Flag Mode");
        }
        let at = middle(&phone, 3, 3);
        phone.touch(Phase::Down, at);
        phone.wait(if holding { 500 } else { 50 });
        interrupt(&mut phone, at);
        phone.touch(Phase::Move, at);
        phone.touch(Phase::Up, at);
        assert_eq!(count(&phone, "covered"), 49);
    }
}

#[test]
fn a_double_tap_on_resume_does_not_open_the_cell_beneath() {
    let mut phone = linked_to(EXAMPLE);
    phone.choose("Menu");
    let resume = phone.item("Resume").area.centre();
    phone.tap(resume);
    phone.wait(150);
    phone.tap_again(resume);
    assert_eq!(count(&phone, "covered"), 49);
    phone.wait(200);
    phone.tap_again(resume);
    assert!(count(&phone, "covered") < 49);
}

#[test]
fn the_left_button_opens_the_right_flags_and_shift_or_the_middle_chords() {
    for (button, shift) in [(Button::Left, true), (Button::Middle, false)] {
        let mut phone = linked_to(EXAMPLE);
        click(&mut phone, button, shift, 3, 3);
        assert_eq!(count(&phone, "covered"), 49);
        click(&mut phone, Button::Left, false, 3, 3);
        click(&mut phone, Button::Right, false, 4, 1);
        phone.wait(1000);
        click(&mut phone, Button::Left, false, 5, 2);
        assert_eq!([cell(&phone, 4, 1), cell(&phone, 5, 1)], ["flag", "covered"]);
        assert!(pixels(&phone, 5, 1, DEEP) > 400, "a plain click only presses the neighbours");
        click(&mut phone, button, shift, 5, 2);
        assert_eq!(cell(&phone, 5, 1), "1");
    }
}

#[test]
fn ctrl_and_a_click_flags_and_both_buttons_chord_in_either_order() {
    for first in [Button::Left, Button::Right] {
        let mut phone = linked_to(EXAMPLE);
        click(&mut phone, Button::Left, false, 3, 3);
        phone.click(Pointer { ctrl: true, ..Pointer::new(middle(&phone, 4, 1), Button::Left) });
        assert_eq!(cell(&phone, 4, 1), "flag");
        let at = middle(&phone, 5, 2);
        phone.point(Phase::Down, Pointer::new(at, first));
        phone.point(Phase::Move, Pointer::new(at, Button::Both));
        phone.point(Phase::Up, Pointer::new(at, first));
        assert_eq!(cell(&phone, 5, 1), "1");
    }
}

#[test]
fn the_wheel_scrolls_a_large_field() {
    let mut phone = started("Profi");
    let at = middle(&phone, 8, 15);
    phone.point(Phase::Wheel(Point::new(24, 48)), Pointer::new(at, Button::Left));
    assert_eq!(middle(&phone, 10, 16), at);
}

#[test]
fn a_large_field_follows_a_drag_up_to_its_edge() {
    let mut phone = started("Profi");
    let from = middle(&phone, 8, 15);
    phone.touch(Phase::Down, from);
    phone.touch(Phase::Move, Point::new(from.x + 50, from.y - 30));
    assert_eq!(middle(&phone, 8, 15), Point::new(from.x + 50, from.y - 30));
    phone.touch(Phase::Move, Point::new(900, 900));
    phone.touch(Phase::Up, Point::new(900, 900));
    assert_eq!(middle(&phone, 0, 0), Point::new(20, 56));
    assert_eq!(cursor(&phone), label(4, 4), "the cursor stays in sight");
    assert_eq!(saved_game(&phone).status(), Status::Ready);
}

#[test]
fn ok_shows_a_cursor_that_a_drag_has_moved_before_it_opens_anything() {
    let mut phone = started("Profi");
    phone.tap(middle(&phone, 8, 15));
    phone.touch(Phase::Down, Point::new(10, 100));
    phone.touch(Phase::Move, Point::new(900, 900));
    phone.touch(Phase::Up, Point::new(900, 900));
    phone.press(Key::Ok);
    assert_eq!(cell(&phone, 4, 4), "covered");
    phone.press(Key::Ok);
    assert_ne!(cell(&phone, 4, 4), "covered");
}

#[test]
fn a_tap_on_the_overview_sails_there() {
    let mut phone = started("Profi");
    phone.tap(middle(&phone, 8, 15));
    let board = saved_board(&phone);
    phone.choose("Flag Mode");
    for mine in mines_of(&board).into_iter().filter(|mine| mine.distance(Cell::new(15, 8)) < 4) {
        phone.choose(&label(mine.y, mine.x));
    }
    phone.wait(2000);
    phone.screenshot("profi");
    phone.tap(phone.item("Overview").area.centre());
    phone.screenshot("overview");
    phone.tap(Point::new(236, 96));
    assert_eq!(cursor(&phone), label(0, 29));
    assert_eq!(cell(&phone, 0, 29), "covered");
}

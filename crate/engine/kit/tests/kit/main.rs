mod font;
mod half_ticks;
mod input;

use kit::testing::Phone;
use kit::widgets::{self, Choice, Letters, Menu, PAGE, Row};
use kit::{Context, Event, Frame, Game, Key, Language, Phase, Point, Rect, Text, fill};
use std::{fs, path::Path};

/// Twenty rows; choosing one stores its number.
#[derive(Default)]
struct List(Menu);

impl Game for List {
    fn handle(&mut self, event: Event, cx: &mut Context) {
        if let Some(Choice::Row(row)) = self.0.handle(&event, 20, cx) {
            cx.store("chosen", row.to_string());
        }
    }

    fn draw(&self, frame: &mut Frame) {
        widgets::page(frame, "list", &"List".into());
        let rows: Vec<_> = (0..20).map(|row| Row::new(fill!("Row {0}", row))).collect();
        self.0.draw(frame, PAGE, &rows);
    }
}

fn list() -> Phone<List> {
    Phone::new(1, |_| List::default())
}

#[test]
fn a_tap_chooses_the_item_under_it() {
    let mut phone = list();
    phone.tap(phone.item("Row 3").area.centre());
    assert_eq!(phone.device.cx.stored("chosen"), Some("3"));
}

#[test]
fn a_drag_a_cancelled_touch_and_an_app_switch_choose_nothing() {
    let mut phone = list();
    let at = phone.item("Row 3").area.centre();
    phone.touch(Phase::Down, at);
    phone.touch(Phase::Move, Point::new(at.x + 40, at.y));
    phone.touch(Phase::Up, at);
    phone.touch(Phase::Down, at);
    phone.touch(Phase::Cancel, at);
    phone.touch(Phase::Up, at);
    phone.touch(Phase::Down, at);
    phone.send(Event::Hidden);
    phone.touch(Phase::Up, at);
    assert_eq!(phone.device.cx.stored("chosen"), None);
}

#[test]
fn a_long_menu_turns_its_page_to_follow_the_cursor() {
    let mut phone = list();
    assert_eq!(phone.item("Row 19").area, Rect::default());
    phone.press(Key::Up);
    assert!(phone.item("Row 19").selected && phone.item("Row 19").area.w > 0);
    phone.choose("Scroll down");
    assert!(phone.item("Row 0").selected);
}

#[test]
fn letters_are_entered_by_joystick_and_stop_at_the_limit() {
    let mut cx = Context::seeded(Default::default(), Vec::new(), 1);
    let mut letters = Letters::new("ABCDEFGHIJ", 3, String::new());
    for key in [Key::Ok, Key::Right, Key::Down, Key::Ok, Key::Digit(7), Key::Letter('x')] {
        letters.handle(&Event::Key(key), &mut cx);
    }
    assert_eq!(letters.text, "AJ7");
}

#[test]
fn a_users_text_cannot_act_as_a_placeholder_or_a_translation() {
    let text = fill!(kit::words::common::LESS, "{0}\u{1f}x");
    assert_eq!(text.get(Language::default()), "{0}x: less");
    assert_eq!(text.get(Language::from_tag("FI-fi").unwrap()), "{0}x: vähemmän");
}

#[test]
fn text_without_room_or_glyphs_is_reported() {
    let mut frame = Frame::default();
    frame.text(Rect::new(0, 0, 20, 10), &Text::fixed("Far too long"), widgets::BODY);
    frame.text(Rect::new(0, 0, 99, 10), &Text::fixed("塔"), widgets::BODY);
    frame.paragraph(Rect::new(0, 0, 30, 11), &Text::fixed("Two whole lines"), widgets::BODY);
    frame.paragraph(Rect::new(0, 0, 30, 33), &Text::fixed("This one fits"), widgets::BODY);
    assert_eq!(frame.misfits, ["Far too long", "塔", "Two whole lines"]);
}

#[test]
fn every_word_on_the_canvas_has_its_glyphs_and_would_fit_a_message() {
    let inside = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let games = inside(Path::new("../../../words")).flat_map(|language| inside(&language));
    // The page's own words are set by the browser.
    let drawn = games
        .filter(|game| ["kit", "towers", "mines", "bots"].iter().any(|name| game.ends_with(name)));
    let topics: Vec<_> = drawn.flat_map(|game| inside(&game)).collect();
    assert!(topics.len() >= 2);
    for topic in topics {
        for line in fs::read_to_string(&topic).unwrap().lines() {
            assert!(line.chars().all(kit::font::has_glyph), "{}: {line}", topic.display());
            // Texts of several paragraphs have pages of their own, which the games' tests visit.
            let Some((_, text)) = line.split_once(" = ").filter(|_| !line.contains("\\n")) else {
                continue;
            };
            let mut frame = Frame::default();
            let filled = Text::from(text).with(&vec![50_000.into(); 10]);
            widgets::Toast::new(filled, &kit::Environment::default()).draw(&mut frame, 0);
            assert_eq!(frame.misfits, [""; 0], "{}", topic.display());
        }
    }
}

//! Gestures, and the presses that must not count.

use crate::list;
use kit::testing::Phone;
use kit::widgets::{self, Choice, Menu, PAGE, Row};
use kit::{
    Button, Context, Event, Frame, Game, GestureKind, Key, Phase, Point, Pointer, Rect, Source,
};

/// A menu that notes what is chosen. "Next" turns to another screen, and any text that is typed
/// becomes a new first row. "B" is final.
#[derive(Default)]
struct Probe {
    menu: Menu,
    page: u32,
    added: Option<String>,
    chosen: Vec<String>,
    gestures: Vec<GestureKind>,
    sources: Vec<Source>,
}

impl Probe {
    fn labels(&self) -> Vec<&str> {
        self.added.as_deref().into_iter().chain(["Next", "A", "B", "Number"]).collect()
    }
}

impl Game for Probe {
    fn handle(&mut self, event: Event, cx: &mut Context) {
        match &event {
            Event::Address(label) => self.added = Some(label.clone()),
            Event::Shown => self.page += 1,
            Event::Typed(text) => cx.tell(text.as_str().into()),
            Event::Gesture(gesture) => self.gestures.push(gesture.kind),
            _ => {}
        }
        let label = match self.menu.handle(&event, self.labels().len(), cx) {
            Some(Choice::Row(row)) => self.labels()[row].to_owned(),
            Some(Choice::Adjust(_, step)) => step.to_string(),
            _ => return,
        };
        self.page += u32::from(label == "Next");
        self.chosen.push(label);
        self.sources.extend(event.source());
    }

    fn draw(&self, frame: &mut Frame) {
        widgets::page(frame, &format!("page-{}", self.page), &"Probe".into());
        let row = |label: &str| Row { adjustable: label == "Number", ..Row::new(label.into()) };
        self.menu.draw(frame, PAGE, &self.labels().into_iter().map(row).collect::<Vec<_>>());
        frame.description.items.iter_mut().for_each(|item| item.is_final = item.label == "B");
    }
}

fn probe() -> Phone<Probe> {
    Phone::new(1, |_| Probe::default())
}

fn middle<G: Game>(phone: &Phone<G>, label: &str) -> Point {
    phone.item(label).area.centre()
}

#[test]
fn an_event_says_what_caused_it() {
    let mut phone = probe();
    phone.tap(middle(&phone, "A"));
    phone.click(Pointer::new(middle(&phone, "A"), Button::Left));
    phone.press(Key::Ok);
    phone.choose("A");
    let expected = [Source::Finger, Source::Mouse, Source::Key, Source::Mirror];
    assert_eq!(phone.device.game.sources, expected);
}

#[test]
fn a_second_tap_or_press_counts_only_after_a_pause() {
    let presses: [fn(&mut Phone<Probe>); 3] = [
        |phone| phone.tap_again(middle(phone, "Next")),
        |phone| phone.press_again(Key::Ok),
        |phone| phone.send(Event::Activate(0, Source::Key)),
    ];
    for press in presses {
        let mut phone = probe();
        for (pause, page) in [(0, 1), (349, 1), (1, 2)] {
            phone.wait(pause);
            press(&mut phone);
            assert_eq!(phone.device.game.page, page);
        }
    }
}

#[test]
fn typing_between_two_presses_makes_them_two() {
    let mut phone = probe();
    phone.press_again(Key::Ok);
    phone.send(Event::Typed("Al".into()));
    phone.press_again(Key::Ok);
    assert_eq!(phone.device.game.page, 2);
}

#[test]
fn a_slow_phone_does_not_split_a_double_tap() {
    let mut phone = probe();
    phone.tap(middle(&phone, "Next"));
    phone.wait(900);
    phone.device.input_lag = 800;
    phone.tap_again(middle(&phone, "Next"));
    assert_eq!(phone.device.game.page, 1);
}

#[test]
fn quick_taps_count_on_an_arrow_and_on_a_neighbour() {
    let mut phone = probe();
    let border = phone.item("B").area;
    phone.tap_again(Point::new(100, border.y - 4));
    phone.tap_again(Point::new(100, border.y + 4));
    (0..3).for_each(|_| phone.tap_again(middle(&phone, "Number: more")));
    (0..2).for_each(|_| phone.press_again(Key::Left));
    assert_eq!(phone.device.game.chosen, ["A", "B", "1", "1", "1", "-1", "-1"]);
}

#[test]
fn a_held_arrow_repeats_until_it_is_let_go_and_a_held_button_does_not() {
    for (label, count) in [("Number: less", 5), ("A", 1)] {
        let mut phone = probe();
        let at = middle(&phone, label);
        phone.touch(Phase::Down, at);
        for _ in 0..5 {
            phone.wait(phone.description().wake_in.map_or(85, u64::from));
        }
        phone.touch(Phase::Up, at);
        phone.wait(1000);
        assert_eq!(phone.device.game.chosen.len(), count, "{label}");
    }
}

#[test]
fn a_press_becomes_a_hold_or_a_drag_and_a_mouse_hovers() {
    use GestureKind::{Drag, Drop, Hold, Hover, Press, Release};
    let (mut phone, at) = (probe(), Point::new(100, 250));
    phone.touch(Phase::Down, at);
    phone.wait(350);
    phone.touch(Phase::Up, at);
    phone.drag(at, Point::new(120, 245));
    phone.hover(at);
    let drag = Drag(Point::new(20, -5));
    let expected = [Press, Hold, Release { held: true }, Press, drag, Drop, Hover];
    assert_eq!(phone.device.game.gestures, expected);
}

#[test]
fn a_tap_on_a_message_only_closes_it() {
    let mut phone = probe();
    phone.send(Event::Typed("Mind the gap".into()));
    let at = Point::new(100, 70);
    assert!(phone.item("A").area.contains(at));
    phone.tap(at);
    assert!(phone.device.game.chosen.is_empty() && !phone.text().contains("Mind"));
    phone.tap(at);
    assert_eq!(phone.device.game.chosen, ["A"]);
}

#[test]
fn a_row_that_moves_under_a_finger_is_not_chosen() {
    let mut phone = probe();
    let at = middle(&phone, "B");
    phone.touch(Phase::Down, at);
    phone.send(Event::Address("New".into()));
    phone.touch(Phase::Up, at);
    phone.wait(399);
    phone.tap(at);
    assert!(phone.device.game.chosen.is_empty());
    phone.wait(1);
    phone.tap(at);
    assert_eq!(phone.device.game.chosen, ["A"]);
}

#[test]
fn only_a_final_item_waits_after_the_screen_changes_by_itself() {
    let mut phone = probe();
    phone.send(Event::Shown);
    phone.wait(399);
    phone.tap(middle(&phone, "B"));
    phone.tap(middle(&phone, "A"));
    phone.press_all(&[Key::Down, Key::Ok]);
    assert_eq!(phone.device.game.chosen, ["A"]);
    phone.wait(1);
    phone.press(Key::Ok);
    assert_eq!(phone.device.game.chosen, ["A", "B"]);
}

#[test]
fn a_long_list_scrolls_by_swipe_and_wheel_as_far_as_its_ends() {
    let mut phone = list();
    let top = phone.item("Row 0").area;
    phone.drag(Point::new(100, 200), Point::new(100, 200 - 3 * 24));
    assert_eq!((phone.item("Row 3").area, phone.item("Row 2").area), (top, Rect::default()));
    assert!(phone.item("Row 3").selected, "the cursor stays in sight");
    let turn = |phone: &mut Phone<_>, pixels| {
        phone.point(Phase::Wheel(Point::new(0, pixels)), Pointer::new(top.centre(), Button::Left));
    };
    (0..4).for_each(|_| turn(&mut phone, -12));
    assert_eq!(phone.item("Row 1").area, top);
    turn(&mut phone, 5000);
    assert_eq!(phone.item("Row 9").area, top);
    phone.drag(Point::new(100, 40), Point::new(100, 900));
    assert_eq!(phone.item("Row 0").area, top);
    assert_eq!(phone.device.cx.stored("chosen"), None);
}

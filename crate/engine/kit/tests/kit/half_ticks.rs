//! A tick whose work two animation frames share.

use kit::testing::Phone;
use kit::{Context, Event, Frame, Game, Rect, Source, Text, fill};

/// Its one button is Skip until the third tick, and then Next Round.
#[derive(Default)]
struct Countdown {
    ticks: u32,
    presses: u32,
}

impl Game for Countdown {
    fn handle(&mut self, event: Event, _: &mut Context) {
        self.ticks += u32::from(event == Event::Tick);
        self.presses += u32::from(matches!(event, Event::Activate(..)));
    }

    fn draw(&self, frame: &mut Frame) {
        frame.screen("countdown", &fill!("{0}", self.ticks));
        let label = if self.ticks < 3 { "Skip" } else { "Next Round" };
        frame.item(0, Rect::new(0, 0, 99, 40), &label.into(), &Text::EMPTY, true);
    }
}

fn after_one_tick() -> Phone<Countdown> {
    let mut phone = Phone::new(1, |_| Countdown::default());
    phone.device.game.ticks = 1;
    phone.device.repaint();
    phone
}

#[test]
fn the_first_half_runs_the_game_and_the_second_draws_it() {
    let device = &mut after_one_tick().device;
    device.begin_tick();
    assert_eq!((device.game.ticks, &*device.frame.description.title), (2, "1"));
    device.finish_tick();
    assert_eq!((device.game.ticks, &*device.frame.description.title), (2, "2"));
}

#[test]
fn a_choice_between_the_halves_counts_only_if_its_item_is_still_there() {
    let device = &mut after_one_tick().device;
    for _ in ["Skip stays", "Next Round takes its place"] {
        device.begin_tick();
        device.send(Event::Activate(0, Source::Mirror));
        assert_eq!(device.game.presses, 1);
    }
    assert_eq!(device.frame.description.items[0].label, "Next Round");
}

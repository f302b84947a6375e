//! Bot Killer on the test phone. With `SCREENSHOTS=folder` these also save every screen.

mod double_taps;
mod editing;
mod golden;
mod keeping;
mod playing;
mod restoring;

use bots_ui::BotKiller;
use kit::{Effect, Event, Point};

type Phone = kit::testing::Phone<BotKiller>;

fn phone() -> Phone {
    Phone::new(1, BotKiller::new)
}

/// A phone that has just followed a link to `text`.
fn linked_to(text: &str) -> Phone {
    let mut phone = phone();
    phone.send(Event::Address(format!("bots={}", bots::link::encode(text))));
    phone
}

fn new_level() -> Phone {
    let mut phone = phone();
    phone.choose("My Levels");
    phone.choose("New Level");
    phone
}

/// The middle of a block of a full-screen level.
fn block(column: i32, row: i32) -> Point {
    Point::new(16 * column + 8, 23 + 16 * row + 8)
}

/// The text of the only level on the shelf.
fn kept(phone: &Phone) -> String {
    let mut levels = phone.storage();
    levels.retain(|(key, _)| key.starts_with("bots.level."));
    assert_eq!(levels.len(), 1);
    levels.remove(0).1
}

fn last_request(phone: &Phone) -> &Effect {
    let mut requests = phone.effects.iter().rev();
    requests.find(|effect| !matches!(effect, Effect::Sound(_))).expect("an effect")
}

/// Lets time pass a frame at a time, without the cost of painting each.
fn run(phone: &mut Phone, ticks: u32) {
    for _ in 0..ticks {
        phone.device.cx.env.now += 20;
        quietly(phone, Event::Tick);
    }
    phone.send(Event::Tick);
}

fn quietly(phone: &mut Phone, event: Event) {
    kit::Game::handle(&mut phone.device.game, event, &mut phone.device.cx);
}

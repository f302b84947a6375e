//! The Daily and Break My Fortress, played with a phone's controls.

mod fortress;
mod input;
mod sharing;
mod streaks;
#[path = "../support/mod.rs"]
mod support;
mod tries;

use kit::{Effect, Event};
use support::{Phone, Player, phone};
use towers::challenge::{Daily, Date, Score};
use towers::{Command, Match, Race, Route, Seat};
use towers_ui::TowerBattles;

/// An attack, which takes one round.
const TUESDAY: &str = "2027-01-12";
const HOUR: i64 = 60 * 60 * 1000;

fn date(text: &str) -> Date {
    text.parse().unwrap()
}

/// Sets the phone's clock to an hour of a day, in UTC.
fn set_clock(phone: &mut Phone, day: Date, hour: i64) {
    let time = i64::from(day.number()) * 24 * HOUR + hour * HOUR;
    phone.move_date(time - phone.device.cx.date() as i64);
}

fn phone_on(day: &str) -> Phone {
    let mut phone = phone(date(day).number().into());
    set_clock(&mut phone, date(day), 12);
    phone
}

fn await_page(phone: &mut Phone) {
    phone.until(|phone| phone.screen() != "preparing");
}

fn go_home(phone: &mut Phone) {
    while phone.screen() != "main" {
        phone.choose("Back");
    }
}

fn open_daily(phone: &mut Phone) {
    go_home(phone);
    phone.choose_all(&["Challenges", "The Daily"]);
    await_page(phone);
}

fn open_link(phone: &mut Phone, text: &str) {
    phone.send(Event::Address(text.lines().last().unwrap().into()));
    await_page(phone);
}

fn reload(phone: &mut Phone) {
    phone.reload(TowerBattles::new);
}

fn begin(phone: &mut Phone) {
    phone.choose(if phone.find("Play").is_some() { "Play" } else { "Try Again" });
}

fn finish_round(phone: &mut Phone) {
    phone.until(|phone| phone.find("Skip").is_some() || phone.screen() != "battle");
    if phone.find("Skip").is_some() {
        phone.choose("Skip");
    }
    phone.until(|phone| matches!(phone.screen(), "summary" | "score"));
}

fn tower_name(kind: towers::TowerKind) -> &'static str {
    ["Arrow Tower", "Cannon", "Flak", "Frost Tower", "Sniper", "Tesla Coil"][kind.index()]
}

/// Gives a command by thumb.
fn order(phone: &mut Phone, command: Command) {
    match command {
        Command::Build { kind, cell } => phone.drag_tower(tower_name(kind), cell),
        Command::Upgrade { cell } | Command::Specialise { cell, .. } => {
            phone.tap_cell(cell);
            match command {
                Command::Specialise { fork, .. } => phone.tap_item(&format!("{fork:?}")),
                _ => phone.tap_item("Upgrade"),
            }
            if phone.find("Target").is_some() {
                phone.tap_item("Back");
            }
        }
        Command::Buy { race, count, route } => {
            phone.tap_item(&format!("{race:?}"));
            for (field, end) in [("Entry", route.entry), ("Destination", route.destination)] {
                if phone.item(field).value != (end + 1).to_string() {
                    phone.tap_item(field);
                }
            }
            phone.choose("Amount");
            phone.type_number(count.into());
            phone.tap_item("Purchase");
        }
        Command::Ready if phone.screen() == "offence" => phone.send_army(),
        Command::Ready => phone.tap_item("Ready"),
        _ => panic!("{command:?} is not needed here"),
    }
}

/// The best army of one race, and its score.
fn best_plain_army(start: &Match) -> (Command, Score) {
    let armies = start.open_races(Seat::First).flat_map(|race: Race| {
        let count = start.max_amount(Seat::First, race);
        Route::ALL.map(|route| Command::Buy { race, count, route })
    });
    let scored = armies.map(|army| {
        let mut game = start.clone();
        [army, Command::Ready].into_iter().for_each(|it| game.apply(Seat::First, it).unwrap());
        while game.settle().is_none() {
            game.tick(Seat::Second, &mut Vec::new());
        }
        (army, Score::of(&game))
    });
    scored.max_by_key(|(_, score)| *score).unwrap()
}

/// From the planning of round 1 to the result. Gives the points.
fn win_from_planning(phone: &mut Phone, day: Date) -> u32 {
    let daily = Daily::make(day).finish();
    if phone.screen() == "offence" {
        let (army, score) = best_plain_army(&Match::new(daily.setup().clone()).unwrap());
        [army, Command::Ready].into_iter().for_each(|command| order(phone, command));
        finish_round(phone);
        phone.assert_shows(&format!("Victory! {} points", score.points));
        return score.points;
    }
    for round in daily.solution.record().rounds {
        round.turns[0].plan.iter().for_each(|&command| order(phone, command));
        finish_round(phone);
        if phone.screen() == "summary" {
            phone.choose("Next Round");
        }
    }
    let (_, rest) = phone.description().announcement.split_once("Victory! ").expect("a win");
    rest.trim_end_matches(" points").parse().unwrap()
}

/// From a challenge's page. The screens on the way are checked elsewhere.
fn win(phone: &mut Phone, day: Date) -> u32 {
    begin(phone);
    let checks_fit = std::mem::take(&mut phone.checks_fit);
    let points = win_from_planning(phone, day);
    phone.checks_fit = checks_fit;
    phone.wait(0);
    points
}

/// From the page of an attack, with an empty army.
fn lose(phone: &mut Phone) {
    begin(phone);
    phone.send_army();
    finish_round(phone);
    phone.assert_shows("Defeat");
}

fn share(phone: &mut Phone) -> String {
    phone.choose("Share");
    let Some(Effect::ShareMessage { text, url }) = phone.effects.pop() else {
        panic!("{}", phone.text())
    };
    format!("{text}\n{url}")
}

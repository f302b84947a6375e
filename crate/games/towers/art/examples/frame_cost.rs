//! Times the painting of a crowded battle, built for size as it is for the browser:
//! `cargo run -p towers-art --profile web --example frame_cost`.

use kit::Frame;
use std::time::{Duration, Instant};
use towers::{Cell, Command, Match, Mode, Race, Route, Seat, Setting, Settings, Setup, TowerKind};
use towers_art::BattleView;

fn main() {
    let mut frame = Frame::default();
    println!("title, first time: {:?}", timed(|| towers_art::title(&mut frame)));

    let (mut game, mut view) = (crowded_battle(), BattleView::default());
    let mut frames = Vec::new();
    let mut most = 0;
    while !game.field(Seat::First).is_done() {
        let mut events = Vec::new();
        game.tick(Seat::First, &mut events);
        frame.env.now += 33;
        let cost = timed(|| {
            view.absorb(&events, frame.now());
            view.draw(&mut frame, &game, Seat::First);
        });
        let attackers = game.field(Seat::First).attackers().len();
        most = most.max(attackers);
        frames.push((cost, attackers));
    }
    println!("first frame, with the terrain: {:?}", frames[0].0);
    frames.sort();
    println!("99th percentile of {} frames: {:?}", frames.len(), frames[frames.len() * 99 / 100].0);
    frames.retain(|&(_, attackers)| attackers * 10 >= most * 9);
    let towers = game.field(Seat::First).towers().len();
    println!(
        "median with {towers} towers and about {most} attackers: {:?}",
        frames[frames.len() / 2].0
    );
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn crowded_battle() -> Match {
    let money = Setting::Money.range().max;
    let army_time_limit = Setting::ArmyTimeLimit.range().max;
    let settings = Settings { money, army_time_limit, spend_balance: 100, ..Settings::default() };
    let mut game = Match::new(Setup { rules: 1, ..Setup::new(settings, Mode::Duel, 1) })
        .expect("valid settings");
    let map = game.map().clone();
    // Towers that slow walkers or ignore them leave the most alive.
    let kinds = [TowerKind::Frost, TowerKind::Flak, TowerKind::Flak].into_iter().cycle();
    let cells = Cell::all().filter(|&cell| map.is_buildable(cell));
    let defence = cells.zip(kinds).map(|(cell, kind)| Command::Build { kind, cell });
    let upgrades = [Command::UpgradeRace { race: Race::Golem }; 3];
    let army = (0..10).flat_map(|row: u8| {
        let route = Route::ALL[usize::from(row % 4)];
        [
            Command::Buy { race: Race::Golem, count: 50, route },
            Command::TimeRow { row: row % 4, delay: 0, interval: 1 },
        ]
    });
    for command in defence.chain([Command::Ready]) {
        game.apply(Seat::First, command).expect("a legal defence");
    }
    for command in upgrades.into_iter().chain(army).chain([Command::Ready]) {
        game.apply(Seat::Second, command).expect("a legal army");
    }
    game
}

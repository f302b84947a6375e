//! Sheets to paint on and battles to look at.

use kit::testing::save_png;
use kit::{Canvas, Color, Frame, Point, Rect, SCREEN, WIDTH};
use std::path::Path;
use towers::{
    Card, Cards, Cell, Command, Event, Fork, Goal, LEVELS, Map, MapKind, Match, Mode, Placed, Race,
    Route, Scenario, Seat, Setting, Settings, Setup, Start, Targeting, TowerKind,
};
use towers_art::BattleView;

pub fn save(canvas: &Canvas, name: &str) {
    if let Some(folder) = std::env::var_os("SCREENSHOTS") {
        std::fs::create_dir_all(&folder).unwrap();
        save_png(canvas.pixels(), &Path::new(&folder).join(format!("{name}.png")));
    }
}

pub fn sheet(color: Color) -> Canvas {
    let mut canvas = Canvas::default();
    canvas.fill(SCREEN, color);
    canvas
}

pub fn color_at(canvas: &Canvas, x: i32, y: i32) -> Color {
    Color(canvas.pixels()[(y * WIDTH + x) as usize])
}

pub fn differences(a: &Canvas, b: &Canvas) -> Vec<Point> {
    let pairs = (0..).zip(a.pixels().iter().zip(b.pixels()));
    pairs.filter(|(_, (a, b))| a != b).map(|(at, _)| Point::new(at % WIDTH, at / WIDTH)).collect()
}

/// The smallest rectangle around some points.
pub fn bounds(points: &[Point]) -> Rect {
    let (xs, ys) = (points.iter().map(|at| at.x), points.iter().map(|at| at.y));
    let (x, y) = (xs.clone().min().unwrap(), ys.clone().min().unwrap());
    Rect::new(x, y, xs.max().unwrap() - x + 1, ys.max().unwrap() - y + 1)
}

pub fn assert_all_differ(pictures: &[Canvas], what: &str) {
    for (index, picture) in pictures.iter().enumerate() {
        assert!(!pictures[..index].contains(picture), "{what}: number {index} is a repeat");
    }
}

/// The first seat's field, and the view that shows it.
pub struct Scene {
    pub game: Match,
    pub view: BattleView,
    pub frame: Frame,
}

impl Scene {
    /// Under the first rulebook, whose numbers never change.
    pub fn new(map: MapKind) -> Self {
        let money = Setting::Money.range().max;
        let settings = Settings { map, money, spend_balance: 100, ..Settings::default() };
        let game = Match::new(Setup { rules: 1, ..Setup::new(settings, Mode::Duel, 7) }).unwrap();
        Self { game, view: BattleView::default(), frame: Frame::default() }
    }

    /// Under the latest rules with every race allowed, these towers standing, and both holding `cards`.
    pub fn staged(map: MapKind, towers: &[(TowerKind, Option<Fork>)], cards: &[Card]) -> Self {
        let money = Setting::Money.range().max;
        let settings = Settings { map, money, spend_balance: 100, ..Settings::default() };
        let map = Map::built_in(map);
        let by_road = |cell: &Cell| {
            let below = Cell::new(cell.x, cell.y + 1);
            map.is_buildable(*cell) && map.path(Route::ALL[0]).cells().any(|road| road == below)
        };
        let place = |(cell, &(kind, fork)): (Cell, &(TowerKind, Option<Fork>))| {
            let level = if fork.is_some() { LEVELS } else { 1 };
            Placed { kind, cell, level, fork, targeting: Targeting::First }
        };
        let start = Start {
            towers: Cell::all().filter(by_road).zip(towers).map(place).collect(),
            cards: cards.iter().fold(Cards::NONE, |held, &card| held.with(card)),
            allowed_races: Some(Race::ALL.into()),
            ..Start::default()
        };
        let starts = [start.clone(), start];
        let scenario = Some(Scenario { starts, skipped_rounds: 9, ..Scenario::new(Goal::Win) });
        let game = Match::new(Setup { scenario, ..Setup::new(settings, Mode::Duel, 7) }).unwrap();
        Self { game, view: BattleView::default(), frame: Frame::default() }
    }

    pub fn build(&mut self, kind: TowerKind, level: u8, cell: Cell) {
        self.game.apply(Seat::First, Command::Build { kind, cell }).unwrap();
        for _ in 1..level {
            self.game.apply(Seat::First, Command::Upgrade { cell }).unwrap();
        }
    }

    pub fn send(&mut self, army: &[(Race, u8, Route)]) {
        for &(race, count, route) in army {
            self.game.apply(Seat::Second, Command::Buy { race, count, route }).unwrap();
        }
        for seat in Seat::ALL {
            self.game.apply(seat, Command::Ready).unwrap();
        }
    }

    pub fn run(&mut self, ticks: u32) -> Vec<Event> {
        let mut events = Vec::new();
        for _ in 0..ticks {
            let seen = events.len();
            self.frame.env.now += 33;
            self.game.tick(Seat::First, &mut events);
            self.view.absorb(&events[seen..], self.frame.env.now);
        }
        events
    }

    pub fn draw(&mut self) -> Canvas {
        self.frame = Frame { env: self.frame.env.clone(), ..Frame::default() };
        self.view.draw(&mut self.frame, &self.game, Seat::First);
        self.frame.canvas.clone()
    }
}

pub fn skirmish(map: MapKind) -> Scene {
    let forks = Fork::ALL.iter().skip(map.index() % 3).step_by(3);
    let mut towers: Vec<_> = forks.map(|&fork| (fork.kind(), Some(fork))).collect();
    towers.extend(TowerKind::ALL.map(|kind| (kind, None)));
    let mut scene = Scene::staged(map, &towers, &[]);
    let army = Race::ALL.map(|race| (race, 2, Route::ALL[race.index() % 2 * 2]));
    scene.send(&army);
    scene
}

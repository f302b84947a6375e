//! Sheets to paint on and battles to look at.

use kit::testing::save_png;
use kit::{Canvas, Color, Frame, Point, Rect, SCREEN, WIDTH};
use std::path::Path;
use towers::{
    Cell, Command, Event, MapKind, Match, Mode, Race, Route, Seat, Setting, Settings, Setup,
    TowerKind,
};
use towers_art::Stage;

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

/// The first seat's field, and the stage that shows it.
pub struct Scene {
    pub game: Match,
    pub stage: Stage,
    pub frame: Frame,
}

impl Scene {
    pub fn new(map: MapKind) -> Self {
        let money = Setting::Money.range().max;
        let settings = Settings { map, money, spend_balance: 100, ..Settings::default() };
        let game = Match::new(Setup { rules: 1, ..Setup::new(settings, Mode::Duel, 7) }).unwrap();
        Self { game, stage: Stage::default(), frame: Frame::default() }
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
            self.stage.absorb(&events[seen..], self.frame.env.now);
        }
        events
    }

    pub fn draw(&mut self) -> Canvas {
        self.frame = Frame { env: self.frame.env.clone(), ..Frame::default() };
        self.stage.draw(&mut self.frame, &self.game, Seat::First);
        self.frame.canvas.clone()
    }
}

pub fn skirmish(map: MapKind) -> Scene {
    let mut scene = Scene::new(map);
    let map = scene.game.map().clone();
    let by_road =
        |cell: &Cell| map.is_buildable(*cell) && map.is_road(Cell::new(cell.x, cell.y + 1));
    for (index, cell) in Cell::all().filter(by_road).skip(7).step_by(3).take(11).enumerate() {
        scene.build(TowerKind::ALL[index % 6], 1 + (index % 7 % 4) as u8, cell);
    }
    for race in
        [Race::Orc, Race::Wolf, Race::Wolf, Race::Goblin, Race::Goblin, Race::Goblin, Race::Bat]
    {
        scene.game.apply(Seat::Second, Command::UpgradeRace { race }).unwrap();
    }
    let army: Vec<_> =
        (0..24).map(|row| (Race::ALL[(row + 3) % 6], 2, Route::ALL[row * 3 % 4])).collect();
    scene.send(&army);
    scene
}

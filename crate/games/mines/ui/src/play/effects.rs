//! Motion over the field. The game has already changed; this only lets the eye keep up.

use kit::{Context, Frame, Point, SCREEN};
use mines::{Cell, Cover, Game, Grid, Size, Status};

use super::field::face;
use super::view::View;
use crate::art::{self, Face};

/// How long a change takes to spread by one cell, and the most cells that it is delayed by.
const SPREAD_MILLIS: u64 = 28;
const FURTHEST: u8 = 20;
const SPLASH_MILLIS: u64 = 150;
const PING_MILLIS: u64 = 320;
const PRESS_MILLIS: u64 = 180;
const GLIDE_MILLIS: u64 = 100;
const BLINK_MILLIS: u64 = 160;
const BLAST_MILLIS: u64 = 700;
pub const FINALE_MILLIS: u64 = 1800;

/// Something that began at a time.
#[derive(Clone, Copy)]
struct Timed<T> {
    what: T,
    since: u64,
}

fn timed<T>(what: T, cx: &Context) -> Option<Timed<T>> {
    Some(Timed { what, since: cx.now() })
}

/// The same, for what a player who prefers stillness does without.
fn motion<T>(what: T, cx: &Context) -> Option<Timed<T>> {
    timed(what, cx).filter(|_| !cx.env.platform.reduced_motion)
}

/// How far something has come, in percent, while it lasts. It then keeps the frames coming.
fn running<T: Copy>(timed: Option<Timed<T>>, length: u64, frame: &mut Frame) -> Option<(T, i32)> {
    let Timed { what, since } = timed.filter(|timed| frame.now() < timed.since + length)?;
    frame.animate();
    Some((what, (frame.now().saturating_sub(since) * 100 / length) as i32))
}

pub struct Effects {
    /// When each cell's last change comes into sight.
    arrivals: Grid<u64>,
    spreading_until: u64,
    ping: Option<Timed<Cell>>,
    press: Option<Timed<Cell>>,
    glide: Option<Timed<Point>>,
    blink: Option<Timed<()>>,
    blast: Option<Timed<Cell>>,
    fireworks: Option<Timed<()>>,
    pub ended_at: u64,
}

impl Effects {
    pub fn new(size: Size) -> Self {
        Self {
            arrivals: Grid::filled(size, 0),
            spreading_until: 0,
            ping: None,
            press: None,
            glide: None,
            blink: None,
            blast: None,
            fireworks: None,
            ended_at: 0,
        }
    }

    /// Shows the change of some cells as a wave from one.
    pub fn spread(&mut self, from: Cell, cells: impl Iterator<Item = Cell>, cx: &Context) {
        for cell in cells.filter(|_| !cx.env.platform.reduced_motion) {
            let time = cx.now() + u64::from(from.distance(cell).min(FURTHEST)) * SPREAD_MILLIS;
            self.arrivals[cell] = time;
            self.spreading_until = self.spreading_until.max(time + SPLASH_MILLIS);
        }
    }

    /// A ring wide enough to be seen around a finger.
    pub fn ping(&mut self, cell: Cell, cx: &Context) {
        self.ping = motion(cell, cx);
    }

    /// Keeps a number pressed for long enough to be seen, however short the tap was.
    pub fn press(&mut self, cell: Cell, cx: &Context) {
        self.press = timed(cell, cx);
    }

    pub fn glide_from(&mut self, origin: Point, cx: &Context) {
        self.glide = motion(origin, cx);
    }

    pub fn blink(&mut self, cx: &Context) {
        self.blink = timed((), cx);
    }

    pub fn finish(&mut self, game: &Game, last: Cell, cx: &Context) {
        self.ended_at = cx.now();
        let cells = || game.size().cells();
        let is_revealed = |&cell: &Cell| {
            game.cover(cell) == Cover::Covered
                && !matches!(face(game, cell), Face::Sea | Face::Cross)
        };
        self.spread(last, cells().filter(is_revealed), cx);
        let exploded = cells().find(|&cell| face(game, cell) == Face::Exploded);
        self.blast = exploded.and_then(|mine| motion(mine, cx));
        self.fireworks = motion((), cx).filter(|_| game.status() == Status::Won);
    }

    pub fn has_arrived(&self, cell: Cell, now: u64) -> bool {
        now >= self.arrivals[cell]
    }

    pub fn pressed(&self, frame: &mut Frame) -> Option<Cell> {
        running(self.press, PRESS_MILLIS, frame).map(|(cell, _)| cell)
    }

    /// The view on its way to `target`.
    pub fn view(&self, mut target: View, frame: &mut Frame) -> View {
        if let Some((from, percent)) = running(self.glide, GLIDE_MILLIS, frame) {
            let left = (100 - percent).pow(2);
            target.origin.x += (from.x - target.origin.x) * left / 10_000;
            target.origin.y += (from.y - target.origin.y) * left / 10_000;
        }
        target
    }

    pub fn draw(&self, frame: &mut Frame, view: View) {
        if frame.now() < self.spreading_until {
            for cell in view.cells() {
                let arrival = Some(Timed { what: (), since: self.arrivals[cell] });
                let splash = running(arrival, SPLASH_MILLIS, frame);
                if let Some((_, percent)) = splash.filter(|_| self.has_arrived(cell, frame.now())) {
                    art::splash(frame, view.place(cell), percent);
                }
            }
            frame.animate();
        }
        if let Some((cell, percent)) = running(self.ping, PING_MILLIS, frame) {
            art::ping(frame, view.place(cell).centre(), percent);
        }
        if let Some((cell, percent)) = running(self.blast, BLAST_MILLIS, frame) {
            art::blast(frame, view.place(cell).centre(), percent);
        }
        if let Some((_, percent)) = running(self.fireworks, FINALE_MILLIS, frame) {
            art::fireworks(frame, percent);
        }
    }

    /// Call it last: it darkens the panels too (rule 8).
    pub fn draw_blink(&self, frame: &mut Frame) {
        if running(self.blink, BLINK_MILLIS, frame).is_some() {
            frame.shade(SCREEN);
            frame.shade(SCREEN);
        }
    }
}

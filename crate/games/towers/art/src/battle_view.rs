//! A field as it is now, with the effects of what has just happened on it.

use crate::effects::{Effect, Kind};
use crate::layout::{FIELD, on_screen};
use crate::mixer::Mixer;
use crate::noise::hash;
use crate::terrain::terrain;
use crate::{cards, crowd, fortress, gold, marks, shots, towers};
use kit::{Canvas, Context, Dye, Frame, Point, SCREEN};
use towers::{CELL_PX, Cell, Event, Field, Match, Seat};

/// More effects than this would only hide the battle and slow the frame.
const MAX_EFFECTS: usize = 64;
const MAX_MINOR_EFFECTS: usize = 28;

static BURNING: Dye = Dye::by_brightness("kvrrRRhhw");

#[derive(Clone, Debug, Default)]
pub struct BattleView {
    effects: Vec<Effect>,
    mixer: Mixer,
    is_enemys: bool,
}

impl BattleView {
    /// For watching one's own army attack.
    pub fn enemys() -> Self {
        Self { is_enemys: true, ..Self::default() }
    }

    /// Starts the effects of some ticks' events. `now` is in milliseconds, on the frame's clock.
    pub fn absorb(&mut self, events: &[Event], now: u64) {
        self.effects.retain(|effect| effect.age(now).is_some());
        for effect in events.iter().filter_map(|event| Effect::of(event, now)) {
            match effect.kind {
                kind if kind.is_minor() && self.effects.len() >= MAX_MINOR_EFFECTS => continue,
                _ if self.effects.len() < MAX_EFFECTS => {}
                Kind::Quake | Kind::Breach => drop(self.effects.remove(0)),
                _ => continue,
            }
            self.effects.push(effect);
        }
    }

    /// Plays the sounds of some ticks' events, as far as the ear can tell them apart.
    pub fn sounds(&mut self, events: &[Event], field: &Field, cx: &mut Context) {
        self.mixer.play(events, field, cx);
    }

    /// Paints the field that `seat` defends, and asks for frames while effects last.
    pub fn draw(&self, frame: &mut Frame, game: &Match, seat: Seat) {
        let (field, now) = (game.field(seat), frame.now());
        let calm = frame.env.platform.reduced_motion;
        let live = || self.effects.iter().filter_map(|effect| Some((effect, effect.age(now)?)));

        terrain(frame, field.map());
        if self.is_enemys {
            fortress::enemy_fortress(frame, field.map());
        }
        towers(frame, field.towers());
        frame.clip(FIELD);
        if !calm && live().any(|(effect, age)| effect.kind == Kind::Breach && age < 10) {
            fortress::paint_dyed(frame, field.map().plan(), &BURNING);
        }
        cards::earthworks(frame, game, seat);
        cracks(frame, field);
        gold(frame, field.gold());
        crowd::paint(frame, field, calm);
        for shot in field.shots() {
            let tower = field.tower_at(cell_of(shot.from));
            shots::paint(frame, shot, tower.map_or(0, |tower| tower.streak));
        }
        for (effect, age) in live() {
            effect.paint(frame, age);
            frame.animate();
            if effect.kind == Kind::Quake && !calm {
                let jolt = |axis| (hash(age / 3, axis) % 2 * 2 - 1) * (4 - age / 16);
                frame.description.shake = Point::new(jolt(0), jolt(1));
            }
        }
        for (effect, age) in live() {
            effect.paint_label(frame, age);
        }
        frame.clip(SCREEN);
    }
}

fn cell_of(at: towers::Point) -> Cell {
    Cell::new((at.x / CELL_PX) as u8, (at.y / CELL_PX) as u8)
}

fn cracks(canvas: &mut Canvas, field: &Field) {
    for crack in field.cracks() {
        let Cell { x, y } = cell_of(crack.at);
        let middle = Cell::new(x, y).centre();
        let road_below = field.map().is_road(Cell::new(x, y + 1));
        let in_a_row = crack.at.x != middle.x || crack.at.y == middle.y && !road_below;
        marks::crack(canvas, on_screen(crack.at), in_a_row, crack.room == 0);
    }
}

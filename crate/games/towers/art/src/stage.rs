//! A field as it is now, with the effects of what has just happened on it.

use crate::attackers::{ATTACKER_PX, Condition, pose_in};
use crate::effects::{Effect, Kind};
use crate::layout::{FIELD, on_screen};
use crate::mixer::Mixer;
use crate::noise::hash;
use crate::terrain::terrain;
use crate::{fortress, gold, marks, shots, towers};
use kit::palette::{GOLD, INK, LIME, ROSE};
use kit::{Canvas, Context, Dye, Frame, HEIGHT, Point, Rect, SCREEN};
use towers::{Attacker, CELL_PX, Cell, Event, Field, Layer, Match, Seat};

/// More effects than this would only hide the battle and slow the frame.
const MAX_EFFECTS: usize = 64;
const MAX_MINOR_EFFECTS: usize = 28;
const BAR_PX: i32 = 2;

static BURNING: Dye = Dye::by_brightness("kvrrRRhhw");

#[derive(Clone, Debug, Default)]
pub struct Stage {
    effects: Vec<Effect>,
    mixer: Mixer,
    is_enemys: bool,
}

impl Stage {
    /// For watching one's own army attack.
    pub fn enemys() -> Self {
        Self { is_enemys: true, ..Self::default() }
    }

    /// Starts the effects of some ticks' events. `now` is in milliseconds, on the frame's clock.
    pub fn absorb(&mut self, events: &[Event], now: u64) {
        self.effects.retain(|effect| effect.age(now).is_some());
        for effect in events.iter().filter_map(|event| Effect::of(event, now)) {
            match effect.kind {
                Kind::Spark | Kind::Blast(..) if self.effects.len() >= MAX_MINOR_EFFECTS => {
                    continue;
                }
                _ if self.effects.len() < MAX_EFFECTS => {}
                Kind::Quake | Kind::Breach => drop(self.effects.remove(0)),
                _ => continue,
            }
            self.effects.push(effect);
        }
    }

    /// Plays the sounds of some ticks' events, as far as the ear can tell them apart.
    pub fn sounds(&mut self, events: &[Event], cx: &mut Context) {
        self.mixer.play(events, cx);
    }

    /// Paints the field that `seat` defends, and asks for frames while effects last.
    pub fn draw(&self, frame: &mut Frame, game: &Match, seat: Seat) {
        let (field, now) = (game.field(seat), frame.now());
        let calm = frame.env.platform.reduced_motion;
        let live = || self.effects.iter().filter_map(|effect| Some((effect, effect.age(now)?)));

        terrain(frame, game.settings().map, field.map());
        if self.is_enemys {
            fortress::enemy_fortress(frame, field.map());
        }
        towers(frame, field.towers());
        frame.clip(FIELD);
        if !calm && live().any(|(effect, age)| effect.kind == Kind::Breach && age < 10) {
            fortress::paint_dyed(frame, field.map(), &BURNING);
        }
        cracks(frame, field);
        gold(frame, field.gold());
        attackers(frame, field, calm);
        for shot in field.shots() {
            shots::paint(frame, shot);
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

fn cracks(canvas: &mut Canvas, field: &Field) {
    for crack in field.cracks() {
        let (x, y) = ((crack.at.x / CELL_PX) as u8, (crack.at.y / CELL_PX) as u8);
        let middle = Cell::new(x, y).centre();
        let road_below = field.map().is_road(Cell::new(x, y + 1));
        let in_a_row = crack.at.x != middle.x || crack.at.y == middle.y && !road_below;
        marks::crack(canvas, on_screen(crack.at), in_a_row, crack.room == 0);
    }
}

/// Walkers from back to front, then flyers likewise, then all their health bars.
fn attackers(canvas: &mut Canvas, field: &Field, calm: bool) {
    let crowd = back_to_front(field);
    for attacker in &crowd {
        let condition = match attacker.last_hit {
            Some(tick) if !calm && field.tick() - tick < 2 => Condition::Struck,
            _ if attacker.is_slowed() => Condition::Frozen,
            _ => Condition::Well,
        };
        let step = attacker.travelled() / 4 + u32::from(attacker.id);
        let pose = pose_in(condition, attacker.race, attacker.level, attacker.heading(), step);
        let at = corner(attacker);
        canvas.sprite(&pose, at.x, at.y);
    }
    for attacker in &crowd {
        let length = (attacker.health * ATTACKER_PX as u32).div_ceil(attacker.max_health) as i32;
        let light = match length {
            ..=5 => ROSE,
            6..=11 => GOLD,
            _ => LIME,
        };
        let at = corner(attacker);
        canvas.fill(Rect::new(at.x, at.y - BAR_PX, length, 1), light);
        canvas.fill(Rect::new(at.x, at.y - BAR_PX + 1, length, 1), INK);
    }
}

/// A counting sort: a crowd of hundreds stands on few rows of pixels.
fn back_to_front(field: &Field) -> Vec<&Attacker> {
    let depth = |attacker: &Attacker| {
        let row = corner(attacker).y.clamp(0, HEIGHT - 1);
        (row + if attacker.layer == Layer::Air { HEIGHT } else { 0 }) as usize
    };
    let mut next_place = [0; 2 * HEIGHT as usize + 1];
    field.attackers().for_each(|attacker| next_place[depth(attacker) + 1] += 1);
    (1..next_place.len()).for_each(|row| next_place[row] += next_place[row - 1]);
    let mut crowd: Vec<_> = field.attackers().collect();
    for attacker in field.attackers() {
        let place = &mut next_place[depth(attacker)];
        crowd[*place] = attacker;
        *place += 1;
    }
    crowd
}

/// Attackers are lifted a little, so that their feet are on the road. They walk three abreast, so
/// that those in a close column can be told apart; a diagonal shift does that on any stretch.
fn corner(attacker: &Attacker) -> Point {
    let at = on_screen(attacker.at);
    let lane = [0, 4, -4][usize::from(attacker.id % 3)];
    Point::new(at.x - ATTACKER_PX / 2 + lane * 3 / 4, at.y - ATTACKER_PX / 2 - 3 + lane)
}

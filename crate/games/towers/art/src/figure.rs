//! Figures: a few small drawings pinned together in space, so that they can face any way.
//!
//! A race in 4 levels, 16 headings and 4 steps would take 256 drawings. Instead each pose is
//! composed when it is first needed, and cached.

use crate::noise::{rounded, towards};
use kit::palette::INK;
use kit::{Color, Dye, Point, Sprite};
use std::cell::RefCell;

/// Poses are squares of this size.
pub const SIZE: i32 = 21;
const AREA: usize = (SIZE * SIZE) as usize;
/// The length of a unit vector.
const ONE: i32 = 64;

#[derive(Clone, Copy)]
enum Shape {
    /// Stands upright and looks the same from all sides.
    Round,
    /// Four upright views side by side: from the front, half turned, from the side and from behind.
    Views,
    /// Seen from above with its front up, and turns with the figure.
    Flat,
    /// Three upright beats side by side: raised, level and lowered. Hinged at the left edge.
    /// The higher the sweep, the sooner it trails behind a figure seen from the side.
    Wing { sweep: i32 },
}

#[derive(Clone, Copy)]
pub struct Part {
    drawing: Sprite,
    shape: Shape,
    /// Pixels to the figure's right, ahead of it and above the ground.
    at: [i8; 3],
    swing: i8,
    paired: bool,
}

impl Part {
    pub const fn round(at: [i8; 3], drawing: Sprite) -> Self {
        Self { drawing, shape: Shape::Round, at, swing: 0, paired: false }
    }

    pub const fn views(at: [i8; 3], drawing: Sprite) -> Self {
        Self { shape: Shape::Views, ..Self::round(at, drawing) }
    }

    pub const fn flat(at: [i8; 3], drawing: Sprite) -> Self {
        Self { shape: Shape::Flat, ..Self::round(at, drawing) }
    }

    pub const fn wings(at: [i8; 3], sweep: i32, drawing: Sprite) -> Self {
        Self { shape: Shape::Wing { sweep }, ..Self::round(at, drawing) }.paired()
    }

    /// Moves back and forth by this many pixels in a walk.
    pub const fn swinging(self, swing: i8) -> Self {
        Self { swing, ..self }
    }

    /// Has a twin on the left, which swings the other way.
    pub const fn paired(self) -> Self {
        Self { paired: true, ..self }
    }
}

pub struct Pose {
    pub heading: i32,
    /// From 0 to 3.
    pub step: usize,
    /// The point on the ground under the figure.
    pub origin: Point,
    /// How long the ground looks away from the viewer, in quarters of its true length.
    pub foreshortening: i32,
    pub dye: &'static Dye,
}

/// A pose being put together.
pub struct Picture([u8; AREA]);

impl Picture {
    pub const EMPTY: Self = Self([Sprite::CLEAR; AREA]);

    fn is_painted(&self, x: i32, y: i32) -> bool {
        (0..SIZE).contains(&x)
            && self.0.get((y * SIZE + x) as usize).is_some_and(|&index| index < Sprite::SHADOW)
    }

    fn borders(&self, x: i32, y: i32) -> bool {
        !self.is_painted(x, y)
            && (self.is_painted(x - 1, y)
                || self.is_painted(x + 1, y)
                || self.is_painted(x, y - 1)
                || self.is_painted(x, y + 1))
    }

    fn repaint(&mut self, paint: &dyn Fn(i32, i32, u8) -> u8) {
        for (at, index) in self.0.iter_mut().enumerate() {
            *index = paint(at as i32 % SIZE, at as i32 / SIZE, *index);
        }
    }

    /// The parts from back to front, with a line of ink around the whole.
    pub fn of(parts: &[Part], pose: &Pose) -> Self {
        // A weapon changes hands, or it would hide the face.
        let far_side = if (1..8).contains(&pose.heading) { -1 } else { 1 };
        let mut layers: Vec<(i32, Self)> = Vec::new();
        for part in parts {
            for &side in &[far_side, -far_side][..1 + usize::from(part.paired)] {
                let layer = Self::layer(part, side, pose);
                layers.insert(layers.iter().filter(|other| other.0 <= layer.0).count(), layer);
            }
        }
        let mut body = Self::EMPTY;
        for (_, layer) in &layers {
            // Ink between the parts would drown them, so each only shades what is behind it.
            body.repaint(&|x, y, behind| match layer.0[(y * SIZE + x) as usize] {
                Sprite::CLEAR if behind != Sprite::CLEAR && layer.borders(x, y) => {
                    Color(behind).shaded().0
                }
                Sprite::CLEAR => behind,
                index => index,
            });
        }
        let mut outlined = Self(body.0);
        outlined.repaint(&|x, y, index| if body.borders(x, y) { INK.0 } else { index });
        outlined
    }

    /// One part in its place, and how near to the viewer it is.
    fn layer(part: &Part, side: i32, pose: &Pose) -> (i32, Self) {
        let stride = [0, 1, 0, -1][pose.step] * side * i32::from(part.swing);
        let [right, ahead, up] = part.at.map(i32::from);
        let (mut rightward, forward) = (towards(pose.heading + 4, ONE), towards(pose.heading, ONE));
        // A figure in profile is turned a little towards the viewer, so that both sides show.
        if forward.y >= 0 {
            rightward.x = rightward.x.min(-ONE * (4 - pose.foreshortening) / 5);
        }
        let (right, ahead) = (right * side, ahead + stride);
        let depth = right * rightward.y + ahead * forward.y;
        let bob = if part.swing == 0 { pose.step as i32 % 2 } else { 0 };
        let centre = Point::new(
            pose.origin.x + rounded(right * rightward.x + ahead * forward.x, ONE),
            pose.origin.y + rounded(depth * pose.foreshortening, 4 * ONE) - up + bob,
        );

        let drawing = &part.drawing;
        // Where a step right and a step down in the drawing go on the screen.
        let (mut across, mut down) = (Point::new(ONE, 0), Point::new(0, ONE));
        let (frame, frames) = match part.shape {
            Shape::Round => (0, 1),
            Shape::Views => {
                across.x = if pose.heading > 8 { -ONE } else { ONE };
                ([0, 1, 1, 2, 2, 2, 3, 3, 3][(pose.heading - 8).unsigned_abs() as usize], 4)
            }
            Shape::Flat => {
                across = Point::new(rightward.x * side, rightward.y * side);
                down = Point::new(-forward.x, -forward.y);
                (0, 1)
            }
            Shape::Wing { sweep } => {
                across.x = ONE * (side * (2 * rightward.x + 1) - sweep * 2 * forward.x).signum();
                ([0, 1, 2, 1][pose.step], 3)
            }
        };
        // A column of bars lies between two frames.
        let width = (drawing.width() + 1) / frames - 1;
        let first_column = frame * (width + 1);
        let pivot = if let Shape::Wing { .. } = part.shape { 0 } else { width / 2 };

        let mut layer = Self::EMPTY;
        let reach = (width - pivot).max(drawing.height() / 2) + 1;
        let determinant = across.x * down.y - across.y * down.x;
        layer.repaint(&|x, y, clear| {
            let (x, y) = (x - centre.x, y - centre.y);
            if x.abs().max(y.abs()) > reach {
                return clear;
            }
            let column = rounded(ONE * (x * down.y - y * down.x), determinant) + pivot;
            let row = rounded(ONE * (y * across.x - x * across.y), determinant);
            let color = drawing.pixel(first_column + column, row + drawing.height() / 2);
            color.filter(|_| (0..width).contains(&column)).map_or(clear, |it| pose.dye.of(it).0)
        });
        (3 * depth + 2 * up * ONE, layer)
    }

    /// Clears a margin on every side.
    pub fn trimmed(mut self, margin: i32) -> Self {
        let kept = margin..SIZE - margin;
        self.repaint(&|x, y, index| {
            if kept.contains(&x) && kept.contains(&y) { index } else { Sprite::CLEAR }
        });
        self
    }

    /// Darkens an oval of the ground, where nothing is painted.
    pub fn cast_shadow(&mut self, centre: Point, radius: i32) {
        self.repaint(&|x, y, index| {
            let (x, y) = (x - centre.x, y - centre.y);
            let inside = x * x + 6 * y * y <= radius * radius + 1;
            if inside && index == Sprite::CLEAR { Sprite::SHADOW } else { index }
        });
    }
}

/// Sprites by key. They are few and live as long as the program, so their pixels are leaked.
pub struct SpriteCache(RefCell<Vec<Option<Sprite>>>);

impl SpriteCache {
    pub const fn new() -> Self {
        Self(RefCell::new(Vec::new()))
    }

    pub fn pose(&self, key: usize, compose: &dyn Fn() -> Picture) -> Sprite {
        self.get_or_make(key, &|| Sprite::new(SIZE as u8, compose().0.to_vec().leak()))
    }

    /// `make` may use the cache too.
    pub fn get_or_make(&self, key: usize, make: &dyn Fn() -> Sprite) -> Sprite {
        if let Some(&Some(pose)) = self.0.borrow().get(key) {
            return pose;
        }
        let pose = make();
        let mut poses = self.0.borrow_mut();
        if poses.len() <= key {
            poses.resize(key + 1, None);
        }
        *poses[key].insert(pose)
    }
}
